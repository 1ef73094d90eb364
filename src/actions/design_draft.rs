//! A study's design as it is being typed. Numbers and lists stay text until it is saved.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use hanoi_core::protocol::{self, DEFAULT_PROTOCOL};
use hanoi_core::text::{comma_list, snake_case};

use crate::error::study::VisitFault;
use crate::error::{Result, StudyError};
use crate::research::study::{
    Allocation, COUNTERBALANCED, DEFAULT_VISIT, Design, Field, FieldKind, MAX_FIELD_NAME_CHARS,
    Per, Visit, parse_number,
};

#[derive(Clone, PartialEq)]
pub(crate) struct DesignDraft {
    pub(crate) name: String,
    pub(crate) groups: TypedList,
    pub(crate) is_blinded: bool,
    pub(crate) keeps_first_release: bool,
    pub(crate) information: String,
    pub(crate) finish_url: String,
    pub(crate) allocation: Option<AllocationDraft>,
    pub(crate) visits: Vec<VisitDraft>,
    pub(crate) forms: Vec<String>,
    pub(crate) fields: Vec<FieldDraft>,
    /// Each protocol's text by its name.
    pub(crate) protocols: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct AllocationDraft {
    pub(crate) block_sizes: String,
    pub(crate) ratio: String,
    pub(crate) stratify_by: Vec<String>,
    pub(crate) is_on_request: bool,
    pub(crate) is_closed: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct VisitDraft {
    pub(crate) name: String,
    pub(crate) protocol: String,
    /// A day such as `28`, or a wait such as `90 min` or `12 h`.
    pub(crate) due: String,
    /// The groups that do not get `protocol`, with what they get instead. `None` is no such visit.
    pub(crate) exceptions: BTreeMap<String, Option<String>>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct FieldDraft {
    /// The exported column's name. If it is left empty, it is made from the label.
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) per: Per,
    pub(crate) kind: FieldKind,
    pub(crate) choices: TypedList,
}

/// Names with commas between them.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct TypedList {
    pub(crate) text: String,
    original_names: Vec<String>,
}

impl DesignDraft {
    pub(crate) fn new(design: Design) -> Self {
        let draft_of = |visit| VisitDraft::new(visit, &design.groups);
        let visits = design.visits.into_iter().map(draft_of).collect();
        Self {
            name: design.name,
            groups: TypedList::new(design.groups),
            is_blinded: design.is_blinded,
            keeps_first_release: design.keeps_first_release,
            information: design.information,
            finish_url: design.finish_url,
            allocation: design.allocation.map(AllocationDraft::new),
            visits,
            forms: design.forms,
            fields: design.fields.into_iter().map(FieldDraft::new).collect(),
            protocols: design.protocols,
        }
    }

    /// Returns the checked design, or its first fault.
    pub(crate) fn to_design(&self) -> Result<Design> {
        let groups = self.groups.names();
        let visits = self.visits.iter().map(|visit| visit.to_visit(&groups));
        let mut design = Design {
            name: self.name.clone(),
            groups: self.groups.names(),
            is_blinded: self.is_blinded,
            keeps_first_release: self.keeps_first_release,
            information: self.information.clone(),
            finish_url: self.finish_url.trim().into(),
            forms: Vec::new(),
            allocation: None,
            visits: visits.collect::<Result<_>>()?,
            fields: self.fields.iter().map(FieldDraft::to_field).collect(),
            protocols: self.protocols.clone(),
        };
        if let Some(allocation) = &self.allocation {
            design.allocation = Some(allocation.to_allocation(&self.stratification_factors())?);
        }
        if design.is_counterbalanced() {
            design.forms = self.forms.clone();
        }
        copy_built_in_protocols(&mut design);
        design.check()?;
        Ok(design)
    }

    pub(crate) fn is_counterbalanced(&self) -> bool {
        let mut visits = self.visits.iter();
        visits.any(|visit| visit.protocol == COUNTERBALANCED)
    }

