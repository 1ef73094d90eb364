//! Amending a session from a form, which may be out of date by the time it is saved.

use super::amendments::{self, Amended, Amendment};
use super::{Database, participants, sessions};
use crate::error::{RecordError, Result};
use crate::research::study::SessionInfo;

/// Where a session is filed, as a user types it.
pub(crate) struct Filing {
    /// An empty name stands for no study.
    pub(crate) study_name: String,
    pub(crate) code: String,
    pub(crate) visit: String,
}

/// Refuses if the session is no longer filed and marked as the form showed it.
pub(crate) fn amend_as_seen(
    database: &Database,
    seen: &SessionInfo,
    amendment: &Amendment,
    reason: &str,
) -> Result<Amended> {
    database.store().atomically(|| {
        if !sessions::as_now_stored(database, seen)?.is_filed_like(seen) {
            return Err(RecordError::SessionChangedMeanwhile.into());
        }
        amendments::amend(database, &seen.uid, amendment, reason)
    })
}

/// A code that was left as the form showed it stands for the same person, whoever has it now.
pub(crate) fn move_session(
    database: &Database,
    seen: &SessionInfo,
    filing: &Filing,
    reason: &str,
) -> Result<Amended> {
    let mut to = seen.participant.clone();
    if filing.code != to.code || filing.study_name != to.study_name().unwrap_or_default() {
        to = participants::in_study(database, &filing.study_name, &filing.code)?;
    }
    let amendment = Amendment::Move {
        to: Box::new(to),
        visit: filing.visit.clone(),
    };
    amend_as_seen(database, seen, &amendment, reason)
}
