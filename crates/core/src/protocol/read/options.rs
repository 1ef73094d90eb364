//! Reads what sets an entry apart from a plain problem: its kind, its look and its input device.

use super::section::Scope;
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::{
    Entry, EntryKind, EntryOptions, InputRule, Look, Repeats, Shown, Signals, TrialFault,
};
use crate::puzzle::{Goal, Lesson, Problem, Puzzle};

pub(in crate::protocol) const MAX_ANIMALS: u8 = 6;
const REACTION_KEYS: [&str; 4] = ["signals", "wait_min_s", "wait_max_s", "lapse_s"];
const DEFAULT_SIGNAL_COUNT: u32 = 12;
const DEFAULT_SHORTEST_WAIT: Micros = Micros::from_ms(1000);
const DEFAULT_LONGEST_WAIT: Micros = Micros::from_ms(3000);
const DEFAULT_LAPSE: Micros = Micros::from_ms(1000);

pub(super) fn read_kind(scope: Scope<'_>) -> EntryKind {
    scope
        .text("kind")
        .and_then(EntryKind::from_name)
        .unwrap_or_default()
}

/// Gives the entry its options, and overrules any of its settings that its kind cannot have.
pub(super) fn add_options(entry: &mut Entry, scope: Scope<'_>) -> Result<(), TrialFault> {
    entry.options = read_options(scope);
    check_options(entry, scope)?;
    match entry.options.kind {
        EntryKind::Problem | EntryKind::Interference => {}
        EntryKind::Check => entry.limits.errors = Some(1),
        EntryKind::Baseline => entry.options.guide_moves = guide_moves(&entry.problem)?,
        EntryKind::Reaction => entry.options.signals = Some(read_signals(scope)?),
    }
    if entry.is_motor() {
        remove_planning_settings(entry);
    }
    Ok(())
}

fn read_options(scope: Scope<'_>) -> EntryOptions {
    let own = scope.without_inherited();
    let look = scope
        .text("look")
        .and_then(Look::from_name)
        .unwrap_or_default();
    let input = scope.text("input").and_then(InputRule::from_name);
    EntryOptions {
        kind: read_kind(scope),
        look,
        input: input.unwrap_or_default(),
        shows_progress: scope.flag("show_progress").unwrap_or(look == Look::Animals),
        delay_us: own.time("delay_s"),
        recording: own.non_empty_text("recording"),
        replay: own.non_empty_text("replay"),
        guide_moves: Vec::new(),
        signals: None,
    }
}

fn check_options(entry: &Entry, scope: Scope<'_>) -> Result<(), TrialFault> {
    if entry.options.look == Look::Animals && !can_use_animals(entry) {
        return Err(TrialFault::UnfitForAnimals);
    }
    // Inherited reaction keys may be meant for other trials.
    let own = scope.without_inherited();
    if entry.options.kind != EntryKind::Reaction
        && let Some(key) = REACTION_KEYS.into_iter().find(|key| own.is_on(key))
    {
        return Err(TrialFault::NeedsReactionKind { key });
    }
    if entry.is_motor() && entry.options.input == InputRule::Wooden {
        return Err(TrialFault::NeedsScreen);
    }
    Ok(())
}

fn can_use_animals(entry: &Entry) -> bool {
    let problem = &entry.problem;
    problem.puzzle == Puzzle::plain(problem.puzzle.pegs)
        && problem.goal != Goal::ColoursApart
        && problem.piece_count() <= MAX_ANIMALS
        && !entry.shown.solution
}

/// A baseline or a reaction block is given once, on a bare screen, with only a time limit.
fn remove_planning_settings(entry: &mut Entry) {
    entry.limits.moves = None;
    entry.limits.errors = None;
    entry.repeats = Repeats::Times(1);
    entry.allow_give_up = false;
    entry.shown = Shown {
        error_feedback: true,
        ..Shown::default()
    };
}

fn guide_moves(problem: &Problem) -> Result<Vec<[u8; 2]>, TrialFault> {
    let solution = Lesson::of(problem).map_err(|cause| TrialFault::CannotGuide { cause })?;
    let moves = solution.moves.iter();
    Ok(moves
        .map(|played| [played.from.index() as u8, played.to.index() as u8])
        .collect())
}

fn read_signals(scope: Scope<'_>) -> Result<Signals, TrialFault> {
    let shortest = scope.time("wait_min_s").unwrap_or(DEFAULT_SHORTEST_WAIT);
    let longest = scope.time("wait_max_s").unwrap_or(DEFAULT_LONGEST_WAIT);
    if shortest > longest {
        return Err(TrialFault::WaitsOutOfOrder);
    }
    let count = scope.whole("signals").unwrap_or(DEFAULT_SIGNAL_COUNT);
    Ok(Signals {
        wait_range_us: [shortest, longest],
        // `Protocol::plan` replaces these with random waits.
        waits_us: vec![shortest; count as usize],
        lapse_us: scope.time("lapse_s").unwrap_or(DEFAULT_LAPSE),
    })
}
