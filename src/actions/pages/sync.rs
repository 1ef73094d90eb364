//! Storing the presses that pages send.

use std::rc::Rc;

use chrono::{DateTime, FixedOffset};
use hanoi_core::micros::Micros;
use hanoi_core::session::{Command, SessionEvent, Status, SystemReport};

use super::play::Play;
use super::press::{self, Press, PressKind};
use super::{Connection, PageSessions, PageState, ReplayedSession};
use crate::actions::Database;
use crate::error::{Error, Result};
use crate::store::Page;

/// A device's clock may be ahead of the server's by this much, and by a hundredth of the time passed.
const ALLOWED_LEAD: Micros = Micros::from_ms(10_000);
/// Far more than any protocol needs. It keeps one link from filling the disk.
const MAX_EVENTS: i64 = 200_000;

pub(crate) struct SyncRequest {
    pub(crate) page_secret: String,
    /// The number of the first of `presses`. A page counts its presses from 1.
    pub(crate) first_number: u32,
    pub(crate) presses: Vec<Press>,
    /// What the session's clock read on the device when this was sent.
    pub(crate) clock: Micros,
    pub(crate) is_hidden: bool,
}

pub(crate) struct Synced {
    /// The page may forget its presses up to this number.
    pub(crate) press_count: u32,
    pub(crate) state: PageState,
    /// What the session's clock should read by now, going by the server's.
    pub(crate) clock: Micros,
    /// A page that no longer has its session is shown nothing of it.
    pub(crate) replayed: Option<Rc<ReplayedSession>>,
}

impl PageSessions {
    /// Has one result for each request, which is `None` for an unknown page.
    ///
    /// All are stored with one sync of the disk, which is what lets many people play at once.
    pub(crate) fn sync_all(
        &mut self,
        database: &Database,
        requests: &[SyncRequest],
        now: DateTime<FixedOffset>,
    ) -> Vec<Result<Option<Synced>>> {
        let store = database.store();
        let mut is_fault_of_one = false;
        let sync_each = || {
            let results = requests.iter().map(|each| self.sync(database, each, now));
            let all: Result<Vec<_>> = results.collect();
            is_fault_of_one = all.is_err();
            all
        };
        let together = if requests.iter().all(|request| request.presses.is_empty()) {
            store.snapshot(sync_each)
        } else {
            store.atomically(sync_each)
        };
        let error: Error = match together {
            Ok(results) => return results.into_iter().map(Ok).collect(),
            Err(error) => error,
        };
        self.kept.clear();
        if !is_fault_of_one || requests.len() == 1 {
            return requests.iter().map(|_| Err(error.clone())).collect();
        }
        // One damaged log must not stop everyone else.
        let alone = requests.chunks(1);
        alone
            .flat_map(|one| self.sync_all(database, one, now))
            .collect()
    }

    fn sync(
        &mut self,
        database: &Database,
        request: &SyncRequest,
        now: DateTime<FixedOffset>,
    ) -> Result<Option<Synced>> {
        let pages = database.store().pages();
        let Some(mut page) = pages.by_secret(&request.page_secret)? else {
            return Ok(None);
        };
        let mut replayed = self.take(database, &page)?;
        let new_presses = unseen_presses(request, &page);
        if !new_presses.is_empty() {
            let mut play = Play::new(Rc::make_mut(&mut replayed));
            play_presses(&mut play, &mut page, new_presses, now)?;
            play.store(database)?;
            pages.update(&page)?;
        }
        self.keep(&replayed, now);

        // The examiner may have taken an interrupted session up in the window.
        if !replayed.session.delivery.is_on_page {
            page.state = PageState::Replaced;
        }
        if page.state != PageState::Replaced {
            let connection = Connection {
                heard_at: now,
                clock: request.clock.min(clock_at(&page, now)),
                is_hidden: request.is_hidden,
            };
            self.activity.note_connection(&page.session_uid, connection);
        }
        Ok(Some(Synced {
            press_count: page.press_count,
            state: page.state,
            clock: clock_at(&page, now),
            replayed: (page.state != PageState::Replaced).then_some(replayed),
        }))
    }
}

/// There are none if earlier ones are missing. The page then sends them all again.
fn unseen_presses<'a>(request: &'a SyncRequest, page: &Page) -> &'a [Press] {
    let next_number = page.press_count.saturating_add(1);
    let Some(seen_count) = next_number.checked_sub(request.first_number) else {
        return &[];
    };
    let unseen = request.presses.get(seen_count as usize..);
    unseen.unwrap_or_default()
}

/// What the session's clock would read on a device that keeps the server's time.
pub(super) fn clock_at(page: &Page, now: DateTime<FixedOffset>) -> Micros {
    let passed = (now - page.loaded_at).num_microseconds().unwrap_or(0);
    page.loaded_us + Micros(passed.max(0))
}

fn play_presses(
    play: &mut Play<'_>,
    page: &mut Page,
    presses: &[Press],
    now: DateTime<FixedOffset>,
) -> Result<()> {
    let mut refused_count = 0;
    for press in presses {
        page.press_count = page.press_count.saturating_add(1);
        if !page.state.has_running_session() {
            refused_count += u32::from(press.kind.is_response());
        } else if !try_press(play, page, press, now)? {
            // What follows was made on a board that the log does not have.
            refused_count += 1;
            play.command(Command::Interrupt, play.session().latest_event_time())?;
            page.state = PageState::Replaced;
        } else if play.session().status() != Status::Running {
            page.state = PageState::Ended;
        }
    }
    if page.state == PageState::Playing && play.needs_examiner() {
        page.state = PageState::Pausing;
    }
    if refused_count > 0 && play.event_count() < MAX_EVENTS {
        let count = refused_count;
        let at = play.session().latest_event_time();
        play.record([SessionEvent::PressesRefused { count }.at(at)])?;
    }
    Ok(())
}

/// Returns false, and does nothing, for a press that could not have been made.
fn try_press(
    play: &mut Play<'_>,
    page: &mut Page,
    press: &Press,
    now: DateTime<FixedOffset>,
) -> Result<bool> {
    let at = press.at_us;
    let Some(command) = press.kind.command() else {
        return Ok(false);
    };
    let runs_backwards = press.kind.is_response() && play.session().would_run_backwards(at);
    if runs_backwards || !has_come(at, page, now) || play.event_count() >= MAX_EVENTS {
        return Ok(false);
    }
    if page.state == PageState::Held && !matches!(command, Command::Report(_)) {
        return Ok(true);
    }
    if let Some(input) = press::input_of(command) {
        // An input that had to wait reveals a freeze.
        play.command(Command::Report(SystemReport::Frame(input.lag)), at)?;
    }
    play.command(press::with_input_rule(command, play.session()), at)?;
    play.bring_up_next_screen(at)?;
    if press.kind == PressKind::Hold && page.state == PageState::Pausing {
        page.state = PageState::Held;
    }
    Ok(true)
}

/// Whether this moment lies between the page's load and now.
fn has_come(at: Micros, page: &Page, now: DateTime<FixedOffset>) -> bool {
    let expected = clock_at(page, now);
    let drift = Micros((expected - page.loaded_us).0 / 100);
    (page.loaded_us..=expected + ALLOWED_LEAD + drift).contains(&at)
}
