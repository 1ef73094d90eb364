//! The examiners of a protected database, each with a passphrase of their own.

use std::path::{Path, PathBuf};

use hanoi_core::text::quoted;

use super::audit::{self, AuditKind, Change};
use super::unlocking::{RECOVERY_USER, position_of};
use super::{Database, backups};
use crate::error::{ProtectionError, Result};
use crate::platform::random_bytes;
use crate::research::study::checked_name;
use crate::store::{DatabaseKey, HashSettings, KeyFile, SealedKey, Store};

const LEAST_PASSPHRASE_CHARS: usize = 8;

/// A passphrase that someone is choosing.
#[derive(Clone, Default)]
pub(crate) struct NewPassphrase {
    pub(crate) typed: String,
    pub(crate) typed_again: String,
}

impl NewPassphrase {
    /// For one that was read from a file, where nothing can be mistyped.
    pub(crate) fn from_file(passphrase: &str) -> Self {
        Self {
            typed: passphrase.into(),
            typed_again: passphrase.into(),
        }
    }

    pub(super) fn seal(&self, key: &DatabaseKey, name: &str) -> Result<SealedKey> {
        let name = checked_name("examiner's name", name)?;
        if name == RECOVERY_USER {
            return Err(ProtectionError::ExaminerExists { name }.into());
        }
        if self.typed != self.typed_again {
            return Err(ProtectionError::PassphrasesDiffer.into());
        }
        if self.typed.trim().chars().count() < LEAST_PASSPHRASE_CHARS {
            let least_chars = LEAST_PASSPHRASE_CHARS;
            return Err(ProtectionError::ShortPassphrase { least_chars }.into());
        }
        let settings = HashSettings::recommended(random_bytes()?);
        SealedKey::seal(key, &name, &self.typed, settings, random_bytes()?)
    }
}

pub(crate) fn names(database: &Database) -> Result<Vec<String>> {
    Ok(load_key_file(database)?.names())
}

/// Like the two functions below, it returns a message for the user.
pub(crate) fn add(database: &Database, name: &str, passphrase: &NewPassphrase) -> Result<String> {
    let sealed = passphrase.seal(key_of(database)?, name)?;
    change_key_file(database, |key_file| {
        let name = sealed.name.clone();
        if position_of(key_file, &name).is_ok() {
            return Err(ProtectionError::ExaminerExists { name }.into());
        }
        key_file.examiners.push(sealed.clone());
        Ok(format!("Added the examiner {}", quoted(&name)))
    })
}

pub(crate) fn remove(database: &Database, name: &str) -> Result<String> {
    change_key_file(database, |key_file| {
        let index = position_of(key_file, name)?;
        let name = key_file.examiners.remove(index).name;
        if key_file.examiners.is_empty() {
            return Err(ProtectionError::LastExaminer { name }.into());
        }
        Ok(format!("Removed the examiner {}", quoted(&name)))
    })
}

pub(crate) fn change_passphrase(
    database: &Database,
    name: &str,
    passphrase: &NewPassphrase,
) -> Result<String> {
    let key_file = load_key_file(database)?;
    let name = &key_file.examiners[position_of(&key_file, name)?].name;
    if !can_change_passphrase(database, name) {
        return Err(ProtectionError::NotOwnPassphrase { name: name.clone() }.into());
    }
    let sealed = passphrase.seal(key_of(database)?, name)?;
    change_key_file(database, |key_file| {
        let index = position_of(key_file, name)?;
        key_file.examiners[index] = sealed.clone();
        Ok(format!("Changed the passphrase of {}", quoted(name)))
    })
}

pub(crate) fn can_change_passphrase(database: &Database, name: &str) -> bool {
    database.examiner == name || database.examiner == RECOVERY_USER
}

/// `edit` says what it has done.
fn change_key_file(
    database: &Database,
    edit: impl Fn(&mut KeyFile) -> Result<String>,
) -> Result<String> {
    let store = database.store();
    // This is a rehearsal, so that a refusal leaves no audit entry.
    let description = edit(&mut load_key_file(database)?)?;
    let change = Change::new(AuditKind::Access, description.clone());
    audit::record_ahead(database, &change, || {
        // The transaction keeps two programs from rewriting the file at once.
        store.atomically(|| {
            let mut key_file = load_key_file(database)?;
            edit(&mut key_file)?;
            key_file.save(store.path())
        })
    })?;
    let mut lines = vec![format!("{description}.")];
    let heading = "These backups could not be reached. The earlier passphrases still open them, \
                   until a backup is made while they are connected:";
    lines.extend(backups::listed(heading, &update_key_files(store)));
    Ok(lines.join("\n"))
}

/// Gives the copies the database's key file, or an old passphrase would still give away the key.
///
/// Returns those that were missed.
pub(super) fn update_key_files(store: &Store) -> Vec<PathBuf> {
    let key_file_of = |path: &Path| KeyFile::load_for(path, store.key()?);
    let Some(ours) = key_file_of(store.path()) else {
        return Vec::new();
    };
    let folders = store.backup_folders();
    let copies = folders.known_copies();
    let mut missed = copies.unreachable;
    for copy in copies.present {
        let is_outdated = key_file_of(&copy).is_some_and(|theirs| theirs != ours);
        if is_outdated && folders.is_own(&copy) && ours.save(&copy).is_err() {
            missed.push(copy);
        }
    }
    missed
}

/// After the recovery key has opened a database without a key file, it starts with no examiners.
fn load_key_file(database: &Database) -> Result<KeyFile> {
    let key = key_of(database)?;
    let stored = KeyFile::load_for(database.store().path(), key);
    Ok(stored.unwrap_or_else(|| KeyFile::without_examiners(key)))
}

pub(super) fn key_of(database: &Database) -> Result<&DatabaseKey> {
    let store = database.store();
    Ok(store.key().ok_or_else(|| ProtectionError::NotProtected {
        path: store.given_path().into(),
    })?)
}
