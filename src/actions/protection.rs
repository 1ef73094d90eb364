//! Protecting a database: encrypting it and its backups.

use std::path::{Path, PathBuf};

use hanoi_core::progress::Progress;

use super::audit::{self, AuditKind, Change};
use super::examiners::{NewPassphrase, key_of};
use super::{Access, Database, backups, database, unlocking};
use crate::error::{ProtectionError, Result};
use crate::files;
use crate::platform::{computer_id, random_bytes};
use crate::store::{BackupReason, DatabaseKey, FileKind, KeyFile, Store, file_kind};

pub(crate) const LOSS_WARNING: &str = "If every passphrase and the recovery key are lost, the data \
    and all its backups are lost for good. Nobody can open them, not even the makers of Hanoi Lab.";

const OFFERED_SETTING: &str = "protection offered";

/// A new key, and the first examiner who will hold it. Nothing is stored yet.
pub(crate) struct ProtectionPlan {
    key: DatabaseKey,
    key_file: KeyFile,
    examiner: String,
}

impl ProtectionPlan {
    pub(crate) fn new(name: &str, passphrase: &NewPassphrase) -> Result<Self> {
        let key = DatabaseKey::new(random_bytes()?);
        let sealed = passphrase.seal(&key, name)?;
        let examiner = sealed.name.clone();
        let mut key_file = KeyFile::without_examiners(&key);
        key_file.examiners.push(sealed);
        Ok(Self {
            key,
            key_file,
            examiner,
        })
    }

    /// Show this before `protect`, so that no kill can leave a database whose key nobody has seen.
    pub(crate) fn recovery_key(&self) -> String {
        self.key.to_recovery_key()
    }

    /// Writes a new file that holds nothing else. Returns a message for the user.
    pub(crate) fn save_recovery_key(&self, path: &Path) -> Result<String> {
        files::write_new_text(path, &(self.recovery_key() + "\n"))?;
        Ok(format!("Saved {}.", path.display()))
    }
}

pub(crate) fn is_on(database: &Database) -> bool {
    database.store().key().is_some()
}

/// True only the first time that it is asked of a database without protection.
pub(crate) fn take_offer(database: &Database) -> Result<bool> {
    let store = database.store();
    if is_on(database) || store.settings().get(OFFERED_SETTING)? == Some(true) {
        return Ok(false);
    }
    store.atomically(|| {
        store.settings().set(OFFERED_SETTING, &true)?;
        let change = Change::new(AuditKind::Access, "Was offered protection for the database");
        audit::record(database, &change)?;
        Ok(true)
    })
}

/// Encrypts the database, wholly or not at all. `encrypt_backups` should follow.
pub(crate) fn protect(database: &mut Database, plan: &ProtectionPlan) -> Result<()> {
    let plain = Access::to(database);
    if is_on(database) {
        return Err(ProtectionError::AlreadyProtected { path: plain.path }.into());
    }
    let protected = Access {
        path: plain.path.clone(),
        key: Some(plan.key.clone()),
        examiner: plan.examiner.clone(),
    };
    let outcome = encrypt_file(&mut database.store, plan);
    let access = if outcome.is_ok() { &protected } else { &plain };
    database::close_and_reopen(database, access)?;
    outcome.map_err(|cause| {
        let cause = Box::new(cause);
        ProtectionError::NothingEncrypted { cause }.into()
    })
}

fn encrypt_file(store: &mut Store, plan: &ProtectionPlan) -> Result<()> {
    store.file().take_sole_use()?;
    store.backup_folders().remove_all_drafts();
    let draft = store.file().draft(store.path(), Some(&plan.key))?;
    // The entry goes into the copy, so that the trail has it only if it is true.
    let copy = Store::connect(draft.path(), Some(&plan.key), &computer_id())?;
    let change = Change::new(AuditKind::Access, "Protected the database");
    copy.audit_log()
        .append(&change, &audit::stamp(&plan.examiner))?;
    drop(copy);
    // Beside a plain database a key file is ignored, so it is safe to write it first.
    plan.key_file.save(store.path())?;
    store.replace_file(draft)
}

/// The known copies of a protected database that anyone can read.
pub(crate) fn plain_copies(database: &Database) -> Vec<PathBuf> {
    let store = database.store();
    let mut copies = store.backup_folders().known_copies().present;
    copies.retain(|copy| may_be_plain(copy, store.key()));
    copies
}

/// It is empty if there are no copies.
pub(crate) fn plain_copies_warning(copies: &[PathBuf]) -> Vec<String> {
    backups::listed("Anyone can still read these copies. Delete them:", copies)
}

/// Makes a backup first, so that there is never none. Returns a message for the user.
pub(crate) fn delete_plain_copies(database: &Database) -> Result<String> {
    key_of(database)?;
    backups::back_up(database, BackupReason::Request)?;
    let folders = database.store().backup_folders();
    let is_redundant =
        |copy: &Path| backups::is_redundant(database, &backups::open_copy(database, copy)?);
    let (deletable, kept): (Vec<PathBuf>, Vec<PathBuf>) = plain_copies(database)
        .into_iter()
        .partition(|copy| folders.is_own(copy) && is_redundant(copy) == Ok(true));
    let mut message = backups::delete(database, &deletable)?;
    if !kept.is_empty() {
        message += "\nThe others are another computer's, cannot be read, or have data that this \
                    database lacks. Merge any that you need, and then delete them yourself.";
    }
    Ok(message)
}

/// A file that was kept because it is damaged may be plain, though its start does not show that.
fn may_be_plain(copy: &Path, key: Option<&DatabaseKey>) -> bool {
    !unlocking::is_protected(copy) && file_kind(copy, key) == FileKind::Unreadable
}

/// Encrypts the backups that are still plain. Returns a message, whose further lines are warnings.
pub(crate) fn encrypt_backups(database: &Database, progress: &Progress) -> Result<String> {
    let store = database.store();
    let folders = store.backup_folders();
    let lock = folders.lock()?;
    let count = encrypt_plain_backups(store, key_of(database)?, progress)?;
    drop(lock);
    let mut lines = vec![match count {
        0 => "The database is protected.".into(),
        1 => "The database is protected, and 1 earlier backup was encrypted.".into(),
        _ => format!("The database is protected, and {count} earlier backups were encrypted."),
    }];
    lines.extend(backups::listed(
        "These could not be reached, and may be plain copies:",
        &folders.known_copies().unreachable,
    ));
    Ok(lines.join("\n"))
}

/// Returns how many it encrypted. The backup folder must be locked.
///
/// Copies under names of the user's own are left alone, since someone else may be waiting for them.
pub(super) fn encrypt_plain_backups(
    store: &Store,
    key: &DatabaseKey,
    progress: &Progress,
) -> Result<usize> {
    let mut backups = store.backup_folders().backups();
    backups.retain(|backup| file_kind(&backup.path, None) == FileKind::Readable);
    progress.set_total(backups.len() as u64);
    let key_file = KeyFile::load_for(store.path(), key);
    let mut count = 0;
    for backup in backups {
        // One that fails stays as it is, and `plain_copies` lists it.
        if encrypt_backup(&backup.path, key, key_file.as_ref()).is_ok() {
            count += 1;
        }
        progress.advance(1)?;
    }
    Ok(count)
}

fn encrypt_backup(path: &Path, key: &DatabaseKey, key_file: Option<&KeyFile>) -> Result<()> {
    let mut backup = Store::connect_for_reading(path, None, &computer_id())?;
    let draft = backup.file().draft(path, Some(key))?;
    if let Some(key_file) = key_file {
        key_file.save(path)?;
    }
    backup.replace_file(draft)
}
