//! The participant's screen as a canvas. Everything on it is sized from the window.

use eframe::egui::{
    self, Align, Align2, Color32, FontId, Label, Layout, Rect, RichText, Sense, Stroke, StrokeKind, UiBuilder, pos2,
    vec2,
};

use super::gesture::Target;
use crate::devices::Corner;
use crate::puzzle::Problem;
use crate::ui::board::{Geometry, RouteMap};
use crate::ui::theme;

/// From this share of the height down, a press means a peg.
const BOARD_TOP: f32 = 0.4;
const SMALLEST_TEXT: f32 = 15.0;

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) rect: Rect,
    /// 1 on a window of 1024 by 600.
    pub(super) unit: f32,
}

/// Where the parts of a board lie.
pub(super) struct BoardLayout {
    pub(super) target: Target,
    pub(super) numbers: Rect,
    pub(super) routes: (RouteMap, Rect),
}

impl Stage {
    pub(super) fn new(rect: Rect) -> Self {
        Self { rect, unit: (rect.width() / 1024.0).min(rect.height() / 600.0).max(0.1) }
    }

    /// A part of the window, in shares of its width and height.
    pub(super) fn part(&self, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Rect {
        Rect::from_min_max(self.rect.lerp_inside(vec2(left, top)), self.rect.lerp_inside(vec2(right, bottom)))
    }

    pub(super) fn continue_button(&self) -> Rect {
        Rect::from_center_size(self.rect.lerp_inside(vec2(0.5, 0.855)), vec2(280.0, 62.0) * self.unit)
    }

    pub(super) fn give_up_button(&self) -> Rect {
        Align2::RIGHT_TOP.align_size_within_rect(vec2(200.0, 50.0) * self.unit, self.rect.shrink(20.0 * self.unit))
    }

    /// Held down, this calls the examiner where there is no keyboard.
    pub(super) fn examiner_corner(&self) -> Rect {
        Rect::from_min_size(self.rect.min, vec2(80.0, 80.0) * self.unit)
    }

    pub(super) fn board(&self, problem: &Problem, mirrored: bool) -> BoardLayout {
        let (area, map) = (self.part([0.0, 1.0], [BOARD_TOP, 1.0]), RouteMap::new(&problem.puzzle));
        let inner = area.with_max_y(area.bottom() - 10.0 * self.unit);
        let (upper, routes) =
            inner.split_top_bottom_at_y(inner.bottom() - (24.0 * map.lanes() as f32).min(120.0) * self.unit);
        let (board, numbers) = upper.split_top_bottom_at_y(upper.bottom() - 36.0 * self.unit);
        let geometry = Geometry::playable(board, problem.puzzle.pegs, problem.disks()).mirrored(mirrored);
        BoardLayout { target: Target { area, geometry }, numbers, routes: (map, routes) }
    }

    pub(super) fn regular(&self, size: f32) -> FontId {
        theme::regular((size * self.unit).round())
    }

    pub(super) fn strong(&self, size: f32) -> FontId {
        theme::strong((size * self.unit).round())
    }

    pub(super) fn card(&self, ui: &egui::Ui, rect: Rect) {
        ui.painter().rect(rect, 14.0 * self.unit, theme::CARD, Stroke::new(self.unit, theme::LINE), StrokeKind::Inside);
    }

    /// For a photodiode: white in every frame that shows a running trial, and otherwise black.
    pub(super) fn patch(&self, ui: &egui::Ui, corner: Corner, is_lit: bool) {
        let align = match corner {
            Corner::TopLeft => Align2::LEFT_TOP,
            Corner::TopRight => Align2::RIGHT_TOP,
            Corner::BottomLeft => Align2::LEFT_BOTTOM,
            Corner::BottomRight => Align2::RIGHT_BOTTOM,
        };
        let on_top = ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.scope_id().with("patch")));
        let rect = align.align_size_within_rect(vec2(40.0, 40.0) * self.unit, self.rect);
        on_top.rect_filled(rect, 0, if is_lit { Color32::WHITE } else { Color32::BLACK });
    }

    /// Only the look of a button; presses are read raw.
    pub(super) fn button(&self, ui: &egui::Ui, rect: Rect, label: &str, prominent: bool) {
        let (fill, ink, line) = if prominent {
            (theme::ACCENT, Color32::WHITE, theme::ACCENT)
        } else {
            (theme::CARD, theme::INK, theme::CONTROL_LINE)
        };
        ui.painter().rect(rect, 12.0 * self.unit, fill, Stroke::new(self.unit, line), StrokeKind::Inside);
        let size = (0.4 * rect.height()).min(1.7 * rect.width() / label.chars().count() as f32);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, theme::strong(size.round()), ink);
        let response = ui.interact(rect, ui.scope_id().with(label), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, label));
    }
}

/// Wrapped text within `rect`: smaller if it must be, and scrolling if even that will not do.
pub(super) fn write(ui: &mut egui::Ui, rect: Rect, align: Align2, text: &str, mut font: FontId, colour: Color32) {
    let height = |font: &FontId| {
        let label = egui::WidgetText::from(RichText::new(text).font(font.clone()));
        label.into_galley(ui, Some(egui::TextWrapMode::Wrap), rect.width(), font.clone()).size().y
    };
    while font.size > SMALLEST_TEXT && height(&font) > rect.height() {
        font.size = (0.92 * font.size).floor().max(SMALLEST_TEXT);
    }
    let spare = rect.height() - height(&font);
    let top = rect.top() + align.y().to_factor() * spare.max(0.0);
    let place = Rect::from_min_max(pos2(rect.left(), top), rect.max);
    let across =
        if align.x() == Align::Center { Layout::top_down(Align::Center) } else { Layout::top_down(Align::Min) };
    let mut ui = ui.new_child(UiBuilder::new().max_rect(place).layout(across));
    let label = Label::new(RichText::new(text).font(font).color(colour)).wrap();
    if spare < -SMALLEST_TEXT {
        egui::ScrollArea::vertical().id_salt(text).show(&mut ui, |ui| ui.add(label));
    } else {
        ui.add(label);
    }
}
