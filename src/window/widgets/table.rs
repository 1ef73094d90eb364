//! A table that always fits its width.

use eframe::egui::{
    Align, Label, Layout, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, WidgetInfo,
    WidgetText, accesskit::Role, vec2,
};

use crate::window::theme;

const ROW_HEIGHT: f32 = 32.0;
const HEADER_HEIGHT: f32 = 24.0;

#[derive(Clone, Copy)]
pub(in crate::window) struct Heading {
    title: &'static str,
    /// The column's share of the width, against the others'.
    weight: f32,
    align: Align,
    definition: &'static str,
}

impl Heading {
    pub(in crate::window) const fn text(title: &'static str, weight: f32) -> Self {
        Self {
            title,
            weight,
            align: Align::Min,
            definition: "",
        }
    }

    pub(in crate::window) const fn number(
        title: &'static str,
        weight: f32,
        definition: &'static str,
    ) -> Self {
        Self {
            title,
            weight,
            align: Align::Max,
            definition,
        }
    }
}

pub(in crate::window) struct Table<const COLUMNS: usize> {
    headings: [Heading; COLUMNS],
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    /// Draws the header.
    pub(in crate::window) fn begin(ui: &mut Ui, headings: [Heading; COLUMNS]) -> Self {
        ui.spacing_mut().item_spacing.y = 0.0;
        let table = Self { headings };
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEADER_HEIGHT), Sense::hover());
        for (heading, mut cell) in table.cells(ui, rect.shrink2(vec2(0.0, 2.0)), Layout::bottom_up)
        {
            let title = cell.add(
                Label::new(
                    RichText::new(heading.title)
                        .font(theme::strong(12.5))
                        .color(theme::MUTED),
                )
                .extend(),
            );
            if !heading.definition.is_empty() {
                title.on_hover_text(heading.definition);
            }
        }
        table
    }

    fn cells(&self, ui: &mut Ui, row: Rect, layout: fn(Align) -> Layout) -> Vec<(Heading, Ui)> {
        let (total, mut left) = (
            self.headings
                .iter()
                .map(|heading| heading.weight)
                .sum::<f32>(),
            row.left(),
        );
        let cell = |heading: &Heading| {
            let width = row.width() * heading.weight / total;
            left += width;
            let rect = Rect::from_x_y_ranges(left - width + 6.0..=left - 6.0, row.y_range());
            (
                *heading,
                ui.new_child(
                    UiBuilder::new()
                        .max_rect(rect)
                        .layout(layout(heading.align)),
                ),
            )
        };
        self.headings.iter().map(cell).collect()
    }

    pub(in crate::window) fn row(&self, ui: &mut Ui, texts: [impl Into<WidgetText>; COLUMNS]) {
        self.any_row(ui, texts, Sense::hover());
    }

    /// A row that can be clicked. `name` is for screen readers.
    pub(in crate::window) fn link(
        &self,
        ui: &mut Ui,
        name: &str,
        texts: [impl Into<WidgetText>; COLUMNS],
    ) -> Response {
        let response = self.any_row(ui, texts, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        response.on_hover_cursor(eframe::egui::CursorIcon::PointingHand)
    }

    fn any_row(
        &self,
        ui: &mut Ui,
        texts: [impl Into<WidgetText>; COLUMNS],
        sense: Sense,
    ) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        if sense.senses_click() && (response.contains_pointer() || response.has_focus()) {
            ui.painter().rect_filled(rect, 0, theme::ACCENT_TINT);
        }
        ui.painter()
            .hline(rect.x_range(), rect.top(), Stroke::new(1.0, theme::LINE));
        let sideways = |align| {
            if align == Align::Max {
                Layout::right_to_left(Align::Center)
            } else {
                Layout::left_to_right(Align::Center)
            }
        };
        for ((_, mut cell), text) in self.cells(ui, rect, sideways).into_iter().zip(texts) {
            cell.style_mut().override_font_id = Some(theme::regular(14.0));
            cell.add(Label::new(text).truncate());
        }
        response
    }
}
