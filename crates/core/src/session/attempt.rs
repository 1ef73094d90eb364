//! One pick-up and drop, and what the puzzle's rules make of it.

use super::Input;
use crate::micros::Micros;
use crate::puzzle::{Outcome, Peg, Puzzle, State, Step};

/// One pick-up and drop. Times are from the trial's onset, without pauses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    /// An outcome that cannot be worked out from the pegs alone.
    pub declared_outcome: Option<Outcome>,
    /// The examiner corrected it as a mis-key, so it counts as nothing.
    pub void: bool,
    pub pickup: Option<Micros>,
    pub drop: Option<Micros>,
    pub input: Option<Input>,
    /// The time from the drop to the frame that handled it.
    pub drop_lag: Option<Micros>,
}

/// What an attempt comes to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judgement {
    pub(crate) outcome: Outcome,
    /// The move that it makes, if it changes the board.
    pub(crate) step: Option<Step>,
}

impl Judgement {
    pub(super) fn by_rules(puzzle: &Puzzle, state: State, from: Peg, to: Option<Peg>) -> Self {
        match puzzle.attempt(state, from, to) {
            Ok(step) => Self {
                outcome: Outcome::Legal,
                step: Some(step),
            },
            Err(outcome) => Self::without_move(outcome),
        }
    }

    pub(super) fn without_move(outcome: Outcome) -> Self {
        Self {
            outcome,
            step: None,
        }
    }
}

impl Attempt {
    /// Judges a recorded attempt that was made in `state`. A void one has an outcome, but no move.
    pub(crate) fn judge(&self, puzzle: &Puzzle, state: State) -> Judgement {
        if let Some(outcome) = self.declared_outcome {
            return Judgement::without_move(outcome);
        }
        let Some(from) = self.from else {
            return Judgement::without_move(Outcome::EmptyPeg);
        };
        let judgement = Judgement::by_rules(puzzle, state, from, self.to);
        if self.void {
            return Judgement::without_move(judgement.outcome);
        }
        judgement
    }
}
