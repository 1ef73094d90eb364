//! A puzzle with a start and a goal.

use serde::{Deserialize, Serialize};

use super::{Goal, Peg, ProblemText, Puzzle, Routes, Rules, State};
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "ProblemText", into = "ProblemText")]
pub struct Problem {
    pub puzzle: Puzzle,
    pub start: State,
    pub goal: Goal,
}

impl Problem {
    pub fn piece_count(&self) -> u8 {
        self.start.piece_count()
    }

    /// Every state that meets the goal.
    pub fn goal_states(&self) -> Vec<State> {
        self.goal.states(self.puzzle.pegs, self.piece_count())
    }

    /// For example, `AAA to CCC on 3 pegs, cyclic routes`.
    pub fn describe(&self) -> String {
        let puzzle = &self.puzzle;
        let mut parts = vec![format!(
            "{} to {} on {} pegs",
            self.start, self.goal, puzzle.pegs
        )];
        if puzzle.routes != Routes::Any {
            parts.push(format!("{} routes", puzzle.routes));
        }
        if puzzle.is_weighted() {
            parts.push(format!("costs {}", puzzle.costs));
        }
        if puzzle.rules != Rules::Classic {
            parts.push(format!("{} rules", puzzle.rules.name()));
        }
        parts.join(", ")
    }

    /// A key that two problems of one size share exactly when renaming pegs turns one into the
    /// other. Where the rules tell pegs apart, no two problems share it.
    pub fn shape(&self) -> Vec<u8> {
        self.shape_with(Some(self.start))
    }

    /// Like `shape`, for the goal alone.
    pub(crate) fn goal_shape(&self) -> Vec<u8> {
        self.shape_with(None)
    }

    fn shape_with(&self, start: Option<State>) -> Vec<u8> {
        let can_rename_pegs = self.puzzle.definition().has_interchangeable_pegs();
        let mut numbered_pegs: Vec<Peg> = Vec::new();
        if !can_rename_pegs {
            numbered_pegs.extend(self.puzzle.all_pegs());
        }
        let mut shape = Vec::new();
        if self.goal == Goal::ColoursApart {
            // This goal treats the first peg differently, so that peg keeps its name.
            shape.push(number_peg(&mut numbered_pegs, Peg::A));
        }
        for state in self.goal.state().into_iter().chain(start) {
            for piece in 1..=state.piece_count() {
                shape.push(number_peg(&mut numbered_pegs, state.peg_of(piece)));
                if !state.is_stacked_by_number() {
                    shape.push(state.level_of(piece) as u8);
                }
            }
        }
        shape
    }
}

/// The peg's place in the list, to which it is added if it is new.
fn number_peg(numbered_pegs: &mut Vec<Peg>, peg: Peg) -> u8 {
    if let Some(place) = numbered_pegs.iter().position(|&earlier| earlier == peg) {
        return place as u8;
    }
    numbered_pegs.push(peg);
    numbered_pegs.len() as u8 - 1
}
