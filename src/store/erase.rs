//! Erasing a participant. Only markers stay: hashes of the random ids that they and their sessions
//! had, by which a merge or a restore knows to leave them out.

use std::collections::HashSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use rusqlite::params;

use super::check::sha256;
use super::shelf::Occasion;
use super::{Change, Store};
use crate::error::{Error, Result};
use crate::files;
use crate::named::{counted, quoted};
use crate::study::{Participant, ParticipantId};

/// What a set of markers stands for in one database.
#[derive(Default)]
pub(super) struct Marked {
    pub(super) people: HashSet<ParticipantId>,
    sessions: Vec<i64>,
    /// Those of the markers that stand for something here.
    pub(super) markers: HashSet<String>,
}

impl Store {
    /// `typed_code` is the examiner's confirmation. Says what is gone, and where it may still be.
    pub(crate) fn erase(&self, participant: &Participant, typed_code: &str) -> Result<String> {
        if typed_code.trim() != participant.code {
            let code = quoted(&participant.code);
            return Err(format!("Nothing was erased. To confirm, give the code {code} exactly.").into());
        }
        self.check_no_session_runs("erasing")?;
        let sessions = self.sessions_of(participant.id)?;
        let identities = self.identities(participant.id)?.into_iter().map(|(uid, _)| uid);
        let markers: Vec<String> =
            identities.chain(sessions.iter().map(|info| info.uid.clone())).map(|uid| sha256(&uid)).collect();
        // Noted beside the file first, so that an erasure which is cut short is finished at the next start.
        self.atomically(|| self.note_beside(&markers))?;
        let erased = format!("a participant and {}", counted(sessions.len(), "session"));
        let done = self.atomically(|| {
            self.uphold_erasures(&markers)?;
            self.audit(Change::new(format!("Erased {erased}")))
        });
        done.map_err(|error| {
            format!("{error}\nThe erasure is noted, and will be done when the database is next opened.")
        })?;

        let mut lines = vec![format!("Erased {erased}.")];
        lines.extend(
            self.scrub().err().map(|error| format!("Traces stay in the file until it is next opened: {error}")),
        );
        lines
            .extend(self.back_up(Occasion::Erasure).err().map(|error| format!("No new backup could be made: {error}")));
        let (copies, away) = self.shelf().all_copies();
        let holding: Vec<PathBuf> = copies.into_iter().filter(|copy| may_hold(copy, participant, &markers)).collect();
        let listed = |heading: &str, paths: &[PathBuf]| {
            let paths: String = paths.iter().map(|path| format!("\n{}", path.display())).collect();
            (!paths.is_empty()).then(|| format!("{heading}{paths}"))
        };
        let held = listed("These backups still hold their data. Delete them to complete the erasure:", &holding);
        lines.push(held.unwrap_or_else(|| "No backup within reach holds their data.".into()));
        lines.extend(listed("These could not be reached, and may hold it:", &away));
        lines.push("Exports, reports and other computers' databases are not touched.".into());
        Ok(lines.join("\n"))
    }

    /// Finishes an erasure that was cut short, or undone by copying an older file into this one's place.
    pub(super) fn settle_erasures(&self) -> Result<()> {
        let stored: HashSet<String> = self.stored_markers()?.into_iter().collect();
        let unknown: Vec<String> =
            self.markers_beside()?.into_iter().filter(|marker| !stored.contains(marker)).collect();
        if !unknown.is_empty() {
            self.atomically(|| match self.uphold_erasures(&unknown)? {
                0 => Ok(()),
                people => {
                    self.audit(Change::new(format!("Erased {}, as ordered earlier", counted(people, "participant"))))
                }
            })?;
        }
        let has_traces = !self.rows("SELECT 1 FROM erasures WHERE NOT scrubbed LIMIT 1", [], |_| Ok(()))?.is_empty();
        if has_traces && self.check_no_session_runs("erasing").is_ok() {
            // It is tried again at every start, and must not keep a session from being given.
            let _ = self.scrub();
        }
        Ok(())
    }

