//! A white panel that holds one part of a page.

use eframe::egui::{Align, Frame, Layout, Stroke, Ui};

use super::{muted, section_heading};
use crate::window::theme::{self, radius, space};

pub(in crate::window) struct Card {
    title: Option<String>,
    description: Option<String>,
}

impl Card {
    pub(in crate::window) fn new() -> Self {
        Self {
            title: None,
            description: None,
        }
    }

    pub(in crate::window) fn titled(title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into()),
            description: None,
        }
    }

    /// Says in a sentence or two what the card is for.
    pub(in crate::window) fn description(mut self, text: impl Into<String>) -> Self {
        self.description = Some(text.into());
        self
    }

    /// Fills the available width.
    pub(in crate::window) fn show<T>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
        let card = ui.with_layout(Layout::top_down(Align::Min), |ui| {
            card_frame().show(ui, |ui| self.show_inside(ui, content))
        });
        card.inner.inner
    }

    fn show_inside<T>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = theme::ITEM_SPACING;
        if let Some(title) = self.title {
            section_heading(ui, title);
        }
        if let Some(description) = self.description {
            muted(ui, description);
        }
        content(ui)
    }
}

/// The background and border that cards, tiles and dialogs share.
pub(in crate::window) fn card_frame() -> Frame {
    Frame::new()
        .fill(theme::CARD)
        .stroke(Stroke::new(1.0, theme::LINE))
        .corner_radius(radius::CARD)
        .inner_margin(space::LARGE)
}
