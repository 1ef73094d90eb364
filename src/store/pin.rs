//! The examiner's PIN. Its salted hash is in a file beside the database, so that a forgotten one
//! can be reset by deleting that file, without touching any data.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Store;
use crate::error::{Error, Result};
use crate::files::Draft;

const ROUNDS: u32 = 20_000;

fn record(pin: &str, salt: &str) -> String {
    let hash =
        pbkdf2::pbkdf2_hmac_array::<sha2::Sha256, 32>(pin.as_bytes(), salt.as_bytes(), ROUNDS);
    format!(
        "pbkdf2-sha256 {ROUNDS} {salt} {}",
        BASE64_STANDARD.encode(hash)
    )
}

impl Store {
    pub(crate) fn pin_path(&self) -> PathBuf {
        self.side_file("pin")
    }

    pub(crate) fn has_pin(&self) -> bool {
        self.pin_path().exists()
    }

    pub(crate) fn accepts_pin(&self, typed: &str) -> bool {
        match std::fs::read_to_string(self.pin_path()) {
            Ok(stored) => stored
                .split(' ')
                .nth(2)
                .is_some_and(|salt| record(typed, salt) == stored.trim()),
            Err(cause) => cause.kind() == ErrorKind::NotFound,
        }
    }

    pub(crate) fn set_pin(&self, pin: &str) -> Result<()> {
        if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(Error::new(
                "A PIN is 4 to 12 digits, so that it can be entered on a touchscreen. Choose another.",
            ));
        }
        let (path, salt) = (self.pin_path(), uuid::Uuid::new_v4().simple().to_string());
        let mut draft = Draft::new(&path)?;
        writeln!(draft, "{}", record(pin, &salt))
            .map_err(|cause| Error::file("write", &path, &cause))?;
        draft.publish()
    }

    pub(crate) fn remove_pin(&self) -> Result<()> {
        std::fs::remove_file(self.pin_path())
            .map_err(|cause| Error::file("remove", &self.pin_path(), &cause))
    }
}
