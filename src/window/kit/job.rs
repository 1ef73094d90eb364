//! Long work on a thread of its own, with its progress and a way to cancel it.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::mutex::Mutex;
use eframe::egui::{Context, ProgressBar, Ui};
use hanoi_core::progress::Progress;

use super::{Button, Notice, muted, show_error};
use crate::actions::{Access, Database, database};
use crate::error::{Result, panic};
use crate::window::theme::{self, space};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Work that can be started, and whose last result is kept. Dropping it cancels the work.
pub(in crate::window) struct Job<T> {
    state: State<T>,
}

enum State<T> {
    Idle,
    Running {
        progress: Arc<Progress>,
        /// The thread leaves its result here.
        outbox: Arc<Mutex<Option<Result<T>>>>,
    },
    /// The user cancelled work that reports no progress, so its result will be ignored.
    Abandoned,
    Finished(Result<T>),
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { state: State::Idle }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.clear();
    }
}

impl<T: Send + 'static> Job<T> {
    /// Replaces any earlier work or result. A panic in `work` becomes the job's error.
    pub(in crate::window) fn start(
        &mut self,
        ctx: &Context,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) {
        self.clear();
        let progress = Arc::new(Progress::default());
        let outbox = Arc::new(Mutex::new(None));
        self.state = State::Running {
            progress: progress.clone(),
            outbox: outbox.clone(),
        };
        let work = Box::new(move || {
            let result = run_catching_panics(work, &progress);
            *outbox.lock() = Some(result);
        });
        spawn_then_repaint(ctx.clone(), work);
    }

    /// Like `start`, and gives the work a connection of its own to the database.
    pub(in crate::window) fn start_with_database(
        &mut self,
        ctx: &Context,
        database: &Database,
        work: impl FnOnce(&Database, &Progress) -> Result<T> + Send + 'static,
    ) {
        let access = Access::to(database);
        self.start(ctx, move |progress| {
            work(&database::reopen(&access)?, progress)
        });
    }

    /// Like `start_with_database`, but does nothing if the job was started since it was cleared.
    pub(in crate::window) fn start_if_idle(
        &mut self,
        ctx: &Context,
        database: &Database,
        work: impl FnOnce(&Database, &Progress) -> Result<T> + Send + 'static,
    ) {
        if matches!(self.state, State::Idle) {
            self.start_with_database(ctx, database, work);
        }
    }
}

impl<T> Job<T> {
    /// Forgets the result, and tells any running work to stop.
    pub(in crate::window) fn clear(&mut self) {
        self.ask_to_stop();
        self.state = State::Idle;
    }

    /// Tells running work to stop. Unlike `clear`, the job is running until the work has ended.
    pub(in crate::window) fn ask_to_stop(&self) {
        if let State::Running { progress, .. } = &self.state {
            progress.cancel();
        }
    }

    /// The result of work that has ended. The job is then idle.
    pub(in crate::window) fn take_result(&mut self) -> Option<Result<T>> {
        self.result()?;
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Finished(result) => Some(result),
            _ => None,
        }
    }

    pub(in crate::window) fn is_running(&mut self) -> bool {
        self.receive_result();
        matches!(self.state, State::Running { .. })
    }

    pub(in crate::window) fn result(&mut self) -> Option<&Result<T>> {
        self.receive_result();
        match &self.state {
            State::Finished(result) => Some(result),
            _ => None,
        }
    }

    /// The result, if the work has succeeded.
    pub(in crate::window) fn value(&mut self) -> Option<&T> {
        self.result()?.as_ref().ok()
    }

    /// Shows the progress or the error. Returns the value once the work has succeeded.
    pub(in crate::window) fn show(&mut self, ui: &mut Ui) -> Option<&mut T> {
        self.receive_result();
        if let State::Running { progress, .. } = &self.state {
            ui.request_repaint_after(PROGRESS_INTERVAL);
            if show_progress(ui, progress.fraction()) {
                progress.cancel();
                // Work that reports progress will stop, and say itself how far it got.
                if progress.fraction().is_none() {
                    self.state = State::Abandoned;
                }
            }
        }
        match &mut self.state {
            State::Idle | State::Running { .. } => {}
            State::Abandoned => Notice::bad("Cancelled.").show(ui),
            State::Finished(Err(error)) => show_error(ui, Some(error)),
            State::Finished(Ok(value)) => return Some(value),
        }
        None
    }

    fn receive_result(&mut self) {
        let State::Running { outbox, .. } = &self.state else {
            return;
        };
        let result = outbox.lock().take();
        if let Some(result) = result {
            self.state = State::Finished(result);
        }
    }
}

impl Job<String> {
    /// Like `show`, for work whose result is a message to the user.
    pub(in crate::window) fn show_message(&mut self, ui: &mut Ui) {
        if let Some(message) = self.show(ui) {
            Notice::good(message.as_str()).show(ui);
        }
    }
}

/// The work is boxed so that the code for threads is compiled once, not for every kind of job.
fn spawn_then_repaint(ctx: Context, work: Box<dyn FnOnce() + Send>) {
    std::thread::spawn(move || {
        work();
        ctx.request_repaint();
    });
}

fn run_catching_panics<T>(
    work: impl FnOnce(&Progress) -> Result<T>,
    progress: &Progress,
) -> Result<T> {
    panic::catch(|| work(progress))?
}

/// Returns true when Cancel is pressed.
fn show_progress(ui: &mut Ui, fraction: Option<f32>) -> bool {
    let row = ui.horizontal(|ui| {
        let cancel = Button::new("Cancel").show(ui);
        match fraction {
            Some(fraction) => show_bar(ui, fraction),
            None => {
                muted(ui, "Working…");
            }
        }
        cancel.clicked()
    });
    row.inner
}

fn show_bar(ui: &mut Ui, fraction: f32) {
    const PERCENTAGE_WIDTH: f32 = 52.0;
    // This is the colour of the bar's unfilled part.
    ui.visuals_mut().extreme_bg_color = theme::LINE;
    let bar = ProgressBar::new(fraction)
        .fill(theme::ACCENT)
        .desired_width(ui.available_width() - PERCENTAGE_WIDTH)
        .desired_height(space::SMALL);
    super::set_accessible_name(&ui.add(bar), "Progress");
    ui.label(format!("{:.0}%", (100.0 * fraction.min(1.0)).floor()));
}
