//! Going back to a backup.

use std::path::{Path, PathBuf};

use super::audit::{self, Change};
use super::backups::{self, BackupReason};
use super::{database, older_copy, sessions};
use crate::error::{BackupError, Result};
use crate::files;
use crate::platform::wall_time;
use crate::store::{CheckDepth, SessionLock, Store};
use hanoi_core::text::counted;

/// Puts a backup in the place of the database, which may be damaged or gone, and is kept.
///
/// Those who were erased since the backup stay erased, and withdrawn links stay withdrawn.
/// Returns a message for the user.
pub(crate) fn restore(database_path: &Path, backup_path: &Path) -> Result<String> {
    let backup = database::private_copy(backup_path)?;
    backup.file().verify(CheckDepth::Full)?;
    let current = connect_for_replacing(database_path)?;
    check_can_replace(&current, &backup)?;

    // A damaged file gives up no markers, but those in its side file are the same.
    let mut markers = current.erasures().markers().unwrap_or_default();
    markers.extend(current.erasures().markers_in_side_file()?);
    let erasures = older_copy::apply_erasures(&backup, &markers, Some(&current))?;
    for hash in current.links().withdrawn_hashes().unwrap_or_default() {
        backup.links().withdraw_by_hash(&hash)?;
    }
    let change = Change::new(format!(
        "Restored the database from {}",
        name_for_audit(&current, &backup)
    ));
    backup.audit_log().append(&change, &audit::stamp())?;
    backup.erasures().scrub()?;

    let kept = keep_before_replacing(&current)?;
    backup.file().overwrite(current)?;

    let session_count = sessions::count(&database::open_existing(database_path)?)?;
    let mut lines = vec![format!(
        "Restored {} from {}.",
        counted(session_count, "session"),
        backup_path.display()
    )];
    if !erasures.records.is_empty() {
        lines.push(format!("Left out, as erased since: {}.", erasures.records));
    }
    lines.extend(erasures.notes);
    if let Some(kept) = kept {
        lines.push(format!(
            "The file that it replaced is kept as {}.",
            kept.display()
        ));
    }
    Ok(lines.join("\n"))
}

/// Makes an empty file if the database is gone.
fn connect_for_replacing(path: &Path) -> Result<Store> {
    // A link may have outlived the file that it leads to.
    match std::fs::read_link(path) {
        Ok(target) => files::create_private_file(&files::folder_of(path).join(target))?,
        Err(_) => files::create_private_file(path)?,
    }
    database::connect(path)
}

fn check_can_replace(current: &Store, backup: &Store) -> Result<()> {
    if current.path() == backup.path() {
        return Err(BackupError::RestoreFromItself {
            path: backup.given_path().into(),
        }
        .into());
    }
    current.schema().check_is_not_foreign()?;
    let holders = SessionLock::holders(current.path());
    if holders.contains(&SessionLock::OF_SERVER) {
        return Err(BackupError::RestoreWhileServing.into());
    }
    if !holders.is_empty() {
        return Err(BackupError::RestoreDuringSession.into());
    }
    Ok(())
}

/// A name of the user's own could name a participant, so it stays out of the trail.
fn name_for_audit(current: &Store, backup: &Store) -> String {
    let own_backups = current.backup_folders().backups();
    if !own_backups.iter().any(|own| own.path == backup.path()) {
        return "a copy".into();
    }
    backup
        .given_path()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Keeps the file as a backup if it can be one, or else byte for byte. An empty one is not kept.
fn keep_before_replacing(current: &Store) -> Result<Option<PathBuf>> {
    if current.file().size_bytes() == 0 {
        return Ok(None);
    }
    if !current.file().is_damaged() {
        return backups::write_backup(current, BackupReason::Replaced).map(Some);
    }
    let folders = current.backup_folders();
    let lock = folders.lock()?;
    let path = folders.next_path(&lock, BackupReason::Damaged, wall_time().naive_local());
    current.file().write_raw_copy(&path)?;
    Ok(Some(path))
}
