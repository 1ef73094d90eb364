//! The file beside a protected database that holds its key, sealed once for each examiner.
//!
//! It is JSON, so its field names are a storage format.

use std::io::ErrorKind;
use std::path::Path;

use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use hanoi_core::protocol::sha256;
use serde::{Deserialize, Serialize};

use super::{DatabaseKey, HashSettings, SideFile};
use crate::error::{Error, ProtectionError, Result};
use crate::files;

const NONCE_BYTES: usize = 24;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyFile {
    key_sha256: String,
    pub(crate) examiners: Vec<SealedKey>,
}

/// The database's key, encrypted under the hash of one examiner's passphrase.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SealedKey {
    pub(crate) name: String,
    argon2id: HashSettings,
    #[serde(with = "hex")]
    nonce: [u8; NONCE_BYTES],
    #[serde(with = "hex")]
    xchacha20_poly1305: Vec<u8>,
}

/// Without the checksum, a damaged file would look like a wrong passphrase.
#[derive(Serialize, Deserialize)]
struct StoredKeyFile {
    keys: KeyFile,
    checksum: String,
}

impl KeyFile {
    pub(crate) fn without_examiners(key: &DatabaseKey) -> Self {
        Self {
            key_sha256: key.sha256(),
            examiners: Vec::new(),
        }
    }

    /// Returns `None` if the database has no key file.
    pub(crate) fn load(database: &Path) -> Result<Option<Self>> {
        let path = SideFile::Keys.beside(database);
        let bytes = match std::fs::read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(Error::file("read", &path, &cause)),
        };
        match serde_json::from_slice::<StoredKeyFile>(&bytes) {
            Ok(stored) if stored.checksum == stored.keys.checksum() => Ok(Some(stored.keys)),
            _ => Err(ProtectionError::DamagedKeyFile { path }.into()),
        }
    }

    /// Returns `None` unless the database has a whole key file, and it is for this key.
    pub(crate) fn load_for(database: &Path, key: &DatabaseKey) -> Option<Self> {
        Self::load(database).ok()?.filter(|file| file.is_for(key))
    }

    pub(crate) fn save(&self, database: &Path) -> Result<()> {
        let stored = StoredKeyFile {
            keys: self.clone(),
            checksum: self.checksum(),
        };
        files::write_replacing(&SideFile::Keys.beside(database), |file| {
            Ok(serde_json::to_writer_pretty(file, &stored)?)
        })
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let examiners = self.examiners.iter();
        examiners.map(|sealed| sealed.name.clone()).collect()
    }

    pub(crate) fn is_for(&self, key: &DatabaseKey) -> bool {
        self.key_sha256 == key.sha256()
    }

    fn checksum(&self) -> String {
        sha256(&serde_json::to_string(self).unwrap_or_default())
    }
}

impl SealedKey {
    pub(crate) fn seal(
        key: &DatabaseKey,
        name: &str,
        passphrase: &str,
        settings: HashSettings,
        random_nonce: [u8; NONCE_BYTES],
    ) -> Result<Self> {
        // The name is authenticated too, so nobody can sign in under another by editing the file.
        let payload = Payload {
            msg: &key.0,
            aad: name.as_bytes(),
        };
        let sealed = cipher(&settings, passphrase)?
            .encrypt(&XNonce::from(random_nonce), payload)
            .map_err(|cause| ProtectionError::NoKey {
                cause: cause.to_string(),
            })?;
        Ok(Self {
            name: name.into(),
            argon2id: settings,
            nonce: random_nonce,
            xchacha20_poly1305: sealed,
        })
    }

    /// Returns `None` for a wrong passphrase.
    pub(crate) fn open(&self, passphrase: &str) -> Result<Option<DatabaseKey>> {
        let payload = Payload {
            msg: &self.xchacha20_poly1305,
            aad: self.name.as_bytes(),
        };
        let cipher = cipher(&self.argon2id, passphrase)?;
        let Ok(bytes) = cipher.decrypt(&XNonce::from(self.nonce), payload) else {
            return Ok(None);
        };
        Ok(bytes.try_into().ok().map(DatabaseKey::new))
    }
}

fn cipher(settings: &HashSettings, passphrase: &str) -> Result<XChaCha20Poly1305> {
    Ok(XChaCha20Poly1305::new(&settings.hash(passphrase)?.into()))
}
