//! The lock that shows that a session's program is still running.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::side_file::{folder_contents, with_suffix};
use crate::error::{Error, Result};
use crate::files;
use crate::research::study::SessionId;

/// A locked file beside the database. The system drops the lock however the program ends.
pub(crate) struct SessionLock {
    path: PathBuf,
    _locked: File,
}

impl SessionLock {
    /// No session has this id. A server holds its lock for as long as it listens.
    pub(crate) const OF_SERVER: SessionId = SessionId(0);

    /// Returns `None` if a running program holds the lock.
    pub(crate) fn take(database: &Path, session: SessionId) -> Result<Option<Self>> {
        let path = lock_path(database, session);
        let file = files::private_file_options()
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(|cause| Error::file("create", &path, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self {
                path,
                _locked: file,
            })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::file("lock", &path, &cause)),
        }
    }

    /// The sessions that a running program has on its screen, even if they have just ended.
    ///
    /// This does not read the database, which may be damaged.
    pub(crate) fn holders(database: &Path) -> Vec<SessionId> {
        let mut sessions = Vec::new();
        for path in folder_contents(files::folder_of(database)) {
            if let Some(session) = number_at_end(&path)
                && path == lock_path(database, session)
                && is_locked(&path)
            {
                sessions.push(session);
            }
        }
        sessions
    }
}

impl Drop for SessionLock {
    fn drop(&mut self) {
        // A file that is left behind is unlocked, which means the same as no file.
        let _ = fs::remove_file(&self.path);
    }
}

fn lock_path(database: &Path, session: SessionId) -> PathBuf {
    with_suffix(database, &format!("live-{}", session.0))
}

fn number_at_end(path: &Path) -> Option<SessionId> {
    let name = path.file_name()?.to_string_lossy();
    let (_, number) = name.rsplit_once('-')?;
    number.parse().ok().map(SessionId)
}

fn is_locked(path: &Path) -> bool {
    // Some network file systems lock only a file that is open for writing.
    let Ok(file) = File::options().write(true).open(path) else {
        return false;
    };
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}
