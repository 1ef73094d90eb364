//! The key that a protected database is encrypted with. Written out, it is the recovery key.

use rusqlite::Connection;
use sha2::{Digest, Sha256};

pub(super) const KEY_BYTES: usize = 32;
const DIGITS_PER_GROUP: usize = 4;

/// It has no `Debug`, so that it cannot end up in a message.
#[derive(Clone, PartialEq)]
pub(crate) struct DatabaseKey(pub(super) [u8; KEY_BYTES]);

impl DatabaseKey {
    pub(crate) fn new(random: [u8; KEY_BYTES]) -> Self {
        Self(random)
    }

    /// Letter case, spaces and dashes do not matter. It is copied by hand, so an O is taken for a 0.
    pub(crate) fn from_recovery_key(typed: &str) -> Option<Self> {
        let digits = typed
            .replace(|letter: char| !letter.is_alphanumeric(), "")
            .replace(['O', 'o'], "0");
        let mut bytes = [0; KEY_BYTES];
        hex::decode_to_slice(digits, &mut bytes).ok()?;
        Some(Self(bytes))
    }

    /// Hexadecimal digits, in groups that are easy to copy by hand.
    pub(crate) fn to_recovery_key(&self) -> String {
        let groups = self.0.chunks(DIGITS_PER_GROUP / 2).map(hex::encode_upper);
        groups.collect::<Vec<_>>().join("-")
    }

    /// Tells keys apart, and gives nothing away.
    pub(super) fn sha256(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// SQLCipher's notation for a key that is used as it is, and not as a passphrase.
    pub(super) fn to_raw_key(&self) -> String {
        format!("x'{}'", hex::encode(self.0))
    }

    /// This must be the first use of the connection.
    pub(super) fn apply_to(&self, connection: &Connection) -> rusqlite::Result<()> {
        connection.pragma_update(None, "key", self.to_raw_key())?;
        // SQLite's temporary files are not encrypted.
        connection.pragma_update(None, "temp_store", "MEMORY")
    }
}
