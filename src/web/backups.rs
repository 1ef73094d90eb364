//! The server's backups. One follows a finished session, but a class does not get thirty.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use chrono::{DateTime, FixedOffset, TimeDelta};

use crate::actions::pages::Activity;
use crate::actions::{Access, backups};

const LEAST_INTERVAL: TimeDelta = TimeDelta::minutes(30);

pub(super) struct Backups {
    access: Access,
    activity: Arc<Activity>,
    /// A session has ended since the last one began.
    pub(super) is_due: bool,
    last_began_at: Option<DateTime<FixedOffset>>,
    thread: Option<JoinHandle<()>>,
}

impl Backups {
    pub(super) fn new(access: Access, activity: Arc<Activity>) -> Self {
        Self {
            access,
            activity,
            is_due: false,
            last_began_at: None,
            thread: None,
        }
    }

    pub(super) fn begin_if_due(&mut self, now: DateTime<FixedOffset>) {
        let is_rested = self
            .last_began_at
            .is_none_or(|last| now - last >= LEAST_INTERVAL);
        if self.is_due && is_rested && self.thread.as_ref().is_none_or(JoinHandle::is_finished) {
            self.last_began_at = Some(now);
            self.begin();
        }
    }

    fn begin(&mut self) {
        self.is_due = false;
        let access = self.access.clone();
        let activity = Arc::clone(&self.activity);
        self.thread = Some(thread::spawn(move || {
            if let Err(failure) = backups::back_up_after_session(&access) {
                activity.note_failure(failure);
            }
        }));
    }

    fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for Backups {
    fn drop(&mut self) {
        self.wait();
        if self.is_due {
            self.begin();
            self.wait();
        }
    }
}
