//! The options that set an entry apart from a plain problem. They are stored, as `plan` explains.

use serde::{Deserialize, Serialize};

use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;

/// The default is a plain problem, with disks and any input device.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EntryOptions {
    pub kind: EntryKind,
    pub look: Look,
    pub input: InputRule,
    /// The screen before the entry shows how far the session has got.
    #[serde(rename = "progress")]
    pub shows_progress: bool,
    /// A wait of exactly this length comes before the entry, and ends by itself.
    pub delay_us: Option<Micros>,
    /// The sound file that goes with the entry's introduction.
    pub recording: Option<String>,
    /// For a baseline: the id of the problem whose moves it repeats.
    pub replay: Option<String>,
    /// For a baseline: a shortest solution, as pairs of pegs counted from 0.
    /// It is shown unless there are moves of the participant's own to repeat.
    #[serde(rename = "route")]
    pub guide_moves: Vec<[u8; 2]>,
    /// For a reaction block.
    pub signals: Option<Signals>,
}

named_enum! {
    #[derive(Default)]
    EntryKind {
        #[default]
        Problem = "problem",
        /// A check of the rules, which is passed by solving it without breaking one.
        Check = "check",
        /// It is given like any problem, but is not scored.
        Interference = "interference",
        /// A motor baseline, which shows each move to make.
        Baseline = "baseline",
        /// A run of signals to react to, with no puzzle.
        Reaction = "reaction",
    }
}

named_enum! {
    /// How the pieces are drawn.
    #[derive(Default)]
    Look {
        #[default]
        Disks = "disks",
        Animals = "animals",
    }
}

named_enum! {
    /// What the participant must move the pieces with.
    #[derive(Default)]
    InputRule {
        #[default]
        Any = "any",
        Mouse = "mouse",
        Touch = "touch",
        Keyboard = "keyboard",
        Wooden = "wooden",
    }
}

/// The signals of a block of simple reaction time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signals {
    /// The shortest and the longest that a wait can be.
    pub wait_range_us: [Micros; 2],
    /// The wait before each signal. These are drawn for each session.
    pub waits_us: Vec<Micros>,
    /// A response that is slower than this is a lapse.
    pub lapse_us: Micros,
}
