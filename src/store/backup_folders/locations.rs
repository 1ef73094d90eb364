//! The record of where a database's backups have been put.

use std::fs;
use std::mem;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files;
use crate::store::SideFile;
use hanoi_core::protocol::sha256;

/// Stored as JSON beside the database, so its field names are a storage format.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Locations {
    /// The id of the computer, and the path of the database, that this record was written for.
    owner: (String, PathBuf),
    /// This database's own folder, inside the one that the site chose.
    pub(super) chosen: Option<PathBuf>,
    /// The folders that were chosen earlier.
    pub(super) former: Vec<PathBuf>,
    /// The folders of the database that this one is a copy of. Only an erasure looks into them.
    pub(super) inherited: Vec<PathBuf>,
    /// Files that were made under names of the user's own.
    pub(super) copies: Vec<PathBuf>,
}

impl Locations {
    /// Without a readable record, backups go beside the database, as they do at first.
    pub(super) fn load(database: &Path, computer_id: &str) -> Self {
        let owner = (computer_id.to_owned(), database.to_owned());
        let Some(mut locations) = Self::read(database) else {
            return Self {
                owner,
                ..Self::default()
            };
        };
        let (recorded_computer, recorded_database) = mem::replace(&mut locations.owner, owner);
        // The record may spell the same file in other capitals, or reach it through a link.
        let recorded_database = files::real_path(&recorded_database).unwrap_or(recorded_database);
        let is_elsewhere = recorded_database != database;
        let is_copy =
            recorded_computer != computer_id || (is_elsewhere && recorded_database.exists());
        if is_copy {
            locations.separate_from_original();
        } else if is_elsewhere {
            locations.follow_move(
                files::folder_of(&recorded_database),
                files::folder_of(database),
            );
        }
        locations
    }

    fn read(database: &Path) -> Option<Self> {
        let json = fs::read_to_string(SideFile::BackupSettings.beside(database)).ok()?;
        serde_json::from_str(&json).ok()
    }

    pub(super) fn save(&self, database: &Path) -> Result<()> {
        let path = SideFile::BackupSettings.beside(database);
        files::write_replacing(&path, |file| Ok(serde_json::to_writer_pretty(file, self)?))
    }

    /// A copied data folder gets its own backup folder, or each would delete the other's backups.
    fn separate_from_original(&mut self) {
        // The name must come out the same each time, because the record is not saved here.
        let hash = sha256(&format!("{:?}{:?}", self.owner, self.chosen));
        if let Some(original_folder) = self.chosen.take() {
            let own_folder = original_folder.with_file_name(own_folder_name(&hash[..8]));
            // If its disk is not connected, that is reported as for any chosen folder.
            let _ = files::private_folder_builder()
                .recursive(false)
                .create(&own_folder);
            self.chosen = Some(own_folder);
            self.inherited.push(original_folder);
        }
        self.inherited.append(&mut self.former);
    }

    /// A moved data folder keeps its backups, including those that moved with it.
    fn follow_move(&mut self, old_folder: &Path, new_folder: &Path) {
        let paths = self
            .chosen
            .iter_mut()
            .chain(&mut self.former)
            .chain(&mut self.copies);
        for path in paths {
            if !path.exists()
                && let Ok(relative) = path.strip_prefix(old_folder)
            {
                *path = new_folder.join(relative);
            }
        }
    }

    /// The chosen folder, and then those that were chosen earlier.
    pub(super) fn ever_chosen(&self) -> impl Iterator<Item = &PathBuf> {
        self.chosen.iter().chain(&self.former)
    }
}

pub(super) fn own_folder_name(tag: &str) -> String {
    format!("hanoi-backups-{tag}")
}
