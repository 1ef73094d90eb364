//! One piece, in the board's look.

use egui::{Align2, Painter, Pos2};
use hanoi_core::protocol::LookVersion;
use hanoi_core::puzzle::Piece;

use super::geometry::Figure;
use super::own_pictures::paint_picture;
use super::{Geometry, Style, ball_signs, first_look, second_look};
use crate::look::theme;

pub(crate) fn paint_piece(painter: &Painter, geometry: &Geometry, piece: Piece, centre: Pos2) {
    if let Some(picture) = geometry.style.pictures.of(piece) {
        return paint_picture(painter, geometry, piece, picture, centre);
    }
    match geometry.style.look_version {
        LookVersion::First => first_look::paint_piece(painter, geometry, piece, centre),
        LookVersion::Second => second_look::paint_piece(painter, geometry, piece, centre),
    }
    paint_sign_of_ball(painter, geometry, piece, centre);
}

pub(crate) fn paint_lifted_piece(
    painter: &Painter,
    geometry: &Geometry,
    piece: Piece,
    centre: Pos2,
) {
    if let Some(picture) = geometry.style.pictures.of(piece) {
        return paint_picture(painter, geometry, piece, picture, centre);
    }
    match geometry.style.look_version {
        LookVersion::First => first_look::paint_lifted_piece(painter, geometry, piece, centre),
        LookVersion::Second => second_look::paint_lifted_piece(painter, geometry, piece, centre),
    }
    paint_sign_of_ball(painter, geometry, piece, centre);
}

/// A number takes the sign's place.
fn paint_sign_of_ball(painter: &Painter, geometry: &Geometry, piece: Piece, centre: Pos2) {
    if geometry.figure() == Figure::Ball && !geometry.style.has_piece_numbers {
        ball_signs::paint_sign(painter, geometry, piece, centre);
    }
}

/// Writes a piece's number in a white circle.
pub(super) fn paint_number(
    painter: &Painter,
    style: Style,
    piece: Piece,
    centre: Pos2,
    radius: f32,
) {
    painter.circle_filled(centre, radius, theme::CARD);
    let font = theme::strong((1.5 * radius).round().max(1.0));
    let colour = style.ink(theme::INK);
    painter.text(centre, Align2::CENTER_CENTER, piece, font, colour);
}
