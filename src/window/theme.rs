//! One look for every screen: colours, fonts and spacing.

use std::sync::Arc;

use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Stroke, TextStyle, vec2,
};

use crate::formats::fonts::TYPEFACES;

pub(super) const GROUND: Color32 = Color32::from_rgb(244, 243, 240);
pub(super) const CARD: Color32 = Color32::WHITE;
pub(super) const LINE: Color32 = Color32::from_rgb(216, 215, 210);
pub(super) const CONTROL_LINE: Color32 = Color32::from_rgb(140, 146, 154);
pub(super) const INK: Color32 = Color32::from_rgb(28, 35, 45);
pub(super) const MUTED: Color32 = Color32::from_rgb(84, 93, 106);
pub(super) const ACCENT: Color32 = Color32::from_rgb(16, 88, 150);
pub(super) const ACCENT_TINT: Color32 = Color32::from_rgb(226, 237, 248);
pub(super) const GOOD: Color32 = Color32::from_rgb(20, 104, 66);
pub(super) const GOOD_TINT: Color32 = Color32::from_rgb(226, 243, 233);
pub(super) const CAUTION: Color32 = Color32::from_rgb(122, 76, 0);
pub(super) const CAUTION_TINT: Color32 = Color32::from_rgb(253, 242, 214);
pub(super) const BAD: Color32 = Color32::from_rgb(164, 36, 30);
pub(super) const BAD_TINT: Color32 = Color32::from_rgb(252, 232, 229);

const STRONG: &str = "strong";

pub(super) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(super) fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub(super) fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(super::bidi::Reordering);
    ctx.set_theme(egui::Theme::Light);
    ctx.all_styles_mut(style);
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    for (weight, family) in [FontFamily::Proportional, FontFamily::Name(STRONG.into())]
        .into_iter()
        .enumerate()
    {
        let names = TYPEFACES.iter().map(|typeface| {
            let name = format!("{} {weight}", typeface.name);
            fonts.font_data.insert(
                name.clone(),
                Arc::new(FontData::from_static(typeface.weights[weight])),
            );
            name
        });
        fonts
            .families
            .insert(family, names.chain(fallbacks.clone()).collect());
    }
    fonts
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Heading, strong(24.0)),
        (TextStyle::Body, regular(15.0)),
        (TextStyle::Button, regular(15.0)),
        (TextStyle::Small, regular(13.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.2;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(10.0, 8.0);
    spacing.button_padding = vec2(14.0, 7.0);
    spacing.interact_size.y = 32.0;
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 8.0;
    spacing.tooltip_width = 380.0;
    spacing.menu_margin = 10.into();
    spacing.extra_text_line_spacing = 2.0;
    spacing.scroll = egui::style::ScrollStyle::solid();
    spacing.scroll.foreground_color = true;
    spacing.scroll.bar_width = 8.0;
    let scroll = &mut spacing.scroll;
    (
        scroll.floating,
        scroll.floating_width,
        scroll.floating_allocated_width,
    ) = (true, 8.0, 8.0);
    (
        scroll.dormant_handle_opacity,
        scroll.active_handle_opacity,
        scroll.interact_handle_opacity,
    ) = (0.35, 0.35, 0.6);
    (
        scroll.dormant_background_opacity,
        scroll.active_background_opacity,
    ) = (0.0, 0.0);

    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::light();
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (GROUND, CARD, CARD);
    visuals.weak_text_color = Some(MUTED);
    visuals.hyperlink_color = ACCENT;
    visuals.selection = egui::style::Selection {
        bg_fill: ACCENT_TINT,
        stroke: Stroke::new(1.5, ACCENT),
    };
    visuals.window_corner_radius = CornerRadius::same(12);
    // A blinking cursor would repaint an idle window twice a second.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, line) in [
        (&mut widgets.noninteractive, CARD, Stroke::new(1.0, LINE)),
        (&mut widgets.inactive, CARD, Stroke::new(1.0, CONTROL_LINE)),
        (&mut widgets.hovered, ACCENT_TINT, Stroke::new(1.0, ACCENT)),
        (&mut widgets.active, ACCENT_TINT, Stroke::new(2.0, ACCENT)),
        (&mut widgets.open, ACCENT_TINT, Stroke::new(1.0, ACCENT)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, line);
        (widget.fg_stroke, widget.corner_radius) = (Stroke::new(1.5, INK), CornerRadius::same(6));
    }
}

#[cfg(test)]
#[test]
fn all_text_meets_wcag_aa_contrast() {
    let luminance = |colour: Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    let on_plain = [INK, MUTED, ACCENT, GOOD, CAUTION, BAD]
        .into_iter()
        .flat_map(|ink| [(ink, GROUND), (ink, CARD), (ink, ACCENT_TINT)]);
    for (ink, ground) in
        on_plain.chain([(GOOD, GOOD_TINT), (CAUTION, CAUTION_TINT), (BAD, BAD_TINT)])
    {
        assert!(
            luminance(ground) / luminance(ink) >= 4.5,
            "{ink:?} on {ground:?}"
        );
    }
}
