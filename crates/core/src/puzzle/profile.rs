//! The structure of a problem, on which parallel forms are matched.

use super::{Goal, Move, Problem, Solver};
use crate::collections::BTreeMap;
use crate::named_enum;

named_enum! {
    /// How the pieces stand in the goal.
    Ending {
        Tower = "tower",
        Flat = "flat",
        TwoTowers = "two towers",
    }
}

impl Ending {
    pub fn of(goal: Goal) -> Self {
        match goal {
            Goal::State(state) if state.tower_peg().is_some() => Self::Tower,
            Goal::State(_) => Self::Flat,
            Goal::ColoursApart => Self::TwoTowers,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub piece_count: u8,
    pub optimum: u64,
    pub ending: Ending,
    /// None if there are 2¹²⁸ or more.
    pub optimal_solutions: Option<u128>,
    /// The moves that take a piece off its goal peg, in the optimal solution that has fewest. None
    /// if the goal gives the pieces no particular pegs.
    pub counter_intuitive_moves: Option<u64>,
}

impl Profile {
    /// None if the problem has no solution.
    pub fn of(problem: &Problem, solver: &Solver) -> Option<Self> {
        let optimum = solver.distance(problem.start)?;
        let solutions = optimal_paths_to_goal(problem, solver, optimum);
        let has_goal_pegs = problem.goal.state().is_some();
        Some(Self {
            piece_count: problem.piece_count(),
            optimum,
            ending: Ending::of(problem.goal),
            optimal_solutions: solutions.count,
            counter_intuitive_moves: has_goal_pegs.then_some(solutions.fewest_counter_intuitive),
        })
    }
}

/// A summary of the optimal paths from the start to some state.
#[derive(Clone, Copy)]
struct Paths {
    /// None once it has overflowed.
    count: Option<u128>,
    fewest_counter_intuitive: u64,
}

impl Paths {
    const NONE: Self = Self {
        count: Some(0),
        fewest_counter_intuitive: u64::MAX,
    };
    const AT_START: Self = Self {
        count: Some(1),
        fewest_counter_intuitive: 0,
    };

    fn include(&mut self, other: Self) {
        self.count = match (self.count, other.count) {
            (Some(own), Some(added)) => own.checked_add(added),
            _ => None,
        };
        self.fewest_counter_intuitive = self
            .fewest_counter_intuitive
            .min(other.fewest_counter_intuitive);
    }
}

fn optimal_paths_to_goal(problem: &Problem, solver: &Solver, optimum: u64) -> Paths {
    let mut to_goal = Paths::NONE;
    // The state farthest from the goal is taken first, so that every path into a state has been
    // counted before any path out of it.
    let mut pending = BTreeMap::from([((optimum, problem.start), Paths::AT_START)]);
    while let Some(((distance, state), paths)) = pending.pop_last() {
        if distance == 0 {
            to_goal.include(paths);
        }
        for step in solver.optimal_steps(state) {
            let mut extended = paths;
            if leaves_goal_peg(problem.goal, step.played) {
                extended.fewest_counter_intuitive += 1;
            }
            let next = pending.entry((distance - step.cost, step.after));
            next.or_insert(Paths::NONE).include(extended);
        }
    }
    to_goal
}

fn leaves_goal_peg(goal: Goal, played: Move) -> bool {
    goal.state()
        .is_some_and(|goal| goal.peg_of(played.piece) == played.from)
}
