//! Reads a protocol file, and reports all of its faults at once.
//!
//! `document` checks each key and value on its own. This file then checks the top of the file,
//! `blocks` checks the blocks, and `trials` makes an entry of each trial.

mod blocks;
mod document;
mod entry;
mod options;
mod problem;
mod section;
mod trials;
mod value;

pub(super) use options::MAX_ANIMALS;
pub(super) use problem::playable_optimum;

use super::{
    Entry, EntryKind, FailureRule, Fault, Headline, LineFault, LookVersion, MAX_PLAYED_DISKS,
    MAX_TRIALS, Plan, Protocol, ProtocolError, RegularBreak,
};
use crate::collections::BTreeMap;
use crate::prelude::*;
use blocks::DeclaredBlocks;
use document::Document;
use section::{Scope, Section};

/// The keys that mean nothing without a criterion.
const CRITERION_KEYS: [&str; 2] = ["max_tries", "until_optimal"];

/// The faults found so far.
#[derive(Default)]
struct Faults {
    /// Keyed by line and message, which sorts the faults and drops repeats.
    found: BTreeMap<(usize, String), Fault>,
}

impl Faults {
    fn add(&mut self, line: usize, fault: Fault) {
        self.found.insert((line, fault.to_string()), fault);
    }

    fn into_error(self, origin: &str) -> ProtocolError {
        let faults = self
            .found
            .into_iter()
            .map(|((line, _), fault)| LineFault { line, fault });
        ProtocolError::Invalid {
            origin: origin.into(),
            faults: faults.collect(),
        }
    }
}

pub(super) fn read_protocol(origin: &str, text: &str) -> Result<Protocol, ProtocolError> {
    let mut faults = Faults::default();
    let Some(document) = Document::parse(text, &mut faults) else {
        return Err(faults.into_error(origin));
    };
    check_section_counts(&document, &mut faults);
    check_top(&document, &mut faults);
    check_criterion_keys_are_used(&document, &mut faults);
    let blocks = DeclaredBlocks::read(&document, &mut faults);
    let entries = trials::read_entries(&document, &blocks, &mut faults);
    let top = document.top.scope();
    if faults.found.is_empty() {
        check_top_suits_entries(top, &entries, &mut faults);
        check_pictures(top, &entries, &mut faults);
    }
    if !faults.found.is_empty() {
        return Err(faults.into_error(origin));
    }

    Ok(Protocol {
        name: top.text("name").unwrap_or_default().into(),
        purpose: top.text("purpose").unwrap_or_default().into(),
        length: top.text("length").unwrap_or_default().into(),
        source: top.text("source").unwrap_or_default().into(),
        evidence: top.text("evidence").unwrap_or_default().into(),
        unconfirmed: top.text("unconfirmed").unwrap_or_default().into(),
        language: top.non_empty_text("language"),
        folder: None,
        text: text.into(),
        blocks: blocks.runs_in(&entries, top),
        plan_as_written: read_plan(top, entries),
        order_seed: top.whole("seed"),
    })
}

fn read_plan(top: Scope<'_>, entries: Vec<Entry>) -> Plan {
    let regular_break = top.whole("break_every").map(|every_trials| RegularBreak {
        every_trials,
        at_least_us: top.time("break_s").unwrap_or_default(),
    });
    Plan {
        instructions: top.non_empty_text("instructions"),
        closing: top.non_empty_text("closing"),
        stop_after_failures: top.whole("stop_after_failures"),
        stop_after_failures_in_a_row: top.whole("stop_after_failures_in_a_row"),
        failure_rule: top
            .text("failure")
            .and_then(FailureRule::from_name)
            .unwrap_or_default(),
        stop_after_failed_levels: top.whole("stop_after_failed_levels"),
        passes_per_level: top.whole("passes_per_level"),
        headline: read_headline(top),
        regular_break,
        entries,
        recording: top.non_empty_text("recording"),
        look_version: match top.whole("look_version") {
            Some(1) => LookVersion::First,
            _ => LookVersion::Second,
        },
        has_teaching: top.flag("teaching").unwrap_or(true),
        has_rule_reminder: top.flag("rule_reminder").unwrap_or(false),
        pictures: read_pictures(top),
        ..Plan::default()
    }
}

