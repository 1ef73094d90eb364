//! Removing files, and folders that remove themselves.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use tempfile::TempDir;

use super::TEMPORARY_FILE_PREFIX;
use crate::error::{Error, Result};

pub(crate) fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(Error::file("remove", path, &cause))
        }
        _ => Ok(()),
    }
}

/// A new folder among the system's temporary files. Dropping it removes it.
pub(crate) fn temporary_folder() -> Result<TempDir> {
    TempDir::with_prefix(TEMPORARY_FILE_PREFIX)
        .map_err(|cause| Error::file("write", &std::env::temp_dir(), &cause))
}
