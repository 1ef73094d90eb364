//! The file under a zip archive that is being written.

use std::io::{self, Seek, SeekFrom, Write};

/// After its first error, it only pretends to write. A `ZipWriter` that is dropped tries to finish
/// its archive, and would print that second failure in front of our own message.
pub(super) struct ArchiveFile<F> {
    file: F,
    has_failed: bool,
    position: u64,
    length: u64,
}

impl<F: Write + Seek> ArchiveFile<F> {
    /// The file must be empty.
    pub(super) fn new(file: F) -> Self {
        Self {
            file,
            has_failed: false,
            position: 0,
            length: 0,
        }
    }

    /// It is an error if anything was not written.
    pub(super) fn finish(mut self) -> io::Result<F> {
        if self.has_failed {
            return Err(io::ErrorKind::WriteZero.into());
        }
        self.file.flush()?;
        Ok(self.file)
    }

    fn unless_failed(&mut self, work: impl FnOnce(&mut F) -> io::Result<()>) -> io::Result<()> {
        if self.has_failed {
            return Ok(());
        }
        work(&mut self.file).inspect_err(|_| self.has_failed = true)
    }
}

impl<F: Write + Seek> Write for ArchiveFile<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_failed(|file| file.write_all(bytes))?;
        self.position += bytes.len() as u64;
        self.length = self.length.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_failed(F::flush)
    }
}

impl<F: Write + Seek> Seek for ArchiveFile<F> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.length.saturating_add_signed(offset),
        };
        self.unless_failed(|file| file.seek(SeekFrom::Start(position)).map(drop))?;
        self.position = position;
        Ok(position)
    }
}
