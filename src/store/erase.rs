//! Erasing a participant. Only markers stay: hashes of the random ids that they and their sessions
//! had, by which a merge or a restore knows to leave them out.

use std::collections::HashSet;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use rusqlite::params;

use super::shelf::Occasion;
use super::{Change, Store};
use crate::error::{Error, Result};
use crate::files;
use crate::research::study::{Participant, ParticipantId, SessionInfo};
use hanoi_core::protocol::sha256;
use hanoi_core::text::{counted, quoted};

/// What a set of markers stands for in one database.
#[derive(Default)]
pub(super) struct Marked {
    pub(super) people: HashSet<ParticipantId>,
    /// Filed under someone who is not among `people`.
    pub(super) misfiled: Vec<SessionInfo>,
    sessions: Vec<i64>,
    /// Those of the markers that stand for something here.
    pub(super) markers: HashSet<String>,
}

impl Marked {
    /// Such as "1 participant and 2 sessions". None if it is nothing.
    pub(super) fn describe(&self) -> Option<String> {
        let misfiled: String = self
            .misfiled
            .iter()
            .map(|info| format!("; one was filed under {}", quoted(&info.participant.code)))
            .collect();
        let (people, sessions) = (
            counted(self.people.len(), "participant"),
            counted(self.sessions.len(), "session"),
        );
        (!self.markers.is_empty()).then(|| format!("{people} and {sessions}{misfiled}"))
    }
}

impl Store {
    /// `typed_code` is the examiner's confirmation. Says what is gone, and where it may still be.
    pub(crate) fn erase(&self, participant: &Participant, typed_code: &str) -> Result<String> {
        if typed_code.trim() != participant.code {
            let code = quoted(&participant.code);
            return Err(
                format!("Nothing was erased. To confirm, give the code {code} exactly.").into(),
            );
        }
        self.check_no_session_runs("erasing")?;
        let sessions = self.sessions_of(participant.id)?;
        let identities = self
            .identities(participant.id)?
            .into_iter()
            .map(|(uid, _)| uid);
        let markers: Vec<String> = identities
            .chain(sessions.iter().map(|info| info.uid.clone()))
            .map(|uid| sha256(&uid))
            .collect();
        // Noted beside the file first, so that an erasure which is cut short is finished at the next start.
        self.atomically(|| self.note_beside(&markers))?;
        let erased = format!("a participant and {}", counted(sessions.len(), "session"));
        let done = self.atomically(|| {
            self.uphold_erasures(&markers)?;
            self.audit(Change::new(format!("Erased {erased}")))
        });
        done.map_err(|error| {
            format!(
                "{error}\nThe erasure is noted, and will be done when the database is next opened."
            )
        })?;

        let mut lines = vec![format!("Erased {erased}.")];
        lines.extend(
            self.scrub()
                .err()
                .map(|error| format!("Traces stay in the file until it is next opened: {error}")),
        );
        lines.extend(
            self.back_up(Occasion::Erasure)
                .err()
                .map(|error| format!("No new backup could be made: {error}")),
        );
        let (copies, away) = self.shelf().all_copies();
        let holding: Vec<PathBuf> = copies
            .into_iter()
            .filter(|copy| may_hold(copy, participant, &markers))
            .collect();
        let listed = |heading: &str, paths: &[PathBuf]| {
            let paths: String = paths
                .iter()
                .map(|path| format!("\n{}", path.display()))
                .collect();
            (!paths.is_empty()).then(|| format!("{heading}{paths}"))
        };
        let held = listed(
            "These backups still hold their data. Delete them to complete the erasure:",
            &holding,
        );
        lines.push(held.unwrap_or_else(|| {
            format!(
                "No backup in {}, or in any earlier place, holds their data.",
                self.shelf().folder().display()
            )
        }));
        lines.extend(listed(
            "These could not be reached, and may hold it:",
            &away,
        ));
        lines.push("Exports, reports and other computers' databases are not touched.".into());
        Ok(lines.join("\n"))
    }

