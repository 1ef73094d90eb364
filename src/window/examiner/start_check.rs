//! The warnings of the New session page, for a session that is started with one click elsewhere.

use std::collections::HashSet;

use eframe::egui::Ui;

use crate::actions::Database;
use crate::actions::session_setup::{self, SessionSetup};
use crate::window::kit::{Answer, Button, Dialog, Notice};

#[derive(Default)]
pub(super) struct StartCheck {
    waiting: Option<Box<SessionSetup>>,
    /// Those of the waiting session, once it has been checked.
    warnings: Option<Vec<String>>,
    /// A warning that holds for every session, such as that of a translation, is shown only once.
    accepted_warnings: HashSet<String>,
}

impl StartCheck {
    pub(super) fn ask(&mut self, setup: SessionSetup) {
        self.waiting = Some(Box::new(setup));
        self.warnings = None;
    }

    /// Returns the waiting session once all its warnings have been accepted.
    pub(super) fn show(&mut self, ui: &Ui, database: &Database) -> Option<Box<SessionSetup>> {
        let setup = self.waiting.as_ref()?;
        // A refusal is ignored here, because starting the session refuses it in the same words.
        let warnings = self
            .warnings
            .get_or_insert_with(|| session_setup::check(database, setup).unwrap_or_default());
        let accepted = &mut self.accepted_warnings;
        if warnings.iter().all(|warning| accepted.contains(warning)) {
            return self.waiting.take();
        }
        match show_warnings(ui, warnings) {
            Answer::Pending => None,
            Answer::Confirmed => {
                accepted.extend(warnings.drain(..));
                self.waiting.take()
            }
            Answer::Cancelled => {
                self.waiting = None;
                None
            }
        }
    }
}

fn show_warnings(ui: &Ui, warnings: &[String]) -> Answer {
    let response = Dialog::new("Before you start")
        .button(Answer::Confirmed, Button::primary("Start the session"))
        .show(ui, |ui| Notice::caution(warnings.join("\n")).show(ui));
    if response.cancelled {
        return Answer::Cancelled;
    }
    response.pressed.unwrap_or(Answer::Pending)
}
