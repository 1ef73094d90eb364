//! Everything that can be wrong with a protocol, and how it is worded.

use super::keys::{Key, MAX_LINE_CHARS, MAX_POINTS, MAX_TEXT_CHARS, MAX_TIME_S, Place, ValueType};
use super::read::MAX_ANIMALS;
use super::{MAX_PLAYED_DISKS, MAX_TRIALS, TomlTooLarge};
use crate::prelude::*;
use crate::puzzle::{NotationError, ProblemField, PuzzleError};
use crate::text::{CURLY_QUOTES, UNUSUAL_SPACES, bounded_lines, quoted};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolError {
    /// `faults` is in the order of the lines, and is never empty.
    #[error("{}", list_faults(origin, faults))]
    Invalid {
        origin: String,
        faults: Vec<LineFault>,
    },
    #[error("{cause}")]
    NoSolver { id: String, cause: PuzzleError },
    #[error("{id} has no solution.")]
    NoSolution { id: String },
}

impl ProtocolError {
    /// The message without file and line numbers, for an editor that does not show the text.
    pub fn without_lines(&self) -> String {
        match self {
            Self::Invalid { faults, .. } => bounded_lines(faults.iter().map(|found| &found.fault)),
            other => other.to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineFault {
    /// Counts from 1.
    pub line: usize,
    pub fault: Fault,
}

/// One thing that is wrong with a protocol file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    TooLarge(TomlTooLarge),
    #[error(
        "cannot read {}: {}. {}",
        quoted(line_text.trim()),
        cause.replace('\n', "; "),
        syntax_advice(line_text, cause)
    )]
    Syntax { line_text: String, cause: String },
    #[error("unknown key {}. {}", quoted(name), unknown_key_advice(*place, *meant))]
    UnknownKey {
        name: String,
        place: Place,
        meant: Option<&'static Key>,
    },
    #[error("{} does not belong here. Put it {}.", key.name, describe_places(key))]
    MisplacedKey { key: &'static Key },
    #[error("{} must be {}.", key.name, describe_value(key, *was_quoted))]
    WrongValue { key: &'static Key, was_quoted: bool },

    #[error("the protocol has no name. Add a first line such as name = \"my-study\".")]
    NoName,
    #[error("the protocol has no trials. Add a [[trials]] line, with a start and a goal under it.")]
    NoTrials,
    #[error("a protocol can have at most {MAX_TRIALS} trials. Split it into several.")]
    TooManyTrials,
    #[error("a protocol can have at most {MAX_TRIALS} blocks. Split it into several.")]
    TooManyBlocks,
    #[error("break_s has no effect alone. Add break_every, the number of trials between breaks.")]
    BreakWithoutInterval,
    #[error("{key} has no effect alone. Add until_solved_in_a_row, or use presentations.")]
    NoTrialHasCriterion { key: &'static str },
    #[error("the headline is points, but no scored problem awards any. Add points to them.")]
    HeadlineWithoutPoints,
    #[error(
        "pictures names {given}, but the largest problem has {needed} pieces. Name one picture \
         for each piece, the smallest first, and at most {MAX_PLAYED_DISKS}."
    )]
    PictureCount { given: usize, needed: usize },
    #[error("the first release's look has no pictures. Remove look_version or pictures.")]
    PicturesInFirstLook,
    #[error("{key} needs levels. Give each scored problem one, such as level = 1.")]
    NoLevels { key: &'static str },

    #[error("this block has no name. Add one, such as name = \"training\".")]
    UnnamedBlock,
    #[error("two blocks are named {}. Give each its own name.", quoted(name))]
    DuplicateBlock { name: String },
    #[error(
        "no trial is in the block {block}. Add block = {block} to its trials, or remove it.",
        block = quoted(name)
    )]
    EmptyBlock { name: String },
    #[error(
        "no block is named {}. {}",
        quoted(name),
        did_you_mean(meant, "Declare it under [[blocks]].")
    )]
    UnknownBlock { name: String, meant: Option<String> },

    #[error(
        "trials {first_number} and {second_number} both have the id {}. Give each its own.",
        quoted(id)
    )]
    DuplicateId {
        id: String,
        first_number: usize,
        second_number: usize,
    },
    #[error("trial {number}, {}: {fault}", fault.key())]
    Trial { number: usize, fault: TrialFault },
}

