//! The exact distance of any state from one goal.

use crate::collections::HashMap;
use crate::prelude::*;
use alloc::sync::Arc;

use super::search::{Distances, state_count};
use super::{Goal, Problem, Puzzle, State, Step, three_pegs};

/// Any searching is done when it is made; after that every answer is immediate.
pub struct Solver {
    puzzle: Puzzle,
    goal: Goal,
    method: Method,
}

enum Method {
    /// The nearest of these goal states, by formula.
    ThreePegs(Vec<State>),
    Searched(Distances),
}

fn has_formula(puzzle: &Puzzle) -> bool {
    puzzle.pegs == 3 && puzzle.is_plain()
}

/// Problems that agree in these share a solver.
type Key = (Puzzle, u8, Goal);

fn key(problem: &Problem) -> Key {
    (problem.puzzle.clone(), problem.disks(), problem.goal)
}

impl Solver {
    pub fn new(problem: &Problem) -> Result<Self, String> {
        let Problem { puzzle, goal, .. } = problem;
        let method = if has_formula(puzzle) {
            Method::ThreePegs(goal.states(3, problem.disks()))
        } else {
            Method::Searched(Distances::search(puzzle, problem.disks(), *goal)?)
        };
        Ok(Self {
            puzzle: puzzle.clone(),
            goal: *goal,
            method,
        })
    }

    pub fn can_solve(problem: &Problem) -> bool {
        has_formula(&problem.puzzle) || state_count(problem.puzzle.pegs, problem.disks()).is_ok()
    }

    /// The fewest moves, or least cost, to the goal. None if it cannot be reached.
    pub fn distance(&self, state: State) -> Option<u64> {
        match &self.method {
            Method::ThreePegs(goals) => goals
                .iter()
                .map(|&goal| three_pegs::distance(state, goal))
                .min(),
            Method::Searched(distances) => distances.get(state.index(self.puzzle.pegs)),
        }
    }

    pub fn optimum(&self, start: State) -> Result<u64, String> {
        self.distance(start).ok_or_else(|| {
            let (goal, routes) = (self.goal, &self.puzzle.routes);
            format!(
                "there is no solution: {goal} cannot be reached from {start} on the routes {routes}. \
                 Open more routes, or choose another goal."
            )
        })
    }

    /// Every move from this state that begins a shortest solution.
    pub fn optimal_steps(&self, state: State) -> impl Iterator<Item = Step> {
        let distance = self.distance(state);
        self.puzzle.steps(state).filter(move |step| {
            distance.is_some()
                && self
                    .distance(step.after)
                    .and_then(|rest| rest.checked_add(step.cost))
                    == distance
        })
    }

    /// One shortest solution, always the same one.
    pub fn shortest_path(&self, start: State) -> impl Iterator<Item = Step> {
        let first = self.optimal_steps(start).next();
        core::iter::successors(first, |step| self.optimal_steps(step.after).next())
    }

    /// A state that can be reached from `start`, and from which the goal cannot.
    pub fn dead_end(&self, start: State) -> Option<State> {
        let Method::Searched(distances) = &self.method else {
            return None;
        };
        if (0..distances.len()).all(|index| distances.get(index).is_some()) {
            return None;
        }
        let pegs = self.puzzle.pegs;
        let mut seen = vec![false; distances.len()];
        let mut frontier = crate::collections::VecDeque::from([start]);
        while let Some(state) = frontier.pop_front() {
            match self.distance(state) {
                None => return Some(state),
                // A trial ends at its goal, so nothing beyond it is reached.
                Some(0) => {}
                Some(_) => frontier.extend(
                    (self.puzzle.steps(state).map(|step| step.after))
                        .filter(|after| !core::mem::replace(&mut seen[after.index(pegs)], true)),
                ),
            }
        }
        None
    }

    fn stored_states(&self) -> usize {
        // About the memory of the solver itself and its key, with every route and cost listed.
        const OWN_SIZE_STATES: usize = 1000;
        match &self.method {
            Method::ThreePegs(_) => OWN_SIZE_STATES,
            Method::Searched(distances) => distances.len() + OWN_SIZE_STATES,
        }
    }
}

/// Solvers kept for reuse, in bounded memory.
#[derive(Default)]
pub struct Solvers {
    kept: HashMap<Key, Arc<Solver>>,
    stored_states: usize,
}

impl Solvers {
    const MOST_STORED_STATES: usize = 15_000_000;

    pub fn get(&mut self, problem: &Problem) -> Result<Arc<Solver>, String> {
        let key = key(problem);
        if let Some(solver) = self.kept.get(&key) {
            return Ok(solver.clone());
        }
        let solver = Arc::new(Solver::new(problem)?);
        if self.stored_states + solver.stored_states() > Self::MOST_STORED_STATES {
            *self = Self::default();
        }
        self.stored_states += solver.stored_states();
        self.kept.insert(key, solver.clone());
        Ok(solver)
    }
}

/// The searches that one file's problems need, counted before they are made.
pub struct Searches {
    numbers: HashMap<Key, usize>,
    states: usize,
    most_states: usize,
}

impl Searches {
    pub fn at_most(most_states: usize) -> Self {
        Self {
            numbers: HashMap::new(),
            states: 0,
            most_states,
        }
    }

    /// A number that problems with the same search share. None where a formula serves.
    pub fn add(&mut self, problem: &Problem) -> Result<Option<usize>, String> {
        if has_formula(&problem.puzzle) {
            return Ok(None);
        }
        let (key, next) = (key(problem), self.numbers.len());
        if !self.numbers.contains_key(&key) {
            let states = self.states + state_count(problem.puzzle.pegs, problem.disks())?;
            if states > self.most_states {
                return Err(format!(
                    "with this problem, the file's different boards and goals pass the limit of {} states to search. \
                     Use fewer disks, or split it into several files.",
                    self.most_states
                ));
            }
            self.states = states;
        }
        Ok(Some(*self.numbers.entry(key).or_insert(next)))
    }
}
