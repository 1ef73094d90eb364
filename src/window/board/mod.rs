//! The board, drawn the same wherever it appears.

mod animals;
mod geometry;
mod motion;
mod routes;
mod signs;

use eframe::egui::{self, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};

pub(super) use geometry::{Geometry, Style};
pub(super) use motion::{Hand, Motion};
pub(super) use routes::RouteMap;
pub(super) use signs::{paint_guide, paint_press, paint_refusal, paint_verdict};

use super::theme;
use hanoi_core::puzzle::{Goal, Peg, Piece, Problem, State};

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
        if goal == Goal::ColoursApart {
            Self::TwoColours
        } else {
            Self::BySize
        }
    }
}

impl Style {
    /// This colour, unless high contrast wants black.
    fn dark(self, usual: Color32) -> Color32 {
        if self.high_contrast {
            Color32::BLACK
        } else {
            usual
        }
    }
}

pub(super) fn paint_stand(painter: &Painter, geometry: &Geometry) {
    let wood = geometry.style.dark(WOOD);
    if geometry.style.animals {
        return animals::paint_islands(painter, geometry, wood);
    }
    for peg in Peg::all_of(geometry.pegs) {
        let rect = geometry.peg_rect(peg);
        painter.rect_filled(rect, rect.width() / 2.0, wood);
    }
    painter.rect_filled(geometry.base(), geometry.base().height() / 2.0, wood);
}

pub(super) fn paint_disk(
    painter: &Painter,
    geometry: &Geometry,
    palette: Palette,
    disk: Piece,
    centre: Pos2,
    lifted: bool,
) {
    let (rect, style) = (
        Rect::from_center_size(centre, geometry.disk_size(disk)),
        geometry.style,
    );
    let height = rect.height();
    let share = if style.high_contrast { 0.08 } else { 0.035 }
        + if lifted && !style.animals { 0.065 } else { 0.0 };
    let outline = Stroke::new((share * height).max(1.0), style.dark(OUTLINE));
    if style.animals {
        animals::paint_animal(painter, rect, disk, outline);
    } else {
        paint_plain_disk(painter, rect, palette, disk, lifted, outline);
    }
    if style.numbered {
        // Beside an animal's face, not on it.
        let (centre, radius) = if style.animals {
            (
                rect.right_center() + vec2(0.1 * height, 0.15 * height),
                0.3 * height,
            )
        } else {
            (centre, 0.38 * height)
        };
        painter.circle_filled(centre, radius, theme::CARD);
        painter.text(
            centre,
            egui::Align2::CENTER_CENTER,
            disk,
            theme::strong((1.5 * radius).round().max(1.0)),
            style.dark(theme::INK),
        );
    }
}

fn paint_plain_disk(
    painter: &Painter,
    rect: Rect,
    palette: Palette,
    disk: Piece,
    lifted: bool,
    outline: Stroke,
) {
    let (centre, height, rounding) = (rect.center(), rect.height(), 0.36 * rect.height());
    if lifted {
        painter.rect_filled(
            rect.translate(vec2(0.0, 0.22 * height))
                .expand(0.06 * height),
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
            painter.line_segment(
                [middle - slant, middle + slant],
                Stroke::new(0.12 * height, Color32::WHITE),
            );
        }
    }
    painter.rect_stroke(rect, rounding, outline, StrokeKind::Inside);
}

/// Each peg's key, in a strip under the board.
pub(super) fn paint_peg_numbers(painter: &Painter, geometry: &Geometry, strip: Rect) {
    for peg in Peg::all_of(geometry.pegs) {
        let (centre, font) = (
            pos2(geometry.peg_x(peg), strip.center().y),
            theme::strong((0.61 * strip.height()).round()),
        );
        painter.text(
            centre,
            egui::Align2::CENTER_CENTER,
            peg.index() + 1,
            font,
            geometry.style.dark(theme::MUTED),
        );
    }
}

/// A board at rest.
pub(super) fn paint_state(painter: &Painter, geometry: &Geometry, palette: Palette, state: State) {
    paint_stand(painter, geometry);
    for disk in (1..=state.piece_count()).rev() {
        paint_disk(
            painter,
            geometry,
            palette,
            disk,
            geometry.resting(state, disk),
            false,
        );
    }
}

/// The goal as a smaller picture of the same board.
pub(super) fn paint_goal(painter: &Painter, rect: Rect, problem: &Problem, style: Style) {
    let (pegs, disks) = (problem.puzzle.pegs, problem.piece_count());
    let geometry = Geometry::picture(rect, pegs, disks).styled(style);
    let Some(&example) = problem.goal.states(pegs, disks).last() else {
        return;
    };
    if problem.goal == Goal::ColoursApart {
        // The pegs that will do are tinted, and the one that will not is crossed out.
        let first = geometry.peg_rect(Peg::A);
        let shift = vec2(
            if style.mirrored {
                -geometry.column_width()
            } else {
                geometry.column_width()
            },
            0.0,
        );
        let allowed = rect
            .intersect(rect.translate(shift))
            .with_min_y(first.top() - 4.0);
        painter.rect_filled(allowed.expand2(vec2(0.0, 2.0)), 6.0, theme::GOOD_TINT);
    }
    paint_state(painter, &geometry, Palette::for_goal(problem.goal), example);
    if problem.goal == Goal::ColoursApart {
        let (centre, arm) = (
            geometry.peg_rect(Peg::A).center(),
            0.2 * geometry.column_width(),
        );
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
            Rect::from_center_size(
                pos2(32.0, 15.0 + 17.0 * place as f32),
                vec2(14.0 + 18.0 * place as f32, 2.0),
            )
        };
        (0..3)
            .find(|&place| disk(place).distance_to_pos(at) < 7.0)
            .map_or([0; 4], |place| DISK_COLOURS[2 + place].to_array())
    };
    egui::IconData {
        rgba: (0..SIDE * SIDE).flat_map(pixel).collect(),
        width: SIDE,
        height: SIDE,
    }
}
