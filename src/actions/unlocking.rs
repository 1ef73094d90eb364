//! Turning a passphrase or a recovery key into access to a protected database.

use std::path::{Path, PathBuf};

use super::audit::{self, AuditKind, Change};
use super::{Access, Database, backups};
use crate::error::{ProtectionError, Result};
use crate::files;
use crate::formats::text::read_text;
use crate::research::study::comparison_key;
use crate::store::{Backup, DatabaseKey, FileKind, KeyFile, SealedKey, file_kind};

/// Stands for the examiner's name where the recovery key was used.
pub(super) const RECOVERY_USER: &str = "(recovery key)";
const ENCRYPTED_PAGE_BYTES: u64 = 4096;

/// What someone has typed to be let in.
#[derive(Clone, Default)]
pub(crate) struct Credentials {
    /// With none, the passphrase says who it is.
    pub(crate) name: Option<String>,
    /// Or the recovery key.
    pub(crate) passphrase: String,
}

/// The file may be in any usual encoding, with or without the end of a line.
pub(crate) fn read_passphrase_file(path: &Path) -> Result<String> {
    const LIMIT_MB: u64 = 1;
    let text = read_text(path, LIMIT_MB)?;
    let passphrase = text.trim();
    if passphrase.lines().count() != 1 {
        return Err(ProtectionError::NotOneLine { path: path.into() }.into());
    }
    Ok(passphrase.into())
}

/// A database that has gone missing still counts, so that no plain one is made in its place.
pub(crate) fn is_protected(path: &Path) -> bool {
    let has_key_file = !matches!(KeyFile::load(&real_path(path)), Ok(None));
    // A key file beside a plain database is left from encrypting that was cut short.
    has_key_file && file_kind(path, None) != FileKind::Readable
}

/// Like `is_protected`, but also true of what could be a protected database without its key file.
pub(crate) fn may_be_protected(path: &Path) -> bool {
    let has_whole_pages = path
        .metadata()
        .is_ok_and(|metadata| metadata.len().is_multiple_of(ENCRYPTED_PAGE_BYTES));
    is_protected(path) || (has_whole_pages && file_kind(path, None) == FileKind::Unreadable)
}

/// Whether the window starts locked. A file that cannot be read, and whose backups are all plain,
/// is taken to be damaged.
pub(crate) fn should_ask(path: &Path) -> bool {
    let has_only_plain_backups = || {
        let backups = backups::restorable(path);
        let is_plain = |backup: &Backup| file_kind(&backup.path, None) == FileKind::Readable;
        !backups.is_empty() && backups.iter().all(is_plain)
    };
    is_protected(path) || (may_be_protected(path) && !has_only_plain_backups())
}

/// It is empty if the key file is missing or damaged.
pub(crate) fn examiner_names(path: &Path) -> Vec<String> {
    match KeyFile::load(&real_path(path)) {
        Ok(Some(key_file)) => key_file.names(),
        _ => Vec::new(),
    }
}

/// Writes nothing, and does not open the database, which may be damaged.
pub(crate) fn unlock(path: &Path, credentials: &Credentials) -> Result<Access> {
    let access = |key, examiner: &str| Access {
        path: path.into(),
        key: Some(key),
        examiner: examiner.into(),
    };
    let key_file = KeyFile::load(&real_path(path));
    let recovery_key = DatabaseKey::from_recovery_key(&credentials.passphrase);
    if let Some(key) = &recovery_key {
        let is_in_key_file = matches!(&key_file, Ok(Some(file)) if file.is_for(key));
        if is_in_key_file || file_kind(path, Some(key)) == FileKind::Readable {
            return Ok(access(key.clone(), RECOVERY_USER));
        }
    }
    let path = path.to_owned();
    let key_file = match key_file {
        Ok(Some(key_file)) => key_file,
        _ if recovery_key.is_some() => {
            return Err(ProtectionError::WrongKeyOrDamaged { path }.into());
        }
        Ok(None) => return Err(ProtectionError::NoKeyFile { path }.into()),
        Err(damage) => return Err(damage),
    };
    let mut opened = Vec::new();
    for sealed in candidates(&key_file, credentials.name.as_deref())? {
        if let Some(key) = sealed.open(&credentials.passphrase)? {
            opened.push(access(key, &sealed.name));
        }
    }
    if opened.len() > 1 {
        return Err(ProtectionError::SharedPassphrase.into());
    }
    match opened.pop() {
        Some(access) => Ok(access),
        None if recovery_key.is_some() => Err(ProtectionError::WrongRecoveryKey { path }.into()),
        None => Err(ProtectionError::WrongPassphrase { path }.into()),
    }
}

