//! What a study is: groups, ordered visits, protocols and fields of its own. Also its file.
//!
//! The file is what the database stores, so this is a storage format: add keys with defaults.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Field, FieldKind, MISSED, Per, composed, folded, label};
use crate::error::Result;
use hanoi_core::protocol::{Protocol, check_toml_size};
use hanoi_core::text::{counted, quoted};

/// In place of a visit's protocol: whichever of the study's forms is the participant's next.
pub(crate) const COUNTERBALANCED: &str = "counterbalanced";
pub(crate) const MAX_VISITS: usize = 500;
const MAX_GROUPS: usize = 100;
const MAX_FIELDS: usize = 200;
const MAX_FORMS: usize = 12;
const LARGEST_BLOCK: u32 = 1000;
const LATEST_DAY: u32 = 36_500;
/// What can stratify besides a study's own fields.
pub(crate) const STRATIFYING_DETAILS: [&str; 2] = ["sex", "handedness"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub(crate) name: String,
    pub(crate) groups: Vec<String>,
    pub(crate) blinded: bool,
    /// The parallel forms that counterbalanced visits share.
    pub(crate) forms: Vec<String>,
    pub(crate) allocation: Option<Allocation>,
    pub(crate) visits: Vec<Visit>,
    pub(crate) fields: Vec<Field>,
    /// Each protocol's text by its name, so that no later edit or release changes a study under way.
    pub(crate) protocols: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Visit {
    pub(crate) name: String,
    pub(crate) protocol: String,
    /// When it is due, in days after the participant's first session.
    pub(crate) day: Option<u32>,
}

/// Random assignment to the groups, in permuted blocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Allocation {
    pub(crate) block_sizes: Vec<u32>,
    /// One number for each group. Empty means equal groups.
    pub(crate) ratio: Vec<u32>,
    pub(crate) stratify_by: Vec<String>,
    /// Only when the examiner asks, such as after a baseline, and not at the first session.
    pub(crate) on_request: bool,
    /// Recruitment is over, so the audit may show the seeds.
    pub(crate) closed: bool,
}

/// `what` names the list in a refusal.
fn check_names<'a>(
    what: &str,
    most: usize,
    names: impl ExactSizeIterator<Item = &'a String>,
) -> Result<()> {
    if names.len() > most {
        return Err(format!(
            "A study can have at most {}. Remove some.",
            counted(most, what)
        )
        .into());
    }
    let mut seen = HashSet::new();
    for name in names {
        if label(&format!("name of a {what}"), name)? != *name {
            return Err(format!(
                "The {what} {} begins or ends with a space. Remove it.",
                quoted(name)
            )
            .into());
        }
        if !seen.insert(folded(name)) {
            return Err(format!(
                "The {what} {} is named twice. Give each its own name.",
                quoted(name)
            )
            .into());
        }
    }
    Ok(())
}

impl Design {
    pub(crate) fn named(name: &str) -> Self {
        Self {
            name: name.trim().into(),
            ..Self::default()
        }
    }

    /// Errors name `origin` and the line. The design is not yet checked.
    pub(crate) fn parse(origin: &str, text: &str) -> Result<Self> {
        check_toml_size(text).map_err(|why| format!("{origin}: {why}"))?;
        toml::from_str(text).map_err(|fault| {
            let before = text
                .get(..fault.span().map_or(0, |span| span.start))
                .unwrap_or_default();
            let (line, on) = (
                before.matches('\n').count(),
                before.rsplit('\n').next().unwrap_or_default(),
            );
            let written = text[before.len() - on.len()..]
                .lines()
                .next()
                .unwrap_or_default();
            let cause = if written.contains(['“', '”', '„', '‘', '’']) {
                "it has curly quotes, where straight ones are needed".into()
            } else if written.contains(['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}']) {
                format!(
                    "{}; the line has an unusual space, which often comes with pasted text",
                    fault.message().trim_end()
                )
            } else {
                fault.message().replace(
                    "expected u32",
                    "expected a whole number from 0 up, without quotes",
                )
            };
            format!(
                "{origin}:{}: {}. Correct that line, or set the study up in the window.",
                line + 1,
                cause.trim_end()
            )
            .into()
        })
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let text = toml::to_string(self).map_err(|cause| {
            format!("The study cannot be written: {cause}. Please report this.")
        })?;
        // What is stored must be readable again.
        check_toml_size(&text)
            .map_err(|why| format!("The study is too large with its protocols: {why}"))?;
        Ok(text)
    }

    pub(crate) fn check(&self) -> Result<()> {
        label("study's name", &self.name)?;
        check_names("group", MAX_GROUPS, self.groups.iter())?;
        check_names(
            "visit",
            MAX_VISITS,
            self.visits.iter().map(|visit| &visit.name),
        )?;
        check_names(
            "field",
            MAX_FIELDS,
            self.fields.iter().map(|field| &field.name),
        )?;
        check_names("form", MAX_FORMS, self.forms.iter())?;
        self.fields.iter().try_for_each(Field::check)?;
        if self.is_counterbalanced() && self.forms.len() < 2 {
            return Err(
                "A counterbalanced visit needs at least two forms. Choose them, or give the visit one protocol."
                    .to_owned()
                    .into(),
            );
        }
        if let Some(missing) = self
            .protocol_names()
            .find(|name| !self.protocols.contains_key(*name))
        {
            return Err(format!(
                "The study has no protocol {}. Choose another.",
                quoted(missing)
            )
            .into());
        }
        if self.visits.iter().any(|visit| visit.day > Some(LATEST_DAY)) {
            return Err(format!(
                "A visit can be at most {LATEST_DAY} days after the first. Check the days."
            )
            .into());
        }
        self.allocation
            .iter()
            .try_for_each(|allocation| self.check_allocation(allocation))
    }

