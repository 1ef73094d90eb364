//! The protocol file: what is given, in what order, under which limits.

mod accommodations;
mod built_in;
mod document;
mod draft;
mod forms;
#[cfg(test)]
mod fuzz;
mod keys;
mod manner;
mod plan;
mod read;
mod rewrite;
mod structure;
#[cfg(test)]
mod tests;

use core::ops::Range;

use sha2::{Digest, Sha256};

pub use accommodations::{Accommodations, Side};
pub use built_in::{DEFAULT_PROTOCOL, built_in, built_in_names, built_in_sha256, built_in_text};
pub use document::check_toml_size;
pub use draft::{Draft, number};
pub use forms::{FormRequest, MAX_FORMS, generate_forms};
pub use plan::{
    Entry, EntryKind, InputRule, Limits, Look, Manner, Plan, Points, RegularBreak, Repeats, Shown,
};
pub use read::MAX_TRIALS;
pub use structure::STRUCTURE_HEADINGS;

use crate::error::Result;
use crate::micros::Micros;
use crate::prelude::*;
use crate::random::Random;
use crate::text::counted;

/// The most disks that fit legibly on the participant's board.
pub const MAX_PLAYED_DISKS: u8 = 12;

/// A protocol that has passed every check.
#[derive(Clone, Debug, PartialEq)]
pub struct Protocol {
    pub name: String,
    pub purpose: String,
    pub length: String,
    pub source: String,
    /// That of the participant's screens, unless the examiner picks another.
    pub language: Option<String>,
    /// Where its file is, and so its recordings.
    pub folder: Option<String>,
    /// The whole file, with plain line ends.
    pub text: String,
    /// The entries in the file's order, before their blocks have had a say.
    written: Plan,
    blocks: Vec<Block>,
    /// Gives everyone the same random order.
    order_seed: Option<u32>,
}

/// A run of entries that share a block's name.
#[derive(Clone, Debug, PartialEq)]
struct Block {
    entries: Range<usize>,
    shuffled: bool,
    instructions: Option<String>,
    break_before_us: Option<Micros>,
    delay_us: Option<Micros>,
    recording: Option<String>,
}

pub fn sha256(text: &str) -> String {
    crate::text::hex(&Sha256::digest(text))
}

impl Protocol {
    /// Checks the whole of `text`. Errors name `origin` and the line.
    pub fn parse(origin: &str, text: &str) -> Result<Self> {
        read::read(origin, text)
    }

    /// Stands for the unknown protocol of imported moves. Its text is the same where the problems are.
    pub fn recorded_elsewhere(name: String, plan: &Plan) -> Self {
        let problems = plan.entries.iter().map(|entry| {
            format!(
                "# {}\n",
                serde_json::to_string(&(entry.practice, &entry.problem)).unwrap_or_default()
            )
        });
        let text = format!(
            "# Recorded elsewhere as {name:?}, with these problems:\n{}",
            problems.collect::<String>()
        );
        let (purpose, length, source, language, folder, blocks, order_seed) = Default::default();
        Self {
            name,
            purpose,
            length,
            source,
            language,
            folder,
            text,
            written: plan.clone(),
            blocks,
            order_seed,
        }
    }

    pub fn sha256(&self) -> String {
        sha256(&self.text)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.written.entries
    }

    /// `10 problems and 2 for practice`.
    pub fn outline(&self) -> String {
        let count =
            |test: fn(&Entry) -> bool| self.entries().iter().filter(|entry| test(entry)).count();
        let mut outline = counted(count(Entry::is_scored), "problem");
        if count(|entry| entry.is_scored() && entry.repeats != Repeats::Times(1)) > 0 {
            outline += ", with repeats,";
        }
        let (practice, others) = (
            count(|entry| entry.practice),
            count(|entry| !entry.practice && !entry.is_scored()),
        );
        outline = if practice > 0 {
            format!("{outline} and {practice} for practice")
        } else {
            outline.trim_end_matches(',').into()
        };
        if others > 0 {
            format!("{outline}; {}", counted(others, "other part"))
        } else {
            outline
        }
    }

    /// The plan for a session with this seed. In a shuffled block, only scored problems and baselines change places.
    pub fn plan(&self, session_seed: u32) -> Plan {
        let mut plan = self.written.clone();
        let mut random = Random::new(self.order_seed.unwrap_or(session_seed).into());
        for block in &self.blocks {
            let entries = &mut plan.entries[block.entries.clone()];
            let is_shuffled = |entry: &Entry| {
                entry.is_scored() || entry.manner.kind == EntryKind::Baseline && !entry.practice
            };
            if block.shuffled {
                let mut scored: Vec<Entry> = entries
                    .iter()
                    .filter(|entry| is_shuffled(entry))
                    .cloned()
                    .collect();
                random.shuffle(&mut scored);
                for (place, entry) in entries
                    .iter_mut()
                    .filter(|entry| is_shuffled(entry))
                    .zip(scored)
                {
                    *place = entry;
                }
            }
            if let Some(first) = entries.first_mut() {
                let texts = block
                    .instructions
                    .iter()
                    .cloned()
                    .chain(first.introduction.take());
                first.introduction = texts.reduce(|block, own| format!("{block}\n\n{own}"));
                first.break_before_us = first.break_before_us.max(block.break_before_us);
                first.manner.delay_us = first.manner.delay_us.max(block.delay_us);
                first.manner.recording = block.recording.clone().or(first.manner.recording.take());
            }
        }
        // Always from the session's own seed, so that nobody can learn the waits.
        let mut random = Random::new(u64::from(session_seed) | 1 << 32);
        for signals in plan
            .entries
            .iter_mut()
            .filter_map(|entry| entry.manner.signals.as_mut())
        {
            let [least, most] = signals.wait_range_us;
            signals
                .waits_us
                .fill_with(|| least + Micros::from_s((most - least).as_s() * random.unit()));
        }
        plan
    }
}
