//! The examiner's PIN.
//!
//! Its salted hash is in a file beside the database, so that a forgotten one can be reset by
//! deleting that file, without touching any data.

use std::io::{ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Database;
use crate::error::{Error, RecordError, Result};
use crate::files;
use crate::platform::new_uid;
use crate::store::SideFile;

const DIGIT_COUNTS: RangeInclusive<usize> = 4..=12;
const HASH_ROUNDS: u32 = 20_000;
const HASH_BYTES: usize = 32;

pub(crate) fn path(database: &Database) -> PathBuf {
    SideFile::Pin.beside(database.store().path())
}

pub(crate) fn is_set(database: &Database) -> bool {
    path(database).exists()
}

/// With no PIN set, anything is accepted. With a file that cannot be read, nothing is.
pub(crate) fn accepts(database: &Database, typed: &str) -> bool {
    match std::fs::read_to_string(path(database)) {
        Ok(line) => salt_in(&line).is_some_and(|salt| hash_line(typed, salt) == line.trim()),
        Err(cause) => cause.kind() == ErrorKind::NotFound,
    }
}

pub(crate) fn set(database: &Database, pin: &str, typed_again: &str) -> Result<()> {
    if pin != typed_again {
        return Err(RecordError::PinsDiffer.into());
    }
    if !DIGIT_COUNTS.contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(RecordError::InvalidPin.into());
    }
    let salt = new_uid().replace('-', "");
    let line = hash_line(pin, &salt);
    files::write_replacing(&path(database), |file| writeln!(file, "{line}"))
}

pub(crate) fn remove(database: &Database) -> Result<()> {
    let path = path(database);
    std::fs::remove_file(&path).map_err(|cause| Error::file("remove", &path, &cause))
}

/// The file's one line: the method, the rounds, the salt and the hash.
fn hash_line(pin: &str, salt: &str) -> String {
    let hash = pbkdf2::pbkdf2_hmac_array::<sha2::Sha256, HASH_BYTES>(
        pin.as_bytes(),
        salt.as_bytes(),
        HASH_ROUNDS,
    );
    format!(
        "pbkdf2-sha256 {HASH_ROUNDS} {salt} {}",
        BASE64_STANDARD.encode(hash)
    )
}

fn salt_in(hash_line: &str) -> Option<&str> {
    hash_line.split(' ').nth(2)
}
