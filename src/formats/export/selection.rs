//! Which sessions an export holds, and which of the things that stay out unless asked for.

use chrono::NaiveDate;
use serde::Serialize;

use crate::error::Result;
use crate::research::study::{Participant, SessionInfo, Study, StudyId};
use crate::store::{Store, code_key};
use hanoi_core::text::quoted;

/// An empty filter lets everything through.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Selection {
    pub(crate) study: Option<String>,
    pub(crate) groups: Vec<String>,
    pub(crate) visits: Vec<String>,
    /// By the local date on which a session began. Both ends count.
    #[serde(serialize_with = "as_text")]
    pub(crate) from: Option<NaiveDate>,
    #[serde(serialize_with = "as_text")]
    pub(crate) to: Option<NaiveDate>,
    pub(crate) include_simulated: bool,
    /// Pilot sessions too.
    pub(crate) include_excluded: bool,
    /// Those of blinded studies.
    pub(crate) include_groups: bool,
    pub(crate) include_birth_dates: bool,
    pub(crate) include_notes: bool,
}

fn as_text<S: serde::Serializer>(
    date: &Option<NaiveDate>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    date.map(|date| date.to_string()).serialize(serializer)
}

fn passes(filter: &[String], name: &str) -> bool {
    filter.is_empty()
        || filter
            .iter()
            .any(|wanted| code_key(wanted) == code_key(name))
}

/// The planned names first, and then any others.
fn planned_then_used<'a>(
    planned: impl Iterator<Item = &'a String>,
    used: Vec<String>,
) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    planned
        .cloned()
        .chain(used)
        .filter(|name| seen.insert(name.clone()))
        .collect()
}

impl Selection {
    pub(super) fn studies(&self, store: &Store) -> Result<Vec<Study>> {
        self.study
            .as_ref()
            .map_or_else(|| store.studies(), |name| Ok(vec![store.study(name)?]))
    }

    pub(super) fn only_study(&self, studies: &[Study]) -> Option<StudyId> {
        self.study
            .as_ref()
            .and(studies.first())
            .map(|study| study.id)
    }

    /// Before the filter.
    pub(super) fn all_groups(&self, store: &Store, studies: &[Study]) -> Result<Vec<String>> {
        let used = store.groups(self.only_study(studies), self.include_groups)?;
        let shown = studies
            .iter()
            .filter(|study| self.include_groups || !study.design.blinded);
        Ok(planned_then_used(
            shown.flat_map(|study| &study.design.groups),
            used,
        ))
    }

    /// Before the filter.
    pub(super) fn all_visits(&self, store: &Store, studies: &[Study]) -> Result<Vec<String>> {
        let used = store.visits(
            self.only_study(studies),
            self.include_simulated,
            self.include_excluded,
        )?;
        Ok(planned_then_used(
            studies
                .iter()
                .flat_map(|study| &study.design.visits)
                .map(|visit| &visit.name),
            used,
        ))
    }

    /// The groups and the visits that can be filtered by.
    pub(crate) fn choices(&self, store: &Store) -> Result<[Vec<String>; 2]> {
        let studies = self.studies(store)?;
        Ok([
            self.all_groups(store, &studies)?,
            self.all_visits(store, &studies)?,
        ])
    }

    /// Refuses a filter that nothing could pass, which is a slip and not a wish for empty tables.
    pub(super) fn check(&self, store: &Store, studies: &[Study]) -> Result<()> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from > to) {
            return Err("The first day is after the last. Swap them."
                .to_owned()
                .into());
        }
        if !self.groups.is_empty()
            && !self.include_groups
            && self.study.is_some()
            && studies.iter().any(|study| study.design.blinded)
        {
            return Err("The study is blinded, so it cannot be filtered by group. Ask for its groups too, or leave the filter out.".to_owned().into());
        }
        let [groups, visits] = self.choices(store)?;
        for (what, filter, known) in [
            ("group", &self.groups, groups),
            ("visit", &self.visits, visits),
        ] {
            if let Some(unknown) = filter
                .iter()
                .find(|wanted| known.is_empty() || !passes(&known, wanted))
            {
                let advice = if known.is_empty() {
                    "Leave the filter out".into()
                } else {
                    format!("Choose from {}", known.join(", "))
                };
                return Err(format!(
                    "There is no {what} {} to export. {advice}.",
                    quoted(unknown)
                )
                .into());
            }
        }
        Ok(())
    }

    pub(super) fn takes_group_of(&self, participant: &Participant) -> bool {
        passes(
            &self.groups,
            participant.group.as_deref().unwrap_or_default(),
        )
    }

    pub(super) fn takes_visit(&self, visit: &str) -> bool {
        passes(&self.visits, visit)
    }

    pub(super) fn takes_day_of(&self, session: &SessionInfo) -> bool {
        let day = session.given_at().map(|at| at.date_naive());
        self.from
            .is_none_or(|from| day.is_some_and(|day| day >= from))
            && self.to.is_none_or(|to| day.is_some_and(|day| day <= to))
    }
}
