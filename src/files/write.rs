//! Writing a whole file. The functions differ in which existing files they may replace.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::{AtomicFile, MEGABYTE, create_folder, folder_of};
use crate::error::{Error, FileError, Result};

/// A file that this program wrote holds these words, followed by the kind of file.
pub(crate) const SIGNATURE: &str = "Hanoi Lab";

/// How far into a file its signature may be.
const SIGNATURE_SEARCH_BYTES: u64 = 2 * MEGABYTE;

/// Writes a file, and replaces any that has its name in one step.
pub(crate) fn write_replacing(
    path: &Path,
    write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<()> {
    create_folder(folder_of(path))?;
    let mut file = AtomicFile::new(path)?;
    write(&mut file).map_err(|cause| Error::file("write", path, &cause))?;
    file.commit()
}

/// Writes a file under a name that is not yet taken.
pub(crate) fn write_new(
    path: &Path,
    write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<()> {
    check_unused(path)?;
    write_replacing(path, write)
}

pub(crate) fn write_new_text(path: &Path, text: &str) -> Result<()> {
    write_new(path, |file| file.write_all(text.as_bytes()))
}

/// Writes a file that holds the signature. It replaces only an empty file, or one of its `kind`.
pub(crate) fn write_signed(
    path: &Path,
    kind: &str,
    write: impl FnOnce(&mut AtomicFile) -> io::Result<()>,
) -> Result<()> {
    if !is_empty_or_signed(path, kind) {
        check_unused(path)?;
    }
    write_replacing(path, write)
}

fn is_empty_or_signed(path: &Path, kind: &str) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    let mut start = Vec::new();
    if file
        .take(SIGNATURE_SEARCH_BYTES)
        .read_to_end(&mut start)
        .is_err()
    {
        return false;
    }
    start.is_empty() || String::from_utf8_lossy(&start).contains(&format!("{SIGNATURE} {kind}"))
}

/// Refuses a path at which something exists.
pub(crate) fn check_unused(path: &Path) -> Result<()> {
    if path.exists() {
        return Err(FileError::AlreadyExists { path: path.into() }.into());
    }
    Ok(())
}
