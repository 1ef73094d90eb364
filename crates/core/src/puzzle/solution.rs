//! A shortest solution, held as a few legs so that 2⁶⁴ moves take no memory.

use core::fmt;

use super::{Disk, Goal, Peg, Problem, Solver, frame_stewart, search, three_pegs};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub disk: Disk,
    pub from: Peg,
    pub to: Peg,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "move disk {} from {} to {}",
            self.disk, self.from, self.to
        )
    }
}

/// The textbook transfer of `height` consecutive disks, using three pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tower {
    pub top: Disk,
    pub height: u8,
    pub from: Peg,
    pub to: Peg,
    pub spare: Peg,
}

impl Tower {
    /// The smallest disks, on a board of three pegs.
    pub fn smallest(height: u8, from: Peg, to: Peg) -> Self {
        Self {
            top: 1,
            height,
            from,
            to,
            spare: from.third(to),
        }
    }

    /// Clear the way, move the bottom disk, and bring the rest back. None if there are no disks.
    pub fn split(self) -> Option<[Leg; 3]> {
        let Self {
            top,
            from,
            to,
            spare,
            ..
        } = self;
        let height = self.height.checked_sub(1)?;
        Some([
            Leg::Tower(Self {
                height,
                to: spare,
                spare: to,
                ..self
            }),
            Leg::Move(Move {
                disk: top + height,
                from,
                to,
            }),
            Leg::Tower(Self {
                height,
                from: spare,
                spare: from,
                ..self
            }),
        ])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leg {
    Move(Move),
    Tower(Tower),
}

impl Leg {
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Move(one) => Self::Move(Move {
                from: one.to,
                to: one.from,
                ..one
            }),
            Self::Tower(tower) => Self::Tower(Tower {
                from: tower.to,
                to: tower.from,
                ..tower
            }),
        }
    }

    fn move_count(self) -> u64 {
        match self {
            Self::Move(_) => 1,
            Self::Tower(tower) => ((1u128 << tower.height) - 1) as u64,
        }
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        let mut pending = vec![self];
        core::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Self::Move(one) => return Some(one),
                    Self::Tower(tower) => pending.extend(tower.split().into_iter().flatten().rev()),
                }
            }
        })
    }
}

/// Why a solution is believed to be the shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Exact,
    /// Frame–Stewart on four pegs, which is a theorem.
    FrameStewartProven,
    /// Frame–Stewart on more pegs, which is a conjecture.
    BestKnown,
}

pub struct Solution {
    pub legs: Vec<Leg>,
    /// The least number of moves or, where routes have costs, the least cost.
    pub optimum: u64,
    pub proof: Proof,
}

impl Solution {
    pub fn find(problem: &Problem) -> Result<Self, String> {
        let Problem {
            puzzle,
            start,
            goal,
        } = problem;
        if puzzle.pegs == 3 && puzzle.is_plain() {
            let nearest = goal
                .states(3, start.disks())
                .into_iter()
                .min_by_key(|&goal| three_pegs::distance(*start, goal));
            return Ok(Self::unweighted(
                three_pegs::solve(*start, nearest.unwrap_or(*start)),
                Proof::Exact,
            ));
        }
        if let (true, Goal::State(goal)) = (puzzle.is_plain(), *goal) {
            let proof = if puzzle.pegs == 4 {
                Proof::FrameStewartProven
            } else {
                Proof::BestKnown
            };
            if let (Some(from), Some(to)) = (start.tower_peg(), goal.tower_peg())
                && (proof != Proof::BestKnown
                    || search::state_count(puzzle.pegs, start.disks()).is_err())
            {
                return Ok(Self::unweighted(
                    frame_stewart::solve(puzzle.pegs, start.disks(), from, to),
                    proof,
                ));
            }
        }
        let solver = Solver::new(problem)?;
        let optimum = solver.optimum(*start)?;
        let legs = solver
            .shortest_path(*start)
            .map(|step| Leg::Move(step.played))
            .collect();
        Ok(Self {
            legs,
            optimum,
            proof: Proof::Exact,
        })
    }

    fn unweighted(legs: Vec<Leg>, proof: Proof) -> Self {
        Self {
            optimum: legs.iter().map(|leg| leg.move_count()).sum(),
            legs,
            proof,
        }
    }

    pub fn move_count(&self) -> u64 {
        self.legs.iter().map(|leg| leg.move_count()).sum()
    }
}
