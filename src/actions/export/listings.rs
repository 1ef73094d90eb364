//! Lists the sessions, and the audit trail.

use std::path::Path;

use hanoi_core::text::counted;

use crate::actions::audit::{self, AuditEntry, AuditFilter, AuditKind, Change};
use crate::actions::{Database, sessions};
use crate::error::Result;
use crate::files;
use crate::formats::export::{AuditRow, write_audit_rows};
use crate::research::study::SessionInfo;

/// The sessions of the study that is named, or else all, to be printed.
pub(crate) fn list_sessions(
    database: &Database,
    study_name: Option<&str>,
) -> Result<Vec<SessionInfo>> {
    let sessions = sessions::all(database, study_name)?;
    let description = format!("Listed {}", counted(sessions.len(), "session"));
    audit::record_handing_over(database, &Change::new(AuditKind::DataOut, description))?;
    Ok(sessions)
}

pub(crate) fn list_audit_trail(database: &Database) -> Result<Vec<AuditRow>> {
    let change = Change::new(AuditKind::DataOut, "Listed the audit trail");
    audit::record_handing_over(database, &change)?;
    audit_rows(database, &AuditFilter::default())
}

fn audit_rows(database: &Database, filter: &AuditFilter) -> Result<Vec<AuditRow>> {
    let mut trail = audit::trail(database)?;
    trail.retain(|entry| filter.passes(entry));
    Ok(trail.into_iter().map(AuditRow::from).collect())
}

/// Writes the entries that pass the filter to a new CSV file.
pub(crate) fn save_audit_trail(
    database: &Database,
    filter: &AuditFilter,
    path: &Path,
) -> Result<()> {
    files::check_unused(path)?;
    let change = Change::new(AuditKind::DataOut, "Saved the audit trail");
    audit::record_ahead(database, &change, || {
        let rows = audit_rows(database, filter)?;
        files::write_new(path, |file| write_audit_rows(file, &rows))
    })
}

impl From<AuditEntry> for AuditRow {
    fn from(entry: AuditEntry) -> Self {
        Self {
            made_at: entry.stamp.made_at,
            account: entry.stamp.account,
            session_uid: entry.session_uid,
            change: entry.change,
            reason: entry.reason,
            examiner: entry.stamp.examiner,
            kind: entry.kind.name(),
            before: entry.before,
            participant: entry.present_code,
            is_merged: entry.stamp.is_merged,
            chain_sha256: entry.chain_sha256,
        }
    }
}
