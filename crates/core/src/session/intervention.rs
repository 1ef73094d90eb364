//! What an examiner can do to a session, each with its reason on record.

use serde::{Deserialize, Serialize};

use super::{EndReason, Event, Happening, Phase, Session, Status};
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;

named_enum! {
    Action {
        Note = "note",
        Pause = "pause",
        GaveUp = "gave_up",
        Skip = "skip",
        Repeat = "repeat",
        Abort = "abort",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub at: Micros,
    /// The number of the trial that was open.
    pub trial: Option<usize>,
    pub is_afterwards: bool,
    pub action: Action,
    pub text: String,
}

impl Session {
    /// Anything but a note needs the session to be paused.
    pub fn allows(&self, action: Action) -> bool {
        let undecided = self.awaiting_confirmation().is_none();
        match action {
            Action::Note => true,
            _ if !self.is_paused() => false,
            Action::Pause | Action::Abort => true,
            Action::GaveUp => undecided && self.open_trial().is_some(),
            Action::Skip => undecided,
            Action::Repeat => {
                undecided
                    && (self.open_trial().is_some() || self.trial_just_ended().is_some())
                    && !matches!(self.phase, Phase::Reacting(_))
            }
        }
    }

    pub fn intervene(&self, action: Action, text: &str, at: Micros) -> Vec<Event> {
        if !self.allows(action) {
            return Vec::new();
        }
        let at = at.max(self.latest);
        let consequences = match (action, self.open_trial()) {
            (Action::Note | Action::Pause, _) => Vec::new(),
            (Action::Abort, _) => self.break_off(EndReason::Aborted, Status::Aborted, at),
            (Action::GaveUp, _) => self.end_trial(EndReason::GaveUp, at),
            (Action::Skip, Some(_)) => self.end_trial(EndReason::Skipped, at),
            // A trial that is broken off is given again as a matter of course.
            (Action::Repeat, Some(_)) => self.end_trial(EndReason::Aborted, at),
            (Action::Repeat, None) => vec![Happening::RepeatOrdered.at(at)],
            (Action::Skip, None) => [Happening::ProblemSkipped.at(at)]
                .into_iter()
                .chain(self.ending_after(EndReason::Skipped, 0, at))
                .collect(),
        };
        [
            vec![
                Happening::Examiner {
                    action,
                    text: text.trim().into(),
                }
                .at(at),
            ],
            consequences,
        ]
        .concat()
    }

    /// Takes an interrupted session up again at the trial boundary. `when` is for the record only.
    pub fn reopening(&self, when: String) -> Option<Event> {
        (self.phase == Phase::Ended(Status::Interrupted))
            .then(|| Happening::Reopened { when }.at(self.latest))
    }
}
