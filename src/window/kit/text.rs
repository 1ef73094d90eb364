//! Headings and running text, in the theme's sizes.
//!
//! Each function takes a string, or a `RichText` such as `Tone::text` returns.

use eframe::egui::{Align, FontId, Label, Layout, Response, RichText, Ui, vec2};

use crate::window::theme::{self, space, text_size};

/// The title of a card, or of a part of a page.
pub(in crate::window) fn section_heading(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.label(text.into().font(theme::strong(text_size::SECTION)))
}

/// A short bold line that names what comes directly below it.
pub(in crate::window) fn caption(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    let response = ui.label(text.into().font(theme::strong(text_size::LABEL)));
    if ui.layout().is_vertical() {
        ui.add_space(space::TIGHT - ui.spacing().item_spacing.y);
    }
    response
}

pub(in crate::window) fn paragraph(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).wrap())
}

/// Text that is cut short where it does not fit, and shown whole in a tooltip.
pub(in crate::window) fn one_line(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.add(Label::new(text.into()).truncate())
}

/// An explanation, in grey.
pub(in crate::window) fn muted(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    paragraph(ui, text.into().color(theme::MUTED))
}

/// A hint or a footnote, in small grey type.
pub(in crate::window) fn small(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    muted(ui, text.into().small())
}

pub(in crate::window) fn column_heading(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    let font = theme::strong(text_size::COLUMN_HEADING);
    ui.label(text.into().font(font).color(theme::MUTED))
}

pub(in crate::window) fn column_heading_width(ui: &Ui, text: &str) -> f32 {
    text_width(ui, text, theme::strong(text_size::COLUMN_HEADING))
}

/// One line of a list of facts, with the name at the left and the value at the right.
pub(in crate::window) fn fact(ui: &mut Ui, name: &str, value: &str) {
    let size = vec2(ui.available_width(), text_size::SMALL + space::TIGHT);
    let value = RichText::new(value).font(theme::strong(text_size::SMALL));
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.label(RichText::new(name).small().color(theme::MUTED));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            one_line(ui, value)
        });
    });
}

/// Sets what a screen reader calls a control that has no label of its own.
pub(in crate::window) fn set_accessible_name(response: &Response, name: &str) {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
}

pub(super) fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    let galley = ui.painter().layout_no_wrap(text.into(), font, theme::INK);
    galley.size().x.ceil()
}
