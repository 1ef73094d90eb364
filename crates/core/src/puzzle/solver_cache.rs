//! Sharing solvers between problems, and limiting the memory and time that they take.

use alloc::sync::Arc;

use foldhash::fast::FixedState;

use super::search::searched_state_count;
use super::solver::needs_search;
use super::{Decision, Goal, Problem, Puzzle, PuzzleError, Solver, State};
use crate::collections::HashMap;
use crate::prelude::*;

const MAX_CACHED_DISTANCES: usize = 15_000_000;
/// A solver and its key, with every route and cost listed, take about as much memory as this many
/// distances.
const OVERHEAD_IN_DISTANCES: usize = 1000;
/// The same for a decision and its state.
const DECISION_IN_DISTANCES: usize = 200;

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
    indices: HashMap<SolverKey, usize, FixedState>,
    kept: Vec<KeptSolver>,
    size_in_distances: usize,
}

struct KeptSolver {
    solver: Arc<Solver>,
    /// A study's moves are made in the same few states again and again.
    decisions: HashMap<State, Arc<Decision>, FixedState>,
}

/// One problem's solver, with the decisions that have been worked out with it.
pub(crate) struct Decisions<'a> {
    problem: &'a Problem,
    kept: &'a mut KeptSolver,
    size_in_distances: &'a mut usize,
}

impl SolverCache {
    pub fn solver_for(&mut self, problem: &Problem) -> Result<Arc<Solver>, PuzzleError> {
        Ok(Arc::clone(&self.decisions_for(problem)?.kept.solver))
    }

    pub(crate) fn decisions_for<'a>(
        &'a mut self,
        problem: &'a Problem,
    ) -> Result<Decisions<'a>, PuzzleError> {
        let key = SolverKey::of(problem);
        let index = match self.indices.get(&key) {
            Some(&index) => index,
            None => self.keep(key, Solver::for_problem(problem)?),
        };
        Ok(Decisions {
            problem,
            kept: &mut self.kept[index],
            size_in_distances: &mut self.size_in_distances,
        })
    }

    /// Returns its index.
    fn keep(&mut self, key: SolverKey, solver: Solver) -> usize {
        let size = solver.stored_distances() + OVERHEAD_IN_DISTANCES;
        if self.size_in_distances + size > MAX_CACHED_DISTANCES {
            *self = Self::default();
        }
        self.size_in_distances += size;
        let index = self.kept.len();
        self.indices.insert(key, index);
        self.kept.push(KeptSolver {
            solver: Arc::new(solver),
            decisions: HashMap::default(),
        });
        index
    }
}

impl Decisions<'_> {
    pub(crate) fn solver(&self) -> &Solver {
        &self.kept.solver
    }

    pub(crate) fn at(&mut self, state: State) -> Arc<Decision> {
        if let Some(decision) = self.kept.decisions.get(&state) {
            return Arc::clone(decision);
        }
        let decision = Arc::new(Decision::at(state, self.problem, self.solver()));
        if *self.size_in_distances < MAX_CACHED_DISTANCES {
            *self.size_in_distances += DECISION_IN_DISTANCES;
            self.kept.decisions.insert(state, Arc::clone(&decision));
        }
        decision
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
