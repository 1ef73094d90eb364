//! What a colour means.

use eframe::egui::{Color32, RichText};

use crate::window::theme;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::window) enum Tone {
    Neutral,
    Info,
    Good,
    Caution,
    Bad,
}

impl Tone {
    pub(in crate::window) fn text_colour(self) -> Color32 {
        match self {
            Self::Neutral => theme::MUTED,
            Self::Info => theme::ACCENT,
            Self::Good => theme::GOOD,
            Self::Caution => theme::CAUTION,
            Self::Bad => theme::BAD,
        }
    }

    /// The background on which `text_colour` is readable.
    pub(in crate::window) fn fill(self) -> Color32 {
        match self {
            Self::Neutral => theme::GROUND,
            Self::Info => theme::ACCENT_TINT,
            Self::Good => theme::GOOD_TINT,
            Self::Caution => theme::CAUTION_TINT,
            Self::Bad => theme::BAD_TINT,
        }
    }

    /// Colours a text, for a label or a table's cell.
    pub(in crate::window) fn text(self, text: impl Into<String>) -> RichText {
        RichText::new(text).color(self.text_colour())
    }
}
