//! One piece: a disk, a ball or an animal. Lengths are shares of the piece's height.

use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};
use hanoi_core::puzzle::{Piece, PieceColour};

use super::animals::paint_animal;
use crate::look::board::geometry::{Figure, Geometry};
use crate::look::board::pieces::paint_number;

const OUTLINE: Color32 = Color32::from_rgb(44, 50, 60);
const OUTLINE_WIDTH: f32 = 0.035;
const HIGH_CONTRAST_OUTLINE_WIDTH: f32 = 0.08;
const EXTRA_OUTLINE_WHEN_LIFTED: f32 = 0.065;

/// All but the striped red are Okabe and Ito's palette, which colour-blind people can tell apart.
fn shade_of(colour: PieceColour) -> Color32 {
    match colour {
        PieceColour::Yellow => Color32::from_rgb(240, 228, 66),
        PieceColour::SkyBlue => Color32::from_rgb(86, 180, 233),
        PieceColour::Vermilion => Color32::from_rgb(213, 94, 0),
        PieceColour::Green => Color32::from_rgb(0, 158, 115),
        PieceColour::Blue => Color32::from_rgb(0, 98, 168),
        PieceColour::Orange => Color32::from_rgb(230, 159, 0),
        PieceColour::Pink => Color32::from_rgb(204, 121, 167),
        PieceColour::StripedRed => Color32::from_rgb(214, 72, 40),
    }
}

pub(in crate::look::board) fn paint_piece(
    painter: &Painter,
    geometry: &Geometry,
    piece: Piece,
    centre: Pos2,
) {
    PlacedPiece::new(geometry, piece, centre).paint(painter, 0.0);
}

/// A lifted disk or ball has a shadow and a heavier outline.
pub(in crate::look::board) fn paint_lifted_piece(
    painter: &Painter,
    geometry: &Geometry,
    piece: Piece,
    centre: Pos2,
) {
    let placed = PlacedPiece::new(geometry, piece, centre);
    if geometry.figure() == Figure::Animal {
        placed.paint(painter, 0.0);
    } else {
        placed.paint_shadow(painter);
        placed.paint(painter, EXTRA_OUTLINE_WHEN_LIFTED);
    }
}

struct PlacedPiece<'a> {
    geometry: &'a Geometry,
    piece: Piece,
    centre: Pos2,
    rect: Rect,
}

impl<'a> PlacedPiece<'a> {
    fn new(geometry: &'a Geometry, piece: Piece, centre: Pos2) -> Self {
        Self {
            geometry,
            piece,
            centre,
            rect: Rect::from_center_size(centre, geometry.piece_size(piece)),
        }
    }

    fn paint(&self, painter: &Painter, extra_outline_width: f32) {
        let outline = self.outline(extra_outline_width);
        match self.geometry.figure() {
            Figure::Disk | Figure::Ball => self.paint_disk_or_ball(painter, outline),
            Figure::Animal => paint_animal(painter, self.rect, self.piece, outline),
        }
        if self.geometry.style.has_piece_numbers {
            self.paint_number(painter);
        }
    }

    fn outline(&self, extra_width: f32) -> Stroke {
        let style = self.geometry.style;
        let usual_width = if style.has_high_contrast {
            HIGH_CONTRAST_OUTLINE_WIDTH
        } else {
            OUTLINE_WIDTH
        };
        let width = (usual_width + extra_width) * self.rect.height();
        Stroke::new(width.max(1.0), style.ink(OUTLINE))
    }

    fn corner_radius(&self) -> f32 {
        if self.geometry.figure() == Figure::Ball {
            // egui limits a radius to half the side, which makes a circle of any square.
            self.rect.height()
        } else {
            0.36 * self.rect.height()
        }
    }

    fn paint_shadow(&self, painter: &Painter) {
        let height = self.rect.height();
        let below = self.rect.translate(vec2(0.0, 0.22 * height));
        let colour = Color32::from_black_alpha(46);
        painter.rect_filled(below.expand(0.06 * height), self.corner_radius(), colour);
    }

    fn paint_disk_or_ball(&self, painter: &Painter, outline: Stroke) {
        let colour = self.geometry.appearance.piece_colour(self.piece);
        painter.rect_filled(self.rect, self.corner_radius(), shade_of(colour));
        if colour == PieceColour::StripedRed {
            self.paint_stripes(painter);
        }
        painter.rect_stroke(self.rect, self.corner_radius(), outline, StrokeKind::Inside);
    }

    /// The stripes stop short of the rounded ends, so that none sticks out.
    fn paint_stripes(&self, painter: &Painter) {
        let height = self.rect.height();
        let spacing = 0.42 * height;
        let half_stripe = vec2(0.14 * height, -0.47 * height);
        let stroke = Stroke::new(0.12 * height, Color32::WHITE);
        let room_each_side = self.rect.width() / 2.0 - self.corner_radius();
        let count_each_side = (room_each_side / spacing).max(0.0) as i32;
        for index in -count_each_side..=count_each_side {
            let middle = self.rect.center() + vec2(index as f32 * spacing, 0.0);
            painter.line_segment([middle - half_stripe, middle + half_stripe], stroke);
        }
    }

    fn paint_number(&self, painter: &Painter) {
        let height = self.rect.height();
        let figure = self.geometry.figure();
        let centre = match figure {
            Figure::Disk | Figure::Ball => self.centre,
            // In the middle it would hide the face.
            Figure::Animal => self.rect.right_center() + vec2(0.1, 0.15) * height,
        };
        let radius = match figure {
            Figure::Disk => 0.38 * height,
            // Enough of the ball must be left to show its colour.
            Figure::Ball => 0.25 * height,
            Figure::Animal => 0.3 * height,
        };
        paint_number(painter, self.geometry.style, self.piece, centre, radius);
    }
}
