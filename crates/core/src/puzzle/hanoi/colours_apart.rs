//! The goal of sorting disks by colour: the odd disks in one tower and the even disks in another,
//! neither of them on the first peg.

use crate::prelude::*;
use crate::puzzle::{Peg, Piece, PieceColour, State};

pub(in crate::puzzle) const NAME: &str = "colours-apart";
pub(super) const AMERICAN_NAME: &str = "colors-apart";

pub(super) fn colour_of(disk: Piece) -> PieceColour {
    if disk % 2 == 1 {
        PieceColour::StripedRed
    } else {
        PieceColour::Blue
    }
}

pub(in crate::puzzle) fn is_met_by(state: State) -> bool {
    let odd_peg = state.peg_of(1);
    if odd_peg == Peg::A {
        return false;
    }
    if state.piece_count() == 1 {
        return true;
    }
    let even_peg = state.peg_of(2);
    if even_peg == Peg::A || even_peg == odd_peg {
        return false;
    }
    state == two_towers(state.piece_count(), odd_peg, even_peg)
}

/// Every state that meets the goal.
pub(in crate::puzzle) fn states(peg_count: u8, disk_count: u8) -> Vec<State> {
    let mut states = Vec::new();
    for odd_peg in Peg::all_of(peg_count) {
        for even_peg in Peg::all_of(peg_count) {
            let state = two_towers(disk_count, odd_peg, even_peg);
            if is_met_by(state) {
                states.push(state);
            }
        }
    }
    // With one disk, every choice of the even peg gives the same state.
    states.dedup();
    states
}

fn two_towers(disk_count: u8, odd_peg: Peg, even_peg: Peg) -> State {
    let alternating = [odd_peg, even_peg].into_iter().cycle();
    State::from_pegs(alternating.take(disk_count.into()))
}
