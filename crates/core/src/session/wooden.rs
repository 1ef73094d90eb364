//! A wooden tower: the examiner keys in each move as it lands.
//!
//! A mis-key could end a trial, so on a wooden tower an ending waits for the examiner's word.

use super::{EndReason, Event, Fact, Happening, Input, Session, Trial};
use crate::micros::Micros;
use crate::named_enum;
use crate::puzzle::Peg;

named_enum! {
    /// What pegs cannot express.
    Breach {
        TwoDisks = "two_disks",
        DiskOnTable = "disk_on_table",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keying {
    Move(Peg, Peg),
    Breach(Breach),
    /// Voids the last attempt that still counts.
    Correction,
}

impl Session {
    /// How the open trial will end, once the examiner confirms its last move.
    pub fn awaiting_confirmation(&self) -> Option<EndReason> {
        let trial = self.open_trial().filter(|_| self.is_wooden())?;
        trial
            .verdict(self.entry_of(trial), trial.state, trial.tally)
            .or(trial.is_out_of_time.then_some(EndReason::TimeLimit))
    }

    /// Where the trial's clock stands while its ending waits to be confirmed.
    pub(super) fn unconfirmed_total(&self) -> Option<Micros> {
        let trial = self.open_trial()?;
        if self.awaiting_confirmation()? == EndReason::TimeLimit {
            self.entry_of(trial).limits.time_us
        } else {
            trial.last_drop()
        }
    }

    pub(super) fn key_in(
        &self,
        trial: &Trial,
        keying: Keying,
        input: Input,
        at: Micros,
    ) -> Option<Event> {
        match keying {
            _ if !self.is_wooden() => None,
            Keying::Correction => trial
                .attempts
                .iter()
                .any(|attempt| !attempt.void)
                .then(|| Happening::Corrected.at(at)),
            // After the time limit, only a move that replaces a mis-key from before it can count.
            _ if self.awaiting_confirmation().is_some_and(|reason| {
                reason != EndReason::TimeLimit || trial.freed_time(at).is_none()
            }) =>
            {
                None
            }
            Keying::Breach(breach) => Some(Happening::Breach { breach, input }.at(at)),
            Keying::Move(from, to) => {
                let outcome = trial.outcome(self.entry_of(trial), from, Some(to));
                self.has_peg(trial, from.max(to)).then_some(Event {
                    at,
                    fact: Fact::Attempted {
                        from,
                        to: Some(to),
                        outcome,
                        input: Some(input),
                    },
                })
            }
        }
    }
}
