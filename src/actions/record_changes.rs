//! What has changed in a participant's record, and the audit entries that say so.

use std::collections::BTreeMap;

use hanoi_core::text::quoted;

use super::Database;
use super::audit::{self, AuditKind, Change};
use crate::error::Result;
use crate::research::study::{Age, Answers, Participant, ParticipantId};

const BLANK: &str = "(blank)";

/// All that is stored about a participant, apart from their sessions and allocations.
#[derive(PartialEq)]
pub(super) struct Record {
    pub(super) participant: Participant,
    unblinded_group: Option<String>,
    answers: Answers,
}

/// Where a change comes from, which decides only how its audit entry is worded.
#[derive(Clone, Copy)]
pub(crate) enum EditSource {
    Form,
    File,
    Merge,
}

impl Record {
    pub(super) fn read(database: &Database, id: ParticipantId) -> Result<Self> {
        let participants = database.store().participants();
        Ok(Self {
            participant: participants.by_id(id)?,
            unblinded_group: participants.unblinded_group(id)?,
            answers: participants.answers(id)?,
        })
    }

    /// Adds entries for whatever has changed since this was read. Returns the record as it now is.
    pub(super) fn audit_changes(&self, database: &Database, source: EditSource) -> Result<Self> {
        let id = self.participant.id;
        let after = Self::read(database, id)?;
        let old_code = &self.participant.code;
        let code = &after.participant.code;
        if old_code != code {
            let description = format!("Changed the code {} to {}", quoted(old_code), quoted(code));
            audit::record(database, &Change::of(id, description).replacing(old_code))?;
        }
        let replaced = self.values_replaced_in(&after);
        if !replaced.is_empty() {
            let names: Vec<&str> = replaced.keys().map(String::as_str).collect();
            let description = source.describe(&names.join(", "), code);
            let values: Vec<String> = replaced
                .iter()
                .map(|(name, value)| format!("{name}: {value}"))
                .collect();
            let change = Change::of(id, description).replacing(values.join("; "));
            audit::record(database, &change)?;
        }
        // A group has an entry of its own, so that a blind can hide its value.
        if self.unblinded_group != after.unblinded_group {
            let before = self.unblinded_group.as_deref().unwrap_or(BLANK);
            let change = Change::new(AuditKind::Group, source.describe("group", code));
            audit::record(database, &change.about(id).replacing(before))?;
        }
        Ok(after)
    }

    /// The earlier value of each detail and answer that differs, by its name.
    fn values_replaced_in(&self, after: &Self) -> BTreeMap<String, String> {
        let old_values = self.known_values();
        let new_values = after.known_values();
        let mut replaced = BTreeMap::new();
        for name in old_values.keys().chain(new_values.keys()) {
            let old_value = old_values.get(name);
            if old_value != new_values.get(name) {
                replaced.insert(name.clone(), old_value.map_or(BLANK.into(), String::clone));
            }
        }
        replaced
    }

    fn known_values(&self) -> BTreeMap<String, String> {
        let details = &self.participant.details;
        let named_details = [
            ("age", details.age.map(age_text)),
            ("sex", details.sex.map(|sex| sex.name().into())),
            (
                "education_years",
                details.education_years.map(|years| years.to_string()),
            ),
            (
                "handedness",
                details.handedness.map(|hand| hand.name().into()),
            ),
            ("language", Some(details.language.clone())),
            ("notes", Some(details.notes.clone())),
            ("home_site", Some(details.home_site.clone())),
        ];
        let mut values = BTreeMap::new();
        for (name, value) in named_details {
            values.insert(name.to_owned(), value.unwrap_or_default());
        }
        for ((visit, field), value) in &self.answers.0 {
            let name = format!("{visit} {field}").trim().to_owned();
            values.insert(name, value.clone());
        }
        values.retain(|_, value| !value.is_empty());
        values
    }
}

impl EditSource {
    fn describe(self, names: &str, code: &str) -> String {
        let code = quoted(code);
        match self {
            Self::Form => format!("Changed the {names} of {code}"),
            Self::File => format!("Updated the {names} of {code} from a file"),
            Self::Merge => format!("Took the {names} of {code} from another database"),
        }
    }
}

fn age_text(age: Age) -> String {
    match age {
        Age::Born(date) => format!("born {date}"),
        Age::Stated { years, on } => format!("{years} on {on}"),
    }
}
