//! A problem as people write it, and as plans store it.

use serde::{Deserialize, Serialize};

use super::{
    Costs, Goal, MAX_PEGS, MIN_PEGS, NotationError, Peg, Problem, ProblemError, Puzzle, Routes,
    Rules,
};
use crate::named_enum;
use crate::prelude::*;

named_enum! {
    /// The parts of a problem, under the names that protocols, tables and flags all use.
    ProblemField {
        Start = "start",
        Goal = "goal",
        Pegs = "pegs",
        Routes = "routes",
        Costs = "costs",
        Rules = "rules",
    }
}

/// An empty text, apart from the start and the goal, means the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemText {
    pub start: String,
    pub goal: String,
    pub pegs: Option<i64>,
    pub routes: String,
    pub costs: String,
    pub rules: String,
}

impl ProblemText {
    pub fn to_problem(&self) -> Result<Problem, ProblemError> {
        let puzzle = self.to_puzzle()?;
        let definition = puzzle.definition();
        let start = puzzle.parse_state(self.start.trim());
        let start = start.map_err(in_field(ProblemField::Start))?;
        let goal = definition.parse_goal(&puzzle, self.goal.trim());
        let goal = goal.map_err(in_field(ProblemField::Goal))?;
        if let Goal::State(goal) = goal
            && goal.piece_count() != start.piece_count()
        {
            let piece_noun = definition.piece_noun();
            return Err(ProblemError {
                field: ProblemField::Goal,
                cause: NotationError::PieceCountsDiffer {
                    start,
                    goal,
                    piece_noun,
                },
            });
        }
        Ok(Problem {
            puzzle,
            start,
            goal,
        })
    }

    /// Like `to_problem`. If `disk_count` is given, the start is a tower of that many disks on the
    /// first peg, and an empty goal is a tower on the last.
    pub fn to_problem_or_tower(mut self, disk_count: Option<u8>) -> Result<Problem, ProblemError> {
        // The towers are written as text, so that a puzzle with another notation refuses them.
        if let Some(disk_count) = disk_count {
            self.start = Peg::A.name().repeat(disk_count.into());
            if self.goal.is_empty() {
                let last_peg = Peg::last(self.to_puzzle()?.pegs);
                self.goal = last_peg.name().repeat(disk_count.into());
            }
        }
        self.to_problem()
    }

    /// Reads everything but the start and the goal.
    pub fn to_puzzle(&self) -> Result<Puzzle, ProblemError> {
        let pegs = self.peg_count().map_err(in_field(ProblemField::Pegs))?;
        let rules = self
            .rules_for(pegs)
            .map_err(in_field(ProblemField::Rules))?;
        let routes = Routes::parse(self.routes.trim(), pegs);
        let routes = routes.map_err(in_field(ProblemField::Routes))?;
        let costs = Costs::parse(&self.costs, pegs).map_err(in_field(ProblemField::Costs))?;
        Ok(Puzzle {
            pegs,
            routes,
            costs,
            rules,
        })
    }

    fn peg_count(&self) -> Result<u8, NotationError> {
        let Some(peg_count) = self.pegs else {
            return Ok(MIN_PEGS);
        };
        match u8::try_from(peg_count) {
            Ok(count @ MIN_PEGS..=MAX_PEGS) => Ok(count),
            _ => Err(NotationError::PegCountOutOfRange { peg_count }),
        }
    }

    fn rules_for(&self, peg_count: u8) -> Result<Rules, NotationError> {
        let name = self.rules.trim().to_ascii_lowercase();
        let rules = if name.is_empty() {
            Rules::Classic
        } else {
            Rules::from_name(&name).ok_or(NotationError::UnknownRules { name })?
        };
        if let Some(required) = rules.definition().required_peg_count()
            && required != peg_count
        {
            return Err(NotationError::WrongPegCount {
                rules,
                required,
                given: peg_count,
            });
        }
        Ok(rules)
    }
}

fn in_field(field: ProblemField) -> impl Fn(NotationError) -> ProblemError {
    move |cause| ProblemError { field, cause }
}

impl TryFrom<ProblemText> for Problem {
    type Error = ProblemError;

    fn try_from(text: ProblemText) -> Result<Self, ProblemError> {
        text.to_problem()
    }
}

impl From<Problem> for ProblemText {
    fn from(problem: Problem) -> Self {
        let puzzle = problem.puzzle;
        Self {
            start: problem.start.to_string(),
            goal: problem.goal.to_string(),
            pegs: Some(puzzle.pegs.into()),
            routes: puzzle.routes.to_string(),
            costs: puzzle.costs.to_string(),
            rules: puzzle.rules.name().into(),
        }
    }
}
