//! One piece: a disk, a ball or an animal. Lengths are shares of the piece's height.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use hanoi_core::puzzle::{Piece, PieceColour};

use super::animals;
use super::palette::shade_of;
use super::solid::{Lighting, Solid, stop};
use crate::look::board::geometry::{Figure, Geometry};
use crate::look::board::pieces::paint_number;

// Outlines are in levels, so that all the pieces of a board have the same.
const OUTLINE_WIDTH: f32 = 0.026;
const HIGH_CONTRAST_OUTLINE_WIDTH: f32 = 0.07;
const EXTRA_OUTLINE_WHEN_LIFTED: f32 = 0.035;

const DISK_CORNER_RADIUS: f32 = 0.44;
const DISK_LIGHTING: Lighting = Lighting {
    across: &[
        stop(0.0, -0.1),
        stop(0.1, 0.0),
        stop(0.32, 0.08),
        stop(0.6, 0.0),
        stop(0.88, -0.04),
        stop(1.0, -0.15),
    ],
    down: &[
        stop(0.0, 0.14),
        stop(0.13, 0.32),
        stop(0.4, 0.02),
        stop(0.7, -0.03),
        stop(1.0, -0.24),
    ],
};
const BALL_LIGHTING: Lighting = Lighting {
    across: &[
        stop(0.0, -0.06),
        stop(0.15, 0.04),
        stop(0.35, 0.09),
        stop(0.6, 0.02),
        stop(0.85, -0.08),
        stop(1.0, -0.18),
    ],
    down: &[
        stop(0.0, 0.12),
        stop(0.25, 0.16),
        stop(0.6, -0.02),
        stop(1.0, -0.24),
    ],
};

pub(in crate::look::board) fn paint_piece(
    painter: &Painter,
    geometry: &Geometry,
    piece: Piece,
    centre: Pos2,
) {
    PlacedPiece::new(geometry, piece, centre).paint(painter, 0.0);
}

/// A lifted piece has a heavier outline. A lifted disk or ball also has a shadow.
pub(in crate::look::board) fn paint_lifted_piece(
    painter: &Painter,
    geometry: &Geometry,
    piece: Piece,
    centre: Pos2,
) {
    let placed = PlacedPiece::new(geometry, piece, centre);
    if geometry.figure() != Figure::Animal {
        let height = placed.rect.height();
        let below = placed.rect.translate(vec2(0.0, 0.16 * height));
        paint_shadow(painter, below, height / 2.0, 0.1 * height);
    }
    placed.paint(painter, EXTRA_OUTLINE_WHEN_LIFTED);
}

struct PlacedPiece<'a> {
    geometry: &'a Geometry,
    piece: Piece,
    rect: Rect,
}

impl<'a> PlacedPiece<'a> {
    fn new(geometry: &'a Geometry, piece: Piece, centre: Pos2) -> Self {
        let rect = Rect::from_center_size(centre, geometry.piece_size(piece));
        Self {
            geometry,
            piece,
            rect,
        }
    }

    fn paint(&self, painter: &Painter, extra_outline_width: f32) {
        let style = self.geometry.style;
        let outline_width = self.outline_width(extra_outline_width);
        match self.geometry.figure() {
            Figure::Disk => self.paint_disk(painter, outline_width),
            Figure::Ball => self.paint_ball(painter, outline_width),
            Figure::Animal => {
                animals::sketch_of(self.piece).paint(painter, self.rect, style, outline_width);
            }
        }
        if style.has_piece_numbers {
            self.paint_number(painter);
        }
    }

    /// In points.
    fn outline_width(&self, extra_width: f32) -> f32 {
        let usual_width = if self.geometry.style.has_high_contrast {
            HIGH_CONTRAST_OUTLINE_WIDTH
        } else {
            OUTLINE_WIDTH
        };
        ((usual_width + extra_width) * self.geometry.level_height()).max(1.0)
    }

    fn colour(&self) -> PieceColour {
        self.geometry.appearance.piece_colour(self.piece)
    }

    fn paint_disk(&self, painter: &Painter, outline_width: f32) {
        self.paint_solid(painter, DISK_CORNER_RADIUS, DISK_LIGHTING, outline_width);
    }

    fn paint_ball(&self, painter: &Painter, outline_width: f32) {
        self.paint_solid(painter, 0.5, BALL_LIGHTING, outline_width);
        if !self.geometry.style.has_high_contrast {
            let centre = self.rect.lerp_inside(vec2(0.35, 0.25));
            let radii = vec2(0.12, 0.08) * self.rect.height();
            painter.add(Shape::ellipse_filled(
                centre,
                radii,
                Color32::from_white_alpha(70),
            ));
        }
    }

    fn paint_solid(
        &self,
        painter: &Painter,
        corner_radius: f32,
        lighting: Lighting,
        outline_width: f32,
    ) {
        let solid = Solid {
            rect: self.rect,
            corner_radius: corner_radius * self.rect.height(),
            colour: shade_of(self.colour()),
            lighting,
        };
        solid.paint_surface(painter, self.geometry.style);
        if self.colour() == PieceColour::StripedRed {
            self.paint_stripes(painter, solid.corner_radius);
        }
        solid.paint_outline(painter, self.geometry.style, outline_width);
    }

    /// The stripes stop short of the rounded ends, so that none sticks out.
    fn paint_stripes(&self, painter: &Painter, corner_radius: f32) {
        let height = self.rect.height();
        let spacing = 0.42 * height;
        let half_stripe = vec2(0.14, -0.46) * height;
        let stroke = Stroke::new(0.12 * height, Color32::WHITE);
        let room_each_side = self.rect.width() / 2.0 - corner_radius;
        let count_each_side = (room_each_side / spacing).max(0.0) as i32;
        for index in -count_each_side..=count_each_side {
            let middle = self.rect.center() + vec2(index as f32 * spacing, 0.0);
            painter.line_segment([middle - half_stripe, middle + half_stripe], stroke);
        }
    }

    fn paint_number(&self, painter: &Painter) {
        let figure = self.geometry.figure();
        let centre = match figure {
            Figure::Disk | Figure::Ball => self.rect.center(),
            // On its flank, clear of the face.
            Figure::Animal => self.rect.lerp_inside(vec2(0.36, 0.5)),
        };
        let radius_in_levels = match figure {
            Figure::Disk => 0.37,
            // Enough of the ball must be left to show its colour.
            Figure::Ball => 0.25,
            Figure::Animal => 0.16 + 0.14 * self.geometry.levels_of(self.piece),
        };
        let radius = radius_in_levels * self.geometry.level_height();
        paint_number(painter, self.geometry.style, self.piece, centre, radius);
    }
}

/// A soft shadow, made of a few faint layers.
fn paint_shadow(painter: &Painter, rect: Rect, corner_radius: f32, blur: f32) {
    const LAYER: Color32 = Color32::from_black_alpha(12);
    for share in [0.0, 0.5, 1.0] {
        let spread = share * blur;
        painter.rect_filled(rect.expand(spread), corner_radius + spread, LAYER);
    }
}
