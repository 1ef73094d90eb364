//! A row of headline figures.

use eframe::egui::{RichText, Ui};

use super::{card_frame, columns, one_line, small};
use crate::window::theme::{self, space, text_size};

pub(in crate::window) struct Tile {
    title: String,
    value: String,
    note: String,
    tooltip: Option<String>,
}

impl Tile {
    /// `note` stands below the value and gives its scale, such as "of 100".
    pub(in crate::window) fn new(
        title: impl Into<String>,
        value: impl Into<String>,
        note: impl Into<String>,
    ) -> Self {
        Self {
            title: title.into(),
            value: value.into(),
            note: note.into(),
            tooltip: None,
        }
    }

    pub(in crate::window) fn tooltip(mut self, text: impl Into<String>) -> Self {
        self.tooltip = Some(text.into());
        self
    }

    fn show(&self, ui: &mut Ui) {
        let title = RichText::new(&self.title).font(theme::strong(text_size::LABEL));
        let value = RichText::new(&self.value).font(theme::strong(text_size::FIGURE));
        let tile = card_frame().inner_margin(space::MEDIUM).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = space::TIGHT / 2.0;
            one_line(ui, title);
            one_line(ui, value.color(theme::ACCENT));
            small(ui, &self.note);
        });
        if let Some(tooltip) = &self.tooltip {
            tile.response.on_hover_text(tooltip);
        }
    }
}

/// Shares the width equally among the tiles.
pub(in crate::window) fn tiles(ui: &mut Ui, tiles: &[Tile]) {
    columns(ui, tiles.len(), |columns| {
        for (column, tile) in columns.iter_mut().zip(tiles) {
            tile.show(column);
        }
    });
}
