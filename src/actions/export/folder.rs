//! Puts an export's files into a folder so that they are all new, never some old and some new.
//!
//! The files are first written in a hidden folder. Then the old manifest is removed, the old files
//! are removed, the new ones are moved in, and the new manifest is written. So a folder without a
//! manifest holds no finished export.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use hanoi_core::text::hex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::manifest::{FileHashes, Inventory};
use crate::error::{Error, ExportError, Result};
use crate::files::{self, AtomicFile, SIGNATURE};
use crate::formats::export::OutputFolder;
use crate::formats::text::read_text;

/// The hidden folder, which holds the three names below.
const WORK_FOLDER: &str = ".hanoi-export.part";
const STAGING_FOLDER: &str = "new";
const LOCK_FILE: &str = "lock";
/// Lists the old and the new files while they change places, so that the next export can clear
/// up after one that was interrupted.
const JOURNAL_FILE: &str = "replacing.json";

const MAX_MANIFEST_MB: u64 = 100;
const HASH_BUFFER_BYTES: usize = 64 * 1024;

/// The folder that the user chose, locked against other exports until this is dropped.
pub(super) struct ExportFolder {
    path: PathBuf,
    /// A study's report has a manifest of its own, so that it never replaces an export.
    manifest_name: &'static str,
    work_folder: PathBuf,
    staging: OutputFolder,
    lock: Option<File>,
}

pub(super) struct Published {
    pub(super) has_replaced_other_data: bool,
    pub(super) other_file_count: usize,
}

#[derive(Serialize)]
struct ManifestFile<Description> {
    #[serde(flatten)]
    description: Description,
    #[serde(flatten)]
    inventory: Inventory,
}

/// What earlier exports left in the folder.
struct EarlierExport {
    /// Only those files that are still exactly as they were written.
    files: FileHashes,
    /// `None` unless it was finished.
    data_sha256: Option<String>,
}

