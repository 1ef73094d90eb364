//! The audit trail: one entry for each thing that was done to the data, or with them.

use hanoi_core::named_enum;
use rusqlite::{Params, Row, params};

use super::Store;
use crate::error::Result;
use crate::research::study::{ParticipantId, SessionId, SessionInfo};

const SELECT: &str = include_str!("sql/select_audit.sql");

named_enum! {
    AuditKind {
        /// A participant or a study was added, changed or erased.
        Record = "record",
        /// The value before is a group, which a blind hides.
        Group = "group",
        Session = "session",
        /// A session was moved, marked or chosen. A merge tells by these which side is ahead.
        Filing = "filing",
        DataIn = "data-in",
        DataOut = "data-out",
        Setting = "setting",
        /// Unlocking, passphrases and the PIN.
        Access = "access",
    }
}

/// What was done, and why.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) kind: AuditKind,
    pub(crate) session: Option<SessionId>,
    /// Those whom the entry names, so that erasing them can remove it.
    pub(crate) participants: [Option<ParticipantId>; 2],
    pub(crate) description: String,
    /// What was replaced or removed.
    pub(crate) before: String,
    pub(crate) reason: String,
}

impl Change {
    /// It must name no participant.
    pub(crate) fn new(kind: AuditKind, description: impl Into<String>) -> Self {
        Self {
            kind,
            session: None,
            participants: [None, None],
            description: description.into(),
            before: String::new(),
            reason: String::new(),
        }
    }

    /// A change to a participant's record.
    pub(crate) fn of(participant: ParticipantId, description: String) -> Self {
        Self::new(AuditKind::Record, description).about(participant)
    }

    pub(crate) fn about(mut self, participant: ParticipantId) -> Self {
        self.participants[0] = Some(participant);
        self
    }

    pub(crate) fn about_session(mut self, session: &SessionInfo) -> Self {
        self.session = Some(session.id);
        self.about(session.participant.id)
    }

    pub(crate) fn replacing(mut self, before: impl Into<String>) -> Self {
        self.before = before.into();
        self
    }
}

/// Who made a change and when, with a random id for its entry.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AuditStamp {
    pub(crate) uid: String,
    /// In RFC 3339.
    pub(crate) made_at: String,
    /// Who was signed in to the computer.
    pub(crate) account: String,
    /// Who had unlocked the database, if it is protected.
    pub(crate) examiner: String,
    /// It was made in another database.
    pub(crate) is_merged: bool,
}

impl AuditStamp {
    /// The examiner if one is known, or else the account.
    pub(crate) fn who(&self) -> &str {
        if self.examiner.is_empty() {
            &self.account
        } else {
            &self.examiner
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AuditEntry {
    pub(crate) stamp: AuditStamp,
    pub(crate) kind: AuditKind,
    pub(crate) participants: [Option<ParticipantId>; 2],
    /// The first participant's code here and now, which may not be the one in the words.
    pub(crate) present_code: String,
    pub(crate) session_uid: Option<String>,
    pub(crate) change: String,
    pub(crate) before: String,
    pub(crate) reason: String,
    /// It depends on this entry, and on all that were stored before it.
    pub(crate) chain_sha256: String,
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
            stamp.examiner,
            change.kind.name(),
            change.session.map(|session| session.0),
            change.participants[0].map(|participant| participant.0),
            change.participants[1].map(|participant| participant.0),
            change.description,
            change.before,
            change.reason,
            stamp.is_merged
        ];
        let store = self.store;
        store.atomically(
            || match store.value(include_str!("sql/insert_audit.sql"), values)? {
                Some(id) => store.audit_chain().link(id),
                None => Ok(()),
            },
        )
    }

    /// Adds another database's entry, unless it is about a session or a participant that is not here.
    ///
    /// The two functions find ours, by their session's uid and by their participant's id.
    pub(crate) fn adopt(
        &self,
        entry: AuditEntry,
        our_session: impl Fn(&str) -> Result<Option<SessionId>>,
        our_participant: impl Fn(ParticipantId) -> Result<Option<ParticipantId>>,
    ) -> Result<()> {
        let mut change = Change {
            reason: entry.reason,
            ..Change::new(entry.kind, entry.change).replacing(entry.before)
        };
        if let Some(uid) = &entry.session_uid {
            change.session = our_session(uid)?;
            if change.session.is_none() {
                return Ok(());
            }
        }
        for (ours, theirs) in change.participants.iter_mut().zip(entry.participants) {
            if let Some(theirs) = theirs {
                *ours = our_participant(theirs)?;
                if ours.is_none() {
                    return Ok(());
                }
            }
        }
        self.append(&change, &entry.stamp)
    }

    /// Whether this trail has every change that another database has made to a session's filing.
    pub(crate) fn has_seen(&self, other: &Store, their_session: SessionId) -> Result<bool> {
        for entry in other.audit_log().filings_of(their_session)? {
            if !self
                .store
                .exists("SELECT 1 FROM audit WHERE uid = ?1", [entry.stamp.uid])?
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

    /// The times that a session was moved, marked or chosen, the oldest first.
    pub(crate) fn filings_of(&self, session: SessionId) -> Result<Vec<AuditEntry>> {
        self.select("session_id = ?1 AND kind = 'filing'", [session.0])
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<AuditEntry>> {
        let query = format!("{SELECT} WHERE {condition} ORDER BY unixepoch(made_at), a.id");
        self.store.rows(&query, values, read_entry)
    }
}

fn read_entry(row: &Row<'_>) -> rusqlite::Result<AuditEntry> {
    let participant: Option<i64> = row.get(1)?;
    let other_participant: Option<i64> = row.get(2)?;
    let kind: String = row.get(7)?;
    Ok(AuditEntry {
        stamp: AuditStamp {
            uid: row.get(0)?,
            made_at: row.get(4)?,
            account: row.get(5)?,
            examiner: row.get(6)?,
            is_merged: row.get(12)?,
        },
        participants: [
            participant.map(ParticipantId),
            other_participant.map(ParticipantId),
        ],
        present_code: row.get(13)?,
        session_uid: row.get(3)?,
        // An unknown kind must not keep the trail from being read. The check finds it.
        kind: AuditKind::from_name(&kind).unwrap_or(AuditKind::Record),
        change: row.get(8)?,
        before: row.get(9)?,
        reason: row.get(10)?,
        chain_sha256: row.get(11)?,
    })
}
