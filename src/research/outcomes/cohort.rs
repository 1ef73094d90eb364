//! All the members of a study, and their means by group.

use super::Member;
use crate::research::statistics::Mean;
use crate::research::study::Study;

pub(crate) struct Cohort {
    pub(crate) study: Study,
    /// The design's visits, followed by any others that were given.
    pub(crate) visits: Vec<String>,
    pub(crate) members: Vec<Member>,
}

/// The real members of a study or its simulated ones, never both. It leaves out the people, groups
/// and visits that have no result yet.
pub(crate) struct AnalysisSample<'a> {
    pub(crate) visits: Vec<&'a str>,
    /// Each group's name, with its members.
    pub(crate) groups: Vec<(&'a str, Vec<&'a Member>)>,
}

impl Cohort {
    /// `given_visits` names every visit at which a session was given.
    pub(crate) fn new(study: Study, given_visits: Vec<String>, members: Vec<Member>) -> Self {
        let mut visits = study.design.visit_names();
        for visit in given_visits {
            if !visits.contains(&visit) {
                visits.push(visit);
            }
        }
        Self {
            study,
            visits,
            members,
        }
    }

    pub(crate) fn has_simulated_members(&self) -> bool {
        self.members
            .iter()
            .any(|member| member.participant.is_simulated)
    }

    pub(crate) fn real_sample(&self) -> AnalysisSample<'_> {
        self.sample_where(|member| !member.participant.is_simulated)
    }

    pub(crate) fn simulated_sample(&self) -> AnalysisSample<'_> {
        self.sample_where(|member| member.participant.is_simulated)
    }

    fn sample_where(&self, is_wanted: fn(&Member) -> bool) -> AnalysisSample<'_> {
        let members: Vec<&Member> = self
            .members
            .iter()
            .filter(|member| is_wanted(member) && member.has_results())
            .collect();
        let mut visits = Vec::new();
        for visit in &self.visits {
            if members.iter().any(|member| member.result(visit).is_some()) {
                visits.push(visit.as_str());
            }
        }
        AnalysisSample {
            visits,
            groups: self.split_by_group(&members),
        }
    }

    /// The design's groups come first, in its order. Groups without members are left out.
    fn split_by_group<'a>(&'a self, members: &[&'a Member]) -> Vec<(&'a str, Vec<&'a Member>)> {
        let anyone_has_group = members
            .iter()
            .any(|member| member.participant.group.is_some());
        let ungrouped_name = if anyone_has_group {
            "no group"
        } else {
            "everyone"
        };

        let mut groups: Vec<(&str, Vec<&Member>)> = Vec::new();
        for name in &self.study.design.groups {
            groups.push((name, Vec::new()));
        }
        for &member in members {
            let name = member
                .participant
                .group
                .as_deref()
                .unwrap_or(ungrouped_name);
            match groups
                .iter_mut()
                .find(|(known_name, _)| *known_name == name)
            {
                Some((_, group_members)) => group_members.push(member),
                None => groups.push((name, vec![member])),
            }
        }
        groups.retain(|(_, group_members)| !group_members.is_empty());
        groups
    }
}

impl AnalysisSample<'_> {
    /// One mean for each group, over those of its members who have a value.
    pub(crate) fn means(&self, value_of: impl Fn(&Member) -> Option<f64>) -> Vec<Option<Mean>> {
        let mut means = Vec::new();
        for (_, members) in &self.groups {
            let values: Vec<f64> = members.iter().copied().filter_map(&value_of).collect();
            means.push(Mean::of(&values));
        }
        means
    }
}
