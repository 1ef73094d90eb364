//! Deleting a participant's rows for good.
//!
//! Only markers stay. A marker is the hash of a random id that the participant or one of their
//! sessions had. By it, a merge or a restore knows to leave them out.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::io::{ErrorKind, Write};

use rusqlite::{Connection, params};

use super::{SideFile, Store, failure};
use crate::error::{Error, Result};
use crate::files;
use crate::research::study::{ParticipantId, SessionId, SessionInfo};
use hanoi_core::protocol::sha256;
use hanoi_core::text::{counted, quoted};

pub(crate) fn erasure_marker(uid: &str) -> String {
    sha256(uid)
}

/// Says that a session was moved to someone else before its earlier owner was erased.
pub(crate) fn moved_marker(session_uid: &str) -> String {
    sha256(&format!("moved {session_uid}"))
}

/// What a set of markers stands for in one database.
#[derive(Debug, Default)]
pub(crate) struct ErasedRecords {
    pub(crate) participants: HashSet<ParticipantId>,
    sessions: Vec<SessionId>,
    /// Those of the sessions that are filed under someone who is not among the participants.
    pub(crate) misfiled: Vec<SessionInfo>,
    /// The markers of these records.
    pub(crate) markers: HashSet<String>,
}

impl ErasedRecords {
    pub(crate) fn is_empty(&self) -> bool {
        self.markers.is_empty()
    }
}

/// Such as "1 participant and 2 sessions".
impl fmt::Display for ErasedRecords {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let participants = counted(self.participants.len(), "participant");
        let sessions = counted(self.sessions.len(), "session");
        write!(out, "{participants} and {sessions}")?;
        for info in &self.misfiled {
            write!(
                out,
                "; one was filed under {}",
                quoted(&info.participant.code)
            )?;
        }
        Ok(())
    }
}

/// An identity or a session, with the participant whose it is.
struct OwnedRow {
    uid: String,
    row_id: i64,
    owner: ParticipantId,
}

pub(crate) struct Erasures<'a> {
    pub(super) store: &'a Store,
}

