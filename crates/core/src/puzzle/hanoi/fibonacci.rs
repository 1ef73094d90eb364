//! Rittaud's Fibonacci rules, on three pegs: disk k moves only while disks 1 to k−1 are stacked on
//! the third peg, and it takes disk k−1 along.

use super::index::IndexedState;
use super::three_pegs::third_peg;
use crate::puzzle::routes::OpenRoute;
use crate::puzzle::{Move, Outcome, Peg, Piece, State};

pub(super) fn play(state: State, played: Move) -> Result<State, Outcome> {
    let disk = played.piece;
    if !are_smaller_disks_on(state, disk, third_peg(played.from, played.to)) {
        return Err(Outcome::OtherViolation);
    }
    let after = state.with_piece_on(disk, played.to);
    if disk == 1 {
        return Ok(after);
    }
    Ok(after.with_piece_on(disk - 1, played.to))
}

pub(super) fn visit_predecessors(
    after: &IndexedState,
    routes: &[OpenRoute],
    visit: &mut dyn FnMut(usize, u64),
) {
    let state = after.state;
    for &OpenRoute { from, to, cost } in routes {
        let Some(top) = state.top(to) else {
            continue;
        };
        // The smallest disk may have moved alone.
        if top == 1 {
            visit(
                after.index_with_move(after.index, Move::new(top, to, from)),
                cost,
            );
        }
        // The next larger disk may have moved, and taken the top one along from the third peg.
        let third = third_peg(from, to);
        let lies_on_next_larger = top < state.piece_count() && state.peg_of(top + 1) == to;
        if lies_on_next_larger && are_smaller_disks_on(state, top, third) {
            let larger_undone = after.index_with_move(after.index, Move::new(top + 1, to, from));
            let both_undone = after.index_with_move(larger_undone, Move::new(top, to, third));
            visit(both_undone, cost);
        }
    }
}

fn are_smaller_disks_on(state: State, disk: Piece, peg: Peg) -> bool {
    (1..disk).all(|smaller| state.peg_of(smaller) == peg)
}
