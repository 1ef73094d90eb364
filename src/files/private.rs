//! Files and folders that only their owner can read.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::Path;

use super::folder_of;
use crate::error::{Error, FileError, Result};

/// Options for writing a file that only its owner can read.
pub(crate) fn private_file_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// A builder of folders, with any missing parents, that only their owner can open.
pub(crate) fn private_folder_builder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true);
    builder
}

/// Makes an empty private file and its folder. A file that exists is left as it is.
pub(crate) fn create_private_file(path: &Path) -> Result<()> {
    create_folder(folder_of(path))?;
    match private_file_options().create_new(true).open(path) {
        Ok(_) => Ok(()),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(cause) => Err(Error::file("create", path, &cause)),
    }
}

/// Makes a private folder, unless it exists.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(FileError::NotAFolder { path: path.into() }.into());
    }
    private_folder_builder()
        .create(path)
        .map_err(|cause| Error::file("create", path, &cause))
}
