//! The examiner's PIN.
//!
//! Its salted hash is in a file beside the database, so that a forgotten one can be reset by
//! deleting that file, without touching any data.

use std::io::{ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::audit::{self, AuditKind, Change};
use super::{Database, unlocking};
use crate::error::{ProtectionError, RecordError, Result};
use crate::files;
use crate::platform::random_bytes;
use crate::store::{HashSettings, SideFile};

const DIGIT_COUNTS: RangeInclusive<usize> = 4..=12;
const HASH_BYTES: usize = 32;
/// A file that asks for more is damaged, and would keep the window busy for minutes.
const MAX_PBKDF2_ROUNDS: u32 = 10_000_000;

/// The file, which is JSON.
#[derive(Serialize, Deserialize)]
struct StoredPin {
    argon2id: HashSettings,
    #[serde(with = "hex")]
    hash: [u8; HASH_BYTES],
}

pub(crate) fn path(database: &Database) -> PathBuf {
    SideFile::Pin.beside(database.store().path())
}

pub(crate) fn is_set(database: &Database) -> bool {
    path(database).exists()
}

/// With no PIN set, anything is accepted. With a file that cannot be read, nothing is.
pub(crate) fn accepts(database: &Database, typed: &str) -> bool {
    let text = match std::fs::read_to_string(path(database)) {
        Ok(text) => text,
        Err(cause) => return cause.kind() == ErrorKind::NotFound,
    };
    if let Ok(stored) = serde_json::from_str::<StoredPin>(&text) {
        return stored.argon2id.hash(typed) == Ok(stored.hash);
    }
    let is_right = fits_pbkdf2_line(&text, typed);
    if is_right {
        // If the stronger hash cannot be stored, the earlier one still works.
        let _ = write_hash(database, typed);
    }
    is_right
}

/// Lets someone into the window of a database that has a PIN and no passphrases.
pub(crate) fn unlock(database: &Database, typed: &str) -> Result<()> {
    check(database, typed)?;
    unlocking::note_unlocked(database, "the window, with the PIN");
    Ok(())
}

/// `present_pin` is ignored if none is set.
pub(crate) fn set(
    database: &Database,
    present_pin: &str,
    pin: &str,
    typed_again: &str,
) -> Result<()> {
    check(database, present_pin)?;
    if pin != typed_again {
        return Err(RecordError::PinsDiffer.into());
    }
    if !DIGIT_COUNTS.contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(RecordError::InvalidPin.into());
    }
    let change = Change::new(AuditKind::Access, "Set the PIN");
    audit::record_ahead(database, &change, || write_hash(database, pin))
}

pub(crate) fn remove(database: &Database, present_pin: &str) -> Result<()> {
    check(database, present_pin)?;
    let change = Change::new(AuditKind::Access, "Removed the PIN");
    audit::record_ahead(database, &change, || {
        files::remove_if_there(&path(database))
    })
}

fn check(database: &Database, typed: &str) -> Result<()> {
    if !accepts(database, typed) {
        return Err(ProtectionError::WrongPin.into());
    }
    Ok(())
}

fn write_hash(database: &Database, pin: &str) -> Result<()> {
    let argon2id = HashSettings::recommended(random_bytes()?);
    let hash = argon2id.hash(pin)?;
    files::write_replacing(&path(database), |file| {
        serde_json::to_writer(&mut *file, &StoredPin { argon2id, hash })?;
        writeln!(file)
    })
}

/// The first release wrote one line: the method, the rounds, the salt and the hash.
fn fits_pbkdf2_line(line: &str, typed: &str) -> bool {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let ["pbkdf2-sha256", rounds, salt, stored_hash] = fields[..] else {
        return false;
    };
    let Ok(rounds @ 1..=MAX_PBKDF2_ROUNDS) = rounds.parse() else {
        return false;
    };
    let hash = pbkdf2::pbkdf2_hmac_array::<sha2::Sha256, HASH_BYTES>(
        typed.as_bytes(),
        salt.as_bytes(),
        rounds,
    );
    BASE64_STANDARD.encode(hash) == stored_hash
}
