//! A row of tabs, one of which is current.

use eframe::egui::accesskit::Role;
use eframe::egui::{Align2, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::text::text_width;
use crate::window::theme::{self, radius, space, text_size};

const UNDERLINE_WIDTH: f32 = 3.0;

pub(in crate::window) struct Tabs<'a, T> {
    tabs: Vec<(T, &'a str)>,
    enabled: bool,
}

impl<'a, T: PartialEq> Tabs<'a, T> {
    pub(in crate::window) fn new() -> Self {
        Self {
            tabs: Vec::new(),
            enabled: true,
        }
    }

    pub(in crate::window) fn tab(mut self, value: T, label: &'a str) -> Self {
        self.tabs.push((value, label));
        self
    }

    pub(in crate::window) fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// Returns true when another tab has just been chosen.
    pub(in crate::window) fn show(self, ui: &mut Ui, current: &mut T) -> bool {
        // In a row the tabs share the width with their neighbours, so no rule runs across it.
        if ui.layout().is_vertical() {
            let area = ui.available_rect_before_wrap();
            let y = area.top() + theme::BUTTON_ROW_HEIGHT - 0.5;
            ui.painter()
                .hline(area.x_range(), y, Stroke::new(1.0, theme::LINE));
        }
        ui.horizontal_top(|ui| self.show_tabs(ui, current)).inner
    }

    fn show_tabs(self, ui: &mut Ui, current: &mut T) -> bool {
        if !self.enabled {
            ui.disable();
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut chosen = None;
        for (value, label) in self.tabs {
            let is_current = value == *current;
            if show_tab(ui, label, is_current).clicked() && !is_current {
                chosen = Some(value);
            }
        }
        let Some(chosen) = chosen else {
            return false;
        };
        *current = chosen;
        true
    }
}

fn show_tab(ui: &mut Ui, label: &str, is_current: bool) -> Response {
    // Every tab is measured in bold, so that none moves when another is chosen.
    let bold = theme::strong(text_size::BODY);
    let width = text_width(ui, label, bold.clone()) + 2.0 * space::MEDIUM;
    let response = ui.allocate_response(vec2(width, theme::BUTTON_ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_current, label));

    let rect = response.rect;
    let underline = rect.with_min_y(rect.bottom() - UNDERLINE_WIDTH);
    let painter = ui.painter();
    let mut font = theme::regular(text_size::BODY);
    let mut colour = theme::MUTED;
    if is_current {
        font = bold;
        colour = theme::ACCENT;
        painter.rect_filled(underline, 0, theme::ACCENT);
    } else if response.hovered() {
        colour = theme::INK;
        painter.rect_filled(underline, 0, theme::LINE);
    }
    painter.text(rect.center(), Align2::CENTER_CENTER, label, font, colour);
    if response.has_focus() {
        painter.rect_stroke(rect, radius::CONTROL, theme::FOCUS_RING, StrokeKind::Inside);
    }
    response
}
