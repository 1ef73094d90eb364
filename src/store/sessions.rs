//! Adding and listing sessions.

use chrono::{DateTime, FixedOffset, SecondsFormat};
use rusqlite::{Params, Row, params};

use super::Store;
use super::participants::{self, parsed};
use crate::error::Result;
use crate::research::study::{
    Hand, Import, Participant, ParticipantId, SessionId, SessionInfo, Setting, Standing, StudyId,
    label,
};
use hanoi_core::protocol::Protocol;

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
        id: SessionId(row.get(14)?),
        uid: row.get(15)?,
        visit: row.get(16)?,
        protocol: row.get(17)?,
        protocol_sha256: row.get(18)?,
        seed: row.get(19)?,
        started_at: parsed(row, 20, |time| DateTime::parse_from_rfc3339(time).ok())?
            .unwrap_or_default(),
        language: row.get(21)?,
        app_version: row.get(22)?,
        system: row.get(23)?,
        setting: Setting {
            examiner: row.get(24)?,
            site: row.get(25)?,
            hand: parsed(row, 26, Hand::from_name)?,
        },
        standing: parsed(row, 27, Standing::from_name)?.unwrap_or(Standing::Included),
        chosen: row.get(28)?,
        import: parsed(row, 29, |json| serde_json::from_str(json).ok())?,
    })
}

fn json(import: &Import) -> String {
    serde_json::to_string(import).unwrap_or_default()
}

impl NewSession<'_> {
    fn info(&self) -> Result<SessionInfo> {
        Ok(SessionInfo {
            id: SessionId(0),
            uid: uuid::Uuid::new_v4().to_string(),
            participant: self.participant.clone(),
            visit: label("visit", self.visit)?,
            protocol: self.protocol.name.clone(),
            protocol_sha256: self.protocol.sha256(),
            seed: self.seed,
            started_at: self.started_at,
            language: self.language.into(),
            setting: self.setting.clone(),
            app_version: env!("CARGO_PKG_VERSION").into(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            standing: Standing::Included,
            chosen: false,
            import: None,
        })
    }
}

impl Store {
    /// Adds a session with an empty log. It is always a new one, whatever was given before.
    pub(crate) fn add_session(&self, new: &NewSession<'_>) -> Result<SessionInfo> {
        self.atomically(|| {
            let info = self.insert_session(new.info()?, &new.protocol.text)?;
            // Someone who starts afresh will not go back to an earlier session.
            let withdraw =
                "DELETE FROM resume_offers WHERE session_id IN (SELECT id FROM sessions WHERE participant_id = ?1)";
            self.change(withdraw, [info.participant.id.0])?;
            self.change("INSERT INTO open_sessions (session_id) VALUES (?1)", [info.id.0]).map(|()| info)
        })
    }

    /// Adds a session that was recorded elsewhere, with an empty log.
    pub(crate) fn add_imported_session(
        &self,
        new: &NewSession<'_>,
        import: Import,
        standing: Standing,
    ) -> Result<SessionInfo> {
        self.insert_session(
            SessionInfo {
                import: Some(import),
                standing,
                system: String::new(),
                ..new.info()?
            },
            &new.protocol.text,
        )
    }

    pub(super) fn insert_session(
        &self,
        info: SessionInfo,
        protocol_text: &str,
    ) -> Result<SessionInfo> {
        self.write(|connection| {
            let keep_protocol =
                "INSERT OR IGNORE INTO protocols (sha256, name, text) VALUES (?1, ?2, ?3)";
            connection.prepare_cached(keep_protocol)?.execute([
                &info.protocol_sha256,
                &info.protocol,
                protocol_text,
            ])?;
            let id = connection
                .prepare_cached(include_str!("sql/insert_session.sql"))?
                .insert(params![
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
                    info.setting.examiner,
                    info.setting.site,
                    info.setting.hand.map(Hand::name),
                    info.standing.name(),
                    info.chosen,
                    info.import.as_ref().map(json),
                ])?;
            Ok(SessionInfo {
                id: SessionId(id),
                ..info
            })
        })
    }

