//! A protocol being edited in the window. Its text is checked by the same reader as any file's.

use toml::{Table, Value};

use super::Protocol;
use super::keys::{KEYS, Place};
use crate::prelude::*;
use crate::puzzle::ProblemText;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub top: Table,
    defaults: Table,
    blocks: Vec<Table>,
    pub trials: Vec<Table>,
}

fn take_tables(table: &mut Table, key: &str) -> Vec<Table> {
    table
        .remove(key)
        .and_then(|tables| tables.try_into().ok())
        .unwrap_or_default()
}

impl Draft {
    /// A copy under a name of its own, so that its sessions are never taken for the original's.
    pub fn copy_of(protocol: &Protocol) -> Self {
        let mut top: Table = protocol.text.parse().unwrap_or_default();
        let defaults = top
            .remove("defaults")
            .and_then(|defaults| defaults.try_into().ok())
            .unwrap_or_default();
        let (blocks, mut trials) = (
            take_tables(&mut top, "blocks"),
            take_tables(&mut top, "trials"),
        );
        // Ids and blocks that were only implied would change as trials are moved and edited.
        for (trial, entry) in trials.iter_mut().zip(protocol.entries()) {
            trial.insert("id".into(), entry.id.as_str().into());
            if entry.is_motor() {
                trial.extend([
                    ("start".into(), entry.problem.start.to_string().into()),
                    ("goal".into(), entry.problem.goal.to_string().into()),
                ]);
            }
            if blocks
                .iter()
                .any(|block| block.get("name").and_then(Value::as_str) == Some(&entry.block))
            {
                trial.insert("block".into(), entry.block.as_str().into());
            }
        }
        if super::built_in_names().any(|name| name == protocol.name) {
            top.insert("name".into(), format!("my-{}", protocol.name).into());
            top.insert(
                "source".into(),
                format!("Edited from {}. It has no norms.", protocol.name).into(),
            );
        }
        Self {
            top,
            defaults,
            blocks,
            trials,
        }
    }

    /// A trial's value for a key, wherever it comes from.
    pub fn get(&self, trial: usize, key: &str) -> Option<&Value> {
        let own = self.trials.get(trial)?;
        let block = self
            .blocks
            .iter()
            .find(|block| block.get("name") == own.get("block"));
        let is_inherited = KEYS
            .iter()
            .any(|known| known.name == key && known.places.contains(&Place::Defaults));
        own.get(key).or_else(|| {
            block
                .and_then(|block| block.get(key))
                .or(self.defaults.get(key))
                .filter(|_| is_inherited)
        })
    }

    /// No value means none, even where a block or the defaults give one.
    pub fn set(&mut self, trial: usize, key: &str, value: Option<Value>) {
        self.trials[trial].remove(key);
        let inherited = self.get(trial, key);
        let needed = value.or_else(|| {
            inherited.map(|inherited| {
                if inherited.is_str() || inherited.is_array() {
                    "".into()
                } else {
                    false.into()
                }
            })
        });
        if let Some(value) = needed.filter(|value| Some(value) != inherited) {
            self.trials[trial].insert(key.into(), value);
        }
    }

    pub fn text_of(&self, trial: usize, key: &str) -> String {
        match self.get(trial, key) {
            Some(Value::Array(items)) => items
                .iter()
                .filter_map(Value::as_str)
                .collect::<Vec<_>>()
                .join(","),
            value => value.and_then(Value::as_str).unwrap_or_default().into(),
        }
    }

    pub fn problem_text(&self, trial: usize) -> ProblemText {
        let [start, goal, routes, costs, rules] =
            ["start", "goal", "routes", "costs", "rules"].map(|key| self.text_of(trial, key));
        ProblemText {
            start,
            goal,
            pegs: self
                .get(trial, "pegs")
                .and_then(number)
                .map(|pegs| pegs as i64),
            routes,
            costs,
            rules,
        }
    }

    /// Adds a copy of a trial after it.
    pub fn duplicate(&mut self, trial: usize) {
        let mut ids = (1..).map(|number: usize| Value::from(format!("problem-{number}")));
        let unused = ids.find(|id| !self.trials.iter().any(|other| other.get("id") == Some(id)));
        let mut copy = self.trials[trial].clone();
        copy.extend(unused.map(|id| ("id".to_owned(), id)));
        self.trials.insert(trial + 1, copy);
    }

    /// As a file, with keys in the order of the reference, and without blocks that have lost their trials.
    pub fn text(&self) -> String {
        let section = |header: &str, table: &Table| {
            let lines = KEYS
                .iter()
                .filter_map(|key| Some(format!("{} = {}\n", key.name, table.get(key.name)?)));
            format!("{header}{}", lines.collect::<String>())
        };
        let is_used = |block: &&Table| {
            self.trials
                .iter()
                .any(|trial| trial.get("block") == block.get("name"))
        };
        let defaults =
            (!self.defaults.is_empty()).then(|| section("\n[defaults]\n", &self.defaults));
        let blocks = self
            .blocks
            .iter()
            .filter(is_used)
            .map(|block| section("\n[[blocks]]\n", block));
        let trials = self
            .trials
            .iter()
            .map(|trial| section("\n[[trials]]\n", trial));
        [section("", &self.top)]
            .into_iter()
            .chain(defaults)
            .chain(blocks)
            .chain(trials)
            .collect()
    }
}

pub fn number(value: &Value) -> Option<f64> {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
}
