//! A file of an export. It is hashed and sent to the disk while it is written, not afterwards.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use hanoi_core::text::hex;
use sha2::{Digest, Sha256};

use crate::files::sync_to_disk;

const BYTES_BETWEEN_SYNCS: usize = 32_000_000;

/// The SHA-256 of each finished file, by its name.
pub(super) type KnownHashes = Arc<Mutex<HashMap<String, String>>>;

pub(crate) struct OutputFile {
    name: String,
    file: File,
    /// It is `None` once the file is no longer written from its start to its end.
    hasher: Option<Sha256>,
    known_hashes: KnownHashes,
    unsynced_bytes: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl OutputFile {
    pub(super) fn new(name: &str, file: File, known_hashes: KnownHashes) -> Self {
        Self {
            name: name.into(),
            file,
            hasher: Some(Sha256::new()),
            known_hashes,
            unsynced_bytes: 0,
            syncing: None,
        }
    }

    /// A failure is reported to one sync only, so it must be passed on.
    fn finish_syncing(&mut self) -> io::Result<()> {
        match self.syncing.take().map(JoinHandle::join) {
            None => Ok(()),
            Some(Ok(synced)) => synced,
            Some(Err(_panic)) => Err(io::ErrorKind::Other.into()),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced_bytes >= BYTES_BETWEEN_SYNCS
            && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.finish_syncing()?;
            let file = self.file.try_clone()?;
            self.syncing = Some(thread::spawn(move || sync_to_disk(&file)));
            self.unsynced_bytes = 0;
        }
        let count = self.file.write(bytes)?;
        if let Some(hasher) = &mut self.hasher {
            hasher.update(&bytes[..count]);
        }
        self.unsynced_bytes += count;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.finish_syncing()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.hasher = None;
        self.file.seek(position)
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        // Windows cannot remove the folder of a failed export while the file is open.
        let _ = self.finish_syncing();
        if let Some(hasher) = self.hasher.take() {
            let mut hashes = self
                .known_hashes
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            hashes.insert(self.name.clone(), hex(&hasher.finalize()));
        }
    }
}
