//! Trials that were recorded elsewhere. Each is one event, and may have no times.

use super::event::ImportedAttempt;
use super::{Attempt, EndReason, Event, Session, SessionError, SessionEvent, Trial};
use crate::micros::Micros;
use crate::puzzle::Peg;

impl Session {
    /// The event for a whole trial. `entry` is the problem's index in the plan.
    pub fn imported_trial_event(entry: usize, attempts: &[Attempt], reason: EndReason) -> Event {
        let event = SessionEvent::TrialImported {
            entry,
            attempts: attempts.iter().map(ImportedAttempt::from_attempt).collect(),
            reason,
        };
        event.at(Micros::ZERO)
    }

    pub(super) fn add_imported_trial(
        &mut self,
        entry_index: usize,
        attempts: &[ImportedAttempt],
        reason: EndReason,
    ) -> Result<(), SessionError> {
        let Some(entry) = self.plan.entries.get(entry_index) else {
            return Err(SessionError::UnknownEntry);
        };
        let puzzle = &entry.problem.puzzle;
        let exposure = self.next_exposure(entry_index);
        let mut trial = Trial::new(entry_index, exposure, entry.problem.start, Micros::ZERO);
        trial.is_imported = true;
        for imported in attempts {
            let attempt = imported.to_attempt(puzzle.pegs)?;
            let judgement = attempt.judge(puzzle, trial.state);
            trial.state = trial.state_after(judgement);
            trial.attempts.push(attempt);
        }
        trial.finish(entry, reason, Micros::ZERO)?;
        self.trials.push(trial);
        Ok(())
    }
}

impl ImportedAttempt {
    fn from_attempt(attempt: &Attempt) -> Self {
        Self {
            from: attempt.from.map(|peg| peg.index() as u8),
            to: attempt.to.map(|peg| peg.index() as u8),
            declared: attempt.declared_outcome,
            void: attempt.void,
            pickup_us: attempt.pickup,
            drop_us: attempt.drop,
        }
    }

    fn to_attempt(self, peg_count: u8) -> Result<Attempt, SessionError> {
        Ok(Attempt {
            from: peg_at(self.from, peg_count)?,
            to: peg_at(self.to, peg_count)?,
            declared_outcome: self.declared,
            void: self.void,
            pickup: self.pickup_us,
            drop: self.drop_us,
            input: None,
            drop_lag: None,
        })
    }
}

fn peg_at(index: Option<u8>, peg_count: u8) -> Result<Option<Peg>, SessionError> {
    let Some(index) = index else {
        return Ok(None);
    };
    let peg = Peg::at(index.into(), peg_count).ok_or(SessionError::UnknownPeg)?;
    Ok(Some(peg))
}
