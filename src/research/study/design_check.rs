//! Checking that a design can be run.

use std::collections::HashSet;

use super::names::comparison_key;
use super::{Allocation, Design, checked_name};
use crate::error::{Result, StudyError};

pub(crate) const MAX_VISITS: usize = 500;
const MAX_GROUPS: usize = 100;
const MAX_FIELDS: usize = 200;
const MAX_FORMS: usize = 12;
const MAX_BLOCK_SIZE: u32 = 1000;
const MAX_VISIT_DAY: u32 = 36_500;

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
        if let Some(allocation) = &self.allocation {
            self.check_allocation(allocation)?;
        }
        Ok(())
    }

    fn check_visits(&self) -> Result<(), StudyError> {
        if self.is_counterbalanced() && self.forms.len() < 2 {
            return Err(StudyError::TooFewForms);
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
