//! Rosters, moves and reference values that cannot be read or stored.

mod cell;
mod note;
mod place;
mod remedy;
mod table;
mod warning;

use std::fmt::Display;
use std::path::PathBuf;

use hanoi_core::session::SessionError;
use hanoi_core::text::bounded_lines;

pub(crate) use cell::{CellFault, NumberRange};
pub(crate) use note::{ImportNote, LeftOutReason, UnreadReason};
pub(crate) use place::{Column, Excerpt, Origin, Place};
pub(crate) use remedy::{FaultyCell, Remedy};
pub(crate) use table::{HeaderFault, Quantity, ShapeFault, WorkbookFault};
pub(crate) use warning::{CellDoubt, ImportWarning};

use super::Error;
use super::text_file::DecodeError;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ImportError {
    // The file as a whole.
    #[error(
        "{file}: it is larger than the limit of {limit_mb} MB for a workbook, or for text that is \
         not UTF-8. Save it as CSV in UTF-8, or split it."
    )]
    TooLargeToConvert { file: String, limit_mb: u64 },
    #[error("{file}: {cause}")]
    NotText { file: String, cause: DecodeError },
    #[error("{file}: {cause}")]
    Workbook { file: String, cause: WorkbookFault },
    #[error("{file} has been changed or moved since it was chosen. Choose it again.")]
    FileChanged { file: String },
    /// `cause` is in the words of the `csv` crate.
    #[error("{file}: {cause}. Save it again as CSV.")]
    InvalidCsv { file: String, cause: String },
    #[error("{folder}: it holds no table. Choose a folder of CSV, TSV or Excel files.")]
    NoTableInFolder { folder: PathBuf },
    #[error("{folder}: it holds more than the limit of {limit} files. Choose a smaller folder.")]
    TooManyFiles { folder: PathBuf, limit: usize },
    #[error(
        "{folder}: its files hold more than the limit of {limit} {what}. Take them in several parts."
    )]
    FolderOverLimit {
        folder: PathBuf,
        limit: usize,
        what: &'static str,
    },
    #[error(
        "{folder}: rows can be chosen in one file, but not in a folder. Import that file alone."
    )]
    RowsChosenInFolder { folder: PathBuf },
    #[error(
        "{place}: PEBL 0.13 and earlier did not log the states of the board, so these moves cannot \
         be recovered. Use a log from version 0.14 or later."
    )]
    OldPeblLog { place: Place },
    #[error("{file}: it has no rows under its header. Add one for each participant.")]
    EmptyRoster { file: String },
    #[error("{file}: there are no rows under the header. Add one for each score.")]
    EmptyReferences { file: String },

    // One line of the file.
    #[error("{place}: {cause}")]
    Header { place: Place, cause: HeaderFault },
    #[error("{place}: line {} {cause}", place.line)]
    Shape { place: Place, cause: ShapeFault },
    #[error("{place}: line {}, column {column}: {cause}", place.line)]
    Cell {
        place: Place,
        column: Column,
        cause: CellFault,
    },
    #[error(
        "{place}: the row is longer than the limit of {limit_bytes} bytes. Close any quote that \
         it leaves open, or check that it is the right file."
    )]
    RowTooLong { place: Place, limit_bytes: usize },
    #[error(
        "{place}: here the file passes the limit of {limit} {quantity}. Split it into several \
         files."
    )]
    OverLimit {
        place: Place,
        limit: usize,
        quantity: Quantity,
    },

    // Many faults.
    #[error("{}", bounded_lines(.0.iter()))]
    Several(Vec<ImportError>),
    #[error(
        "{first}\n{place}: {row_count} rows up to here have faults, so the rest was not read. \
         Correct them, and try again."
    )]
    TooManyFaults {
        first: Box<ImportError>,
        place: Place,
        row_count: usize,
    },
    /// `guess` is the note on a guessed encoding, which may be the real cause.
    #[error("{cause}\n{}Nothing was imported.", guess.as_ref().map(|note| format!("{note}\n")).unwrap_or_default())]
    NothingImported {
        cause: Box<Error>,
        guess: Option<Box<ImportNote>>,
    },

    // A request that does not suit the file.
    #[error("Only a study has fields of its own. Name one, or keep no further columns.")]
    KeepNeedsStudy,
    #[error("{file}: it holds several studies. Choose no study, and each session goes to its own.")]
    SeveralStudies { file: String },

    // What was read, but cannot be stored.
    #[error("{place}: line {}: {cause}", place.line)]
    RowNotStored { place: Place, cause: Box<Error> },
    #[error("{place}: {cause}")]
    SessionNotStored { place: Place, cause: Box<Error> },
    #[error(transparent)]
    Conflict(#[from] Conflict),
}

/// How a row or a session disagrees with the database.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Conflict {
    #[error(
        "{code} is on an earlier line too, with another {}. Give each person their own code. \
         If these are visits of one person, leave that column out.",
        details.join(", ")
    )]
    RepeatedCode { code: Excerpt, details: Vec<String> },
    #[error(
        "{code} is stored with another {}. Correct the row, or have the file update known \
         participants.",
        details.join(", ")
    )]
    StoredDetails { code: Excerpt, details: Vec<String> },
    #[error(
        "this session of {code} is here already, with {difference}, and nothing is ever \
         overwritten. To bring it in anew, give it its own session_id, and exclude the old one."
    )]
    StoredSession {
        code: Excerpt,
        difference: SessionDifference,
    },
    #[error(
        "another file of the folder has other moves for this session of {code}. Put a session's \
         moves in one file, or give each file its own visit."
    )]
    SessionInTwoFiles { code: Excerpt },
    #[error("this session is of a participant who was erased. Delete its rows from the file.")]
    ErasedParticipant,
    #[error(
        "these moves are marked simulated, but {code} is a real participant. Give them another \
         code."
    )]
    RealParticipant { code: Excerpt },
    /// The events made from the file do not replay.
    #[error("{cause}")]
    Unplayable { cause: SessionError },
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SessionDifference {
    #[error("other moves")]
    Moves,
    #[error("another date")]
    Date,
    #[error("another standing")]
    Inclusion,
}

fn joined(items: &[impl Display]) -> String {
    let texts: Vec<String> = items.iter().map(ToString::to_string).collect();
    texts.join(", ")
}

/// Like `joined`, but a long list is cut short.
fn listed(items: &[impl Display]) -> String {
    const MAX_SHOWN: usize = 30;
    let ellipsis = if items.len() > MAX_SHOWN { ", …" } else { "" };
    joined(&items[..items.len().min(MAX_SHOWN)]) + ellipsis
}
