//! The participant's screen as a canvas. Everything on it is sized from the window.

use std::ops::RangeInclusive;

use eframe::egui::{
    self, Align2, Color32, FontId, LayerId, Order, Rect, Stroke, StrokeKind, Vec2, vec2,
};
use hanoi_core::protocol::{Accommodations, Entry, Look, LookVersion, Side};
use hanoi_core::puzzle::{Problem, Rules};

use super::gesture::BoardTarget;
use crate::formats::locale::Texts;
use crate::formats::participant::wording::Wording;
use crate::platform::Corner;
use crate::window::board::{Geometry, PiecePictures, RouteMap, Style};
use crate::window::theme;

/// Sizes are written for a window of this size, and are scaled to the real one.
const REFERENCE_SIZE: Vec2 = vec2(1024.0, 600.0);
const SMALLEST_SCALE: f32 = 0.1;
/// From this share of the height down, a press means a peg.
const BOARD_TOP: f32 = 0.4;
const NARROW_BOARD_SHARE: f32 = 0.5;
const LARGE_TEXT_FACTOR: f32 = 1.35;
const EXAMINER_CORNER_SIZE: f32 = 80.0;
const PHOTODIODE_PATCH_SIZE: f32 = 40.0;

#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub(super) window: Rect,
    /// The window, or the part of it that a narrow board uses.
    pub(super) rect: Rect,
    /// 1 on a window of the reference size.
    pub(super) scale: f32,
    pub(super) wording: Wording<'a>,
    pub(super) accommodations: Accommodations,
    pub(super) look_version: LookVersion,
    pub(super) pictures: PiecePictures,
    pub(super) is_mirrored: bool,
}

/// Where the parts of a board lie.
pub(super) struct BoardLayout {
    pub(super) target: BoardTarget,
    pub(super) peg_numbers_area: Rect,
    pub(super) route_map: RouteMap,
    pub(super) routes_area: Rect,
}

impl<'a> Stage<'a> {
    pub(super) fn new(
        window: Rect,
        texts: &'a Texts,
        accommodations: Accommodations,
        look_version: LookVersion,
    ) -> Self {
        let rect = match accommodations.narrow_board {
            Some(side) => narrow_part(window, side),
            None => window,
        };
        let scale = (window.size() / REFERENCE_SIZE).min_elem();
        Self {
            window,
            rect,
            scale: scale.max(SMALLEST_SCALE),
            wording: Wording {
                texts,
                look: Look::Disks,
                rules: Rules::Classic,
            },
            accommodations,
            look_version,
            pictures: PiecePictures::default(),
            is_mirrored: false,
        }
    }

    /// The same stage with this entry's look, in pictures and in words.
    pub(super) fn for_entry(mut self, entry: &Entry) -> Self {
        self.wording = Wording::for_entry(self.wording.texts, entry);
        self
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.accommodations.narrow_board.is_some()
    }

    pub(super) fn is_right_to_left(&self) -> bool {
        self.wording.texts.is_right_to_left
    }

    /// 1 where text runs from left to right, and -1 where it runs the other way.
    pub(super) fn reading_direction(&self) -> f32 {
        if self.is_right_to_left() { -1.0 } else { 1.0 }
    }

    pub(super) fn board_style(&self) -> Style {
        Style {
            is_mirrored: self.is_mirrored,
            ..Style::for_participant(
                self.look_version,
                self.wording.look,
                self.accommodations,
                self.pictures,
            )
        }
    }

    pub(super) fn background(&self) -> Color32 {
        if self.accommodations.high_contrast {
            Color32::WHITE
        } else {
            theme::GROUND
        }
    }

    /// This colour, unless high contrast calls for black.
    pub(super) fn ink(&self, usual: Color32) -> Color32 {
        if self.accommodations.high_contrast {
            Color32::BLACK
        } else {
            usual
        }
    }

    /// A part of the stage, in shares of its width and of its height.
    pub(super) fn part(&self, across: RangeInclusive<f32>, down: RangeInclusive<f32>) -> Rect {
        let top_left = self.rect.lerp_inside(vec2(*across.start(), *down.start()));
        let bottom_right = self.rect.lerp_inside(vec2(*across.end(), *down.end()));
        Rect::from_min_max(top_left, bottom_right)
    }