    pub(super) fn stored_markers(&self) -> Result<Vec<String>> {
        self.rows("SELECT marker FROM erasures", [], |row| row.get(0))
    }

    /// A second copy of the markers, which outlives a damaged database.
    pub(super) fn markers_beside(&self) -> Result<Vec<String>> {
        let path = self.side_file("erased");
        match std::fs::read(&path) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).split_whitespace().map(String::from).collect()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(Error::file("read", &path, &cause)),
        }
    }

    fn note_beside(&self, markers: &[String]) -> Result<()> {
        let all: std::collections::BTreeSet<String> =
            self.markers_beside()?.into_iter().chain(markers.iter().cloned()).collect();
        files::write_whole(&self.side_file("erased"), |file| {
            all.iter().try_for_each(|marker| writeln!(file, "{marker}"))
        })
    }

    pub(super) fn marked(&self, markers: &[String]) -> Result<Marked> {
        let (markers, mut marked): (HashSet<&String>, _) = (markers.iter().collect(), Marked::default());
        let query = "SELECT uid, participant_id, true FROM identities UNION ALL SELECT uid, id, false FROM sessions";
        if !markers.is_empty() {
            self.rows(query, [], |row| {
                let (uid, id, is_person): (String, i64, bool) = row.try_into()?;
                let marker = sha256(&uid);
                if markers.contains(&marker) {
                    marked.markers.insert(marker);
                    marked.people.extend(is_person.then_some(ParticipantId(id)));
                    marked.sessions.extend((!is_person).then_some(id));
                }
                Ok(())
            })?;
        }
        Ok(marked)
    }

    /// Stores markers, and deletes whatever they stand for. Gives the number of participants.
    pub(super) fn uphold_erasures(&self, markers: &[String]) -> Result<usize> {
        self.atomically(|| {
            let Marked { people, sessions, markers: found } = self.marked(markers)?;
            let store = "INSERT INTO erasures (marker, scrubbed) VALUES (?1, ?2) \
                         ON CONFLICT DO UPDATE SET scrubbed = scrubbed AND excluded.scrubbed";
            markers.iter().try_for_each(|marker| self.change(store, params![marker, !found.contains(marker)]))?;
            if found.is_empty() {
                return Ok(0);
            }
            self.read(|connection| {
                connection.execute_batch("PRAGMA secure_delete = ON; CREATE TEMP TABLE leaving (id INTEGER)")?;
                for person in &people {
                    connection.execute("INSERT INTO leaving VALUES (?1)", [person.0])?;
                }
                for session in sessions {
                    connection.execute("INSERT INTO erasure_under_way VALUES (?1)", [session])?;
                }
                Ok(connection.execute_batch(include_str!("sql/erase.sql"))?)
            })?;
            Ok(people.len())
        })
    }

    /// Rewrites the file and empties its write-ahead log, so that nothing deleted lingers in either.
    pub(super) fn scrub(&self) -> Result<()> {
        self.read(|connection| {
            connection.execute_batch("VACUUM")?;
            let is_held_up: bool = connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            if is_held_up { Err(super::Fault::busy()) } else { Ok(()) }
        })?;
        self.change("UPDATE erasures SET scrubbed = 1 WHERE NOT scrubbed", [])
    }
}

/// A copy that cannot be read may hold anything.
fn may_hold(copy: &Path, participant: &Participant, markers: &[String]) -> bool {
    let study = |one: &Participant| one.study.as_ref().map(|study| study.name.clone());
    let holds = Store::open_copy(copy).and_then(|copy| {
        let has_namesake = copy.namesakes(&participant.code)?.iter().any(|other| study(other) == study(participant));
        Ok(has_namesake || !copy.marked(markers)?.markers.is_empty())
    });
    holds.unwrap_or(true)
}
