//! The first release's look: flat disks on thin pegs, and animals of one height.
//!
//! Studies that began with it rely on it, so it must not change by a pixel.

mod animals;
mod pieces;
mod stand;

use egui::{Vec2, vec2};
use hanoi_core::puzzle::Piece;

use super::proportions::Proportions;
pub(super) use pieces::{paint_lifted_piece, paint_piece};
pub(super) use stand::paint_stand;

pub(super) const PROPORTIONS: Proportions = Proportions {
    peg_tip: 0.45,
    peg_radius: 0.022,
    base_thickness: 0.32,
    base_margin: 0.03,
    piece_height: 0.94,
    narrowest_disk_width: 0.26,
    disk_width_range: 0.62,
    animal_size,
    max_animal_width: 0.8,
    room_over_animals: 0.45,
    island_thickness: 0.64,
};

fn animal_size(piece: Piece) -> Vec2 {
    vec2(0.45 + 0.8 * f32::from(piece), 1.0)
}
