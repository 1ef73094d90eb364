//! Which sessions an export holds, and which of the things that stay out unless asked for.

use std::collections::HashSet;
use std::path::PathBuf;

use chrono::NaiveDate;
use serde::{Serialize, Serializer};

use crate::actions::{Database, studies};
use crate::error::{ExportError, Result};
use crate::formats::export::{Contents, OptionalColumns};
use crate::research::study::{
    Participant, SessionInfo, Study, StudyId, comparison_key, parse_optional_date,
};
use crate::store::Store;

/// An empty filter lets everything through. The manifest records these fields by their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Selection {
    pub(crate) study: Option<String>,
    pub(crate) groups: Vec<String>,
    pub(crate) visits: Vec<String>,
    /// The first and last local dates on which a session may have begun.
    #[serde(serialize_with = "serialize_day")]
    pub(crate) from: Option<NaiveDate>,
    #[serde(serialize_with = "serialize_day")]
    pub(crate) to: Option<NaiveDate>,
    pub(crate) include_simulated: bool,
    /// Includes pilot sessions too.
    pub(crate) include_excluded: bool,
    /// Includes the groups of blinded studies. Those of other studies are always there.
    pub(crate) include_groups: bool,
    pub(crate) include_birth_dates: bool,
    pub(crate) include_notes: bool,
    #[serde(rename = "deidentify")]
    pub(crate) is_for_sharing: bool,
    /// Where to write which new code of a copy for sharing stands for whom.
    #[serde(skip)]
    pub(crate) key_file: Option<PathBuf>,
}

/// What a user can choose from, given what they have chosen so far.
pub(crate) struct FilterChoices {
    pub(crate) studies: Vec<String>,
    pub(crate) groups: Vec<String>,
    pub(crate) visits: Vec<String>,
    /// Whether asking for groups would reveal any.
    pub(crate) has_blinded_study: bool,
}

/// A chosen study that no longer exists counts as no choice.
pub(crate) fn filter_choices(database: &Database, selection: &Selection) -> Result<FilterChoices> {
    let store = database.store();
    let all_studies = store.studies().all()?.into_iter();
    let study_names: Vec<String> = all_studies.map(|study| study.design.name).collect();
    let mut selection = selection.clone();
    selection.study.take_if(|name| !study_names.contains(name));
    let studies = selection.studies(database)?;
    Ok(FilterChoices {
        studies: study_names,
        groups: selection.known_groups(store, &studies)?,
        visits: selection.known_visits(store, &studies)?,
        has_blinded_study: has_blinded_study(&studies),
    })
}

impl Selection {
    /// Drops whatever is no longer on offer.
    pub(crate) fn keep_within(&mut self, choices: &FilterChoices) {
        self.study.take_if(|name| !choices.studies.contains(name));
        self.groups.retain(|name| choices.groups.contains(name));
        self.visits.retain(|name| choices.visits.contains(name));
        self.include_groups &= choices.has_blinded_study;
    }

    /// Sets the first and last day from what a user typed. A blank one sets no limit.
    pub(crate) fn set_typed_days(&mut self, from: &str, to: &str) -> Result<()> {
        self.from = parse_optional_date(from)?;
        self.to = parse_optional_date(to)?;
        Ok(())
    }

    pub(super) fn studies(&self, database: &Database) -> Result<Vec<Study>> {
        match &self.study {
            Some(name) => Ok(vec![studies::by_name(database, name)?]),
            None => studies::all(database),
        }
    }

    /// `None` means everyone, including the participants who are in no study.
    pub(super) fn single_study(&self, studies: &[Study]) -> Option<StudyId> {
        match self.study {
            Some(_) => studies.first().map(|study| study.id),
            None => None,
        }
    }

