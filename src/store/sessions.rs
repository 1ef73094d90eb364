//! Sessions, their protocols, and the lists of those that are open or can be resumed.

use chrono::{DateTime, SecondsFormat};
use rusqlite::{Params, Row, params};

use super::Store;
use super::cells::{from_json, parsed};
use super::participants::read_participant;
use crate::error::Result;
use crate::research::study::{
    Administration, Hand, ImportOrigin, Inclusion, ParticipantId, SessionId, SessionInfo, StudyId,
    comparison_key,
};

const SELECT: &str = include_str!("sql/select_sessions.sql");

/// A protocol as it was given in some session.
pub(crate) struct StoredProtocol {
    pub(crate) sha256: String,
    pub(crate) name: String,
    pub(crate) text: String,
}

pub(crate) struct Sessions<'a> {
    pub(super) store: &'a Store,
}

/// Finding sessions.
impl Sessions<'_> {
    pub(crate) fn by_uid(&self, uid: &str) -> Result<Option<SessionInfo>> {
        Ok(self.select("s.uid = ?1", [uid])?.pop())
    }

    /// One participant's sessions, the earliest first.
    pub(crate) fn of(&self, participant: ParticipantId) -> Result<Vec<SessionInfo>> {
        let mut sessions = self.select("s.participant_id = ?1 ORDER BY s.id", [participant.0])?;
        sessions.sort_by_key(|session| session.started_at);
        Ok(sessions)
    }

    /// The session that an earlier import made of the same rows.
    ///
    /// It is found wherever in the study it has been moved since, and whether or not it had a date.
    /// If a fuller import has replaced it, this finds that one.
    pub(crate) fn by_import(
        &self,
        study: Option<StudyId>,
        import: &ImportOrigin,
    ) -> Result<Option<SessionInfo>> {
        let dated = import_json(&ImportOrigin {
            is_dated: true,
            ..import.clone()
        });
        let undated = import_json(&ImportOrigin {
            is_dated: false,
            ..import.clone()
        });
        let values = params![dated, undated, study.map(|study| study.0)];
        Ok(self
            .select(
                "s.import IN (?1, ?2) AND p.study_id IS ?3 ORDER BY s.id",
                values,
            )?
            .pop())
    }

    /// What the files of imported sessions called them.
    pub(crate) fn imported_session_ids(&self) -> Result<Vec<String>> {
        let query = "SELECT import ->> 'session_id' FROM sessions WHERE import NOT NULL";
        self.store.column(query, [])
    }

    pub(crate) fn import_origins(&self) -> Result<Vec<ImportOrigin>> {
        let query = "SELECT import FROM sessions WHERE import NOT NULL";
        let origins = self
            .store
            .rows(query, [], |row| parsed(row, 0, from_json))?;
        Ok(origins.into_iter().flatten().collect())
    }

    /// The visits that have a session or an answer in this study, or outside any study.
    pub(crate) fn visit_spellings(&self, study: Option<StudyId>) -> Result<Vec<String>> {
        let query = include_str!("sql/select_visit_spellings.sql");
        self.store.column(query, [study.map(|study| study.0)])
    }

    /// How many trials a session's log has.
    pub(crate) fn trial_count(&self, session: SessionId) -> Result<u32> {
        let query = "SELECT count(*) FROM events \
                     WHERE session_id = ?1 AND kind IN ('trial_started', 'trial_imported')";
        Ok(self.store.value(query, [session.0])?.unwrap_or(0))
    }

    /// The most recently stored sessions of participants whose code contains `part`.
    pub(crate) fn search(&self, part: &str, offset: u32, limit: u32) -> Result<Vec<SessionInfo>> {
        // If many participants match, going back through the sessions soon fills a page. If few
        // do, it is faster to find them first.
        let matching_count = self.store.participants().search(part, limit)?.len();
        let is_match = if matching_count == limit as usize {
            "instr(p.code_key, ?1)"
        } else {
            "s.participant_id IN (SELECT id FROM participants WHERE instr(code_key, ?1))"
        };
        let condition = format!("{is_match} ORDER BY s.id DESC LIMIT ?2 OFFSET ?3");
        self.select(&condition, params![comparison_key(part), limit, offset])
    }

    /// The most recently stored session that was neither simulated nor imported.
    pub(crate) fn latest_given(&self) -> Result<Option<SessionInfo>> {
        let condition = "NOT p.simulated AND s.import IS NULL ORDER BY s.id DESC LIMIT 1";
        Ok(self.select(condition, [])?.pop())
    }

    /// The same, within one study.
    pub(crate) fn latest_given_in(&self, study: StudyId) -> Result<Option<SessionInfo>> {
        let condition =
            "p.study_id = ?1 AND NOT p.simulated AND s.import IS NULL ORDER BY s.id DESC LIMIT 1";
        Ok(self.select(condition, [study.0])?.pop())
    }

    pub(crate) fn count(&self) -> Result<u32> {
        let count = self.store.value("SELECT count(*) FROM sessions", [])?;
        Ok(count.unwrap_or(0))
    }

    /// The visits that have a session or an answer, in a study or in all.
    pub(crate) fn visits(
        &self,
        study: Option<StudyId>,
        include_simulated: bool,
        include_excluded: bool,
    ) -> Result<Vec<String>> {
        let values = params![
            study.map(|study| study.0),
            include_simulated,
            include_excluded
        ];
        self.store
            .column(include_str!("sql/select_visits.sql"), values)
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<SessionInfo>> {
        self.store
            .rows(&format!("{SELECT} WHERE {condition}"), values, read_session)
    }
}

