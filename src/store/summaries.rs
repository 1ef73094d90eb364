//! Scores that are kept only for speed. The log is the truth, and any of them can be thrown away.

use rusqlite::params;

use super::Store;
use crate::error::Result;
use crate::research::outcomes::SessionSummary;
use crate::research::study::{SessionId, SessionInfo, StudyId};

/// `build.rs` makes it.
const SCORER: &str = env!("SCORER_FINGERPRINT");

pub(crate) struct Summaries<'a> {
    pub(super) store: &'a Store,
}

/// A summary as it is stored. Two are equal only if every digit is.
#[derive(PartialEq)]
pub(crate) struct PackedSummary(Vec<u8>);

impl PackedSummary {
    pub(crate) fn of(summary: &SessionSummary) -> Self {
        // No bytes do not unpack, and so count as no summary.
        Self(postcard::to_allocvec(summary).unwrap_or_default())
    }

    pub(crate) fn unpack(&self) -> Option<SessionSummary> {
        postcard::from_bytes(&self.0).ok()
    }
}

impl Summaries<'_> {
    /// It is `None` unless this very program has stored one.
    pub(crate) fn of(&self, session: SessionId) -> Result<Option<PackedSummary>> {
        let query = "SELECT summary FROM summaries WHERE session_id = ?1 AND scorer = ?2";
        let bytes = self.store.value(query, params![session.0, SCORER])?;
        Ok(bytes.map(PackedSummary))
    }

    /// The `uid` of each session that has none, in one study or in any.
    pub(crate) fn missing(&self, study: Option<StudyId>) -> Result<Vec<String>> {
        let query = include_str!("sql/select_unsummarised.sql");
        self.store
            .column(query, params![study.map(|study| study.0), SCORER])
    }

    /// Stores nothing if the log has grown since it had `event_count` events.
    pub(crate) fn save(
        &self,
        info: &SessionInfo,
        event_count: i64,
        summary: &PackedSummary,
    ) -> Result<()> {
        let values = params![info.uid, event_count, SCORER, summary.0];
        self.store
            .execute(include_str!("sql/save_summary.sql"), values)
    }

    pub(crate) fn discard(&self, session: SessionId) -> Result<()> {
        self.store
            .execute("DELETE FROM summaries WHERE session_id = ?1", [session.0])
    }
}
