//! All that it takes to open a database: where it is, and its key if it is protected.

use std::path::{Path, PathBuf};

use super::Database;
use crate::store::DatabaseKey;

/// `unlocking` makes one for a protected database. It can be sent to another thread.
#[derive(Clone)]
pub(crate) struct Access {
    pub(super) path: PathBuf,
    pub(super) key: Option<DatabaseKey>,
    /// Whose passphrase gave the key.
    pub(super) examiner: String,
}

impl Access {
    /// For a database that is not protected.
    pub(crate) fn plain(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            key: None,
            examiner: String::new(),
        }
    }

    /// For a further connection to a database that is open.
    pub(crate) fn to(database: &Database) -> Self {
        Self {
            path: database.store().path().into(),
            key: database.store().key().cloned(),
            examiner: database.examiner.clone(),
        }
    }

    /// For work that no examiner does, such as a participant's on their own page.
    pub(crate) fn without_examiner(&self) -> Self {
        Self {
            examiner: String::new(),
            ..self.clone()
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// Another file under the same key, such as a backup.
    pub(super) fn for_file(&self, path: &Path) -> Self {
        Self {
            path: path.into(),
            ..self.clone()
        }
    }
}
