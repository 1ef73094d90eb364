//! Checking that a design can be run.

use std::collections::HashSet;

use super::names::comparison_key;
use super::web_address::is_web_address;
use super::{Allocation, COUNTERBALANCED, Design, Visit, checked_name};
use crate::error::study::VisitFault;
use crate::error::{Result, StudyError, WebError};

pub(crate) const MAX_VISITS: usize = 500;
const MAX_GROUPS: usize = 100;
const MAX_FIELDS: usize = 200;
const MAX_FORMS: usize = 12;
const MAX_BLOCK_SIZE: u32 = 1000;
const MAX_VISIT_DAY: u32 = 36_500;
const MAX_WAIT_HOURS: u32 = 10_000;
const MAX_INFORMATION_CHARS: usize = 20_000;

impl Design {
    /// Returns the first fault of the design, if it has one.
    pub(crate) fn check(&self) -> Result<()> {
        checked_name("study's name", &self.name)?;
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
        for field in &self.fields {
            field.check()?;
        }
        self.check_visits()?;
        self.check_texts_for_home()?;
        if let Some(allocation) = &self.allocation {
            self.check_allocation(allocation)?;
        }
        Ok(())
    }

    fn check_texts_for_home(&self) -> Result<(), WebError> {
        if self.information.chars().count() > MAX_INFORMATION_CHARS {
            let max_chars = MAX_INFORMATION_CHARS;
            return Err(WebError::InformationTooLong { max_chars });
        }
        if !self.finish_url.is_empty() && !is_web_address(&self.finish_url) {
            let typed = self.finish_url.clone();
            return Err(WebError::NotAFinishUrl { typed });
        }
        Ok(())
    }

    fn check_visits(&self) -> Result<(), StudyError> {
        if self.is_counterbalanced() && self.forms.len() < 2 {
            return Err(StudyError::TooFewForms);
        }
        for visit in &self.visits {
            check_wait(visit)?;
            self.check_groups_of(visit)?;
        }
        for name in self.protocol_names() {
            if !self.protocols.contains_key(name) {
                return Err(StudyError::UnknownProtocol { name: name.clone() });
            }
        }
        let mut days = self.visits.iter().filter_map(|visit| visit.day);
        if days.any(|day| day > MAX_VISIT_DAY) {
            return Err(StudyError::VisitTooLate {
                max_day: MAX_VISIT_DAY,
            });
        }
        Ok(())
    }

    fn check_groups_of(&self, visit: &Visit) -> Result<(), StudyError> {
        let fault = |cause| StudyError::Visit {
            visit: visit.name.clone(),
            cause,
        };
        if !visit.depends_on_group() {
            if visit.protocol.is_empty() {
                return Err(fault(VisitFault::NoProtocol));
            }
            return Ok(());
        }
        if self.is_blinded {
            return Err(fault(VisitFault::RevealsGroup));
        }
        let mut protocols = visit.protocols_by_group.values();
        if visit.is_counterbalanced() || protocols.any(|name| name == COUNTERBALANCED) {
            return Err(fault(VisitFault::CounterbalancedByGroup));
        }
        for group in visit.groups.iter().chain(visit.protocols_by_group.keys()) {
            if !self.groups.contains(group) {
                return Err(fault(VisitFault::UnknownGroup {
                    group: group.clone(),
                    groups: self.groups.clone(),
                }));
            }
        }
        for group in self.groups.iter().cloned() {
            if !visit.is_for(Some(&group)) {
                if visit.protocols_by_group.contains_key(&group) {
                    return Err(fault(VisitFault::ProtocolForAbsentGroup { group }));
                }
            } else if visit.protocol_for(Some(&group)).is_empty() {
                return Err(fault(VisitFault::NoProtocolForGroup { group }));
            }
        }
        Ok(())
    }

    fn check_allocation(&self, allocation: &Allocation) -> Result<(), StudyError> {
        let group_count = self.groups.len();
        if group_count < 2 {
            return Err(StudyError::TooFewGroups);
        }

        let ratio = &allocation.ratio;
        let ratio_fits = ratio.len() == group_count && ratio.iter().copied().all(fits_in_a_block);
        if !ratio.is_empty() && !ratio_fits {
            return Err(StudyError::InvalidRatio { group_count });
        }

        let smallest = self.smallest_balanced_block().len() as u32;
        let is_valid_size = |&size: &u32| fits_in_a_block(size) && size.is_multiple_of(smallest);
        if allocation.block_sizes.is_empty() || !allocation.block_sizes.iter().all(is_valid_size) {
            return Err(StudyError::InvalidBlockSize {
                smallest,
                largest: MAX_BLOCK_SIZE,
            });
        }

        for factor in &allocation.stratify_by {
            if !self.stratification_factors().any(|known| known == factor) {
                return Err(StudyError::UnknownStratificationFactor {
                    factor: factor.clone(),
                });
            }
        }
        Ok(())
    }
}

fn check_wait(visit: &Visit) -> Result<(), StudyError> {
    let Some(minutes) = visit.wait_minutes() else {
        return Ok(());
    };
    let cause = if visit.day.is_some() {
        VisitFault::DayAndWait
    } else if !(0.0..=f64::from(60 * MAX_WAIT_HOURS)).contains(&minutes) {
        VisitFault::WaitOutOfRange {
            max_hours: MAX_WAIT_HOURS,
        }
    } else {
        return Ok(());
    };
    let visit = visit.name.clone();
    Err(StudyError::Visit { visit, cause })
}

fn fits_in_a_block(count: u32) -> bool {
    (1..=MAX_BLOCK_SIZE).contains(&count)
}

/// Checks one of the design's lists. `what` is the word for one of its items.
fn check_names<'a>(
    what: &'static str,
    max: usize,
    names: impl ExactSizeIterator<Item = &'a String>,
) -> Result<()> {
    if names.len() > max {
        return Err(StudyError::ListTooLong { what, max }.into());
    }
    let mut seen = HashSet::new();
    for name in names {
        let trimmed = checked_name(&format!("name of a {what}"), name)?;
        if trimmed != *name {
            let name = name.clone();
            return Err(StudyError::NameNotTrimmed { what, name }.into());
        }
        if !seen.insert(comparison_key(name)) {
            let name = name.clone();
            return Err(StudyError::DuplicateName { what, name }.into());
        }
    }
    Ok(())
}