    /// Like `part`, but counted from the side on which reading starts.
    pub(super) fn reading_part(
        &self,
        across: RangeInclusive<f32>,
        down: RangeInclusive<f32>,
    ) -> Rect {
        if self.is_right_to_left() {
            self.part(1.0 - across.end()..=1.0 - across.start(), down)
        } else {
            self.part(across, down)
        }
    }

    /// Holding this corner down calls the examiner, where there is no keyboard.
    pub(super) fn examiner_corner(&self) -> Rect {
        let size = Vec2::splat(EXAMINER_CORNER_SIZE * self.scale);
        Rect::from_min_size(self.window.min, size)
    }

    pub(super) fn board_layout(&self, problem: &Problem) -> BoardLayout {
        let area = self.part(0.0..=1.0, BOARD_TOP..=1.0);
        let route_map = RouteMap::new(&problem.puzzle);
        let routes_height = (24.0 * route_map.row_count() as f32).min(120.0) * self.scale;
        let numbers_height = 36.0 * self.text_scale();

        let inner = area.with_max_y(area.bottom() - 10.0 * self.scale);
        let (upper, routes_area) = inner.split_top_bottom_at_y(inner.bottom() - routes_height);
        let (board, peg_numbers_area) =
            upper.split_top_bottom_at_y(upper.bottom() - numbers_height);
        let geometry = Geometry::for_play(board, problem);
        BoardLayout {
            target: BoardTarget {
                area,
                geometry: geometry.styled(self.board_style()),
                tremor_time: self.accommodations.tremor_time(),
            },
            peg_numbers_area,
            route_map,
            routes_area,
        }
    }

    /// The scale for text, and for whatever must make room for it.
    pub(super) fn text_scale(&self) -> f32 {
        if self.accommodations.large_text {
            self.scale * LARGE_TEXT_FACTOR
        } else {
            self.scale
        }
    }

    pub(super) fn regular_font(&self, size: f32) -> FontId {
        theme::regular((size * self.text_scale()).round())
    }

    pub(super) fn strong_font(&self, size: f32) -> FontId {
        theme::strong((size * self.text_scale()).round())
    }

    pub(super) fn paint_card(&self, ui: &egui::Ui, rect: Rect) {
        let line_width = if self.accommodations.high_contrast {
            2.5
        } else {
            1.0
        };
        let outline = Stroke::new(line_width * self.scale, self.ink(theme::LINE));
        let radius = 14.0 * self.scale;
        ui.painter()
            .rect(rect, radius, theme::CARD, outline, StrokeKind::Inside);
    }

    /// Paints a square that is white in every frame that shows a stimulus, and otherwise black.
    pub(super) fn paint_photodiode_patch(&self, ui: &egui::Ui, corner: Corner, is_lit: bool) {
        let align = match corner {
            Corner::TopLeft => Align2::LEFT_TOP,
            Corner::TopRight => Align2::RIGHT_TOP,
            Corner::BottomLeft => Align2::LEFT_BOTTOM,
            Corner::BottomRight => Align2::RIGHT_BOTTOM,
        };
        let size = Vec2::splat(PHOTODIODE_PATCH_SIZE * self.scale);
        let rect = align.align_size_within_rect(size, self.window);
        let colour = if is_lit {
            Color32::WHITE
        } else {
            Color32::BLACK
        };
        let above_dialogs = LayerId::new(Order::Tooltip, ui.scope_id().with("patch"));
        ui.layer_painter(above_dialogs).rect_filled(rect, 0, colour);
    }
}

fn narrow_part(window: Rect, side: Side) -> Rect {
    let align = match side {
        Side::Left => Align2::LEFT_TOP,
        Side::Centre => Align2::CENTER_TOP,
        Side::Right => Align2::RIGHT_TOP,
    };
    align.align_size_within_rect(window.size() * vec2(NARROW_BOARD_SHARE, 1.0), window)
}
