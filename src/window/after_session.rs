//! The backup after a session. It is made out of the way of the screen, and always waited for.

use std::io::Write;
use std::thread::JoinHandle;

use eframe::egui;

use crate::store::{Occasion, Store};

#[derive(Default)]
pub(super) struct SessionBackups {
    /// Each gives what the examiner should know, if anything.
    running: Vec<JoinHandle<Option<String>>>,
}

impl SessionBackups {
    pub(super) fn start(&mut self, store: &Store) {
        let database = store.path().to_owned();
        self.running.push(std::thread::spawn(move || {
            let made = Store::reopen(&database).and_then(|store| store.back_up(Occasion::Session));
            made.err()
                .map(|error| format!("The session is saved, but its backup failed. {error}"))
        }));
    }

    pub(super) fn next_failure(&mut self, ctx: &egui::Context) -> Option<String> {
        if !self.running.is_empty() {
            ctx.request_repaint_after(std::time::Duration::from_millis(200));
        }
        let finished = self.running.iter().position(JoinHandle::is_finished)?;
        self.running.remove(finished).join().ok()?
    }
}

impl Drop for SessionBackups {
    fn drop(&mut self) {
        for failure in self
            .running
            .drain(..)
            .filter_map(|backup| backup.join().ok()?)
        {
            // The window is gone, and there is nowhere else to say it.
            let _ = writeln!(std::io::stderr(), "{failure}");
        }
    }
}
