//! The headings of every table of one export.

use std::collections::HashSet;

use super::codebook;
use super::column::{Column, ColumnInfo, Kind};
use super::format::Format;
use super::heading::{Heading, Values};
use super::names::{MAX_NAME_CHARS, UniqueNames, visit_prefixes};
use super::study_fields::{FieldColumn, field_columns};
use super::tables::{ColumnSet, OptionalColumns, Table, TableColumns};
use crate::error::{ExportError, Result};
use crate::research::study::{Per, Study};

/// Each visit adds some dozens of columns to every participant's wide row.
const MAX_WIDE_VISITS: usize = 1000;

/// The columns that were added, beside studies' own fields, after the first release. A field that
/// already had such a name must keep it, or a user's script would silently read another column.
#[rustfmt::skip]
const NEWER_THAN_FIELDS: &[&str] = &[
    "efficiency_score_min", "efficiency_score_max", "headline", "headline_score",
    "headline_score_min", "headline_score_max", "highest_level", "home_site", "idle_prompts",
    "look_version", "passes_per_level", "practice_demonstrations", "practice_passed",
    "problems_passed", "rule_reminder", "teaching_version", "times_taught", "accuracy_conflict",
    "accuracy_depth0", "accuracy_depth1", "accuracy_depth2", "accuracy_depth3", "move_precision",
    "days_since_first", "previous_visit", "gain_within_efficiency", "gain_within_solve_ms",
    "gain_within_plan_ms", "gain_between_efficiency", "gain_between_solve_ms",
    "gain_between_plan_ms", "withdrawn", "withdrawn_on", "withdrawn_after_days",
    "withdrawal_reason", "age_band", "delivery", "device_kind", "browser", "clock_resolution_ms",
    "page_loads", "presses_refused", "consent_sha256",
];

/// What an export's columns depend on, besides its format and its studies.
#[derive(Clone)]
pub(crate) struct Contents {
    /// Before any filter, so that a group's number does not depend on one.
    pub(crate) groups: Vec<String>,
    /// Before any filter, so that a visit's number and prefix do not depend on one.
    pub(crate) visits: Vec<String>,
    /// Those of `visits` that get columns in the wide table, in the same order.
    pub(crate) wide_visits: Vec<String>,
    pub(crate) optional: OptionalColumns,
}

pub(crate) struct Layout {
    pub(crate) format: Format,
    pub(crate) contents: Contents,
    pub(super) columns: TableColumns,
    pub(super) participant_fields: Vec<FieldColumn>,
    pub(super) visit_fields: Vec<FieldColumn>,
    headings: [Vec<Heading>; Table::COUNT],
}

impl Layout {
    pub(crate) fn new(format: Format, studies: &[Study], contents: Contents) -> Result<Self> {
        let count = contents.wide_visits.len();
        if count > MAX_WIDE_VISITS {
            let limit = MAX_WIDE_VISITS;
            return Err(ExportError::TooManyVisits { count, limit }.into());
        }
        let mut layout = Self {
            format,
            columns: TableColumns::new(contents.optional),
            contents,
            participant_fields: field_columns(studies, Per::Participant),
            visit_fields: field_columns(studies, Per::Visit),
            headings: Default::default(),
        };
        for &table in Table::ALL {
            let mut headings = layout.declared_headings(table);
            make_names_valid(&mut headings, format);
            layout.headings[table.index()] = headings;
        }
        Ok(layout)
    }

    pub(super) fn headings(&self, table: Table) -> &[Heading] {
        &self.headings[table.index()]
    }

    pub(super) fn column_names(&self, table: Table) -> impl Iterator<Item = &str> {
        self.headings(table)
            .iter()
            .map(|heading| heading.name.as_str())
    }

    fn declared_headings(&self, table: Table) -> Vec<Heading> {
        let columns = &self.columns;
        match table {
            Table::Moves => {
                let mut headings = self.headings_of_sets(&columns.moves_of_trial);
                headings.extend(self.headings_of_sets(&columns.moves_of_attempt));
                headings
            }
            Table::Trials => self.headings_of_sets(&columns.trials),
            Table::Problems => self.headings_of_sets(&columns.problems),
            Table::Reactions => self.headings_of_sets(&columns.reactions),
            Table::Sessions => self.headings_of_sets(&columns.sessions),
            Table::Wide => self.wide_headings(),
            Table::Codebook => codebook::headings(),
        }
    }

