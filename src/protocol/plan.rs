//! What a session will give, with every default filled in and the order settled.
//!
//! A session's log starts with its plan, so stored data never depends on reading a protocol file
//! again. That makes these types a storage format: add fields with defaults, and rename none.

use serde::{Deserialize, Serialize};

use super::Accommodations;
use crate::micros::Micros;
use crate::named::named_enum;
use crate::puzzle::Problem;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Plan {
    pub(crate) instructions: Option<String>,
    pub(crate) closing: Option<String>,
    pub(crate) stop_after_failures: Option<u32>,
    pub(crate) stop_after_failures_in_a_row: Option<u32>,
    pub(crate) regular_break: Option<RegularBreak>,
    pub(crate) entries: Vec<Entry>,
    /// The participant has a wooden tower, and the examiner the screen.
    pub(crate) wooden: bool,
    /// The sound file that goes with the instructions.
    pub(crate) recording: Option<String>,
    pub(crate) accommodations: Accommodations,
    /// Where the participant's words came from.
    pub(crate) translation: String,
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
pub(crate) struct Manner {
    pub(crate) kind: EntryKind,
    pub(crate) look: Look,
    pub(crate) input: InputRule,
    /// Whether the screen before it shows how far the session has got.
    pub(crate) progress: bool,
    /// A wait of just this length comes before it, and ends by itself.
    pub(crate) delay_us: Option<Micros>,
    /// The sound file that goes with its introduction.
    pub(crate) recording: Option<String>,
    /// For a baseline: the id of the problem whose moves it repeats.
    pub(crate) replay: Option<String>,
    /// For a baseline: a shortest solution, as pegs from 0. It is followed unless the participant's own is.
    pub(crate) route: Vec<[u8; 2]>,
    pub(crate) signals: Option<Signals>,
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
pub(crate) struct Signals {
    /// The least and the most that a wait can be.
    pub(crate) wait_range_us: [Micros; 2],
    /// The wait before each signal, drawn for the session.
    pub(crate) waits_us: Vec<Micros>,
    /// A slower response is a lapse.
    pub(crate) lapse_us: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegularBreak {
    pub(crate) every_trials: u32,
    pub(crate) at_least_us: Micros,
}

/// One problem of the protocol, and how it is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) block: String,
    pub(crate) practice: bool,
    pub(crate) problem: Problem,
    /// The least moves, or least cost.
    pub(crate) optimum: u64,
    pub(crate) limits: Limits,
    pub(crate) repeats: Repeats,
    pub(crate) shown: Shown,
    pub(crate) allow_give_up: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) points: Option<Points>,
    /// Read by the participant before the first presentation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) introduction: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) break_before_us: Option<Micros>,
    #[serde(default, skip_serializing_if = "Manner::is_plain")]
    pub(crate) manner: Manner,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) time_us: Option<Micros>,
    pub(crate) moves: Option<u32>,
    pub(crate) errors: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Repeats {
    Times(u32),
    ToCriterion {
        solved_in_a_row: u32,
        optimally: bool,
        max_tries: u32,
    },
}

/// What the participant sees besides the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shown {
    pub(crate) goal: bool,
    pub(crate) clock: bool,
    pub(crate) move_count: bool,
    pub(crate) optimum: bool,
    pub(crate) error_feedback: bool,
    pub(crate) result_feedback: bool,
    /// The solution is demonstrated before the first presentation.
    #[serde(default)]
    pub(crate) solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Points {
    pub(crate) for_solving: u32,
    pub(crate) optimal_bonus: u32,
    pub(crate) speed_bonus: u32,
    pub(crate) speed_bonus_within_us: Micros,
}

impl Plan {
    /// The place of the problem whose moves this entry repeats.
    pub(crate) fn replayed_by(&self, entry: &Entry) -> Option<usize> {
        let id = entry.manner.replay.as_ref()?;
        self.entries.iter().position(|earlier| earlier.id == *id)
    }

    pub(crate) fn is_wooden(&self, entry: &Entry) -> bool {
        entry.is_puzzle() && (self.wooden || entry.manner.input == InputRule::Wooden)
    }

    pub(crate) fn recordings_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.recording.iter_mut().chain(
            self.entries
                .iter_mut()
                .filter_map(|entry| entry.manner.recording.as_mut()),
        )
    }
}

impl Entry {
    /// Of how it was given, nothing is known.
    pub(crate) fn recorded_elsewhere(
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
    pub(crate) fn is_scored(&self) -> bool {
        !self.practice && self.manner.kind == EntryKind::Problem
    }

    /// Whether it measures movement and not planning, and so is given even after the discontinue rule.
    pub(crate) fn is_motor(&self) -> bool {
        matches!(self.manner.kind, EntryKind::Baseline | EntryKind::Reaction)
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.manner.kind != EntryKind::Reaction
    }
}

impl Points {
    pub(crate) fn possible(self) -> u64 {
        [self.for_solving, self.optimal_bonus, self.speed_bonus]
            .into_iter()
            .map(u64::from)
            .sum()
    }
}
