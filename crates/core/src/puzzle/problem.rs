//! A puzzle with a start and a goal, and the notation in which people write one.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::{Costs, MAX_PEGS, MIN_PEGS, Peg, Puzzle, Routes, Rules, State};
use crate::named_enum;
use crate::prelude::*;
use crate::text::{counted, quoted};

const COLOURS_APART: &str = "colours-apart";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    State(State),
    /// Odd and even disks in a tower each, on two different pegs, neither of them the first.
    ColoursApart,
}

impl Goal {
    fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        match text.to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
            COLOURS_APART | "colors-apart" => Ok(Self::ColoursApart),
            word if word.starts_with("colo") => Err(format!(
                "{} is not a goal. Did you mean {COLOURS_APART}?",
                quoted(text)
            )),
            _ => State::parse(text, pegs).map(Self::State),
        }
    }

    pub fn is_met_by(self, state: State) -> bool {
        match self {
            Self::State(goal) => state == goal,
            Self::ColoursApart => {
                let odd = state.peg_of(1);
                let even = (state.disks() > 1).then(|| state.peg_of(2));
                let apart = odd != Peg::A && even.is_none_or(|even| even != Peg::A && even != odd);
                apart && state == two_towers(state.disks(), odd, even.unwrap_or(odd))
            }
        }
    }

    /// Every state that meets the goal.
    pub fn states(self, pegs: u8, disks: u8) -> Vec<State> {
        if let Self::State(state) = self {
            return vec![state];
        }
        let pairs = Peg::first(pegs).flat_map(|odd| Peg::first(pegs).map(move |even| (odd, even)));
        let mut states: Vec<State> = pairs
            .map(|(odd, even)| two_towers(disks, odd, even))
            .collect();
        states.retain(|&state| self.is_met_by(state));
        states.dedup();
        states
    }
}

fn two_towers(disks: u8, odd: Peg, even: Peg) -> State {
    State::from_pegs([odd, even].into_iter().cycle().take(disks.into()))
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::State(state) => state.fmt(f),
            Self::ColoursApart => f.write_str(COLOURS_APART),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "ProblemText", into = "ProblemText")]
pub struct Problem {
    pub puzzle: Puzzle,
    pub start: State,
    pub goal: Goal,
}

impl Problem {
    /// All the disks from the first peg to the last.
    pub fn whole_tower(puzzle: Puzzle, disks: u8) -> Self {
        let goal = Goal::State(State::tower(disks, Peg::last(puzzle.pegs)));
        Self {
            puzzle,
            start: State::tower(disks, Peg::A),
            goal,
        }
    }

    pub fn disks(&self) -> u8 {
        self.start.disks()
    }

    /// `AAA to CCC on 3 pegs, cyclic routes`.
    pub fn describe(&self) -> String {
        let Puzzle {
            pegs,
            routes,
            costs,
            rules,
        } = &self.puzzle;
        let parts = [
            Some(format!("{} to {} on {pegs} pegs", self.start, self.goal)),
            (*routes != Routes::Any).then(|| format!("{routes} routes")),
            (!costs.is_empty()).then(|| format!("costs {costs}")),
            (*rules != Rules::Classic).then(|| format!("{} rules", rules.name())),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

named_enum! {
    /// The parts of a problem, under the names that protocols, tables and flags all use.
    Field {
        Start = "start",
        Goal = "goal",
        Pegs = "pegs",
        Routes = "routes",
        Costs = "costs",
        Rules = "rules",
    }
}

/// A problem as written. Empty text means the default.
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
    pub fn parse_puzzle(&self) -> Result<Puzzle, (Field, String)> {
        let pegs = self.pegs.unwrap_or(MIN_PEGS.into());
        let pegs = (MIN_PEGS..=MAX_PEGS)
            .find(|&count| i64::from(count) == pegs)
            .ok_or_else(|| {
                (
                    Field::Pegs,
                    format!("a board cannot have {pegs}. Use {MIN_PEGS} to {MAX_PEGS} pegs."),
                )
            })?;
        let rules = match self.rules.trim().to_ascii_lowercase().as_str() {
            "" => Rules::Classic,
            name => Rules::from_name(name).ok_or_else(|| {
                let known = Rules::NAMES.join(" or ");
                (
                    Field::Rules,
                    format!("{} is not a set of rules. Use {known}.", quoted(name)),
                )
            })?,
        };
        if let Some(only) = rules.variant().only_pegs().filter(|&only| only != pegs) {
            let name = rules.name();
            return Err((
                Field::Rules,
                format!("{name} is played on {only} pegs, not {pegs}. Set pegs to {only}."),
            ));
        }
        let routes = Routes::parse(self.routes.trim(), pegs).map_err(|why| (Field::Routes, why))?;
        let costs = Costs::parse(&self.costs, pegs).map_err(|why| (Field::Costs, why))?;
        Ok(Puzzle {
            pegs,
            routes,
            costs,
            rules,
        })
    }

    /// Given `disks`, the start is a tower on the first peg, and an empty goal a tower on the last.
    pub fn parse_or_tower(self, disks: Option<u8>) -> Result<Problem, (Field, String)> {
        match disks {
            Some(disks) if self.goal.is_empty() => self
                .parse_puzzle()
                .map(|puzzle| Problem::whole_tower(puzzle, disks)),
            Some(disks) => Self {
                start: "A".repeat(disks.into()),
                ..self
            }
            .parse(),
            None => self.parse(),
        }
    }

    pub fn parse(&self) -> Result<Problem, (Field, String)> {
        let puzzle = self.parse_puzzle()?;
        let start =
            State::parse(self.start.trim(), puzzle.pegs).map_err(|why| (Field::Start, why))?;
        let goal = Goal::parse(self.goal.trim(), puzzle.pegs).map_err(|why| (Field::Goal, why))?;
        match goal {
            Goal::State(end) if end.disks() != start.disks() => Err((
                Field::Goal,
                format!(
                    "the start has {} ({start}) but the goal has {} ({end}). Give both the same length.",
                    counted(start.disks(), "disk"),
                    end.disks()
                ),
            )),
            _ => Ok(Problem {
                puzzle,
                start,
                goal,
            }),
        }
    }
}

impl TryFrom<ProblemText> for Problem {
    type Error = String;
    fn try_from(text: ProblemText) -> Result<Self, String> {
        text.parse()
            .map_err(|(field, why)| format!("{}: {why}", field.name()))
    }
}

impl From<Problem> for ProblemText {
    fn from(
        Problem {
            puzzle,
            start,
            goal,
        }: Problem,
    ) -> Self {
        Self {
            start: start.to_string(),
            goal: goal.to_string(),
            pegs: Some(puzzle.pegs.into()),
            routes: puzzle.routes.to_string(),
            costs: puzzle.costs.to_string(),
            rules: puzzle.rules.name().into(),
        }
    }
}
