//! A file that appears under its name only once it is whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{folder_of, sync_to_disk};
use crate::error::{Error, Result};

/// How the name of every unfinished file starts.
pub(crate) const TEMPORARY_FILE_PREFIX: &str = ".hanoi-";

const RENAME_RETRIES: u32 = 40;
const PAUSE_BEFORE_RETRY: Duration = Duration::from_millis(50);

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
    rename(temporary, destination)?;
    // The new name survives a power cut only once its folder is synced. Not every system can
    // sync a folder, so a failure is ignored.
    if let Ok(folder) = File::open(folder_of(destination)) {
        let _ = sync_to_disk(&folder);
    }
    Ok(())
}

/// Windows cannot rename or replace a file while a virus scanner looks at it, so this waits a little.
fn rename(mut temporary: NamedTempFile, destination: &Path) -> io::Result<()> {
    for _ in 0..RENAME_RETRIES {
        match temporary.persist(destination) {
            Ok(_) => return Ok(()),
            Err(failure) if may_be_open_elsewhere(&failure.error) => temporary = failure.file,
            Err(failure) => return Err(failure.error),
        }
        thread::sleep(PAUSE_BEFORE_RETRY);
    }
    temporary.persist(destination)?;
    Ok(())
}

fn may_be_open_elsewhere(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(
            cause.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
}

impl io::Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}
