//! The participant's screen as a canvas. Everything on it is sized from the window.

use eframe::egui::{
    self, Align, Align2, Color32, FontId, Label, Layout, Rect, RichText, Sense, Shape, Stroke,
    StrokeKind, UiBuilder, pos2, vec2,
};

use super::gesture::Target;
use super::text::Words;
use crate::formats::locale::Texts;
use crate::platform::Corner;
use crate::window::board::{Geometry, RouteMap, Style};
use crate::window::theme;
use hanoi_core::protocol::{Accommodations, Entry, Look, Side};
use hanoi_core::puzzle::Problem;

/// From this share of the height down, a press means a peg.
const BOARD_TOP: f32 = 0.4;
const NARROW_SHARE: f32 = 0.5;
const SMALLEST_TEXT: f32 = 15.0;
const LARGE_TEXT: f32 = 1.35;

#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub(super) window: Rect,
    /// The window, or the part of it that a narrow board leaves in use.
    pub(super) rect: Rect,
    /// 1 on a window of 1024 by 600.
    pub(super) unit: f32,
    pub(super) words: Words<'a>,
    pub(super) accommodations: Accommodations,
    pub(super) mirrored: bool,
}

/// Where the parts of a board lie.
pub(super) struct BoardLayout {
    pub(super) target: Target,
    pub(super) numbers: Rect,
    pub(super) routes: (RouteMap, Rect),
}

impl<'a> Stage<'a> {
    pub(super) fn new(window: Rect, texts: &'a Texts, accommodations: Accommodations) -> Self {
        let rect = accommodations.narrow_board.map_or(window, |side| {
            let side = match side {
                Side::Left => Align2::LEFT_TOP,
                Side::Centre => Align2::CENTER_TOP,
                Side::Right => Align2::RIGHT_TOP,
            };
            side.align_size_within_rect(window.size() * vec2(NARROW_SHARE, 1.0), window)
        });
        let unit = (window.width() / 1024.0)
            .min(window.height() / 600.0)
            .max(0.1);
        Self {
            window,
            rect,
            unit,
            words: Words {
                texts,
                look: Look::Disks,
            },
            accommodations,
            mirrored: false,
        }
    }

    /// With this entry's look, in pictures and in words.
    pub(super) fn showing(self, entry: &Entry) -> Self {
        Self {
            words: Words {
                look: entry.manner.look,
                ..self.words
            },
            ..self
        }
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.accommodations.narrow_board.is_some()
    }

    pub(super) fn style(&self) -> Style {
        let Accommodations {
            numbered_disks: numbered,
            high_contrast,
            reduced_motion: still,
            ..
        } = self.accommodations;
        Style {
            mirrored: self.mirrored,
            animals: self.words.look == Look::Animals,
            numbered,
            high_contrast,
            still,
        }
    }

    pub(super) fn ground(&self) -> Color32 {
        if self.accommodations.high_contrast {
            Color32::WHITE
        } else {
            theme::GROUND
        }
    }

    /// This colour, unless high contrast wants black.
    pub(super) fn ink(&self, usual: Color32) -> Color32 {
        if self.accommodations.high_contrast {
            Color32::BLACK
        } else {
            usual
        }
    }

