//! Making a backup, checking the database, and choosing where backups go.

use std::path::Path;

use eframe::egui::Ui;

use super::Restorer;
use crate::actions::backups::{self, BackupLocation, BackupReason, NEWEST_KEPT};
use crate::actions::{self, Access, Database, check, protection, restore};
use crate::error::Result;
use crate::window::kit::{
    Button, ButtonRow, Card, Field, Job, Notice, PathInput, PathKind, muted, paragraph,
    show_outcome,
};

enum DatabaseAction {
    BackUp,
    Check,
}

enum FolderAction {
    UseTyped,
    UseDefault,
}

pub(super) struct BackupsTab {
    backup_or_check: Job<String>,
    /// It is `None` when it has to be read again.
    location: Option<BackupLocation>,
    folder: PathInput,
    folder_outcome: Option<Result<String>>,
    restorer: Restorer,
}

impl Default for BackupsTab {
    fn default() -> Self {
        Self {
            backup_or_check: Job::default(),
            location: None,
            folder: PathInput::empty(PathKind::Folder),
            folder_outcome: None,
            restorer: Restorer::default(),
        }
    }
}

impl BackupsTab {
    /// Returns true when the database has just been replaced.
    pub(super) fn show(&mut self, ui: &mut Ui, database: &mut Database) -> bool {
        Card::titled("The database").show(ui, |ui| self.show_database(ui, database));
        Card::titled("Where backups go").show(ui, |ui| self.show_location(ui, database));
        // The database must not be replaced while the job is reading it.
        if self.backup_or_check.is_running() {
            return false;
        }
        let ours = Access::to(database);
        self.restorer
            .show(ui, &ours, |backup| restore::restore_open(database, backup))
    }

    fn show_database(&mut self, ui: &mut Ui, database: &Database) {
        paragraph(ui, actions::database::path(database).to_string_lossy());
        if !protection::is_on(database) {
            muted(
                ui,
                "It is not encrypted, and nor are its backups. See Protection.",
            );
        }
        let is_idle = !self.backup_or_check.is_running();
        let pressed = ButtonRow::new()
            .button(
                DatabaseAction::BackUp,
                Button::new("Back up now").enabled(is_idle),
            )
            .button(
                DatabaseAction::Check,
                Button::new("Check every session").enabled(is_idle),
            )
            .show(ui);
        let job = &mut self.backup_or_check;
        match pressed {
            Some(DatabaseAction::BackUp) => {
                job.start_with_database(ui.ctx(), database, |database, _| back_up(database));
                self.restorer.refresh();
            }
            Some(DatabaseAction::Check) => {
                job.start_with_database(ui.ctx(), database, check::check);
            }
            None => {}
        }
        job.show_message(ui);
    }

    fn show_location(&mut self, ui: &mut Ui, database: &Database) {
        let location = self
            .location
            .get_or_insert_with(|| backups::location(database));
        describe_location(ui, location);
        Field::new("Another folder").path(ui, &mut self.folder);
        let typed = self.folder.path();
        let use_typed = Button::new("Use this folder").enabled(typed.is_some());
        let use_default = Button::new("Keep them beside the database").enabled(location.is_chosen);
        let pressed = ButtonRow::new()
            .button(FolderAction::UseTyped, use_typed)
            .button(FolderAction::UseDefault, use_default)
            .show(ui);
        match pressed {
            Some(FolderAction::UseTyped) => self.choose_folder(database, typed.as_deref()),
            Some(FolderAction::UseDefault) => self.choose_folder(database, None),
            None => {}
        }
        show_outcome(ui, self.folder_outcome.as_ref());
    }

    fn choose_folder(&mut self, database: &Database, folder: Option<&Path>) {
        self.folder_outcome = Some(backups::choose_folder(database, folder));
        self.location = None;
    }
}

fn back_up(database: &Database) -> Result<String> {
    let path = backups::back_up(database, BackupReason::Request)?;
    Ok(backups::confirmation(database, &path))
}

fn describe_location(ui: &mut Ui, location: &BackupLocation) {
    paragraph(ui, location.folder.to_string_lossy());
    let advice = format!(
        "One is made after every session. The last {NEWEST_KEPT} are kept, and the last of each \
         month. Choose another disk, so that they outlive this one."
    );
    muted(ui, advice);
    if let Some(warning) = &location.warning {
        Notice::caution(warning).show(ui);
    }
}
