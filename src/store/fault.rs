//! Database failures, in words that say what to do.

use std::path::Path;

use rusqlite::ErrorCode;

use crate::error::Error;

pub(super) enum Fault {
    Sqlite(rusqlite::Error),
    /// The file is readable, but what it holds cannot be used. A cause and a remedy.
    Content(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Sqlite(cause)
    }
}

impl Fault {
    pub(super) fn damaged() -> Self {
        rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT), None).into()
    }

    pub(super) fn explain(self, path: &Path) -> Error {
        let explanation = match self {
            Self::Content(explanation) => explanation,
            Self::Sqlite(cause) => match cause.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => "the disk is full. Free some space, and try again.".into(),
                Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                    "another program has the database locked. Close that program, and try again.".into()
                }
                Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                    "the database or its folder cannot be written. Check their permissions, and try again.".into()
                }
                Some(ErrorCode::NotADatabase) => {
                    "this is not a Hanoi Lab database. It was left as it is; choose another file.".into()
                }
                Some(ErrorCode::DatabaseCorrupt) => {
                    "the database is damaged. Keep the file, and go back to a copy of it.".into()
                }
                _ => format!(
                    "the database failed: {cause}. Check that its disk is connected and has space, and try again."
                ),
            },
        };
        format!("{}: {explanation}", path.display()).into()
    }
}
