//! Stretching a passphrase or a PIN with Argon2id, so that each guess is slow.

use argon2::{Algorithm, Argon2, Params, Version};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::database_key::KEY_BYTES;
use crate::error::{ProtectionError, Result};

const SALT_BYTES: usize = 16;
/// A file that asks for more than these was not written by this program.
const MAX_MEMORY_KIB: u32 = 2 * 1024 * 1024;
const MAX_PASSES: u32 = 100;

/// It is stored with each hash, so the cost can rise without locking anyone out.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct HashSettings {
    memory_kib: u32,
    passes: u32,
    lanes: u32,
    #[serde(with = "hex")]
    salt: [u8; SALT_BYTES],
}

impl HashSettings {
    /// The second of the two settings that RFC 9106 recommends, in section 4. The first needs 2 GiB.
    pub(crate) fn recommended(random_salt: [u8; SALT_BYTES]) -> Self {
        Self {
            memory_kib: 64 * 1024,
            passes: 3,
            lanes: 4,
            salt: random_salt,
        }
    }

    pub(crate) fn hash(&self, passphrase: &str) -> Result<[u8; KEY_BYTES]> {
        // Keyboards and editors differ in how they encode an accent, and in spaces at the end.
        let passphrase: String = passphrase.trim().nfc().collect();
        let no_key = |cause: argon2::Error| ProtectionError::NoKey {
            cause: cause.to_string(),
        };
        let memory_kib = self.memory_kib.min(MAX_MEMORY_KIB);
        let passes = self.passes.min(MAX_PASSES);
        let params = Params::new(memory_kib, passes, self.lanes, None).map_err(no_key)?;
        let mut hash = [0; KEY_BYTES];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into(passphrase.as_bytes(), &self.salt, &mut hash)
            .map_err(no_key)?;
        Ok(hash)
    }
}
