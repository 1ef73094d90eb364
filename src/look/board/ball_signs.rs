//! The sign on each ball, by which it can be told from the others without its colour.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use hanoi_core::puzzle::{Piece, PieceColour};

use super::Geometry;
use crate::look::theme;

pub(super) fn paint_sign(painter: &Painter, geometry: &Geometry, ball: Piece, centre: Pos2) {
    let radius = 0.27 * geometry.piece_size(ball).y;
    let ink = match geometry.appearance.piece_colour(ball) {
        PieceColour::Yellow | PieceColour::Pink => theme::INK,
        _ => Color32::WHITE,
    };
    let stroke = Stroke::new(0.42 * radius, ink);
    let bar = |half: Vec2| Shape::line_segment([centre - half, centre + half], stroke);
    painter.extend(match ball {
        1 => vec![Shape::circle_stroke(centre, 0.6 * radius, stroke)],
        2 => vec![triangle(centre, 1.1 * radius, ink)],
        3 => {
            let square = Rect::from_center_size(centre, Vec2::splat(1.45 * radius));
            vec![Shape::rect_filled(square, 0.0, ink)]
        }
        4 => vec![bar(vec2(radius, 0.0)), bar(vec2(0.0, radius))],
        _ => vec![bar(vec2(radius, 0.0))],
    });
}

fn triangle(centre: Pos2, radius: f32, ink: Color32) -> Shape {
    let corner = |turns: f32| centre + radius * Vec2::angled(TAU * (turns - 0.25));
    let corners = [0.0, 1.0 / 3.0, 2.0 / 3.0].map(corner);
    Shape::convex_polygon(corners.into(), ink, Stroke::NONE)
}
