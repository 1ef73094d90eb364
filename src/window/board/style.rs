//! The choices of a protocol, and the accommodations, that change how a board is drawn.

use eframe::egui::Color32;

use crate::window::theme;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::window) struct Style {
    /// The board is seen from across the table.
    #[deprecated(note = "rename: is_mirrored")]
    pub(in crate::window) mirrored: bool,
    /// Animals on islands take the place of pieces on pegs.
    #[deprecated(note = "rename: has_animals")]
    pub(in crate::window) animals: bool,
    #[deprecated(note = "rename: has_piece_numbers")]
    pub(in crate::window) numbered: bool,
    #[deprecated(note = "rename: has_high_contrast")]
    pub(in crate::window) high_contrast: bool,
    /// Pieces jump to their places, and do not glide.
    #[deprecated(note = "rename: has_reduced_motion")]
    pub(in crate::window) still: bool,
}

impl Style {
    /// This colour, unless high contrast calls for black.
    pub(super) fn ink(self, usual: Color32) -> Color32 {
        if self.high_contrast {
            Color32::BLACK
        } else {
            usual
        }
    }

    /// The animals are for children, who are corrected in a gentler colour.
    pub(in crate::window) fn refusal_colour(self) -> Color32 {
        if self.animals {
            theme::CAUTION
        } else {
            theme::BAD
        }
    }
}
