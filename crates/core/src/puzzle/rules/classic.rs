//! One disk at a time.

use super::Variant;
use crate::puzzle::{Move, Peg, State};

pub(super) struct Classic;

impl Variant for Classic {
    fn play(&self, state: State, played: Move) -> Option<State> {
        Some(state.with(played.disk, played.to))
    }

    fn origins(&self, state: State, from: Peg, to: Peg, visit: &mut dyn FnMut(State)) {
        if let Some(disk) = state.top(to)
            && state.top(from).is_none_or(|top| top > disk)
        {
            visit(state.with(disk, from));
        }
    }
}
