//! The five tables: which columns each has, and its codebook.

use super::column::{About, Cell, Kind, abouts};
use super::columns::{
    ATTEMPT, CONDITIONS, DETAILS, PARTICIPANT, PROBLEM, PROTOCOL, SESSION_KEY, SESSION_SCORES, TRIAL, TRIAL_RESULT,
    TRIAL_SCORES, VISIT,
};
use super::wide::visit_codes;
use crate::named::named_enum;

named_enum! {
    Table {
        Moves = "moves",
        Trials = "trials",
        Sessions = "sessions",
        Wide = "participants_wide",
        Codebook = "codebook",
    }
}

const CODEBOOK: &[(&str, &str)] = &[
    ("table", "The table that has the column"),
    ("column", "The column's name"),
    ("label", "A short description"),
    ("type", "integer, number, boolean, text or category"),
    ("unit", "What a number counts"),
    ("values", "The possible values of a boolean or a category"),
    ("definition", "Exactly what the column holds"),
];

/// A column as it stands in one table.
pub(super) struct Heading {
    pub(super) name: String,
    about: About,
    visit: Option<String>,
}

impl Table {
    pub(super) fn file_name(self) -> String {
        format!("{}.csv", self.name())
    }

    /// Only the wide table depends on the visits.
    pub(super) fn headings(self, visits: &[String]) -> Vec<Heading> {
        let session = [abouts(SESSION_KEY), abouts(PARTICIPANT), abouts(VISIT), abouts(PROTOCOL)].concat();
        let fixed = match self {
            Self::Moves => [session, abouts(TRIAL), abouts(PROBLEM), abouts(ATTEMPT)].concat(),
            Self::Trials => {
                [session, abouts(TRIAL), abouts(PROBLEM), abouts(TRIAL_RESULT), abouts(TRIAL_SCORES)].concat()
            }
            Self::Sessions => [session, abouts(DETAILS), abouts(CONDITIONS), abouts(SESSION_SCORES)].concat(),
            Self::Wide => [abouts(PARTICIPANT), abouts(DETAILS)].concat(),
            Self::Codebook => CODEBOOK
                .iter()
                .map(|&(name, label)| About { name, label, kind: Kind::Text, unit: "", definition: label })
                .collect(),
        };
        let mut headings: Vec<Heading> =
            fixed.into_iter().map(|about| Heading { name: about.name.into(), about, visit: None }).collect();
        if self == Self::Wide {
            for (visit, code) in visits.iter().zip(visit_codes(visits)) {
                let heading = |about: About| Heading {
                    name: format!("{code}_{}", about.name),
                    about,
                    visit: Some(visit.clone()),
                };
                headings.extend([abouts(PROTOCOL), abouts(SESSION_SCORES)].concat().into_iter().map(heading));
            }
        }
        headings
    }
}

impl Heading {
    pub(super) fn codebook_row(&self, table: Table) -> [Cell<'static>; 7] {
        let About { label, kind, unit, definition, .. } = self.about;
        let (kind, values) = match kind {
            Kind::Count => ("integer", String::new()),
            Kind::Flag => ("boolean", "0 = no; 1 = yes".into()),
            Kind::Millis | Kind::Number => ("number", String::new()),
            Kind::Text => ("text", String::new()),
            Kind::Choice(values) => ("category", values.join("; ")),
        };
        let (label, definition) = match &self.visit {
            Some(visit) => (format!("{label} ({visit})"), format!("At the visit \"{visit}\". {definition}")),
            None => (label.into(), definition.into()),
        };
        [table.name().into(), self.name.clone(), label, kind.into(), unit.into(), values, definition]
            .map(|text| Cell::Text(text.into()))
    }
}
