//! Everything that can go wrong, as one enum for each subject.
//!
//! A variant's fields hold the place and the cause. Its `#[error]` line is the only place where it
//! is worded: where, why, and what to do next.

pub(crate) mod backup;
pub(crate) mod command;
pub(crate) mod database;
pub(crate) mod device;
pub(crate) mod export;
pub(crate) mod file;
pub(crate) mod import;
pub(crate) mod language;
pub(crate) mod lesson;
pub(crate) mod merge;
pub(crate) mod norms;
pub(crate) mod panic;
pub(crate) mod protection;
pub(crate) mod record;
pub(crate) mod report;
pub(crate) mod simulation;
pub(crate) mod study;
pub(crate) mod text_file;
pub(crate) mod web;
pub(crate) mod window;

use std::io;
use std::path::Path;

use hanoi_core::progress::Cancelled;
use hanoi_core::puzzle::PuzzleError;

pub(crate) use backup::BackupError;
pub(crate) use command::CommandError;
pub(crate) use database::DatabaseError;
pub(crate) use device::DeviceError;
pub(crate) use export::ExportError;
pub(crate) use file::FileError;
pub(crate) use import::ImportError;
pub(crate) use language::LanguageError;
pub(crate) use lesson::LessonError;
pub(crate) use merge::MergeError;
pub(crate) use norms::NormError;
pub(crate) use panic::Panic;
pub(crate) use protection::ProtectionError;
pub(crate) use record::RecordError;
pub(crate) use report::ReportError;
pub(crate) use simulation::SimulationError;
pub(crate) use study::StudyError;
pub(crate) use text_file::TextFileError;
pub(crate) use web::WebError;
pub(crate) use window::WindowError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Backup(#[from] BackupError),
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error(transparent)]
    Device(#[from] DeviceError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Language(#[from] LanguageError),
    #[error(transparent)]
    Lesson(#[from] LessonError),
    #[error(transparent)]
    Merge(#[from] MergeError),
    #[error(transparent)]
    Norm(#[from] NormError),
    #[error(transparent)]
    Protection(#[from] ProtectionError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Report(#[from] ReportError),
    #[error(transparent)]
    Simulation(#[from] SimulationError),
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    TextFile(#[from] TextFileError),
    #[error(transparent)]
    Web(#[from] WebError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    InvalidProtocol(#[from] hanoi_core::protocol::ProtocolError),
    #[error(transparent)]
    ParallelForms(#[from] hanoi_core::protocol::FormsError),
    #[error(transparent)]
    ImpossibleEvent(#[from] hanoi_core::session::SessionError),
    #[error(transparent)]
    Scoring(#[from] hanoi_core::scoring::ScoringError),
    #[error(transparent)]
    Panic(#[from] Panic),
}

impl Error {
    /// A failure to `verb` (read, write…) a file or folder.
    pub(crate) fn file(verb: &'static str, path: &Path, cause: &io::Error) -> Self {
        Self::File(FileError::Io {
            verb,
            path: path.into(),
            kind: cause.kind(),
            cause: cause.to_string(),
        })
    }
}
