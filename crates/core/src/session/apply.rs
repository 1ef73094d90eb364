//! Applies events to a session.
//!
//! An event that could not have happened is refused, so a damaged log cannot pass for a sound one.

use super::{
    DisplaySize, EndReason, Event, EventKind, Phase, Session, SessionError, SessionEvent, Status,
    Trial,
};
use crate::micros::Micros;
use crate::protocol::{Entry, Plan};

impl Session {
    /// Brings the session up to date with the next event of its log.
    pub fn apply_event(&mut self, event: &Event) -> Result<(), SessionError> {
        self.check_possible(event)?;
        let at = event.at;
        // The clock stands still after the end, whatever notes are added.
        if !matches!(self.phase, Phase::Ended(_)) {
            self.latest_event_time = self.latest_event_time.max(at);
        }
        match event.kind {
            EventKind::Lifted { from, input } => self.open_trial_mut()?.lift(from, input, at),
            EventKind::Attempted {
                from,
                to,
                outcome,
                input,
            } => {
                let (trial, entry) = self.open_trial_and_entry()?;
                trial.add_attempt(entry, from, to, outcome, input, at)
            }
            EventKind::Other(ref other) => self.apply_other(other, at),
        }
    }

    fn apply_other(&mut self, event: &SessionEvent, at: Micros) -> Result<(), SessionError> {
        match *event {
            SessionEvent::Planned(ref plan) => self.set_plan(plan),
            SessionEvent::Continued => self.go_to_next_screen(at)?,
            SessionEvent::TrialStarted { entry } => self.start_trial(entry, at)?,
            SessionEvent::TrialEnded { reason } => self.close_trial(reason, at)?,
            SessionEvent::TrialImported {
                entry,
                ref attempts,
                reason,
                stated,
            } => self.add_imported_trial(entry, attempts, reason, stated)?,
            SessionEvent::ReactionImported(reaction) => self.add_imported_reaction(reaction)?,
            SessionEvent::SessionImported(stated) => self.set_stated(stated)?,
            SessionEvent::SessionEnded { status } => self.close_session(status, at),
            SessionEvent::Reopened {
                ref when,
                continues_trial,
            } => self.reopen(when, continues_trial, at)?,

            SessionEvent::Paused => self.paused_since = Some(at),
            SessionEvent::Resumed => self.resume(at),
            SessionEvent::Examiner { action, ref text } => self.add_examiner_note(action, text, at),
            SessionEvent::NoteCorrected {
                note_at_us,
                ref first_text,
                ref text,
            } => self.correct_note(note_at_us, first_text, text, at),
            SessionEvent::ProblemSkipped => self.skip_entry(at)?,
            SessionEvent::RepeatOrdered => self.repeat_last_trial(at)?,

            SessionEvent::Taught { topic } => self.show_topic(topic, at),
            SessionEvent::GuidedLift => self.guided_move_mut()?.is_holding = true,
            SessionEvent::GuidedAttempt { is_right } => {
                let teaching = self.guided_move_mut()?;
                teaching.is_holding = false;
                teaching.is_move_made = is_right;
            }
            SessionEvent::TeachingEnded => self.end_teaching(at),
            SessionEvent::IdlePrompted => {
                self.open_trial_mut()?.is_prompted = true;
                self.teaching_counts.idle_prompts += 1;
            }
            SessionEvent::PracticeOrdered => self.retry_practice(at)?,
            SessionEvent::PracticeWaived => self.goes_on_without_practice = true,

            SessionEvent::ViolationObserved { input, .. } => {
                self.open_trial_mut()?.add_observed_violation(input, at)
            }
            SessionEvent::Corrected => {
                let (trial, entry) = self.open_trial_and_entry()?;
                trial.void_last_attempt(entry, at)?;
            }
            SessionEvent::OutOfTime => self.open_trial_mut()?.is_out_of_time = true,
            SessionEvent::SignalShown => self.show_signal(at)?,
            SessionEvent::Reacted { input } => self.add_reaction(input, at)?,

            SessionEvent::Display(display) => self.set_display(display),
            SessionEvent::Focus { focused } => self.set_focus(focused),
            SessionEvent::LongFrame { length_us } => {
                self.open_trial_mut()?.longest_frame = Some(length_us)
            }
            SessionEvent::Stalled { length_us } => self.add_stall(length_us, at)?,
            SessionEvent::Slept { length_us } => self.open_trial_mut()?.slept += length_us,
            SessionEvent::Ignored { .. } => self.open_trial_mut()?.ignored_presses += 1,
            SessionEvent::Recording { played: true } => {}
            SessionEvent::Recording { played: false } => self.recordings_missed += 1,
            SessionEvent::MarkersFailed { ref cause } => self.marker_failures.push(cause.clone()),
            SessionEvent::PageLoaded(ref load) => self.delivery.add_page_load(load),
            SessionEvent::PressesRefused { count } => {
                let refused = &mut self.delivery.presses_refused;
                *refused = refused.saturating_add(count);
            }
        }
        Ok(())
    }

    fn open_trial_and_entry(&mut self) -> Result<(&mut Trial, &Entry), SessionError> {
        match self.trials.last_mut() {
            Some(trial) if !trial.has_ended() => {
                let entry = &self.plan.entries[trial.entry];
                Ok((trial, entry))
            }
            _ => Err(SessionError::NoOpenTrial),
        }
    }

