//! The second look: shaded disks on a wooden stand, and animals that grow in height and in width.

mod animals;
mod islands;
mod palette;
mod pieces;
mod sketch;
mod solid;
mod stand;

use super::proportions::Proportions;
pub(crate) use palette::shade_of;
pub(super) use pieces::{paint_lifted_piece, paint_piece};
pub(super) use stand::paint_stand;

pub(super) const PROPORTIONS: Proportions = Proportions {
    peg_tip: 0.45,
    peg_radius: 0.036,
    base_thickness: 0.62,
    base_margin: 0.045,
    piece_height: 0.99,
    narrowest_disk_width: 0.25,
    disk_width_range: 0.58,
    animal_size: animals::size_in_levels,
    max_animal_width: 0.68,
    room_over_animals: 0.0,
    island_thickness: 0.46,
};
