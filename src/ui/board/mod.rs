//! The board, drawn the same wherever it appears.

mod geometry;
mod motion;
mod routes;

use eframe::egui::{self, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

pub(super) use geometry::Geometry;
pub(super) use motion::{Hand, Motion};
pub(super) use routes::RouteMap;

use super::theme;
use crate::puzzle::{Disk, Goal, Peg, Problem, State};

const WOOD: Color32 = Color32::from_rgb(112, 116, 124);
const OUTLINE: Color32 = Color32::from_rgb(44, 50, 60);

/// Okabe and Ito's palette, which colour-blind people can tell apart.
const DISK_COLOURS: [Color32; 7] = [
    Color32::from_rgb(240, 228, 66),
    Color32::from_rgb(86, 180, 233),
    Color32::from_rgb(213, 94, 0),
    Color32::from_rgb(0, 158, 115),
    Color32::from_rgb(0, 98, 168),
    Color32::from_rgb(230, 159, 0),
    Color32::from_rgb(204, 121, 167),
];
const RED: Color32 = Color32::from_rgb(214, 72, 40);
const BLUE: Color32 = Color32::from_rgb(0, 98, 168);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Palette {
    BySize,
    /// Odd disks are red with stripes, and even ones plain blue.
    TwoColours,
}

impl Palette {
    pub(super) fn for_goal(goal: Goal) -> Self {
        if goal == Goal::ColoursApart { Self::TwoColours } else { Self::BySize }
    }
}

pub(super) fn paint_stand(painter: &Painter, geometry: &Geometry) {
    for peg in Peg::first(geometry.pegs) {
        let rect = geometry.peg_rect(peg);
        painter.rect_filled(rect, rect.width() / 2.0, WOOD);
    }
    painter.rect_filled(geometry.base(), geometry.base().height() / 2.0, WOOD);
}

pub(super) fn paint_disk(
    painter: &Painter,
    geometry: &Geometry,
    palette: Palette,
    disk: Disk,
    centre: Pos2,
    lifted: bool,
) {
    let rect = Rect::from_center_size(centre, geometry.disk_size(disk));
    let (height, rounding) = (rect.height(), 0.36 * rect.height());
    if lifted {
        painter.rect_filled(
            rect.translate(vec2(0.0, 0.22 * height)).expand(0.06 * height),
            rounding,
            Color32::from_black_alpha(46),
        );
    }
    let striped = palette == Palette::TwoColours && disk % 2 == 1;
    let fill = match palette {
        Palette::BySize => DISK_COLOURS[usize::from(disk - 1) % DISK_COLOURS.len()],
        Palette::TwoColours if striped => RED,
        Palette::TwoColours => BLUE,
    };
    painter.rect_filled(rect, rounding, fill);
    if striped {
        let (gap, slant) = (0.42 * height, vec2(0.14 * height, -0.47 * height));
        let each_side = ((rect.width() / 2.0 - rounding) / gap).max(0.0) as i32;
        for place in -each_side..=each_side {
            let middle = centre + vec2(place as f32 * gap, 0.0);
            painter.line_segment([middle - slant, middle + slant], Stroke::new(0.12 * height, Color32::WHITE));
        }
    }
    let width = if lifted { 0.1 * height } else { 0.035 * height };
    painter.rect_stroke(rect, rounding, Stroke::new(width.max(1.0), OUTLINE), StrokeKind::Inside);
}

/// Each peg's key, in a strip under the board.
pub(super) fn paint_peg_numbers(painter: &Painter, geometry: &Geometry, strip: Rect) {
    for peg in Peg::first(geometry.pegs) {
        let (centre, font) =
            (pos2(geometry.peg_x(peg), strip.center().y), theme::strong((0.61 * strip.height()).round()));
        painter.text(centre, egui::Align2::CENTER_CENTER, peg.index() + 1, font, theme::MUTED);
    }
}

/// A board at rest.
pub(super) fn paint_state(painter: &Painter, geometry: &Geometry, palette: Palette, state: State) {
    paint_stand(painter, geometry);
    for disk in 1..=state.disks() {
        paint_disk(painter, geometry, palette, disk, geometry.resting(state, disk), false);
    }
}

/// The goal as a smaller picture of the same board.
pub(super) fn paint_goal(painter: &Painter, rect: Rect, problem: &Problem, mirrored: bool) {
    let (pegs, disks) = (problem.puzzle.pegs, problem.disks());
    let geometry = Geometry::picture(rect, pegs, disks).mirrored(mirrored);
    let Some(&example) = problem.goal.states(pegs, disks).last() else { return };
    if problem.goal == Goal::ColoursApart {
        // The pegs that will do are tinted, and the one that will not is crossed out.
        let first = geometry.peg_rect(Peg::A);
        let shift = vec2(if mirrored { -geometry.column_width() } else { geometry.column_width() }, 0.0);
        let allowed = rect.intersect(rect.translate(shift)).with_min_y(first.top() - 4.0);
        painter.rect_filled(allowed.expand2(vec2(0.0, 2.0)), 6.0, theme::GOOD_TINT);
    }
    paint_state(painter, &geometry, Palette::for_goal(problem.goal), example);
    if problem.goal == Goal::ColoursApart {
        let (centre, arm) = (geometry.peg_rect(Peg::A).center(), 0.2 * geometry.column_width());
        for slope in [-arm, arm] {
            painter.line_segment(
                [centre - vec2(arm, slope), centre + vec2(arm, slope)],
                Stroke::new(0.22 * arm, theme::BAD),
            );
        }
    }
}

/// The window's icon: a tower of three.
pub(super) fn icon() -> egui::IconData {
    const SIDE: u32 = 64;
    let pixel = |index: u32| {
        let at = pos2((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5);
        let disk = |place: usize| {
            Rect::from_center_size(pos2(32.0, 15.0 + 17.0 * place as f32), vec2(14.0 + 18.0 * place as f32, 2.0))
        };
        (0..3)
            .find(|&place| disk(place).distance_to_pos(at) < 7.0)
            .map_or([0; 4], |place| DISK_COLOURS[2 + place].to_array())
    };
    egui::IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
