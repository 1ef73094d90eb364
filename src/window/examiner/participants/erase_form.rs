//! Erasing a participant who has withdrawn consent.

use eframe::egui::Ui;
use hanoi_core::text::{counted, quoted};

use crate::actions::Database;
use crate::actions::erasure::{self, BACKUPS_ADVICE, Erased};
use crate::error::Result;
use crate::research::study::Participant;
use crate::window::kit::{self, Button, Dialog, Field, Job, Notice};

const TITLE: &str = "Erase this participant";
const PURPOSE: &str = "It is meant for a withdrawal of consent. To leave a session out of the \
    analysis, exclude it instead. The audit trail will say who erased a participant and when, but \
    not whom.";

pub(super) struct EraseForm {
    participant: Participant,
    typed_code: String,
    erasing: Job<Erased>,
    /// What came of deleting the backups that hold their data.
    deleting: Option<Result<Erased>>,
}

enum OutcomeAction {
    Copy,
    DeleteBackups,
    Close,
}

impl EraseForm {
    pub(super) fn new(participant: &Participant) -> Self {
        Self {
            participant: participant.clone(),
            typed_code: String::new(),
            erasing: Job::default(),
            deleting: None,
        }
    }

    /// Shows the form if one is open. Returns true when it closes after an attempt to erase.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, database: &Database) -> bool {
        let Some(form) = open else {
            return false;
        };
        if form.erasing.is_running() {
            show_wait(ui);
        } else if let Some(outcome) = form.erasing.result() {
            if show_outcome(ui, database, outcome, &mut form.deleting) {
                *open = None;
                return true;
            }
        } else if form.ask(ui, database) {
            *open = None;
        }
        false
    }

    /// Starts erasing once that is confirmed. Returns true when it is cancelled.
    fn ask(&mut self, ui: &Ui, database: &Database) -> bool {
        let is_code_typed = self.typed_code.trim() == self.participant.code;
        let response = Dialog::new(TITLE)
            .wide()
            .button((), Button::danger("Erase for good").enabled(is_code_typed))
            .show(ui, |ui| self.show_question(ui));
        if response.pressed.is_none() {
            return response.cancelled;
        }
        let participant = self.participant.clone();
        let typed_code = self.typed_code.clone();
        self.erasing
            .start_with_database(ui.ctx(), database, move |database, _| {
                erasure::erase(database, &participant, &typed_code)
            });
        false
    }

    fn show_question(&mut self, ui: &mut Ui) {
        let warning = format!(
            "This removes {} from the database for good, with their details, notes and every \
             session. {BACKUPS_ADVICE} You can delete them in the next step.",
            quoted(&self.participant.code)
        );
        Notice::caution(warning).show(ui);
        kit::muted(ui, PURPOSE);
        kit::gap(ui);
        Field::new("Type their code to confirm").text(ui, &mut self.typed_code);
    }
}

/// An erasure cannot be cancelled once it has begun.
fn show_wait(ui: &Ui) {
    let dialog = Dialog::<()>::new(TITLE).wide().without_cancel_button();
    dialog.show(ui, |ui| {
        kit::paragraph(ui, "Erasing, and looking through the backups…")
    });
}

/// Returns true when Close is pressed.
///
/// Escape is ignored, because the backups that still hold the data are listed only this once.
fn show_outcome(
    ui: &Ui,
    database: &Database,
    outcome: &Result<Erased>,
    deleting: &mut Option<Result<Erased>>,
) -> bool {
    let latest = match deleting {
        Some(Ok(erased)) => Ok(erased.clone()),
        _ => outcome.clone(),
    };
    let (text, deletable_count) = match &latest {
        Ok(erased) => (erased.to_string(), erased.deletable_backups.len()),
        Err(error) => (error.to_string(), 0),
    };
    let mut dialog = Dialog::new(TITLE)
        .wide()
        .without_cancel_button()
        .button(OutcomeAction::Copy, "Copy this text");
    if deletable_count > 0 {
        let label = format!("Delete {}", counted(deletable_count, "backup"));
        dialog = dialog.button(OutcomeAction::DeleteBackups, Button::danger(label));
    }
    let response = dialog
        .error(
            deleting
                .as_ref()
                .and_then(|deleting| deleting.as_ref().err()),
        )
        .button(OutcomeAction::Close, Button::primary("Close"))
        .show(ui, |ui| match &latest {
            Ok(erased) if erased.is_complete() => Notice::good(&text).show(ui),
            Ok(_) => Notice::caution(&text).show(ui),
            Err(error) => kit::show_error(ui, Some(error)),
        });
    match response.pressed {
        Some(OutcomeAction::Close) => return true,
        Some(OutcomeAction::Copy) => ui.copy_text(text),
        Some(OutcomeAction::DeleteBackups) => {
            *deleting = Some(latest.and_then(|erased| erasure::delete_backups(database, &erased)));
        }
        None => {}
    }
    false
}
