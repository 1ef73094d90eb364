//! The classic rules: a move takes one disk.

use super::index::IndexedState;
use crate::puzzle::routes::OpenRoute;
use crate::puzzle::{Move, State};

pub(super) fn play(state: State, played: Move) -> State {
    state.with_piece_on(played.piece, played.to)
}

pub(super) fn visit_predecessors(
    after: &IndexedState,
    routes: &[OpenRoute],
    visit: &mut dyn FnMut(usize, u64),
) {
    for route in routes {
        let Some(disk) = after.state.top(route.to) else {
            continue;
        };
        let fits_on_source = after.state.top(route.from).is_none_or(|top| top > disk);
        if fits_on_source {
            let before = after.index_with_move(after.index, Move::new(disk, route.to, route.from));
            visit(before, route.cost);
        }
    }
}
