//! A study's own fields, such as a Stroop score or sleepiness, and their values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{folded, label};
use crate::error::Result;
use hanoi_core::named_enum;
use hanoi_core::text::quoted;

/// So that a visit's code and the name fit a statistics package's 32 characters.
pub(crate) const LONGEST_FIELD_NAME_CHARS: usize = 25;
/// Why a visit was missed is kept as an answer, under a name that no field can have.
pub(crate) const MISSED: &str = "(missed)";
const RECORDED_ANYWAY: [&str; 10] = [
    "participant",
    "group",
    "visit",
    "birth_date",
    "age",
    "sex",
    "education_years",
    "handedness",
    "language",
    "notes",
];
const MOST_CHOICES: usize = 200;

named_enum! {
    Per {
        Participant = "participant",
        Visit = "visit",
    }
}

named_enum! {
    FieldKind {
        Number = "number",
        Choice = "choice",
        Text = "text",
        Date = "date",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Field {
    /// The exported column's name.
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) label: String,
    pub(crate) per: Per,
    pub(crate) kind: FieldKind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) choices: Vec<String>,
}

/// One participant's values, by visit and field. The visit is empty for a field of the participant.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Answers(pub(crate) BTreeMap<(String, String), String>);

impl Answers {
    pub(crate) fn get(&self, visit: &str, field: &str) -> Option<&str> {
        self.0
            .get(&(visit.into(), field.into()))
            .map(String::as_str)
    }
}

impl Field {
    pub(crate) fn title(&self) -> &str {
        if self.label.is_empty() {
            &self.name
        } else {
            &self.label
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let name = quoted(&self.name);
        if self.name.len() > LONGEST_FIELD_NAME_CHARS
            || hanoi_core::text::snake_case(&self.name) != self.name
        {
            return Err(format!(
                "The field {name} needs a column name of at most {LONGEST_FIELD_NAME_CHARS} small letters, digits and _, such as stroop_score."
            )
            .into());
        }
        if RECORDED_ANYWAY.contains(&self.name.as_str()) {
            return Err(format!(
                "Every study records {name} already. Remove that field, or give it another name."
            )
            .into());
        }
        label("field's label", self.title())?;
        self.choices
            .iter()
            .try_for_each(|choice| label("choice", choice).map(drop))?;
        if self.kind == FieldKind::Choice && !(1..=MOST_CHOICES).contains(&self.choices.len()) {
            return Err(format!(
                "The field {name} needs between 1 and {MOST_CHOICES} choices. List them."
            )
            .into());
        }
        Ok(())
    }

    /// A value as it is stored. A number may have a decimal comma, unless that could part thousands.
    pub(crate) fn value(&self, typed: &str) -> Result<String> {
        let typed = label(self.title(), typed)?;
        let (value, needed) = match self.kind {
            FieldKind::Text => return Ok(typed),
            FieldKind::Number => {
                let is_doubtful = typed
                    .split_once(',')
                    .is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
                let number = typed.replace(',', ".").replace('−', "-").parse().ok();
                // Stata takes the largest numbers for missing values.
                let number = number.filter(|number: &f64| number.abs() < 1e30 && !is_doubtful);
                (
                    number.map(|number| number.to_string()),
                    "a number, such as 12.5".into(),
                )
            }
            FieldKind::Date => (
                super::details::year_first_date(&typed).map(|date| date.to_string()),
                "a date with the year first, such as 2026-03-27".into(),
            ),
            FieldKind::Choice => (
                self.choices
                    .iter()
                    .find(|choice| folded(choice) == folded(&typed))
                    .cloned(),
                format!("one of {}", self.choices.join(", ")),
            ),
        };
        value.ok_or_else(|| {
            format!(
                "{} will not do for {}. Give {needed}.",
                quoted(&typed),
                self.title()
            )
            .into()
        })
    }
}
