//! A message on a tinted background: a success, a warning or an error.

use eframe::egui::{Align2, Frame, Label, ScrollArea, Ui, Vec2, vec2};

use super::{ButtonRow, Tone};
use crate::error::{Error, Result};
use crate::window::theme::{self, radius, space, text_size};

/// A notice with more lines than this scrolls, so that it cannot push the page out of sight.
const MAX_LINES: usize = 8;
const SCROLLING_HEIGHT: f32 = 170.0;
const ICON_SIZE: f32 = 18.0;

pub(in crate::window) struct Notice {
    tone: Tone,
    text: String,
}

impl Notice {
    pub(in crate::window) fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            tone,
            text: text.into(),
        }
    }

    pub(in crate::window) fn good(text: impl Into<String>) -> Self {
        Self::new(Tone::Good, text)
    }

    pub(in crate::window) fn caution(text: impl Into<String>) -> Self {
        Self::new(Tone::Caution, text)
    }

    /// For a message whose first line says what was done, and whose other lines are warnings.
    pub(in crate::window) fn good_unless_it_warns(message: &str) -> Self {
        match message.lines().count() {
            1 => Self::good(message),
            _ => Self::caution(message),
        }
    }

    pub(in crate::window) fn bad(text: impl Into<String>) -> Self {
        Self::new(Tone::Bad, text)
    }

    pub(in crate::window) fn show(self, ui: &mut Ui) {
        let frame = Frame::new()
            .fill(self.tone.fill())
            .corner_radius(radius::CONTROL)
            .inner_margin(vec2(space::MEDIUM, space::SMALL + 1.0));
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().interact_size.y = ICON_SIZE;
            ui.horizontal_top(|ui| self.show_icon_and_text(ui));
        });
    }

    /// Adds a Dismiss button, and returns true when it is pressed.
    pub(in crate::window) fn show_dismissible(self, ui: &mut Ui) -> bool {
        ButtonRow::new()
            .button((), "Dismiss")
            .show_beside(ui, |ui| self.show(ui))
            .is_some()
    }

    fn show_icon_and_text(&self, ui: &mut Ui) {
        show_icon(ui, self.tone);
        ui.vertical(|ui| self.show_text(ui));
    }

    fn show_text(&self, ui: &mut Ui) {
        let text = self.tone.text(&self.text).size(text_size::LABEL);
        let label = Label::new(text).wrap().selectable(true);
        if self.text.lines().count() <= MAX_LINES {
            ui.add(label);
            return;
        }
        ScrollArea::vertical()
            .id_salt(&self.text)
            .max_height(SCROLLING_HEIGHT)
            .min_scrolled_height(SCROLLING_HEIGHT)
            .auto_shrink([false, true])
            .show(ui, |ui| ui.add(label));
    }
}

/// The icon tells the tones apart for someone who cannot tell their colours apart.
fn show_icon(ui: &mut Ui, tone: Tone) {
    let sign = match tone {
        Tone::Neutral | Tone::Info => "i",
        Tone::Good => "✓",
        Tone::Caution => "!",
        Tone::Bad => "×",
    };
    let (_, rect) = ui.allocate_space(Vec2::splat(ICON_SIZE));
    let font = theme::strong(text_size::COLUMN_HEADING);
    let painter = ui.painter();
    painter.circle_filled(rect.center(), ICON_SIZE / 2.0, tone.text_colour());
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        sign,
        font,
        theme::CARD,
    );
}

pub(in crate::window) fn show_error(ui: &mut Ui, error: Option<&Error>) {
    if let Some(error) = error {
        Notice::bad(error.to_string()).show(ui);
    }
}

/// Returns the result's value, or shows its error.
pub(in crate::window) fn value_or_error<'a, T>(
    ui: &mut Ui,
    result: &'a Result<T>,
) -> Option<&'a T> {
    show_error(ui, result.as_ref().err());
    result.as_ref().ok()
}

/// Shows how an action went, if it has been tried: its message, or its error.
pub(in crate::window) fn show_outcome(ui: &mut Ui, outcome: Option<&Result<String>>) {
    match outcome {
        Some(Ok(message)) => Notice::good(message).show(ui),
        Some(Err(error)) => show_error(ui, Some(error)),
        None => {}
    }
}
