//! Rittaud's variant: disk k moves only while disks 1 to k−1 are stacked on the third peg, and
//! takes disk k−1 along.

use super::Variant;
use crate::puzzle::{Disk, Move, Peg, State};

pub(super) struct Fibonacci;

fn smaller_are_on(state: State, disk: Disk, peg: Peg) -> bool {
    (1..disk).all(|smaller| state.peg_of(smaller) == peg)
}

impl Variant for Fibonacci {
    fn only_pegs(&self) -> Option<u8> {
        Some(3)
    }

    fn play(&self, state: State, Move { disk, from, to }: Move) -> Option<State> {
        let partner = (disk - 1).max(1);
        smaller_are_on(state, disk, from.third(to)).then(|| state.with(disk, to).with(partner, to))
    }

    fn origins(&self, state: State, from: Peg, to: Peg, visit: &mut dyn FnMut(State)) {
        let Some(top) = state.top(to) else { return };
        if top == 1 {
            visit(state.with(1, from));
        }
        let third = from.third(to);
        if top < state.disks() && state.peg_of(top + 1) == to && smaller_are_on(state, top, third) {
            visit(state.with(top + 1, from).with(top, third));
        }
    }
}