/// Adding and changing sessions.
impl Sessions<'_> {
    /// Adds a session with an empty log, and returns it with its new `id`.
    pub(crate) fn insert(&self, info: SessionInfo, protocol_text: &str) -> Result<SessionInfo> {
        let store = self.store;
        let values = params![
            info.uid,
            info.participant.id.0,
            info.visit,
            info.protocol_sha256,
            info.seed,
            info.started_at
                .to_rfc3339_opts(SecondsFormat::Millis, false),
            info.language,
            info.app_version,
            info.system,
            info.administration.examiner,
            info.administration.site,
            info.administration.hand.map(Hand::name),
            info.inclusion.name(),
            info.is_chosen,
            info.import.as_ref().map(import_json),
        ];
        let id = store.atomically(|| {
            store.execute(
                "INSERT OR IGNORE INTO protocols (sha256, name, text) VALUES (?1, ?2, ?3)",
                [&info.protocol_sha256, &info.protocol, protocol_text],
            )?;
            store.insert(include_str!("sql/insert_session.sql"), values)
        })?;
        Ok(SessionInfo {
            id: SessionId(id),
            ..info
        })
    }

    /// Stores a session's participant, visit and standing, and whether it is the chosen one.
    pub(crate) fn update_filing(&self, info: &SessionInfo) -> Result<()> {
        let participant = info.participant.id.0;
        if info.is_chosen {
            self.store.execute(
                "UPDATE sessions SET chosen = 0 WHERE participant_id = ?1 AND visit = ?2",
                params![participant, info.visit],
            )?;
        }
        self.store.execute(
            include_str!("sql/update_session_filing.sql"),
            params![
                info.id.0,
                participant,
                info.visit,
                info.inclusion.name(),
                info.is_chosen
            ],
        )
    }
}

/// Sessions that have not ended, or that were interrupted.
impl Sessions<'_> {
    /// Those that were started with this database and have not ended.
    pub(crate) fn open(&self) -> Result<Vec<SessionInfo>> {
        self.select("s.id IN (SELECT session_id FROM open_sessions)", [])
    }

    /// The session stays open until its last event is appended.
    pub(crate) fn mark_open(&self, session: SessionId) -> Result<()> {
        self.store.execute(
            "INSERT INTO open_sessions (session_id) VALUES (?1)",
            [session.0],
        )
    }

    /// A session on a page outlives the program that began it.
    pub(crate) fn unmark_open(&self, session: SessionId) -> Result<()> {
        let statement = "DELETE FROM open_sessions WHERE session_id = ?1";
        self.store.execute(statement, [session.0])
    }

    /// Interrupted sessions that can be taken up again, the latest first.
    pub(crate) fn resumable(&self) -> Result<Vec<SessionInfo>> {
        self.select(
            "s.id IN (SELECT session_id FROM resume_offers) ORDER BY s.id DESC",
            [],
        )
    }

    pub(crate) fn offer_resume(&self, session: SessionId) -> Result<()> {
        let statement = "INSERT OR IGNORE INTO resume_offers (session_id) VALUES (?1)";
        self.store.execute(statement, [session.0])
    }

    pub(crate) fn withdraw_resume_offer(&self, session: SessionId) -> Result<()> {
        self.store.execute(
            "DELETE FROM resume_offers WHERE session_id = ?1",
            [session.0],
        )
    }

    pub(crate) fn withdraw_resume_offers_of(&self, participant: ParticipantId) -> Result<()> {
        self.store.execute(
            include_str!("sql/delete_resume_offers.sql"),
            [participant.0],
        )
    }
}

/// The protocols that sessions were given.
impl Sessions<'_> {
    pub(crate) fn protocol_text(&self, sha256: &str) -> Result<String> {
        let text = self
            .store
            .value("SELECT text FROM protocols WHERE sha256 = ?1", [sha256])?;
        Ok(text.unwrap_or_default())
    }

    /// The protocols whose text no longer has the hash under which it is stored.
    pub(crate) fn altered_protocols(&self) -> Result<Vec<StoredProtocol>> {
        let altered = self
            .store
            .rows("SELECT sha256, name, text FROM protocols", [], |row| {
                let protocol = StoredProtocol {
                    sha256: row.get(0)?,
                    name: row.get(1)?,
                    text: row.get(2)?,
                };
                let is_altered = protocol.sha256 != hanoi_core::protocol::sha256(&protocol.text);
                Ok(is_altered.then_some(protocol))
            })?;
        Ok(altered.into_iter().flatten().collect())
    }
}

/// Reads the columns of `select_sessions.sql`.
fn read_session(row: &Row<'_>) -> rusqlite::Result<SessionInfo> {
    let parse_time = |text: &str| DateTime::parse_from_rfc3339(text).ok();
    Ok(SessionInfo {
        participant: read_participant(row)?,
        id: SessionId(row.get(15)?),
        uid: row.get(16)?,
        visit: row.get(17)?,
        protocol: row.get(18)?,
        protocol_sha256: row.get(19)?,
        seed: row.get(20)?,
        started_at: parsed(row, 21, parse_time)?.unwrap_or_default(),
        language: row.get(22)?,
        app_version: row.get(23)?,
        system: row.get(24)?,
        administration: Administration {
            examiner: row.get(25)?,
            site: row.get(26)?,
            hand: parsed(row, 27, Hand::from_name)?,
        },
        inclusion: parsed(row, 28, Inclusion::from_name)?.unwrap_or(Inclusion::Included),
        is_chosen: row.get(29)?,
        import: parsed(row, 30, from_json)?,
    })
}

fn import_json(import: &ImportOrigin) -> String {
    serde_json::to_string(import).unwrap_or_default()
}
