//! The user's standard folders.

use std::path::PathBuf;

use directories::{BaseDirs, UserDirs};

/// Where a person would look for what they saved. It is empty if the account has no home folder.
pub(crate) fn documents_folder() -> PathBuf {
    match UserDirs::new() {
        Some(folders) => folders.document_dir().unwrap_or(folders.home_dir()).into(),
        None => PathBuf::new(),
    }
}

/// The folder for programs' data that is neither synced nor roamed. None if the account has no
/// home folder.
pub(crate) fn local_data_folder() -> Option<PathBuf> {
    BaseDirs::new().map(|folders| folders.data_local_dir().into())
}
