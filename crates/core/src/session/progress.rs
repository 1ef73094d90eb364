//! Which problem comes next: repeats, criteria, breaks and the discontinue rule.

use super::trial::reached;
use super::{EndReason, Status};
use crate::micros::Micros;
use crate::protocol::{Entry, Plan, Repeats};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Progress {
    /// The problem to give next, and how it has gone so far.
    pub(super) entry: usize,
    pub(super) presentations: u32,
    /// A problem that the examiner has asked for again first. It moves nothing on.
    pub(super) extra: Option<usize>,
    /// The first problem that the discontinue rule kept from being given.
    pub(super) stopped_at: Option<usize>,
    tries: u32,
    successes_in_a_row: u32,
    failures: u32,
    failures_in_a_row: u32,
    trials_since_break: u32,
}

/// The position after a trial, and the try on which that trial met its criterion, if it did.
pub(super) struct Advance {
    pub(super) progress: Progress,
    pub(super) criterion_met_on_try: Option<u32>,
}

impl Progress {
    pub(super) fn due(self) -> usize {
        self.extra.unwrap_or(self.entry)
    }

    pub(super) fn after(mut self, plan: &Plan, reason: EndReason, cost: u64) -> Advance {
        if self.extra.is_some() {
            let is_owed = matches!(reason, EndReason::Aborted | EndReason::Interrupted);
            return Advance {
                progress: Self {
                    extra: self.extra.filter(|_| is_owed),
                    ..self
                },
                criterion_met_on_try: None,
            };
        }
        let entry = &plan.entries[self.entry];
        if self.break_due(plan).is_some() {
            self.trials_since_break = 0;
        }
        self.presentations += 1;
        self.trials_since_break += u32::from(entry.is_scored());
        let mut criterion_met_on_try = None;
        let finished = if reason.is_result() {
            self.tries += 1;
            if entry.is_scored() && self.presentations == 1 {
                self.failures += u32::from(reason.is_failure());
                self.failures_in_a_row = if reason.is_failure() {
                    self.failures_in_a_row + 1
                } else {
                    0
                };
            }
            match entry.repeats {
                Repeats::Times(times) => self.tries >= times,
                Repeats::ToCriterion {
                    solved_in_a_row,
                    optimally,
                    max_tries,
                } => {
                    let success =
                        reason == EndReason::Solved && (!optimally || cost == entry.optimum);
                    self.successes_in_a_row = if success {
                        self.successes_in_a_row + 1
                    } else {
                        0
                    };
                    criterion_met_on_try =
                        (self.successes_in_a_row >= solved_in_a_row).then_some(self.tries);
                    criterion_met_on_try.is_some() || self.tries >= max_tries
                }
            }
        } else {
            reason == EndReason::Skipped
        };
        if finished {
            self = Self {
                entry: self.entry + 1,
                presentations: 0,
                tries: 0,
                successes_in_a_row: 0,
                ..self
            }
            .past_discontinued(plan);
        }
        Advance {
            progress: self,
            criterion_met_on_try,
        }
    }

    /// Once the discontinue rule is met, only what measures movement is left, and no replay of a problem that was never given.
    fn past_discontinued(mut self, plan: &Plan) -> Self {
        let is_met = reached(plan.stop_after_failures, self.failures)
            || reached(plan.stop_after_failures_in_a_row, self.failures_in_a_row);
        let rest = &plan.entries[self.entry..];
        self.stopped_at = self
            .stopped_at
            .or((is_met && !rest.iter().all(Entry::is_motor)).then_some(self.entry));
        if let Some(stopped_at) = self.stopped_at {
            let is_left = |entry: &&Entry| {
                entry.is_motor()
                    && plan
                        .replayed_by(entry)
                        .is_none_or(|source| source < stopped_at)
            };
            self.entry += rest.iter().take_while(|entry| !is_left(entry)).count();
        }
        self
    }

    /// How the session ends, if nothing is left to give. A problem's repeats are seen through first.
    pub(super) fn ending(self, plan: &Plan) -> Option<Status> {
        (self.entry >= plan.entries.len()).then_some(if self.stopped_at.is_some() {
            Status::Discontinued
        } else {
            Status::Completed
        })
    }

    /// The least length of the break before the next trial, if there is one.
    pub(super) fn break_due(self, plan: &Plan) -> Option<Micros> {
        let own = plan
            .entries
            .get(self.entry)
            .filter(|_| self.extra.is_none())?
            .break_before_us
            .filter(|_| self.presentations == 0);
        let regular = plan
            .regular_break
            .filter(|rule| self.trials_since_break >= rule.every_trials);
        own.max(regular.map(|rule| rule.at_least_us))
    }
}
