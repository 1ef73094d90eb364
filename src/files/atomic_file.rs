//! A file that appears under its name only once it is whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{folder_of, sync_to_disk};
use crate::error::{Error, Result};

/// How the name of every unfinished file starts.
pub(crate) const TEMPORARY_FILE_PREFIX: &str = ".hanoi-";

/// A private temporary file. `commit` gives it its name; dropping it removes it.
pub(crate) struct AtomicFile {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl AtomicFile {
    pub(crate) fn new(destination: &Path) -> Result<Self> {
        Self::new_in(folder_of(destination), destination)
    }

    /// Writes in `folder`, which must be on the same disk as the destination.
    pub(crate) fn new_in(folder: &Path, destination: &Path) -> Result<Self> {
        let created = tempfile::Builder::new()
            .prefix(TEMPORARY_FILE_PREFIX)
            .suffix(".part")
            .tempfile_in(folder);
        match created {
            Ok(temporary) => Ok(Self {
                temporary,
                destination: destination.into(),
            }),
            // The full cause names the temporary file, which means nothing to the user.
            Err(cause) => Err(Error::file("write", destination, &cause.kind().into())),
        }
    }

    /// Where the unfinished file is.
    pub(crate) fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Syncs the file and moves it to its destination, in place of any file there.
    pub(crate) fn commit(self) -> Result<()> {
        let destination = &self.destination;
        sync_and_rename(self.temporary, destination)
            .map_err(|cause| Error::file("write", destination, &cause))
    }
}

fn sync_and_rename(temporary: NamedTempFile, destination: &Path) -> io::Result<()> {
    sync_to_disk(temporary.as_file())?;
    temporary.persist(destination)?;
    // The new name survives a power cut only once its folder is synced. Not every system can
    // sync a folder, so a failure is ignored.
    if let Ok(folder) = File::open(folder_of(destination)) {
        let _ = sync_to_disk(&folder);
    }
    Ok(())
}

impl io::Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}
