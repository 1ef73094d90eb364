//! Making verified copies of the database, listing them, and choosing where they go.

use std::path::{Path, PathBuf};

use super::{Database, database};
use crate::error::{BackupError, Result};
use crate::files;
use crate::platform::{computer_id, fresh_seed, wall_time};
pub(crate) use crate::store::{Backup, BackupReason, NEWEST_KEPT};
use crate::store::{BackupFolders, SideFile, Store};

/// Where the next backup goes.
#[derive(Clone)]
pub(crate) struct BackupLocation {
    pub(crate) folder: PathBuf,
    /// Whether the user has chosen a folder in place of the one beside the database.
    pub(crate) is_chosen: bool,
    /// Says so if the chosen folder is not there.
    pub(crate) warning: Option<String>,
}

pub(crate) fn location(database: &Database) -> BackupLocation {
    let folders = database.store().backup_folders();
    BackupLocation {
        folder: folders.folder(),
        is_chosen: folders.is_chosen(),
        warning: missing_folder_warning(&folders),
    }
}

pub(super) fn missing_folder_warning(folders: &BackupFolders) -> Option<String> {
    let missing = folders.missing_folder()?.display();
    Some(format!(
        "The backup folder {missing} is not there, so backups go beside the database. Connect its disk."
    ))
}

/// `None` goes back to the folder beside the database. Returns a message for the user.
pub(crate) fn choose_folder(database: &Database, folder: Option<&Path>) -> Result<String> {
    redirect(database.store().backup_folders(), folder)
}

pub(super) fn redirect(mut folders: BackupFolders, folder: Option<&Path>) -> Result<String> {
    match folder {
        Some(folder) => folders.use_folder_in(folder, fresh_seed())?,
        None => folders.use_default_folder()?,
    }
    Ok(format!("Backups go to {}.", folders.folder().display()))
}

/// The newest first. It takes a path, because the database may not open.
pub(crate) fn list(database_path: &Path) -> Vec<Backup> {
    folders_of(database_path).backups()
}

/// Like `list`, without the damaged files that were kept only in case they can be repaired.
pub(crate) fn restorable(database_path: &Path) -> Vec<Backup> {
    let mut backups = list(database_path);
    backups.retain(|backup| backup.reason != BackupReason::Damaged);
    backups
}

/// The newest backup, apart from files that a restore replaced.
pub(crate) fn latest(database_path: &Path) -> Option<Backup> {
    folders_of(database_path).latest()
}

pub(super) fn folders_of(database_path: &Path) -> BackupFolders {
    BackupFolders::load(database_path, &computer_id())
}

/// Adds a backup to the backup folder, and returns its path.
pub(crate) fn back_up(database: &Database, reason: BackupReason) -> Result<PathBuf> {
    write_backup(database.store(), reason)
}

/// Uses a connection of its own, so that it can run on another thread.
pub(crate) fn back_up_after_session(database_path: &Path) -> Result<PathBuf> {
    let written = database::reopen(database_path)
        .and_then(|database| back_up(&database, BackupReason::Session));
    written.map_err(|cause| {
        BackupError::AfterSession {
            cause: cause.into(),
        }
        .into()
    })
}

/// Old backups are deleted only once the new one is verified.
pub(super) fn write_backup(store: &Store, reason: BackupReason) -> Result<PathBuf> {
    let folders = store.backup_folders();
    let lock = folders.lock()?;
    let path = folders.next_path(&lock, reason, wall_time().naive_local());
    store.file().write_copy(&path)?;
    folders.delete_old_backups(&lock);
    Ok(path)
}

/// Writes a copy under a name of the user's own, which must be new. It is never deleted.
pub(crate) fn copy_to(database: &Database, path: &Path) -> Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(BackupError::CopyIsFolder { path: path.into() }.into());
    }
    files::check_unused(path)?;
    let folder = files::folder_of(path);
    files::create_folder(folder)?;
    let real_path = files::real_path(folder)?.join(path.file_name().unwrap_or_default());
    let store = database.store();
    if SideFile::ALL
        .iter()
        .any(|side_file| side_file.beside(store.path()) == real_path)
    {
        return Err(BackupError::NameReserved { path: path.into() }.into());
    }
    store.file().write_copy(path)?;
    store.backup_folders().remember_copy(real_path)
}
