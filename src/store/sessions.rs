//! Adding and listing sessions.

use chrono::{DateTime, FixedOffset, SecondsFormat};
use rusqlite::types::Type;
use rusqlite::{Params, Row, params};

use super::{Store, participants};
use crate::error::Result;
use crate::protocol::Protocol;
use crate::study::{Participant, ParticipantId, SessionId, SessionInfo, label};

pub(crate) struct NewSession<'a> {
    pub(crate) participant: &'a Participant,
    pub(crate) visit: &'a str,
    pub(crate) protocol: &'a Protocol,
    pub(crate) language: &'a str,
    pub(crate) seed: u32,
    pub(crate) started_at: DateTime<FixedOffset>,
}

fn from_row(row: &Row<'_>) -> rusqlite::Result<SessionInfo> {
    let started_at = DateTime::parse_from_rfc3339(&row.get::<_, String>(10)?);
    Ok(SessionInfo {
        participant: participants::from_row(row)?,
        id: SessionId(row.get(4)?),
        uid: row.get(5)?,
        visit: row.get(6)?,
        protocol: row.get(7)?,
        protocol_sha256: row.get(8)?,
        seed: row.get(9)?,
        started_at: started_at
            .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(10, Type::Text, cause.into()))?,
        language: row.get(11)?,
        app_version: row.get(12)?,
        system: row.get(13)?,
    })
}

impl Store {
    /// Adds a session with an empty log. It is always a new one, whatever was given before.
    pub(crate) fn add_session(&self, new: &NewSession<'_>) -> Result<SessionInfo> {
        let mut info = SessionInfo {
            id: SessionId(0),
            uid: uuid::Uuid::new_v4().to_string(),
            participant: new.participant.clone(),
            visit: label("visit", new.visit)?,
            protocol: new.protocol.name.clone(),
            protocol_sha256: new.protocol.sha256(),
            seed: new.seed,
            started_at: new.started_at,
            language: new.language.into(),
            app_version: env!("CARGO_PKG_VERSION").into(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        };
        self.write(|connection| {
            let keep_protocol = "INSERT OR IGNORE INTO protocols (sha256, name, text) VALUES (?1, ?2, ?3)";
            connection.prepare_cached(keep_protocol)?.execute([
                &info.protocol_sha256,
                &info.protocol,
                &new.protocol.text,
            ])?;
            info.id.0 = connection.prepare_cached(include_str!("sql/insert_session.sql"))?.insert(params![
                info.uid,
                info.participant.id.0,
                info.visit,
                info.protocol_sha256,
                info.seed,
                info.started_at.to_rfc3339_opts(SecondsFormat::Millis, false),
                info.language,
                info.app_version,
                info.system,
            ])?;
            connection.prepare_cached("INSERT INTO open_sessions (session_id) VALUES (?1)")?.execute([info.id.0])?;
            Ok(info)
        })
    }

    /// One participant's sessions, earliest first.
    pub(crate) fn sessions_of(&self, participant: ParticipantId) -> Result<Vec<SessionInfo>> {
        let mut sessions = self.sessions_where("s.participant_id = ?1 ORDER BY s.id", [participant.0])?;
        sessions.sort_by_key(|session| session.started_at);
        Ok(sessions)
    }

    /// A page of the most recently stored sessions of participants whose code contains `part`.
    pub(crate) fn search_sessions(&self, part: &str, skip: u32, most: u32) -> Result<Vec<SessionInfo>> {
        let values = params![participants::code_key(part), most, skip];
        self.sessions_where("instr(p.code_key, ?1) ORDER BY s.id DESC LIMIT ?2 OFFSET ?3", values)
    }

    pub(crate) fn session(&self, uid: &str) -> Result<Option<SessionInfo>> {
        Ok(self.sessions_where("s.uid = ?1", [uid])?.pop())
    }

    pub(super) fn open_sessions(&self) -> Result<Vec<SessionInfo>> {
        self.sessions_where("s.id IN (SELECT session_id FROM open_sessions)", [])
    }

    fn sessions_where(&self, condition: &str, values: impl Params) -> Result<Vec<SessionInfo>> {
        self.read(|connection| {
            let mut query =
                connection.prepare_cached(&format!("{} WHERE {condition}", include_str!("sql/select_sessions.sql")))?;
            Ok(query.query_map(values, from_row)?.collect::<Result<_, _>>()?)
        })
    }

    pub(crate) fn session_count(&self) -> Result<u32> {
        self.read(|connection| Ok(connection.query_one("SELECT count(*) FROM sessions", [], |row| row.get(0))?))
    }

    pub(crate) fn visits(&self, include_simulated: bool) -> Result<Vec<String>> {
        self.read(|connection| {
            let mut query = connection.prepare(include_str!("sql/select_visits.sql"))?;
            Ok(query.query_map([include_simulated], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }
}
