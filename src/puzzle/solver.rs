//! The exact distance of any state from one goal.

use std::collections::HashMap;
use std::sync::Arc;

use super::search::Distances;
use super::{Goal, Problem, Puzzle, State, Step, three_pegs};

/// Any searching is done when it is made; after that every answer is immediate.
pub(crate) struct Solver {
    puzzle: Puzzle,
    goal: Goal,
    method: Method,
}

enum Method {
    /// The nearest of these goal states, by formula.
    ThreePegs(Vec<State>),
    Searched(Distances),
}

impl Solver {
    pub(crate) fn new(problem: &Problem) -> Result<Self, String> {
        let Problem { puzzle, goal, .. } = problem;
        let method = if puzzle.pegs == 3 && puzzle.is_plain() {
            Method::ThreePegs(goal.states(3, problem.disks()))
        } else {
            Method::Searched(Distances::search(puzzle, problem.disks(), *goal)?)
        };
        Ok(Self { puzzle: puzzle.clone(), goal: *goal, method })
    }

    /// The fewest moves, or least cost, to the goal. None if it cannot be reached.
    pub(crate) fn distance(&self, state: State) -> Option<u64> {
        match &self.method {
            Method::ThreePegs(goals) => goals.iter().map(|&goal| three_pegs::distance(state, goal)).min(),
            Method::Searched(distances) => distances.get(state.index(self.puzzle.pegs)),
        }
    }

    pub(crate) fn optimum(&self, start: State) -> Result<u64, String> {
        self.distance(start).ok_or_else(|| {
            let (goal, routes) = (self.goal, &self.puzzle.routes);
            format!(
                "there is no solution: {goal} cannot be reached from {start} on the routes {routes}. \
                 Open more routes, or choose another goal."
            )
        })
    }

    /// Every move from this state that begins a shortest solution.
    pub(crate) fn optimal_steps(&self, state: State) -> impl Iterator<Item = Step> {
        let distance = self.distance(state);
        self.puzzle.steps(state).filter(move |step| {
            distance.is_some() && self.distance(step.after).and_then(|rest| rest.checked_add(step.cost)) == distance
        })
    }

    /// One shortest solution, always the same one.
    pub(crate) fn shortest_path(&self, start: State) -> impl Iterator<Item = Step> {
        let first = self.optimal_steps(start).next();
        std::iter::successors(first, |step| self.optimal_steps(step.after).next())
    }

    /// A state that can be reached from `start`, and from which the goal cannot.
    pub(crate) fn dead_end(&self, start: State) -> Option<State> {
        let Method::Searched(distances) = &self.method else { return None };
        if (0..distances.len()).all(|index| distances.get(index).is_some()) {
            return None;
        }
        let pegs = self.puzzle.pegs;
        let mut seen = vec![false; distances.len()];
        let mut frontier = std::collections::VecDeque::from([start]);
        while let Some(state) = frontier.pop_front() {
            match self.distance(state) {
                None => return Some(state),
                // A trial ends at its goal, so nothing beyond it is reached.
                Some(0) => {}
                Some(_) => frontier.extend(
                    (self.puzzle.steps(state).map(|step| step.after))
                        .filter(|after| !std::mem::replace(&mut seen[after.index(pegs)], true)),
                ),
            }
        }
        None
    }

    fn stored_states(&self) -> usize {
        match &self.method {
            // About the memory of the solver itself.
            Method::ThreePegs(_) => 100,
            Method::Searched(distances) => distances.len() + 100,
        }
    }
}

/// Solvers kept for reuse, in bounded memory.
#[derive(Default)]
pub(crate) struct Solvers {
    kept: HashMap<(Puzzle, u8, Goal), Arc<Solver>>,
    stored_states: usize,
}

impl Solvers {
    const MOST_STORED_STATES: usize = 15_000_000;

    pub(crate) fn get(&mut self, problem: &Problem) -> Result<Arc<Solver>, String> {
        let key = (problem.puzzle.clone(), problem.disks(), problem.goal);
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
