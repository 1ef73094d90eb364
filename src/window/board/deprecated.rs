//! Earlier signatures, which can draw only the Tower of Hanoi. Delete this file with their last caller.

use eframe::egui::{Painter, Pos2, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Goal, Piece, Problem, Puzzle, State};

use super::{Geometry, Hand, Motion, paint_at_rest, paint_lifted_piece, paint_piece};

#[derive(Clone, Copy, Debug, PartialEq)]
#[deprecated(note = "use: nothing, since a Geometry takes the colours from its problem")]
pub(in crate::window) enum Palette {
    BySize,
    TwoColours,
}

impl Palette {
    pub(in crate::window) fn for_goal(goal: Goal) -> Self {
        match goal {
            Goal::State(_) => Self::BySize,
            Goal::ColoursApart => Self::TwoColours,
        }
    }
}

fn tower(pegs: u8, disks: u8) -> Problem {
    Problem::whole_tower(Puzzle::plain(pegs), disks)
}

impl Geometry {
    #[deprecated(note = "use: Geometry::for_play(rect, problem)")]
    pub(in crate::window) fn playable(rect: Rect, pegs: u8, disks: u8) -> Self {
        Self::for_play(rect, &tower(pegs, disks))
    }

    #[deprecated(note = "use: Geometry::for_picture(rect, problem)")]
    pub(in crate::window) fn picture(rect: Rect, pegs: u8, disks: u8) -> Self {
        Self::for_picture(rect, &tower(pegs, disks))
    }

    fn with_palette(mut self, palette: Palette) -> Self {
        if palette == Palette::TwoColours {
            let mut problem = tower(self.pegs, 1);
            problem.goal = Goal::ColoursApart;
            self.appearance = problem.appearance();
        }
        self
    }
}

impl Motion {
    #[deprecated(note = "use: paint_frame, which takes no palette")]
    pub(in crate::window) fn paint(
        &mut self,
        painter: &Painter,
        geometry: &Geometry,
        palette: Palette,
        state: State,
        hand: Option<Hand>,
        now: Micros,
    ) {
        self.paint_frame(painter, &geometry.with_palette(palette), state, hand, now);
    }
}

#[deprecated(note = "use: board::paint_at_rest, which takes no palette")]
pub(in crate::window) fn paint_state(
    painter: &Painter,
    geometry: &Geometry,
    palette: Palette,
    state: State,
) {
    paint_at_rest(painter, &geometry.with_palette(palette), state);
}

#[deprecated(note = "use: board::paint_piece or board::paint_lifted_piece")]
pub(in crate::window) fn paint_disk(
    painter: &Painter,
    geometry: &Geometry,
    palette: Palette,
    disk: Piece,
    centre: Pos2,
    is_lifted: bool,
) {
    let geometry = geometry.with_palette(palette);
    if is_lifted {
        paint_lifted_piece(painter, &geometry, disk, centre);
    } else {
        paint_piece(painter, &geometry, disk, centre);
    }
}
