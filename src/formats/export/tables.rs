//! The tables: which columns each has, and its codebook.

use super::column::{About, Cell, Kind, abouts};
use super::columns::*;
use super::names::{LONGEST_NAME_CHARS, Names, visit_codes};
use super::{Format, Selection};
use crate::error::Result;
use crate::research::study::{Field, FieldKind, Per, Study, StudyId};
use crate::store::Store;
use hanoi_core::named_enum;

named_enum! {
    Table {
        Moves = "moves",
        Trials = "trials",
        Reactions = "reactions",
        Sessions = "sessions",
        Wide = "participants_wide",
        Codebook = "codebook",
    }
}

/// Each one adds some dozens of columns to every participant's wide row.
const MOST_WIDE_VISITS: usize = 1000;

const CODEBOOK: &[(&str, &str)] = &[
    ("table", "The table that has the column"),
    ("column", "The column's name"),
    ("label", "A short description"),
    ("type", "integer, number, boolean, text, date or category"),
    ("unit", "What a number counts"),
    ("values", "The possible values of a boolean or a category"),
    ("definition", "Exactly what the column holds"),
];

/// What a column holds, as far as any format cares.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Values {
    Whole,
    Fraction {
        decimals: u8,
    },
    Flag,
    Text,
    /// Its cells are text, in ISO 8601.
    Date,
    /// One of these words, which a typed format stores as a labelled number.
    Words(Vec<String>),
    /// The place of one of these names, from 1.
    Places(Vec<String>),
}

/// A column as it stands in one table.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    pub(super) name: String,
    pub(super) label: String,
    pub(super) values: Values,
    pub(super) unit: &'static str,
    pub(super) definition: String,
}

/// The columns of one export.
pub(super) struct Layout {
    pub(super) format: Format,
    /// Before any filter, so that a group's or a visit's number does not depend on one.
    pub(super) groups: Vec<String>,
    pub(super) visits: Vec<String>,
    pub(super) wide_visits: Vec<String>,
    pub(super) participant_fields: Vec<SharedField>,
    pub(super) visit_fields: Vec<SharedField>,
    /// In the order of `Table::ALL`.
    headings: Vec<Vec<Heading>>,
}

/// A field, and the studies that have it.
pub(super) type SharedField = (Field, Vec<StudyId>);

/// Studies share a column only where their fields are alike in every way.
fn pooled_fields(studies: &[Study], per: Per) -> Vec<SharedField> {
    let mut pooled: Vec<SharedField> = Vec::new();
    for (study, field) in studies
        .iter()
        .flat_map(|study| study.design.fields_per(per).map(|field| (study.id, field)))
    {
        match pooled.iter_mut().find(|(known, _)| known == field) {
            Some((_, studies)) => studies.push(study),
            None => pooled.push((field.clone(), vec![study])),
        }
    }
    pooled
}

impl Layout {
    pub(super) fn new(
        store: &Store,
        studies: &[Study],
        selection: &Selection,
        format: Format,
    ) -> Result<Self> {
        let visits = selection.all_visits(store, studies)?;
        let mut layout = Self {
            format,
            groups: selection.all_groups(store, studies)?,
            wide_visits: visits
                .iter()
                .filter(|visit| selection.takes_visit(visit))
                .cloned()
                .collect(),
            visits,
            participant_fields: pooled_fields(studies, Per::Participant),
            visit_fields: pooled_fields(studies, Per::Visit),
            headings: Vec::new(),
        };
        if layout.wide_visits.len() > MOST_WIDE_VISITS {
            return Err(format!(
                "There are {} different visits to export, and the wide table holds at most {MOST_WIDE_VISITS}. \
                 Choose one study (--study), or some of the visits (--visit).",
                layout.wide_visits.len()
            )
            .into());
        }
        layout.headings = Table::ALL
            .iter()
            .map(|&table| layout.lay_out(table, selection))
            .collect();
        Ok(layout)
    }

    pub(super) fn headings(&self, table: Table) -> &[Heading] {
        &self.headings[table as usize]
    }

