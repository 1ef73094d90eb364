//! Importing files: all of a file or none of it, and nothing new the second time.

mod roster;
mod roster_report;
mod roster_row;
mod scoring;
mod session;
mod sessions;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use hanoi_core::text::{bounded_lines, quoted};

pub(crate) use roster::{import_roster, preview_roster};
pub(crate) use roster_report::{RosterReport, RowEffect};
pub(crate) use scoring::{save_scores, score_moves_file};
pub(crate) use sessions::import_moves;

use super::{Database, studies};
use crate::error::import::ImportWarning;
use crate::error::{Error, ImportError, Result};
use crate::formats::import::DateOrder;
use crate::research::study::{Design, Study};

/// Which file to import, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ImportRequest {
    pub(crate) file: PathBuf,
    /// The study to import into. It is started if it does not exist.
    pub(crate) study: Option<String>,
    /// None lets the file settle it.
    pub(crate) date_order: Option<DateOrder>,
    /// Whether a roster's values replace stored ones that differ.
    pub(crate) can_overwrite: bool,
    /// The headings of those columns of a roster that become fields of the study.
    pub(crate) kept_headings: Vec<String>,
}

/// The study that some data go into, if any.
#[derive(Default)]
pub(super) struct TargetStudy {
    pub(super) study: Option<Study>,
    /// If the study has just been started, a sentence that says so, and a space. Otherwise empty.
    pub(super) notice: String,
}

pub(super) fn find_or_start_study(database: &Database, name: Option<&str>) -> Result<TargetStudy> {
    let Some(name) = name else {
        return Ok(TargetStudy::default());
    };
    if let Some(study) = studies::find(database, name)? {
        return Ok(TargetStudy {
            study: Some(study),
            notice: String::new(),
        });
    }
    Ok(TargetStudy {
        study: Some(studies::save(database, None, &Design::named(name))?),
        notice: format!("Started the study {}. ", quoted(name.trim())),
    })
}

/// Returned from a transaction, this also rolls back the rows that had no fault.
fn nothing_imported(faults: Error) -> Error {
    let cause = Box::new(faults);
    ImportError::NothingImported { cause }.into()
}

fn with_warnings(summary: &str, warnings: &[ImportWarning]) -> String {
    if warnings.is_empty() {
        summary.into()
    } else {
        format!("{summary}\n{}", bounded_lines(warnings.iter()))
    }
}