    /// Finishes an erasure that was cut short, or undone by copying an older file into this one's place.
    pub(super) fn settle_erasures(&self) -> Result<()> {
        let stored: HashSet<String> = self.stored_markers()?.into_iter().collect();
        let beside: HashSet<String> = self.markers_beside()?.into_iter().collect();
        let unknown: Vec<String> = beside.difference(&stored).cloned().collect();
        if !unknown.is_empty() {
            self.atomically(|| match self.uphold_erasures(&unknown)? {
                erased if erased.markers.is_empty() => Ok(()),
                _ => self.audit(Change::new(
                    "Finished an erasure that was ordered earlier".into(),
                )),
            })?;
        }
        if stored.iter().any(|marker| !beside.contains(marker)) {
            self.atomically(|| self.note_beside(&self.stored_markers()?))?;
        }
        let has_traces = !self
            .rows(
                "SELECT 1 FROM erasures WHERE NOT scrubbed LIMIT 1",
                [],
                |_| Ok(()),
            )?
            .is_empty();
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
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes)
                .split_whitespace()
                .map(String::from)
                .collect()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(cause) => Err(Error::file("read", &path, &cause)),
        }
    }

    fn note_beside(&self, markers: &[String]) -> Result<()> {
        let all: std::collections::BTreeSet<String> = self
            .markers_beside()?
            .into_iter()
            .chain(markers.iter().cloned())
            .collect();
        files::write_whole(&self.side_file("erased"), |file| {
            all.iter().try_for_each(|marker| writeln!(file, "{marker}"))
        })
    }

    /// Whether the session of this id was erased.
    pub(crate) fn was_erased(&self, uid: &str) -> Result<bool> {
        Ok(!self
            .rows(
                "SELECT 1 FROM erasures WHERE marker = ?1",
                [sha256(uid)],
                |_| Ok(()),
            )?
            .is_empty())
    }

    pub(super) fn marked(&self, markers: &[String]) -> Result<Marked> {
        let (markers, mut marked): (HashSet<&String>, _) =
            (markers.iter().collect(), Marked::default());
        if markers.is_empty() {
            return Ok(marked);
        }
        let identities: Vec<(String, i64)> =
            self.rows("SELECT uid, participant_id FROM identities", [], |row| {
                row.try_into()
            })?;
        for (marker, person) in identities
            .iter()
            .map(|(uid, person)| (sha256(uid), ParticipantId(*person)))
        {
            if markers.contains(&marker) {
                marked.markers.insert(marker);
                marked.people.insert(person);
            }
        }
        let sessions: Vec<(String, i64, i64)> =
            self.rows("SELECT uid, id, participant_id FROM sessions", [], |row| {
                row.try_into()
            })?;
        for (uid, id, person) in sessions {
            let (marker, is_theirs) =
                (sha256(&uid), marked.people.contains(&ParticipantId(person)));
            if is_theirs || markers.contains(&marker) && !self.was_moved_away(id, &marked.people)? {
                marked
                    .misfiled
                    .extend(if is_theirs { None } else { self.session(&uid)? });
                marked.markers.insert(marker);
                marked.sessions.push(id);
            }
        }
        Ok(marked)
    }

    /// Where the erasure was made, it was not yet known that this session is someone else's.
    fn was_moved_away(&self, session: i64, erased: &HashSet<ParticipantId>) -> Result<bool> {
        let named: Vec<Option<i64>> = self.rows(
            "SELECT participant_id FROM audit WHERE session_id = ?1",
            [session],
            |row| row.get(0),
        )?;
        Ok(named
            .into_iter()
            .any(|person| person.is_none_or(|person| erased.contains(&ParticipantId(person)))))
    }

    /// Stores markers, and deletes whatever they stand for.
    pub(super) fn uphold_erasures(&self, markers: &[String]) -> Result<Marked> {
        self.atomically(|| {
            let marked = self.marked(markers)?;
            let Marked {
                people,
                sessions,
                markers: found,
                ..
            } = &marked;
            let store = "INSERT INTO erasures (marker, scrubbed) VALUES (?1, ?2) \
                         ON CONFLICT DO UPDATE SET scrubbed = scrubbed AND excluded.scrubbed";
            markers.iter().try_for_each(|marker| {
                self.change(store, params![marker, !found.contains(marker)])
            })?;
            if found.is_empty() {
                return Ok(marked);
            }
            self.read(|connection| {
                connection.execute_batch(
                    "PRAGMA secure_delete = ON; CREATE TEMP TABLE leaving (id INTEGER)",
                )?;
                for person in people {
                    connection.execute("INSERT INTO leaving VALUES (?1)", [person.0])?;
                }
                for session in sessions {
                    connection.execute("INSERT INTO erasure_under_way VALUES (?1)", [session])?;
                }
                Ok(connection.execute_batch(include_str!("sql/erase.sql"))?)
            })?;
            Ok(marked)
        })
    }

    /// Rewrites the file and empties its write-ahead log, so that nothing deleted lingers in either.
    pub(super) fn scrub(&self) -> Result<()> {
        self.read(|connection| {
            connection.execute_batch("VACUUM")?;
            let is_held_up: bool =
                connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            if is_held_up {
                Err(super::Fault::busy())
            } else {
                Ok(())
            }
        })?;
        self.change("UPDATE erasures SET scrubbed = 1 WHERE NOT scrubbed", [])
    }
}

/// A copy that cannot be read may hold anything.
fn may_hold(copy: &Path, participant: &Participant, markers: &[String]) -> bool {
    let study = |one: &Participant| one.study.as_ref().map(|study| study.name.clone());
    let holds = Store::open_copy(copy).and_then(|copy| {
        let has_namesake = copy
            .namesakes(&participant.code)?
            .iter()
            .any(|other| study(other) == study(participant));
        Ok(has_namesake || !copy.marked(markers)?.markers.is_empty())
    });
    holds.unwrap_or(true)
}
