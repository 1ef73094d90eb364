//! Showing, without words, which pieces a refused move was about.

use egui::{Painter, Rect, Stroke, StrokeKind, pos2, vec2};
use hanoi_core::puzzle::{Peg, Piece, State};

use super::geometry::Figure;
use super::{Geometry, paint_piece, paint_verdict};

const GHOST_OPACITY: f32 = 0.45;

/// Paints a pale copy of the refused piece where it would have landed, and crosses it out.
/// That piece and those in its way are ringed.
pub(crate) fn paint_clash(
    painter: &Painter,
    geometry: &Geometry,
    state: State,
    from: Peg,
    to: Peg,
) {
    let Some(refused) = state.top(from) else {
        return;
    };
    let colour = geometry.style.refusal_colour();
    let level = geometry.level_height();
    let resting_rect = |piece| {
        Rect::from_center_size(
            geometry.resting_position(state, piece),
            geometry.piece_size(piece),
        )
    };
    let in_the_way = state.top(to);
    let landing_y = in_the_way.map_or(geometry.base_rect().top(), |piece| {
        resting_rect(piece).top()
    });

    let size = geometry.piece_size(refused);
    let ghost_centre = pos2(geometry.peg_x(to), landing_y) - vec2(0.0, 0.5 * size.y + 0.15 * level);
    let mut pale = painter.clone();
    pale.multiply_opacity(GHOST_OPACITY);
    paint_piece(&pale, geometry, refused, ghost_centre);

    let ring = Stroke::new((0.07 * level).clamp(2.5, 6.0), colour);
    for piece in obstacles(geometry, state, refused, to)
        .into_iter()
        .chain([refused])
    {
        let rect = resting_rect(piece).expand(ring.width);
        let roundness = if geometry.figure() == Figure::Ball {
            0.5
        } else {
            0.3
        };
        painter.rect_stroke(rect, roundness * rect.height(), ring, StrokeKind::Outside);
    }
    let radius = (0.3 * size.y).clamp(12.0, 0.12 * geometry.column_width().max(100.0));
    paint_verdict(painter, ghost_centre, radius, false, colour);
}

/// A smaller disk on top, or all the balls of a full peg.
fn obstacles(geometry: &Geometry, state: State, refused: Piece, to: Peg) -> Vec<Piece> {
    match geometry.appearance.peg_capacity(to) {
        Some(capacity) if state.height(to) >= capacity.into() => state.stack(to),
        Some(_) => Vec::new(),
        None => Vec::from_iter(state.top(to).filter(|top| *top < refused)),
    }
}
