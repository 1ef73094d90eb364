//! A file that appears under its name only once it is whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::folder_of;
use crate::error::{Error, Result};

/// How the name of every unfinished file starts.
#[deprecated(note = "rename: TEMPORARY_FILE_PREFIX")]
pub(crate) const DRAFT_PREFIX: &str = ".hanoi-";

/// A private temporary file. `commit` gives it its name; dropping it removes it.
#[deprecated(note = "rename: AtomicFile")]
pub(crate) struct Draft {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn new(destination: &Path) -> Result<Self> {
        Self::within(folder_of(destination), destination)
    }

    /// Writes in `folder`, which must be on the same disk as the destination.
    #[deprecated(note = "rename: new_in")]
    pub(crate) fn within(folder: &Path, destination: &Path) -> Result<Self> {
        let created = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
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
    #[deprecated(note = "rename: commit")]
    pub(crate) fn publish(self) -> Result<()> {
        let destination = &self.destination;
        sync_and_rename(self.temporary, destination)
            .map_err(|cause| Error::file("write", destination, &cause))
    }
}

fn sync_and_rename(temporary: NamedTempFile, destination: &Path) -> io::Result<()> {
    temporary.as_file().sync_all()?;
    temporary.persist(destination)?;
    // The new name survives a power cut only once its folder is synced. Not every system can
    // sync a folder, so a failure is ignored.
    if let Ok(folder) = File::open(folder_of(destination)) {
        let _ = folder.sync_all();
    }
    Ok(())
}

impl io::Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}
