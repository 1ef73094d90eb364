//! How many people reached each stage of a study, as a CONSORT diagram counts them.

use super::grouping::grouped_by;
use super::{Arm, Cohort, Member, Population};
use crate::research::study::{VisitState, Withdrawal, comparison_key};

pub(crate) struct Flow {
    pub(crate) enrolled: usize,
    /// Whether people are allocated at random, and do not just belong to groups.
    pub(crate) is_randomised: bool,
    pub(crate) has_groups: bool,
    /// Otherwise nobody can be said to be lost.
    pub(crate) has_planned_follow_up: bool,
    /// Those without a group in a study that has groups. It is `None` if there is nobody.
    pub(crate) ungrouped: Option<ArmFlow>,
    pub(crate) arms: Vec<ArmFlow>,
}

/// Everyone who was tested is either excluded or analysed. Someone who withdrew may be either, or
/// may never have been tested.
pub(crate) struct ArmFlow {
    pub(crate) name: String,
    pub(crate) allocated: usize,
    /// They began at least one session.
    pub(crate) tested: usize,
    pub(crate) withdrawn: Vec<Tally>,
    /// They are analysed and did not withdraw, but have no result at their last planned visit.
    pub(crate) lost: Vec<Tally>,
    pub(crate) excluded: Vec<Tally>,
    /// They have a result at one visit or more.
    pub(crate) analysed: usize,
    pub(crate) analysed_by_visit: Vec<Tally>,
}

/// How many people have one reason, or one visit.
#[derive(Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) name: String,
    pub(crate) count: usize,
}

impl Tally {
    pub(crate) fn total(tallies: &[Self]) -> usize {
        tallies.iter().map(|tally| tally.count).sum()
    }

    /// The most common first.
    pub(super) fn of_each(names: impl Iterator<Item = String>) -> Vec<Self> {
        let mut tallies = Vec::new();
        for mut alike in grouped_by(names, |name| comparison_key(name)) {
            let count = alike.len();
            let name = alike.swap_remove(0);
            tallies.push(Self { name, count });
        }
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        tallies
    }
}

impl Cohort {
    /// Everyone who is enrolled, tested or not. A blinded study has one arm.
    pub(crate) fn arms(&self, population: Population) -> Vec<Arm<'_>> {
        self.split_by_group(self.members_of(population).collect())
    }

    pub(crate) fn flow(&self, population: Population) -> Flow {
        let design = &self.study.design;
        let has_groups = self.members_of(population).any(|member| member.has_group);
        let (grouped, ungrouped): (Vec<&Member>, Vec<&Member>) = self
            .members_of(population)
            .partition(|member| member.has_group || !has_groups);
        let mut arms = self.split_by_group(grouped);
        if design.is_blinded && has_groups {
            arms[0].name = "all groups".into();
        }
        let ungrouped = (!ungrouped.is_empty()).then(|| Arm {
            name: "no group".into(),
            members: ungrouped,
        });
        Flow {
            enrolled: self.members_of(population).count(),
            is_randomised: design.allocation.is_some(),
            has_groups,
            has_planned_follow_up: design.visits.len() > 1,
            ungrouped: ungrouped.map(|arm| self.flow_of(arm)),
            arms: arms.into_iter().map(|arm| self.flow_of(arm)).collect(),
        }
    }

    /// A reason such as "disliked the exercise" would give the group away.
    fn shown_reason(&self, withdrawal: Withdrawal) -> String {
        if self.study.design.is_blinded {
            return "reason hidden".into();
        }
        withdrawal.reason
    }

    fn flow_of(&self, Arm { name, members }: Arm<'_>) -> ArmFlow {
        let members = members.iter().copied();
        let tested = members.clone().filter(|member| !member.sessions.is_empty());
        let excluded = tested.clone().filter(|member| !member.has_results());
        let withdrawals = members
            .clone()
            .filter_map(|member| member.answers.withdrawal());
        let mut analysed_by_visit = Vec::new();
        for visit in &self.visits {
            let results = members.clone().filter_map(|member| member.result(visit));
            let count = results.count();
            if count > 0 {
                let name = visit.clone();
                analysed_by_visit.push(Tally { name, count });
            }
        }
        ArmFlow {
            name,
            allocated: members.len(),
            withdrawn: Tally::of_each(withdrawals.map(|withdrawal| self.shown_reason(withdrawal))),
            lost: Tally::of_each(members.clone().filter_map(why_lost)),
            excluded: Tally::of_each(excluded.map(why_excluded)),
            analysed: members.filter(|member| member.has_results()).count(),
            tested: tested.count(),
            analysed_by_visit,
        }
    }
}

fn why_lost(member: &Member) -> Option<String> {
    if !member.has_results() || member.answers.withdrawal().is_some() {
        return None;
    }
    let mut states = member.schedule.iter();
    let reason = match states.rfind(|state| **state != VisitState::NotForTheirGroup)? {
        VisitState::Missed(_) => "missed it",
        VisitState::Begun(_) => "not finished yet",
        VisitState::Incomplete(_) => "broke it off",
        VisitState::Due(_) | VisitState::DueAt(_) | VisitState::Later => "not given yet",
        _ => return None,
    };
    Some(reason.into())
}

fn why_excluded(member: &Member) -> String {
    let mut sessions = member.sessions.iter();
    if member.damaged_count > 0 {
        "damaged log".into()
    } else if sessions.any(|session| session.info.is_included()) {
        "no complete session".into()
    } else {
        "marked excluded or pilot".into()
    }
}
