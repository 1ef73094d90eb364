//! Coaching during practice, and the examiner's decision when it is not passed.

use super::{EndReason, Phase, Session, SessionError, Trial};
use crate::micros::Micros;

/// Someone who does nothing for this long in practice is shown how to move.
pub const IDLE_TIME: Micros = Micros::from_ms(15_000);

impl Session {
    /// Whether each practice problem with a result was solved in one of its tries, if there is any.
    pub fn practice_passed(&self) -> Option<bool> {
        self.practice_results(&self.trials).next()?;
        Some(self.first_unsolved_practice(&self.trials).is_none())
    }

    fn practice_results<'a>(&'a self, trials: &'a [Trial]) -> impl Iterator<Item = &'a Trial> {
        trials.iter().filter(|trial| {
            let has_result = trial.end_reason().is_some_and(EndReason::is_result);
            has_result && self.entry_of(trial).is_solving_practice()
        })
    }

    /// The index in the plan of a practice problem that these trials failed and never solved.
    fn first_unsolved_practice(&self, trials: &[Trial]) -> Option<usize> {
        let was_solved = |entry: usize| {
            let mut tries = trials.iter().filter(|trial| trial.entry == entry);
            tries.any(|trial| trial.end_reason() == Some(EndReason::Solved))
        };
        let mut entries = self.practice_results(trials).map(|trial| trial.entry);
        entries.find(|entry| !was_solved(*entry))
    }

    /// The same, in the run of practice that came last.
    pub(super) fn practice_to_retry(&self) -> Option<usize> {
        let is_other = |trial: &Trial| !self.entry_of(trial).is_practice;
        let run_start = self
            .trials
            .iter()
            .rposition(is_other)
            .map_or(0, |index| index + 1);
        self.first_unsolved_practice(&self.trials[run_start..])
    }

    /// Whether the practice is over and was not passed, so that the examiner must say what follows.
    pub fn awaits_practice_decision(&self) -> bool {
        let is_practice_over = self
            .current_entry()
            .is_some_and(|next| !next.is_solving_practice());
        self.plan.has_teaching
            && matches!(self.phase, Phase::BetweenTrials(_))
            && is_practice_over
            && !self.goes_on_without_practice
            && self.practice_to_retry().is_some()
    }

    pub(super) fn retry_practice(&mut self, at: Micros) -> Result<(), SessionError> {
        let entry = self
            .practice_to_retry()
            .ok_or(SessionError::NothingToRepeat)?;
        self.position.order_repeat(entry);
        self.is_retrying_practice = true;
        self.enter_screen_before_entry(at);
        Ok(())
    }

    /// After a retried problem is solved, the next unsolved one is given without a new decision.
    pub(super) fn follow_practice_trial(&mut self, entry_index: usize, reason: EndReason) {
        let entry = &self.plan.entries[entry_index];
        self.is_demonstration_due =
            reason.is_failure() && self.needs_demonstration_if_failed(entry);
        if entry.is_solving_practice() {
            self.goes_on_without_practice = false;
        }
        if !self.is_retrying_practice || !reason.is_result() {
            return;
        }
        match self.practice_to_retry() {
            Some(next) if reason == EndReason::Solved => self.position.order_repeat(next),
            _ => self.is_retrying_practice = false,
        }
    }

    /// When the open trial will show its prompt, if nothing is done before.
    pub(super) fn idle_prompt_due_at(&self) -> Option<Micros> {
        let trial = self.open_trial()?;
        let is_coached = self.is_coached(trial) && !self.is_paused() && !trial.is_prompted;
        is_coached.then_some(trial.earliest_input + IDLE_TIME)
    }

    /// Whether the screen helps in this trial: it prompts, and shows why a move was refused.
    pub fn is_coached(&self, trial: &Trial) -> bool {
        let entry = self.entry_of(trial);
        self.plan.has_teaching && entry.is_solving_practice() && !self.plan.is_wooden(entry)
    }
}
