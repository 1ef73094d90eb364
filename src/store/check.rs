//! Verifying a database: its pages, its guards, and every log in it.

use rusqlite::Connection;

use super::fault::way_back;
use super::{Fault, Store};
use crate::error::{Error, Result};
use hanoi_core::progress::Progress;
use hanoi_core::protocol::sha256;
use hanoi_core::puzzle::Solvers;
use hanoi_core::text::counted;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// Every page is well formed.
    Quick,
    /// Indexes agree with their tables too, and every link leads somewhere.
    Full,
}

pub(super) fn verify_pages(connection: &Connection, depth: Depth) -> Result<(), Fault> {
    let query = if depth == Depth::Quick {
        "PRAGMA quick_check(1)"
    } else {
        "PRAGMA integrity_check(1)"
    };
    let is_whole = connection.query_row(query, [], |row| row.get::<_, String>(0))? == "ok"
        && (depth == Depth::Quick || !connection.prepare("PRAGMA foreign_key_check")?.exists([])?);
    if is_whole {
        Ok(())
    } else {
        Err(Fault::damaged())
    }
}

impl Store {
    /// What was verified, or else every fault that was found.
    pub(crate) fn check(&self, progress: &Progress) -> Result<String> {
        self.snapshot(|| {
            self.read(|connection| verify_pages(connection, Depth::Full))?;
            let mut faults = [self.schema_faults()?, self.protocol_faults()?].concat();
            faults.extend(self.studies().err().map(|error| error.to_string()));
            let (sessions, mut solvers, mut people) = (self.session_count()?, Solvers::default(), 0u64);
            progress.set_total(sessions.into());
            self.for_each_participant(None, |participant| {
                people += 1;
                self.sessions_of(participant.id)?.iter().try_for_each(|info| {
                    faults.extend(self.scored_or_fault(info, &mut solvers)?.err());
                    Ok(progress.advance(1)?)
                })
            })?;
            let file = self.given_path.display();
            if !faults.is_empty() {
                let (count, list) = (counted(faults.len(), "fault"), Error::list(faults.into_iter()));
                return Err(format!("{file}: {count}.\n{list}\n{}", way_back(&self.given_path)).into());
            }
            let (people, sessions) = (counted(people, "participant"), counted(sessions, "session"));
            Ok(format!("{file}: no fault. It holds {people} and {sessions}, and every log was replayed and scored."))
        })
    }

    /// Whatever a new database has that this one lacks, such as a trigger that guards the log.
    fn schema_faults(&self) -> Result<Vec<String>> {
        let parts = |store: &Self| -> Result<Vec<(String, String, Option<String>)>> {
            store.rows(
                "SELECT type, name, replace(sql, char(13), '') FROM sqlite_schema",
                [],
                |row| row.try_into(),
            )
        };
        let ours = parts(self)?;
        let missing = parts(&Self::in_memory()?)?
            .into_iter()
            .filter(|part| !ours.contains(part));
        let mut faults: Vec<String> = missing
            .map(|(kind, name, _)| format!("The {kind} {name} has been removed or changed."))
            .collect();
        let unguarded = self.rows("SELECT 1 FROM erasure_under_way LIMIT 1", [], |_| Ok(()));
        faults.extend(
            unguarded
                .is_ok_and(|rows| !rows.is_empty())
                .then(|| "The guard of the log has been switched off.".into()),
        );
        Ok(faults)
    }

    fn protocol_faults(&self) -> Result<Vec<String>> {
        let faults = self.rows("SELECT sha256, name, text FROM protocols", [], |row| {
            let (hash, name, text): (String, String, String) = row.try_into()?;
            Ok((hash != sha256(&text))
                .then(|| format!("The text of the protocol {name} no longer has its hash {hash}.")))
        })?;
        Ok(faults.into_iter().flatten().collect())
    }
}
