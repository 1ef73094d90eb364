//! The structure of a problem: what parallel forms are matched on.

use crate::collections::BTreeMap;
use crate::prelude::*;

use super::{Goal, Peg, Problem, Solver, State};
use crate::named_enum;

named_enum! {
    Ending {
        Tower = "tower",
        Flat = "flat",
        TwoTowers = "two towers",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub disks: u8,
    pub optimum: u64,
    pub ending: Ending,
    /// None past 2¹²⁸.
    pub optimal_solutions: Option<u128>,
    /// Optimal moves that take a disk off its goal peg, in the solution that has fewest. None where
    /// the goal gives disks no peg.
    pub counter_intuitive_moves: Option<u64>,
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

impl Profile {
    /// None if the problem has no solution.
    pub fn of(problem: &Problem, solver: &Solver) -> Option<Self> {
        let optimum = solver.distance(problem.start)?;
        let target = if let Goal::State(target) = problem.goal {
            Some(target)
        } else {
            None
        };
        // Farthest first, so every way into a state is counted before the ways out of it.
        let mut ways: BTreeMap<(u64, State), (Option<u128>, u64)> =
            BTreeMap::from([((optimum, problem.start), (Some(1), 0))]);
        let mut arrived = (Some(0), u64::MAX);
        while let Some(((distance, state), (count, fewest))) = ways.pop_last() {
            if distance == 0 {
                arrived = merged(arrived, (count, fewest));
            }
            for step in solver.optimal_steps(state) {
                let leaves_goal_peg = target
                    .is_some_and(|target| target.peg_of(step.played.disk) == step.played.from);
                let there = ways
                    .entry((distance - step.cost, step.after))
                    .or_insert((Some(0), u64::MAX));
                *there = merged(*there, (count, fewest + u64::from(leaves_goal_peg)));
            }
        }
        let (optimal_solutions, fewest) = arrived;
        let (disks, ending) = (problem.disks(), Ending::of(problem.goal));
        Some(Self {
            disks,
            optimum,
            ending,
            optimal_solutions,
            counter_intuitive_moves: target.map(|_| fewest),
        })
    }
}

fn merged(a: (Option<u128>, u64), b: (Option<u128>, u64)) -> (Option<u128>, u64) {
    (
        a.0.zip(b.0).and_then(|(a, b)| a.checked_add(b)),
        a.1.min(b.1),
    )
}

impl Problem {
    /// Equal for two problems of one size exactly when renaming pegs turns one into the other.
    pub fn shape(&self) -> Vec<u8> {
        let goal: Vec<Peg> = match self.goal {
            Goal::State(goal) => goal.pegs().collect(),
            // The first peg is special, and keeps its name.
            Goal::ColoursApart => vec![Peg::A],
        };
        let mut met: Vec<Peg> = Vec::new();
        let number = |peg| {
            if !met.contains(&peg) {
                met.push(peg);
            }
            met.iter().take_while(|&&earlier| earlier != peg).count() as u8
        };
        goal.into_iter()
            .chain(self.start.pegs())
            .map(number)
            .collect()
    }
}
