//! Changing a protocol's text while keeping its comments and its order.

use toml_edit::{DocumentMut, Item, TableLike, value};

use crate::error::Result;
use crate::prelude::*;
use crate::puzzle::Problem;

fn trials(document: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    match document.get_mut("trials") {
        Some(Item::ArrayOfTables(tables)) => tables
            .iter_mut()
            .map(|table| table as &mut dyn TableLike)
            .collect(),
        Some(Item::Value(toml_edit::Value::Array(values))) => values
            .iter_mut()
            .filter_map(|value| Some(value.as_inline_table_mut()? as &mut dyn TableLike))
            .collect(),
        _ => Vec::new(),
    }
}

/// The text with these top-level keys, and each trial's start and goal, replaced.
pub(super) fn with_problems<const KEYS: usize>(
    text: &str,
    top: [(&str, &str); KEYS],
    problems: &[&Problem],
) -> Result<String> {
    let mut document: DocumentMut = text
        .parse()
        .map_err(|cause| format!("The protocol could not be rewritten: {cause}"))?;
    for (key, text) in top {
        document[key] = value(text);
    }
    for (trial, problem) in trials(&mut document).into_iter().zip(problems) {
        for (key, text) in [
            ("start", problem.start.to_string()),
            ("goal", problem.goal.to_string()),
        ] {
            *trial.entry(key).or_insert(Item::None) = value(text);
        }
    }
    Ok(document.to_string())
}
