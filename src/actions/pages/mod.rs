//! Sessions that are given on a page in a browser.
//!
//! The database holds all that matters, so a server can stop at any moment. A page numbers its
//! presses and keeps each until it is acknowledged. `sync` plays them through the session, and
//! counts them in the transaction that stores their events. So each is stored exactly once.

mod activity;
mod examiner;
mod load;
mod play;
mod press;
mod sync;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use chrono::{DateTime, FixedOffset, TimeDelta};
use hanoi_core::session::Session;

pub(crate) use activity::{Activity, Connection, RunningServer, StartServer};
pub(crate) use examiner::{
    FollowedLink, FollowedSession, ask_to_pause, follow, intervene, let_go_on,
};
pub(crate) use load::{Admission, LoadRequest, LoadResult};
pub(crate) use press::Press;
pub(crate) use sync::{SyncRequest, Synced};

use super::{Database, media, sessions};
use crate::actions::audit::{self, AuditKind, Change};
use crate::error::Result;
use crate::platform::wall_time;
use crate::research::study::SessionInfo;
pub(crate) use crate::store::PageState;
use crate::store::{Page, SessionLock};

/// A page that was open when its link expired has this long to finish, and to send what it holds.
const GRACE_AFTER_EXPIRY: TimeDelta = TimeDelta::days(1);
const KEPT_WHILE_UNUSED: TimeDelta = TimeDelta::minutes(2);

/// A session as its log leaves it.
#[derive(Clone)]
pub(crate) struct ReplayedSession {
    pub(crate) info: SessionInfo,
    pub(crate) session: Session,
    /// If the log has grown past this, someone else has written to it.
    event_count: i64,
}

impl ReplayedSession {
    fn read(database: &Database, uid: &str) -> Result<Self> {
        let events = database.store().events();
        let info = sessions::by_uid(database, uid)?;
        Ok(Self {
            event_count: events.count(info.id)?,
            session: events.replay(&info)?,
            info,
        })
    }
}

struct Kept {
    replayed: Rc<ReplayedSession>,
    used_at: DateTime<FixedOffset>,
}

/// The server's side of all its pages. It keeps sessions in memory only to save replaying them.
pub(crate) struct PageSessions {
    /// By each session's uid.
    kept: HashMap<String, Kept>,
    activity: Arc<Activity>,
}

impl PageSessions {
    pub(crate) fn new(activity: Arc<Activity>) -> Self {
        Self {
            kept: HashMap::new(),
            activity,
        }
    }

    /// Call it now and then, so that memory does not grow with the number of sessions.
    pub(crate) fn forget_unused(&mut self, now: DateTime<FixedOffset>) {
        self.kept
            .retain(|_, kept| now - kept.used_at < KEPT_WHILE_UNUSED);
        self.activity.forget_old(now);
    }

    /// Takes the page's session out of memory. `keep` puts it back.
    fn take(&mut self, database: &Database, page: &Page) -> Result<Rc<ReplayedSession>> {
        let event_count = database.store().events().count(page.session)?;
        match self.kept.remove(&page.session_uid) {
            Some(kept) if kept.replayed.event_count == event_count => Ok(kept.replayed),
            _ => ReplayedSession::read(database, &page.session_uid).map(Rc::new),
        }
    }

    fn keep(&mut self, replayed: &Rc<ReplayedSession>, now: DateTime<FixedOffset>) {
        let kept = Kept {
            replayed: Rc::clone(replayed),
            used_at: now,
        };
        self.kept.insert(replayed.info.uid.clone(), kept);
    }
}

/// While it is held, no backup is restored under the server.
pub(crate) struct ServerLock {
    _lock: Option<SessionLock>,
}

impl ServerLock {
    /// Another server may have it already, which serves as well.
    pub(crate) fn take(database: &Database) -> Result<Self> {
        let _lock = SessionLock::take(database.store().path(), SessionLock::OF_SERVER)?;
        let change = Change::new(AuditKind::Access, "Began to serve the participant's page");
        audit::record(database, &change)?;
        Ok(Self { _lock })
    }
}

/// The path of one of `media::files_of` the session that this page has.
pub(crate) fn media_path(
    database: &Database,
    page_secret: &str,
    index: usize,
) -> Result<Option<String>> {
    let page = database.store().pages().by_secret(page_secret)?;
    let Some(page) = page.filter(|page| page.state != PageState::Replaced) else {
        return Ok(None);
    };
    let replayed = ReplayedSession::read(database, &page.session_uid)?;
    let plan = replayed.session.plan();
    // The page cannot go on without a picture, so whoever runs the server must be told.
    if let Some(picture) = plan.pictures.get(index) {
        media::check_picture(picture.as_ref())?;
    }
    let files = media::files_of(plan);
    Ok(files.get(index).map(|&path| path.clone()))
}

/// Ends a page's session as interrupted, if it is running.
pub(super) fn interrupt(database: &Database, mut page: Page) -> Result<()> {
    if !page.state.has_running_session() {
        return Ok(());
    }
    sessions::interrupt(database, &sessions::by_uid(database, &page.session_uid)?)?;
    page.state = PageState::Ended;
    database.store().pages().update(&page)
}

/// Interrupts the sessions whose links have long expired.
pub(crate) fn close_expired(database: &Database) -> Result<()> {
    let store = database.store();
    let now = wall_time();
    for page in store.pages().with_running_session()? {
        let link = store.links().by_id(page.link)?;
        if link.is_some_and(|link| now > link.expires_at + GRACE_AFTER_EXPIRY) {
            // It is read again, since a server may have changed it meanwhile.
            store.atomically(|| match store.pages().latest_of(page.session)? {
                Some(latest) if latest.link == page.link => interrupt(database, latest),
                _ => Ok(()),
            })?;
        }
    }
    Ok(())
}
