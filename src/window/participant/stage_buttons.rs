//! The participant's buttons. They are only painted here; `controls` decides what a press means.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    self, Align2, Color32, Rect, Sense, Shape, Stroke, StrokeKind, WidgetInfo, vec2,
};

use super::stage::Stage;
use crate::window::theme;

/// A label takes at most these shares of its button's height and width.
const LABEL_HEIGHT_SHARE: f32 = 0.4;
const LABEL_WIDTH_SHARE: f32 = 0.9;

struct Colours {
    fill: Color32,
    outline: Color32,
    label: Color32,
}

impl Stage<'_> {
    pub(super) fn continue_button(&self) -> Rect {
        let centre = self.rect.lerp_inside(vec2(0.5, 0.855));
        Rect::from_center_size(centre, vec2(280.0, 62.0) * self.scale)
    }

    /// The button for giving up, or for hearing a recording again.
    pub(super) fn side_button(&self) -> Rect {
        let mut size = vec2(200.0, 50.0);
        let mut margin = 20.0;
        if self.is_narrow() {
            size = vec2(170.0, 40.0);
            margin = 6.0;
        }
        let within = self.rect.shrink(margin * self.scale);
        Align2::RIGHT_TOP.align_size_within_rect(size * self.scale, within)
    }

    pub(super) fn paint_plain_button(&self, ui: &egui::Ui, rect: Rect, label: &str) {
        let colours = Colours {
            fill: theme::CARD,
            outline: self.ink(theme::CONTROL_LINE),
            label: self.ink(theme::INK),
        };
        self.paint_button(ui, rect, label, colours);
    }

    pub(super) fn paint_primary_button(&self, ui: &egui::Ui, rect: Rect, label: &str) {
        let colours = Colours {
            fill: self.ink(theme::ACCENT),
            outline: self.ink(theme::ACCENT),
            label: Color32::WHITE,
        };
        self.paint_button(ui, rect, label, colours);
    }

    /// The button has an arrowhead, for someone who cannot read it.
    pub(super) fn show_continue_button(&self, ui: &mut egui::Ui) {
        let rect = self.continue_button();
        self.paint_primary_button(ui, rect, &self.wording.get("continue"));

        let scale = self.scale * self.reading_direction();
        let corners = [vec2(104.0, -10.0), vec2(122.0, 0.0), vec2(104.0, 10.0)];
        let points = corners.map(|corner| rect.center() + corner * scale);
        let arrowhead = Shape::convex_polygon(points.into(), Color32::WHITE, Stroke::NONE);
        ui.painter().add(arrowhead);

        let below = self.part(0.05..=0.95, 0.915..=0.98);
        self.message("or-space", 17.0).muted().show(ui, below);
    }

    fn paint_button(&self, ui: &egui::Ui, rect: Rect, label: &str, colours: Colours) {
        let painter = ui.painter();
        let outline = Stroke::new(self.scale, colours.outline);
        painter.rect(
            rect,
            12.0 * self.scale,
            colours.fill,
            outline,
            StrokeKind::Inside,
        );
        let font = theme::strong(self.label_size(ui, rect, label));
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            label,
            font,
            colours.label,
        );

        let response = ui.interact(rect, ui.scope_id().with(label), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    }

    /// The largest size of type at which the label fits its button.
    fn label_size(&self, ui: &egui::Ui, button: Rect, label: &str) -> f32 {
        let trial_size = 20.0;
        let trial_font = theme::strong(trial_size);
        let trial = ui
            .painter()
            .layout_no_wrap(label.into(), trial_font, theme::INK);
        let by_width = LABEL_WIDTH_SHARE * trial_size * button.width() / trial.size().x;
        let by_height = LABEL_HEIGHT_SHARE * button.height() * self.text_scale() / self.scale;
        by_height.min(by_width).floor().max(1.0)
    }
}
