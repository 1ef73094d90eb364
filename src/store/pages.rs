//! The loads of the participant's page: which one has a session, and how many presses it has sent.

use chrono::{DateTime, FixedOffset};
use hanoi_core::micros::Micros;
use hanoi_core::named_enum;
use hanoi_core::protocol::sha256;
use rusqlite::{Params, Row, params};

use super::cells::{required, rfc3339};
use super::{LinkId, Store};
use crate::error::Result;
use crate::research::study::{ParticipantId, SessionId};

named_enum! {
    PageState {
        Playing = "playing",
        /// The examiner has asked for a pause, which the page has not confirmed yet.
        Pausing = "pausing",
        /// It waits for the examiner, and has no press under way.
        Held = "held",
        /// Its session has ended.
        Ended = "ended",
        /// It no longer has its session.
        Replaced = "replaced",
    }
}

impl PageState {
    pub(crate) fn has_running_session(self) -> bool {
        matches!(self, Self::Playing | Self::Pausing | Self::Held)
    }
}

#[derive(Clone)]
pub(crate) struct Page {
    id: i64,
    pub(crate) link: LinkId,
    pub(crate) session: SessionId,
    pub(crate) session_uid: String,
    pub(crate) loaded_at: DateTime<FixedOffset>,
    /// The same moment, on the session's clock.
    pub(crate) loaded_us: Micros,
    pub(crate) press_count: u32,
    pub(crate) state: PageState,
}

pub(crate) struct NewPage<'a> {
    pub(crate) secret: &'a str,
    pub(crate) link: LinkId,
    pub(crate) session: SessionId,
    pub(crate) loaded_at: DateTime<FixedOffset>,
    pub(crate) loaded_us: Micros,
    pub(crate) state: PageState,
}

pub(crate) struct Pages<'a> {
    pub(super) store: &'a Store,
}

impl Pages<'_> {
    pub(crate) fn by_secret(&self, secret: &str) -> Result<Option<Page>> {
        Ok(self.select("g.secret_sha256 = ?1", [sha256(secret)])?.pop())
    }

    pub(crate) fn latest_of(&self, session: SessionId) -> Result<Option<Page>> {
        let condition = "g.session_id = ?1 ORDER BY g.id DESC LIMIT 1";
        Ok(self.select(condition, [session.0])?.pop())
    }

    pub(crate) fn latest_of_link(&self, link: LinkId) -> Result<Option<Page>> {
        let condition = "g.link_id = ?1 ORDER BY g.id DESC LIMIT 1";
        Ok(self.select(condition, [link.0])?.pop())
    }

    /// The latest page of each of someone's sessions, the latest first.
    pub(crate) fn latest_of_each_session(&self, participant: ParticipantId) -> Result<Vec<Page>> {
        let condition = "s.participant_id = ?1 \
                         AND g.id = (SELECT max(id) FROM pages WHERE session_id = s.id) \
                         ORDER BY g.id DESC";
        self.select(condition, [participant.0])
    }

    pub(crate) fn with_running_session(&self) -> Result<Vec<Page>> {
        self.select("g.state IN ('playing', 'pausing', 'held')", [])
    }

    pub(crate) fn insert(&self, new: &NewPage<'_>) -> Result<()> {
        let statement = "INSERT INTO pages \
                         (secret_sha256, link_id, session_id, loaded_at, loaded_us, state) \
                         VALUES (?1, ?2, ?3, ?4, ?5, ?6)";
        let values = params![
            sha256(new.secret),
            new.link.0,
            new.session.0,
            new.loaded_at.to_rfc3339(),
            new.loaded_us.0,
            new.state.name()
        ];
        self.store.execute(statement, values)
    }

    /// Stores its state and its count of presses.
    pub(crate) fn update(&self, page: &Page) -> Result<()> {
        let statement = "UPDATE pages SET press_count = ?2, state = ?3 WHERE id = ?1";
        let values = params![page.id, page.press_count, page.state.name()];
        self.store.execute(statement, values)
    }

    fn select(&self, condition: &str, values: impl Params) -> Result<Vec<Page>> {
        let query = format!(
            "SELECT g.id, g.link_id, g.session_id, s.uid, g.loaded_at, g.loaded_us, g.press_count, \
             g.state FROM pages g JOIN sessions s ON s.id = g.session_id WHERE {condition}"
        );
        self.store.rows(&query, values, read_page)
    }
}

fn read_page(row: &Row<'_>) -> rusqlite::Result<Page> {
    Ok(Page {
        id: row.get(0)?,
        link: LinkId(row.get(1)?),
        session: SessionId(row.get(2)?),
        session_uid: row.get(3)?,
        loaded_at: required(row, 4, rfc3339)?,
        loaded_us: Micros(row.get(5)?),
        press_count: row.get(6)?,
        state: required(row, 7, PageState::from_name)?,
    })
}
