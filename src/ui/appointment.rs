//! A session that is about to be given: who, which protocol, which visit.

use crate::devices::{fresh_seed, wall_time};
use crate::error::Result;
use crate::named::quoted;
use crate::protocol::Protocol;
use crate::store::{LiveSession, NewSession, Store};
use crate::study::label;

pub(crate) struct Appointment {
    pub(crate) code: String,
    pub(crate) group: Option<String>,
    pub(crate) visit: String,
    pub(crate) protocol: Protocol,
    pub(crate) language: String,
    pub(crate) windowed: bool,
}

impl Appointment {
    /// Refuses what could not be stored, and gives a warning if this visit exists. Stores nothing.
    pub(crate) fn check(&self, store: &Store) -> Result<Option<String>> {
        Self::check_details(store, &self.code, self.group.as_deref(), &self.visit)
    }

    pub(super) fn check_details(store: &Store, code: &str, group: Option<&str>, visit: &str) -> Result<Option<String>> {
        let visit = label("visit", visit)?;
        let Some(known) = store.check_enrolment(code, group)? else { return Ok(None) };
        let earlier = store.sessions_of(known.id)?.into_iter().rfind(|session| session.visit == visit);
        Ok(earlier.map(|session| {
            let (code, visit, day) = (quoted(&known.code), quoted(&visit), session.started_at.format("%-d %b %Y"));
            format!(
                "{code} already has a session for the visit {visit}, from {day}. It is kept, and this one is added."
            )
        }))
    }

    pub(super) fn begin(&self, store: &Store) -> Result<LiveSession> {
        store.atomically(|| {
            let participant = &store.enrol(&self.code, self.group.as_deref())?;
            let Self { visit, protocol, language, .. } = self;
            LiveSession::begin(
                store,
                &NewSession { participant, visit, protocol, language, seed: fresh_seed(), started_at: wall_time() },
            )
        })
    }
}
