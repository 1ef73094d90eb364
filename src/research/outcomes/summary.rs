//! Means by group and visit, and each person's change. Only complete sessions that count are used.

use super::{Cohort, Member};
use crate::research::assessment::Measure;
use crate::research::statistics::Mean;

/// The real members of a study or its simulated ones, never both, by group.
pub(crate) struct Sample<'a> {
    pub(crate) visits: Vec<&'a str>,
    pub(crate) groups: Vec<(&'a str, Vec<&'a Member>)>,
}

impl Member {
    /// In the unit in which it is shown.
    pub(crate) fn score(&self, measure: &Measure, visit: &str) -> Option<f64> {
        Some((measure.value)(self.result(visit)?.0)? / measure.per_shown_unit())
    }

    pub(crate) fn change(&self, measure: &Measure, [from, to]: [&str; 2]) -> Option<f64> {
        Some(self.score(measure, to)? - self.score(measure, from)?)
    }
}

impl Cohort {
    /// Without the people, groups and visits that have no result yet.
    pub(crate) fn sample(&self, simulated: bool) -> Sample<'_> {
        let members = || {
            self.members.iter().filter(move |member| {
                member.participant.simulated == simulated && !member.results.is_empty()
            })
        };
        let no_group = if members().all(|member| member.participant.group.is_none()) {
            "everyone"
        } else {
            "no group"
        };
        let mut groups: Vec<(&str, Vec<&Member>)> = self
            .study
            .design
            .groups
            .iter()
            .map(|group| (group.as_str(), Vec::new()))
            .collect();
        for member in members() {
            let name = member.participant.group.as_deref().unwrap_or(no_group);
            match groups.iter_mut().find(|(known, _)| *known == name) {
                Some((_, group)) => group.push(member),
                None => groups.push((name, vec![member])),
            }
        }
        groups.retain(|(_, members)| !members.is_empty());
        let visits = self
            .visits
            .iter()
            .map(String::as_str)
            .filter(|visit| members().any(|member| member.result(visit).is_some()));
        Sample {
            visits: visits.collect(),
            groups,
        }
    }
}

impl Sample<'_> {
    /// For each group, over those of its members who have a value.
    pub(crate) fn means(&self, value: impl Fn(&Member) -> Option<f64>) -> Vec<Option<Mean>> {
        self.groups
            .iter()
            .map(|(_, members)| {
                Mean::of(
                    &members
                        .iter()
                        .filter_map(|member| value(member))
                        .collect::<Vec<_>>(),
                )
            })
            .collect()
    }
}
