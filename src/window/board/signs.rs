//! Signs that need no words.

use eframe::egui::{Color32, Painter, Pos2, Shape, Stroke, pos2, vec2};

use super::{Geometry, Style};
use crate::window::theme;
use hanoi_core::puzzle::{Peg, State};

/// A tick, or else a cross, in a circle.
pub(in crate::window) fn paint_verdict(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    is_right: bool,
    colour: Color32,
) {
    let strokes: &[&[(f32, f32)]] = if is_right {
        &[&[(-0.48, 0.02), (-0.14, 0.38), (0.5, -0.36)]]
    } else {
        &[&[(-0.4, -0.4), (0.4, 0.4)], &[(-0.4, 0.4), (0.4, -0.4)]]
    };
    painter.circle_filled(centre, radius, colour);
    for stroke in strokes {
        painter.line(
            stroke
                .iter()
                .map(|&(x, y)| centre + vec2(x, y) * radius)
                .collect(),
            Stroke::new(0.22 * radius, Color32::WHITE),
        );
    }
}

/// Just above whatever is on the peg.
fn above(geometry: &Geometry, state: State, peg: Peg) -> Pos2 {
    let top = state.top(peg).map_or(geometry.base().top(), |disk| {
        geometry.resting(state, disk).y - 0.5 * geometry.disk_height
    });
    pos2(geometry.peg_x(peg), top - 0.2 * geometry.disk_height)
}

impl Style {
    /// Children are told gently.
    pub(in crate::window) fn refusal_colour(self) -> Color32 {
        if self.animals {
            theme::CAUTION
        } else {
            theme::BAD
        }
    }
}

pub(in crate::window) fn paint_refusal(
    painter: &Painter,
    geometry: &Geometry,
    state: State,
    peg: Peg,
) {
    let radius =
        (if geometry.style.animals { 0.34 } else { 0.55 } * geometry.disk_height).max(10.0);
    paint_verdict(
        painter,
        above(geometry, state, peg) - vec2(0.0, 1.2 * radius),
        radius,
        false,
        geometry.style.refusal_colour(),
    );
}

/// A hand whose finger presses a peg.
pub(in crate::window) fn paint_press(painter: &Painter, geometry: &Geometry, peg: Peg) {
    let size = 0.17 * geometry.column_width();
    let tip = pos2(
        geometry.peg_x(peg),
        geometry.base().center().y + 0.15 * size,
    );
    painter.circle_stroke(tip, 0.42 * size, Stroke::new(0.1 * size, theme::ACCENT));
    let parts = [
        [(-0.17, -0.15), (0.17, 1.0)],
        [(-0.17, 0.55), (0.85, 1.45)],
        [(-0.5, 0.8), (0.2, 1.15)],
    ];
    for (fill, margin) in [(theme::INK, 0.06), (Color32::WHITE, 0.0)] {
        for corners in parts {
            let part =
                eframe::egui::Rect::from_points(&corners.map(|(x, y)| tip + vec2(x, y) * size));
            painter.rect_filled(part.expand(margin * size), 0.24 * size, fill);
        }
    }
}

/// An arrow from the top disk of one peg, over the pegs, and down onto another.
pub(in crate::window) fn paint_guide(
    painter: &Painter,
    geometry: &Geometry,
    state: State,
    (from, to): (Peg, Peg),
) {
    let height = geometry.disk_height;
    let (tail, tip, sky) = (
        above(geometry, state, from),
        above(geometry, state, to),
        geometry.hovering(from).y - 0.3 * height,
    );
    let neck = tip - vec2(0.0, 0.7 * height);
    // A cubic curve reaches only three quarters of the way to its two middle points.
    let peak = |end: Pos2| pos2(end.x, end.y + (sky - end.y) / 0.75);
    let curve = eframe::egui::epaint::CubicBezierShape::from_points_stroke(
        [tail, peak(tail), peak(neck), neck],
        false,
        Color32::TRANSPARENT,
        Stroke::new(0.22 * height, theme::ACCENT),
    );
    // A light edge sets it off from the pegs that it runs along.
    let edge = Stroke::new(0.44 * height, theme::CARD);
    painter.add(eframe::egui::epaint::CubicBezierShape {
        stroke: edge.into(),
        ..curve.clone()
    });
    painter.circle_filled(tail, 0.35 * height, theme::CARD);
    painter.add(curve);
    painter.circle_filled(tail, 0.24 * height, theme::ACCENT);
    painter.add(Shape::convex_polygon(
        vec![
            tip,
            neck - vec2(0.45 * height, 0.0),
            neck + vec2(0.45 * height, 0.0),
        ],
        theme::ACCENT,
        Stroke::new(0.06 * height, theme::CARD),
    ));
}
