//! The session's state machine.
//!
//! `Session::handle` turns a command into events and changes nothing. `Session::apply_event` is the
//! only function that changes a session, so play, recovery, scoring and export cannot disagree.

mod apply;
mod attempt;
mod baseline;
mod command;
mod correction;
mod delivery;
mod ending;
mod error;
mod event;
mod examiner;
mod handle;
mod imported;
mod interruption;
#[cfg(test)]
mod interruption_tests;
mod move_table;
#[cfg(test)]
mod move_table_tests;
mod notes;
mod phase;
mod position;
mod possible;
#[cfg(test)]
mod possible_tests;
mod practice;
mod reaction;
#[cfg(test)]
mod storage_tests;
mod teaching;
#[cfg(test)]
mod teaching_tests;
#[cfg(test)]
mod tests;
mod timing;
mod trial;
mod wooden;

pub use attempt::Attempt;
pub use command::{Command, Device, DisplaySize, IgnoreReason, Input, StampSource, SystemReport};
pub use delivery::{Browser, Delivery, DeliveryRecord, DeviceKind, Medium, PageLoad};
pub use ending::{EndReason, Status};
pub use error::SessionError;
pub use event::{Event, EventKind, SessionEvent};
pub use examiner::ExaminerAction;
pub use imported::{StatedSession, StatedTrial};
pub use interruption::BrokenTrial;
pub use move_table::{MoveTable, Position, PositionId};
pub use notes::ExaminerNote;
pub use phase::Phase;
pub use position::Failures;
pub use practice::IDLE_TIME;
pub use reaction::{BOUNCE_TIME, Reaction};
pub use teaching::{GuidedMove, Teaching, TeachingCounts, Topic};
pub use trial::Trial;
pub use wooden::{ObservedViolation, WoodenInput};

use crate::collections::BTreeMap;
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::{Entry, Plan};
use position::{Criterion, PlanPosition};

/// Everything that a session's events add up to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    plan: Plan,
    has_plan: bool,
    /// It was recorded elsewhere.
    pub(crate) is_imported: bool,
    /// What an export said of it, if it was imported from one.
    pub(crate) stated: Option<StatedSession>,
    phase: Phase,
    position: PlanPosition,
    /// Where the plan stood while the last trial was open, if that trial can be continued.
    position_before_interruption: Option<PlanPosition>,
    /// The present pause is the one with which a continued trial begins.
    is_waiting_to_continue: bool,
    trials: Vec<Trial>,
    /// The criteria that have been settled, by their entry's index in the plan.
    criteria: BTreeMap<usize, Criterion>,
    paused_since: Option<Micros>,
    teaching: Option<Teaching>,
    pub teaching_counts: TeachingCounts,
    has_finished_lesson: bool,
    /// A practice problem has been failed, and its solution has not been shown yet.
    is_demonstration_due: bool,
    /// The examiner has ordered the unsolved practice problems to be given again.
    is_retrying_practice: bool,
    /// The examiner has decided to go on, although the last practice was not passed.
    goes_on_without_practice: bool,
    /// The index of the entry that opened the present block, if it was skipped unseen.
    skipped_opening: Option<usize>,
    pub examiner_notes: Vec<ExaminerNote>,
    /// When the session was taken up again after each interruption, in RFC 3339.
    pub resumed_at: Vec<String>,
    /// How many scored problems were skipped without ever being shown.
    pub skipped_unseen: u32,
    /// The cause of each failure of a marker output.
    pub marker_failures: Vec<String>,
    /// How many recorded instructions could not be played.
    pub recordings_missed: u32,
    pub delivery: DeliveryRecord,
    pub reactions: Vec<Reaction>,
    /// Whether a reaction block has ended since the last trial did.
    reaction_block_came_last: bool,
    /// The window as it was at the first onset. Until then, it is the window as it is now.
    display: Option<DisplaySize>,
    latest_display: Option<DisplaySize>,
    has_focus: Option<bool>,
    screen_since: Micros,
    latest_event_time: Micros,
}

