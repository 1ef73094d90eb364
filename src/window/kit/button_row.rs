//! Buttons of one height in one row, with the primary one last.

use eframe::egui::{Align, Layout, Ui, vec2};

use super::Button;
use super::measure::{remember_for_next_frame, remembered};
use crate::window::theme::{self, space};

/// Buttons move below a text rather than leave it less width than this.
const MIN_TEXT_WIDTH: f32 = 180.0;

/// `A` is the value that tells the caller which button was pressed.
pub(in crate::window) struct ButtonRow<A> {
    buttons: Vec<(A, Button)>,
}

impl<A> ButtonRow<A> {
    pub(in crate::window) fn new() -> Self {
        Self {
            buttons: Vec::new(),
        }
    }

    pub(in crate::window) fn button(mut self, action: A, button: impl Into<Button>) -> Self {
        self.buttons.push((action, button.into()));
        self
    }

    /// Shows the buttons from the left, on more lines if they need them.
    pub(in crate::window) fn show(mut self, ui: &mut Ui) -> Option<A> {
        if self.is_empty() {
            return None;
        }
        self.buttons.sort_by_key(|(_, button)| button.is_primary());
        let size = vec2(ui.available_width(), theme::BUTTON_ROW_HEIGHT);
        let layout = Layout::left_to_right(Align::Min).with_main_wrap(true);
        ui.allocate_ui_with_layout(size, layout, |ui| self.add_buttons(ui))
            .inner
    }

    /// Shows the buttons at the right edge.
    pub(in crate::window) fn show_at_right(self, ui: &mut Ui) -> Option<A> {
        if self.is_empty() {
            return None;
        }
        // They are still added from the left, so that Tab visits them in reading order.
        let indent = (ui.available_width() - self.width(ui)).max(0.0);
        let row = ui.horizontal_top(|ui| {
            ui.add_space(indent);
            self.show(ui)
        });
        row.inner
    }

    /// Shows `text` at the left and the buttons at the right.
    pub(in crate::window) fn show_beside(
        self,
        ui: &mut Ui,
        text: impl FnOnce(&mut Ui),
    ) -> Option<A> {
        let text_width = ui.available_width() - self.width(ui) - space::LARGE;
        if text_width < MIN_TEXT_WIDTH {
            text(ui);
            return self.show(ui);
        }
        let row = ui.horizontal_top(|ui| {
            show_level_with_buttons(ui, text_width, text);
            self.show_at_right(ui)
        });
        row.inner
    }

    pub(super) fn is_empty(&self) -> bool {
        self.buttons.is_empty()
    }

    fn width(&self, ui: &Ui) -> f32 {
        let buttons: f32 = self
            .buttons
            .iter()
            .map(|(_, button)| button.width(ui))
            .sum();
        let gap_count = self.buttons.len().saturating_sub(1);
        buttons + gap_count as f32 * space::SMALL
    }

    fn add_buttons(self, ui: &mut Ui) -> Option<A> {
        ui.spacing_mut().item_spacing = vec2(space::SMALL, space::SMALL);
        ui.spacing_mut().interact_size.y = theme::BUTTON_ROW_HEIGHT;
        let mut pressed = None;
        for (action, button) in self.buttons {
            if button.show(ui).clicked() {
                pressed = Some(action);
            }
        }
        pressed
    }
}

/// A text that is lower than the buttons is centred on them. A higher one starts at their top.
fn show_level_with_buttons(ui: &mut Ui, width: f32, text: impl FnOnce(&mut Ui)) {
    let spare_height_id = ui.next_auto_id().with("spare height");
    let size = vec2(width, theme::BUTTON_ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.add_space((remembered(ui, spare_height_id) / 2.0).floor());
        let height = ui.scope(text).response.rect.height();
        let spare_height = (theme::BUTTON_ROW_HEIGHT - height).max(0.0);
        remember_for_next_frame(ui, spare_height_id, spare_height);
    });
}
