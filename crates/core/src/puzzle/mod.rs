//! The Tower of Hanoi and its variants: states, what a move does, and exact distances.

mod frame_stewart;
#[cfg(test)]
mod fuzz;
mod lesson;
mod problem;
mod profile;
mod routes;
mod rules;
mod search;
mod solution;
mod solver;
mod state;
#[cfg(test)]
pub mod tests;
mod three_pegs;

pub use lesson::{Lesson, SubGoal, Turn};
pub use problem::{Field, Goal, Problem, ProblemText};
pub use profile::{Ending, Profile};
pub use routes::{Costs, Routes};
pub use rules::Rules;
pub use solution::{Leg, Move, Proof, Solution, Tower};
pub use solver::{Searches, Solver, Solvers};
pub use state::{Disk, MAX_DISKS, MAX_PEGS, MIN_PEGS, Peg, State};

use crate::named_enum;

named_enum! {
    /// What came of one pick-up and drop. The first that applies is the outcome.
    Outcome {
        EmptyPeg = "empty_peg",
        Unfinished = "unfinished",
        PutBack = "put_back",
        ForbiddenRoute = "forbidden_route",
        LargerOnSmaller = "larger_on_smaller",
        OtherViolation = "other_violation",
        Legal = "legal",
    }
}

impl Outcome {
    pub fn is_slip(self) -> bool {
        matches!(self, Self::EmptyPeg | Self::PutBack)
    }

    pub fn is_violation(self) -> bool {
        matches!(
            self,
            Self::ForbiddenRoute | Self::LargerOnSmaller | Self::OtherViolation
        )
    }
}

/// A board and its rules, apart from any start or goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub pegs: u8,
    pub routes: Routes,
    pub costs: Costs,
    pub rules: Rules,
}

/// A legal move and where it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub played: Move,
    pub after: State,
    pub cost: u64,
}

impl Puzzle {
    /// The usual rules on this many pegs.
    pub fn plain(pegs: u8) -> Self {
        Self {
            pegs,
            routes: Routes::Any,
            costs: Costs::default(),
            rules: Rules::Classic,
        }
    }

    pub fn is_plain(&self) -> bool {
        !self.is_weighted() && self.rules == Rules::Classic && !self.is_restricted()
    }

    pub fn is_weighted(&self) -> bool {
        !self.costs.is_empty()
    }

    pub fn is_restricted(&self) -> bool {
        self.open_routes().count() < usize::from(self.pegs * (self.pegs - 1))
    }

    pub fn all_pegs(&self) -> impl Iterator<Item = Peg> + use<> {
        Peg::first(self.pegs)
    }

    pub fn allows(&self, from: Peg, to: Peg) -> bool {
        from.max(to) <= Peg::last(self.pegs) && self.routes.allows(from, to, self.pegs)
    }

    pub fn open_routes(&self) -> impl Iterator<Item = (Peg, Peg)> {
        let pairs = self
            .all_pegs()
            .flat_map(|from| self.all_pegs().map(move |to| (from, to)));
        pairs.filter(|&(from, to)| self.allows(from, to))
    }

    /// The one judge of an attempt, for play and for scoring. No `to` means away from every peg.
    pub fn attempt(&self, state: State, from: Peg, to: Option<Peg>) -> Result<Step, Outcome> {
        let disk = state.top(from).ok_or(Outcome::EmptyPeg)?;
        let to = to.filter(|&to| to != from).ok_or(Outcome::PutBack)?;
        if !self.allows(from, to) {
            return Err(Outcome::ForbiddenRoute);
        }
        if state.top(to).is_some_and(|top| top < disk) {
            return Err(Outcome::LargerOnSmaller);
        }
        let played = Move { disk, from, to };
        let after = self
            .rules
            .variant()
            .play(state, played)
            .ok_or(Outcome::OtherViolation)?;
        Ok(Step {
            played,
            after,
            cost: self.costs.of(from, to),
        })
    }

    pub fn steps(&self, state: State) -> impl Iterator<Item = Step> {
        self.open_routes()
            .filter_map(move |(from, to)| self.attempt(state, from, Some(to)).ok())
    }
}
