//! Sharing solvers between problems, and limiting the memory and time that they take.

use alloc::sync::Arc;

use super::search::searched_state_count;
use super::solver::needs_search;
use super::{Goal, Problem, Puzzle, PuzzleError, Solver};
use crate::collections::HashMap;

const MAX_CACHED_DISTANCES: usize = 15_000_000;
/// A solver and its key, with every route and cost listed, take about as much memory as this many
/// distances.
const OVERHEAD_IN_DISTANCES: usize = 1000;

/// Problems that agree in these can share a solver.
#[derive(PartialEq, Eq, Hash)]
struct SolverKey {
    puzzle: Puzzle,
    piece_count: u8,
    goal: Goal,
}

impl SolverKey {
    fn of(problem: &Problem) -> Self {
        Self {
            puzzle: problem.puzzle.clone(),
            piece_count: problem.piece_count(),
            goal: problem.goal,
        }
    }
}

/// Solvers kept for reuse. The cache empties itself when it is full.
#[derive(Default)]
pub struct SolverCache {
    solvers: HashMap<SolverKey, Arc<Solver>>,
    size_in_distances: usize,
}

impl SolverCache {
    pub fn solver_for(&mut self, problem: &Problem) -> Result<Arc<Solver>, PuzzleError> {
        let key = SolverKey::of(problem);
        if let Some(solver) = self.solvers.get(&key) {
            return Ok(Arc::clone(solver));
        }
        let solver = Arc::new(Solver::for_problem(problem)?);
        let size = solver.stored_distances() + OVERHEAD_IN_DISTANCES;
        if self.size_in_distances + size > MAX_CACHED_DISTANCES {
            *self = Self::default();
        }
        self.size_in_distances += size;
        self.solvers.insert(key, Arc::clone(&solver));
        Ok(solver)
    }
}

/// Counts the searches that one file's problems need, before any of them is made.
pub struct SearchBudget {
    search_numbers: HashMap<SolverKey, usize>,
    reserved_states: usize,
    max_states: usize,
}

impl SearchBudget {
    pub fn at_most(max_states: usize) -> Self {
        Self {
            search_numbers: HashMap::new(),
            reserved_states: 0,
            max_states,
        }
    }

    /// Counts the problem's search, unless an earlier problem shares it. Returns a number that
    /// identifies the search, or None if the problem needs no search.
    pub fn reserve(&mut self, problem: &Problem) -> Result<Option<usize>, PuzzleError> {
        if !needs_search(&problem.puzzle) {
            return Ok(None);
        }
        let key = SolverKey::of(problem);
        if let Some(&number) = self.search_numbers.get(&key) {
            return Ok(Some(number));
        }
        let total_states = self.reserved_states + searched_state_count(problem)?;
        if total_states > self.max_states {
            return Err(PuzzleError::SearchBudgetExceeded {
                max_states: self.max_states,
            });
        }
        self.reserved_states = total_states;
        let number = self.search_numbers.len();
        self.search_numbers.insert(key, number);
        Ok(Some(number))
    }
}
