//! Taking an interrupted session up again, and which choices would cost a session its headline.

use super::{
    EndReason, Event, ExaminerAction, Phase, Session, SessionError, SessionEvent, Status, Trial,
};
use crate::micros::Micros;
use crate::prelude::*;

/// What becomes of a trial that an interruption broke off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BrokenTrial {
    /// It goes on from the same board, with its clock where it stopped.
    Continue,
    /// It stays as it is, and its problem is presented afresh.
    StartAgain,
}

impl Session {
    /// The trial that was open when the session was interrupted, while it can still be continued.
    pub fn broken_trial(&self) -> Option<&Trial> {
        self.position_before_interruption?;
        self.trials.last()
    }

    /// The event that takes an interrupted session up again. `when` is only for the record.
    pub fn reopen_event(&self, when: String, broken_trial: BrokenTrial) -> Option<Event> {
        if self.status() != Status::Interrupted {
            return None;
        }
        let continues_trial =
            broken_trial == BrokenTrial::Continue && self.broken_trial().is_some();
        let event = SessionEvent::Reopened {
            when,
            continues_trial,
        };
        Some(event.at(self.latest_event_time))
    }

    pub(super) fn reopen(
        &mut self,
        when: &str,
        continues_trial: bool,
        at: Micros,
    ) -> Result<(), SessionError> {
        if continues_trial {
            self.continue_broken_trial(at)?;
        } else {
            self.enter_screen_before_entry(at);
        }
        self.position_before_interruption = None;
        self.delivery.leave_page();
        self.resumed_at.push(when.into());
        Ok(())
    }

    /// The trial is left paused, so that its clock waits for the participant.
    fn continue_broken_trial(&mut self, at: Micros) -> Result<(), SessionError> {
        let (Some(position), Some(trial)) =
            (self.position_before_interruption, self.trials.last_mut())
        else {
            return Err(SessionError::NoOpenTrial);
        };
        let clock_reading = trial.total_time().unwrap_or_default();
        trial.end = None;
        trial.paused = at - trial.onset - clock_reading;
        trial.was_continued = true;
        self.position = position;
        self.paused_since = Some(at);
        self.is_waiting_to_continue = true;
        self.enter(Phase::Playing, at);
        Ok(())
    }

    /// Whether every planned problem has the result that the headline needs, or can still get it.
    pub fn can_be_complete(&self) -> bool {
        let entries = self.plan.entries.iter().enumerate();
        let mut scored = entries.filter(|(_, entry)| entry.is_scored());
        scored.all(|(index, _)| self.can_have_result(index))
    }

    fn can_have_result(&self, entry_index: usize) -> bool {
        let is_to_come = entry_index >= self.entries_done() && self.status() != Status::Aborted;
        let Some(first) = self.trials.iter().find(|trial| trial.entry == entry_index) else {
            return self.is_discontinued(entry_index) || is_to_come;
        };
        let lacks_tries = self.plan.headline_needs_all_tries(self.entry_of(first))
            && !self.criteria.contains_key(&entry_index);
        if lacks_tries && !is_to_come {
            return false;
        }
        first.end_reason().is_none_or(EndReason::is_result) || self.broken_trial() == Some(first)
    }

    /// Whether the action would leave the session without the headline that it can still get.
    pub fn would_cost_headline(&self, action: ExaminerAction) -> bool {
        self.would_lose_headline(self.handle_examiner_action(action, "", self.latest_event_time))
    }

    /// The same, for starting the broken trial's problem afresh.
    pub fn would_starting_again_cost_headline(&self) -> bool {
        let reopening = self.reopen_event(String::new(), BrokenTrial::StartAgain);
        self.would_lose_headline(Vec::from_iter(reopening))
    }

    fn would_lose_headline(&self, events: Vec<Event>) -> bool {
        let mut after = self.clone();
        let are_possible = events.iter().all(|event| after.apply_event(event).is_ok());
        are_possible && self.can_be_complete() && !after.can_be_complete()
    }
}
