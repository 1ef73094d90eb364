//! Adding and listing sessions.

use chrono::{DateTime, FixedOffset, SecondsFormat};
use rusqlite::{Params, Row, params};

use super::Store;
use super::participants::{self, parsed};
use crate::error::Result;
use crate::protocol::Protocol;
use crate::study::{Hand, Participant, ParticipantId, SessionId, SessionInfo, Setting, label};

pub(crate) struct NewSession<'a> {
    pub(crate) participant: &'a Participant,
    pub(crate) visit: &'a str,
    pub(crate) protocol: &'a Protocol,
    pub(crate) language: &'a str,
    pub(crate) setting: Setting,
    pub(crate) seed: u32,
    pub(crate) started_at: DateTime<FixedOffset>,
}

fn from_row(row: &Row<'_>) -> rusqlite::Result<SessionInfo> {
    Ok(SessionInfo {
        participant: participants::from_row(row)?,
        id: SessionId(row.get(11)?),
        uid: row.get(12)?,
        visit: row.get(13)?,
        protocol: row.get(14)?,
        protocol_sha256: row.get(15)?,
        seed: row.get(16)?,
        started_at: parsed(row, 17, |time| DateTime::parse_from_rfc3339(time).ok())?.unwrap_or_default(),
        language: row.get(18)?,
        app_version: row.get(19)?,
        system: row.get(20)?,
        setting: Setting { examiner: row.get(21)?, site: row.get(22)?, hand: parsed(row, 23, Hand::from_name)? },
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
            setting: new.setting.clone(),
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
                info.setting.examiner,
                info.setting.site,
                info.setting.hand.map(Hand::name),
            ])?;
            // Someone who starts afresh will not go back to an earlier session.
            let withdraw =
                "DELETE FROM resume_offers WHERE session_id IN (SELECT id FROM sessions WHERE participant_id = ?1)";
            connection.prepare_cached(withdraw)?.execute([info.participant.id.0])?;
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
        // Many matches are soon met going back in time; few are found sooner among the participants.
        let is_common = self.list_participants(part, most)?.len() == most as usize;
        let matches = if is_common {
            "instr(p.code_key, ?1)"
        } else {
            "s.participant_id IN (SELECT id FROM participants WHERE instr(code_key, ?1))"
        };
        self.sessions_where(&format!("{matches} ORDER BY s.id DESC LIMIT ?2 OFFSET ?3"), values)
    }

    pub(crate) fn session(&self, uid: &str) -> Result<Option<SessionInfo>> {
        Ok(self.sessions_where("s.uid = ?1", [uid])?.pop())
    }

    pub(super) fn open_sessions(&self) -> Result<Vec<SessionInfo>> {
        self.sessions_where("s.id IN (SELECT session_id FROM open_sessions)", [])
    }

    /// Interrupted sessions that can be taken up again, the latest first.
    pub(crate) fn resume_offers(&self) -> Result<Vec<SessionInfo>> {
        self.sessions_where("s.id IN (SELECT session_id FROM resume_offers) ORDER BY s.id DESC", [])
    }

    pub(crate) fn withdraw_offer(&self, session: SessionId) -> Result<()> {
        self.change("DELETE FROM resume_offers WHERE session_id = ?1", [session.0])
    }

    /// The examiner and site of the latest real session, which the next will probably share.
    pub(crate) fn usual_setting(&self) -> Result<Setting> {
        let latest = self.sessions_where("NOT p.simulated ORDER BY s.id DESC LIMIT 1", [])?.pop();
        Ok(Setting { hand: None, ..latest.map(|session| session.setting).unwrap_or_default() })
    }

    fn sessions_where(&self, condition: &str, values: impl Params) -> Result<Vec<SessionInfo>> {
        self.rows(&format!("{} WHERE {condition}", include_str!("sql/select_sessions.sql")), values, from_row)
    }

    pub(crate) fn session_count(&self) -> Result<u32> {
        self.read(|connection| Ok(connection.query_one("SELECT count(*) FROM sessions", [], |row| row.get(0))?))
    }

    pub(crate) fn visits(&self, include_simulated: bool) -> Result<Vec<String>> {
        self.rows(include_str!("sql/select_visits.sql"), [include_simulated], |row| row.get(0))
    }
}
