//! A form or a question in the middle of the window, in front of the page.

use eframe::egui::{Id, Key, Modal, Modifiers, Popup, RichText, ScrollArea, Ui};

use super::measure::{remember_for_next_frame, remembered};
use super::{Button, ButtonRow, Notice, card_frame, one_line};
use crate::error::Error;
use crate::window::theme::{self, space, text_size};

const WIDTH: f32 = 520.0;
const WIDE_WIDTH: f32 = 640.0;
const MIN_BODY_HEIGHT: f32 = 60.0;

/// Only the body scrolls. The title, the error and the buttons are always in sight.
///
/// A dialog is open for as long as `show` is called. `A` tells the caller which button was pressed.
pub(in crate::window) struct Dialog<A> {
    title: String,
    width: f32,
    error: Option<Notice>,
    cancel_label: Option<String>,
    buttons: Vec<(A, Button)>,
}

pub(in crate::window) struct DialogResponse<A, T> {
    /// What the body returned.
    pub(in crate::window) inner: T,
    pub(in crate::window) pressed: Option<A>,
    /// Whether the cancel button or Escape was pressed.
    pub(in crate::window) cancelled: bool,
}

enum Pressed<A> {
    Cancel,
    Action(A),
}

impl<A> Dialog<A> {
    pub(in crate::window) fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            width: WIDTH,
            error: None,
            cancel_label: Some("Cancel".into()),
            buttons: Vec::new(),
        }
    }

    /// Makes room for a table, or for three columns of fields.
    pub(in crate::window) fn wide(mut self) -> Self {
        self.width = WIDE_WIDTH;
        self
    }

    pub(in crate::window) fn error(mut self, error: Option<&Error>) -> Self {
        self.error = error.map(|error| Notice::bad(error.to_string()));
        self
    }

    pub(in crate::window) fn cancel_label(mut self, label: impl Into<String>) -> Self {
        self.cancel_label = Some(label.into());
        self
    }

    /// Leaves the cancel button out. Escape is still reported as cancelling.
    pub(in crate::window) fn without_cancel_button(mut self) -> Self {
        self.cancel_label = None;
        self
    }

    pub(in crate::window) fn button(mut self, action: A, button: impl Into<Button>) -> Self {
        self.buttons.push((action, button.into()));
        self
    }

    pub(in crate::window) fn show<T>(
        self,
        ui: &Ui,
        body: impl FnOnce(&mut Ui) -> T,
    ) -> DialogResponse<A, T> {
        // This is read first, because an open list takes Escape for itself and closes.
        let was_list_open = Popup::is_any_open(ui.ctx());
        let id = ui.scope_id().with(&self.title);
        let modal = Modal::new(id)
            .frame(card_frame().inner_margin(space::PAGE))
            .show(ui.ctx(), |ui| self.show_inside(ui, id, body));
        let mut response = modal.inner;
        if modal.is_top_modal && !was_list_open {
            response.cancelled |=
                ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        response
    }

    fn show_inside<T>(
        self,
        ui: &mut Ui,
        id: Id,
        body: impl FnOnce(&mut Ui) -> T,
    ) -> DialogResponse<A, T> {
        ui.set_width(self.width);
        let title = RichText::new(&self.title).font(theme::strong(text_size::DIALOG_TITLE));
        one_line(ui, title);
        ui.add_space(space::TIGHT);

        // The body gets the height that the other parts left over in the last frame.
        let fixed_height_id = id.with("fixed height");
        let margins = 2.0 * (space::PAGE + space::MEDIUM);
        let last_fixed_height = remembered(ui, fixed_height_id);
        let room = (ui.content_rect().height() - margins - last_fixed_height).max(MIN_BODY_HEIGHT);
        let body_top = ui.cursor().top();
        let body = ScrollArea::vertical()
            .max_height(room)
            .min_scrolled_height(room)
            .auto_shrink([false, true])
            .show(ui, body);
        let body_height = ui.cursor().top() - body_top;

        let pressed = self.show_error_and_buttons(ui);
        let fixed_height = ui.min_rect().height() - body_height + ui.spacing().item_spacing.y;
        remember_for_next_frame(ui, fixed_height_id, fixed_height);

        let mut response = DialogResponse {
            inner: body.inner,
            pressed: None,
            cancelled: false,
        };
        match pressed {
            Some(Pressed::Cancel) => response.cancelled = true,
            Some(Pressed::Action(action)) => response.pressed = Some(action),
            None => {}
        }
        response
    }

    fn show_error_and_buttons(self, ui: &mut Ui) -> Option<Pressed<A>> {
        if let Some(error) = self.error {
            error.show(ui);
        }
        let mut row = ButtonRow::new();
        if let Some(label) = self.cancel_label {
            row = row.button(Pressed::Cancel, Button::new(label));
        }
        for (action, button) in self.buttons {
            row = row.button(Pressed::Action(action), button);
        }
        if !row.is_empty() {
            ui.add_space(space::SMALL);
        }
        row.show_at_right(ui)
    }
}
