//! The examiner's notes on a session, and a field to add one.

use eframe::egui::Ui;

use crate::actions::{Database, amendments};
use crate::error::Error;
use crate::research::assessment::{SessionWithScores, remark_line};
use crate::window::kit::{Button, Card, Field, paragraph, show_error};

#[derive(Default)]
pub(super) struct NotesCard {
    draft: String,
    error: Option<Error>,
}

impl NotesCard {
    /// Returns true when a note has just been stored.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        session: &SessionWithScores,
    ) -> bool {
        let is_add_pressed = Card::titled("Notes").show(ui, |ui| self.show_content(ui, session));
        if !is_add_pressed {
            return false;
        }
        if let Err(error) = amendments::add_note(database, &session.info, &self.draft) {
            self.error = Some(error);
            return false;
        }
        *self = Self::default();
        true
    }

    /// Returns true when the button is pressed.
    fn show_content(&mut self, ui: &mut Ui, session: &SessionWithScores) -> bool {
        for note in &session.scored.examiner_notes {
            paragraph(ui, remark_line(note));
        }
        Field::new("A note for the report")
            .placeholder("it cannot be changed afterwards")
            .text(ui, &mut self.draft);
        let has_draft = !self.draft.trim().is_empty();
        let add_button = Button::new("Add the note").enabled(has_draft).show(ui);
        show_error(ui, self.error.as_ref());
        add_button.clicked()
    }
}