/// What is wrong with one trial. Each message is written to follow the name of the key at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrialFault {
    #[error("it is missing. Add a line such as start = \"AAA\".")]
    NoStart,
    #[error("it is missing. Add a line such as goal = \"CCC\".")]
    NoGoal,
    #[error("{cause}")]
    Notation {
        field: ProblemField,
        cause: NotationError,
    },
    #[error("{disks} disks do not fit on the screen. Use at most {MAX_PLAYED_DISKS}.")]
    TooManyDisks { disks: u8 },
    #[error("{cause}")]
    SearchTooLarge { cause: PuzzleError },
    #[error("the start {start} already meets the goal. Change one of them.")]
    AlreadySolved { start: String },
    #[error("{cause}")]
    Unsolvable { cause: PuzzleError },
    #[error(
        "there is a dead end: a participant could reach {state}, from which {goal} cannot be \
         reached. Open more routes."
    )]
    DeadEnd { state: String, goal: String },
    #[error(
        "the best solution takes {needed} moves, but the limit is {limit}. \
         Raise it to {needed} or more."
    )]
    MoveLimitTooLow { needed: usize, limit: u32 },
    #[error("{cause}")]
    CannotDemonstrate { cause: PuzzleError },

    #[error("it has no effect alone. Add until_solved_in_a_row, or use presentations.")]
    NeedsCriterion { key: &'static str },
    #[error(
        "it cannot be combined with until_solved_in_a_row, until_solved or points by try. Keep one of them."
    )]
    PresentationsWithCriterion,
    #[error("the repeats might never end. Add max_tries.")]
    NoMaxTries { key: &'static str },
    #[error(
        "it cannot be combined with until_solved_in_a_row. Keep one, or set the other to false."
    )]
    TwoCriteria,
    #[error("{solutions} solutions cannot happen in {max_tries}. Allow more tries.")]
    TooFewTries { solutions: u32, max_tries: u32 },
    #[error(
        "points by try are for the first solution, but several are asked for. Give one number."
    )]
    PointsByTryWithSeveralSolutions,
    #[error("some scored problems have a level and others have none. Give one to each.")]
    SomeWithoutLevel,
    #[error("level {level} comes after level {previous}. Put the problems in order of level.")]
    LevelGoesDown { previous: u32, level: u32 },
    #[error("it needs a time to beat. Add speed_bonus_within_s.")]
    SpeedBonusWithoutTime,
    #[error("it has no effect alone. Add speed_bonus.")]
    TimeWithoutSpeedBonus,

    #[error(
        "there are {MAX_ANIMALS} animals, with the classic rules and no demonstration. \
         Use the disks look for this problem."
    )]
    UnfitForAnimals,
    #[error("a baseline or reaction block needs the screen. Choose another input for it.")]
    NeedsScreen,
    #[error("{cause}")]
    CannotGuide { cause: PuzzleError },
    #[error("only a motor baseline replays. Add kind = \"baseline\".")]
    ReplayWithoutBaseline,
    #[error(
        "a baseline and its problem are in one block, whose order may change. \
         Give the baseline its own."
    )]
    ReplayInSameBlock,
    #[error(
        "no earlier problem has the id {}. {}",
        quoted(id),
        did_you_mean(meant, "Give that problem an id.")
    )]
    UnknownReplay { id: String, meant: Option<String> },
    #[error("it has no effect alone. Add kind = \"reaction\".")]
    NeedsReactionKind { key: &'static str },
    #[error("it is longer than wait_max_s, which is 3 unless given. Correct one of them.")]
    WaitsOutOfOrder,
}

