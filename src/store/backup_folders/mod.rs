//! Where a database's backups are, and which of them are kept.
//!
//! None of this needs the database itself, which may be damaged.

mod backup;
mod locations;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use chrono::{Datelike, NaiveDateTime};

pub(crate) use backup::{Backup, BackupReason};

use super::side_file::folder_contents;
use super::{KeyFile, SideFile};
use crate::error::database::RestoreAdvice;
use crate::error::{Error, Result};
use crate::files::{self, TEMPORARY_FILE_PREFIX};
use locations::{Locations, own_folder_name};

/// How many routine backups are kept. The last of every month is kept besides.
pub(crate) const NEWEST_KEPT: usize = 10;

#[derive(Clone)]
pub(crate) struct BackupFolders {
    database: PathBuf,
    locations: Locations,
}

/// The right to add to a folder of backups, which one program has at a time.
pub(crate) struct FolderLock {
    folder: PathBuf,
    _locked: File,
}

/// Every copy of the database that is known of.
pub(crate) struct KnownCopies {
    pub(crate) present: Vec<PathBuf>,
    /// Files and folders that are not there now, perhaps because their disk is not connected.
    pub(crate) unreachable: Vec<PathBuf>,
}

impl BackupFolders {
    pub(crate) fn load(database: &Path, computer_id: &str) -> Self {
        let database = files::real_path(database).unwrap_or_else(|_| database.into());
        let locations = Locations::load(&database, computer_id);
        Self {
            database,
            locations,
        }
    }

    /// Whether the user has chosen a folder in place of the one beside the database.
    pub(crate) fn is_chosen(&self) -> bool {
        self.locations.chosen.is_some()
    }

    /// Where the next backup goes.
    pub(crate) fn folder(&self) -> PathBuf {
        match &self.locations.chosen {
            Some(chosen) if chosen.is_dir() => chosen.clone(),
            _ => self.default_folder(),
        }
    }

    /// The chosen folder, if it is not there.
    pub(crate) fn missing_folder(&self) -> Option<&Path> {
        self.locations
            .chosen
            .as_deref()
            .filter(|chosen| !chosen.is_dir())
    }

    /// Sends later backups to a folder of this database's own inside `parent`.
    ///
    /// Several computers may share `parent`, and must never delete each other's backups.
    /// `random_tag` names the folder, unless this database has had one there before.
    pub(crate) fn use_folder_in(&mut self, parent: &Path, random_tag: u32) -> Result<()> {
        files::create_folder(parent)?;
        let parent = files::real_path(parent)?;
        let earlier = self
            .locations
            .ever_chosen()
            .find(|folder| folder.parent() == Some(&parent));
        let folder = match earlier {
            Some(folder) => folder.clone(),
            None => parent.join(own_folder_name(&format!("{random_tag:08x}"))),
        };
        files::create_folder(&folder)?;
        self.set_chosen(Some(folder))
    }

    /// Sends later backups to the folder beside the database.
    pub(crate) fn use_default_folder(&mut self) -> Result<()> {
        self.set_chosen(None)
    }

    fn set_chosen(&mut self, folder: Option<PathBuf>) -> Result<()> {
        let locations = &mut self.locations;
        if let Some(previous) = locations.chosen.take()
            && !locations.former.contains(&previous)
        {
            locations.former.push(previous);
        }
        locations.chosen = folder;
        locations.save(&self.database)
    }

    /// Notes a copy under a name of the user's own, so that an erasure can point to it.
    pub(crate) fn remember_copy(&mut self, copy: PathBuf) -> Result<()> {
        self.locations.copies.retain(|known| *known != copy);
        self.locations.copies.push(copy);
        self.locations.save(&self.database)
    }

    /// The backups in every folder that has been used, the newest first.
    pub(crate) fn backups(&self) -> Vec<Backup> {
        let mut backups = backups_in(&self.used_folders());
        backups.sort_by_key(|backup| Reverse(backup.number));
        backups
    }

    /// The newest backup, apart from files that a restore replaced.
    pub(crate) fn latest(&self) -> Option<Backup> {
        self.backups().into_iter().find(|backup| {
            !matches!(
                backup.reason,
                BackupReason::Damaged | BackupReason::Replaced
            )
        })
    }

    pub(crate) fn restore_advice(&self) -> RestoreAdvice {
        match self.latest() {
            Some(backup) => RestoreAdvice::LatestBackup {
                made_at: backup.made_at,
                path: backup.path,
            },
            None => RestoreAdvice::NoBackup,
        }
    }

