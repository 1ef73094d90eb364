//! Exporting tables and graph files.

use std::io;
use std::path::PathBuf;

use hanoi_core::text::{counted, quoted};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("The first day is after the last. Swap them.")]
    DaysReversed,
    #[error(
        "The study is blinded, so it cannot be filtered by group. Ask for its groups too, or \
         leave the filter out."
    )]
    BlindedGroupFilter,
    #[error(
        "There is no group {} to export. {}.",
        quoted(name),
        filter_advice(known)
    )]
    UnknownGroup { name: String, known: Vec<String> },
    #[error(
        "There is no visit {} to export. {}.",
        quoted(name),
        filter_advice(known)
    )]
    UnknownVisit { name: String, known: Vec<String> },
    #[error(
        "There are {count} different visits to export, and the wide table holds at most {limit}. \
         Choose one study (--study), or some of the visits (--visit)."
    )]
    TooManyVisits { count: usize, limit: usize },
    #[error("A copy for sharing cannot have birth dates or notes. Leave those out.")]
    SharedWithIdentifiers,
    #[error(
        "{path}: the key would lie in the copy's own folder, and could be sent with it. Choose a \
         place outside that folder."
    )]
    KeyBesideCopy { path: PathBuf },
    #[error(
        "{folder}: another export is being written here. Wait for it, or choose another folder."
    )]
    FolderInUse { folder: PathBuf },
    #[error(
        "{path}: this file was not written by Hanoi Lab, or has been changed since, so nothing \
         was exported. Move it, or choose another folder."
    )]
    ForeignFile { path: PathBuf },
    #[error(
        "{} did not come out as stored, or took a place in a sequence twice. The list marks \
         them; tell whoever answers for the study.",
        counted(*count, "assignment")
    )]
    AssignmentsNotReproduced { count: usize },
    #[error(
        "{path}: the extension names no graph format. End the name with .svg, .graphml, .dot, \
         .wrl or .gltf."
    )]
    UnknownGraphFormat { path: PathBuf },
    #[error(
        "That session has {}, and no trial {number}. Choose another --trial.",
        counted(*trial_count, "trial")
    )]
    NoSuchTrial { number: u64, trial_count: usize },
    #[error("This problem has too many states to draw.")]
    TooManyStatesToDraw,
}

fn filter_advice(known: &[String]) -> String {
    if known.is_empty() {
        "Leave the filter out".into()
    } else {
        format!("Choose from {}", known.join(", "))
    }
}

/// Data that a file format cannot hold. It is reported as the cause of a failure to write.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatLimit {
    #[error("{column} has a value that is not among its choices")]
    UnlistedChoice { column: String },
    #[error(
        "the {column} of {} is too long for one cell of this format; CSV and Stata hold it, or \
         notes can be left out",
        quoted(code)
    )]
    TextTooLong { code: String, column: String },
    #[error("there are too many columns for Stata")]
    TooManyStataColumns,
    #[error(
        "the sheet {sheet} has more than Excel's {limit} columns. Choose fewer visits, or another format"
    )]
    TooManyColumnsForExcel { sheet: String, limit: usize },
}

impl From<FormatLimit> for io::Error {
    fn from(limit: FormatLimit) -> Self {
        Self::new(io::ErrorKind::Unsupported, limit)
    }
}
