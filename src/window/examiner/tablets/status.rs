//! How a session on a tablet stands, in words.

use chrono::TimeDelta;
use hanoi_core::micros::Micros;
use hanoi_core::session::{Session, Status, Trial};

use crate::actions::pages::{Activity, Connection, FollowedLink, FollowedSession, PageState};
use crate::platform::wall_time;
use crate::research::assessment::{minutes_and_seconds, place_in_plan};
use crate::window::kit::Tone;

/// A page across the table reports three times a second.
const LOST_AFTER: TimeDelta = TimeDelta::seconds(3);
const NO_VALUE: &str = "–";

pub(super) struct TabletStatus {
    pub(super) problem: String,
    pub(super) clock: String,
    pub(super) moves: String,
    pub(super) errors: String,
    pub(super) connection: String,
    pub(super) tone: Tone,
    pub(super) is_connected: bool,
}

fn status_of(link: &FollowedLink) -> Option<Status> {
    Some(link.session.as_ref()?.replayed.session.status())
}

pub(super) fn is_running(link: &FollowedLink) -> bool {
    status_of(link) == Some(Status::Running)
}

pub(super) fn is_waiting(link: &FollowedLink) -> bool {
    let session = link.session.as_ref();
    session.is_some_and(|session| session.state == PageState::Held)
}

pub(super) fn is_finished(link: &FollowedLink) -> bool {
    status_of(link).is_some_and(|status| !matches!(status, Status::Running | Status::Interrupted))
}

/// Whether the link could be of use on a device that does not have it open.
pub(super) fn needs_device(link: &FollowedLink, activity: Option<&Activity>) -> bool {
    let session = link.session.as_ref();
    !is_finished(link)
        && !session.is_some_and(|session| TabletStatus::of(session, activity).is_connected)
}

impl TabletStatus {
    pub(super) fn not_begun() -> Self {
        Self {
            problem: "Not begun".into(),
            clock: NO_VALUE.into(),
            moves: NO_VALUE.into(),
            errors: NO_VALUE.into(),
            connection: String::new(),
            tone: Tone::Neutral,
            is_connected: false,
        }
    }

    pub(super) fn of(followed: &FollowedSession, activity: Option<&Activity>) -> Self {
        let session = &followed.replayed.session;
        let mut status = Self::not_begun();
        status.problem = problem(session);
        if session.status() != Status::Running {
            return status;
        }
        let connection = activity.and_then(|known| known.connection(&followed.replayed.info.uid));
        if let Some(trial) = session.open_trial() {
            status.clock = clock(session, trial, connection);
            status.moves = trial.tally.moves.to_string();
            status.errors = trial.tally.violations.to_string();
        }
        status.describe_connection(followed, connection);
        status
    }

    fn describe_connection(&mut self, followed: &FollowedSession, connection: Option<Connection>) {
        let session = &followed.replayed.session;
        let silence = connection.map(|connection| wall_time() - connection.heard_at);
        let is_hidden = connection.is_some_and(|connection| connection.is_hidden);
        self.is_connected = !is_hidden && silence.is_some_and(|silence| silence < LOST_AFTER);
        (self.connection, self.tone) = match silence {
            _ if is_hidden => ("Page hidden or closed".into(), Tone::Caution),
            None => ("Not connected".into(), Tone::Bad),
            Some(silence) if !self.is_connected => {
                let silence = Micros::from_ms(silence.num_milliseconds());
                (
                    format!("Lost for {}", minutes_and_seconds(silence)),
                    Tone::Bad,
                )
            }
            _ if followed.state == PageState::Held => ("Waiting for you".into(), Tone::Caution),
            _ if session.is_paused() => ("Connected, paused".into(), Tone::Caution),
            _ => ("Connected".into(), Tone::Good),
        };
    }
}

fn problem(session: &Session) -> String {
    match session.status() {
        Status::Running if session.teaching().is_some() => "Being taught".into(),
        Status::Running if session.awaits_practice_decision() => "Practice not passed".into(),
        Status::Running => place_in_plan(session, session.open_trial()).unwrap_or_default(),
        Status::Interrupted => "Stopped, to be finished".into(),
        Status::Aborted => "Ended early".into(),
        _ => "Finished".into(),
    }
}

/// It is the device's own clock as last reported, so it stands still while the connection is lost.
fn clock(session: &Session, trial: &Trial, connection: Option<Connection>) -> String {
    let reported = connection.map_or(Micros::ZERO, |connection| connection.clock);
    let elapsed = session.elapsed(trial, reported.max(session.latest_event_time()));
    match session.entry_of(trial).limits.time_us {
        Some(limit) => format!(
            "{} of {}",
            minutes_and_seconds(elapsed.min(limit)),
            minutes_and_seconds(limit)
        ),
        None => minutes_and_seconds(elapsed),
    }
}
