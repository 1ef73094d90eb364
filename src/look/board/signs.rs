//! Signs on the board that need no words: a tick, a cross, a pointing hand and a guiding arrow.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use hanoi_core::puzzle::{Peg, State};

use super::geometry::{Figure, Geometry};
use crate::look::theme;

// The points of each line are in radii, from the centre of the circle.
const TICK: &[&[Vec2]] = &[&[vec2(-0.48, 0.02), vec2(-0.14, 0.38), vec2(0.5, -0.36)]];
const CROSS: &[&[Vec2]] = &[
    &[vec2(-0.4, -0.4), vec2(0.4, 0.4)],
    &[vec2(-0.4, 0.4), vec2(0.4, -0.4)],
];
const MIN_REFUSAL_RADIUS: f32 = 10.0;

// Each part of the hand has two opposite corners, in sizes of the hand, from the fingertip.
const FINGER: [Vec2; 2] = [vec2(-0.17, -0.15), vec2(0.17, 1.0)];
const PALM: [Vec2; 2] = [vec2(-0.17, 0.55), vec2(0.85, 1.45)];
const THUMB: [Vec2; 2] = [vec2(-0.5, 0.8), vec2(0.2, 1.15)];

/// Paints a tick, or else a cross, in a circle.
pub(crate) fn paint_verdict(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    is_right: bool,
    colour: Color32,
) {
    painter.circle_filled(centre, radius, colour);
    let lines = if is_right { TICK } else { CROSS };
    let stroke = Stroke::new(0.22 * radius, Color32::WHITE);
    for line in lines {
        let points = line.iter().map(|&offset| centre + offset * radius);
        painter.line(points.collect(), stroke);
    }
}

/// Paints a cross over the stack on which a piece was refused a place.
pub(crate) fn paint_refusal(painter: &Painter, geometry: &Geometry, state: State, peg: Peg) {
    let radius_in_levels = match geometry.figure() {
        Figure::Disk => 0.55,
        Figure::Ball => 0.34,
        // The smallest animal may be too small to measure by.
        Figure::Animal => 0.34 * geometry.levels_of(2),
    };
    let radius = (radius_in_levels * geometry.level_height()).max(MIN_REFUSAL_RADIUS);
    let centre = just_above_stack(geometry, state, peg) - vec2(0.0, 1.2 * radius);
    let colour = geometry.style.refusal_colour();
    paint_verdict(painter, centre, radius, false, colour);
}

/// Paints a hand whose finger presses a peg.
pub(crate) fn paint_press(painter: &Painter, geometry: &Geometry, peg: Peg) {
    let size = 0.14 * geometry.column_width();
    let on_base = geometry.base_rect().center().y + 0.15 * size;
    // Where the board stands at the foot of the screen, the hand moves up to be seen whole.
    let y = on_base.min(painter.clip_rect().bottom() - 1.6 * size);
    let fingertip = pos2(geometry.peg_x(peg), y);
    let ring = Stroke::new(0.1 * size, theme::ACCENT);
    painter.circle_stroke(fingertip, 0.42 * size, ring);

    // A white hand on a slightly larger dark one has a single outline round all its parts.
    for (fill, margin) in [(theme::INK, 0.06), (Color32::WHITE, 0.0)] {
        for corners in [FINGER, PALM, THUMB] {
            let part = Rect::from_points(&corners.map(|corner| fingertip + corner * size));
            painter.rect_filled(part.expand(margin * size), 0.24 * size, fill);
        }
    }
}

/// Paints an arrow from the top piece of one peg, over the pegs, and down onto another.
pub(crate) fn paint_guide(
    painter: &Painter,
    geometry: &Geometry,
    state: State,
    (from, to): (Peg, Peg),
) {
    let level = geometry.level_height();
    let tail = just_above_stack(geometry, state, from);
    let tip = just_above_stack(geometry, state, to);
    let neck = tip - vec2(0.0, 0.7 * level);
    let peak_y = geometry.hover_position(from).y - 0.3 * level;

    // A light edge sets the arrow off from the pegs that it runs along.
    let edge = Stroke::new(0.44 * level, theme::CARD);
    painter.add(arch(tail, neck, peak_y, edge));
    painter.circle_filled(tail, 0.35 * level, theme::CARD);

    let shaft = Stroke::new(0.22 * level, theme::ACCENT);
    painter.add(arch(tail, neck, peak_y, shaft));
    painter.circle_filled(tail, 0.24 * level, theme::ACCENT);

    let half_head = vec2(0.45 * level, 0.0);
    let head = vec![tip, neck - half_head, neck + half_head];
    let head_edge = Stroke::new(0.06 * level, theme::CARD);
    painter.add(Shape::convex_polygon(head, theme::ACCENT, head_edge));
}

fn arch(start: Pos2, end: Pos2, peak_y: f32, stroke: Stroke) -> CubicBezierShape {
    // A cubic curve reaches only three quarters of the way to its two control points.
    let control_above = |foot: Pos2| pos2(foot.x, foot.y + (peak_y - foot.y) / 0.75);
    let points = [start, control_above(start), control_above(end), end];
    CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke)
}

fn just_above_stack(geometry: &Geometry, state: State, peg: Peg) -> Pos2 {
    let level = geometry.level_height();
    let top_of_stack = match state.top(peg) {
        Some(piece) => {
            let height = geometry.levels_of(piece) * level;
            geometry.resting_position(state, piece).y - 0.5 * height
        }
        None => geometry.base_rect().top(),
    };
    pos2(geometry.peg_x(peg), top_of_stack - 0.2 * level)
}
