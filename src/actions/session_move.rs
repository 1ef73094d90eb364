//! Moving a session to a participant who is named by study and code.

use super::amendments::{self, Amended, Amendment};
use super::{Database, participants};
use crate::error::Result;

/// Where a session is filed, as a user types it.
pub(crate) struct Filing {
    /// An empty name stands for no study.
    pub(crate) study_name: String,
    pub(crate) code: String,
    pub(crate) visit: String,
}

/// The participant is looked up in the move's own transaction, so they cannot be erased meanwhile.
pub(crate) fn move_session(
    database: &Database,
    session_uid: &str,
    filing: &Filing,
    reason: &str,
) -> Result<Amended> {
    database.store().atomically(|| {
        let participant = participants::in_study(database, &filing.study_name, &filing.code)?;
        let amendment = Amendment::Move {
            to: Box::new(participant),
            visit: filing.visit.clone(),
        };
        amendments::amend(database, session_uid, &amendment, reason)
    })
}
