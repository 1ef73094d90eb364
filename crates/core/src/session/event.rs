//! What can be asked of a session, and the facts that it logs. The names are a storage format.

use serde::{Deserialize, Serialize};

use super::{Action, Breach, Keying};
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::protocol::Plan;
use crate::puzzle::{Outcome, Peg};

named_enum! {
    Device {
        Mouse = "mouse",
        Touch = "touch",
        Keyboard = "keyboard",
        /// Keyed in from a wooden tower.
        Examiner = "examiner",
        Simulated = "simulated",
    }
}

named_enum! {
    /// What gave an input its time, from the most exact to the least.
    StampSource {
        XInput = "xinput2",
        Wayland = "wayland",
        RawInput = "raw_input",
        Frame = "frame",
        Simulated = "simulated",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub device: Device,
    pub stamp: StampSource,
    /// From the stamp to the frame that handled the input.
    #[serde(rename = "lag_us")]
    pub lag: Micros,
}

named_enum! {
    EndReason {
        Solved = "solved",
        TimeLimit = "time_limit",
        MoveLimit = "move_limit",
        ErrorLimit = "error_limit",
        GaveUp = "gave_up",
        Skipped = "skipped",
        Aborted = "aborted",
        Interrupted = "interrupted",
        /// A trial recorded elsewhere that did not reach its goal, for no stated reason.
        Unsolved = "unsolved",
    }
}

impl EndReason {
    pub fn is_failure(self) -> bool {
        matches!(
            self,
            Self::TimeLimit | Self::MoveLimit | Self::ErrorLimit | Self::GaveUp | Self::Unsolved
        )
    }

    /// Whether this ending says something about the participant.
    pub fn is_result(self) -> bool {
        self == Self::Solved || self.is_failure()
    }
}

named_enum! {
    Status {
        Completed = "completed",
        Discontinued = "discontinued",
        Aborted = "aborted",
        Interrupted = "interrupted",
        Running = "running",
    }
}

/// The participant's window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    pub width_px: u32,
    pub height_px: u32,
    pub scale: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Leave the instructions or a screen between trials, or confirm a wooden trial's ending.
    Continue,
    /// The problem, or a reaction signal, is on the screen: its clock starts.
    Show,
    Lift(Peg, Input),
    /// Let the disk go over a peg, or away from all of them.
    Drop(Option<Peg>, Input),
    /// The contact that lifted a disk was no finger after all.
    Withdraw,
    /// A press that is logged, and does nothing.
    Ignore(Ignored, Input),
    /// The response to a reaction signal.
    React(Input),
    GiveUp,
    KeyIn(Keying, Input),
    /// Nothing happened but time.
    Tick,
    Pause,
    Resume,
    /// The program that ran this session is gone.
    Interrupt,
    Note(Condition),
}

named_enum! {
    /// Why a press did nothing.
    Ignored {
        Tremor = "tremor",
        /// A palm, or a second finger.
        ExtraContact = "extra_contact",
        /// The protocol asks for another device.
        OtherDevice = "other_device",
    }
}

/// How the computer behaved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    Display(Display),
    Focus(bool),
    /// A frame took this long.
    Frame(Micros),
    /// The program stood still for this long, while nothing could time the input.
    Stall(Micros),
    /// The computer slept for this long.
    Sleep(Micros),
    /// Whether a recorded instruction could be played.
    Recording(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// On the session's monotonic clock.
    pub at: Micros,
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Lifted {
        from: Peg,
        input: Input,
    },
    /// Ends an attempt. `input` is missing where nobody let the disk go.
    Attempted {
        from: Peg,
        to: Option<Peg>,
        outcome: Outcome,
        input: Option<Input>,
    },
    Other(Happening),
}

/// The facts that are too rare to need columns of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum Happening {
    Planned(Box<Plan>),
    Display(Display),
    Focus {
        focused: bool,
    },
    /// The trial's longest so far.
    LongFrame {
        length_us: Micros,
    },
    /// Counts as paused time.
    Stalled {
        length_us: Micros,
    },
    /// The computer slept during the trial. None of its times includes that.
    Slept {
        length_us: Micros,
    },
    Continued,
    /// The onset. `entry` is the problem's place in the plan, from 0.
    TrialStarted {
        entry: usize,
    },
    Paused,
    /// Followed by whatever the action causes.
    Examiner {
        action: Action,
        text: String,
    },
    /// The next problem is passed over without being shown.
    ProblemSkipped,
    /// The last trial's problem is given once more, outside the protocol's rules.
    RepeatOrdered,
    /// An interrupted session goes on. Its clock leaves the gap out.
    Reopened {
        when: String,
    },
    Breach {
        breach: Breach,
        input: Input,
    },
    /// The last attempt that still counted was a mis-key.
    Corrected,
    /// A wooden trial has reached its time limit, and waits to be confirmed.
    OutOfTime,
    Resumed,
    Ignored {
        why: Ignored,
        input: Input,
    },
    Recording {
        played: bool,
    },
    SignalShown,
    /// Ends one signal of a reaction block. Without an input, no response came in time.
    Reacted {
        input: Option<Input>,
    },
    /// A marker output has stopped working. The session goes on without it.
    MarkersFailed {
        cause: String,
    },
    /// A whole trial that was recorded elsewhere.
    TrialImported {
        entry: usize,
        attempts: Vec<ImportedAttempt>,
        reason: EndReason,
    },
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
    pub declared: Option<Outcome>,
    pub void: bool,
    pub pickup_us: Option<Micros>,
    pub drop_us: Option<Micros>,
}

impl Happening {
    pub fn at(self, at: Micros) -> Event {
        Event {
            at,
            fact: Fact::Other(self),
        }
    }
}
