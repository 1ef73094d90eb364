//! The warnings of the New session page, for a session that is started with one click elsewhere.

use std::collections::HashSet;

use eframe::egui::Ui;

use crate::store::Store;
use crate::window::Appointment;
use crate::window::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct StartCheck {
    waiting: Option<Appointment>,
    warnings: Option<Vec<String>>,
    /// One that holds for every session, such as that of a translation, is asked about once.
    accepted: HashSet<String>,
}

impl StartCheck {
    pub(super) fn ask(&mut self, appointment: Appointment) {
        (self.waiting, self.warnings) = (Some(appointment), None);
    }

    /// Gives the appointment once nothing speaks against it.
    pub(super) fn show(&mut self, ui: &Ui, store: &Store) -> Option<Box<Appointment>> {
        let appointment = self.waiting.as_ref()?;
        // What would be refused is refused, in the same words, when the session begins.
        let warnings = self
            .warnings
            .get_or_insert_with(|| appointment.check(store).unwrap_or_default());
        let (start, cancel) = if warnings
            .iter()
            .all(|warning| self.accepted.contains(warning))
        {
            (true, false)
        } else {
            widgets::dialog(ui, "Before you start", 560.0, |ui| {
                widgets::notice(ui, Tone::Caution, &warnings.join("\n"));
                widgets::confirm_or_cancel(ui, "Start the session", true)
            })
        };
        if start {
            self.accepted.extend(warnings.drain(..));
        }
        self.waiting
            .take_if(|_| start || cancel)
            .filter(|_| start)
            .map(Box::new)
    }
}
