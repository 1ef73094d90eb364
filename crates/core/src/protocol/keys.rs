//! Every key of a protocol file, where it may stand and what it may hold.

use super::{EntryKind, InputRule, Look};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// One line, which ends up in exported tables.
    Name,
    Text,
    /// Puzzle notation; a list may also be written as a TOML array.
    Notation,
    Flag,
    Choice(&'static [&'static str]),
    Whole {
        least: u32,
        most: u32,
    },
    Seconds {
        zero_allowed: bool,
    },
    Table,
    Tables,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Top,
    Defaults,
    Block,
    Trial,
}

impl Place {
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Top => "at the top of the file, above the first [section]",
            Self::Defaults => "under [defaults]",
            Self::Block => "under a [[blocks]] line",
            Self::Trial => "under a [[trials]] line",
        }
    }
}

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) kind: Kind,
    pub(super) places: &'static [Place],
}

impl Key {
    /// Whether `false` may stand for "none", to undo a default.
    pub(super) fn can_be_off(&self) -> bool {
        self.places == INHERITED && matches!(self.kind, Kind::Whole { .. } | Kind::Seconds { .. })
    }
}

const TOP: &[Place] = &[Place::Top];
/// A trial takes these from itself, else its block, else the defaults.
const INHERITED: &[Place] = &[Place::Defaults, Place::Block, Place::Trial];

const fn key(name: &'static str, kind: Kind, places: &'static [Place]) -> Key {
    Key { name, kind, places }
}

const fn whole(least: u32, most: u32) -> Kind {
    Kind::Whole { least, most }
}

const DURATION: Kind = Kind::Seconds {
    zero_allowed: false,
};
const REST: Kind = Kind::Seconds { zero_allowed: true };

pub(super) const KEYS: &[Key] = &[
    key("name", Kind::Name, &[Place::Top, Place::Block]),
    key("purpose", Kind::Text, TOP),
    key("length", Kind::Name, TOP),
    key("source", Kind::Text, TOP),
    key(
        "instructions",
        Kind::Text,
        &[Place::Top, Place::Block, Place::Trial],
    ),
    key(
        "recording",
        Kind::Text,
        &[Place::Top, Place::Block, Place::Trial],
    ),
    key("closing", Kind::Text, TOP),
    key("language", Kind::Name, TOP),
    key(
        "order",
        Kind::Choice(&["fixed", "random"]),
        &[Place::Top, Place::Block],
    ),
    key("seed", whole(0, u32::MAX), TOP),
    key("stop_after_failures", whole(1, 1000), TOP),
    key("stop_after_failures_in_a_row", whole(1, 1000), TOP),
    key("break_every", whole(1, 1000), TOP),
    key("break_s", REST, TOP),
    key("defaults", Kind::Table, TOP),
    key("blocks", Kind::Tables, TOP),
    key("trials", Kind::Tables, TOP),
    key("id", Kind::Name, &[Place::Trial]),
    key("block", Kind::Name, &[Place::Defaults, Place::Trial]),
    key("break_before_s", REST, &[Place::Block, Place::Trial]),
    key("delay_s", DURATION, &[Place::Block, Place::Trial]),
    key("kind", Kind::Choice(EntryKind::NAMES), INHERITED),
    key("look", Kind::Choice(Look::NAMES), INHERITED),
    key("input", Kind::Choice(InputRule::NAMES), INHERITED),
    key("replay", Kind::Name, &[Place::Trial]),
    key("signals", whole(1, 500), INHERITED),
    key("wait_min_s", DURATION, INHERITED),
    key("wait_max_s", DURATION, INHERITED),
    key("lapse_s", DURATION, INHERITED),
    key("start", Kind::Notation, INHERITED),
    key("goal", Kind::Notation, INHERITED),
    key(
        "pegs",
        whole(
            crate::puzzle::MIN_PEGS as u32,
            crate::puzzle::MAX_PEGS as u32,
        ),
        INHERITED,
    ),
    key("routes", Kind::Notation, INHERITED),
    key("costs", Kind::Notation, INHERITED),
    key(
        "rules",
        Kind::Choice(crate::puzzle::Rules::NAMES),
        INHERITED,
    ),
    key("practice", Kind::Flag, INHERITED),
    key("time_limit_s", DURATION, INHERITED),
    key("move_limit", whole(1, 1_000_000), INHERITED),
    key("error_limit", whole(1, 1_000_000), INHERITED),
    key("allow_give_up", Kind::Flag, INHERITED),
    key("presentations", whole(1, 1000), INHERITED),
    key("until_solved_in_a_row", whole(1, 1000), INHERITED),
    key("until_optimal", Kind::Flag, INHERITED),
    key("max_tries", whole(1, 1000), INHERITED),
    key("points", whole(0, 1_000_000), INHERITED),
    key("optimal_bonus", whole(0, 1_000_000), INHERITED),
    key("speed_bonus", whole(0, 1_000_000), INHERITED),
    key("speed_bonus_within_s", DURATION, INHERITED),
    key("show_goal", Kind::Flag, INHERITED),
    key("show_clock", Kind::Flag, INHERITED),
    key("show_move_count", Kind::Flag, INHERITED),
    key("show_optimum", Kind::Flag, INHERITED),
    key("show_progress", Kind::Flag, INHERITED),
    key("show_solution", Kind::Flag, INHERITED),
    key("error_feedback", Kind::Flag, INHERITED),
    key("result_feedback", Kind::Flag, INHERITED),
];
