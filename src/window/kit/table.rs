//! A table that always fits its width.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, CursorIcon, Label, Layout, Rect, Response, Sense, Stroke, TextWrapMode, Ui, UiBuilder,
    WidgetInfo, WidgetText,
};

use super::{canvas, column_heading};
use crate::window::theme::{self, text_size};

const HEADER_HEIGHT: f32 = 26.0;
const CELL_PADDING: f32 = 6.0;

#[derive(Clone, Copy)]
pub(in crate::window) struct Column<'a> {
    title: &'a str,
    /// The column's share of the width, relative to the other columns' weights.
    weight: f32,
    layout: Layout,
    tooltip: &'a str,
}

impl<'a> Column<'a> {
    pub(in crate::window) fn text(title: &'a str, weight: f32) -> Self {
        Self {
            title,
            weight,
            layout: Layout::left_to_right(Align::Center),
            tooltip: "",
        }
    }

    /// A column that is aligned to the right.
    pub(in crate::window) fn number(title: &'a str, weight: f32) -> Self {
        Self {
            layout: Layout::right_to_left(Align::Center),
            ..Self::text(title, weight)
        }
    }

    /// Defines what the column holds.
    pub(in crate::window) fn tooltip(mut self, text: &'a str) -> Self {
        self.tooltip = text;
        self
    }
}

/// A cell is a string, or a `RichText` such as `Tone::text` returns.
pub(in crate::window) struct Table<'a> {
    columns: Vec<Column<'a>>,
}

impl<'a> Table<'a> {
    /// Draws the header. The rows must follow directly.
    pub(in crate::window) fn begin(
        ui: &mut Ui,
        columns: impl IntoIterator<Item = Column<'a>>,
    ) -> Self {
        let table = Self {
            columns: columns.into_iter().collect(),
        };
        let header = canvas(ui, HEADER_HEIGHT, Sense::hover());
        for (column, mut cell) in table.columns.iter().zip(table.cells(ui, header.rect)) {
            cell.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            let title = column_heading(&mut cell, column.title);
            if !column.tooltip.is_empty() {
                title.on_hover_text(column.tooltip);
            }
        }
        table
    }

    pub(in crate::window) fn row(
        &self,
        ui: &mut Ui,
        texts: impl IntoIterator<Item = impl Into<WidgetText>>,
    ) {
        self.show_row(ui, texts, Sense::hover());
    }

    /// A row that can be clicked. Its first cell is coloured as a link.
    pub(in crate::window) fn link(
        &self,
        ui: &mut Ui,
        accessible_name: &str,
        texts: impl IntoIterator<Item = impl Into<WidgetText>>,
    ) -> Response {
        let response = self.show_row(ui, texts, Sense::click());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), accessible_name));
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn show_row(
        &self,
        ui: &mut Ui,
        texts: impl IntoIterator<Item = impl Into<WidgetText>>,
        sense: Sense,
    ) -> Response {
        // Rows touch each other, whatever the spacing around the table is.
        ui.add_space(-ui.spacing().item_spacing.y);
        let response = canvas(ui, theme::CONTROL_HEIGHT, sense);
        let rect = response.rect;
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let is_link = sense.senses_click();
        if is_link && (response.contains_pointer() || response.has_focus()) {
            ui.painter().rect_filled(rect, 0, theme::ACCENT_TINT);
        }
        ui.painter()
            .hline(rect.x_range(), rect.top(), Stroke::new(1.0, theme::LINE));
        for (index, (mut cell, text)) in self.cells(ui, rect).into_iter().zip(texts).enumerate() {
            cell.style_mut().override_font_id = Some(theme::regular(text_size::LABEL));
            if is_link && index == 0 {
                cell.visuals_mut().override_text_color = Some(theme::ACCENT);
            }
            cell.add(Label::new(text).truncate());
        }
        response
    }

    fn cells(&self, ui: &mut Ui, row: Rect) -> Vec<Ui> {
        let total_weight: f32 = self.columns.iter().map(|column| column.weight).sum();
        let mut cells = Vec::with_capacity(self.columns.len());
        let mut left = row.left();
        for column in &self.columns {
            let right = left + row.width() * column.weight / total_weight;
            let x_range = left + CELL_PADDING..=right - CELL_PADDING;
            let rect = Rect::from_x_y_ranges(x_range, row.y_range());
            cells.push(ui.new_child(UiBuilder::new().max_rect(rect).layout(column.layout)));
            left = right;
        }
        cells
    }
}
