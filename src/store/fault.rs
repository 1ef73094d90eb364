//! Database failures, in words that say what to do.

use std::path::Path;

use rusqlite::ErrorCode;

use super::Shelf;
use crate::error::Error;

pub(super) enum Fault {
    Sqlite(rusqlite::Error),
    /// The file is readable, but what it holds cannot be used. A cause and a remedy.
    Content(String),
    /// A cause whose remedy is a backup.
    Unusable(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Sqlite(cause)
    }
}

impl Fault {
    pub(super) fn damaged() -> Self {
        rusqlite::Error::SqliteFailure(
            rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT),
            None,
        )
        .into()
    }

    pub(super) fn busy() -> Self {
        rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_BUSY), None)
            .into()
    }

    pub(super) fn is_damage(&self) -> bool {
        matches!(self, Self::Sqlite(cause) if matches!(cause.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)))
    }

    pub(super) fn explain(self, path: &Path) -> Error {
        let explanation = match self {
            Self::Content(explanation) => explanation,
            Self::Unusable(cause) => format!("{cause} {}", way_back(path)),
            Self::Sqlite(cause) => match cause.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => "the disk is full. Free some space, and try again.".into(),
                Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                    "another program has the database locked. Close that program, and try again.".into()
                }
                Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                    "the database or its folder cannot be written. Check their permissions, and try again.".into()
                }
                Some(ErrorCode::NotADatabase) => {
                    format!(
                        "this is not a Hanoi Lab database, or its start is damaged. It was left as it is. {}",
                        way_back(path)
                    )
                }
                Some(ErrorCode::DatabaseCorrupt) => {
                    format!("the database is damaged. It was left as it is. {}", way_back(path))
                }
                _ => format!(
                    "the database failed: {cause}. Check that its disk is connected and has space, and try again."
                ),
            },
        };
        format!("{}: {explanation}", path.display()).into()
    }
}

pub(super) fn way_back(database: &Path) -> String {
    match Shelf::of(database).latest() {
        Some(backup) => format!(
            "Its latest backup, of {}, is {}. Restore it in the window, or with hanoi restore.",
            backup.when(),
            backup.path.display()
        ),
        None => "No backup of it is known. Keep the file, and use another copy.".into(),
    }
}
