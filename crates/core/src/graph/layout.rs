//! Where each state lies in space, and how space is seen.
//!
//! The largest disk's peg picks a corner of a triangle, tetrahedron or pyramid; the next disk picks
//! a corner of a smaller copy there; and so on.

use core::f32::consts::TAU;

use crate::prelude::*;
use crate::puzzle::{Peg, State};

/// Right, up, and towards the viewer. Every state lies within 1 of the origin.
pub type Point = [f32; 3];

fn corner(peg: usize, pegs: u8) -> Point {
    let (ring, height) = (
        f32::from(pegs - 1),
        if pegs == 4 { -1.0 / 3.0 } else { -0.45f32 },
    );
    let (angle, radius) = (
        TAU * (peg as f32 - 0.5) / ring,
        (1.0 - height * height).sqrt(),
    );
    match (peg, pegs) {
        (0, _) => [0.0, 1.0, 0.0],
        (_, 3) => [(peg as f32 - 1.5) * 3f32.sqrt(), -0.5, 0.0],
        _ => [-radius * angle.sin(), height, radius * angle.cos()],
    }
}

pub(super) fn position(state: State, pegs: u8) -> Point {
    // Copies of half the size just fit in a triangle; solids need gaps to be seen through.
    let shrink = if pegs == 3 {
        0.5
    } else {
        0.38 - 0.035 * f32::from(pegs - 4)
    };
    let mut corners: Vec<usize> = Peg::first(pegs).map(Peg::index).collect();
    let (mut point, mut scale, mut total) = ([0.0; 3], 1.0, 0.0);
    for peg in state.pegs().rev().map(Peg::index) {
        let towards = corner(corners[peg], pegs);
        point = [0, 1, 2].map(|axis| point[axis] + scale * towards[axis]);
        (total, scale) = (total + scale, scale * shrink);
        if pegs == 3 {
            // Each triangle is mirrored, so that the states which a move joins lie side by side.
            corners.swap((peg + 1) % 3, (peg + 2) % 3);
        }
    }
    point.map(|coordinate| coordinate / total)
}

/// A direction of view, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub turn: f32,
    pub tilt: f32,
}

impl View {
    /// From where no corner hides another.
    pub fn clearest(pegs: u8) -> Self {
        match pegs {
            3 => Self {
                turn: 0.0,
                tilt: 0.0,
            },
            4 => Self {
                turn: 0.8,
                tilt: 0.42,
            },
            _ => Self {
                turn: 0.42,
                tilt: 0.4,
            },
        }
    }

    /// Right and down, as on a screen.
    pub fn project(self, [x, y, z]: Point) -> [f32; 2] {
        let ((sin_turn, cos_turn), (sin_tilt, cos_tilt)) =
            (self.turn.sin_cos(), self.tilt.sin_cos());
        [
            x * cos_turn + z * sin_turn,
            (z * cos_turn - x * sin_turn) * sin_tilt - y * cos_tilt,
        ]
    }

    /// The least and greatest of the projected coordinates.
    pub fn bounds(self, points: &[Point]) -> [[f32; 2]; 2] {
        points.iter().map(|&point| self.project(point)).fold(
            [[f32::MAX; 2], [f32::MIN; 2]],
            |[least, most], at| {
                [
                    [least[0].min(at[0]), least[1].min(at[1])],
                    [most[0].max(at[0]), most[1].max(at[1])],
                ]
            },
        )
    }
}
