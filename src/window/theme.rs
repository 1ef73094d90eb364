//! The window's type sizes, spacing and controls. Lengths are in egui's points.

use eframe::egui::style::{ScrollStyle, Selection, Spacing, WidgetVisuals};
use eframe::egui::{self, Color32, Stroke, Style, TextStyle, Vec2, Visuals, vec2};

use super::{bidi, font_texture};
pub(super) use crate::look::theme::*;

/// Marks the control that has the keyboard's focus.
pub(super) const FOCUS_RING: Stroke = Stroke {
    width: 2.0,
    color: INK,
};

pub(super) const CONTROL_HEIGHT: f32 = 32.0;
pub(super) const COMPACT_CONTROL_HEIGHT: f32 = 26.0;
pub(super) const BUTTON_ROW_HEIGHT: f32 = 36.0;
pub(super) const LIST_ITEM_HEIGHT: f32 = 28.0;
/// The space at each side of a button's label.
pub(super) const BUTTON_PADDING: f32 = 14.0;
/// The space between neighbouring widgets.
pub(super) const ITEM_SPACING: Vec2 = vec2(10.0, space::SMALL);

pub(super) mod space {
    pub(in crate::window) const TIGHT: f32 = 4.0;
    pub(in crate::window) const SMALL: f32 = 8.0;
    pub(in crate::window) const MEDIUM: f32 = 12.0;
    pub(in crate::window) const LARGE: f32 = 16.0;
    /// The margin of a page or a dialog.
    pub(in crate::window) const PAGE: f32 = 24.0;
}

pub(super) mod text_size {
    /// A headline score.
    pub(in crate::window) const FIGURE: f32 = 26.0;
    pub(in crate::window) const PAGE_TITLE: f32 = 24.0;
    pub(in crate::window) const DIALOG_TITLE: f32 = 20.0;
    pub(in crate::window) const SECTION: f32 = 17.0;
    pub(in crate::window) const BODY: f32 = 15.0;
    /// A field's label, a table's cell or a notice.
    pub(in crate::window) const LABEL: f32 = 14.0;
    pub(in crate::window) const SMALL: f32 = 13.0;
    pub(in crate::window) const COLUMN_HEADING: f32 = 12.5;
    pub(in crate::window) const MENU_GROUP: f32 = 11.0;
}

pub(super) mod radius {
    pub(in crate::window) const CHECKBOX: u8 = 3;
    pub(in crate::window) const CONTROL: u8 = 6;
    pub(in crate::window) const CARD: u8 = 10;
    pub(in crate::window) const WINDOW: u8 = 12;
}

pub(super) fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(bidi::Reordering);
    ctx.add_plugin(font_texture::SizeLimit);
    ctx.set_theme(egui::Theme::Light);
    ctx.all_styles_mut(set_style);
}

fn set_style(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Heading, strong(text_size::PAGE_TITLE)),
        (TextStyle::Body, regular(text_size::BODY)),
        (TextStyle::Button, regular(text_size::BODY)),
        (TextStyle::Small, regular(text_size::SMALL)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.2;
    set_spacing(&mut style.spacing);
    style.visuals = visuals();
}

fn set_spacing(spacing: &mut Spacing) {
    spacing.item_spacing = ITEM_SPACING;
    spacing.button_padding = vec2(BUTTON_PADDING, 7.0);
    spacing.interact_size.y = CONTROL_HEIGHT;
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = space::SMALL;
    spacing.tooltip_width = 380.0;
    spacing.menu_margin = 10.into();
    spacing.extra_text_line_spacing = 2.0;
    spacing.scroll = scroll_style();
}

/// The bar is visible even at rest, so that a page shows when there is more of it.
fn scroll_style() -> ScrollStyle {
    const BAR_WIDTH: f32 = 8.0;
    ScrollStyle {
        foreground_color: true,
        bar_width: BAR_WIDTH,
        floating: true,
        floating_width: BAR_WIDTH,
        floating_allocated_width: BAR_WIDTH,
        dormant_handle_opacity: 0.35,
        active_handle_opacity: 0.35,
        interact_handle_opacity: 0.6,
        dormant_background_opacity: 0.0,
        active_background_opacity: 0.0,
        ..ScrollStyle::solid()
    }
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::light();
    visuals.panel_fill = GROUND;
    visuals.window_fill = CARD;
    visuals.extreme_bg_color = CARD;
    visuals.weak_text_color = Some(MUTED);
    visuals.hyperlink_color = ACCENT;
    visuals.selection = Selection {
        bg_fill: ACCENT_TINT,
        stroke: Stroke::new(1.5, ACCENT),
    };
    visuals.window_corner_radius = radius::WINDOW.into();
    // A blinking cursor would repaint an idle window twice a second.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    set_colours(&mut widgets.noninteractive, CARD, Stroke::new(1.0, LINE));
    set_colours(&mut widgets.inactive, CARD, Stroke::new(1.0, CONTROL_LINE));
    set_colours(&mut widgets.hovered, ACCENT_TINT, Stroke::new(1.0, ACCENT));
    set_colours(&mut widgets.active, ACCENT_TINT, Stroke::new(2.0, ACCENT));
    set_colours(&mut widgets.open, ACCENT_TINT, Stroke::new(1.0, ACCENT));
    visuals
}

fn set_colours(widget: &mut WidgetVisuals, fill: Color32, border: Stroke) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.bg_stroke = border;
    widget.fg_stroke = Stroke::new(1.5, INK);
    widget.corner_radius = radius::CONTROL.into();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(colour: Color32) -> f32 {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
    }

    #[track_caller]
    fn assert_readable(dark: Color32, light: Color32) {
        let contrast = (luminance(light) + 0.05) / (luminance(dark) + 0.05);
        assert!(contrast >= 4.5, "{dark:?} on {light:?}");
    }

    #[test]
    fn all_text_meets_wcag_aa_contrast() {
        for text in [INK, MUTED, ACCENT, GOOD, CAUTION, BAD] {
            for background in [GROUND, CARD, ACCENT_TINT] {
                assert_readable(text, background);
            }
        }
        assert_readable(GOOD, GOOD_TINT);
        assert_readable(CAUTION, CAUTION_TINT);
        assert_readable(BAD, BAD_TINT);
    }
}
