//! The colours and the typefaces of every screen.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId};

use crate::formats::fonts::TYPEFACES;

/// The background of a page.
pub(crate) const GROUND: Color32 = Color32::from_rgb(244, 243, 240);
/// The background of a card, a dialog or a control.
pub(crate) const CARD: Color32 = Color32::WHITE;
/// Borders and rules that only divide.
pub(crate) const LINE: Color32 = Color32::from_rgb(216, 215, 210);
/// The border of a control, which has to be seen.
pub(crate) const CONTROL_LINE: Color32 = Color32::from_rgb(140, 146, 154);
/// Ordinary text.
pub(crate) const INK: Color32 = Color32::from_rgb(28, 35, 45);
/// Explanations and hints.
pub(crate) const MUTED: Color32 = Color32::from_rgb(84, 93, 106);

// Each of these text colours has a tint, which is the background that goes with it.
pub(crate) const ACCENT: Color32 = Color32::from_rgb(16, 88, 150);
pub(crate) const ACCENT_TINT: Color32 = Color32::from_rgb(226, 237, 248);
pub(crate) const GOOD: Color32 = Color32::from_rgb(20, 104, 66);
pub(crate) const GOOD_TINT: Color32 = Color32::from_rgb(226, 243, 233);
pub(crate) const CAUTION: Color32 = Color32::from_rgb(122, 76, 0);
pub(crate) const CAUTION_TINT: Color32 = Color32::from_rgb(253, 242, 214);
pub(crate) const BAD: Color32 = Color32::from_rgb(164, 36, 30);
pub(crate) const BAD_TINT: Color32 = Color32::from_rgb(252, 232, 229);

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn strong(size: f32) -> FontId {
    FontId::new(size, strong_family())
}

fn strong_family() -> FontFamily {
    FontFamily::Name("strong".into())
}

/// Puts the bundled typefaces first, and keeps egui's own for the symbols that those lack.
pub(crate) fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .remove(&FontFamily::Proportional)
        .unwrap_or_default();
    // These are in the order of a typeface's `weights`.
    let families = [FontFamily::Proportional, strong_family()];
    for (weight, family) in families.into_iter().enumerate() {
        let mut names = Vec::new();
        for typeface in &TYPEFACES {
            let name = format!("{} {weight}", typeface.name);
            let data = FontData::from_static(typeface.files[weight]);
            fonts.font_data.insert(name.clone(), Arc::new(data));
            names.push(name);
        }
        names.extend_from_slice(&fallbacks);
        fonts.families.insert(family, names);
    }
    fonts
}
