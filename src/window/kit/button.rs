//! A button.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Color32, CursorIcon, FontId, Response, RichText, Sense, Stroke, StrokeKind, TextStyle,
    TextWrapMode, Ui, Widget, WidgetInfo, WidgetText, vec2,
};

use super::Tone;
use super::text::text_width;
use crate::window::theme::{self, radius, space, text_size};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Primary,
    Danger,
    Link,
    Tinted(Tone),
}

/// A button takes its height from the row that it is in, so neighbours always line up.
pub(in crate::window) struct Button {
    label: String,
    kind: Kind,
    enabled: bool,
    text_size: f32,
    padding: f32,
    fills_width: bool,
    tooltip: Option<String>,
    accessible_name: Option<String>,
}

struct Colours {
    text: Color32,
    fill: Color32,
    outline: Color32,
}

impl Button {
    pub(in crate::window) fn new(label: impl Into<String>) -> Self {
        Self::of_kind(Kind::Plain, label.into())
    }

    /// The one obvious next action.
    pub(in crate::window) fn primary(label: impl Into<String>) -> Self {
        Self::of_kind(Kind::Primary, label.into())
    }

    /// A primary action that destroys something.
    pub(in crate::window) fn danger(label: impl Into<String>) -> Self {
        Self::of_kind(Kind::Danger, label.into())
    }

    /// Text that can be clicked.
    pub(in crate::window) fn link(label: impl Into<String>) -> Self {
        Self::of_kind(Kind::Link, label.into())
    }

    /// A status that can be clicked, such as a visit in a study's grid.
    pub(in crate::window) fn tinted(tone: Tone, label: impl Into<String>) -> Self {
        Self::of_kind(Kind::Tinted(tone), label.into())
    }

    fn of_kind(kind: Kind, label: String) -> Self {
        Self {
            label,
            kind,
            enabled: true,
            text_size: text_size::BODY,
            padding: theme::BUTTON_PADDING,
            fills_width: false,
            tooltip: None,
            accessible_name: None,
        }
    }

    pub(in crate::window) fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// Uses smaller type and less padding, for grids and narrow panels.
    pub(in crate::window) fn small(mut self) -> Self {
        self.text_size = text_size::SMALL;
        self.padding = space::SMALL;
        self
    }

    pub(in crate::window) fn fill_width(mut self) -> Self {
        self.fills_width = true;
        self
    }

    pub(in crate::window) fn tooltip(mut self, text: impl Into<String>) -> Self {
        self.tooltip = Some(text.into());
        self
    }

    /// Sets what a screen reader calls the button, where several have the same label.
    pub(in crate::window) fn accessible_name(mut self, name: impl Into<String>) -> Self {
        self.accessible_name = Some(name.into());
        self
    }

    pub(in crate::window) fn show(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.enabled, self)
    }

    /// The width at which the whole label fits.
    pub(in crate::window) fn width(&self, ui: &Ui) -> f32 {
        text_width(ui, &self.label, self.font()) + 2.0 * self.side_padding()
    }

    pub(super) fn is_primary(&self) -> bool {
        matches!(self.kind, Kind::Primary | Kind::Danger)
    }

    fn side_padding(&self) -> f32 {
        if self.kind == Kind::Link {
            0.0
        } else {
            self.padding
        }
    }

    fn font(&self) -> FontId {
        if self.is_primary() {
            theme::strong(self.text_size)
        } else {
            theme::regular(self.text_size)
        }
    }

    fn colours(&self) -> Colours {
        let borderless = |text, fill| Colours {
            text,
            fill,
            outline: Color32::TRANSPARENT,
        };
        match self.kind {
            Kind::Plain => Colours {
                text: theme::INK,
                fill: theme::CARD,
                outline: theme::CONTROL_LINE,
            },
            // White on a faded colour could not be read.
            Kind::Primary | Kind::Danger if !self.enabled => {
                borderless(Color32::BLACK, theme::LINE)
            }
            Kind::Primary => borderless(Color32::WHITE, theme::ACCENT),
            Kind::Danger => borderless(Color32::WHITE, theme::BAD),
            Kind::Link => borderless(theme::ACCENT, Color32::TRANSPARENT),
            Kind::Tinted(tone) => borderless(tone.text_colour(), tone.fill()),
        }
    }

    fn hovered_colours(&self) -> Colours {
        let mut colours = self.colours();
        match self.kind {
            Kind::Plain => {
                colours.fill = theme::ACCENT_TINT;
                colours.outline = theme::ACCENT;
            }
            Kind::Primary | Kind::Danger => {
                colours.fill = colours.fill.lerp_to_gamma(Color32::BLACK, 0.2);
            }
            Kind::Link => colours.text = theme::INK,
            Kind::Tinted(tone) => colours.outline = tone.text_colour(),
        }
        colours
    }

    fn paint(&self, ui: &Ui, response: &Response) {
        let rect = response.rect;
        let colours = if response.hovered() {
            self.hovered_colours()
        } else {
            self.colours()
        };
        let outline = Stroke::new(1.0, colours.outline);
        let painter = ui.painter();
        painter.rect(
            rect,
            radius::CONTROL,
            colours.fill,
            outline,
            StrokeKind::Inside,
        );

        // The extra point keeps rounding from cutting a label that just fits.
        let room = rect.width() - 2.0 * self.side_padding() + 1.0;
        let text = RichText::new(&self.label)
            .font(self.font())
            .color(colours.text);
        let wrap = Some(TextWrapMode::Truncate);
        let galley = WidgetText::from(text).into_galley(ui, wrap, room, TextStyle::Button);
        painter.galley(rect.center() - galley.size() / 2.0, galley, colours.text);

        if response.has_focus() {
            let ring = rect.expand(1.0);
            painter.rect_stroke(
                ring,
                radius::CONTROL + 1,
                theme::FOCUS_RING,
                StrokeKind::Outside,
            );
        }
    }
}

impl Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        let width = if self.fills_width {
            ui.available_width()
        } else {
            self.width(ui).min(ui.max_rect().width())
        };
        let size = vec2(width, ui.spacing().interact_size.y);
        let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
        let name = self.accessible_name.as_ref().unwrap_or(&self.label);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
        if ui.is_rect_visible(rect) {
            self.paint(ui, &response);
        }
        if self.kind == Kind::Link {
            response = response.on_hover_cursor(CursorIcon::PointingHand);
        }
        match self.tooltip {
            Some(tooltip) => response.on_hover_text(tooltip),
            None => response,
        }
    }
}

impl From<&str> for Button {
    fn from(label: &str) -> Self {
        Self::new(label)
    }
}