impl Erasures<'_> {
    pub(crate) fn markers(&self) -> Result<Vec<String>> {
        self.store.column("SELECT marker FROM erasures", [])
    }

    /// Whether the session or the identity with this id was erased.
    pub(crate) fn covers(&self, uid: &str) -> Result<bool> {
        self.store.exists(
            "SELECT 1 FROM erasures WHERE marker = ?1",
            [erasure_marker(uid)],
        )
    }

    /// The uids of the sessions that were once filed under this participant, and no longer are.
    pub(crate) fn sessions_moved_from(&self, participant: ParticipantId) -> Result<Vec<String>> {
        let query = include_str!("sql/select_sessions_moved_from.sql");
        self.store.column(query, [participant.0])
    }

    /// The second copy of the markers, which is in a side file so as to outlive a damaged database.
    pub(crate) fn markers_in_side_file(&self) -> Result<Vec<String>> {
        let path = SideFile::ErasureMarkers.beside(&self.store.real_path);
        match std::fs::read(&path) {
            Ok(bytes) => {
                let text = String::from_utf8_lossy(&bytes);
                Ok(text.split_whitespace().map(String::from).collect())
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(Error::file("read", &path, &cause)),
        }
    }

    pub(crate) fn add_to_side_file(&self, markers: &[String]) -> Result<()> {
        // The transaction keeps two programs from rewriting the file at once.
        self.store.atomically(|| self.rewrite_side_file(markers))
    }

    fn rewrite_side_file(&self, new_markers: &[String]) -> Result<()> {
        let mut markers = BTreeSet::from_iter(self.markers_in_side_file()?);
        markers.extend(new_markers.iter().cloned());
        let path = SideFile::ErasureMarkers.beside(&self.store.real_path);
        files::write_replacing(&path, |file| {
            for marker in &markers {
                writeln!(file, "{marker}")?;
            }
            Ok(())
        })
    }

    /// Finds what these markers stand for, and deletes nothing.
    pub(crate) fn find(&self, markers: &[String]) -> Result<ErasedRecords> {
        let mut found = ErasedRecords::default();
        if markers.is_empty() {
            return Ok(found);
        }
        let markers: HashSet<&String> = markers.iter().collect();
        for identity in
            self.owned_rows("SELECT uid, participant_id, participant_id FROM identities")?
        {
            let marker = erasure_marker(&identity.uid);
            if markers.contains(&marker) {
                found.markers.insert(marker);
                found.participants.insert(identity.owner);
            }
        }
        for session in self.owned_rows("SELECT uid, id, participant_id FROM sessions")? {
            let id = SessionId(session.row_id);
            let marker = erasure_marker(&session.uid);
            if !found.participants.contains(&session.owner) {
                if !markers.contains(&marker) || self.was_moved_away(id, &found.participants)? {
                    continue;
                }
                found
                    .misfiled
                    .extend(self.store.sessions().by_uid(&session.uid)?);
            }
            found.markers.insert(marker);
            found.sessions.push(id);
        }
        Ok(found)
    }

    fn owned_rows(&self, query: &str) -> Result<Vec<OwnedRow>> {
        self.store.rows(query, [], |row| {
            Ok(OwnedRow {
                uid: row.get(0)?,
                row_id: row.get(1)?,
                owner: ParticipantId(row.get(2)?),
            })
        })
    }

    /// Whether this database has moved the session from an erased participant to someone else.
    ///
    /// Where the erasure was made, it was not yet known that the session is someone else's.
    fn was_moved_away(&self, session: SessionId, erased: &HashSet<ParticipantId>) -> Result<bool> {
        let query = "SELECT participant_id FROM audit WHERE session_id = ?1 AND kind = 'filing'";
        let earlier_owners: Vec<Option<i64>> = self.store.column(query, [session.0])?;
        Ok(earlier_owners.into_iter().any(|owner| match owner {
            Some(id) => erased.contains(&ParticipantId(id)),
            // An erasure has removed the name from the entry.
            None => true,
        }))
    }

    /// Stores the markers, and deletes whatever they stand for.
    pub(crate) fn apply(&self, markers: &[String]) -> Result<ErasedRecords> {
        self.store.atomically(|| {
            let found = self.find(markers)?;
            for marker in markers {
                let leaves_no_traces = !found.markers.contains(marker);
                let statement = include_str!("sql/save_erasure_marker.sql");
                self.store
                    .execute(statement, params![marker, leaves_no_traces])?;
            }
            if !found.is_empty() {
                self.delete(&found)?;
            }
            Ok(found)
        })
    }

    fn delete(&self, records: &ErasedRecords) -> Result<()> {
        self.store.run(|connection| {
            connection.execute_batch(
                "PRAGMA secure_delete = ON; CREATE TEMP TABLE leaving (id INTEGER)",
            )?;
            for participant in &records.participants {
                connection.execute("INSERT INTO leaving VALUES (?1)", [participant.0])?;
            }
            for session in &records.sessions {
                connection.execute("INSERT INTO erasure_under_way VALUES (?1)", [session.0])?;
            }
            Ok(())
        })?;
        let query = "SELECT id FROM audit WHERE session_id IN erasure_under_way \
                     OR participant_id IN leaving OR other_id IN leaving";
        let erased_or_reworded: Vec<i64> = self.store.column(query, [])?;
        self.store
            .run(|connection| connection.execute_batch(include_str!("sql/erase.sql")))?;
        let chain = self.store.audit_chain();
        erased_or_reworded
            .into_iter()
            .try_for_each(|id| chain.link(id))
    }

    /// Whether rows have been erased since the file was last scrubbed.
    pub(crate) fn needs_scrubbing(&self) -> Result<bool> {
        self.store
            .exists("SELECT 1 FROM erasures WHERE NOT scrubbed", [])
    }

    /// Rewrites the file and empties its write-ahead log, so that nothing deleted lingers in either.
    pub(crate) fn scrub(&self) -> Result<()> {
        self.store.run(rewrite_file)?;
        self.store
            .execute("UPDATE erasures SET scrubbed = 1 WHERE NOT scrubbed", [])
    }
}

fn rewrite_file(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch("VACUUM")?;
    let was_blocked: bool =
        connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if was_blocked {
        return Err(failure::busy());
    }
    Ok(())
}
