//! The table that describes the columns of the others.

use super::cell::Cell;
use super::heading::{Heading, Values};
use super::tables::Table;

/// Each column's name and description.
const COLUMNS: [(&str, &str); 7] = [
    ("table", "The table that has the column"),
    ("column", "The column's name"),
    ("label", "A short description"),
    ("type", "integer, number, boolean, text, date or category"),
    ("unit", "What a number counts"),
    ("values", "The possible values of a boolean or a category"),
    ("definition", "Exactly what the column holds"),
];

pub(super) fn headings() -> Vec<Heading> {
    COLUMNS
        .iter()
        .map(|(name, description)| Heading::of_text(name, description, description))
        .collect()
}

pub(super) fn row(table: Table, heading: &Heading) -> [Cell<'_>; COLUMNS.len()] {
    [
        Cell::text(table.name()),
        Cell::text(&heading.name),
        Cell::text(&heading.label),
        Cell::text(type_name(&heading.values)),
        Cell::text(heading.unit),
        Cell::text(possible_values(&heading.values)),
        Cell::text(&heading.definition),
    ]
}

fn type_name(values: &Values) -> &'static str {
    match values {
        Values::Integer | Values::Numbered(_) => "integer",
        Values::Flag => "boolean",
        Values::Decimal { .. } => "number",
        Values::Text => "text",
        Values::Date => "date",
        Values::Choices(_) => "category",
    }
}

fn possible_values(values: &Values) -> String {
    if let Values::Choices(choices) = values {
        return choices.join("; ");
    }
    let labels: Vec<String> = values
        .labels()
        .iter()
        .map(|label| format!("{} = {}", label.code, label.text))
        .collect();
    labels.join("; ")
}