impl ExportFolder {
    pub(super) fn open(path: &Path, manifest_name: &'static str) -> Result<Self> {
        files::create_folder(path)?;
        let work_folder = path.join(WORK_FOLDER);
        let lock =
            open_lock_file(&work_folder).map_err(|cause| Error::file("write in", path, &cause))?;
        // Any other failure means that the file system has no locks, which need not stop an export.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            let folder = path.into();
            return Err(ExportError::FolderInUse { folder }.into());
        }
        let staging = work_folder.join(STAGING_FOLDER);
        if staging.exists() {
            fs::remove_dir_all(&staging)
                .map_err(|cause| Error::file("remove", &staging, &cause))?;
        }
        files::create_folder(&staging)?;
        Ok(Self {
            path: path.into(),
            manifest_name,
            work_folder,
            staging: OutputFolder::new(staging),
            lock: Some(lock),
        })
    }

    /// Where the new files are written, under their final names.
    pub(super) fn staging(&self) -> &OutputFolder {
        &self.staging
    }

    /// Reports a failure to write by the folder that the user chose, not by the hidden one.
    pub(super) fn explain<T>(&self, written: io::Result<T>) -> Result<T> {
        written.map_err(|cause| Error::file("write", &self.path, &cause))
    }

    /// Moves the staged files into the folder, in place of an earlier export's.
    pub(super) fn publish(
        self,
        description: impl Serialize,
        data_sha256: String,
    ) -> Result<Published> {
        let mut manifest = ManifestFile {
            description,
            inventory: Inventory {
                program: SIGNATURE.into(),
                data_sha256,
                files: FileHashes::new(),
            },
        };
        let new = &mut manifest.inventory;
        self.explain(sync_and_hash(&self.staging, "", &mut new.files))?;
        let earlier = self.earlier_export()?;
        self.check_nothing_foreign_is_replaced(&new.files, &earlier.files)?;
        self.write_journal(&earlier.files, new)?;

        let new_names: Vec<String> = new.files.keys().cloned().collect();
        let is_same_data = earlier.data_sha256.as_ref() == Some(&new.data_sha256);
        let has_replaced_other_data = !is_same_data && !earlier.files.is_empty();
        self.remove_file(self.manifest_name)?;
        for (name, hash) in earlier.files {
            // The same data in another format is no mix of old and new, so it stays.
            if is_same_data && !new.files.contains_key(&name) {
                new.files.insert(name, hash);
            } else {
                self.remove_file(&name)?;
            }
        }
        for name in &new_names {
            self.move_in(name)?;
        }

        let manifest_path = self.path.join(self.manifest_name);
        self.write_json(&manifest_path, &manifest)?;
        let journal = self.journal_path();
        fs::remove_file(&journal).map_err(|cause| Error::file("remove", &journal, &cause))?;
        Ok(Published {
            has_replaced_other_data,
            other_file_count: self.count_other_files(&manifest.inventory.files),
        })
    }

    /// Counts the files and folders at the top that are no part of what was published.
    fn count_other_files(&self, published: &FileHashes) -> usize {
        let top_names = published.keys().filter_map(|name| name.split('/').next());
        let ours: BTreeSet<&str> = top_names.chain([self.manifest_name, WORK_FOLDER]).collect();
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries
            .filter(|entry| !ours.contains(&*entry.file_name().to_string_lossy()))
            .count()
    }

    fn earlier_export(&self) -> Result<EarlierExport> {
        let manifest_path = self.path.join(self.manifest_name);
        if !manifest_path.exists() {
            let interrupted: Vec<Inventory> = read_json(&self.journal_path()).unwrap_or_default();
            return Ok(EarlierExport {
                files: self.unchanged_files(&interrupted)?,
                data_sha256: None,
            });
        }
        match read_json::<Inventory>(&manifest_path) {
            Some(finished) if finished.program == SIGNATURE => Ok(EarlierExport {
                data_sha256: Some(finished.data_sha256.clone()),
                files: self.unchanged_files(&[finished])?,
            }),
            _ => Err(ExportError::ForeignFile {
                path: manifest_path,
            }
            .into()),
        }
    }

    fn unchanged_files(&self, inventories: &[Inventory]) -> Result<FileHashes> {
        let mut unchanged = FileHashes::new();
        for (name, listed_hash) in inventories.iter().flat_map(|inventory| &inventory.files) {
            let path = self.path.join(name);
            if !stays_within_folder(name) || !path.is_file() {
                continue;
            }
            let hash = open_for_replacing(&path)
                .and_then(|file| sha256(&file))
                .map_err(|cause| Error::file("replace", &path, &cause))?;
            if hash == *listed_hash {
                unchanged.insert(name.clone(), hash);
            }
        }
        Ok(unchanged)
    }

    fn check_nothing_foreign_is_replaced(&self, new: &FileHashes, ours: &FileHashes) -> Result<()> {
        for name in new.keys() {
            let path = self.path.join(name);
            // Unlike `exists`, this also finds a broken link.
            let is_taken = path.symlink_metadata().is_ok();
            if is_taken && !ours.contains_key(name) {
                return Err(ExportError::ForeignFile { path }.into());
            }
        }
        Ok(())
    }

    fn journal_path(&self) -> PathBuf {
        self.work_folder.join(JOURNAL_FILE)
    }

    fn write_journal(&self, old_files: &FileHashes, new: &Inventory) -> Result<()> {
        let old = Inventory {
            files: old_files.clone(),
            ..Inventory::default()
        };
        self.write_json(&self.journal_path(), &[&old, new])
    }

    /// The file appears only once it is whole.
    fn write_json(&self, path: &Path, value: &impl Serialize) -> Result<()> {
        let mut draft = AtomicFile::new_in(&self.work_folder, path)?;
        serde_json::to_string_pretty(value)
            .map_err(io::Error::from)
            .and_then(|text| writeln!(draft, "{text}"))
            .map_err(|cause| Error::file("write", path, &cause))?;
        draft.commit()
    }

    fn move_in(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        files::create_folder(files::folder_of(&path))?;
        fs::rename(self.staging.path().join(name), &path)
            .map_err(|cause| Error::file("write", &path, &cause))
    }

    /// Also removes the subfolders that this leaves empty.
    fn remove_file(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if let Err(cause) = fs::remove_file(&path)
            && cause.kind() != io::ErrorKind::NotFound
        {
            return Err(Error::file("replace", &path, &cause));
        }
        let subfolder_count = name.matches('/').count();
        for subfolder in path.ancestors().skip(1).take(subfolder_count) {
            if fs::remove_dir(subfolder).is_err() {
                break;
            }
        }
        Ok(())
    }
}

impl Drop for ExportFolder {
    fn drop(&mut self) {
        // Whatever cannot be removed now is hidden, and the next export clears it.
        let _ = fs::remove_dir_all(self.staging.path());
        // Windows cannot remove the lock file while it is open.
        self.lock = None;
        if !self.journal_path().exists() {
            let _ = fs::remove_dir_all(&self.work_folder);
        }
    }
}

fn open_lock_file(work_folder: &Path) -> io::Result<File> {
    files::private_folder_builder().create(work_folder)?;
    files::private_file_options()
        .create(true)
        .open(work_folder.join(LOCK_FILE))
}

/// Anyone can edit a manifest, so a name in it must not lead to a file elsewhere.
fn stays_within_folder(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
}

/// Syncs every file whose name starts with `prefix` to the disk, and notes its hash.
fn sync_and_hash(staging: &OutputFolder, prefix: &str, hashes: &mut FileHashes) -> io::Result<()> {
    for entry in fs::read_dir(staging.path().join(prefix))? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            sync_and_hash(staging, &format!("{name}/"), hashes)?;
            continue;
        }
        let file = open_for_replacing(&entry.path())?;
        let hash = match staging.known_hash(&name) {
            Some(hash) => hash,
            None => sha256(&file)?,
        };
        hashes.insert(name, hash);
        files::sync_to_disk(&file)?;
    }
    Ok(())
}

/// Opens a file for writing too, which fails early where a spreadsheet has it locked.
fn open_for_replacing(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

fn sha256(mut file: &File) -> io::Result<String> {
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; HASH_BUFFER_BYTES];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex(&hasher.finalize())),
            length => hasher.update(&buffer[..length]),
        }
    }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let text = read_text(path, MAX_MANIFEST_MB).ok()?;
    serde_json::from_str(&text).ok()
}
