//! A wooden tower: the examiner keys in each move as it lands.
//!
//! A mis-key could end a trial, so on a wooden tower an ending waits for the examiner's word.

use super::trial::verdict;
use super::{EndReason, Event, Fact, Happening, Input, Session, Trial};
use crate::micros::Micros;
use crate::named::named_enum;
use crate::puzzle::{Outcome, Peg};

named_enum! {
    /// What pegs cannot express.
    Breach {
        TwoDisks = "two_disks",
        DiskOnTable = "disk_on_table",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Keying {
    Move(Peg, Peg),
    Breach(Breach),
    /// Voids the last attempt that still counts.
    Correction,
}

impl Session {
    /// How the open trial will end, once the examiner confirms its last move.
    pub(crate) fn awaiting_confirmation(&self) -> Option<EndReason> {
        let trial = self.open_trial().filter(|_| self.plan.wooden)?;
        verdict(self.entry_of(trial), trial.state, trial.tally)
    }

    pub(super) fn key_in(&self, trial: &Trial, keying: Keying, input: Input, at: Micros) -> Option<Event> {
        match keying {
            _ if !self.plan.wooden => None,
            Keying::Correction => {
                trial.attempts.iter().any(|attempt| !attempt.void).then(|| Happening::Corrected.at(at))
            }
            _ if self.awaiting_confirmation().is_some() => None,
            Keying::Breach(breach) => Some(Happening::Breach { breach, input }.at(at)),
            Keying::Move(from, to) => {
                let outcome = self
                    .entry_of(trial)
                    .problem
                    .puzzle
                    .attempt(trial.state, from, Some(to))
                    .err()
                    .unwrap_or(Outcome::Legal);
                // Nobody lifts a wooden disk that is not there, so that can only be a mis-key.
                (outcome != Outcome::EmptyPeg && self.has_peg(trial, from.max(to)))
                    .then_some(Event { at, fact: Fact::Attempted { from, to: Some(to), outcome, input: Some(input) } })
            }
        }
    }
}
