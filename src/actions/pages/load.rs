//! Giving a newly loaded page its session: a new one, or the one that was left unfinished.

use chrono::{DateTime, FixedOffset};
use hanoi_core::micros::Micros;
use hanoi_core::session::{
    BrokenTrial, Browser, Command, Delivery, DeviceKind, PageLoad, SessionEvent, Status,
};
use hanoi_core::text::quoted;

use super::play::Play;
use super::sync::clock_at;
use super::{Connection, PageSessions, PageState, ReplayedSession};
use crate::actions::audit::{self, Change};
use crate::actions::links::{self, Offer, OpenedLink};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, session_start};
use crate::error::{Result, WebError};
use crate::research::study::{SessionInfo, comparison_key};
use crate::store::{NewPage, Page};

const MAX_LOADS_PER_SESSION: usize = 1000;

pub(crate) struct LoadRequest {
    pub(crate) link_secret: String,
    /// The page makes it up, so that a request which is repeated loads nothing twice.
    pub(crate) page_secret: String,
    /// The secrets of pages that this browser had before. They show that it is the same device.
    pub(crate) earlier_secrets: Vec<String>,
    /// The hash of the information that the participant has just agreed to.
    pub(crate) agreed_sha256: Option<String>,
    pub(crate) device: DeviceKind,
    pub(crate) browser: Browser,
    pub(crate) clock_resolution: Micros,
}

pub(crate) enum LoadResult {
    Loaded {
        /// What the session's clock reads as the page takes it up.
        clock: Micros,
        delivery: Delivery,
    },
    /// The link's offer says why.
    NotLoaded,
}

/// Whether a browser may take up an unfinished session.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Admission {
    /// It had the session last.
    SameDevice,
    /// It was stopped, or the device that had it has gone quiet.
    Free,
    InUseElsewhere,
}

impl PageSessions {
    pub(crate) fn admission(
        &self,
        database: &Database,
        info: &SessionInfo,
        earlier_secrets: &[String],
        now: DateTime<FixedOffset>,
    ) -> Result<Admission> {
        let pages = database.store().pages();
        let latest = pages.latest_of(info.id)?;
        if !latest.is_some_and(|page| page.state.has_running_session()) {
            return Ok(Admission::Free);
        }
        for secret in earlier_secrets {
            if let Some(page) = pages.by_secret(secret)?
                && page.session == info.id
                && page.state.has_running_session()
            {
                return Ok(Admission::SameDevice);
            }
        }
        Ok(match self.activity.connection(&info.uid) {
            Some(connection) if connection.is_in_use(now) => Admission::InUseElsewhere,
            _ => Admission::Free,
        })
    }

    pub(crate) fn load(
        &mut self,
        database: &Database,
        request: &LoadRequest,
        now: DateTime<FixedOffset>,
    ) -> Result<LoadResult> {
        let store = database.store();
        store.atomically(|| {
            let Some(opened) = links::open(database, &request.link_secret, now)? else {
                return Ok(LoadResult::NotLoaded);
            };
            let delivery = opened.link.terms.delivery;
            if let Some(page) = store.pages().by_secret(&request.page_secret)? {
                let clock = page.loaded_us;
                return Ok(LoadResult::Loaded { clock, delivery });
            }
            let Some(info) = self.session_for(database, &opened, request, now)? else {
                return Ok(LoadResult::NotLoaded);
            };
            let clock = self.hand_over(database, &info, &opened, request, now)?;
            Ok(LoadResult::Loaded { clock, delivery })
        })
    }

    fn session_for(
        &self,
        database: &Database,
        opened: &OpenedLink,
        request: &LoadRequest,
        now: DateTime<FixedOffset>,
    ) -> Result<Option<SessionInfo>> {
        match &opened.offer {
            Offer::New(setup) => {
                if opened.information_to_agree_to().is_some() {
                    if request.agreed_sha256 != opened.information_sha256() {
                        return Ok(None);
                    }
                    record_agreement(database, opened, &setup.code)?;
                }
                begin(database, setup).map(Some)
            }
            Offer::Unfinished(info) => {
                if self.admission(database, info, &request.earlier_secrets, now)?
                    == Admission::InUseElsewhere
                {
                    return Ok(None);
                }
                Ok(Some(SessionInfo::clone(info)))
            }
            Offer::NotYet(_) | Offer::Nothing => Ok(None),
        }
    }

