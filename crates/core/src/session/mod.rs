//! The session's state machine. `handle` turns a command into events, and `apply` is the one
//! transition function, for play, recovery, scoring and export alike.

mod apply;
mod baseline;
mod event;
mod handle;
mod imported;
mod intervention;
mod progress;
mod reaction;
#[cfg(test)]
mod storage_tests;
#[cfg(test)]
mod tests;
mod trial;
mod wooden;

use crate::collections::BTreeMap;
use crate::prelude::*;

pub use event::{
    Command, Condition, Device, Display, EndReason, Event, Fact, Happening, Ignored, Input,
    StampSource, Status,
};
pub use intervention::{Action, Remark};
pub use reaction::Reaction;
pub use trial::{Attempt, Trial};
pub use wooden::{Breach, Keying};

use crate::micros::Micros;
use crate::protocol::{Entry, Plan};
use progress::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Instructions,
    /// A screen between trials, up since this moment.
    Between(Micros),
    /// The next problem's solution is being shown.
    Demonstrating,
    /// A timed delay, which began at this moment.
    Waiting(Micros),
    /// A reaction block, with the moment at which the present signal was shown, once it has been.
    Reacting(Option<Micros>),
    /// The next problem is being drawn; its clock has not started.
    Presenting,
    Playing,
    Ended(Status),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    plan: Plan,
    phase: Phase,
    progress: Progress,
    trials: Vec<Trial>,
    /// By place in the plan.
    tries_to_criterion: BTreeMap<usize, u32>,
    paused_since: Option<Micros>,
    pub remarks: Vec<Remark>,
    /// In RFC 3339.
    pub resumed_at: Vec<String>,
    pub skipped_unseen: u32,
    pub marker_failures: Vec<String>,
    pub recordings_missed: u32,
    pub reactions: Vec<Reaction>,
    /// A reaction block has ended since the last trial did.
    has_just_reacted: bool,
    /// The window as it was at the first onset or, before any, as it is.
    display: Option<Display>,
    latest_display: Option<Display>,
    focused: Option<bool>,
    /// When the present screen appeared, or came back after a pause.
    screen_since: Micros,
    latest: Micros,
}

impl Session {
    /// The first event of every log.
    pub fn opening(plan: Plan) -> Event {
        Happening::Planned(Box::new(plan)).at(Micros::ZERO)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn status(&self) -> Status {
        if let Phase::Ended(status) = self.phase {
            status
        } else {
            Status::Running
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn display(&self) -> Option<Display> {
        self.display
    }

    pub fn screen_since(&self) -> Micros {
        self.screen_since
    }

    /// The time of the latest event.
    pub fn latest(&self) -> Micros {
        self.latest
    }

    pub fn entry_of(&self, trial: &Trial) -> &Entry {
        &self.plan.entries[trial.entry]
    }

    /// The trial whose clock has started, and that has not ended.
    pub fn open_trial(&self) -> Option<&Trial> {
        self.trials.last().filter(|trial| trial.end.is_none())
    }

    /// The problem that is being given, or else the one that comes next.
    pub fn current_entry(&self) -> Option<&Entry> {
        self.plan.entries.get(self.progress.due())
    }

    /// Whether the current problem has been presented before.
    pub fn is_repeating(&self) -> bool {
        self.progress.presentations > 0 || self.progress.extra.is_some()
    }

    fn next_exposure(&self, entry: usize) -> u32 {
        self.trials
            .iter()
            .rfind(|trial| trial.entry == entry)
            .map_or(1, |last| last.exposure + 1)
    }

    pub fn tries_to_criterion(&self, entry: usize) -> Option<u32> {
        self.tries_to_criterion.get(&entry).copied()
    }

    /// The problems that the discontinue rule kept from being given.
    pub fn discontinued_entries(&self) -> &[Entry] {
        let first = self.progress.stopped_at.unwrap_or(usize::MAX);
        self.plan.entries.get(first..).unwrap_or_default()
    }

    /// What a trial's clock reads: it stands still during a pause, and after the end.
    pub fn elapsed(&self, trial: &Trial, now: Micros) -> Micros {
        let stopped = trial
            .end
            .map(|(_, total)| total)
            .or(self.unconfirmed_total());
        stopped.unwrap_or_else(|| trial.elapsed(self.paused_since.unwrap_or(now)))
    }

    /// When the running trial's time is up.
    pub fn deadline(&self) -> Option<Micros> {
        let trial = self
            .open_trial()
            .filter(|_| !self.is_paused() && self.awaiting_confirmation().is_none())?;
        trial.deadline(self.entry_of(trial))
    }

    /// The next moment at which something ends with no input: a trial, a delay, or the wait for a response.
    pub fn next_expiry(&self) -> Option<Micros> {
        self.deadline()
            .or(self.delay_until())
            .or(self.signal_deadline())
    }

    pub fn delay_until(&self) -> Option<Micros> {
        let Phase::Waiting(since) = self.phase else {
            return None;
        };
        Some(since + self.current_entry()?.manner.delay_us?).filter(|_| !self.is_paused())
    }

    /// The trial that the present screen comes straight after.
    pub fn trial_just_ended(&self) -> Option<&Trial> {
        self.trials
            .last()
            .filter(|trial| trial.end.is_some() && !self.has_just_reacted)
    }

    /// Whether the examiner keys in the present problem, or else the next.
    pub fn is_wooden(&self) -> bool {
        self.current_entry()
            .map_or(self.plan.wooden, |entry| self.plan.is_wooden(entry))
    }

    /// How many of the plan's entries lie behind.
    pub fn entries_done(&self) -> usize {
        self.progress.entry
    }

    /// If the present screen is a break, the moment from which it may be left.
    pub fn break_until(&self) -> Option<Micros> {
        let Phase::Between(since) = self.phase else {
            return None;
        };
        self.progress
            .break_due(&self.plan)
            .map(|length| since + length)
    }
}
