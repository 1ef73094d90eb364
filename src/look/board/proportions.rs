//! The measures in which the looks differ. `Geometry` works out every position from them.

use egui::Vec2;
use hanoi_core::protocol::LookVersion;
use hanoi_core::puzzle::Piece;

use super::{first_look, second_look};

/// Heights are in levels. Widths are shares of a column's width, unless they say otherwise.
pub(super) struct Proportions {
    /// The part of a peg that shows above a full stack.
    pub(super) peg_tip: f32,
    pub(super) peg_radius: f32,
    pub(super) base_thickness: f32,
    /// The space at each end of the base.
    pub(super) base_margin: f32,
    /// Of a disk or a ball. What is left of a level is the gap between stacked pieces.
    pub(super) piece_height: f32,
    pub(super) narrowest_disk_width: f32,
    /// How much wider the widest disk is.
    pub(super) disk_width_range: f32,
    /// The width and the height of an animal, both in levels.
    pub(super) animal_size: fn(Piece) -> Vec2,
    pub(super) max_animal_width: f32,
    /// What `peg_tip` is to disks.
    pub(super) room_over_animals: f32,
    /// From the animals' feet to the bottom of the water, in heights of the largest animal.
    pub(super) island_thickness: f32,
}

impl Proportions {
    pub(super) fn of(look_version: LookVersion) -> &'static Self {
        match look_version {
            LookVersion::First => &first_look::PROPORTIONS,
            LookVersion::Second => &second_look::PROPORTIONS,
        }
    }
}