    /// The order here is that of the cells in `rows`.
    fn lay_out(&self, table: Table, selection: &Selection) -> Vec<Heading> {
        let session = [
            abouts(SESSION_KEY),
            abouts(PARTICIPANT),
            abouts(VISIT),
            abouts(PROTOCOL),
        ]
        .concat();
        let asked = |is_asked: bool, abouts: Vec<About>| if is_asked { abouts } else { Vec::new() };
        let personal = [
            asked(selection.include_birth_dates, abouts(BIRTH_DATE)),
            asked(selection.include_notes, abouts(NOTES)),
        ]
        .concat();
        let numbers = [abouts(GROUP_NUMBER), abouts(VISIT_NUMBER)].concat();
        let fixed = match table {
            Table::Moves => [session, abouts(TRIAL), abouts(PROBLEM), abouts(ATTEMPT)].concat(),
            Table::Reactions => [session, abouts(REACTION)].concat(),
            Table::Trials => [
                session,
                numbers,
                abouts(TRIAL),
                abouts(PROBLEM),
                abouts(TRIAL_RESULT),
                abouts(TRIAL_SCORES),
            ]
            .concat(),
            Table::Sessions => {
                let remarks = asked(selection.include_notes, abouts(REMARKS));
                [
                    session,
                    numbers,
                    abouts(DETAILS),
                    abouts(CONDITIONS),
                    abouts(SESSION_SCORES),
                    personal,
                    remarks,
                ]
                .concat()
            }
            Table::Wide => [
                abouts(PARTICIPANT),
                abouts(GROUP_NUMBER),
                abouts(FIRST_AGE),
                abouts(DETAILS),
                personal,
            ]
            .concat(),
            Table::Codebook => CODEBOOK
                .iter()
                .map(|&(name, label)| About {
                    name,
                    label,
                    kind: Kind::Text,
                    unit: "",
                    definition: label,
                })
                .collect(),
        };
        let mut headings: Vec<Heading> =
            fixed.into_iter().map(|about| self.heading(about)).collect();
        if matches!(table, Table::Sessions | Table::Wide) {
            headings.extend(self.participant_fields.iter().map(Heading::of_field));
        }
        let visit_fields = || self.visit_fields.iter().map(Heading::of_field);
        if table == Table::Sessions {
            headings.extend(visit_fields());
        }
        let coded = self.visits.iter().zip(visit_codes(&self.visits));
        for (visit, code) in
            coded.filter(|(visit, _)| table == Table::Wide && selection.takes_visit(visit))
        {
            let scores = [
                abouts(PROTOCOL),
                abouts(SESSION_SCORES),
                abouts(MISSED_VISIT),
                asked(selection.include_notes, abouts(MISSED_REASON)),
            ]
            .concat();
            headings.extend(
                scores
                    .into_iter()
                    .map(|about| self.heading(about))
                    .chain(visit_fields())
                    .map(|heading| Heading {
                        name: format!("{code}_{}", heading.name),
                        label: format!("{} ({visit})", heading.label),
                        definition: format!("At the visit \"{visit}\". {}", heading.definition),
                        ..heading
                    }),
            );
        }
        let mut names = Names::default();
        for heading in &mut headings {
            heading.name =
                names.claim(&self.format.allowed_name(&heading.name), LONGEST_NAME_CHARS);
        }
        headings
    }

    fn heading(
        &self,
        About {
            name,
            label,
            kind,
            unit,
            definition,
        }: About,
    ) -> Heading {
        let values = match kind {
            Kind::Count => Values::Whole,
            Kind::Flag => Values::Flag,
            Kind::Millis => Values::Fraction { decimals: 3 },
            Kind::Number => Values::Fraction { decimals: 2 },
            Kind::Text => Values::Text,
            Kind::Date => Values::Date,
            Kind::Choice(words) => Values::Words(words.iter().map(|&word| word.into()).collect()),
            Kind::GroupNumber => Values::Places(self.groups.clone()),
            Kind::VisitNumber => Values::Places(self.visits.clone()),
        };
        Heading {
            name: name.into(),
            label: label.into(),
            values,
            unit,
            definition: definition.into(),
        }
    }
}

/// Choices that are all whole numbers, such as a rating scale's, stand for themselves.
fn scale_point(word: &str) -> Option<i32> {
    word.parse::<i16>()
        .ok()
        .filter(|point| point.to_string() == word)
        .map(i32::from)
}

impl Values {
    /// Each number that stands for something, and what it stands for.
    pub(super) fn labels(&self) -> Vec<(i32, &str)> {
        match self {
            Self::Flag => vec![(0, "no"), (1, "yes")],
            Self::Words(words)
                if let Some(scale) = words
                    .iter()
                    .map(|word| Some((scale_point(word)?, word.as_str())))
                    .collect() =>
            {
                scale
            }
            Self::Words(names) | Self::Places(names) => {
                (1..).zip(names.iter().map(String::as_str)).collect()
            }
            Self::Whole | Self::Fraction { .. } | Self::Text | Self::Date => Vec::new(),
        }
    }

    /// The number that stands for one of its words.
    pub(super) fn code(&self, word: &str) -> Option<i32> {
        self.labels()
            .into_iter()
            .find(|&(_, label)| label == word)
            .map(|(code, _)| code)
    }
}

impl Heading {
    fn of_field((field, _): &SharedField) -> Self {
        let values = match field.kind {
            FieldKind::Number => Values::Fraction { decimals: 2 },
            FieldKind::Choice => Values::Words(field.choices.clone()),
            FieldKind::Text => Values::Text,
            FieldKind::Date => Values::Date,
        };
        let definition = format!(
            "The study's own field {}, per {}.",
            field.name,
            field.per.name()
        );
        Self {
            name: field.name.clone(),
            label: field.title().into(),
            values,
            unit: "",
            definition,
        }
    }

    pub(super) fn codebook_row(&self, table: Table) -> [Cell<'static>; 7] {
        let coded = || {
            self.values
                .labels()
                .iter()
                .map(|(code, name)| format!("{code} = {name}"))
                .collect::<Vec<_>>()
                .join("; ")
        };
        let (kind, values) = match &self.values {
            Values::Whole | Values::Places(_) => ("integer", coded()),
            Values::Flag => ("boolean", coded()),
            Values::Fraction { .. } => ("number", String::new()),
            Values::Text => ("text", String::new()),
            Values::Date => ("date", String::new()),
            Values::Words(words) => ("category", words.join("; ")),
        };
        [
            table.name().into(),
            self.name.clone(),
            self.label.clone(),
            kind.into(),
            self.unit.into(),
            values,
            self.definition.clone(),
        ]
        .map(|text| Cell::text(text.into()))
    }
}
