//! What a session will give, with every default filled in and the order settled.
//!
//! A session's log starts with its plan, so stored data never depends on reading a protocol file
//! again. That makes these types a storage format: add fields with defaults, and rename none.

use serde::{Deserialize, Serialize};

use super::Accommodations;
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::puzzle::Problem;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub instructions: Option<String>,
    pub closing: Option<String>,
    pub stop_after_failures: Option<u32>,
    pub stop_after_failures_in_a_row: Option<u32>,
    pub regular_break: Option<RegularBreak>,
    pub entries: Vec<Entry>,
    /// The participant has a wooden tower, and the examiner the screen.
    pub wooden: bool,
    /// The sound file that goes with the instructions.
    pub recording: Option<String>,
    pub accommodations: Accommodations,
    /// Where the participant's words came from.
    pub translation: String,
}

named_enum! {
    EntryKind {
        Problem = "problem",
        /// Is passed by solving it without breaking a rule.
        Check = "check",
        /// Given like any problem, and not scored.
        Interference = "interference",
        /// Shows each move to make.
        Baseline = "baseline",
        /// No puzzle, but a run of signals to react to.
        Reaction = "reaction",
    }
}

named_enum! {
    Look {
        Disks = "disks",
        Animals = "animals",
    }
}

named_enum! {
    /// What the participant must move the disks with.
    InputRule {
        Any = "any",
        Mouse = "mouse",
        Touch = "touch",
        Keyboard = "keyboard",
        Wooden = "wooden",
    }
}

/// What sets an entry apart from a plain problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manner {
    pub kind: EntryKind,
    pub look: Look,
    pub input: InputRule,
    /// Whether the screen before it shows how far the session has got.
    pub progress: bool,
    /// A wait of just this length comes before it, and ends by itself.
    pub delay_us: Option<Micros>,
    /// The sound file that goes with its introduction.
    pub recording: Option<String>,
    /// For a baseline: the id of the problem whose moves it repeats.
    pub replay: Option<String>,
    /// For a baseline: a shortest solution, as pegs from 0. It is followed unless the participant's own is.
    pub route: Vec<[u8; 2]>,
    pub signals: Option<Signals>,
}

impl Default for Manner {
    fn default() -> Self {
        let (progress, delay_us, recording, replay, route, signals) = Default::default();
        Self {
            kind: EntryKind::Problem,
            look: Look::Disks,
            input: InputRule::Any,
            progress,
            delay_us,
            recording,
            replay,
            route,
            signals,
        }
    }
}

impl Manner {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// A run of simple reaction time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signals {
    /// The least and the most that a wait can be.
    pub wait_range_us: [Micros; 2],
    /// The wait before each signal, drawn for the session.
    pub waits_us: Vec<Micros>,
    /// A slower response is a lapse.
    pub lapse_us: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegularBreak {
    pub every_trials: u32,
    pub at_least_us: Micros,
}

/// One problem of the protocol, and how it is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub block: String,
    pub practice: bool,
    pub problem: Problem,
    /// The least moves, or least cost.
    pub optimum: u64,
    pub limits: Limits,
    pub repeats: Repeats,
    pub shown: Shown,
    pub allow_give_up: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    /// Read by the participant before the first presentation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub introduction: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub break_before_us: Option<Micros>,
    #[serde(default, skip_serializing_if = "Manner::is_plain")]
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub time_us: Option<Micros>,
    pub moves: Option<u32>,
    pub errors: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repeats {
    Times(u32),
    ToCriterion {
        solved_in_a_row: u32,
        optimally: bool,
        max_tries: u32,
    },
}

/// What the participant sees besides the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub goal: bool,
    pub clock: bool,
    pub move_count: bool,
    pub optimum: bool,
    pub error_feedback: bool,
    pub result_feedback: bool,
    /// The solution is demonstrated before the first presentation.
    #[serde(default)]
    pub solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Points {
    pub for_solving: u32,
    pub optimal_bonus: u32,
    pub speed_bonus: u32,
    pub speed_bonus_within_us: Micros,
}

impl Plan {
    /// The place of the problem whose moves this entry repeats.
    pub fn replayed_by(&self, entry: &Entry) -> Option<usize> {
        let id = entry.manner.replay.as_ref()?;
        self.entries.iter().position(|earlier| earlier.id == *id)
    }

    pub fn is_wooden(&self, entry: &Entry) -> bool {
        entry.is_puzzle() && (self.wooden || entry.manner.input == InputRule::Wooden)
    }

    pub fn recordings_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.recording.iter_mut().chain(
            self.entries
                .iter_mut()
                .filter_map(|entry| entry.manner.recording.as_mut()),
        )
    }
}

impl Entry {
    /// Of how it was given, nothing is known.
    pub fn recorded_elsewhere(
        id: String,
        block: &str,
        practice: bool,
        problem: Problem,
        optimum: u64,
    ) -> Self {
        let block = if !block.is_empty() {
            block
        } else if practice {
            "practice"
        } else {
            "test"
        }
        .into();
        let (limits, shown, allow_give_up, points, introduction, break_before_us, manner) =
            Default::default();
        Self {
            id,
            block,
            practice,
            problem,
            optimum,
            limits,
            repeats: Repeats::Times(1),
            shown,
            allow_give_up,
            points,
            introduction,
            break_before_us,
            manner,
        }
    }

    /// Whether it is one of the planned problems that the session scores are taken over.
    pub fn is_scored(&self) -> bool {
        !self.practice && self.manner.kind == EntryKind::Problem
    }

    /// Whether it measures movement and not planning, and so is given even after the discontinue rule.
    pub fn is_motor(&self) -> bool {
        matches!(self.manner.kind, EntryKind::Baseline | EntryKind::Reaction)
    }

    pub fn is_puzzle(&self) -> bool {
        self.manner.kind != EntryKind::Reaction
    }
}

impl Points {
    pub fn possible(self) -> u64 {
        [self.for_solving, self.optimal_bonus, self.speed_bonus]
            .into_iter()
            .map(u64::from)
            .sum()
    }
}
