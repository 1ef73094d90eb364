//! An optimal solution, held as a few legs so that even 2⁶⁴ moves take little memory.

use super::{Move, Problem, PuzzleError, Solver, Tower};
use crate::prelude::*;

pub struct Solution {
    pub legs: Vec<Leg>,
    /// The fewest moves or, where routes have costs, the least cost.
    pub optimum: u64,
    pub proof: Proof,
}

/// Why a solution is believed to be optimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Exact,
    /// Frame–Stewart on four pegs, which is a theorem.
    FrameStewartProven,
    /// Frame–Stewart on more pegs, which is a conjecture.
    BestKnown,
}

/// A part of a solution. A search gives only single moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leg {
    Move(Move),
    Tower(Tower),
}

impl Solution {
    pub fn of(problem: &Problem) -> Result<Self, PuzzleError> {
        if let Some(solution) = problem.puzzle.definition().known_solution(problem) {
            return Ok(solution);
        }
        let solver = Solver::for_problem(problem)?;
        let optimum = solver.optimum_from(problem.start)?;
        let steps = solver.shortest_path(problem.start);
        Ok(Self {
            legs: steps.map(|step| Leg::Move(step.played)).collect(),
            optimum,
            proof: Proof::Exact,
        })
    }

    /// A solution on a board where every move costs 1.
    pub(super) fn unweighted(legs: Vec<Leg>, proof: Proof) -> Self {
        let optimum = count_moves(&legs);
        Self {
            legs,
            optimum,
            proof,
        }
    }

    pub fn move_count(&self) -> u64 {
        count_moves(&self.legs)
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.legs.iter().flat_map(|leg| leg.moves())
    }
}

fn count_moves(legs: &[Leg]) -> u64 {
    legs.iter().map(|leg| leg.move_count()).sum()
}

impl Leg {
    pub fn moves(self) -> impl Iterator<Item = Move> {
        // The next leg to be played is the last in this list.
        let mut pending = vec![self];
        core::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Self::Move(played) => return Some(played),
                    Self::Tower(tower) => {
                        if let Some([first, second, third]) = tower.split() {
                            pending.extend([third, second, first]);
                        }
                    }
                }
            }
        })
    }

    /// The leg that undoes this one.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Move(played) => Self::Move(played.reversed()),
            Self::Tower(tower) => Self::Tower(tower.reversed()),
        }
    }

    fn move_count(self) -> u64 {
        match self {
            Self::Move(_) => 1,
            Self::Tower(tower) => tower.move_count(),
        }
    }
}