    fn open_trial_mut(&mut self) -> Result<&mut Trial, SessionError> {
        let (trial, _) = self.open_trial_and_entry()?;
        Ok(trial)
    }

    fn set_plan(&mut self, plan: &Plan) {
        self.plan = plan.clone();
        self.has_plan = true;
    }

    fn go_to_next_screen(&mut self, at: Micros) -> Result<(), SessionError> {
        let entry = self.current_entry().ok_or(SessionError::NoProblemLeft)?;
        let phase = self.next_phase(entry, at);
        self.enter(phase, at);
        Ok(())
    }

    fn start_trial(&mut self, entry_index: usize, at: Micros) -> Result<(), SessionError> {
        if entry_index != self.position.current_entry() || self.open_trial().is_some() {
            return Err(SessionError::TrialOutOfOrder);
        }
        let Some(entry) = self.current_entry().filter(|entry| entry.is_puzzle()) else {
            return Err(SessionError::TrialOutOfOrder);
        };
        let exposure = self.next_exposure(entry_index);
        let mut trial = Trial::new(entry_index, exposure, entry.problem.start, at);
        trial.try_number = self.position.try_number();
        trial.guide = self.guide_for(entry);
        trial.focus_losses = self.has_focus.map(|has_focus| u32::from(!has_focus));
        self.trials.push(trial);
        self.delivery.note_use();
        self.position_before_interruption = None;
        self.skipped_opening = None;
        self.reaction_block_came_last = false;
        self.enter(Phase::Playing, at);
        Ok(())
    }

    fn close_trial(&mut self, reason: EndReason, at: Micros) -> Result<(), SessionError> {
        let at = at.max(self.paused_since.unwrap_or(at));
        self.end_pause(at);

        let wooden_total_time = self.unconfirmed_total_time();
        let (trial, entry) = self.open_trial_and_entry()?;
        let total_time = wooden_total_time.unwrap_or(trial.elapsed(at));
        trial.finish(entry, reason, total_time)?;

        let entry_index = trial.entry;
        let cost = trial.tally.cost;
        self.position_before_interruption =
            (reason == EndReason::Interrupted).then_some(self.position);
        if let Some(criterion) = self.position.advance(&self.plan, reason, cost) {
            self.criteria.insert(entry_index, criterion);
        }
        self.follow_practice_trial(entry_index, reason);
        self.enter(Phase::BetweenTrials(at), at);
        Ok(())
    }

    fn close_session(&mut self, status: Status, at: Micros) {
        self.end_pause(at);
        self.enter(Phase::Ended(status), at);
    }

    fn resume(&mut self, at: Micros) {
        let was_waiting_to_continue = self.is_waiting_to_continue;
        let goes_on_without_focus = was_waiting_to_continue && self.has_focus == Some(false);
        if let Ok(trial) = self.open_trial_mut() {
            trial.went_on_after_pause |= !was_waiting_to_continue;
            if goes_on_without_focus {
                *trial.focus_losses.get_or_insert(0) += 1;
            }
        }
        if self.open_trial().is_some() {
            self.delivery.note_use();
        }
        self.end_pause(at);
    }

    /// Does nothing if the session is not paused.
    pub(super) fn end_pause(&mut self, at: Micros) {
        let Some(paused_since) = self.paused_since.take() else {
            return;
        };
        self.screen_since = at;
        self.is_waiting_to_continue = false;
        // A signal that a pause cut into is given afresh.
        if let Phase::Reacting(_) = self.phase {
            self.phase = Phase::Reacting(None);
        }
        if let Ok(trial) = self.open_trial_mut() {
            trial.paused += (at - paused_since).max(Micros::ZERO);
            trial.earliest_input = at;
        }
    }

    fn skip_entry(&mut self, at: Micros) -> Result<(), SessionError> {
        if self.open_trial().is_some() {
            return Err(SessionError::NothingToSkip);
        }
        let entry = self.current_entry().ok_or(SessionError::NothingToSkip)?;
        let index = self.position.current_entry();
        let opens_block = index == 0 || self.plan.entries[index - 1].block != entry.block;
        if entry.is_scored() && !self.is_repeating() {
            self.skipped_unseen += 1;
        }
        if opens_block && !self.is_repeating() {
            self.skipped_opening = Some(index);
        }
        self.position.advance(&self.plan, EndReason::Skipped, 0);
        self.enter_screen_before_entry(at);
        Ok(())
    }

    fn repeat_last_trial(&mut self, at: Micros) -> Result<(), SessionError> {
        let Some(trial) = self.trials.last().filter(|trial| trial.has_ended()) else {
            return Err(SessionError::NothingToRepeat);
        };
        self.position.order_repeat(trial.entry);
        self.enter_screen_before_entry(at);
        Ok(())
    }

    fn set_display(&mut self, display: DisplaySize) {
        self.latest_display = Some(display);
        if self.trials.is_empty() {
            self.display = Some(display);
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = Some(has_focus);
        // A window that is still opening has no focus yet.
        let is_loss = !has_focus && !self.is_waiting_to_continue;
        if is_loss && let Ok(trial) = self.open_trial_mut() {
            *trial.focus_losses.get_or_insert(0) += 1;
        }
    }

    fn add_stall(&mut self, length: Micros, at: Micros) -> Result<(), SessionError> {
        let trial = self.open_trial_mut()?;
        trial.paused += length;
        trial.went_on_after_pause = true;
        trial.earliest_input = (trial.earliest_input + length).max(at);
        Ok(())
    }
}