impl Session {
    /// The first event of every log.
    pub fn first_event(plan: Plan) -> Event {
        SessionEvent::Planned(Box::new(plan)).at(Micros::ZERO)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Ended(status) => status,
            _ => Status::Running,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The participant's window at the first onset.
    pub fn display(&self) -> Option<DisplaySize> {
        self.display
    }

    pub fn entry_of(&self, trial: &Trial) -> &Entry {
        &self.plan.entries[trial.entry]
    }

    /// The trial that has started and has not ended.
    pub fn open_trial(&self) -> Option<&Trial> {
        self.trials.last().filter(|trial| !trial.has_ended())
    }

    /// The trial that the present screen comes straight after.
    pub fn trial_just_ended(&self) -> Option<&Trial> {
        if self.reaction_block_came_last {
            return None;
        }
        self.trials.last().filter(|trial| trial.has_ended())
    }

    /// The problem that is being given, or else the one that comes next.
    pub fn current_entry(&self) -> Option<&Entry> {
        self.plan.entries.get(self.position.current_entry())
    }

    /// The entries whose introductions and recordings come before the current one's first
    /// presentation. A block's own are part of its first entry, which may have been skipped.
    pub fn introduced_entries(&self) -> impl Iterator<Item = &Entry> {
        let current = self.current_entry().filter(|_| !self.is_repeating());
        let skipped = self.skipped_opening.map(|index| &self.plan.entries[index]);
        let of_same_block =
            skipped.filter(|skipped| current.is_some_and(|current| current.block == skipped.block));
        of_same_block.into_iter().chain(current)
    }

    /// The current entry's index in the plan.
    pub fn current_entry_index(&self) -> usize {
        self.position.current_entry()
    }

    /// The failures that the discontinue rule has seen.
    pub fn failures(&self) -> Failures {
        self.position.failures()
    }

    /// Whether the current problem has been presented before.
    pub fn is_repeating(&self) -> bool {
        self.position.is_repeating()
    }

    /// How many of the plan's entries are finished.
    pub fn entries_done(&self) -> usize {
        self.position.entries_done()
    }

    /// Whether the examiner keys in the current problem from a wooden tower.
    pub fn is_wooden(&self) -> bool {
        match self.current_entry() {
            Some(entry) => self.plan.is_wooden(entry),
            None => self.plan.has_wooden_tower,
        }
    }

    /// The try on which the entry with this index met its criterion, if it has.
    pub(crate) fn tries_to_criterion(&self, entry_index: usize) -> Option<u32> {
        match self.criteria.get(&entry_index)? {
            Criterion::MetOnTry(tries) => Some(*tries),
            Criterion::Missed => None,
        }
    }

    /// Whether the entry with this index was passed, if that is decided. A discontinued one was not.
    pub(crate) fn is_passed(&self, entry_index: usize) -> Option<bool> {
        if self.is_discontinued(entry_index) {
            return Some(false);
        }
        position::is_passed(
            &self.plan.entries[entry_index],
            self.first_result(entry_index)
                .map(|reason| reason == EndReason::Solved),
            self.criteria.get(&entry_index).copied(),
        )
    }

    /// How the entry's first presentation ended, if it was solved or failed.
    pub(crate) fn first_result(&self, entry_index: usize) -> Option<EndReason> {
        let mut trials = self.trials.iter();
        let first = trials.find(|trial| trial.entry == entry_index && trial.exposure == 1)?;
        first.end_reason().filter(|reason| reason.is_result())
    }

    /// Whether the discontinue rule left the entry with this index ungiven.
    pub(crate) fn is_discontinued(&self, entry_index: usize) -> bool {
        self.first_discontinued()
            .is_some_and(|first| entry_index >= first)
    }

    /// The index in the plan from which the discontinue rule left problems ungiven.
    pub(crate) fn first_discontinued(&self) -> Option<usize> {
        match self.stated {
            Some(stated) => stated.first_discontinued,
            None => self.position.first_discontinued(),
        }
    }

    /// The number that the next presentation of this entry will have, from 1.
    fn next_exposure(&self, entry_index: usize) -> u32 {
        let last_presentation = self.trials.iter().rfind(|trial| trial.entry == entry_index);
        last_presentation.map_or(1, |trial| trial.exposure.saturating_add(1))
    }
}
