//! The events of a session's log.
//!
//! The serialised names are a storage format. To rename something here, keep its stored name with
//! `#[serde(rename)]`.

use serde::{Deserialize, Serialize};

use super::{
    DisplaySize, EndReason, ExaminerAction, IgnoreReason, Input, ObservedViolation, PageLoad,
    Reaction, StatedSession, StatedTrial, Status, Topic,
};
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::Plan;
use crate::puzzle::{Outcome, Peg};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The time on the session's monotonic clock.
    pub at: Micros,
    pub kind: EventKind,
}

/// Lifts and attempts make up most of a log, so the database has columns for them.
#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    Lifted {
        from: Peg,
        input: Input,
    },
    /// Ends an attempt. There is no `input` if nobody let the disk go.
    Attempted {
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
        input: Option<Input>,
    },
    Other(SessionEvent),
}

/// Every event other than a lift or an attempt. These are rare enough to be stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum SessionEvent {
    /// The first event of every log.
    Planned(Box<Plan>),
    /// The participant's window has a new size or scale.
    Display(DisplaySize),
    Focus {
        focused: bool,
    },
    /// A frame took longer than any before it in this trial.
    LongFrame {
        length_us: Micros,
    },
    /// The program stood still. This counts as paused time.
    Stalled {
        length_us: Micros,
    },
    /// The computer slept during the trial. None of the trial's times includes the sleep.
    Slept {
        length_us: Micros,
    },
    /// The session moves on to its next screen.
    Continued,
    /// The onset of a trial. `entry` is the problem's index in the plan.
    TrialStarted {
        entry: usize,
    },
    Paused,
    Resumed,
    /// The examiner's action and reason. The events that the action causes come next.
    Examiner {
        action: ExaminerAction,
        text: String,
    },
    /// A note has new wording. It is known by its time and its first wording, which merging keeps.
    NoteCorrected {
        note_at_us: Micros,
        first_text: String,
        text: String,
    },
    /// The next problem is passed over without being shown.
    ProblemSkipped,
    /// The last trial's problem is given once more, outside the protocol's rules.
    RepeatOrdered,
    /// An interrupted session goes on. Its clock leaves the gap out.
    Reopened {
        when: String,
        /// The trial that was broken off is open again, and paused.
        #[serde(default, skip_serializing_if = "core::ops::Not::not")]
        continues_trial: bool,
    },
    /// A teaching screen comes up.
    Taught {
        topic: Topic,
    },
    /// The piece of the guided move is lifted.
    GuidedLift,
    /// The guided move was tried. A press on another peg is a wrong attempt too.
    GuidedAttempt {
        is_right: bool,
    },
    /// The last teaching screen is left.
    TeachingEnded,
    /// Someone who sits idle in practice is shown how to move.
    IdlePrompted,
    /// The practice problems that were not solved are given again, outside the protocol's rules.
    PracticeOrdered,
    /// The session goes on, although its practice was not passed.
    PracticeWaived,
    /// The examiner saw a rule broken on a wooden tower.
    #[serde(rename = "breach")]
    ViolationObserved {
        #[serde(rename = "breach")]
        violation: ObservedViolation,
        input: Input,
    },
    /// The last attempt that still counted was a mis-key.
    Corrected,
    /// A wooden trial has reached its time limit, and waits for the examiner to confirm that.
    OutOfTime,
    /// A press did nothing.
    Ignored {
        #[serde(rename = "why")]
        reason: IgnoreReason,
        input: Input,
    },
    /// A recorded instruction was due.
    Recording {
        played: bool,
    },
    /// The onset of a reaction signal.
    SignalShown,
    /// Ends one signal of a reaction block. There is no `input` if no response came in time.
    Reacted {
        input: Option<Input>,
    },
    /// A marker output has stopped working. The session goes on without it.
    MarkersFailed {
        cause: String,
    },
    /// A page in a browser has taken the session up.
    PageLoaded(PageLoad),
    /// A page sent presses with impossible times, or after another page had taken its place.
    PressesRefused {
        count: u32,
    },
    /// A whole trial that was recorded elsewhere.
    TrialImported {
        entry: usize,
        attempts: Vec<ImportedAttempt>,
        reason: EndReason,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stated: Option<StatedTrial>,
    },
    /// One signal of a reaction block that was recorded elsewhere.
    ReactionImported(Reaction),
    /// The session comes from an export, which may have planned more than its trials.
    SessionImported(StatedSession),
    TrialEnded {
        reason: EndReason,
    },
    SessionEnded {
        status: Status,
    },
}

/// A row of a file of moves. Pegs count from 0, and times are from the trial's onset.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportedAttempt {
    pub from: Option<u8>,
    pub to: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub declared: Option<Outcome>,
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub void: bool,
    pub pickup_us: Option<Micros>,
    pub drop_us: Option<Micros>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Input>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drop_lag_us: Option<Micros>,
}

impl Event {
    pub fn ends_session(&self) -> bool {
        matches!(
            self.kind,
            EventKind::Other(SessionEvent::SessionEnded { .. })
        )
    }
}

impl EventKind {
    /// Gives the event its time.
    pub(super) fn at(self, at: Micros) -> Event {
        Event { at, kind: self }
    }
}

impl SessionEvent {
    /// Gives the event its time.
    pub fn at(self, at: Micros) -> Event {
        EventKind::Other(self).at(at)
    }
}
