//! Every state's distance to a goal, found by searching backwards from the goal.

use core::cmp::Reverse;

use super::routes::OpenRoute;
use super::{Problem, Puzzle, PuzzleError};
use crate::collections::{BinaryHeap, VecDeque};
use crate::prelude::*;

/// A search of this many states takes a few seconds and 20 MB, or 40 MB with costs.
const MAX_STATES: usize = 5_000_000;

const UNREACHABLE_MOVES: u32 = u32::MAX;
const UNREACHABLE_COST: u64 = u64::MAX;

/// The number of states that a search of this problem covers.
pub(super) fn searched_state_count(problem: &Problem) -> Result<usize, PuzzleError> {
    let count = problem
        .puzzle
        .state_count_within(problem.piece_count(), MAX_STATES);
    count.map_err(PuzzleError::TooLargeToSearch)
}

/// Each state's distance to the goal, by the state's index.
pub(super) enum Distances {
    Moves(Vec<u32>),
    Costs(Vec<u64>),
}

impl Distances {
    pub(super) fn search(problem: &Problem) -> Result<Self, PuzzleError> {
        let search = BackwardSearch::new(problem)?;
        if problem.puzzle.is_weighted() {
            Ok(Self::Costs(search.least_costs()))
        } else {
            Ok(Self::Moves(search.fewest_moves()))
        }
    }

    /// None if the state cannot reach the goal.
    pub(super) fn get(&self, index: usize) -> Option<u64> {
        match self {
            Self::Moves(moves) => match *moves.get(index)? {
                UNREACHABLE_MOVES => None,
                moves => Some(moves.into()),
            },
            Self::Costs(costs) => match *costs.get(index)? {
                UNREACHABLE_COST => None,
                cost => Some(cost),
            },
        }
    }

    pub(super) fn state_count(&self) -> usize {
        match self {
            Self::Moves(moves) => moves.len(),
            Self::Costs(costs) => costs.len(),
        }
    }

    pub(super) fn can_all_reach_goal(&self) -> bool {
        match self {
            Self::Moves(moves) => !moves.contains(&UNREACHABLE_MOVES),
            Self::Costs(costs) => !costs.contains(&UNREACHABLE_COST),
        }
    }
}

struct BackwardSearch<'a> {
    puzzle: &'a Puzzle,
    piece_count: u8,
    state_count: usize,
    routes: Vec<OpenRoute>,
    goal_indices: Vec<usize>,
}

impl<'a> BackwardSearch<'a> {
    fn new(problem: &'a Problem) -> Result<Self, PuzzleError> {
        let puzzle = &problem.puzzle;
        let state_count = searched_state_count(problem)?;
        let mut routes = Vec::new();
        for (from, to) in puzzle.open_routes() {
            let cost = puzzle.costs.of(from, to);
            routes.push(OpenRoute { from, to, cost });
        }
        let goals = problem.goal_states().into_iter();
        Ok(Self {
            puzzle,
            piece_count: problem.piece_count(),
            state_count,
            routes,
            goal_indices: goals.map(|goal| puzzle.index_of(goal)).collect(),
        })
    }

    fn visit_predecessors(&self, index: usize, visit: &mut dyn FnMut(usize, u64)) {
        let definition = self.puzzle.definition();
        definition.visit_predecessors(self.puzzle, self.piece_count, index, &self.routes, visit);
    }

    /// Breadth-first search.
    fn fewest_moves(&self) -> Vec<u32> {
        let mut moves = vec![UNREACHABLE_MOVES; self.state_count];
        let mut frontier = VecDeque::new();
        for &goal in &self.goal_indices {
            moves[goal] = 0;
            frontier.push_back(goal);
        }
        while let Some(index) = frontier.pop_front() {
            let one_more = moves[index] + 1;
            self.visit_predecessors(index, &mut |predecessor, _cost| {
                if moves[predecessor] == UNREACHABLE_MOVES {
                    moves[predecessor] = one_more;
                    frontier.push_back(predecessor);
                }
            });
        }
        moves
    }

    /// Dijkstra's algorithm.
    fn least_costs(&self) -> Vec<u64> {
        let mut costs = vec![UNREACHABLE_COST; self.state_count];
        let mut frontier = BinaryHeap::new();
        for &goal in &self.goal_indices {
            costs[goal] = 0;
            frontier.push(Reverse((0, goal)));
        }
        while let Some(Reverse((cost, index))) = frontier.pop() {
            let is_outdated = cost > costs[index];
            if is_outdated {
                continue;
            }
            self.visit_predecessors(index, &mut |predecessor, move_cost| {
                let total = cost + move_cost;
                if total < costs[predecessor] {
                    costs[predecessor] = total;
                    frontier.push(Reverse((total, predecessor)));
                }
            });
        }
        costs
    }
}
