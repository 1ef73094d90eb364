//! One entry of a menu, or of a list in which one entry is selected.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align2, Response, RichText, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, WidgetInfo,
    WidgetText, vec2,
};

use super::canvas;
use crate::window::theme::{self, radius, space, text_size};

pub(in crate::window) fn list_item(ui: &mut Ui, label: &str, is_selected: bool) -> Response {
    let response = canvas(ui, theme::LIST_ITEM_HEIGHT, Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, label));

    let rect = response.rect;
    let painter = ui.painter();
    let mut text = RichText::new(label).color(theme::INK);
    if is_selected {
        painter.rect_filled(rect, radius::CONTROL, theme::ACCENT_TINT);
        text = text
            .font(theme::strong(text_size::BODY))
            .color(theme::ACCENT);
    } else if response.hovered() {
        painter.rect_filled(rect, radius::CONTROL, theme::GROUND);
    }
    if response.has_focus() {
        painter.rect_stroke(rect, radius::CONTROL, theme::FOCUS_RING, StrokeKind::Inside);
    }

    let text_area = rect.shrink2(vec2(space::MEDIUM, 0.0));
    let wrap = Some(TextWrapMode::Truncate);
    let galley = WidgetText::from(text).into_galley(ui, wrap, text_area.width(), TextStyle::Body);
    let text_rect = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), text_area);
    painter.galley(text_rect.min, galley, theme::INK);
    response
}
