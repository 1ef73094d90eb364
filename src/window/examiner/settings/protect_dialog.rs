//! The steps of protecting a database: a passphrase, the recovery key, and then the encrypting.

use eframe::egui::{RichText, Ui};

use super::examiners::{clear_if_mistyped, show_new_passphrase};
use crate::actions::Database;
use crate::actions::examiners::NewPassphrase;
use crate::actions::protection::{self, LOSS_WARNING, ProtectionPlan};
use crate::error::{Error, Result};
use crate::window::kit::{self, Button, Dialog, Field, Notice, PathInput, PathKind};
use crate::window::theme::text_size;

/// A dialog is drawn only from its second frame on, and the encrypting holds the window up.
const FRAMES_BEFORE_ENCRYPTING: u8 = 3;

#[derive(Default)]
pub(super) struct ProtectDialog {
    name: String,
    passphrase: NewPassphrase,
    /// Present from the second step on.
    key_step: Option<KeyStep>,
    error: Option<Error>,
}

struct KeyStep {
    plan: ProtectionPlan,
    file: PathInput,
    saving: Option<Result<String>>,
    is_key_safe: bool,
    /// Present once the encrypting has been asked for.
    frames_to_wait: Option<u8>,
}

enum Progress {
    Open,
    Cancelled,
    Protected,
}

impl ProtectDialog {
    /// Shows the dialog if one is open. Returns true when the database has just been protected.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, database: &mut Database) -> bool {
        let Some(dialog) = open else {
            return false;
        };
        let progress = match &mut dialog.key_step {
            None => dialog.ask_for_passphrase(ui),
            Some(step) if step.frames_to_wait.is_none() => step.show_key(ui, dialog.error.as_ref()),
            Some(step) => step.encrypt(ui, database).unwrap_or_else(|error| {
                dialog.error = Some(error);
                Progress::Open
            }),
        };
        if !matches!(progress, Progress::Open) {
            *open = None;
        }
        matches!(progress, Progress::Protected)
    }

    fn ask_for_passphrase(&mut self, ui: &Ui) -> Progress {
        let response = Dialog::new("Protect this database: step 1 of 2")
            .wide()
            .error(self.error.as_ref())
            .button((), Button::primary("Next"))
            .show(ui, |ui| {
                kit::paragraph(
                    ui,
                    "The database and its backups will be encrypted, and the window will ask for \
                     a passphrase. You can add other examiners afterwards.",
                );
                let name = Field::new("Your name").text(ui, &mut self.name);
                if self.name.is_empty() {
                    kit::focus_if_nothing_is(ui, &name);
                }
                show_new_passphrase(ui, &mut self.passphrase)
            });
        if response.cancelled {
            return Progress::Cancelled;
        }
        if response.pressed.is_some() || response.inner {
            let plan = ProtectionPlan::new(&self.name, &self.passphrase);
            self.error = plan.as_ref().err().cloned();
            self.key_step = plan.ok().map(KeyStep::new);
            clear_if_mistyped(&mut self.passphrase);
        }
        Progress::Open
    }
}

impl KeyStep {
    fn new(plan: ProtectionPlan) -> Self {
        Self {
            plan,
            file: PathInput::empty(PathKind::FileToSave),
            saving: None,
            is_key_safe: false,
            frames_to_wait: None,
        }
    }

    fn show_key(&mut self, ui: &Ui, error: Option<&Error>) -> Progress {
        let response = Dialog::new("Protect this database: step 2 of 2")
            .wide()
            .error(error)
            .button((), Button::primary("Encrypt now").enabled(self.is_key_safe))
            .show(ui, |ui| self.show_key_and_form(ui));
        if response.cancelled {
            return Progress::Cancelled;
        }
        if response.pressed.is_some() {
            self.frames_to_wait = Some(FRAMES_BEFORE_ENCRYPTING);
            ui.request_repaint();
        }
        Progress::Open
    }

    fn show_key_and_form(&mut self, ui: &mut Ui) {
        kit::paragraph(
            ui,
            "This recovery key opens the data without any passphrase. It is shown only now. Write \
             it down, or save it on a memory stick and print it.",
        );
        let key = self.plan.recovery_key();
        let (first_half, second_half) = key.split_at(key.len() / 2 + 1);
        let lines = RichText::new(format!("{first_half}\n{second_half}"));
        ui.label(lines.monospace().size(text_size::DIALOG_TITLE));
        Field::new("File for the key").path(ui, &mut self.file);
        let path = self.file.path();
        if Button::new("Save the key")
            .enabled(path.is_some())
            .show(ui)
            .clicked()
        {
            self.saving = path.map(|path| self.plan.save_recovery_key(&path));
        }
        kit::show_outcome(ui, self.saving.as_ref());
        Notice::caution(LOSS_WARNING).show(ui);
        Field::new("The key is in a safe place, away from this computer")
            .checkbox(ui, &mut self.is_key_safe);
    }

    /// This is not a background job, because no page may use the database while it changes.
    fn encrypt(&mut self, ui: &Ui, database: &mut Database) -> Result<Progress> {
        let dialog = Dialog::<()>::new("Encrypting…").without_cancel_button();
        dialog.show(ui, |ui| {
            kit::paragraph(ui, "A large database may take a minute.")
        });
        ui.request_repaint();
        self.frames_to_wait = self.frames_to_wait.and_then(|frames| frames.checked_sub(1));
        if self.frames_to_wait.is_some() {
            return Ok(Progress::Open);
        }
        protection::protect(database, &self.plan)?;
        Ok(Progress::Protected)
    }
}
