//! An export's files in a folder: all of them new, never some old and some new.
//!
//! They are written out of sight first. Then the old manifest goes, the old files go, the new ones
//! come, and the new manifest comes last. A folder without a manifest holds no finished export.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::manifest::{Inventory, MANIFEST, Manifest};
use crate::error::{Error, Result};
use crate::files::{self, Draft, SIGNATURE, create_folder};
use hanoi_core::text::hex;

const WORKSHOP: &str = ".hanoi-export.part";
/// Lists the old and the new files while they change places, so that the next export can clear up.
const JOURNAL: &str = "replacing.json";
const LARGEST_MANIFEST_MB: u64 = 100;

/// Where a format writes its files, under their final names.
pub(super) struct Staging(PathBuf);

impl Staging {
    pub(super) fn create(&self, name: &str) -> io::Result<BufWriter<File>> {
        let path = self.0.join(name);
        files::private_folders().create(files::folder_of(&path))?;
        files::private_file()
            .create_new(true)
            .open(path)
            .map(BufWriter::new)
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.create(name)?;
        file.write_all(bytes).and_then(|()| file.flush())
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    /// Syncs each file under `prefix`, and notes its hash.
    fn seal(&self, prefix: &str, hashes: &mut BTreeMap<String, String>) -> io::Result<()> {
        for entry in fs::read_dir(self.0.join(prefix))? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.file_type()?.is_dir() {
                self.seal(&format!("{name}/"), hashes)?;
            } else {
                let file = open_to_replace(&entry.path())?;
                hashes.insert(name, sha256(&file)?);
                file.sync_all()?;
            }
        }
        Ok(())
    }
}

/// Opened for writing too, which fails where a spreadsheet has it locked.
fn open_to_replace(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

fn sha256(mut file: &File) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex(&hasher.finalize())),
            length => hasher.update(&buffer[..length]),
        }
    }
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(&crate::formats::text::read_text(path, LARGEST_MANIFEST_MB).ok()?).ok()
}

fn write_json(path: &Path, draft: Result<Draft>, value: &impl serde::Serialize) -> Result<()> {
    let (mut draft, text) = (
        draft?,
        serde_json::to_string_pretty(value).unwrap_or_default(),
    );
    writeln!(draft, "{text}").map_err(|cause| Error::file("write", path, &cause))?;
    draft.publish()
}

pub(super) struct Folder {
    path: PathBuf,
    workshop: PathBuf,
    staging: Staging,
    /// Held for as long as this export works here.
    lock: Option<File>,
}

impl Folder {
    pub(super) fn prepare(path: &Path) -> Result<Self> {
        let workshop = path.join(WORKSHOP);
        create_folder(path)?;
        let lock = files::private_folders().create(&workshop).and_then(|()| {
            files::private_file()
                .create(true)
                .open(workshop.join("lock"))
        });
        let lock = lock.map_err(|cause| Error::file("write in", path, &cause))?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(format!(
                "{}: another export is being written here. Wait for it, or choose another folder.",
                path.display()
            )
            .into());
        }
        let staging = Staging(workshop.join("new"));
        if staging.0.exists() {
            fs::remove_dir_all(&staging.0)
                .map_err(|cause| Error::file("remove", &staging.0, &cause))?;
        }
        create_folder(&staging.0)?;
        Ok(Self {
            path: path.into(),
            workshop,
            staging,
            lock: Some(lock),
        })
    }

    pub(super) fn staging(&self) -> &Staging {
        &self.staging
    }

    /// True if an earlier export made way.
    pub(super) fn publish(self, mut manifest: Manifest) -> Result<bool> {
        let new = &mut manifest.inventory;
        self.staging
            .seal("", &mut new.files)
            .map_err(|cause| Error::file("write", &self.path, &cause))?;
        let (manifest_path, journal) = (self.path.join(MANIFEST), self.workshop.join(JOURNAL));
        let finished =
            read_json::<Inventory>(&manifest_path).filter(|earlier| earlier.program == SIGNATURE);
        if finished.is_none() && manifest_path.exists() {
            return Err(not_ours(&manifest_path));
        }
        // The same data in another format is no mix of old and new, and stays.
        let is_same_data = finished
            .as_ref()
            .is_some_and(|earlier| earlier.data_sha256 == new.data_sha256);
        let earlier = finished.map_or_else(
            || read_json(&journal).unwrap_or_default(),
            |earlier| vec![earlier],
        );
        let old = self.unchanged_files(&earlier)?;
        if let Some(name) = new.files.keys().find(|name| {
            !old.files.contains_key(*name) && self.path.join(name).symlink_metadata().is_ok()
        }) {
            return Err(not_ours(&self.path.join(name)));
        }
        write_json(&journal, Draft::new(&journal), &[&old, new])?;
        let coming: Vec<String> = new.files.keys().cloned().collect();
        let (staying, going): (BTreeMap<_, _>, _) = old
            .files
            .into_iter()
            .partition(|(name, _)| is_same_data && !new.files.contains_key(name));
        new.files.extend(staying);
        self.remove(MANIFEST)?;
        going.keys().try_for_each(|name| self.remove(name))?;
        for name in coming {
            let path = self.path.join(&name);
            create_folder(files::folder_of(&path))?;
            fs::rename(self.staging.0.join(name), &path)
                .map_err(|cause| Error::file("write", &path, &cause))?;
        }
        write_json(
            &manifest_path,
            Draft::within(&self.workshop, &manifest_path),
            &manifest,
        )?;
        fs::remove_file(&journal).map_err(|cause| Error::file("remove", &journal, &cause))?;
        Ok(!going.is_empty() && !is_same_data)
    }

    /// The listed files that are still here, exactly as they were written.
    fn unchanged_files(&self, inventories: &[Inventory]) -> Result<Inventory> {
        let mut unchanged = Inventory::default();
        for (name, hash) in inventories.iter().flat_map(|inventory| &inventory.files) {
            let path = self.path.join(name);
            if Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
                && path.is_file()
                && open_to_replace(&path)
                    .and_then(|file| sha256(&file))
                    .map_err(|cause| Error::file("replace", &path, &cause))?
                    == *hash
            {
                unchanged.files.insert(name.clone(), hash.clone());
            }
        }
        Ok(unchanged)
    }

    /// With any folders that this leaves empty.
    fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(Error::file("replace", &path, &cause));
            }
            _ => {}
        }
        let _ = path
            .ancestors()
            .skip(1)
            .take(name.matches('/').count())
            .try_for_each(fs::remove_dir);
        Ok(())
    }
}

fn not_ours(path: &Path) -> Error {
    format!(
        "{}: this file was not written by Hanoi Lab, or has been changed since, so nothing was exported. Move it, or choose another folder.",
        path.display()
    )
    .into()
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Whatever cannot be removed now is hidden, and is cleared by the next export.
        let _ = fs::remove_dir_all(&self.staging.0);
        self.lock = None;
        if !self.workshop.join(JOURNAL).exists() {
            let _ = fs::remove_dir_all(&self.workshop);
        }
    }
}
