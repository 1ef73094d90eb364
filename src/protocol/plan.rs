//! What a session will give, with every default filled in and the order settled.
//!
//! A session's log starts with its plan, so stored data never depends on reading a protocol file
//! again. That makes these types a storage format: add fields with defaults, and rename none.

use serde::{Deserialize, Serialize};

use crate::micros::Micros;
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
    ToCriterion { solved_in_a_row: u32, optimally: bool, max_tries: u32 },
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

impl Entry {
    /// Of how it was given, nothing is known.
    pub(crate) fn recorded_elsewhere(id: String, block: &str, practice: bool, problem: Problem, optimum: u64) -> Self {
        let block = if !block.is_empty() {
            block
        } else if practice {
            "practice"
        } else {
            "test"
        }
        .into();
        let (limits, shown, allow_give_up, points, introduction, break_before_us) = Default::default();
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
        }
    }

    /// Whether it is one of the planned problems that the session scores are taken over.
    pub(crate) fn is_scored(&self) -> bool {
        !self.practice
    }
}

impl Points {
    pub(crate) fn possible(self) -> u64 {
        [self.for_solving, self.optimal_bonus, self.speed_bonus].into_iter().map(u64::from).sum()
    }
}
