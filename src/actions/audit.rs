//! Writing and reading the audit trail.

use chrono::{DateTime, NaiveDate, SecondsFormat};

use super::{Database, sessions};
use crate::error::{DatabaseError, Error, Result};
use crate::platform::{account_name, new_uid, wall_time};
use crate::research::study::{SessionInfo, parse_optional_date};
use crate::store::AuditStamp;
pub(crate) use crate::store::{AuditEntry, AuditKind, Change};

const HIDDEN_GROUP: &str = "hidden, while the study is blinded";

/// Which entries to list. What is empty lets every entry through.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct AuditFilter {
    pub(crate) kind: Option<AuditKind>,
    /// Each must be somewhere in the entry, in any letter case.
    pub(crate) words: String,
    /// The first and last days, by the clock of the computer that made the entry.
    pub(crate) from: Option<NaiveDate>,
    pub(crate) to: Option<NaiveDate>,
}

impl AuditFilter {
    pub(crate) fn set_typed_days(&mut self, from: &str, to: &str) -> Result<()> {
        self.from = parse_optional_date(from)?;
        self.to = parse_optional_date(to)?;
        Ok(())
    }

    pub(crate) fn passes(&self, entry: &AuditEntry) -> bool {
        self.kind.is_none_or(|kind| kind == entry.kind)
            && self.has_day_of(entry)
            && self.finds_words_in(entry)
    }

    fn has_day_of(&self, entry: &AuditEntry) -> bool {
        let Ok(made_at) = DateTime::parse_from_rfc3339(&entry.stamp.made_at) else {
            return true;
        };
        let day = made_at.date_naive();
        self.from.is_none_or(|from| from <= day) && self.to.is_none_or(|to| day <= to)
    }

    fn finds_words_in(&self, entry: &AuditEntry) -> bool {
        let texts = [
            &entry.stamp.examiner,
            &entry.stamp.account,
            &entry.present_code,
            &entry.change,
            &entry.before,
            &entry.reason,
        ];
        self.words.split_whitespace().all(|word| {
            let word = word.to_lowercase();
            // Any short word is a part of some hash, so a hash must be given whole.
            word == entry.chain_sha256
                || texts.iter().any(|text| text.to_lowercase().contains(&word))
        })
    }
}

/// The whole trail, the oldest entry first.
pub(crate) fn trail(database: &Database) -> Result<Vec<AuditEntry>> {
    let store = database.store();
    store.snapshot(|| {
        let mut entries = store.audit_log().all()?;
        for entry in &mut entries {
            if entry.kind == AuditKind::Group
                && !entry.before.is_empty()
                && let Some(participant) = entry.participants[0]
                && store.participants().by_id(participant)?.is_blinded()
            {
                entry.before = HIDDEN_GROUP.into();
            }
        }
        Ok(entries)
    })
}

/// The times that a session was moved, marked or chosen, the oldest first.
pub(crate) fn filings_of(database: &Database, session: &SessionInfo) -> Result<Vec<AuditEntry>> {
    let store = database.store();
    store.snapshot(|| {
        let session = sessions::as_now_stored(database, session)?;
        store.audit_log().filings_of(session.id)
    })
}

/// Call this in the transaction that makes the change.
pub(super) fn record(database: &Database, change: &Change) -> Result<()> {
    let stamp = stamp(&database.examiner);
    database.store().audit_log().append(change, &stamp)
}

/// Does `work`, and adds an entry if `read_value` then gives something else than before.
pub(super) fn change_setting(
    database: &Database,
    description: String,
    read_value: impl Fn() -> Result<Option<String>>,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    database.store().atomically(|| {
        let before = read_value()?;
        work()?;
        if read_value()? == before {
            return Ok(());
        }
        let change = Change::new(AuditKind::Setting, description);
        record(database, &change.replacing(before.unwrap_or_default()))
    })
}

/// For work outside the database, such as writing a file, which no transaction covers.
///
/// The entry comes first, so that no kill can hide the work. A failure gets a second entry.
pub(super) fn record_ahead<T>(
    database: &Database,
    change: &Change,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    match record(database, change) {
        // An archived database, on a disk that cannot be written, can still be read out.
        Err(Error::Database(DatabaseError::Unwritable { .. }))
            if change.kind == AuditKind::DataOut => {}
        outcome => outcome?,
    }
    work().inspect_err(|_| {
        let failure = Change {
            description: format!("Not completed: {}", change.description),
            ..change.clone()
        };
        // The work's own error matters more than this one.
        let _ = record(database, &failure);
    })
}

/// For data that the caller goes on to print, or to put on the clipboard.
pub(super) fn record_handing_over(database: &Database, change: &Change) -> Result<()> {
    record_ahead(database, change, || Ok(()))
}

pub(super) fn stamp(examiner: &str) -> AuditStamp {
    AuditStamp {
        uid: new_uid(),
        made_at: now_rfc3339(),
        account: account_name(),
        examiner: examiner.into(),
        is_merged: false,
    }
}

/// The time to the second, as the trail and the allocations store it.
pub(super) fn now_rfc3339() -> String {
    wall_time().to_rfc3339_opts(SecondsFormat::Secs, false)
}
