//! Writing and reading the audit trail.

use chrono::SecondsFormat;

use super::{Database, sessions};
use crate::error::Result;
use crate::platform::{account_name, new_uid, wall_time};
use crate::research::study::SessionInfo;
use crate::store::AuditStamp;
pub(crate) use crate::store::{AuditEntry, Change};

/// The whole trail, the oldest entry first.
pub(crate) fn trail(database: &Database) -> Result<Vec<AuditEntry>> {
    database.store().audit_log().all()
}

/// The oldest entry first.
pub(crate) fn of_session(database: &Database, session: &SessionInfo) -> Result<Vec<AuditEntry>> {
    let store = database.store();
    store.snapshot(|| {
        let session = sessions::as_now_stored(database, session)?;
        store.audit_log().of_session(session.id)
    })
}

/// Call this in the transaction that makes the change.
pub(super) fn record(database: &Database, change: &Change) -> Result<()> {
    database.store().audit_log().append(change, &stamp())
}

pub(super) fn stamp() -> AuditStamp {
    AuditStamp {
        uid: new_uid(),
        made_at: now_rfc3339(),
        account: account_name(),
    }
}

/// The time to the second, as the trail and the allocations store it.
pub(super) fn now_rfc3339() -> String {
    wall_time().to_rfc3339_opts(SecondsFormat::Secs, false)
}