fn candidates<'a>(key_file: &'a KeyFile, name: Option<&str>) -> Result<&'a [SealedKey]> {
    let Some(name) = name else {
        return Ok(&key_file.examiners);
    };
    let index = position_of(key_file, name)?;
    Ok(&key_file.examiners[index..=index])
}

/// A name matches in any letter case.
pub(super) fn position_of(key_file: &KeyFile, name: &str) -> Result<usize> {
    let mut examiners = key_file.examiners.iter();
    let found = examiners.position(|sealed| comparison_key(&sealed.name) == comparison_key(name));
    Ok(found.ok_or_else(|| ProtectionError::UnknownExaminer {
        name: name.into(),
        known: key_file.names(),
    })?)
}

/// Access to a backup, or to a database to merge, if it is plain or has the same key as ours.
pub(crate) fn without_passphrase(ours: &Access, other: &Path) -> Option<Access> {
    if !may_be_protected(other) {
        return Some(Access::plain(other));
    }
    let key = ours.key.as_ref()?;
    let is_ours = file_kind(other, Some(key)) == FileKind::Readable
        || KeyFile::load_for(&real_path(other), key).is_some();
    is_ours.then(|| ours.for_file(other))
}

/// Like `without_passphrase`, and otherwise tries one of the other file's own. It may be blank.
pub(crate) fn unlock_other(ours: &Access, other: &Path, passphrase: &str) -> Result<Access> {
    if let Some(access) = without_passphrase(ours, other) {
        return Ok(access);
    }
    if passphrase.trim().is_empty() {
        // Opening it will say what it lacks.
        return Ok(Access::plain(other));
    }
    let credentials = Credentials {
        name: None,
        passphrase: passphrase.into(),
    };
    unlock(other, &credentials)
}

/// Lets an examiner take over a locked window. What follows is done in their name.
pub(crate) fn sign_in(database: &mut Database, credentials: &Credentials) -> Result<()> {
    database.examiner = check(database, credentials)?.examiner;
    note_unlocked(database, "the window");
    Ok(())
}

/// Makes sure that whoever is at the window is still the examiner who unlocked it.
pub(crate) fn confirm(database: &Database, passphrase: &str) -> Result<()> {
    let credentials = Credentials {
        name: signed_in_examiner(database).map(String::from),
        passphrase: passphrase.into(),
    };
    check(database, &credentials).map(drop)
}

fn check(database: &Database, credentials: &Credentials) -> Result<Access> {
    let store = database.store();
    let access = unlock(store.path(), credentials)?;
    // Otherwise anyone could unlock a window, by putting a key file of their own beside the database.
    if access.key.as_ref() != store.key() {
        return Err(ProtectionError::WrongPassphrase { path: access.path }.into());
    }
    Ok(access)
}

/// `None` if the database is not protected, or the recovery key was used.
pub(crate) fn signed_in_examiner(database: &Database) -> Option<&str> {
    match database.examiner.as_str() {
        "" | RECOVERY_USER => None,
        name => Some(name),
    }
}

/// `door` is such as "the window".
pub(crate) fn note_unlocked(database: &Database, door: &str) {
    let change = Change::new(
        AuditKind::Access,
        format!("Unlocked the database in {door}"),
    );
    // A full disk must not lock an examiner out. Nothing can be changed or taken out meanwhile.
    let _ = audit::record(database, &change);
}

/// The key file is beside the database itself, and not beside a link to it.
fn real_path(path: &Path) -> PathBuf {
    files::real_path(path).unwrap_or_else(|_| path.into())
}
