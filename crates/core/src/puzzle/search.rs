//! Every state's distance to a goal, by searching backwards from it.

use crate::collections::{BinaryHeap, VecDeque};
use crate::prelude::*;
use core::cmp::Reverse;

use super::{Goal, Peg, Puzzle, State};

/// The most states that a search will visit: a few seconds, and 20 MB (40 MB with costs).
const MAX_STATES: usize = 5_000_000;

/// The number of states of such a board, or why it is too large to search.
pub(super) fn state_count(pegs: u8, disks: u8) -> Result<usize, String> {
    let count = usize::from(pegs)
        .checked_pow(disks.into())
        .filter(|&count| count <= MAX_STATES);
    count.ok_or_else(|| {
        let fits = MAX_STATES.ilog(pegs.into());
        format!(
            "{disks} disks on {pegs} pegs is past the limit of exact search, which is \
             {} million states. Use at most {fits} disks on {pegs} pegs.",
            MAX_STATES / 1_000_000
        )
    })
}

/// Indexed by `State::index`. The type's largest value marks a state that cannot reach the goal.
pub(super) enum Distances {
    Moves(Vec<u32>),
    Costs(Vec<u64>),
}

impl Distances {
    pub(super) fn search(puzzle: &Puzzle, disks: u8, goal: Goal) -> Result<Self, String> {
        let search = Backwards {
            puzzle,
            disks,
            state_count: state_count(puzzle.pegs, disks)?,
            routes: puzzle
                .open_routes()
                .map(|(from, to)| (from, to, puzzle.costs.of(from, to)))
                .collect(),
            place_values: (0..disks)
                .map(|place| usize::from(puzzle.pegs).pow(place.into()))
                .collect(),
        };
        let goals = goal
            .states(puzzle.pegs, disks)
            .into_iter()
            .map(|state| state.index(puzzle.pegs));
        Ok(if puzzle.is_weighted() {
            Self::Costs(search.cheapest_first(goals))
        } else {
            Self::Moves(search.nearest_first(goals))
        })
    }

    pub(super) fn get(&self, index: usize) -> Option<u64> {
        match self {
            Self::Moves(moves) => moves
                .get(index)
                .filter(|&&moves| moves != u32::MAX)
                .map(|&moves| moves.into()),
            Self::Costs(costs) => costs.get(index).filter(|&&cost| cost != u64::MAX).copied(),
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Moves(moves) => moves.len(),
            Self::Costs(costs) => costs.len(),
        }
    }
}

struct Backwards<'a> {
    puzzle: &'a Puzzle,
    disks: u8,
    state_count: usize,
    routes: Vec<(Peg, Peg, u64)>,
    place_values: Vec<usize>,
}

impl Backwards<'_> {
    /// Visits the index of every state one move before this one, with that move's cost.
    fn origins(&self, index: usize, mut visit: impl FnMut(usize, u64)) {
        let state = State::from_index(index, self.puzzle.pegs, self.disks);
        let variant = self.puzzle.rules.variant();
        for &(from, to, cost) in &self.routes {
            variant.origins(state, from, to, &mut |origin| {
                let origin_index = state.differences(origin).fold(index, |index, disk| {
                    let value = self.place_values[usize::from(disk - 1)];
                    index + value * origin.peg_of(disk).index() - value * state.peg_of(disk).index()
                });
                visit(origin_index, cost);
            });
        }
    }

    fn nearest_first(&self, goals: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut moves = vec![u32::MAX; self.state_count];
        let mut frontier: VecDeque<usize> = goals.inspect(|&goal| moves[goal] = 0).collect();
        while let Some(index) = frontier.pop_front() {
            let further = moves[index] + 1;
            self.origins(index, |origin, _| {
                if moves[origin] == u32::MAX {
                    moves[origin] = further;
                    frontier.push_back(origin);
                }
            });
        }
        moves
    }

    fn cheapest_first(&self, goals: impl Iterator<Item = usize>) -> Vec<u64> {
        let mut costs = vec![u64::MAX; self.state_count];
        let goals = goals.inspect(|&goal| costs[goal] = 0);
        let mut frontier: BinaryHeap<_> = goals.map(|goal| Reverse((0, goal))).collect();
        while let Some(Reverse((cost, index))) = frontier.pop() {
            if cost > costs[index] {
                continue;
            }
            self.origins(index, |origin, step_cost| {
                if cost + step_cost < costs[origin] {
                    costs[origin] = cost + step_cost;
                    frontier.push(Reverse((cost + step_cost, origin)));
                }
            });
        }
        costs
    }
}
