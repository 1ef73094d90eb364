//! What stands in place of a list that has nothing in it.

use eframe::egui::Ui;

use super::{Button, gap, muted, section_heading};
use crate::window::theme::space;

const MAX_TEXT_WIDTH: f32 = 440.0;

pub(in crate::window) struct EmptyState {
    title: String,
    advice: Option<String>,
    button: Option<Button>,
}

impl EmptyState {
    pub(in crate::window) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            advice: None,
            button: None,
        }
    }

    /// Says what to do so that something appears here.
    pub(in crate::window) fn advice(mut self, text: impl Into<String>) -> Self {
        self.advice = Some(text.into());
        self
    }

    pub(in crate::window) fn button(mut self, button: impl Into<Button>) -> Self {
        self.button = Some(button.into());
        self
    }

    /// Returns true when the button is pressed.
    pub(in crate::window) fn show(self, ui: &mut Ui) -> bool {
        ui.vertical_centered(|ui| self.show_centred(ui)).inner
    }

    fn show_centred(self, ui: &mut Ui) -> bool {
        ui.set_max_width(ui.available_width().min(MAX_TEXT_WIDTH));
        ui.add_space(space::LARGE);
        section_heading(ui, self.title);
        if let Some(advice) = self.advice {
            muted(ui, advice);
        }
        let mut is_pressed = false;
        if let Some(button) = self.button {
            gap(ui);
            is_pressed = button.show(ui).clicked();
        }
        ui.add_space(space::LARGE);
        is_pressed
    }
}
