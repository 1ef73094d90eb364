//! What a session will give, with every default filled in and the order settled.
//!
//! A session's log starts with its plan, so stored data never depends on reading a protocol file
//! again. That makes `Plan` and all the types in it a storage format. Give a new field a default,
//! and keep the stored name of a renamed one with `#[serde(rename)]`.

use serde::{Deserialize, Serialize};

use super::entry::is_default;
use super::{Accommodations, Entry, InputRule};
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::puzzle::Task;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub instructions: Option<String>,
    /// The text of the last screen.
    pub closing: Option<String>,
    pub stop_after_failures: Option<u32>,
    pub stop_after_failures_in_a_row: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub failure_rule: FailureRule,
    /// Discontinues after this many failed levels in a row.
    #[serde(skip_serializing_if = "is_default")]
    pub stop_after_failed_levels: Option<u32>,
    /// How many of a level's problems must be passed. It is one if this is missing.
    #[serde(skip_serializing_if = "is_default")]
    pub passes_per_level: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub headline: Headline,
    pub regular_break: Option<RegularBreak>,
    pub entries: Vec<Entry>,
    /// The participant has a wooden tower throughout, and the examiner has the screen.
    #[serde(rename = "wooden")]
    pub has_wooden_tower: bool,
    /// The sound file that goes with the instructions.
    pub recording: Option<String>,
    pub accommodations: Accommodations,
    /// Which translation the participant's texts came from.
    pub translation: String,
    #[serde(skip_serializing_if = "is_default")]
    pub look_version: LookVersion,
    /// The rules are taught one by one, and practice is coached. The first release had only instructions.
    #[serde(rename = "teaching", skip_serializing_if = "is_default")]
    pub has_teaching: bool,
    /// A picture of the rule about sizes stays on the screen during trials.
    #[serde(rename = "rule_reminder", skip_serializing_if = "is_default")]
    pub has_rule_reminder: bool,
    /// The picture files that stand for the pieces, starting with piece 1.
    #[serde(skip_serializing_if = "is_default")]
    pub pictures: Vec<String>,
}

named_enum! {
    /// How the board and the pieces are drawn. A study can keep the one that it began with.
    #[derive(Default)]
    LookVersion {
        /// A stored plan that names no version had this one.
        #[default]
        First = "1",
        Second = "2",
    }
}

named_enum! {
    /// What the rules that stop after so many failures count as one.
    #[derive(Default)]
    FailureRule {
        #[default]
        FirstTry = "first_try",
        /// A problem that was not passed in all its tries.
        Criterion = "criterion",
    }
}

named_enum! {
    /// The score that leads the results. Each is named as its column in the export.
    #[derive(Default)]
    Headline {
        #[default]
        Efficiency = "efficiency_score",
        Solved = "problems_solved",
        SolvedOptimally = "problems_solved_optimally",
        Passed = "problems_passed",
        Points = "points",
        HighestLevel = "highest_level",
    }
}

/// A break that comes after every so many scored trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegularBreak {
    pub every_trials: u32,
    pub at_least_us: Micros,
}

impl Plan {
    pub fn task(&self) -> Task {
        let puzzles = self.entries.iter().filter(|entry| entry.is_puzzle());
        Task::covering(puzzles.map(|entry| entry.problem.puzzle.rules.task()))
    }

    /// How many problems of this level must be passed. A small level needs all that it has.
    pub(crate) fn passes_needed(&self, level: u32) -> u32 {
        let problems = self
            .entries
            .iter()
            .filter(|entry| entry.level == Some(level));
        self.passes_per_level
            .unwrap_or(1)
            .min(problems.count() as u32)
    }

    /// Whether the headline depends on this entry's tries after the first.
    pub(crate) fn headline_needs_all_tries(&self, entry: &Entry) -> bool {
        match self.headline {
            Headline::Passed | Headline::HighestLevel => entry.has_criterion(),
            Headline::Points => entry.has_points_by_try(),
            Headline::Efficiency | Headline::Solved | Headline::SolvedOptimally => false,
        }
    }

    /// The index of the problem whose moves this baseline repeats.
    pub(crate) fn index_of_replayed(&self, baseline: &Entry) -> Option<usize> {
        let id = baseline.options.replay.as_ref()?;
        self.entries.iter().position(|entry| entry.id == *id)
    }

    /// An entry's number among those of its kind, from 1. Practice is counted apart.
    pub fn number_in_kind(&self, entry_index: usize) -> usize {
        let entry = &self.entries[entry_index];
        let is_alike = |other: &&Entry| {
            other.is_practice == entry.is_practice && other.options.kind == entry.options.kind
        };
        self.entries[..=entry_index].iter().filter(is_alike).count()
    }

    /// Whether this entry is given on a wooden tower.
    pub fn is_wooden(&self, entry: &Entry) -> bool {
        entry.is_puzzle() && (self.has_wooden_tower || entry.options.input == InputRule::Wooden)
    }

    /// The name of every sound file in the plan.
    pub fn recordings_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let entries = self.entries.iter_mut();
        let of_entries = entries.filter_map(|entry| entry.options.recording.as_mut());
        self.recording.iter_mut().chain(of_entries)
    }
}
