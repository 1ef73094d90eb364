//! Going back to a backup.

use std::mem;
use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use crate::actions::backups::{self, Backup, BackupReason};
use crate::actions::{Access, unlocking};
use crate::error::{Error, Result};
use crate::window::kit::{
    Button, Card, Column, Dialog, Field, PathInput, PathKind, Table, muted, paragraph, show_outcome,
};

const CONSEQUENCES: &str = "Whatever was recorded since will no longer be in the database. The \
    file that is replaced is kept among the backups, and Import can merge its sessions back in.";

/// It needs no open database, so it also serves a database that will not open.
pub(in crate::window) struct Restorer {
    /// It is `None` when the folders have to be read again.
    backups: Option<Vec<Backup>>,
    other_file: PathInput,
    question: Option<Question>,
    outcome: Option<Result<String>>,
}

/// Whether to go back to one backup.
struct Question {
    backup_path: PathBuf,
    /// Present if the backup has passphrases of its own.
    passphrase: Option<String>,
    error: Option<Error>,
}

impl Default for Restorer {
    fn default() -> Self {
        Self {
            backups: None,
            other_file: PathInput::empty(PathKind::FileToOpen),
            question: None,
            outcome: None,
        }
    }
}

impl Restorer {
    /// Returns true when the database has just been replaced.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        ours: &Access,
        restore: impl FnOnce(&Access) -> Result<String>,
    ) -> bool {
        let chosen = Card::titled("Go back to a backup").show(ui, |ui| {
            show_outcome(ui, self.outcome.as_ref());
            let listed = self.show_backups(ui, ours.path());
            self.show_other_file(ui).or(listed)
        });
        if let Some(backup_path) = chosen {
            let needs_passphrase = unlocking::without_passphrase(ours, &backup_path).is_none();
            self.question = Some(Question {
                backup_path,
                passphrase: needs_passphrase.then(String::new),
                error: None,
            });
        }
        let Some(backup) = self.confirmed_backup(ui, ours) else {
            return false;
        };
        // This is not a background job, because no page may use the database while it changes.
        let outcome = restore(&backup);
        let was_restored = outcome.is_ok();
        self.outcome = Some(outcome);
        was_restored
    }

    /// Lists the backups afresh when they are next shown.
    pub(super) fn refresh(&mut self) {
        self.backups = None;
    }

    fn show_backups(&mut self, ui: &mut Ui, database_path: &Path) -> Option<PathBuf> {
        let backups = self
            .backups
            .get_or_insert_with(|| backups::restorable(database_path));
        if backups.is_empty() {
            muted(ui, "There is none yet.");
            return None;
        }
        muted(ui, "Choose one. The newest is first.");
        let columns = [Column::text("Made", 1.0), Column::text("Occasion", 2.0)];
        let table = Table::begin(ui, columns);
        let mut chosen = None;
        for backup in backups {
            let made_at = backup.when();
            let name = format!("Restore the backup of {made_at}");
            let cells = [made_at.as_str(), describe_reason(backup.reason)];
            if table.link(ui, &name, cells).clicked() {
                chosen = Some(backup.path.clone());
            }
        }
        chosen
    }

    fn show_other_file(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        Field::new("Or a backup from elsewhere").path(ui, &mut self.other_file);
        let path = self.other_file.path();
        let restore = Button::new("Restore this file…").enabled(path.is_some());
        if restore.show(ui).clicked() {
            path
        } else {
            None
        }
    }

    /// Asks about the chosen backup, and returns access to it when the answer is yes.
    fn confirmed_backup(&mut self, ui: &Ui, ours: &Access) -> Option<Access> {
        let question = self.question.as_mut()?;
        let response = Dialog::new("Go back to this backup?")
            .error(question.error.as_ref())
            .button((), Button::danger("Restore"))
            .show(ui, |ui| {
                muted(ui, question.backup_path.to_string_lossy());
                paragraph(ui, CONSEQUENCES);
                if let Some(passphrase) = &mut question.passphrase {
                    Field::new("Its passphrase, or its recovery key").password(ui, passphrase);
                }
            });
        if response.cancelled {
            self.question = None;
            return None;
        }
        response.pressed?;
        let passphrase = question
            .passphrase
            .as_mut()
            .map(mem::take)
            .unwrap_or_default();
        match unlocking::unlock_other(ours, &question.backup_path, &passphrase) {
            Ok(backup) => {
                self.question = None;
                self.refresh();
                Some(backup)
            }
            Err(error) => {
                question.error = Some(error);
                None
            }
        }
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