    /// The built-in protocols, and then the study's own.
    pub(crate) fn available_protocols(&self) -> Vec<String> {
        let mut names: Vec<String> = protocol::built_in_names().map(String::from).collect();
        for name in self.protocols.keys() {
            if protocol::built_in_text(name).is_none() {
                names.push(name.clone());
            }
        }
        names
    }

    /// What allocation could be stratified by, given the fields as they are now.
    pub(crate) fn stratification_factors(&self) -> Vec<String> {
        let design = Design {
            fields: self.fields.iter().map(FieldDraft::to_field).collect(),
            ..Design::default()
        };
        design.stratification_factors().map(String::from).collect()
    }

    /// Suggests equal groups, in blocks that hold each group once or twice.
    pub(crate) fn add_allocation(&mut self) {
        let group_count = self.groups.names().len().max(2);
        self.allocation = Some(AllocationDraft {
            block_sizes: format!("{group_count}, {}", 2 * group_count),
            ..AllocationDraft::new(Allocation::default())
        });
    }

    /// The visit continues the last one's numbering, and has its protocols and groups.
    pub(crate) fn add_visit(&mut self) {
        let mut visit = VisitDraft {
            name: DEFAULT_VISIT.into(),
            protocol: DEFAULT_PROTOCOL.into(),
            due: String::new(),
            exceptions: BTreeMap::new(),
        };
        if let Some(last) = self.visits.last() {
            visit.name = next_numbered_name(&last.name).unwrap_or_default();
            visit.protocol = last.protocol.clone();
            visit.exceptions = last.exceptions.clone();
        }
        self.visits.push(visit);
    }

    pub(crate) fn add_field(&mut self) {
        self.fields.push(FieldDraft {
            name: String::new(),
            label: String::new(),
            per: Per::Visit,
            kind: FieldKind::Number,
            choices: TypedList::default(),
        });
    }
}

impl AllocationDraft {
    fn new(allocation: Allocation) -> Self {
        Self {
            block_sizes: join_numbers(&allocation.block_sizes, ", "),
            ratio: join_numbers(&allocation.ratio, ":"),
            stratify_by: allocation.stratify_by,
            is_on_request: allocation.is_on_request,
            is_closed: allocation.is_closed,
        }
    }

    fn to_allocation(&self, available_factors: &[String]) -> Result<Allocation> {
        // A factor whose field has been removed has no checkbox left to untick.
        let mut stratify_by = self.stratify_by.clone();
        stratify_by.retain(|factor| available_factors.contains(factor));
        Ok(Allocation {
            block_sizes: parse_numbers("the block sizes", &self.block_sizes)?,
            ratio: parse_numbers("the ratio", &self.ratio)?,
            stratify_by,
            is_on_request: self.is_on_request,
            is_closed: self.is_closed,
        })
    }
}

impl VisitDraft {
    fn new(visit: Visit, groups: &[String]) -> Self {
        let mut exceptions = BTreeMap::new();
        for group in groups {
            if !visit.is_for(Some(group)) {
                exceptions.insert(group.clone(), None);
            } else if let Some(own) = visit.protocols_by_group.get(group) {
                exceptions.insert(group.clone(), Some(own.clone()));
            }
        }
        Self {
            due: due_text(&visit),
            name: visit.name,
            protocol: visit.protocol,
            exceptions,
        }
    }

    fn to_visit(&self, groups: &[String]) -> Result<Visit> {
        let mut visit = Visit {
            name: self.name.trim().into(),
            protocol: self.protocol.clone(),
            ..parse_due(&self.due)?
        };
        let fault = |cause| StudyError::Visit {
            visit: self.name.clone(),
            cause,
        };
        let mut attending = groups.to_vec();
        for (group, protocol) in &self.exceptions {
            // Dropping it silently would give a renamed group visits that it was never to have.
            if !groups.contains(group) {
                let group = group.clone();
                return Err(fault(VisitFault::RenamedGroup { group }).into());
            }
            match protocol {
                Some(own) => _ = visit.protocols_by_group.insert(group.clone(), own.clone()),
                None => attending.retain(|other| other != group),
            }
        }
        if attending.len() < groups.len() {
            if attending.is_empty() {
                return Err(fault(VisitFault::ForNobody).into());
            }
            visit.groups = attending;
        }
        Ok(visit)
    }
}

impl FieldDraft {
    fn new(field: Field) -> Self {
        Self {
            name: field.name,
            label: field.label,
            per: field.per,
            kind: field.kind,
            choices: TypedList::new(field.choices),
        }
    }

