//! Going back to a backup.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use crate::actions::backups::{self, Backup, BackupReason};
use crate::actions::restore;
use crate::error::Result;
use crate::window::kit::{
    Answer, Button, Card, Column, Confirm, Field, PathInput, PathKind, Table, muted, show_outcome,
};

const CONSEQUENCES: &str = "Whatever was recorded since will no longer be in the database. The \
    file that is replaced is kept among the backups, and Import can merge its sessions back in.";

/// It takes only the database's path, so it also serves a database that will not open.
pub(in crate::window) struct Restorer {
    /// It is `None` when the folders have to be read again.
    backups: Option<Vec<Backup>>,
    other_file: PathInput,
    /// The backup that the open question is about.
    chosen: Option<PathBuf>,
    outcome: Option<Result<String>>,
}

impl Default for Restorer {
    fn default() -> Self {
        Self {
            backups: None,
            other_file: PathInput::empty(PathKind::FileToOpen),
            chosen: None,
            outcome: None,
        }
    }
}

impl Restorer {
    /// Returns true when the database has just been replaced.
    pub(in crate::window) fn show(&mut self, ui: &mut Ui, database_path: &Path) -> bool {
        Card::titled("Go back to a backup").show(ui, |ui| {
            show_outcome(ui, self.outcome.as_ref());
            self.show_backups(ui, database_path);
            self.show_other_file(ui);
        });
        let Some(backup_path) = self.confirmed_backup(ui) else {
            return false;
        };
        // This is not a background job, because no page may use the database while it changes.
        let outcome = restore::restore(database_path, &backup_path);
        let was_restored = outcome.is_ok();
        self.outcome = Some(outcome);
        was_restored
    }

    /// Lists the backups afresh when they are next shown.
    pub(super) fn refresh(&mut self) {
        self.backups = None;
    }

    fn show_backups(&mut self, ui: &mut Ui, database_path: &Path) {
        let backups = self
            .backups
            .get_or_insert_with(|| backups::restorable(database_path));
        if backups.is_empty() {
            muted(ui, "There is none yet.");
            return;
        }
        muted(ui, "Choose one. The newest is first.");
        let columns = [Column::text("Made", 1.0), Column::text("Occasion", 2.0)];
        let table = Table::begin(ui, columns);
        for backup in backups {
            let made_at = backup.when();
            let name = format!("Restore the backup of {made_at}");
            let cells = [made_at.as_str(), describe_reason(backup.reason)];
            if table.link(ui, &name, cells).clicked() {
                self.chosen = Some(backup.path.clone());
            }
        }
    }

    fn show_other_file(&mut self, ui: &mut Ui) {
        Field::new("Or a backup from elsewhere").path(ui, &mut self.other_file);
        let path = self.other_file.path();
        let restore = Button::new("Restore this file…").enabled(path.is_some());
        if restore.show(ui).clicked() {
            self.chosen = path;
        }
    }

    /// Asks about the chosen backup, and returns it when the answer is yes.
    fn confirmed_backup(&mut self, ui: &Ui) -> Option<PathBuf> {
        let chosen = self.chosen.as_ref()?;
        let answer = Confirm::new(
            "Go back to this backup?",
            CONSEQUENCES,
            Button::danger("Restore"),
        )
        .subject(chosen.to_string_lossy())
        .show(ui);
        if answer == Answer::Pending {
            return None;
        }
        self.refresh();
        if answer == Answer::Cancelled {
            self.chosen = None;
        }
        self.chosen.take()
    }
}

fn describe_reason(reason: BackupReason) -> &'static str {
    match reason {
        BackupReason::Session => "After a session",
        BackupReason::Request => "On request",
        BackupReason::Erasure => "After an erasure",
        BackupReason::Upgrade => "Before an upgrade",
        BackupReason::Replaced => "The database as it was before a restore",
        BackupReason::Lost => "The last of a database that went missing",
        BackupReason::Damaged => "A damaged file that a restore replaced",
    }
}
