//! Setting and removing the examiner's PIN.

use std::mem;

use eframe::egui::Ui;

use crate::actions::{Database, pin, protection};
use crate::error::Result;
use crate::window::kit::{Button, Card, Field, Width, row, show_outcome, small};

enum Action {
    Set,
    Remove,
}

#[derive(Default)]
pub(super) struct PinCard {
    present: String,
    typed: String,
    typed_again: String,
    outcome: Option<Result<String>>,
}

impl PinCard {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        let has_pin = pin::is_set(database);
        let status = if has_pin {
            "One is set."
        } else {
            "None is set."
        };
        let purpose = if protection::is_on(database) {
            "A PIN is asked for on leaving the participant's screen."
        } else {
            "A PIN is asked for at the start, and on leaving the participant's screen. It keeps out \
             the curious, but does not encrypt the data."
        };
        let card = Card::titled("Examiner's PIN").description(format!("{purpose} {status}"));
        card.show(ui, |ui| self.show_form(ui, database, has_pin));
    }

    fn show_form(&mut self, ui: &mut Ui, database: &Database, has_pin: bool) {
        if has_pin {
            Field::inline("Present PIN", Width::Short).password(ui, &mut self.present);
        }
        if let Some(action) = row(ui, |ui| self.show_controls(ui, has_pin)) {
            self.outcome = Some(self.perform(action, database));
            ui.request_repaint();
        }
        let advice = format!(
            "If it is forgotten, delete the file {}. No data is lost.",
            pin::path(database).display()
        );
        small(ui, advice);
        show_outcome(ui, self.outcome.as_ref());
    }

    fn show_controls(&mut self, ui: &mut Ui, has_pin: bool) -> Option<Action> {
        Field::inline("New PIN", Width::Short).password(ui, &mut self.typed);
        Field::inline("Again", Width::Short).password(ui, &mut self.typed_again);
        let set = Button::new("Set the PIN").enabled(!self.typed.is_empty());
        let remove = Button::new("Remove the PIN").enabled(has_pin);
        let mut pressed = None;
        if set.show(ui).clicked() {
            pressed = Some(Action::Set);
        }
        if remove.show(ui).clicked() {
            pressed = Some(Action::Remove);
        }
        pressed
    }

    fn perform(&mut self, action: Action, database: &Database) -> Result<String> {
        // Hidden digits cannot be corrected, so a refusal empties the fields too.
        let present = mem::take(&mut self.present);
        match action {
            Action::Set => {
                let typed = mem::take(&mut self.typed);
                let typed_again = mem::take(&mut self.typed_again);
                pin::set(database, &present, &typed, &typed_again)?;
                Ok("The PIN is set.".into())
            }
            Action::Remove => {
                pin::remove(database, &present)?;
                Ok("The PIN is removed.".into())
            }
        }
    }
}
