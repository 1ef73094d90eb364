//! Whether a copy of a database could be deleted without losing anything.

use std::collections::{HashMap, HashSet};

use super::Store;
use crate::error::Result;

const EDITS: &str = "SELECT uid FROM audit WHERE kind IN ('record', 'group', 'session', 'filing')";

impl Store {
    /// Whether this database has every participant, event and audited edit that the other has.
    pub(crate) fn has_all_of(&self, other: &Store) -> Result<bool> {
        Ok(self.has_each(other, "SELECT uid FROM identities")?
            && self.has_each(other, EDITS)?
            && self.has_every_log_of(other)?)
    }

    /// `query` gives a column of uids.
    fn has_each(&self, other: &Store, query: &str) -> Result<bool> {
        let ours: HashSet<String> = self.column(query, [])?.into_iter().collect();
        let theirs: Vec<String> = other.column(query, [])?;
        Ok(theirs.iter().all(|uid| ours.contains(uid)))
    }

    fn has_every_log_of(&self, other: &Store) -> Result<bool> {
        let ours = self.log_lengths()?;
        let is_here = |(uid, length)| ours.get(&uid).is_some_and(|&ours| ours >= length);
        Ok(other.log_lengths()?.into_iter().all(is_here))
    }

    /// The number of events of each session, by its uid.
    fn log_lengths(&self) -> Result<HashMap<String, i64>> {
        let query = "SELECT uid, (SELECT coalesce(max(seq), 0) FROM events \
                     WHERE session_id = sessions.id) FROM sessions";
        let rows = self.rows(query, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.into_iter().collect())
    }
}