    /// The name as typed, or else one made from the label.
    pub(crate) fn column_name(&self) -> String {
        let typed = self.name.trim();
        if !typed.is_empty() || self.label.trim().is_empty() {
            return typed.into();
        }
        let from_label = snake_case(&self.label);
        let shortened: String = from_label.chars().take(MAX_FIELD_NAME_CHARS).collect();
        shortened.trim_end_matches('_').into()
    }

    fn to_field(&self) -> Field {
        let choices = match self.kind {
            FieldKind::Choice => self.choices.names(),
            _ => Vec::new(),
        };
        Field {
            name: self.column_name(),
            label: self.label.clone(),
            per: self.per,
            kind: self.kind,
            choices,
        }
    }
}

impl TypedList {
    fn new(names: Vec<String>) -> Self {
        Self {
            text: names.join(", "),
            original_names: names,
        }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        // A name from a study file may hold a comma, so an untouched list is not split.
        if self.text == self.original_names.join(", ") {
            return self.original_names.clone();
        }
        comma_list(&self.text)
    }
}

/// A copy that the study already has is kept, so that a later release does not change it.
fn copy_built_in_protocols(design: &mut Design) {
    let names: Vec<String> = design.protocol_names().cloned().collect();
    for name in names {
        if let Some(text) = protocol::built_in_text(&name) {
            design.protocols.entry(name).or_insert(text);
        }
    }
}

/// Gives `week8` after `week7`, and nothing after a name that does not end in a number.
fn next_numbered_name(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number: u32 = name[stem.len()..].parse().ok()?;
    Some(format!("{stem}{}", u64::from(number) + 1))
}

fn join_numbers(numbers: &[u32], separator: &str) -> String {
    let texts: Vec<String> = numbers.iter().map(u32::to_string).collect();
    texts.join(separator)
}

fn parse_numbers(what: &'static str, typed: &str) -> Result<Vec<u32>> {
    let parts = typed.split([',', ':', ' ']).filter(|part| !part.is_empty());
    let numbers: Result<Vec<u32>, _> = parts.map(str::parse).collect();
    let typed = typed.into();
    numbers.map_err(|_| StudyError::NotWholeNumbers { what, typed }.into())
}

fn due_text(visit: &Visit) -> String {
    match (visit.after_hours, visit.wait(), visit.day) {
        (Some(hours), ..) if visit.after_minutes.is_none() => format!("{hours} h"),
        (_, Some(wait), _) => format!("{} min", wait.num_minutes()),
        (.., Some(day)) => format!("day {day}"),
        _ => String::new(),
    }
}

/// A visit that has nothing but the time when it is due.
fn parse_due(typed: &str) -> Result<Visit> {
    let text = typed.trim().to_lowercase();
    let number = text.trim_matches(|letter: char| letter.is_alphabetic() || letter.is_whitespace());
    let unit = text.replacen(number, "", 1);
    let mut visit = Visit::default();
    match unit.trim() {
        "" | "d" | "day" | "days" => visit.day = number.parse().ok(),
        "min" | "mins" | "minute" | "minutes" => visit.after_minutes = number.parse().ok(),
        "h" | "hr" | "hrs" | "hour" | "hours" => visit.after_hours = parse_number(number),
        _ => {}
    }
    if visit == Visit::default() && !text.is_empty() {
        let typed = typed.into();
        return Err(StudyError::NotADay { typed }.into());
    }
    Ok(visit)
}
