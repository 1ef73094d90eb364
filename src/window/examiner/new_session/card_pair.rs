//! Two cards side by side, of which the shorter is stretched to the other's height.

use eframe::egui::{Id, Ui};

use crate::window::kit::Card;

pub(super) struct CardPair {
    id: Id,
    /// The height of the taller content in the last frame.
    last_height: f32,
    height: f32,
}

impl CardPair {
    pub(super) fn new(ui: &Ui) -> Self {
        let id = ui.scope_id().with("card pair");
        Self {
            id,
            last_height: ui.data(|data| data.get_temp(id)).unwrap_or_default(),
            height: 0.0,
        }
    }

    pub(super) fn show_card<T>(
        &mut self,
        ui: &mut Ui,
        title: &str,
        content: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        Card::titled(title).show(ui, |ui| {
            let shown = ui.scope(content);
            let rect = shown.response.rect;
            ui.expand_to_include_y(rect.top() + self.last_height);
            self.height = self.height.max(rect.height().round());
            shown.inner
        })
    }

    /// Keeps the height for the next frame.
    pub(super) fn finish(self, ui: &Ui) {
        if self.height != self.last_height {
            ui.data_mut(|data| data.insert_temp(self.id, self.height));
            ui.request_repaint();
        }
    }
}
