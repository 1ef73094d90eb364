//! Where a database's backups are, and which of them are kept. None of this needs the database
//! itself, which may be damaged.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::side_file;
use crate::error::{Error, Result};
use crate::files::{self, DRAFT_PREFIX};
use crate::platform::{computer_id, wall_time};
use hanoi_core::named_enum;
use hanoi_core::protocol::sha256;

/// Of the routine ones. The last of every month is kept besides.
pub(crate) const NEWEST_KEPT: usize = 10;

named_enum! {
    /// Why a backup was made. It ends the file's name.
    Occasion {
        Session = "after-session",
        Request = "on-request",
        Erasure = "after-erasure",
        Upgrade = "before-upgrade",
        Replaced = "replaced",
        Lost = "of-lost-file",
        Damaged = "damaged",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Backup {
    /// Counts up, so that a wrong date never makes the newest seem the oldest.
    number: u32,
    /// Such as `2026-03-01_0900`.
    made_at: String,
    pub(crate) occasion: Occasion,
    pub(crate) path: PathBuf,
}

impl Backup {
    fn named(path: PathBuf) -> Option<Self> {
        let (number, rest) = path
            .file_name()?
            .to_str()?
            .strip_suffix(".db")?
            .split_once('_')?;
        let (made_at, occasion) = rest.rsplit_once('_')?;
        chrono::NaiveDateTime::parse_from_str(made_at, TIME_IN_NAME).ok()?;
        Some(Self {
            number: number.parse().ok()?,
            made_at: made_at.into(),
            occasion: Occasion::from_name(occasion)?,
            path,
        })
    }

    pub(crate) fn when(&self) -> String {
        let time = chrono::NaiveDateTime::parse_from_str(&self.made_at, TIME_IN_NAME);
        time.map(|time| time.format("%-d %b %Y, %H:%M").to_string())
            .unwrap_or_default()
    }

    fn is_routine(&self) -> bool {
        matches!(
            self.occasion,
            Occasion::Session | Occasion::Request | Occasion::Erasure
        )
    }
}

const TIME_IN_NAME: &str = "%Y-%m-%d_%H%M";

/// Stored as JSON beside the database, and so a storage format.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Places {
    /// The computer and the database that these are of.
    owner: (String, PathBuf),
    /// This database's own folder, inside the one that the site chose.
    chosen: Option<PathBuf>,
    former: Vec<PathBuf>,
    /// The folders of the database that this one is a copy of. Only an erasure looks into them.
    inherited: Vec<PathBuf>,
    /// Made under names of the user's own.
    copies: Vec<PathBuf>,
}

impl Places {
    /// A data folder may have been moved, and keeps its backups, or copied, and must get its own.
    fn adopted_by(mut self, database: &Path) -> Self {
        let (computer, original) =
            std::mem::replace(&mut self.owner, (computer_id(), database.into()));
        let is_copy = computer != self.owner.0 || original != database && original.exists();
        if is_copy {
            let tag = sha256(&format!("{:?}{:?}", self.owner, self.chosen));
            let own = self
                .chosen
                .as_ref()
                .map(|theirs| theirs.with_file_name(format!("hanoi-backups-{}", &tag[..8])));
            // If its disk is not connected, that is reported as for any chosen folder.
            own.iter()
                .for_each(|own| drop(files::private_folders().recursive(false).create(own)));
            self.inherited.extend(
                std::mem::replace(&mut self.chosen, own)
                    .into_iter()
                    .chain(self.former.drain(..)),
            );
        } else if original != database {
            for path in self
                .chosen
                .iter_mut()
                .chain(&mut self.former)
                .chain(&mut self.copies)
                .filter(|path| !path.exists())
            {
                if let Ok(inside) = path.strip_prefix(files::folder_of(&original)) {
                    *path = files::folder_of(database).join(inside);
                }
            }
        }
        self
    }
}

#[derive(Clone)]
pub(crate) struct Shelf {
    database: PathBuf,
    places: Places,
}

/// The right to add to a folder of backups, which one program has at a time.
pub(super) struct Turn {
    pub(super) folder: PathBuf,
    _locked: File,
}

impl Shelf {
    pub(crate) fn of(database: &Path) -> Self {
        let database = files::real_path(database).unwrap_or_else(|_| database.into());
        // Without a readable choice, backups go beside the database, as they do at first.
        let places = fs::read(side_file(&database, "backups.json")).ok();
        let places = places.and_then(|json| serde_json::from_slice::<Places>(&json).ok());
        let fresh = || Places {
            owner: (computer_id(), database.clone()),
            ..Places::default()
        };
        Self {
            places: places.map_or_else(fresh, |places| places.adopted_by(&database)),
            database,
        }
    }

    fn beside_database(&self) -> PathBuf {
        side_file(&self.database, "backups")
    }

    pub(crate) fn is_chosen(&self) -> bool {
        self.places.chosen.is_some()
    }

    /// Where the next one goes.
    pub(crate) fn folder(&self) -> PathBuf {
        self.places
            .chosen
            .clone()
            .filter(|chosen| chosen.is_dir())
            .unwrap_or_else(|| self.beside_database())
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let missing = self
            .places
            .chosen
            .as_ref()
            .filter(|chosen| !chosen.is_dir())?
            .display();
        Some(format!(
            "The backup folder {missing} is not there, so backups go beside the database. Connect its disk."
        ))
    }

    /// None goes back to the folder beside the database.
    pub(crate) fn choose(mut self, folder: Option<&Path>) -> Result<String> {
        let own = folder
            .map(|folder| self.own_folder_in(folder))
            .transpose()?;
        let former = std::mem::replace(&mut self.places.chosen, own);
        self.places
            .former
            .extend(former.filter(|former| !self.places.former.contains(former)));
        self.save()
            .map(|()| format!("Backups go to {}.", self.folder().display()))
    }

    /// Several computers may share a folder, and must never rotate each other's backups.
    fn own_folder_in(&self, folder: &Path) -> Result<PathBuf> {
        files::create_folder(folder)?;
        let folder = files::real_path(folder)?;
        let known = self
            .places
            .chosen
            .iter()
            .chain(&self.places.former)
            .find(|own| own.parent() == Some(&folder));
        let fresh = || {
            folder.join(format!(
                "hanoi-backups-{:08x}",
                crate::platform::fresh_seed()
            ))
        };
        let own = known.cloned().unwrap_or_else(fresh);
        files::create_folder(&own).map(|()| own)
    }

    pub(super) fn remember_copy(mut self, copy: PathBuf) -> Result<()> {
        self.places.copies.retain(|known| *known != copy);
        self.places.copies.push(copy);
        self.save()
    }

    fn save(&self) -> Result<()> {
        files::write_whole(&side_file(&self.database, "backups.json"), |file| {
            Ok(serde_json::to_writer_pretty(file, &self.places)?)
        })
    }

    fn folders(&self) -> Vec<PathBuf> {
        let mut seen = HashSet::new();
        let all = self
            .places
            .chosen
            .iter()
            .chain(&self.places.former)
            .cloned()
            .chain([self.beside_database()]);
        all.filter(|folder| seen.insert(folder.clone())).collect()
    }

    /// The newest first, from every folder that has been used.
    pub(crate) fn backups(&self) -> Vec<Backup> {
        let mut backups: Vec<Backup> = self
            .folders()
            .iter()
            .flat_map(|folder| contents(folder))
            .filter_map(Backup::named)
            .collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.number));
        backups
    }

    pub(crate) fn latest(&self) -> Option<Backup> {
        self.backups()
            .into_iter()
            .find(|backup| !matches!(backup.occasion, Occasion::Damaged | Occasion::Replaced))
    }

    /// Every copy that is known, and the folders and copies that cannot be reached now.
    pub(super) fn all_copies(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let (mut copies, mut away): (Vec<_>, Vec<_>) = self
            .places
            .copies
            .iter()
            .cloned()
            .partition(|copy| copy.is_file());
        copies.extend(self.backups().into_iter().map(|backup| backup.path));
        let inherited = self
            .places
            .inherited
            .iter()
            .flat_map(|folder| contents(folder))
            .filter_map(Backup::named);
        copies.extend(inherited.map(|backup| backup.path));
        away.extend(
            self.folders()
                .into_iter()
                .filter(|folder| !folder.is_dir() && *folder != self.beside_database()),
        );
        (copies, away)
    }

    pub(super) fn take_turn(&self) -> Result<Turn> {
        let folder = self.folder();
        files::create_folder(&folder)?;
        let lock = folder.join(".lock");
        let file = files::private_file()
            .create(true)
            .truncate(false)
            .open(&lock);
        let file = file.map_err(|cause| Error::file("write", &folder, &cause))?;
        // On a disk that has no locks, drafts are left alone, since one may be in use.
        if file.lock().is_ok() {
            let is_draft = |path: &PathBuf| {
                path.file_name()
                    .is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
            };
            contents(&folder)
                .filter(is_draft)
                .for_each(|abandoned| drop(fs::remove_file(abandoned)));
        }
        Ok(Turn {
            folder,
            _locked: file,
        })
    }

    pub(super) fn next_name(&self, turn: &Turn, occasion: Occasion) -> PathBuf {
        let number = self
            .backups()
            .first()
            .map_or(1, |newest| newest.number.saturating_add(1));
        turn.folder.join(format!(
            "{number:06}_{}_{}.db",
            wall_time().format(TIME_IN_NAME),
            occasion.name()
        ))
    }

    pub(super) fn rotate(&self, turn: &Turn) {
        let mut months = HashSet::new();
        let routine = self
            .backups()
            .into_iter()
            .filter(|backup| backup.is_routine() && backup.path.starts_with(&turn.folder));
        for (place, backup) in routine.enumerate() {
            let is_last_of_month = months.insert(
                backup
                    .made_at
                    .rsplit_once('-')
                    .map(|(month, _)| month.to_owned()),
            );
            if place >= NEWEST_KEPT && !is_last_of_month {
                // One that stays only takes up space.
                let _ = fs::remove_file(backup.path);
            }
        }
    }

    /// For a new database in the place of one that is gone, whose last backup it must not rotate away.
    pub(super) fn keep_latest_for_good(&self) -> Result<()> {
        let Some(Backup {
            number,
            made_at,
            path,
            ..
        }) = self.latest().filter(Backup::is_routine)
        else {
            return Ok(());
        };
        let kept = path.with_file_name(format!(
            "{number:06}_{made_at}_{}.db",
            Occasion::Lost.name()
        ));
        fs::rename(&path, kept).map_err(|cause| Error::file("rename", &path, &cause))
    }
}

fn contents(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
