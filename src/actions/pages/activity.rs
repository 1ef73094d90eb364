//! What a running server knows that is not worth storing: who was heard from, and when.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::{DateTime, FixedOffset, TimeDelta};
use hanoi_core::micros::Micros;

use crate::actions::Access;
use crate::error::{Error, Result};

/// A page at home reports every five seconds, so this allows for one report that is lost.
const CONNECTED_WITHIN: TimeDelta = TimeDelta::seconds(12);
const REMEMBERED_FOR: TimeDelta = TimeDelta::hours(1);
const MAX_FAILURES: usize = 20;

/// The web door's way in. The other doors are handed it, so that none of them uses another.
pub(crate) type StartServer = fn(&Access, SocketAddr) -> Result<RunningServer>;

/// The server stops when this is dropped.
pub(crate) struct RunningServer {
    pub(crate) address: SocketAddr,
    pub(crate) activity: Arc<Activity>,
    stop: Option<Box<dyn FnOnce()>>,
}

impl RunningServer {
    pub(crate) fn new(
        address: SocketAddr,
        activity: Arc<Activity>,
        stop: impl FnOnce() + 'static,
    ) -> Self {
        Self {
            address,
            activity,
            stop: Some(Box::new(stop)),
        }
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        if let Some(stop) = self.stop.take() {
            stop();
        }
    }
}

/// The last report of the page that has a session.
#[derive(Clone, Copy)]
pub(crate) struct Connection {
    pub(crate) heard_at: DateTime<FixedOffset>,
    /// What the session's clock read on the device then.
    pub(crate) clock: Micros,
    /// Its tab was closed or hidden, or its screen was locked.
    pub(crate) is_hidden: bool,
}

impl Connection {
    pub(super) fn is_in_use(self, now: DateTime<FixedOffset>) -> bool {
        !self.is_hidden && now - self.heard_at < CONNECTED_WITHIN
    }
}

#[derive(Default)]
pub(crate) struct Activity(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// By each session's uid.
    connections: HashMap<String, Connection>,
    has_been_reached: bool,
    failures: Vec<Error>,
}

impl Activity {
    pub(crate) fn connection(&self, session_uid: &str) -> Option<Connection> {
        self.known().connections.get(session_uid).copied()
    }

    /// Whether any device has got through to the server.
    pub(crate) fn has_been_reached(&self) -> bool {
        self.known().has_been_reached
    }

    pub(crate) fn note_reached(&self) {
        self.known().has_been_reached = true;
    }

    /// A page is told only that something failed. Whoever runs the server is told what.
    pub(crate) fn note_failure(&self, failure: Error) {
        let failures = &mut self.known().failures;
        if failures.len() < MAX_FAILURES && !failures.contains(&failure) {
            failures.push(failure);
        }
    }

    pub(crate) fn take_failures(&self) -> Vec<Error> {
        std::mem::take(&mut self.known().failures)
    }

    pub(super) fn note_connection(&self, session_uid: &str, connection: Connection) {
        self.known()
            .connections
            .insert(session_uid.into(), connection);
    }

    pub(super) fn forget_old(&self, now: DateTime<FixedOffset>) {
        let connections = &mut self.known().connections;
        connections.retain(|_, connection| now - connection.heard_at < REMEMBERED_FOR);
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
