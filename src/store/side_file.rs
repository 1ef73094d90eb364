//! The files and folders beside a database that are named after it.

use std::path::{Path, PathBuf};

use hanoi_core::named_enum;

named_enum! {
    /// Each name follows the database's own name and a hyphen.
    SideFile {
        WriteAheadLog = "wal",
        SharedMemory = "shm",
        Journal = "journal",
        Pin = "pin",
        Keys = "keys",
        ErasureMarkers = "erased",
        Backups = "backups",
        BackupSettings = "backups.json",
    }
}

impl SideFile {
    pub(crate) fn beside(self, database: &Path) -> PathBuf {
        with_suffix(database, self.name())
    }
}

pub(super) fn with_suffix(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push("-");
    path.push(suffix);
    path.into()
}

/// The paths of everything in a folder. A folder that cannot be read counts as empty.
pub(super) fn folder_contents(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.path()).collect()
}
