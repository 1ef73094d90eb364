//! A motor baseline: the same movements, with each move shown.

use super::{Session, Trial};
use crate::prelude::*;
use crate::protocol::Entry;
use crate::puzzle::Peg;

pub(super) type Guide = Vec<(Peg, Peg)>;

impl Trial {
    /// Its legal moves, in order.
    fn route(&self, entry: &Entry) -> Guide {
        let counted = self
            .attempts
            .iter()
            .filter(|attempt| !attempt.void && attempt.declared.is_none());
        let mut state = entry.problem.start;
        let is_legal = |&(from, to): &(Peg, Peg)| {
            entry
                .problem
                .puzzle
                .attempt(state, from, Some(to))
                .map(|step| state = step.after)
                .is_ok()
        };
        counted
            .filter_map(|attempt| attempt.from.zip(attempt.to))
            .filter(is_legal)
            .collect()
    }

    pub(super) fn guided_move(&self) -> Option<(Peg, Peg)> {
        self.guide.get(self.tally.moves as usize).copied()
    }
}

impl Session {
    /// The moves to show for an entry: the participant's own first try, if it replays one that has any. Empty unless it is a baseline.
    pub(super) fn guide_for(&self, entry: &Entry) -> Guide {
        let first_try = self
            .plan
            .replayed_by(entry)
            .and_then(|source| self.trials.iter().find(|trial| trial.entry == source));
        let own = first_try
            .map(|trial| trial.route(self.entry_of(trial)))
            .filter(|route| !route.is_empty());
        let peg = |index: u8| Peg::at(index.into(), entry.problem.puzzle.pegs);
        own.unwrap_or_else(|| {
            entry
                .manner
                .route
                .iter()
                .filter_map(|&[from, to]| peg(from).zip(peg(to)))
                .collect()
        })
    }

    /// The move that the screen must show now.
    pub fn guided_move(&self) -> Option<(Peg, Peg)> {
        match self.open_trial() {
            Some(trial) => trial.guided_move(),
            None => self
                .guide_for(
                    self.current_entry()
                        .filter(|_| self.phase == super::Phase::Presenting)?,
                )
                .first()
                .copied(),
        }
    }
}
