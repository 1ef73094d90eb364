//! Writing files safely: whole or not at all, and readable by their owner alone.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub(crate) const MEGABYTE: u64 = 1_000_000;

/// For writing a file that only its owner can read.
pub(crate) fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub(crate) fn private_folders() -> fs::DirBuilder {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true);
    builder
}

/// Makes an empty private file, and its folder, unless the file is there.
pub(crate) fn create_private(path: &Path) -> Result<()> {
    create_folder(folder_of(path))?;
    match private_file().create_new(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
            Err(Error::file("create", path, &cause))
        }
        _ => Ok(()),
    }
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    if path.is_file() {
        return Err(format!(
            "{}: this is a file, where a folder is needed. Choose another name.",
            path.display()
        )
        .into());
    }
    private_folders()
        .create(path)
        .map_err(|cause| Error::file("create", path, &cause))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// An absolute path. On Unix links are resolved, as SQLite does for its own side files.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf> {
    let resolved = if cfg!(unix) {
        path.canonicalize()
    } else {
        std::path::absolute(path)
    };
    resolved.map_err(|cause| Error::file("open", path, &cause))
}

/// A guess from the names in the path.
pub(crate) fn looks_synced_or_remote(path: &Path) -> bool {
    const SYNCED: &[&str] = &[
        "onedrive",
        "dropbox",
        "google drive",
        "my drive",
        "icloud",
        "mobile documents",
        "cloudstorage",
        "nextcloud",
        "owncloud",
        "box sync",
        "gvfs",
    ];
    let path = path.to_string_lossy().to_lowercase();
    let is_share =
        path.starts_with(r"\\") && !path.starts_with(r"\\?\") || path.starts_with(r"\\?\unc");
    is_share
        || path
            .split(['/', '\\'])
            .rev()
            .skip(1)
            .any(|folder| SYNCED.iter().any(|name| folder.starts_with(name)))
}

/// Where a person would look for what they saved.
pub(crate) fn documents_folder() -> PathBuf {
    let folders = directories::UserDirs::new();
    folders
        .map(|folders| folders.document_dir().unwrap_or(folders.home_dir()).into())
        .unwrap_or_default()
}

/// Writes a whole file under a name that is not yet taken.
pub(crate) fn write_new(
    path: &Path,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
) -> Result<()> {
    check_unused(path)?;
    write_whole(path, write)
}

/// With the kind of file after it, the words by which we know that we wrote one.
pub(crate) const SIGNATURE: &str = "Hanoi Lab";

/// Writes a file that carries our signature. It replaces only another of its kind, or an empty one.
pub(crate) fn write_signed(
    path: &Path,
    kind: &str,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
) -> Result<()> {
    let mut start = Vec::new();
    let was_read = File::open(path)
        .and_then(|file| file.take(2 * MEGABYTE).read_to_end(&mut start))
        .is_ok();
    if !(was_read
        && (start.is_empty()
            || String::from_utf8_lossy(&start).contains(&format!("{SIGNATURE} {kind}"))))
    {
        check_unused(path)?;
    }
    write_whole(path, write)
}

/// Users' text as part of a file's name, so that it can name no other folder.
pub(crate) fn name_part(text: &str) -> String {
    text.chars()
        .take(100)
        .map(|c| {
            if c.is_alphanumeric() || c == '-' {
                c
            } else {
                '_'
            }
        })
        .collect()
}

/// Replaces a file of our own in one step.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut Draft) -> io::Result<()>,
) -> Result<()> {
    create_folder(folder_of(path))?;
    let mut draft = Draft::new(path)?;
    write(&mut draft).map_err(|cause| Error::file("write", path, &cause))?;
    draft.publish()
}

pub(crate) fn check_unused(path: &Path) -> Result<()> {
    if path.exists() {
        Err(format!(
            "{}: this exists already, and was left as it is. Choose another name.",
            path.display()
        )
        .into())
    } else {
        Ok(())
    }
}

pub(crate) const DRAFT_PREFIX: &str = ".hanoi-";

/// A file that appears under its name only once it is whole, readable by its owner alone.
pub(crate) struct Draft {
    file: tempfile::NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn new(destination: &Path) -> Result<Self> {
        Self::within(folder_of(destination), destination)
    }

    /// `folder` is on the same disk as the destination.
    pub(crate) fn within(folder: &Path, destination: &Path) -> Result<Self> {
        let file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(".part")
            .tempfile_in(folder);
        let file = file
            .map_err(|cause| Error::file("write", destination, &io::Error::from(cause.kind())))?;
        Ok(Self {
            file,
            destination: destination.into(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn publish(self) -> Result<()> {
        let Self { file, destination } = self;
        let published = file
            .as_file()
            .sync_all()
            .and_then(|()| Ok(file.persist(&destination)?));
        published.map_err(|cause| Error::file("write", &destination, &cause))?;
        // The new name outlives a power cut only once its folder is synced, which not every system can do.
        let _ = File::open(folder_of(&destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl io::Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