fn read_pictures(top: Scope<'_>) -> Vec<String> {
    let names = top.text("pictures").unwrap_or_default().split(',');
    let names = names.map(str::trim).filter(|name| !name.is_empty());
    names.map(String::from).collect()
}

fn check_pictures(top: Scope<'_>, entries: &[Entry], faults: &mut Faults) {
    let given = read_pictures(top).len();
    if given == 0 {
        return;
    }
    let puzzles = entries.iter().filter(|entry| entry.is_puzzle());
    let piece_counts = puzzles.map(|entry| usize::from(entry.problem.piece_count()));
    let needed = piece_counts.max().unwrap_or(0);
    if given < needed || given > MAX_PLAYED_DISKS.into() {
        faults.add(top.line("pictures"), Fault::PictureCount { given, needed });
    }
    if top.whole("look_version") == Some(1) {
        faults.add(top.line("pictures"), Fault::PicturesInFirstLook);
    }
}

fn read_headline(top: Scope<'_>) -> Headline {
    top.text("headline")
        .and_then(Headline::from_name)
        .unwrap_or_default()
}

fn check_top_suits_entries(top: Scope<'_>, entries: &[Entry], faults: &mut Faults) {
    let headline = read_headline(top);
    if headline == Headline::Points && entries.iter().all(|entry| entry.points.is_none()) {
        faults.add(top.line("headline"), Fault::HeadlineWithoutPoints);
    }
    if entries.iter().any(|entry| entry.level.is_some()) {
        return;
    }
    for (key, needs_levels) in [
        ("headline", headline == Headline::HighestLevel),
        (
            "stop_after_failed_levels",
            top.has("stop_after_failed_levels"),
        ),
        ("passes_per_level", top.has("passes_per_level")),
    ] {
        if needs_levels {
            faults.add(top.line(key), Fault::NoLevels { key });
        }
    }
}

fn check_section_counts(document: &Document, faults: &mut Faults) {
    if let Some(first_extra) = document.trials.get(MAX_TRIALS) {
        faults.add(first_extra.line, Fault::TooManyTrials);
    }
    if let Some(first_extra) = document.blocks.get(MAX_TRIALS) {
        faults.add(first_extra.line, Fault::TooManyBlocks);
    }
}

fn check_top(document: &Document, faults: &mut Faults) {
    let top = document.top.scope();
    // What seems to be missing may only be misspelt, and that has been reported.
    if top.has_fault() {
        return;
    }
    if top.text("name").is_none() {
        faults.add(1, Fault::NoName);
    }
    if document.trials.is_empty() {
        faults.add(1, Fault::NoTrials);
    }
    if top.time("break_s").is_some() && top.whole("break_every").is_none() {
        faults.add(top.line("break_s"), Fault::BreakWithoutInterval);
    }
}

/// A block or the defaults may give `CRITERION_KEYS` only if there is a criterion somewhere.
fn check_criterion_keys_are_used(document: &Document, faults: &mut Faults) {
    let shared = document
        .blocks
        .iter()
        .chain([&document.defaults])
        .map(Section::scope);
    let all = document
        .trials
        .iter()
        .map(Section::scope)
        .chain(shared.clone());
    if all.clone().any(may_have_criterion) {
        return;
    }
    for key in CRITERION_KEYS {
        let is_shared = shared.clone().any(|scope| scope.has(key));
        if is_shared && let Some(first) = all.clone().find(|scope| scope.has(key)) {
            faults.add(first.line(key), Fault::NoTrialHasCriterion { key });
            return;
        }
    }
}

fn may_have_criterion(scope: Scope<'_>) -> bool {
    scope.has("until_solved_in_a_row")
        || scope.has("until_solved")
        || scope.points_by_try().is_some()
        || options::read_kind(scope) == EntryKind::Check
        || scope.has_fault()
}
