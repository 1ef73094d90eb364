//! What the examiner sees of the sessions across the table, and does to them. None of it is served.
//!
//! Only the device knows when its clock stops. So a pause is asked for, and the page confirms it.

use hanoi_core::micros::Micros;
use hanoi_core::session::{Command, Delivery, ExaminerAction, Status};

use super::play::Play;
use super::{Activity, PageState, ReplayedSession};
use crate::actions::Database;
use crate::actions::links::{self, LinkId};
use crate::error::{Result, WebError};
use crate::research::study::Participant;
use crate::store::Page;

pub(crate) struct FollowedLink {
    pub(crate) id: LinkId,
    pub(crate) participant: Participant,
    pub(crate) visit: String,
    /// There is none until a device has begun one.
    pub(crate) session: Option<FollowedSession>,
}

pub(crate) struct FollowedSession {
    pub(crate) replayed: ReplayedSession,
    pub(crate) state: PageState,
}

/// Every valid link for across the table, the oldest first. `earlier` saves replaying a log again.
pub(crate) fn follow(
    database: &Database,
    mut earlier: Vec<FollowedLink>,
) -> Result<Vec<FollowedLink>> {
    let store = database.store();
    store.snapshot(|| {
        let mut followed = Vec::new();
        let mut shown = links::valid_links(database)?;
        // A session goes on after its link has expired or been replaced.
        for page in store.pages().with_running_session()? {
            if shown.iter().all(|link| link.id != page.link) {
                shown.extend(store.links().by_id(page.link)?);
            }
        }
        for link in shown {
            if link.terms.delivery != Delivery::AcrossTable {
                continue;
            }
            let known = earlier.iter_mut().find(|known| known.id == link.id);
            let known = known.and_then(|known| known.session.take());
            let session = match store.pages().latest_of_link(link.id)? {
                Some(page) => Some(follow_session(database, &page, known)?),
                None => None,
            };
            followed.push(FollowedLink {
                id: link.id,
                participant: store.participants().by_id(link.participant)?,
                visit: link.terms.visit.unwrap_or_default(),
                session,
            });
        }
        Ok(followed)
    })
}

fn follow_session(
    database: &Database,
    page: &Page,
    known: Option<FollowedSession>,
) -> Result<FollowedSession> {
    let event_count = database.store().events().count(page.session)?;
    let is_current = |known: &ReplayedSession| {
        known.info.uid == page.session_uid && known.event_count == event_count
    };
    let replayed = match known {
        Some(known) if is_current(&known.replayed) => known.replayed,
        _ => ReplayedSession::read(database, &page.session_uid)?,
    };
    Ok(FollowedSession {
        replayed,
        state: page.state,
    })
}

pub(crate) fn ask_to_pause(database: &Database, session_uid: &str) -> Result<()> {
    change_page(database, session_uid, |page, _| {
        if page.state == PageState::Playing {
            page.state = PageState::Pausing;
        }
        Ok(())
    })
}

/// The clock goes on once the board is on the device's screen again.
pub(crate) fn let_go_on(database: &Database, session_uid: &str) -> Result<()> {
    change_page(database, session_uid, |page, _| {
        page.state = PageState::Playing;
        Ok(())
    })
}

/// A note can be added at any time, and a session can be stopped without its device.
/// Anything else needs the page to be held, and lets it go on.
pub(crate) fn intervene(
    database: &Database,
    activity: Option<&Activity>,
    session_uid: &str,
    action: ExaminerAction,
    text: &str,
) -> Result<()> {
    let connection = activity.and_then(|activity| activity.connection(session_uid));
    let heard_clock = connection.map_or(Micros::ZERO, |connection| connection.clock);
    change_page(database, session_uid, |page, play| {
        let at = heard_clock.max(play.session().latest_event_time());
        match action {
            ExaminerAction::Note => return play.act(action, text, at),
            ExaminerAction::Abort | ExaminerAction::Postpone => play.command(Command::Pause, at)?,
            _ if page.state == PageState::Held && play.session().allows(action) => {}
            _ => return Err(WebError::NotHeld.into()),
        }
        play.act(action, text, at)?;
        play.bring_up_next_screen(at)?;
        page.state = match play.session().status() {
            Status::Running if play.needs_examiner() => PageState::Pausing,
            Status::Running => PageState::Playing,
            _ => PageState::Ended,
        };
        Ok(())
    })
}

fn change_page(
    database: &Database,
    session_uid: &str,
    change: impl FnOnce(&mut Page, &mut Play<'_>) -> Result<()>,
) -> Result<()> {
    let store = database.store();
    store.atomically(|| {
        let mut replayed = ReplayedSession::read(database, session_uid)?;
        let latest = store.pages().latest_of(replayed.info.id)?;
        let running = latest.filter(|page| page.state.has_running_session());
        let mut page = running.ok_or(WebError::SessionOver)?;
        let mut play = Play::new(&mut replayed);
        change(&mut page, &mut play)?;
        play.store(database)?;
        store.pages().update(&page)
    })
}
