//! Fields to type text in.

use std::sync::Arc;

use eframe::egui::{
    Align2, Galley, Key, Margin, Response, RichText, ScrollArea, TextBuffer, TextEdit, TextStyle,
    Ui, vec2,
};

use super::{CONTROL_PADDING, Field};
use crate::formats::typeset;
use crate::window::bidi;
use crate::window::theme::space;

const MARGIN: Margin = Margin::symmetric(10, 7);

impl Field {
    pub(in crate::window) fn text(self, ui: &mut Ui, text: &mut String) -> Response {
        self.show(ui, |ui| ui.add(self.one_line_editor(ui, text)))
    }

    pub(in crate::window) fn password(self, ui: &mut Ui, text: &mut String) -> Response {
        self.show(ui, |ui| show_secret(ui, self.one_line_editor(ui, text)))
    }

    /// Shows `rows` lines. A longer text makes the field up to twice as high, and then scrolls.
    pub(in crate::window) fn multiline(
        self,
        ui: &mut Ui,
        text: &mut String,
        rows: usize,
    ) -> Response {
        let row_height = ui.text_style_height(&TextStyle::Body);
        let max_height = 2.0 * rows as f32 * row_height + space::LARGE;
        let editor = multiline_editor(text)
            .desired_rows(rows)
            .hint_text(RichText::new(&self.placeholder).italics())
            .char_limit(self.char_limit);
        let scroll_area = ScrollArea::vertical()
            .id_salt(self.name())
            .max_height(max_height)
            .min_scrolled_height(max_height);
        self.show(ui, |ui| show_scrolling(ui, scroll_area, editor))
    }

    pub(super) fn one_line_editor<'a>(&self, ui: &Ui, text: &'a mut String) -> TextEdit<'a> {
        text_editor(text, &self.placeholder)
            .char_limit(self.char_limit)
            .margin(CONTROL_PADDING)
            .min_size(vec2(0.0, ui.spacing().interact_size.y))
            .align(Align2::LEFT_CENTER)
    }
}

pub(in crate::window) fn show_secret(ui: &mut Ui, editor: TextEdit<'_>) -> Response {
    let response = ui.add(editor.password(true));
    forget_history(&response);
    response
}

/// Otherwise Undo would bring back the last secret that was typed in this field.
pub(in crate::window) fn forget_history(field: &Response) {
    if let Some(mut state) = TextEdit::load_state(&field.ctx, field.id) {
        state.clear_undoer();
    }
}

/// Keeps the keyboard in a field unless something else was chosen. Tells whether Enter was pressed.
pub(in crate::window) fn keep_focus_until_enter(ui: &Ui, field: &Response) -> bool {
    let was_entered = was_entered(ui, field);
    focus_if_nothing_is(ui, field);
    was_entered
}

/// Whether Enter has just been pressed in the field.
pub(in crate::window) fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

pub(in crate::window) fn focus_if_nothing_is(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

fn show_scrolling(ui: &mut Ui, scroll_area: ScrollArea, editor: TextEdit<'_>) -> Response {
    scroll_area.show(ui, |ui| ui.add(editor)).inner
}

/// A one-line editor with no label, which also handles right-to-left text.
pub(in crate::window) fn text_editor<'a>(text: &'a mut String, placeholder: &str) -> TextEdit<'a> {
    let is_right_to_left = typeset::needs_reordering(text);
    let editor = TextEdit::singleline(text)
        .desired_width(f32::INFINITY)
        .margin(MARGIN)
        .hint_text(RichText::new(placeholder).italics());
    if !is_right_to_left {
        return editor;
    }
    // A function has no size, so nothing is allocated or leaked.
    editor.layouter(Box::leak(Box::new(layout_without_wrapping)))
}

fn multiline_editor(text: &mut String) -> TextEdit<'_> {
    let is_right_to_left = typeset::needs_reordering(text);
    let editor = TextEdit::multiline(text)
        .desired_width(f32::INFINITY)
        .margin(MARGIN);
    if !is_right_to_left {
        return editor;
    }
    editor.layouter(Box::leak(Box::new(bidi::layout_letter_by_letter)))
}

fn layout_without_wrapping(ui: &Ui, text: &dyn TextBuffer, _wrap_width: f32) -> Arc<Galley> {
    bidi::layout_letter_by_letter(ui, text, f32::INFINITY)
}
