//! What only the examiner can add to a trial: observed violations, and corrections of mis-keys.

use super::attempt::Judgement;
use super::trial::Tally;
use super::{Attempt, Input, SessionError, Trial};
use crate::micros::Micros;
use crate::protocol::Entry;
use crate::puzzle::Outcome;

/// A move that is keyed this soon after a correction replaces the mis-key, and takes its time.
const REPLACEMENT_WINDOW: Micros = Micros::from_ms(5000);

impl Trial {
    /// Adds a rule violation that the examiner saw on a wooden tower. It has no pegs.
    pub(super) fn add_observed_violation(&mut self, input: Input, at: Micros) {
        let drop = self.take_drop_time(at);
        self.attempts.push(Attempt {
            declared_outcome: Some(Outcome::OtherViolation),
            drop: Some(drop),
            input: Some(input),
            drop_lag: Some(input.lag),
            ..Attempt::default()
        });
        self.tally.violations += 1;
        self.earliest_input = at;
    }

    /// Marks the last attempt that counts as a mis-key.
    pub(super) fn void_last_attempt(
        &mut self,
        entry: &Entry,
        at: Micros,
    ) -> Result<(), SessionError> {
        if !self.can_replace_mis_key(at) {
            self.corrected_times.clear();
        }
        let Some(attempt) = self.attempts.iter_mut().rfind(|attempt| !attempt.void) else {
            return Err(SessionError::NothingToCorrect);
        };
        attempt.void = true;
        if let Some(drop) = attempt.drop {
            self.corrected_times.push(drop);
        }
        self.earliest_input = at;
        self.recompute_board(entry);
        Ok(())
    }

    /// Works out the state and the tally from the attempts that are not void.
    fn recompute_board(&mut self, entry: &Entry) {
        self.state = entry.problem.start;
        self.tally = Tally::default();
        for index in 0..self.attempts.len() {
            let attempt = self.attempts[index];
            if attempt.void {
                continue;
            }
            let judgement = match attempt.from {
                Some(from) => self.judge(entry, from, attempt.to),
                None => Judgement::without_move(Outcome::OtherViolation),
            };
            self.update_board(judgement);
        }
    }

    /// Whether an attempt keyed at this moment would replace a mis-key that was just corrected.
    pub(super) fn can_replace_mis_key(&self, at: Micros) -> bool {
        !self.corrected_times.is_empty() && at - self.earliest_input <= REPLACEMENT_WINDOW
    }

    /// The drop time for a new attempt: that of the mis-key that it replaces, or else the present.
    pub(super) fn take_drop_time(&mut self, at: Micros) -> Micros {
        if !self.can_replace_mis_key(at) {
            self.corrected_times.clear();
        }
        self.corrected_times.pop().unwrap_or(self.elapsed(at))
    }

    /// The last attempt that is not void.
    pub(super) fn last_counted_attempt(&self) -> Option<&Attempt> {
        self.attempts.iter().rfind(|attempt| !attempt.void)
    }
}
