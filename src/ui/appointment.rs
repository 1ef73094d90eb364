//! A session that is about to be given: who, which protocol, which visit.

use crate::devices::{fresh_seed, wall_time};
use crate::error::Result;
use crate::named::quoted;
use crate::protocol::Protocol;
use crate::store::{LiveSession, NewSession, Store};
use crate::study::{DEFAULT_LANGUAGE, DEFAULT_VISIT, SessionInfo, Setting, label};

/// A reason to give the screen to a sitting.
pub(crate) enum Request {
    Start(Box<Appointment>),
    Resume {
        session: Box<SessionInfo>,
        windowed: bool,
    },
    /// Nothing is stored.
    Try(Box<Appointment>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Appointment {
    pub(crate) code: String,
    pub(crate) group: Option<String>,
    pub(crate) visit: String,
    pub(crate) protocol: Protocol,
    pub(crate) language: String,
    pub(crate) setting: Setting,
    pub(crate) wooden: bool,
    pub(crate) windowed: bool,
}

impl Appointment {
    pub(super) fn new(code: &str, protocol: Protocol) -> Self {
        let (code, visit, language) = (code.into(), DEFAULT_VISIT.into(), DEFAULT_LANGUAGE.into());
        Self {
            code,
            group: None,
            visit,
            protocol,
            language,
            setting: Setting::default(),
            wooden: false,
            windowed: true,
        }
    }

    /// Refuses what could not be stored, and warns of a visit or a form that was given before. Stores nothing.
    pub(crate) fn check(&self, store: &Store) -> Result<Vec<String>> {
        let visit = label("visit", &self.visit)?;
        self.tidy_setting()?;
        let Some(known) = store.check_enrolment(&self.code, self.group.as_deref())? else { return Ok(Vec::new()) };
        let (sessions, code) = (store.sessions_of(known.id)?, quoted(&known.code));
        let day = |session: &SessionInfo| session.started_at.format("%-d %b %Y");
        let same_visit = sessions.iter().rfind(|session| session.visit == visit).map(|session| {
            format!(
                "{code} already has a session for the visit {}, from {}. It is kept, and this one is added.",
                quoted(&visit),
                day(session)
            )
        });
        let same_form = sessions.iter().rfind(|session| session.protocol == self.protocol.name).map(|session| {
            format!(
                "{code} was given {} on {}, and may remember its problems. A parallel form avoids that.",
                session.protocol,
                day(session)
            )
        });
        Ok(same_visit.into_iter().chain(same_form).collect())
    }

    fn tidy_setting(&self) -> Result<Setting> {
        let tidy = |what, text: &str| if text.trim().is_empty() { Ok(String::new()) } else { label(what, text) };
        Ok(Setting {
            examiner: tidy("examiner", &self.setting.examiner)?,
            site: tidy("site", &self.setting.site)?,
            hand: self.setting.hand,
        })
    }

    pub(super) fn begin(&self, store: &Store) -> Result<LiveSession> {
        store.atomically(|| {
            let participant = &store.enrol(&self.code, self.group.as_deref())?;
            let (Self { visit, protocol, language, .. }, setting) = (self, self.tidy_setting()?);
            let new = NewSession {
                participant,
                visit,
                protocol,
                language,
                setting,
                seed: fresh_seed(),
                started_at: wall_time(),
            };
            LiveSession::begin(store, &new, self.wooden)
        })
    }
}
