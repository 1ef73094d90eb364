//! Long work, off the drawing thread, with its progress and a way to cancel it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use eframe::egui::{self, Ui};

use super::{Tone, notice, or_notice};
use crate::error::{Error, Result};
use crate::store::Store;
use hanoi_core::progress::Progress;

/// Work that can be started, and whose last result is kept.
pub(in crate::window) struct Task<T> {
    running: Option<(Arc<Progress>, Receiver<Result<T>>)>,
    result: Option<Result<T>>,
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self {
            running: None,
            result: None,
        }
    }
}

impl<T> Task<T> {
    /// Forgets the result, and tells any work to stop.
    pub(in crate::window) fn clear(&mut self) {
        if let Some((progress, _)) = self.running.take() {
            progress.cancel();
        }
        self.result = None;
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.clear();
    }
}

impl<T: Send + 'static> Task<T> {
    pub(in crate::window) fn start(
        &mut self,
        ctx: &egui::Context,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) {
        self.clear();
        let (progress, (sender, receiver), ctx) =
            (Arc::new(Progress::default()), channel(), ctx.clone());
        self.running = Some((progress.clone(), receiver));
        std::thread::spawn(move || {
            if sender.send(work(&progress)).is_ok() {
                ctx.request_repaint();
            }
        });
    }

    /// Like `start_with`, unless some work is running or has a result.
    pub(in crate::window) fn ensure(
        &mut self,
        ctx: &egui::Context,
        store: &Store,
        work: impl FnOnce(&Store, &Progress) -> Result<T> + Send + 'static,
    ) {
        if self.running.is_none() && self.result.is_none() {
            self.start_with(ctx, store, work);
        }
    }

    /// Starts work on a connection of its own.
    pub(in crate::window) fn start_with(
        &mut self,
        ctx: &egui::Context,
        store: &Store,
        work: impl FnOnce(&Store, &Progress) -> Result<T> + Send + 'static,
    ) {
        let database = store.path().to_owned();
        self.start(ctx, move |progress| {
            work(&Store::reopen(&database)?, progress)
        });
    }

    pub(in crate::window) fn is_running(&mut self) -> bool {
        let finished = self
            .running
            .as_ref()
            .and_then(|(_, receiver)| match receiver.try_recv() {
                Ok(result) => Some(result),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => Some(Err(Error::new(
                    "The work stopped unexpectedly. Please report this.",
                ))),
            });
        if finished.is_some() {
            (self.running, self.result) = (None, finished);
        }
        self.running.is_some()
    }

    pub(in crate::window) fn result(&mut self) -> Option<&Result<T>> {
        self.is_running();
        self.result.as_ref()
    }

    /// Shows the progress or the error, if there is either, and gives the value, if there is one.
    pub(in crate::window) fn show(&mut self, ui: &mut Ui) -> Option<&mut T> {
        self.is_running();
        if let Some((progress, _)) = &self.running {
            let stoppable = progress.fraction().is_some();
            let cancelled = ui.horizontal(|ui| {
                let cancelled = ui.button("Cancel").clicked();
                match progress.fraction() {
                    Some(done) => ui.add(
                        egui::ProgressBar::new(done)
                            .desired_height(22.0)
                            .show_percentage(),
                    ),
                    None => ui.label("Working…"),
                };
                cancelled
            });
            ui.request_repaint_after(Duration::from_millis(100));
            // Work that reports progress says itself how far it got; any other is simply left behind.
            match (cancelled.inner, stoppable) {
                (true, true) => progress.cancel(),
                (true, false) => {
                    self.clear();
                    self.result = Some(Err(Error::new("Cancelled.")));
                }
                (false, _) => {}
            }
        }
        or_notice(ui, self.result.as_ref()?)?;
        self.result.as_mut()?.as_mut().ok()
    }
}

impl Task<String> {
    /// For work whose result is a message.
    pub(in crate::window) fn show_message(&mut self, ui: &mut Ui) {
        if let Some(message) = self.show(ui) {
            notice(ui, Tone::Good, message);
        }
    }
}
