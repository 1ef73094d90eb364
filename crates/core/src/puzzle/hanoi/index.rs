//! Numbering states. Each disk's peg is a digit of the index, and the smallest disk's is the lowest.

use crate::puzzle::{MAX_PEGS, Move, Peg, State};

use super::MAX_DISKS;

type PlaceValues = [usize; MAX_DISKS as usize];

/// `PLACE_VALUES[peg_count][disk − 1]` is what that disk's digit is worth. The entries that
/// overflow belong to boards that are too large to number.
static PLACE_VALUES: [PlaceValues; MAX_PEGS as usize + 1] = {
    let mut table = [[0; MAX_DISKS as usize]; MAX_PEGS as usize + 1];
    let mut peg_count = 0;
    while peg_count < table.len() {
        let mut place = 0;
        while place < MAX_DISKS as usize {
            table[peg_count][place] = peg_count.saturating_pow(place as u32);
            place += 1;
        }
        peg_count += 1;
    }
    table
};

pub(super) fn index_of(state: State, peg_count: u8) -> usize {
    let mut index = 0;
    for peg in state.pegs().rev() {
        index = index * usize::from(peg_count) + peg.index();
    }
    index
}

pub(super) fn state_at(index: usize, peg_count: u8, disk_count: u8) -> State {
    // Every board that is searched or drawn has fewer than 2³² states, and a `u32` divides faster.
    let mut remaining_digits = index as u32;
    let base = u32::from(peg_count);
    State::from_pegs((0..disk_count).map(|_| {
        let digit = remaining_digits % base;
        remaining_digits /= base;
        Peg(digit as u8)
    }))
}

/// A state with its index, from which a search gets its neighbours' indices without building them.
pub(super) struct IndexedState {
    pub(super) state: State,
    pub(super) index: usize,
    place_values: &'static PlaceValues,
}

impl IndexedState {
    pub(super) fn at(index: usize, peg_count: u8, disk_count: u8) -> Self {
        Self {
            state: state_at(index, peg_count, disk_count),
            index,
            place_values: &PLACE_VALUES[usize::from(peg_count)],
        }
    }

    /// What an index on this board becomes when one disk changes its peg.
    pub(super) fn index_with_move(&self, index: usize, moved: Move) -> usize {
        let place_value = self.place_values[usize::from(moved.piece - 1)];
        index + place_value * moved.to.index() - place_value * moved.from.index()
    }
}
