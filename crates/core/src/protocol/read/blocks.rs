//! Checks the `[[blocks]]` sections, and finds the block of each trial.

use super::Faults;
use super::document::Document;
use super::options::read_kind;
use super::section::{Scope, Section};
use crate::collections::{BTreeMap, HashSet};
use crate::prelude::*;
use crate::protocol::entry::{PRACTICE_BLOCK, TEST_BLOCK};
use crate::protocol::order::Block;
use crate::protocol::{Entry, EntryKind, Fault};
use crate::text::closest;

/// The blocks that have a section. A trial may also be in a block that has none.
pub(super) struct DeclaredBlocks<'a> {
    by_name: BTreeMap<&'a str, &'a Section>,
    defaults: &'a Section,
}

impl<'a> DeclaredBlocks<'a> {
    pub(super) fn read(document: &'a Document, faults: &mut Faults) -> Self {
        let mut blocks = Self {
            by_name: BTreeMap::new(),
            defaults: &document.defaults,
        };
        let trials = document.trials.iter();
        let used_names: HashSet<&str> = trials.map(|trial| blocks.name_for(trial)).collect();
        for section in &document.blocks {
            let Some(name) = section.scope().text("name") else {
                if !section.has_fault() {
                    faults.add(section.line, Fault::UnnamedBlock);
                }
                continue;
            };
            let line = section.scope().line("name");
            let is_duplicate = blocks.by_name.insert(name, section).is_some();
            if is_duplicate {
                faults.add(line, Fault::DuplicateBlock { name: name.into() });
            } else if !used_names.contains(name) {
                faults.add(line, Fault::EmptyBlock { name: name.into() });
            }
        }
        blocks
    }

    /// The name of a trial's block. A trial that names none is in a block named after its kind.
    pub(super) fn name_for(&self, trial: &'a Section) -> &'a str {
        let scope = self.scope_without_block(trial);
        if let Some(name) = scope.text("block") {
            return name;
        }
        match read_kind(scope) {
            EntryKind::Problem if scope.flag("practice") == Some(true) => PRACTICE_BLOCK,
            EntryKind::Problem => TEST_BLOCK,
            kind => kind.name(),
        }
    }

    /// The trial with all that it inherits.
    pub(super) fn scope_for(&self, trial: &'a Section) -> Scope<'a> {
        Scope {
            block: self.by_name.get(self.name_for(trial)).copied(),
            ..self.scope_without_block(trial)
        }
    }

    fn scope_without_block(&self, trial: &'a Section) -> Scope<'a> {
        Scope {
            own: trial,
            block: None,
            defaults: Some(self.defaults),
        }
    }

    /// A file that declares any block must declare each block that a trial names.
    pub(super) fn check_is_declared(&self, trial: Scope<'_>) -> Result<(), Fault> {
        let Some(name) = trial.text("block") else {
            return Ok(());
        };
        if self.by_name.is_empty() || self.by_name.contains_key(name) {
            return Ok(());
        }
        let meant = closest(name, self.by_name.keys().copied());
        Err(Fault::UnknownBlock {
            name: name.into(),
            meant: meant.map(String::from),
        })
    }

    /// Splits the entries wherever the block changes.
    pub(super) fn runs_in(&self, entries: &[Entry], top: Scope<'_>) -> Vec<Block> {
        let undeclared = Section::default();
        let mut runs = Vec::new();
        let mut start = 0;
        for run in entries.chunk_by(|entry, next| entry.block == next.block) {
            let section = self.by_name.get(run[0].block.as_str()).copied();
            let block = section.unwrap_or(&undeclared).scope();
            let order = block.text("order").or(top.text("order"));
            let end = start + run.len();
            runs.push(Block {
                entries: start..end,
                is_shuffled: order == Some("random"),
                instructions: block.non_empty_text("instructions"),
                break_before_us: block.time("break_before_s"),
                delay_us: block.time("delay_s"),
                recording: block.non_empty_text("recording"),
            });
            start = end;
        }
        runs
    }
}
