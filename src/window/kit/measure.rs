//! Lengths that are known only after drawing, and are kept to lay out what is drawn later.

use eframe::egui::{Id, Ui};

/// A smaller change than this is only rounding.
const TOLERANCE: f32 = 0.5;

/// Keeps a length for later in this frame.
pub(super) fn remember(ui: &Ui, id: Id, length: f32) {
    ui.data_mut(|data| data.insert_temp(id, length));
}

/// Keeps a length, and asks for another frame if this one was laid out with a different length.
pub(super) fn remember_for_next_frame(ui: &Ui, id: Id, length: f32) {
    if (remembered(ui, id) - length).abs() > TOLERANCE {
        remember(ui, id, length);
        ui.request_repaint();
    }
}

/// Returns 0 for a length that has not been measured yet.
pub(super) fn remembered(ui: &Ui, id: Id) -> f32 {
    ui.data(|data| data.get_temp(id)).unwrap_or_default()
}