    /// Returns the session's clock.
    fn hand_over(
        &self,
        database: &Database,
        info: &SessionInfo,
        opened: &OpenedLink,
        request: &LoadRequest,
        now: DateTime<FixedOffset>,
    ) -> Result<Micros> {
        let store = database.store();
        let mut replayed = ReplayedSession::read(database, &info.uid)?;
        if replayed.session.delivery.page_loads.len() >= MAX_LOADS_PER_SESSION {
            let limit = MAX_LOADS_PER_SESSION;
            return Err(WebError::TooManyLoads { limit }.into());
        }
        let mut play = Play::new(&mut replayed);
        let mut clock = play.session().latest_event_time();
        let mut state = PageState::Playing;
        if let Some(mut earlier) = store.pages().latest_of(info.id)? {
            if earlier.state.has_running_session() {
                self.pause_where_last_heard(&mut play, &earlier)?;
                clock = clock_at(&earlier, now).max(play.session().latest_event_time());
            }
            let was_held = matches!(earlier.state, PageState::Pausing | PageState::Held);
            // At home there is nobody to let it go on.
            if was_held && !opened.is_for_home() {
                state = PageState::Held;
            }
            earlier.state = PageState::Replaced;
            store.pages().update(&earlier)?;
        }
        let reopening = play
            .session()
            .reopen_event(now.to_rfc3339(), BrokenTrial::Continue);
        play.record(reopening)?;
        store.sessions().withdraw_resume_offer(info.id)?;

        // The last trial may have run out of time while its page was gone.
        if play.session().status() == Status::Running {
            let load = page_load(database, opened, request)?;
            play.record([SessionEvent::PageLoaded(load).at(clock)])?;
            play.bring_up_next_screen(clock)?;
        } else {
            state = PageState::Ended;
        }
        if state == PageState::Playing && play.needs_examiner() {
            state = PageState::Pausing;
        }
        play.store(database)?;
        store.pages().insert(&NewPage {
            secret: &request.page_secret,
            link: opened.link.id,
            session: info.id,
            loaded_at: now,
            loaded_us: clock,
            state,
        })?;
        let connection = Connection {
            heard_at: now,
            clock,
            is_hidden: false,
        };
        self.activity.note_connection(&info.uid, connection);
        Ok(clock)
    }

    /// A page that is closed pauses by itself. This is for one that crashed, or lost its power.
    fn pause_where_last_heard(&self, play: &mut Play<'_>, earlier: &Page) -> Result<()> {
        let heard = self.activity.connection(&earlier.session_uid);
        let heard_clock = heard.map_or(Micros::ZERO, |connection| connection.clock);
        let at = heard_clock.max(play.session().latest_event_time());
        play.command(Command::Pause, at)
    }
}

fn page_load(database: &Database, opened: &OpenedLink, request: &LoadRequest) -> Result<PageLoad> {
    // An unfinished session may have been begun with an earlier link.
    let links = database.store().links().of(opened.link.participant)?;
    let agreed = links.into_iter().rev().find_map(|link| link.agreed_sha256);
    Ok(PageLoad {
        delivery: opened.link.terms.delivery,
        device: request.device,
        browser: request.browser,
        clock_resolution_us: request.clock_resolution,
        consent_sha256: opened.information_sha256().and(agreed),
    })
}

fn record_agreement(database: &Database, opened: &OpenedLink, code: &str) -> Result<()> {
    let sha256 = opened.information_sha256().unwrap_or_default();
    let link = &opened.link;
    database.store().links().set_agreed(link.id, &sha256)?;
    let description = format!(
        "{} agreed on their page to the study's information, whose SHA-256 is {sha256}",
        quoted(code)
    );
    audit::record(database, &Change::of(link.participant, description))
}

/// Begins the session as the window does, and then lets go of it.
fn begin(database: &Database, setup: &SessionSetup) -> Result<SessionInfo> {
    let store = database.store();
    if let Some(participant) = setup.seen {
        for page in store.pages().latest_of_each_session(participant)? {
            let earlier = store.sessions().by_uid(&page.session_uid)?;
            if earlier
                .is_some_and(|info| comparison_key(&info.visit) == comparison_key(&setup.visit))
            {
                super::interrupt(database, page)?;
            }
        }
    }
    let live = session_start::start(database, setup)?.live;
    let plan = live.session().plan();
    if plan.entries.iter().any(|entry| plan.is_wooden(entry)) {
        return Err(WebError::WoodenTower.into());
    }
    store.sessions().unmark_open(live.info().id)?;
    Ok(live.info().clone())
}