    fn wide_headings(&self) -> Vec<Heading> {
        let mut headings = self.wide_headings_of(&self.columns.wide_of_participant);
        let of_each_visit = self.wide_headings_of(&self.columns.wide_of_visit);
        let wide_visits: HashSet<&String> = self.contents.wide_visits.iter().collect();
        let visits = &self.contents.visits;
        for (visit, prefix) in visits.iter().zip(visit_prefixes(visits)) {
            if wide_visits.contains(visit) {
                for heading in &of_each_visit {
                    headings.push(heading.at_visit(visit, &prefix));
                }
            }
        }
        headings
    }

    /// The sessions table had a `site` in the first release, and the wide table did not.
    fn wide_headings_of(&self, sets: &[ColumnSet]) -> Vec<Heading> {
        let mut headings = self.headings_of_sets(sets);
        if let Some(site) = headings.iter_mut().find(|heading| heading.name == "site") {
            site.gives_way_to_fields = true;
        }
        headings
    }

    fn headings_of_sets(&self, sets: &[ColumnSet]) -> Vec<Heading> {
        sets.iter()
            .flat_map(|&set| self.headings_of_set(set))
            .collect()
    }

    fn headings_of_set(&self, set: ColumnSet) -> Vec<Heading> {
        match set {
            ColumnSet::Participant(columns) => self.headings_of_columns(columns),
            ColumnSet::MissedVisit(columns) => self.headings_of_columns(columns),
            ColumnSet::SessionInfo(columns) => self.headings_of_columns(columns),
            ColumnSet::Session(columns) => self.headings_of_columns(columns),
            ColumnSet::SessionScores(columns) => self.headings_of_columns(columns),
            ColumnSet::Trial(columns) => self.headings_of_columns(columns),
            ColumnSet::Problem(columns) => self.headings_of_columns(columns),
            ColumnSet::TrialScores(columns) => self.headings_of_columns(columns),
            ColumnSet::Attempt(columns) => self.headings_of_columns(columns),
            ColumnSet::PlannedProblem(columns) => self.headings_of_columns(columns),
            ColumnSet::Reaction(columns) => self.headings_of_columns(columns),
            ColumnSet::Structure(columns) => self.headings_of_columns(columns),
            ColumnSet::Gains(columns) => self.headings_of_columns(columns),
            ColumnSet::ParticipantFields => headings_of_fields(&self.participant_fields),
            ColumnSet::VisitFields => headings_of_fields(&self.visit_fields),
        }
    }

    fn headings_of_columns<Row>(&self, columns: &[Column<Row>]) -> Vec<Heading> {
        columns
            .iter()
            .map(|column| self.heading(column.info))
            .collect()
    }

    fn heading(&self, info: ColumnInfo) -> Heading {
        let values = match info.kind {
            Kind::Count => Values::Integer,
            Kind::Flag => Values::Flag,
            Kind::Millis => Values::MILLIS,
            Kind::Number => Values::NUMBER,
            Kind::Text => Values::Text,
            Kind::Date => Values::Date,
            Kind::Choice(words) => Values::Choices(words.iter().map(ToString::to_string).collect()),
            Kind::GroupNumber => Values::Numbered(self.contents.groups.clone()),
            Kind::VisitNumber => Values::Numbered(self.contents.visits.clone()),
        };
        Heading {
            name: info.name.into(),
            label: info.label.into(),
            values,
            unit: info.unit,
            definition: if info.is_identifying && self.contents.optional.is_for_sharing {
                format!("Left empty in this copy for sharing. {}", info.definition)
            } else {
                info.definition.into()
            },
            gives_way_to_fields: NEWER_THAN_FIELDS.contains(&info.name),
        }
    }
}

fn headings_of_fields(fields: &[FieldColumn]) -> Vec<Heading> {
    fields.iter().map(FieldColumn::heading).collect()
}

/// Renames any column whose name the format reserves, or another column has a better claim to.
fn make_names_valid(headings: &mut [Heading], format: Format) {
    let mut names = UniqueNames::new(MAX_NAME_CHARS);
    let mut by_priority: Vec<&mut Heading> = headings.iter_mut().collect();
    by_priority.sort_by_key(|heading| heading.gives_way_to_fields);
    for heading in by_priority {
        heading.name = names.claim(&format.allowed_column_name(&heading.name));
    }
}
