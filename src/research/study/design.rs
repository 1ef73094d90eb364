//! A study's design: its groups, ordered visits, protocols and fields.
//!
//! The database stores a design as the text of its study file. These types are therefore a storage
//! format: a new key needs a default.

use std::collections::BTreeMap;

use hanoi_core::protocol::Protocol;
use serde::{Deserialize, Serialize};

use super::names::comparison_key;
use super::{
    Field, MISSED_REASON_FIELD, Participant, Per, Visit, WITHDRAWAL_FIELD, checked_name,
    compose_accents,
};
use crate::error::{Result, StudyError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StudyId(pub(crate) i64);

/// A design that has been stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub(crate) id: StudyId,
    pub(crate) design: Design,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub(crate) name: String,
    pub(crate) groups: Vec<String>,
    #[serde(rename = "blinded")]
    pub(crate) is_blinded: bool,
    /// Its sessions have the first release's look and no teaching, whatever their protocols say.
    #[serde(
        rename = "keep_first_release",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub(crate) keeps_first_release: bool,
    /// What a participant at home reads and agrees to, before their first session.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) information: String,
    /// Where a participant at home is sent after each session.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) finish_url: String,
    /// The names of the parallel forms that counterbalanced visits share.
    pub(crate) forms: Vec<String>,
    pub(crate) allocation: Option<Allocation>,
    pub(crate) visits: Vec<Visit>,
    pub(crate) fields: Vec<Field>,
    /// Each protocol's text by its name, so that no later edit or release changes a running study.
    pub(crate) protocols: BTreeMap<String, String>,
}

/// The rules for assigning participants to groups at random, in permuted blocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Allocation {
    pub(crate) block_sizes: Vec<u32>,
    /// One number for each group. An empty list means equal groups.
    pub(crate) ratio: Vec<u32>,
    pub(crate) stratify_by: Vec<String>,
    /// Allocates when the examiner asks, such as after a baseline, and not at the first session.
    #[serde(rename = "on_request")]
    pub(crate) is_on_request: bool,
    /// Recruitment is over, so the audit may show the seeds.
    #[serde(rename = "closed")]
    pub(crate) is_closed: bool,
}

impl Design {
    /// A design with nothing but a name.
    pub(crate) fn named(name: &str) -> Self {
        Self {
            name: name.trim().into(),
            ..Self::default()
        }
    }

    pub(crate) fn is_allocation_closed(&self) -> bool {
        self.allocation
            .as_ref()
            .is_some_and(|allocation| allocation.is_closed)
    }

    /// Whether it allocates at random, and has yet to do so for this participant.
    pub(crate) fn awaits_group(&self, participant: &Participant, has_group: bool) -> bool {
        self.allocation.is_some() && !participant.is_simulated && !has_group
    }

    pub(crate) fn is_counterbalanced(&self) -> bool {
        self.visits.iter().any(Visit::is_counterbalanced)
    }

    pub(crate) fn visit_names(&self) -> Vec<String> {
        self.visits.iter().map(|visit| visit.name.clone()).collect()
    }

    /// The name of every protocol that a visit could be given. A name may come more than once.
    pub(crate) fn protocol_names(&self) -> impl Iterator<Item = &String> {
        let visits = self.visits.iter();
        let by_group = visits
            .clone()
            .flat_map(|visit| visit.protocols_by_group.values());
        visits
            .filter(|visit| !visit.is_counterbalanced() && !visit.protocol.is_empty())
            .map(|visit| &visit.protocol)
            .chain(by_group)
            .chain(&self.forms)
    }

    pub(crate) fn fields_per(&self, per: Per) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.per == per)
    }

    /// Whether a stored answer belongs to one of the design's fields, and is a value of that field.
    /// `visit` is empty for a field of the participant.
    pub(crate) fn accepts_answer(&self, visit: &str, field_name: &str, value: &str) -> bool {
        if [MISSED_REASON_FIELD, WITHDRAWAL_FIELD].contains(&field_name) {
            return true;
        }
        let per = if visit.is_empty() {
            Per::Participant
        } else {
            Per::Visit
        };
        self.fields_per(per)
            .any(|field| field.name == field_name && field.is_stored_value(value))
    }

    /// Finds a visit by its name, in any letter case.
    pub(crate) fn find_visit(&self, name: &str) -> Option<&Visit> {
        let key = comparison_key(name.trim());
        self.visits
            .iter()
            .find(|visit| comparison_key(&visit.name) == key)
    }

    /// A typed group as the study spells it. A study that lists no groups accepts any.
    pub(crate) fn resolve_group(&self, typed: &str) -> Result<String> {
        let typed = compose_accents(&checked_name("group", typed)?);
        if self.groups.is_empty() {
            return Ok(typed);
        }
        let key = comparison_key(&typed);
        if let Some(group) = self
            .groups
            .iter()
            .find(|group| comparison_key(group) == key)
        {
            return Ok(group.clone());
        }
        let groups = self.groups.clone();
        Err(StudyError::UnknownGroup { typed, groups }.into())
    }

    /// The protocol to give at a visit, to someone of this group with this order of forms.
    pub(crate) fn protocol_of(
        &self,
        visit: &Visit,
        group: Option<&str>,
        form_order: &[String],
    ) -> Result<Protocol> {
        if visit.depends_on_group() && group.is_none() {
            let visit = visit.name.clone();
            return Err(StudyError::VisitNeedsGroup { visit }.into());
        }
        let name = if visit.is_counterbalanced() {
            self.form_at(visit, form_order).map(String::as_str)
        } else {
            Some(visit.protocol_for(group))
        };
        let Some((name, text)) = name.and_then(|name| self.protocols.get_key_value(name)) else {
            let visit = visit.name.clone();
            return Err(StudyError::VisitWithoutProtocol { visit }.into());
        };
        Ok(Protocol::parse(name, text)?)
    }

    /// The form for a counterbalanced visit. Once all forms are used, the order starts again.
    fn form_at<'a>(&self, visit: &Visit, form_order: &'a [String]) -> Option<&'a String> {
        let forms_given = self
            .visits
            .iter()
            .take_while(|earlier| earlier.name != visit.name)
            .filter(|earlier| earlier.is_counterbalanced())
            .count();
        form_order.iter().cycle().nth(forms_given)
    }
}
