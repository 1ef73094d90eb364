//! Every key of a protocol file, where it may stand and what it may hold.

use super::{EntryKind, FailureRule, Headline, InputRule, Look};
use crate::puzzle::{MAX_PEGS, MIN_PEGS, Rules};

pub(super) const MAX_LINE_CHARS: usize = 100;
pub(super) const MAX_TEXT_CHARS: usize = 5000;
pub(super) const MAX_POINTS: u32 = 1_000_000;
pub(super) const MAX_TRIES: u32 = 1000;
pub(super) const MAX_TIME_S: f64 = 86_400.0;

#[derive(Debug, PartialEq, Eq)]
pub struct Key {
    pub name: &'static str,
    pub(super) value_type: ValueType,
    pub(super) places: &'static [Place],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueType {
    /// One short line, since it ends up in exported tables.
    Line,
    Text,
    /// Puzzle notation. A list may also be written as a TOML array.
    Notation,
    Flag,
    Choice(&'static [&'static str]),
    Whole {
        min: u32,
        max: u32,
    },
    /// A whole number, or a list with one for each try.
    Points,
    Seconds {
        can_be_zero: bool,
    },
    /// A `[section]`.
    Section,
    /// Any number of `[[sections]]`.
    Sections,
}

/// A part of the file in which keys can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Top,
    Defaults,
    Block,
    Trial,
}

impl Key {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name)
    }

    pub(super) fn is_allowed_in(&self, place: Place) -> bool {
        self.places.contains(&place)
    }

    /// Whether `false` may stand for "none", to undo an inherited value.
    pub(super) fn can_be_off(&self) -> bool {
        let is_number = matches!(
            self.value_type,
            ValueType::Whole { .. } | ValueType::Points | ValueType::Seconds { .. }
        );
        is_number && self.places == INHERITED
    }
}

impl Place {
    /// The keys that may stand here.
    pub(super) fn keys(self) -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(move |key| key.is_allowed_in(self))
    }
}

const TOP: &[Place] = &[Place::Top];
const TRIAL: &[Place] = &[Place::Trial];
const TOP_OR_BLOCK: &[Place] = &[Place::Top, Place::Block];
const TOP_BLOCK_OR_TRIAL: &[Place] = &[Place::Top, Place::Block, Place::Trial];
const BLOCK_OR_TRIAL: &[Place] = &[Place::Block, Place::Trial];
const DEFAULTS_OR_TRIAL: &[Place] = &[Place::Defaults, Place::Trial];
/// A trial that lacks such a key takes it from its block, or else from the defaults.
const INHERITED: &[Place] = &[Place::Defaults, Place::Block, Place::Trial];

const SECONDS: ValueType = ValueType::Seconds { can_be_zero: true };
const POSITIVE_SECONDS: ValueType = ValueType::Seconds { can_be_zero: false };

const fn whole(min: u32, max: u32) -> ValueType {
    ValueType::Whole { min, max }
}

const fn key(name: &'static str, value_type: ValueType, places: &'static [Place]) -> Key {
    Key {
        name,
        value_type,
        places,
    }
}

/// The editor writes keys in this order.
pub(super) const KEYS: &[Key] = &[
    key("name", ValueType::Line, TOP_OR_BLOCK),
    key("purpose", ValueType::Text, TOP),
    key("length", ValueType::Line, TOP),
    key("source", ValueType::Text, TOP),
    key("evidence", ValueType::Text, TOP),
    key("unconfirmed", ValueType::Text, TOP),
    key("headline", ValueType::Choice(Headline::NAMES), TOP),
    key("instructions", ValueType::Text, TOP_BLOCK_OR_TRIAL),
    key("recording", ValueType::Text, TOP_BLOCK_OR_TRIAL),
    key("pictures", ValueType::Notation, TOP),
    key("closing", ValueType::Text, TOP),
    key("language", ValueType::Line, TOP),
    key(
        "order",
        ValueType::Choice(&["fixed", "random"]),
        TOP_OR_BLOCK,
    ),
    key("teaching", ValueType::Flag, TOP),
    key("rule_reminder", ValueType::Flag, TOP),
    key("look_version", whole(1, 2), TOP),
    key("seed", whole(0, u32::MAX), TOP),
    key("stop_after_failures", whole(1, 1000), TOP),
    key("stop_after_failures_in_a_row", whole(1, 1000), TOP),
    key("failure", ValueType::Choice(FailureRule::NAMES), TOP),
    key("stop_after_failed_levels", whole(1, 1000), TOP),
    key("passes_per_level", whole(1, 1000), TOP),
    key("break_every", whole(1, 1000), TOP),
    key("break_s", SECONDS, TOP),
    key("defaults", ValueType::Section, TOP),
    key("blocks", ValueType::Sections, TOP),
    key("trials", ValueType::Sections, TOP),
    key("id", ValueType::Line, TRIAL),
    key("block", ValueType::Line, DEFAULTS_OR_TRIAL),
    key("break_before_s", SECONDS, BLOCK_OR_TRIAL),
    key("delay_s", POSITIVE_SECONDS, BLOCK_OR_TRIAL),
    key("kind", ValueType::Choice(EntryKind::NAMES), INHERITED),
    key("look", ValueType::Choice(Look::NAMES), INHERITED),
    key("input", ValueType::Choice(InputRule::NAMES), INHERITED),
    key("replay", ValueType::Line, TRIAL),
    key("signals", whole(1, 500), INHERITED),
    key("wait_min_s", POSITIVE_SECONDS, INHERITED),
    key("wait_max_s", POSITIVE_SECONDS, INHERITED),
    key("lapse_s", POSITIVE_SECONDS, INHERITED),
    key("start", ValueType::Notation, INHERITED),
    key("goal", ValueType::Notation, INHERITED),
    key("pegs", whole(MIN_PEGS as u32, MAX_PEGS as u32), INHERITED),
    key("routes", ValueType::Notation, INHERITED),
    key("costs", ValueType::Notation, INHERITED),
    key("rules", ValueType::Choice(Rules::NAMES), INHERITED),
    key("capacities", ValueType::Notation, INHERITED),
    key("level", whole(1, 1000), INHERITED),
    key("practice", ValueType::Flag, INHERITED),
    key("time_limit_s", POSITIVE_SECONDS, INHERITED),
    key("move_limit", whole(1, 1_000_000), INHERITED),
    key("extra_moves", whole(0, 1_000_000), INHERITED),
    key("error_limit", whole(1, 1_000_000), INHERITED),
    key("allow_give_up", ValueType::Flag, INHERITED),
    key("presentations", whole(1, 1000), INHERITED),
    key("until_solved_in_a_row", whole(1, 1000), INHERITED),
    key("until_solved", whole(1, MAX_TRIES), INHERITED),
    key("until_optimal", ValueType::Flag, INHERITED),
    key("max_tries", whole(1, 1000), INHERITED),
    key("points", ValueType::Points, INHERITED),
    key("optimal_bonus", whole(0, 1_000_000), INHERITED),
    key("speed_bonus", whole(0, 1_000_000), INHERITED),
    key("speed_bonus_within_s", POSITIVE_SECONDS, INHERITED),
    key("show_goal", ValueType::Flag, INHERITED),
    key("show_clock", ValueType::Flag, INHERITED),
    key("show_move_count", ValueType::Flag, INHERITED),
    key("show_optimum", ValueType::Flag, INHERITED),
    key("show_progress", ValueType::Flag, INHERITED),
    key("show_solution", ValueType::Flag, INHERITED),
    key("error_feedback", ValueType::Flag, INHERITED),
    key("result_feedback", ValueType::Flag, INHERITED),
];
