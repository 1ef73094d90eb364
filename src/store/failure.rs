//! Sorting SQLite's failures into our own errors.

use std::path::Path;

use rusqlite::{ErrorCode, ffi};

use super::{BackupFolders, Store};
use crate::error::{DatabaseError, Error};

impl Store {
    pub(super) fn explain(&self, cause: rusqlite::Error) -> Error {
        explain(cause, &self.given_path, &self.computer_id)
    }
}

pub(super) fn explain(cause: rusqlite::Error, database: &Path, computer_id: &str) -> Error {
    let path = database.to_owned();
    let advice = || BackupFolders::load(database, computer_id).restore_advice();
    let error = match cause.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => DatabaseError::DiskFull { path },
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => DatabaseError::Locked { path },
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            DatabaseError::Unwritable { path }
        }
        Some(ErrorCode::NotADatabase) => DatabaseError::NotADatabase {
            path,
            advice: advice(),
        },
        Some(ErrorCode::DatabaseCorrupt) => DatabaseError::Damaged {
            path,
            advice: advice(),
        },
        _ => DatabaseError::Sqlite {
            path,
            cause: cause.to_string(),
        },
    };
    error.into()
}

pub(super) fn is_damage(cause: &rusqlite::Error) -> bool {
    matches!(
        cause.sqlite_error_code(),
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)
    )
}

/// For damage that SQLite reports as a result and not as a failure.
pub(super) fn damaged() -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), None)
}

/// For another program's lock, where SQLite reports it as a result and not as a failure.
pub(super) fn busy() -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None)
}
