//! Where each state of the graph lies in space.
//!
//! The largest disk's peg picks a corner of a triangle, a tetrahedron or a pyramid. The next disk
//! picks a corner of a smaller copy at that place, and so on.

use core::f32::consts::TAU;

use crate::prelude::*;
use crate::puzzle::{Point, State, View};

const TRIANGLE_PEGS: u8 = 3;
const TETRAHEDRON_PEGS: u8 = 4;

const APEX: Point = [0.0, 1.0, 0.0];
const TETRAHEDRON_BASE_HEIGHT: f32 = -1.0 / 3.0;
const PYRAMID_BASE_HEIGHT: f32 = -0.45;

/// Copies of half the size just fit in a triangle.
const TRIANGLE_SHRINK: f32 = 0.5;
/// Copies in a solid are smaller, which leaves gaps to see through.
const TETRAHEDRON_SHRINK: f32 = 0.38;
const SHRINK_LOST_PER_EXTRA_PEG: f32 = 0.035;

pub(super) fn position(state: State, peg_count: u8) -> Point {
    let shrink = shrink_factor(peg_count);
    let mut corner_of_peg: Vec<usize> = (0..usize::from(peg_count)).collect();
    let mut point = [0.0; 3];
    let mut scale = 1.0;
    let mut total_scale = 0.0;
    for peg in state.pegs().rev() {
        let peg = peg.index();
        let corner = corner(corner_of_peg[peg], peg_count);
        for (coordinate, offset) in point.iter_mut().zip(corner) {
            *coordinate += scale * offset;
        }
        total_scale += scale;
        scale *= shrink;
        if peg_count == TRIANGLE_PEGS {
            // Each triangle is mirrored, so that the states which a move joins lie side by side.
            corner_of_peg.swap((peg + 1) % 3, (peg + 2) % 3);
        }
    }
    point.map(|coordinate| coordinate / total_scale)
}

/// A view in which no corner hides another.
pub(super) fn clearest_view(peg_count: u8) -> View {
    match peg_count {
        TRIANGLE_PEGS => View::FRONT,
        TETRAHEDRON_PEGS => View {
            turn: 0.8,
            tilt: 0.42,
        },
        _ => View {
            turn: 0.42,
            tilt: 0.4,
        },
    }
}

/// The size of each copy, as a share of the one that holds it.
fn shrink_factor(peg_count: u8) -> f32 {
    if peg_count == TRIANGLE_PEGS {
        return TRIANGLE_SHRINK;
    }
    let extra_pegs = f32::from(peg_count - TETRAHEDRON_PEGS);
    TETRAHEDRON_SHRINK - SHRINK_LOST_PER_EXTRA_PEG * extra_pegs
}

/// A point on the unit sphere. Corner 0 is the apex, and the others are spaced around the base.
fn corner(number: usize, peg_count: u8) -> Point {
    if number == 0 {
        return APEX;
    }
    if peg_count == TRIANGLE_PEGS {
        let side = if number == 1 { -0.5 } else { 0.5 };
        return [side * 3f32.sqrt(), -0.5, 0.0];
    }
    let height = if peg_count == TETRAHEDRON_PEGS {
        TETRAHEDRON_BASE_HEIGHT
    } else {
        PYRAMID_BASE_HEIGHT
    };
    let base_corners = f32::from(peg_count - 1);
    let angle = TAU * (number as f32 - 0.5) / base_corners;
    let radius = (1.0 - height * height).sqrt();
    [-radius * angle.sin(), height, radius * angle.cos()]
}
