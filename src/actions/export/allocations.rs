//! Lists a study's assignments, and checks each by drawing it again from its seed.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use hanoi_core::text::{counted, quoted};

use crate::actions::Database;
use crate::actions::audit::{self, AuditKind, Change};
use crate::error::{ExportError, Result};
use crate::files;
use crate::formats::export::{AllocationRow, write_allocations};
use crate::research::study::{AllocationKind, Study};
use crate::store::Assignment;

/// Whether a list shows the groups of a blinded study. Showing them is noted in the audit trail.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BlindedGroups {
    Hidden,
    Shown,
}

impl BlindedGroups {
    pub(crate) fn shown_if(is_asked_for: bool) -> Self {
        if is_asked_for {
            Self::Shown
        } else {
            Self::Hidden
        }
    }
}

pub(crate) struct AllocationAudit {
    rows: Vec<AllocationRow>,
}

impl AllocationAudit {
    /// An error if any assignment is not what its seed gives.
    pub(crate) fn verdict(&self) -> Result<String> {
        let count = self.rows.iter().filter(|row| !row.is_reproduced).count();
        if count > 0 {
            return Err(ExportError::AssignmentsNotReproduced { count }.into());
        }
        let assignments = counted(self.rows.len(), "assignment");
        Ok(format!(
            "Drew {assignments} again from their seeds, and all came out the same."
        ))
    }

    /// Writes the list as CSV.
    pub(crate) fn write(&self, out: impl Write) -> io::Result<()> {
        write_allocations(out, &self.rows)
    }
}

/// The groups of a blinded study stay hidden.
pub(crate) fn audit_allocations(database: &Database, study: &Study) -> Result<AllocationAudit> {
    draw_again(database, study, BlindedGroups::Hidden)
}

fn draw_again(
    database: &Database,
    study: &Study,
    groups: BlindedGroups,
) -> Result<AllocationAudit> {
    let design = &study.design;
    let mut used_places = HashSet::new();
    let mut rows = Vec::new();
    for assignment in database.store().allocations().of_study(study.id)? {
        let drawn_again = assignment.sequence.draw(design, assignment.position);
        let is_same = drawn_again.as_ref() == Some(&assignment.value);
        // A database that was copied hands out the same places twice.
        let place = (assignment.sequence.clone(), assignment.position);
        let is_reproduced = is_same && used_places.insert(place);

        let mut row = unredacted_row(assignment, is_reproduced);
        if !design.is_allocation_closed() {
            // The seed would tell the assignments that are still to come.
            row.seed = None;
        }
        if design.is_blinded && groups == BlindedGroups::Hidden {
            hide_group(&mut row);
        }
        rows.push(row);
    }
    Ok(AllocationAudit { rows })
}

/// Writes the list to a new CSV file.
pub(crate) fn save_allocations(
    database: &Database,
    study: &Study,
    groups: BlindedGroups,
    path: &Path,
) -> Result<()> {
    files::check_unused(path)?;
    let audit = list_allocations(database, study, groups)?;
    files::write_new(path, |file| audit.write(file))
}

/// Like `audit_allocations`, for a list that is taken out of the program.
pub(crate) fn list_allocations(
    database: &Database,
    study: &Study,
    groups: BlindedGroups,
) -> Result<AllocationAudit> {
    let name = quoted(&study.design.name);
    let words = if study.design.is_blinded && groups == BlindedGroups::Shown {
        format!("Listed the allocations of the blinded study {name}")
    } else {
        format!("Took a list of the allocations of the study {name}")
    };
    audit::record_handing_over(database, &Change::new(AuditKind::DataOut, words))?;
    draw_again(database, study, groups)
}

fn unredacted_row(assignment: Assignment, is_reproduced: bool) -> AllocationRow {
    AllocationRow {
        participant: assignment.code,
        site: assignment.site,
        kind: assignment.sequence.kind,
        stratum: Some(assignment.sequence.stratum),
        assignment: Some(assignment.value),
        made_at: assignment.made_at,
        seed: Some(assignment.sequence.seed),
        position: Some(assignment.position.into()),
        is_reproduced,
    }
}

/// Removes everything from which the participant's group could be worked out.
fn hide_group(row: &mut AllocationRow) {
    row.seed = None;
    match row.kind {
        AllocationKind::Group => row.assignment = None,
        AllocationKind::Forms => {
            // Orders of forms are drawn within each group, so these would tell who shares one.
            row.stratum = None;
            row.position = None;
        }
    }
}
