//! What an examiner can do to a session. Each action is logged with its reason.

use serde::{Deserialize, Serialize};

use super::{EndReason, Event, Happening, Phase, Session, Status};
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;

named_enum! {
    #[deprecated(note = "rename: ExaminerAction")]
    Action {
        Note = "note",
        /// Gives the reason for a pause.
        Pause = "pause",
        /// Records that the participant gave up.
        GaveUp = "gave_up",
        Skip = "skip",
        Repeat = "repeat",
        Abort = "abort",
    }
}

/// An examiner's action, and what they wrote about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[deprecated(note = "rename: ExaminerNote")]
pub struct Remark {
    pub at: Micros,
    /// The number of the trial that was open, from 1.
    pub trial: Option<usize>,
    /// It was written after the session had ended.
    pub is_afterwards: bool,
    pub action: Action,
    pub text: String,
}

impl Session {
    /// Anything but a note needs the session to be paused.
    pub fn allows(&self, action: Action) -> bool {
        if action != Action::Note && !self.is_paused() {
            return false;
        }
        let is_decided = self.awaiting_confirmation().is_some();
        let is_in_trial = self.open_trial().is_some();
        match action {
            Action::Note | Action::Pause | Action::Abort => true,
            Action::GaveUp => is_in_trial && !is_decided,
            Action::Skip => !is_decided,
            Action::Repeat => {
                let has_trial = is_in_trial || self.trial_just_ended().is_some();
                let is_in_reaction_block = matches!(self.phase, Phase::Reacting(_));
                has_trial && !is_decided && !is_in_reaction_block
            }
        }
    }

    /// The events that an examiner's action causes. There are none if it is not allowed.
    #[deprecated(note = "rename: handle_examiner_action")]
    pub fn intervene(&self, action: Action, text: &str, at: Micros) -> Vec<Event> {
        if !self.allows(action) {
            return Vec::new();
        }
        let at = at.max(self.latest_event_time);
        let text = text.trim().into();
        let mut events = vec![Happening::Examiner { action, text }.at(at)];
        events.extend(self.effects_of(action, at));
        events
    }

    fn effects_of(&self, action: Action, at: Micros) -> Vec<Event> {
        let is_in_trial = self.open_trial().is_some();
        match action {
            Action::Note | Action::Pause => Vec::new(),
            Action::Abort => self.events_to_stop_session(EndReason::Aborted, Status::Aborted, at),
            Action::GaveUp => self.events_to_end_trial(EndReason::GaveUp, at),
            Action::Skip if is_in_trial => self.events_to_end_trial(EndReason::Skipped, at),
            Action::Skip => {
                let mut events = vec![Happening::ProblemSkipped.at(at)];
                self.push_session_end_if_last(&mut events, EndReason::Skipped, 0, at);
                events
            }
            // An aborted trial is always given again, so no repeat needs to be ordered.
            Action::Repeat if is_in_trial => self.events_to_end_trial(EndReason::Aborted, at),
            Action::Repeat => vec![Happening::RepeatOrdered.at(at)],
        }
    }

    /// The event that takes an interrupted session up again, before its next trial.
    /// `when` is only for the record.
    #[deprecated(note = "rename: reopen_event")]
    pub fn reopening(&self, when: String) -> Option<Event> {
        if self.status() != Status::Interrupted {
            return None;
        }
        Some(Happening::Reopened { when }.at(self.latest_event_time))
    }
}
