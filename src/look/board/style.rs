//! The choices of a protocol, and the accommodations, that change how a board is drawn.

use egui::Color32;
use hanoi_core::protocol::{Accommodations, Look, LookVersion};

use super::PiecePictures;
use crate::look::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) look_version: LookVersion,
    /// The board is seen from across the table.
    pub(crate) is_mirrored: bool,
    /// Animals on islands take the place of pieces on pegs.
    pub(crate) has_animals: bool,
    pub(crate) pictures: PiecePictures,
    pub(crate) has_piece_numbers: bool,
    pub(crate) has_high_contrast: bool,
    /// Pieces jump to their places, and do not glide.
    pub(crate) has_reduced_motion: bool,
}

/// The style of the examiner's pages.
impl Default for Style {
    fn default() -> Self {
        Self {
            look_version: LookVersion::Second,
            is_mirrored: false,
            has_animals: false,
            pictures: PiecePictures::default(),
            has_piece_numbers: false,
            has_high_contrast: false,
            has_reduced_motion: false,
        }
    }
}

impl Style {
    pub(crate) fn for_participant(
        look_version: LookVersion,
        look: Look,
        accommodations: Accommodations,
        pictures: PiecePictures,
    ) -> Self {
        Self {
            look_version,
            is_mirrored: false,
            has_animals: look == Look::Animals,
            pictures,
            has_piece_numbers: accommodations.numbered_disks,
            has_high_contrast: accommodations.high_contrast,
            has_reduced_motion: accommodations.reduced_motion,
        }
    }

    /// This colour, unless high contrast calls for black.
    pub(super) fn ink(self, usual: Color32) -> Color32 {
        if self.has_high_contrast {
            Color32::BLACK
        } else {
            usual
        }
    }

    /// The animals are for children, who are corrected in a gentler colour.
    pub(crate) fn refusal_colour(self) -> Color32 {
        if self.has_animals {
            theme::CAUTION
        } else {
            theme::BAD
        }
    }
}
