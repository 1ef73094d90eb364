//! The audit trail: one entry for each deliberate change to what was recorded.

use rusqlite::{Params, Row, params};

use super::Store;
use crate::error::Result;
use crate::research::study::{ParticipantId, SessionId};

const SELECT: &str = include_str!("sql/select_audit.sql");

/// What was changed, and why.
#[derive(Default)]
pub(crate) struct Change {
    pub(crate) session: Option<SessionId>,
    /// Those whom the description names, so that erasing them can remove it.
    pub(crate) participants: [Option<ParticipantId>; 2],
    pub(crate) description: String,
    pub(crate) reason: String,
}

impl Change {
    /// A change whose description names no participant.
    pub(crate) fn new(description: String) -> Self {
        Self {
            description,
            ..Self::default()
        }
    }

    pub(crate) fn of(participant: ParticipantId, description: String) -> Self {
        Self {
            participants: [Some(participant), None],
            ..Self::new(description)
        }
    }
}

/// Who made a change and when, with a random id for its entry.
pub(crate) struct AuditStamp {
    pub(crate) uid: String,
    /// In RFC 3339.
    pub(crate) made_at: String,
    pub(crate) account: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AuditEntry {
    pub(crate) uid: String,
    pub(crate) participants: [Option<ParticipantId>; 2],
    pub(crate) session_uid: Option<String>,
    /// In RFC 3339.
    pub(crate) made_at: String,
    pub(crate) account: String,
    pub(crate) change: String,
    pub(crate) reason: String,
}

pub(crate) struct AuditLog<'a> {
    pub(super) store: &'a Store,
}

impl AuditLog<'_> {
    /// Does nothing if an entry with the stamp's id is there already, as in a repeated merge.
    pub(crate) fn append(&self, change: &Change, stamp: &AuditStamp) -> Result<()> {
        let values = params![
            stamp.uid,
            stamp.made_at,
            stamp.account,
            change.session.map(|session| session.0),
            change.participants[0].map(|participant| participant.0),
            change.participants[1].map(|participant| participant.0),
            change.description,
            change.reason
        ];
        self.store
            .execute(include_str!("sql/insert_audit.sql"), values)
    }

    /// Whether this trail has every entry that another database has about one of its sessions.
    pub(crate) fn has_seen(&self, other: &Store, their_session: SessionId) -> Result<bool> {
        for entry in other.audit_log().of_session(their_session)? {
            if !self
                .store
                .exists("SELECT 1 FROM audit WHERE uid = ?1", [entry.uid])?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The oldest first.
    pub(crate) fn all(&self) -> Result<Vec<AuditEntry>> {
        self.select("true", [])
    }

    /// The oldest first.
    pub(crate) fn of_session(&self, session: SessionId) -> Result<Vec<AuditEntry>> {
        self.select("session_id = ?1", [session.0])
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<AuditEntry>> {
        let query = format!("{SELECT} WHERE {condition} ORDER BY unixepoch(made_at), a.id");
        self.store.rows(&query, values, read_entry)
    }
}

fn read_entry(row: &Row<'_>) -> rusqlite::Result<AuditEntry> {
    let participant: Option<i64> = row.get(1)?;
    let other_participant: Option<i64> = row.get(2)?;
    Ok(AuditEntry {
        uid: row.get(0)?,
        participants: [
            participant.map(ParticipantId),
            other_participant.map(ParticipantId),
        ],
        session_uid: row.get(3)?,
        made_at: row.get(4)?,
        account: row.get(5)?,
        change: row.get(6)?,
        reason: row.get(7)?,
    })
}