    /// A part of the stage, in shares of its width and height.
    pub(super) fn part(&self, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Rect {
        Rect::from_min_max(
            self.rect.lerp_inside(vec2(left, top)),
            self.rect.lerp_inside(vec2(right, bottom)),
        )
    }

    /// Like `part`, counted from the side on which reading starts.
    pub(super) fn reading_part(&self, [start, end]: [f32; 2], down: [f32; 2]) -> Rect {
        self.part(
            if self.words.texts.is_right_to_left {
                [1.0 - end, 1.0 - start]
            } else {
                [start, end]
            },
            down,
        )
    }

    pub(super) fn continue_button(&self) -> Rect {
        Rect::from_center_size(
            self.rect.lerp_inside(vec2(0.5, 0.855)),
            vec2(280.0, 62.0) * self.unit,
        )
    }

    /// For giving up, or for hearing a recording again.
    pub(super) fn side_button(&self) -> Rect {
        let (size, margin) = if self.is_narrow() {
            (vec2(170.0, 40.0), 6.0)
        } else {
            (vec2(200.0, 50.0), 20.0)
        };
        Align2::RIGHT_TOP
            .align_size_within_rect(size * self.unit, self.rect.shrink(margin * self.unit))
    }

    /// Held down, this calls the examiner where there is no keyboard.
    pub(super) fn examiner_corner(&self) -> Rect {
        Rect::from_min_size(self.window.min, vec2(80.0, 80.0) * self.unit)
    }

    pub(super) fn board(&self, problem: &Problem) -> BoardLayout {
        let (area, map) = (
            self.part([0.0, 1.0], [BOARD_TOP, 1.0]),
            RouteMap::new(&problem.puzzle),
        );
        let inner = area.with_max_y(area.bottom() - 10.0 * self.unit);
        let (upper, routes) = inner.split_top_bottom_at_y(
            inner.bottom() - (24.0 * map.lanes() as f32).min(120.0) * self.unit,
        );
        let (board, numbers) =
            upper.split_top_bottom_at_y(upper.bottom() - 36.0 * self.text_unit());
        let geometry =
            Geometry::playable(board, problem.puzzle.pegs, problem.disks()).styled(self.style());
        BoardLayout {
            target: Target {
                area,
                geometry,
                has_tremor: self.accommodations.tremor_ms.is_some(),
            },
            numbers,
            routes: (map, routes),
        }
    }

    /// The unit for text, and for whatever must make room for it.
    pub(super) fn text_unit(&self) -> f32 {
        self.unit
            * if self.accommodations.large_text {
                LARGE_TEXT
            } else {
                1.0
            }
    }

    pub(super) fn regular(&self, size: f32) -> FontId {
        theme::regular((size * self.text_unit()).round())
    }

    pub(super) fn strong(&self, size: f32) -> FontId {
        theme::strong((size * self.text_unit()).round())
    }

    pub(super) fn card(&self, ui: &egui::Ui, rect: Rect) {
        let line = Stroke::new(
            self.unit
                * if self.accommodations.high_contrast {
                    2.5
                } else {
                    1.0
                },
            self.ink(theme::LINE),
        );
        ui.painter().rect(
            rect,
            14.0 * self.unit,
            theme::CARD,
            line,
            StrokeKind::Inside,
        );
    }

    /// For a photodiode: white in every frame that shows a running trial, and otherwise black.
    pub(super) fn patch(&self, ui: &egui::Ui, corner: Corner, is_lit: bool) {
        let align = match corner {
            Corner::TopLeft => Align2::LEFT_TOP,
            Corner::TopRight => Align2::RIGHT_TOP,
            Corner::BottomLeft => Align2::LEFT_BOTTOM,
            Corner::BottomRight => Align2::RIGHT_BOTTOM,
        };
        let on_top = ui.layer_painter(egui::LayerId::new(
            egui::Order::Tooltip,
            ui.scope_id().with("patch"),
        ));
        let rect = align.align_size_within_rect(vec2(40.0, 40.0) * self.unit, self.window);
        on_top.rect_filled(
            rect,
            0,
            if is_lit {
                Color32::WHITE
            } else {
                Color32::BLACK
            },
        );
    }

    /// Only the look of a button; presses are read raw.
    pub(super) fn button(&self, ui: &egui::Ui, rect: Rect, label: &str, prominent: bool) {
        let (fill, ink, line) = if prominent {
            (self.ink(theme::ACCENT), Color32::WHITE, theme::ACCENT)
        } else {
            (theme::CARD, self.ink(theme::INK), theme::CONTROL_LINE)
        };
        ui.painter().rect(
            rect,
            12.0 * self.unit,
            fill,
            Stroke::new(self.unit, self.ink(line)),
            StrokeKind::Inside,
        );
        let width_at_20 = ui
            .painter()
            .layout_no_wrap(label.into(), theme::strong(20.0), ink)
            .size()
            .x;
        let size = (0.4 * rect.height() * self.text_unit() / self.unit)
            .min(18.0 * rect.width() / width_at_20);
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            label,
            theme::strong(size.floor().max(1.0)),
            ink,
        );
        let response = ui.interact(rect, ui.scope_id().with(label), Sense::hover());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, label));
    }

    /// With an arrowhead, for someone who cannot read it.
    pub(super) fn show_continue_button(&self, ui: &mut egui::Ui) {
        let (rect, onward) = (
            self.continue_button(),
            if self.words.texts.is_right_to_left {
                -self.unit
            } else {
                self.unit
            },
        );
        self.button(ui, rect, &self.words.say("continue"), true);
        let corners = [(104.0, -10.0), (122.0, 0.0), (104.0, 10.0)]
            .map(|(x, y)| rect.center() + vec2(x * onward, y * onward));
        ui.painter().add(Shape::convex_polygon(
            corners.into(),
            Color32::WHITE,
            Stroke::NONE,
        ));
        self.write(
            ui,
            self.part([0.05, 0.95], [0.915, 0.98]),
            Align2::CENTER_CENTER,
            &self.words.say("or-space"),
            self.regular(17.0),
            theme::MUTED,
        );
    }

    /// Wrapped text within `rect`: smaller if it must be, and scrolling if even that will not do.
    /// `LEFT` means the side on which this text is read from.
    pub(super) fn write(
        &self,
        ui: &mut egui::Ui,
        rect: Rect,
        align: Align2,
        text: &str,
        mut font: FontId,
        colour: Color32,
    ) {
        let height = |font: &FontId| {
            let label = egui::WidgetText::from(RichText::new(text).font(font.clone()));
            label
                .into_galley(
                    ui,
                    Some(egui::TextWrapMode::Wrap),
                    rect.width(),
                    font.clone(),
                )
                .size()
                .y
        };
        while font.size > SMALLEST_TEXT && height(&font) > rect.height() {
            font.size = (0.94 * font.size).floor().max(SMALLEST_TEXT);
        }
        let spare = rect.height() - height(&font);
        let top = rect.top() + align.y().to_factor() * spare.max(0.0);
        let place = Rect::from_min_max(pos2(rect.left(), top), rect.max);
        let across = if align.x() == Align::Min && crate::formats::typeset::runs_right_to_left(text)
        {
            Align::Max
        } else {
            align.x()
        };
        let mut ui = ui.new_child(
            UiBuilder::new()
                .max_rect(place)
                .layout(Layout::top_down(across)),
        );
        let label = Label::new(RichText::new(text).font(font).color(self.ink(colour))).wrap();
        if spare < -SMALLEST_TEXT {
            egui::ScrollArea::vertical()
                .id_salt(text)
                .show(&mut ui, |ui| ui.add(label));
        } else {
            ui.add(label);
        }
    }
}
