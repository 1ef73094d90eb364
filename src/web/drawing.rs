//! A board's parts as SVG, with the places at which the page must put them.

use egui::{Color32, Pos2, Rect, Vec2, vec2};
use hanoi_core::puzzle::{Peg, Problem, Rules, State};
use serde::Serialize;

use super::svg::Canvas;
use crate::look::board::{self, Geometry, RouteMap, Style};
use crate::look::theme;

/// The page scales a sign from this radius to the one that it needs.
const SIGN_RADIUS: f32 = 100.0;
const REMINDER_SIZE: Vec2 = vec2(164.0, 72.0);

/// Lengths are in the drawing's own units, which are about CSS pixels.
#[derive(Serialize)]
pub(super) struct BoardDrawing {
    width: f32,
    height: f32,
    stand: String,
    /// Starting with piece 1. Each is centred on the origin.
    pieces: Vec<PieceDrawing>,
    peg_xs: Vec<f32>,
    /// Where the lowest piece rests.
    floor_y: f32,
    /// The centre of a lifted piece.
    hover_y: f32,
    /// The height that the smallest piece takes in a stack.
    level: f32,
    /// It presses the first peg.
    hand: String,
    tick: String,
    cross: String,
    refusal_colour: String,
}

#[derive(Serialize)]
struct PieceDrawing {
    svg: String,
    width: f32,
    height: f32,
    height_in_stack: f32,
}

/// A picture that does not change.
#[derive(Serialize)]
pub(super) struct Picture {
    width: f32,
    height: f32,
    svg: String,
}

/// How a board fills its drawing.
pub(super) struct BoardShape {
    pub(super) size: Vec2,
    /// 1 where the strips under the board have their usual height.
    pub(super) scale: f32,
    pub(super) has_peg_numbers: bool,
    pub(super) background: Color32,
}

impl BoardDrawing {
    pub(super) fn new(
        canvas: &Canvas<'_>,
        problem: &Problem,
        style: Style,
        shape: &BoardShape,
    ) -> Self {
        let area = Rect::from_min_size(Pos2::ZERO, shape.size);
        let route_map = RouteMap::new(&problem.puzzle);
        let routes_height = (24.0 * route_map.row_count() as f32).min(120.0) * shape.scale;
        let routes_height = routes_height.min(0.35 * area.height());
        // Without numbers, the strip is still needed for the hand.
        let numbers_height = 36.0 * shape.scale;
        let inner = area.with_max_y(area.bottom() - 10.0 * shape.scale);
        let (upper, routes_area) = inner.split_top_bottom_at_y(inner.bottom() - routes_height);
        let (board_area, numbers_area) =
            upper.split_top_bottom_at_y(upper.bottom() - numbers_height);
        let geometry = Geometry::for_play(board_area, problem).styled(style);

        let stand = canvas.svg(area, |painter| {
            board::paint_stand(painter, &geometry);
            if shape.has_peg_numbers {
                board::paint_peg_numbers(painter, &geometry, numbers_area);
            }
            route_map.paint(painter, &geometry, routes_area, shape.background);
        });
        let piece_drawing = |piece| PieceDrawing {
            svg: canvas.svg(area, |painter| {
                board::paint_piece(painter, &geometry, piece, Pos2::ZERO);
            }),
            width: geometry.piece_size(piece).x,
            height: geometry.piece_size(piece).y,
            height_in_stack: geometry.levels_of(piece) * geometry.level_height(),
        };
        let sign = |is_right, colour| {
            canvas.svg(area, |painter| {
                board::paint_verdict(painter, Pos2::ZERO, SIGN_RADIUS, is_right, colour);
            })
        };
        Self {
            width: area.width(),
            height: area.height(),
            stand,
            pieces: (1..=problem.piece_count()).map(piece_drawing).collect(),
            peg_xs: geometry.all_pegs().map(|peg| geometry.peg_x(peg)).collect(),
            floor_y: geometry.base_rect().top(),
            hover_y: geometry.hover_position(Peg::A).y,
            level: geometry.level_height(),
            hand: canvas.svg(area, |painter| {
                board::paint_press(painter, &geometry, Peg::A)
            }),
            tick: sign(true, theme::GOOD),
            cross: sign(false, style.refusal_colour()),
            refusal_colour: style.refusal_colour().to_hex(),
        }
    }
}

impl Picture {
    fn new(canvas: &Canvas<'_>, size: Vec2, paint: impl FnOnce(&egui::Painter, Rect)) -> Self {
        let area = Rect::from_min_size(Pos2::ZERO, size);
        Self {
            width: size.x,
            height: size.y,
            svg: canvas.svg(area, |painter| paint(painter, area)),
        }
    }

    pub(super) fn of_goal(
        canvas: &Canvas<'_>,
        problem: &Problem,
        style: Style,
        size: Vec2,
    ) -> Self {
        Self::new(canvas, size, |painter, area| {
            board::paint_goal(painter, area, problem, style);
        })
    }

    pub(super) fn of_state(
        canvas: &Canvas<'_>,
        problem: &Problem,
        state: State,
        style: Style,
        size: Vec2,
    ) -> Self {
        Self::new(canvas, size, |painter, area| {
            let geometry = Geometry::for_picture(area, problem).styled(style);
            board::paint_at_rest(painter, &geometry, state);
        })
    }

    pub(super) fn of_reminder(canvas: &Canvas<'_>, rules: Rules, style: Style) -> Self {
        Self::new(canvas, REMINDER_SIZE, |painter, area| {
            board::paint_reminder(painter, area, rules, style);
        })
    }
}
