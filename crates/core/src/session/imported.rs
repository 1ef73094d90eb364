//! Trials that were recorded elsewhere. Each is one event, and may have no times.

use serde::{Deserialize, Serialize};

use super::event::ImportedAttempt;
use super::position::Criterion;
use super::{
    Attempt, EndReason, Event, Medium, Reaction, Session, SessionError, SessionEvent, Status, Trial,
};
use crate::micros::Micros;
use crate::puzzle::Peg;

/// What an export's tables say of a trial that its attempts cannot show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatedTrial {
    /// An earlier presentation may be missing from a file of moves, if it had no attempt.
    pub exposure: u32,
    /// It is later than the last drop if a limit or the examiner ended the trial.
    pub total_us: Option<Micros>,
    pub points: Option<u64>,
    pub tries_to_criterion: Option<u32>,
    /// The number of the trial that was its motor baseline.
    pub baseline_trial: Option<u64>,
    #[serde(rename = "continued", skip_serializing_if = "Option::is_none")]
    pub was_continued: Option<bool>,
    /// Whether its problem was passed, if that was decided.
    #[serde(rename = "passed", skip_serializing_if = "Option::is_none")]
    pub is_passed: Option<bool>,
}

impl StatedTrial {
    fn criterion(self) -> Option<Criterion> {
        match self.tries_to_criterion {
            Some(tries) => Some(Criterion::MetOnTry(tries)),
            None => (self.is_passed == Some(false)).then_some(Criterion::Missed),
        }
    }
}

/// What an export's tables say of a session that its trials cannot show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatedSession {
    /// If it is false there is no headline, even if every problem in the plan has a result.
    pub is_complete: bool,
    /// An index in the plan.
    pub first_discontinued: Option<usize>,
    /// Problems that were planned and not given, of which the tables give only the number. They
    /// were discontinued if the session is complete.
    pub unlisted_problems: u16,
    pub points_possible: Option<u64>,
    /// A problem's points were still open, because they go by try and its tries were cut short.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub has_open_points: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub medium: Option<Medium>,
}

impl Session {
    /// Whether it was imported with an export's table of sessions, which gives its status.
    pub fn is_from_export_tables(&self) -> bool {
        self.stated.is_some() && self.status() != Status::Unknown
    }

    /// The event for a whole trial. `entry` is the problem's index in the plan.
    pub fn imported_trial_event(
        entry: usize,
        attempts: &[Attempt],
        reason: EndReason,
        stated: Option<StatedTrial>,
    ) -> Event {
        let event = SessionEvent::TrialImported {
            entry,
            attempts: attempts.iter().map(ImportedAttempt::from_attempt).collect(),
            reason,
            stated,
        };
        event.at(Micros::ZERO)
    }

    pub(super) fn add_imported_trial(
        &mut self,
        entry_index: usize,
        attempts: &[ImportedAttempt],
        reason: EndReason,
        stated: Option<StatedTrial>,
    ) -> Result<(), SessionError> {
        let Some(entry) = self.plan.entries.get(entry_index) else {
            return Err(SessionError::UnknownEntry);
        };
        let puzzle = &entry.problem.puzzle;
        let stated_exposure = stated.map_or(0, |stated| stated.exposure);
        let exposure = self.next_exposure(entry_index).max(stated_exposure);
        let mut trial = Trial::new(entry_index, exposure, entry.problem.start, Micros::ZERO);
        trial.is_imported = true;
        trial.stated = stated;
        for imported in attempts {
            let attempt = imported.to_attempt(puzzle.pegs)?;
            let judgement = attempt.judge(puzzle, trial.state);
            trial.state = trial.state_after(judgement);
            trial.attempts.push(attempt);
        }
        trial.finish(entry, reason, Micros::ZERO)?;
        self.trials.push(trial);
        if let Some(criterion) = stated.and_then(StatedTrial::criterion) {
            self.criteria.insert(entry_index, criterion);
        }
        self.is_imported = true;
        Ok(())
    }

    pub(super) fn add_imported_reaction(&mut self, reaction: Reaction) -> Result<(), SessionError> {
        if reaction.entry >= self.plan.entries.len() {
            return Err(SessionError::UnknownEntry);
        }
        self.reactions.push(reaction);
        self.is_imported = true;
        Ok(())
    }

    pub(super) fn set_stated(&mut self, stated: StatedSession) -> Result<(), SessionError> {
        if stated
            .first_discontinued
            .is_some_and(|first| first >= self.plan.entries.len())
        {
            return Err(SessionError::UnknownEntry);
        }
        self.stated = Some(stated);
        self.delivery.used = stated.medium;
        self.is_imported = true;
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
            input: attempt.input,
            drop_lag_us: attempt.drop_lag,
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
            input: self.input,
            drop_lag: self.drop_lag_us,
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
