//! Lists the audit trail.

use std::path::Path;

use crate::actions::{Database, audit};
use crate::error::Result;
use crate::files;
use crate::formats::export::{AuditRow, write_audit_rows};
use crate::store::AuditEntry;

pub(crate) fn list_audit_trail(database: &Database) -> Result<Vec<AuditRow>> {
    let trail = audit::trail(database)?;
    Ok(trail.into_iter().map(AuditRow::from).collect())
}

/// Writes the audit trail to a new CSV file.
pub(crate) fn save_audit_trail(database: &Database, path: &Path) -> Result<()> {
    let rows = list_audit_trail(database)?;
    files::write_new(path, |file| write_audit_rows(file, &rows))
}

impl From<AuditEntry> for AuditRow {
    fn from(entry: AuditEntry) -> Self {
        Self {
            made_at: entry.made_at,
            account: entry.account,
            session_uid: entry.session_uid,
            change: entry.change,
            reason: entry.reason,
        }
    }
}