    fn check_allocation(&self, allocation: &Allocation) -> Result<()> {
        let Allocation {
            block_sizes,
            ratio,
            stratify_by,
            ..
        } = allocation;
        let is_sound = |number: &u32| (1..=LARGEST_BLOCK).contains(number);
        let refusal = if self.groups.len() < 2 {
            "Allocation needs at least two groups. Name them, or turn allocation off.".into()
        } else if !ratio.is_empty()
            && (ratio.len() != self.groups.len() || !ratio.iter().all(is_sound))
        {
            format!(
                "The ratio needs one number from 1 up for each of the {} groups. Correct it, or leave it out.",
                self.groups.len()
            )
        } else if let round = self.group_round().len() as u32
            && (block_sizes.is_empty()
                || block_sizes
                    .iter()
                    .any(|size| !is_sound(size) || size % round != 0))
        {
            format!(
                "Each block size must be a multiple of {round}, up to {LARGEST_BLOCK}. Try {round} and {}.",
                2 * round
            )
        } else if let Some(unknown) = stratify_by
            .iter()
            .find(|name| !self.possible_strata().any(|known| known == *name))
        {
            format!(
                "{} cannot stratify. Use sex, handedness, or a participant's field that is a choice.",
                quoted(unknown)
            )
        } else {
            return Ok(());
        };
        Err(refusal.into())
    }

    pub(crate) fn possible_strata(&self) -> impl Iterator<Item = &str> {
        let own = self
            .fields_per(Per::Participant)
            .filter(|field| field.kind == FieldKind::Choice);
        STRATIFYING_DETAILS
            .into_iter()
            .chain(own.map(|field| field.name.as_str()))
    }

    /// The smallest balanced block: each group as often as the ratio says.
    pub(super) fn group_round(&self) -> Vec<&str> {
        let share = |place| {
            self.allocation
                .as_ref()
                .and_then(|rule| rule.ratio.get(place))
                .map_or(1, |&share| share as usize)
        };
        self.groups
            .iter()
            .enumerate()
            .flat_map(|(place, group)| std::iter::repeat_n(group.as_str(), share(place)))
            .collect()
    }

    /// Whether both would draw the same groups from the same seeds.
    pub(crate) fn allocates_like(&self, other: &Self) -> bool {
        let rule = |design: &Self| {
            design
                .allocation
                .clone()
                .map(|rule| (rule.block_sizes, rule.stratify_by))
        };
        self.group_round() == other.group_round() && rule(self) == rule(other)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.allocation
            .as_ref()
            .is_some_and(|allocation| allocation.closed)
    }

    pub(crate) fn is_counterbalanced(&self) -> bool {
        self.visits
            .iter()
            .any(|visit| visit.protocol == COUNTERBALANCED)
    }

    /// Every protocol that a visit could be given.
    pub(crate) fn protocol_names(&self) -> impl Iterator<Item = &String> {
        self.visits
            .iter()
            .map(|visit| &visit.protocol)
            .filter(|name| *name != COUNTERBALANCED)
            .chain(&self.forms)
    }

    pub(crate) fn fields_per(&self, per: Per) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.per == per)
    }

    /// Whether a stored answer belongs to one of its fields, and is a value of it.
    pub(crate) fn can_hold(&self, visit: &str, field: &str, value: &str) -> bool {
        let mut fields = self.fields_per(if visit.is_empty() {
            Per::Participant
        } else {
            Per::Visit
        });
        field == MISSED
            || fields
                .any(|own| own.name == field && own.value(value).is_ok_and(|tidy| tidy == value))
    }

    pub(crate) fn visit(&self, name: &str) -> Option<&Visit> {
        let wanted = folded(name.trim());
        self.visits
            .iter()
            .find(|visit| folded(&visit.name) == wanted)
    }

    /// A group as the study spells it. A study that lists no groups takes any.
    pub(crate) fn group(&self, typed: &str) -> Result<String> {
        let typed = composed(&label("group", typed)?);
        let listed = self
            .groups
            .iter()
            .find(|group| folded(group) == folded(&typed))
            .cloned();
        listed
            .or(self.groups.is_empty().then(|| typed.clone()))
            .ok_or_else(|| {
                format!(
                    "The study has no group {}. Use one of {}.",
                    quoted(&typed),
                    self.groups.join(", ")
                )
                .into()
            })
    }

    /// A visit's protocol, for someone with this order of forms. Once all are used, the order starts again.
    pub(crate) fn protocol_of(&self, visit: &Visit, form_order: &[String]) -> Result<Protocol> {
        let earlier = self
            .visits
            .iter()
            .take_while(|other| other.name != visit.name);
        let turn = earlier
            .filter(|other| other.protocol == COUNTERBALANCED)
            .count()
            % form_order.len().max(1);
        let name = if visit.protocol == COUNTERBALANCED {
            form_order.get(turn)
        } else {
            Some(&visit.protocol)
        };
        let (name, text) = name
            .and_then(|name| self.protocols.get_key_value(name))
            .ok_or_else(|| {
                format!(
                    "The study has no protocol for the visit {}. Check its design.",
                    quoted(&visit.name)
                )
            })?;
        Ok(Protocol::parse(name, text)?)
    }
}
