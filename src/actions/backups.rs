//! Making verified copies of the database, listing them, and choosing where they go.

use std::path::{Path, PathBuf};

use hanoi_core::progress::Progress;
use hanoi_core::text::counted;

use super::audit::{self, AuditKind, Change};
use super::{Access, Database, database, examiners, protection, unlocking};
use crate::error::{BackupError, DatabaseError, Error, Result};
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
    let folders = database.store().backup_folders();
    let change = Change::new(AuditKind::Setting, "Changed the backup folder")
        .replacing(folders.folder().to_string_lossy());
    audit::record_ahead(database, &change, || redirect(folders, folder))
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
    let write = || write_backup(database.store(), reason);
    if reason != BackupReason::Request {
        return write();
    }
    write_audited(database, "Made a backup", write)
}

/// A full disk is when a copy is needed most, so there one is made even without its entry.
fn write_audited<T>(
    database: &Database,
    description: &str,
    write: impl Fn() -> Result<T>,
) -> Result<T> {
    let change = Change::new(AuditKind::DataOut, description);
    match audit::record_ahead(database, &change, &write) {
        Err(Error::Database(DatabaseError::DiskFull { path }))
            if path == database.store().given_path() =>
        {
            write()
        }
        outcome => outcome,
    }
}

/// Uses a connection of its own, so that it can run on another thread.
pub(crate) fn back_up_after_session(access: &Access) -> Result<PathBuf> {
    let written =
        database::reopen(access).and_then(|database| back_up(&database, BackupReason::Session));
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
    if let Some(key) = store.key() {
        // A kill, or a disk that was not connected, may have left earlier backups behind the times.
        protection::encrypt_plain_backups(store, key, &Progress::default())?;
        examiners::update_key_files(store);
    }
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
    // Most disks of Windows and macOS take a name in other capitals for the same file.
    let is_reserved = SideFile::ALL.iter().any(|side_file| {
        let reserved = side_file.beside(store.path());
        reserved.as_os_str().eq_ignore_ascii_case(&real_path)
    });
    if is_reserved {
        return Err(BackupError::NameReserved { path: path.into() }.into());
    }
    // A name of the user's own could name a participant, so it stays out of the trail.
    write_audited(database, "Saved a copy of the database", || {
        store.file().write_copy(path)
    })?;
    store.backup_folders().remember_copy(real_path)
}

/// What to tell the user about a backup that has just been made.
pub(crate) fn confirmation(database: &Database, backup: &Path) -> String {
    let written = format!("Wrote and verified {}.", backup.display());
    if !protection::is_on(database) {
        return written;
    }
    format!(
        "{written} Keep {} with it, or only the recovery key will open it.",
        SideFile::Keys.beside(backup).display()
    )
}

/// A private copy of a known copy. It fails if that has another key.
pub(super) fn open_copy(database: &Database, copy: &Path) -> Result<Store> {
    let ours = Access::to(database);
    database::private_copy(&unlocking::unlock_other(&ours, copy, "")?, &ours)
}

/// Whether a copy that `open_copy` gave holds nothing that we lack, apart from what we have erased.
///
/// A file may have been used since as a database of its own, or be all that is left after a restore.
pub(super) fn is_redundant(database: &Database, opened_copy: &Store) -> Result<bool> {
    let store = database.store();
    opened_copy.erasures().apply(&store.erasures().markers()?)?;
    store.has_all_of(opened_copy)
}

/// Deletes backups and other known copies. Returns a message for the user.
pub(super) fn delete(database: &Database, copies: &[PathBuf]) -> Result<String> {
    let description = format!("Deleted {}", counted(copies.len(), "backup"));
    let change = Change::new(AuditKind::Record, &description);
    let mut folders = database.store().backup_folders();
    audit::record_ahead(database, &change, || {
        copies.iter().try_for_each(|copy| folders.delete(copy))
    })?;
    Ok(description + ".")
}

/// A heading and a line for each path, or nothing if there are none.
pub(super) fn listed(heading: &str, paths: &[PathBuf]) -> Vec<String> {
    if paths.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![heading.to_owned()];
    lines.extend(paths.iter().map(|path| path.display().to_string()));
    lines
}