    pub(crate) fn protocol_text(&self, sha256: &str) -> Result<String> {
        Ok(self
            .rows(
                "SELECT text FROM protocols WHERE sha256 = ?1",
                [sha256],
                |row| row.get(0),
            )?
            .pop()
            .unwrap_or_default())
    }

    /// The session that an earlier import made of these same rows, wherever in the study it has been moved since.
    pub(crate) fn imported_session(
        &self,
        study: Option<StudyId>,
        import: &Import,
    ) -> Result<Option<SessionInfo>> {
        let [dated, undated] = [true, false].map(|is_dated| {
            json(&Import {
                is_dated,
                ..import.clone()
            })
        });
        Ok(self
            .sessions_where(
                "s.import IN (?1, ?2) AND p.study_id IS ?3",
                params![dated, undated, study.map(|study| study.0)],
            )?
            .pop())
    }

    /// One participant's sessions, earliest first.
    pub(crate) fn sessions_of(&self, participant: ParticipantId) -> Result<Vec<SessionInfo>> {
        let mut sessions =
            self.sessions_where("s.participant_id = ?1 ORDER BY s.id", [participant.0])?;
        sessions.sort_by_key(|session| session.started_at);
        Ok(sessions)
    }

    /// A page of the most recently stored sessions of participants whose code contains `part`.
    pub(crate) fn search_sessions(
        &self,
        part: &str,
        skip: u32,
        most: u32,
    ) -> Result<Vec<SessionInfo>> {
        let values = params![participants::code_key(part), most, skip];
        // Many matches are soon met going back in time; few are found sooner among the participants.
        let is_common = self.list_participants(part, most)?.len() == most as usize;
        let matches = if is_common {
            "instr(p.code_key, ?1)"
        } else {
            "s.participant_id IN (SELECT id FROM participants WHERE instr(code_key, ?1))"
        };
        self.sessions_where(
            &format!("{matches} ORDER BY s.id DESC LIMIT ?2 OFFSET ?3"),
            values,
        )
    }

    pub(crate) fn session(&self, uid: &str) -> Result<Option<SessionInfo>> {
        Ok(self.sessions_where("s.uid = ?1", [uid])?.pop())
    }

    pub(super) fn open_sessions(&self) -> Result<Vec<SessionInfo>> {
        self.sessions_where("s.id IN (SELECT session_id FROM open_sessions)", [])
    }

    /// Interrupted sessions that can be taken up again, the latest first.
    pub(crate) fn resume_offers(&self) -> Result<Vec<SessionInfo>> {
        self.sessions_where(
            "s.id IN (SELECT session_id FROM resume_offers) ORDER BY s.id DESC",
            [],
        )
    }

    pub(crate) fn withdraw_offer(&self, session: SessionId) -> Result<()> {
        self.change(
            "DELETE FROM resume_offers WHERE session_id = ?1",
            [session.0],
        )
    }

    /// The examiner and site of the latest real session, which the next will probably share.
    pub(crate) fn usual_setting(&self) -> Result<Setting> {
        let latest = self
            .sessions_where(
                "NOT p.simulated AND s.import IS NULL ORDER BY s.id DESC LIMIT 1",
                [],
            )?
            .pop();
        Ok(Setting {
            hand: None,
            ..latest.map(|session| session.setting).unwrap_or_default()
        })
    }

    pub(super) fn sessions_where(
        &self,
        condition: &str,
        values: impl Params,
    ) -> Result<Vec<SessionInfo>> {
        self.rows(
            &format!(
                "{} WHERE {condition}",
                include_str!("sql/select_sessions.sql")
            ),
            values,
            from_row,
        )
    }

    pub(crate) fn session_count(&self) -> Result<u32> {
        self.read(|connection| {
            Ok(connection.query_one("SELECT count(*) FROM sessions", [], |row| row.get(0))?)
        })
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
        self.rows(include_str!("sql/select_visits.sql"), values, |row| {
            row.get(0)
        })
    }
}
