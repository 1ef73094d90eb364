//! One backup. All that is known of it is in its file's name.

use std::path::PathBuf;

use chrono::NaiveDateTime;

use crate::error::database::BACKUP_TIME_FORMAT;
use hanoi_core::named_enum;

const TIME_IN_NAME: &str = "%Y-%m-%d_%H%M";

named_enum! {
    /// Why a backup was made. It ends the file's name.
    BackupReason {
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
    pub(super) number: u32,
    /// In local time.
    pub(super) made_at: NaiveDateTime,
    pub(crate) reason: BackupReason,
    pub(crate) path: PathBuf,
}

impl Backup {
    /// Returns `None` for a file that is not named as a backup.
    pub(super) fn from_path(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(".db")?;
        let (number, rest) = name.split_once('_')?;
        let (made_at, reason) = rest.rsplit_once('_')?;
        Some(Self {
            number: number.parse().ok()?,
            made_at: NaiveDateTime::parse_from_str(made_at, TIME_IN_NAME).ok()?,
            reason: BackupReason::from_name(reason)?,
            path,
        })
    }

    /// Such as `000012_2026-03-01_0900_after-session.db`.
    pub(super) fn file_name(number: u32, made_at: NaiveDateTime, reason: BackupReason) -> String {
        format!(
            "{number:06}_{}_{}.db",
            made_at.format(TIME_IN_NAME),
            reason.name()
        )
    }

    /// When it was made, in words for the user.
    pub(crate) fn when(&self) -> String {
        self.made_at.format(BACKUP_TIME_FORMAT).to_string()
    }

    /// Only routine backups are ever deleted to make room.
    pub(super) fn is_routine(&self) -> bool {
        matches!(
            self.reason,
            BackupReason::Session | BackupReason::Request | BackupReason::Erasure
        )
    }
}