    pub(crate) fn known_copies(&self) -> KnownCopies {
        let mut present = Vec::new();
        let mut unreachable = Vec::new();
        for copy in &self.locations.copies {
            if copy.is_file() {
                present.push(copy.clone());
            } else {
                unreachable.push(copy.clone());
            }
        }
        let inherited = backups_in(&self.locations.inherited);
        for backup in self.backups().into_iter().chain(inherited) {
            present.push(backup.path);
        }
        for folder in self.used_folders() {
            if !folder.is_dir() && folder != self.default_folder() {
                unreachable.push(folder);
            }
        }
        KnownCopies {
            present,
            unreachable,
        }
    }

    /// False for a backup of the database that this one was copied from.
    pub(crate) fn is_own(&self, copy: &Path) -> bool {
        let mut inherited = self.locations.inherited.iter();
        !inherited.any(|folder| copy.starts_with(folder))
    }

    /// Waits until no other program is adding a backup.
    pub(crate) fn lock(&self) -> Result<FolderLock> {
        let folder = self.folder();
        files::create_folder(&folder)?;
        let file = files::private_file_options()
            .create(true)
            .truncate(false)
            .open(folder.join(".lock"))
            .map_err(|cause| Error::file("write", &folder, &cause))?;
        // On a disk that has no locks, drafts are left alone, since one may be in use.
        if file.lock().is_ok() {
            remove_abandoned_drafts(&folder);
        }
        Ok(FolderLock {
            folder,
            _locked: file,
        })
    }

    pub(crate) fn next_path(
        &self,
        lock: &FolderLock,
        reason: BackupReason,
        now: NaiveDateTime,
    ) -> PathBuf {
        let number = match self.backups().first() {
            Some(newest) => newest.number.saturating_add(1),
            None => 1,
        };
        lock.folder.join(Backup::file_name(number, now, reason))
    }

    /// Deletes the routine backups that are neither among the newest nor the last of a month.
    pub(crate) fn delete_old_backups(&self, lock: &FolderLock) {
        let mut routine = self.backups();
        routine.retain(|backup| backup.is_routine() && backup.path.starts_with(&lock.folder));
        let mut months_seen = HashSet::new();
        for (index, backup) in routine.iter().enumerate() {
            let month = (backup.made_at.year(), backup.made_at.month());
            let is_last_of_month = months_seen.insert(month);
            if index >= NEWEST_KEPT && !is_last_of_month {
                // A backup that cannot be deleted only takes up space.
                let _ = delete_copy(&backup.path);
            }
        }
    }

    /// Keeps the last backup of a database that is gone from being deleted by its successor.
    pub(crate) fn keep_latest_for_good(&self) -> Result<()> {
        let Some(latest) = self.latest().filter(Backup::is_routine) else {
            return Ok(());
        };
        let name = Backup::file_name(latest.number, latest.made_at, BackupReason::Lost);
        let kept = latest.path.with_file_name(name);
        if let Ok(Some(key_file)) = KeyFile::load(&latest.path) {
            key_file.save(&kept)?;
        }
        fs::rename(&latest.path, kept)
            .map_err(|cause| Error::file("rename", &latest.path, &cause))?;
        files::remove_if_there(&SideFile::Keys.beside(&latest.path))
    }

    /// Deletes a known copy, and no longer looks for it.
    pub(crate) fn delete(&mut self, copy: &Path) -> Result<()> {
        delete_copy(copy)?;
        self.locations.copies.retain(|known| known != copy);
        self.locations.save(&self.database)
    }

    /// Removes what a kill has left beside the database or among its backups.
    ///
    /// Call this only while no other program can be using the database.
    pub(crate) fn remove_all_drafts(&self) {
        remove_abandoned_drafts(files::folder_of(&self.database));
        for folder in self.used_folders() {
            remove_abandoned_drafts(&folder);
        }
    }

    fn default_folder(&self) -> PathBuf {
        SideFile::Backups.beside(&self.database)
    }

    fn used_folders(&self) -> Vec<PathBuf> {
        let default_folder = self.default_folder();
        let mut folders = Vec::new();
        for folder in self.locations.ever_chosen().chain([&default_folder]) {
            if !folders.contains(folder) {
                folders.push(folder.clone());
            }
        }
        folders
    }
}

fn backups_in(folders: &[PathBuf]) -> Vec<Backup> {
    let paths = folders.iter().flat_map(|folder| folder_contents(folder));
    paths.filter_map(Backup::from_path).collect()
}

fn delete_copy(copy: &Path) -> Result<()> {
    files::remove_if_there(copy)?;
    let side_files = [
        SideFile::WriteAheadLog,
        SideFile::SharedMemory,
        SideFile::Keys,
    ];
    for side_file in side_files {
        files::remove_if_there(&side_file.beside(copy))?;
    }
    Ok(())
}

fn remove_abandoned_drafts(folder: &Path) {
    for path in folder_contents(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(TEMPORARY_FILE_PREFIX) {
            // A draft that cannot be deleted only takes up space.
            let _ = fs::remove_file(&path);
        }
    }
}
