//! A wooden tower, whose moves the examiner keys in as they land.
//!
//! A mis-key could end a trial, so an ending waits for the examiner to confirm it.

use super::trial::has_pegs;
use super::{EndReason, Event, EventKind, Input, Session, SessionEvent, Trial};
use crate::micros::Micros;
use crate::named_enum;
use crate::puzzle::Peg;

named_enum! {
    /// A rule violation that cannot be written as a pair of pegs.
    ObservedViolation {
        TwoDisks = "two_disks",
        DiskOnTable = "disk_on_table",
    }
}

/// What the examiner keys in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WoodenInput {
    Move(Peg, Peg),
    Violation(ObservedViolation),
    /// Voids the last attempt that still counts.
    Correction,
}

impl Session {
    /// How the open trial will end, once the examiner confirms its last move.
    pub fn awaiting_confirmation(&self) -> Option<EndReason> {
        let trial = self.open_trial()?;
        if !self.is_wooden() {
            return None;
        }
        let reason = trial.reason_to_end(self.entry_of(trial), trial.state, trial.tally);
        if reason.is_none() && trial.is_out_of_time {
            return Some(EndReason::TimeLimit);
        }
        reason
    }

    /// Where the trial's clock stands while its ending waits to be confirmed.
    pub(super) fn unconfirmed_total_time(&self) -> Option<Micros> {
        let trial = self.open_trial()?;
        match self.awaiting_confirmation()? {
            EndReason::TimeLimit => self.entry_of(trial).limits.time_us,
            _ => trial.last_counted_attempt()?.drop,
        }
    }

    pub(super) fn handle_key_in(
        &self,
        trial: &Trial,
        keyed: WoodenInput,
        input: Input,
        at: Micros,
    ) -> Option<Event> {
        if !self.is_wooden() {
            return None;
        }
        match keyed {
            WoodenInput::Correction if trial.last_counted_attempt().is_some() => {
                Some(SessionEvent::Corrected.at(at))
            }
            WoodenInput::Violation(violation) if self.takes_more_attempts(trial, at) => {
                Some(SessionEvent::ViolationObserved { violation, input }.at(at))
            }
            WoodenInput::Move(from, to) if self.takes_more_attempts(trial, at) => {
                let entry = self.entry_of(trial);
                if !has_pegs(entry, from, Some(to)) {
                    return None;
                }
                let attempt = EventKind::Attempted {
                    from,
                    to: Some(to),
                    outcome: trial.judge(entry, from, Some(to)).outcome,
                    input: Some(input),
                };
                Some(attempt.at(at))
            }
            _ => None,
        }
    }

    fn takes_more_attempts(&self, trial: &Trial, at: Micros) -> bool {
        match self.awaiting_confirmation() {
            None => true,
            // After the time limit, only a move that replaces a mis-key from before it can count.
            Some(EndReason::TimeLimit) => trial.can_replace_mis_key(at),
            Some(_) => false,
        }
    }
}