    /// Refuses a filter that nothing could pass, since nobody wants empty tables.
    pub(super) fn check(&self, store: &Store, studies: &[Study]) -> Result<()> {
        if let (Some(from), Some(to)) = (self.from, self.to)
            && from > to
        {
            return Err(ExportError::DaysReversed.into());
        }
        if self.is_for_sharing && (self.include_birth_dates || self.include_notes) {
            return Err(ExportError::SharedWithIdentifiers.into());
        }
        let is_chosen_study_blinded = self.study.is_some() && has_blinded_study(studies);
        if is_chosen_study_blinded && !self.groups.is_empty() && !self.include_groups {
            return Err(ExportError::BlindedGroupFilter.into());
        }
        let known = self.known_groups(store, studies)?;
        if let Some(name) = first_unknown(&self.groups, &known) {
            return Err(ExportError::UnknownGroup { name, known }.into());
        }
        let known = self.known_visits(store, studies)?;
        if let Some(name) = first_unknown(&self.visits, &known) {
            return Err(ExportError::UnknownVisit { name, known }.into());
        }
        Ok(())
    }

    pub(super) fn contents(&self, store: &Store, studies: &[Study]) -> Result<Contents> {
        let visits = self.known_visits(store, studies)?;
        let mut wide_visits = visits.clone();
        wide_visits.retain(|visit| self.has_visit(visit));
        Ok(Contents {
            groups: self.known_groups(store, studies)?,
            visits,
            wide_visits,
            optional: OptionalColumns {
                has_birth_dates: self.include_birth_dates,
                has_notes: self.include_notes,
                is_for_sharing: self.is_for_sharing,
            },
        })
    }

    pub(super) fn has_group_of(&self, participant: &Participant) -> bool {
        let group = participant.group.as_deref().unwrap_or_default();
        self.groups.is_empty() || contains_name(&self.groups, group)
    }

    pub(super) fn has_visit(&self, visit: &str) -> bool {
        self.visits.is_empty() || contains_name(&self.visits, visit)
    }

    /// A session without a date passes only where there is no limit.
    pub(super) fn has_day_of(&self, session: &SessionInfo) -> bool {
        let Some(given_at) = session.given_at() else {
            return self.from.is_none() && self.to.is_none();
        };
        let day = given_at.date_naive();
        self.from.is_none_or(|from| day >= from) && self.to.is_none_or(|to| day <= to)
    }

    /// The planned groups and then any others, without those that blinding hides.
    fn known_groups(&self, store: &Store, studies: &[Study]) -> Result<Vec<String>> {
        let mut groups = Vec::new();
        for study in studies {
            if self.include_groups || !study.design.is_blinded {
                groups.extend_from_slice(&study.design.groups);
            }
        }
        let study = self.single_study(studies);
        groups.extend(store.participants().groups(study, self.include_groups)?);
        Ok(without_repeats(groups))
    }

    /// The planned visits and then any others.
    fn known_visits(&self, store: &Store, studies: &[Study]) -> Result<Vec<String>> {
        let planned = studies.iter().flat_map(|study| &study.design.visits);
        let mut visits: Vec<String> = planned.map(|visit| visit.name.clone()).collect();
        let study = self.single_study(studies);
        visits.extend(store.sessions().visits(
            study,
            self.include_simulated,
            self.include_excluded,
        )?);
        Ok(without_repeats(visits))
    }
}

fn has_blinded_study(studies: &[Study]) -> bool {
    studies.iter().any(|study| study.design.is_blinded)
}

/// Ignores letter case, and how accents were saved.
fn contains_name(names: &[String], wanted: &str) -> bool {
    let wanted = comparison_key(wanted);
    names.iter().any(|name| comparison_key(name) == wanted)
}

fn first_unknown(filter: &[String], known: &[String]) -> Option<String> {
    filter
        .iter()
        .find(|name| !contains_name(known, name))
        .cloned()
}

fn without_repeats(mut names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

fn serialize_day<S: Serializer>(day: &Option<NaiveDate>, serializer: S) -> Result<S::Ok, S::Error> {
    day.map(|day| day.to_string()).serialize(serializer)
}