impl TrialFault {
    /// The key at fault, whose line is reported.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Notation { field, .. } => field.name(),
            Self::NeedsCriterion { key } | Self::NeedsReactionKind { key } => key,
            Self::NoStart | Self::TooManyDisks { .. } | Self::SearchTooLarge { .. } => "start",
            Self::NoGoal | Self::AlreadySolved { .. } | Self::Unsolvable { .. } => "goal",
            Self::DeadEnd { .. } => "routes",
            Self::MoveLimitTooLow { .. } => "move_limit",
            Self::CannotDemonstrate { .. } => "show_solution",
            Self::PresentationsWithCriterion => "presentations",
            Self::NoMaxTries { key } => key,
            Self::TwoCriteria => "until_solved",
            Self::PointsByTryWithSeveralSolutions => "points",
            Self::SomeWithoutLevel | Self::LevelGoesDown { .. } => "level",
            Self::TooFewTries { .. } => "max_tries",
            Self::SpeedBonusWithoutTime => "speed_bonus",
            Self::TimeWithoutSpeedBonus => "speed_bonus_within_s",
            Self::UnfitForAnimals => "look",
            Self::NeedsScreen => "input",
            Self::CannotGuide { .. } => "kind",
            Self::ReplayWithoutBaseline | Self::ReplayInSameBlock | Self::UnknownReplay { .. } => {
                "replay"
            }
            Self::WaitsOutOfOrder => "wait_min_s",
        }
    }
}

fn list_faults(origin: &str, faults: &[LineFault]) -> String {
    let lines = faults
        .iter()
        .map(|LineFault { line, fault }| format!("{origin}:{line}: {fault}"));
    bounded_lines(lines)
}

fn did_you_mean(meant: &Option<String>, other_advice: &str) -> String {
    match meant {
        Some(meant) => format!("Did you mean {}?", quoted(meant)),
        None => other_advice.into(),
    }
}

fn syntax_advice(line_text: &str, cause: &str) -> &'static str {
    if line_text.contains(CURLY_QUOTES) {
        "It has curly quotes, which word processors put in. Type straight ones (\")."
    } else if line_text.contains(UNUSUAL_SPACES) {
        "It has an unusual space, which often comes with pasted text. Type the line again."
    } else if cause.contains("duplicate") {
        "Give each key once in a section, and start each trial with its own [[trials]] line."
    } else {
        "Write key = value, with text in straight double quotes, numbers with a decimal point, \
         and true or false in small letters."
    }
}

fn unknown_key_advice(place: Place, meant: Option<&Key>) -> String {
    match meant {
        Some(key) if key.is_allowed_in(place) => format!("Did you mean {}?", key.name),
        Some(key) => format!(
            "Did you mean {}? It goes {}.",
            key.name,
            describe_places(key)
        ),
        None => {
            let names: Vec<&str> = place.keys().map(|key| key.name).collect();
            format!("The keys here are: {}.", names.join(", "))
        }
    }
}

fn describe_places(key: &Key) -> String {
    let descriptions = key.places.iter().map(|place| match place {
        Place::Top => "at the top of the file, above the first [section]",
        Place::Defaults => "under [defaults]",
        Place::Block => "under a [[blocks]] line",
        Place::Trial => "under a [[trials]] line",
    });
    descriptions.collect::<Vec<_>>().join(", or ")
}

/// What the key's value must be.
fn describe_value(key: &Key, was_quoted: bool) -> String {
    let name = key.name;
    let unquoted = if was_quoted { ", without quotes" } else { "" };
    // For pegs, `false` means the usual three, and not none.
    let or_false = if key.can_be_off() && name != "pegs" {
        ", or false for none"
    } else {
        ""
    };
    match key.value_type {
        ValueType::Line => {
            format!("one line of 1 to {MAX_LINE_CHARS} characters, in double quotes")
        }
        ValueType::Text => format!("text of at most {MAX_TEXT_CHARS} characters, in double quotes"),
        ValueType::Notation => {
            format!("text in double quotes, of at most {MAX_TEXT_CHARS} characters")
        }
        ValueType::Flag => format!("true or false{unquoted}"),
        ValueType::Choice(choices) => format!("\"{}\"", choices.join("\" or \"")),
        ValueType::Whole { min, max } => {
            format!("a whole number from {min} to {max}{unquoted}{or_false}")
        }
        ValueType::Points => format!(
            "a whole number from 0 to {MAX_POINTS}{unquoted}{or_false}. For points by try, give a \
             list that never rises, such as [3, 2, 1]"
        ),
        ValueType::Seconds { can_be_zero } => {
            let lower_end = if can_be_zero { "from 0" } else { "above 0 and" };
            format!("a number of seconds {lower_end} up to {MAX_TIME_S}{unquoted}{or_false}")
        }
        ValueType::Section => format!("a section: write [{name}] on a line of its own"),
        ValueType::Sections => {
            format!("a list of sections: start each with [[{name}]], in double brackets")
        }
    }
}
