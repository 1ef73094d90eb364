//! The folder in which a format makes its files.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::output_file::{KnownHashes, OutputFile};
use crate::files;

pub(crate) const MANIFEST_FILE: &str = "manifest.json";
pub(crate) const METHODS_FILE: &str = "methods.txt";
const BUFFER_BYTES: usize = 64 * 1024;

/// A folder that starts empty. Files are named by their path within it, with `/` between the parts.
pub(crate) struct OutputFolder {
    path: PathBuf,
    known_hashes: KnownHashes,
}

impl OutputFolder {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            known_hashes: KnownHashes::default(),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Makes a file that only its owner can read, and any folders that lead to it.
    pub(crate) fn create_file(&self, name: &str) -> io::Result<BufWriter<OutputFile>> {
        let path = self.path.join(name);
        files::private_folder_builder().create(files::folder_of(&path))?;
        let file = files::private_file_options().create_new(true).open(path)?;
        let file = OutputFile::new(name, file, self.known_hashes.clone());
        Ok(BufWriter::with_capacity(BUFFER_BYTES, file))
    }

    /// The SHA-256 of a file that has been closed, if it could be made while the file was written.
    pub(crate) fn known_hash(&self, name: &str) -> Option<String> {
        self.known_hashes.lock().ok()?.get(name).cloned()
    }

    pub(crate) fn write_file(&self, name: &str, text: &str) -> io::Result<()> {
        let mut file = self.create_file(name)?;
        file.write_all(text.as_bytes())?;
        file.flush()
    }
}
