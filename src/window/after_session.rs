//! The backup after a session. It is made on another thread, and the program waits for it to end.

use std::io::Write;
use std::thread::JoinHandle;
use std::time::Duration;

use eframe::egui::Context;

use crate::actions::{Access, Database, backups};
use crate::error::{BackupError, Error, Result, panic};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct SessionBackups {
    threads: Vec<JoinHandle<Result<()>>>,
}

impl SessionBackups {
    pub(super) fn start(&mut self, database: &Database) {
        let access = Access::to(database);
        self.threads
            .push(std::thread::spawn(move || back_up(&access)));
    }

    /// Collects one finished backup, without waiting. Returns its error, if it failed.
    pub(super) fn next_failure(&mut self, ctx: &Context) -> Option<Error> {
        if !self.threads.is_empty() {
            ctx.request_repaint_after(POLL_INTERVAL);
        }
        let index = self.threads.iter().position(JoinHandle::is_finished)?;
        wait_for_failure(self.threads.remove(index))
    }
}

impl Drop for SessionBackups {
    fn drop(&mut self) {
        for thread in self.threads.drain(..) {
            if let Some(failure) = wait_for_failure(thread) {
                // The window is gone, and there is nowhere else to say it.
                let _ = writeln!(std::io::stderr(), "{failure}");
            }
        }
    }
}

/// A panic counts as a failed backup, so that the examiner is told of it.
fn back_up(access: &Access) -> Result<()> {
    match panic::catch(|| backups::back_up_after_session(access)) {
        Ok(outcome) => outcome.map(drop),
        Err(panic) => {
            let cause = Box::new(panic.into());
            Err(BackupError::AfterSession { cause }.into())
        }
    }
}

fn wait_for_failure(thread: JoinHandle<Result<()>>) -> Option<Error> {
    thread.join().ok()?.err()
}
