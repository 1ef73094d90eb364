//! A dialog that asks one question.

use eframe::egui::Ui;

use super::{Button, Dialog, muted, paragraph};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) enum Answer {
    Pending,
    Confirmed,
    Cancelled,
}

pub(in crate::window) struct Confirm {
    dialog: Dialog<()>,
    subject: Option<String>,
    explanation: String,
}

impl Confirm {
    /// `yes` is a primary or a danger button, whose label says what will happen.
    pub(in crate::window) fn new(
        question: impl Into<String>,
        explanation: impl Into<String>,
        yes: Button,
    ) -> Self {
        Self {
            dialog: Dialog::new(question).button((), yes),
            subject: None,
            explanation: explanation.into(),
        }
    }

    /// Names the file or the record that the question is about.
    pub(in crate::window) fn subject(mut self, text: impl Into<String>) -> Self {
        self.subject = Some(text.into());
        self
    }

    pub(in crate::window) fn cancel_label(mut self, label: impl Into<String>) -> Self {
        self.dialog = self.dialog.cancel_label(label);
        self
    }

    pub(in crate::window) fn show(self, ui: &Ui) -> Answer {
        let response = self.dialog.show(ui, |ui| {
            if let Some(subject) = self.subject {
                muted(ui, subject);
            }
            paragraph(ui, self.explanation);
        });
        if response.cancelled {
            Answer::Cancelled
        } else if response.pressed.is_some() {
            Answer::Confirmed
        } else {
            Answer::Pending
        }
    }
}
