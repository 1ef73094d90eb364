//! What the pieces rest on, in the board's look, and the numbers under it.

use egui::{Align2, Painter, Rect, pos2};
use hanoi_core::protocol::LookVersion;

use super::{Geometry, first_look, second_look};
use crate::look::theme;

pub(crate) fn paint_stand(painter: &Painter, geometry: &Geometry) {
    match geometry.style.look_version {
        LookVersion::First => first_look::paint_stand(painter, geometry),
        LookVersion::Second => second_look::paint_stand(painter, geometry),
    }
}

/// Writes the key of each peg in a strip under the board.
pub(crate) fn paint_peg_numbers(painter: &Painter, geometry: &Geometry, strip: Rect) {
    let font = theme::strong((0.61 * strip.height()).round());
    let colour = geometry.style.ink(theme::MUTED);
    for peg in geometry.all_pegs() {
        let centre = pos2(geometry.peg_x(peg), strip.center().y);
        let number = peg.index() + 1;
        painter.text(centre, Align2::CENTER_CENTER, number, font.clone(), colour);
    }
}
