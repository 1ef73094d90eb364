//! Switches the window between the examiner's pages and a participant's session.

use eframe::CreationContext;
use eframe::egui::{Context, Options, Ui, ViewportCommand, Visuals};
use hanoi_core::micros::Micros;

use super::after_session::SessionBackups;
use super::examiner::Examiner;
use super::native::WindowMode;
use super::participant::{Devices, Purpose, SessionScreen};
use super::typing_order::{self, TypingOrder};
use super::{display_fit, theme};
use crate::actions::live_session::LiveSession;
use crate::actions::pages::StartServer;
use crate::actions::session_start::{self, SessionRequest, StartedSession};
use crate::actions::{Database, preferences};
use crate::error::Result;
use crate::platform::{Clock, InputStamper, MarkerOutputs, MarkerSetup, WindowSystem};
use crate::research::study::Study;

pub(super) struct App {
    database: Database,
    clock: Clock,
    window_system: WindowSystem,
    /// `None` if the program was started for one session only.
    examiner: Option<Examiner>,
    /// While there is one, it has the whole window.
    session: Option<ActiveSession>,
    backups: SessionBackups,
}

struct ActiveSession {
    screen: SessionScreen,
    /// Where a protocol that is only being tried puts its events.
    try_out_database: Option<Database>,
    /// True for a real session, until its backup has been started.
    is_backup_due: bool,
}

impl App {
    /// `is_windowed` is for the sessions that the examiner starts.
    pub(super) fn for_examiner(
        creation: &CreationContext<'_>,
        database: Database,
        clock: Clock,
        study: Option<&Study>,
        is_windowed: bool,
        start_server: StartServer,
    ) -> Self {
        let examiner = Examiner::new(&database, study, is_windowed, start_server);
        Self::new(creation, database, clock, Some(examiner))
    }

    /// The window closes when the session is left.
    pub(super) fn for_one_session(
        creation: &CreationContext<'_>,
        database: Database,
        clock: Clock,
        request: &SessionRequest,
        markers: MarkerOutputs,
    ) -> Result<Self> {
        let mut app = Self::new(creation, database, clock, None);
        app.enter_session(&creation.egui_ctx, request, markers)?;
        Ok(app)
    }

    fn new(
        creation: &CreationContext<'_>,
        database: Database,
        clock: Clock,
        examiner: Option<Examiner>,
    ) -> Self {
        theme::install(&creation.egui_ctx);
        creation.egui_ctx.add_plugin(TypingOrder::default());
        let ctx = creation.egui_ctx.clone();
        clock.after_each_sleep(move || ctx.request_repaint());
        Self {
            database,
            clock,
            window_system: WindowSystem::of(creation),
            examiner,
            session: None,
            backups: SessionBackups::default(),
        }
    }

    fn show_session(&mut self, ui: &mut Ui, frame: &eframe::Frame) {
        let Some(session) = &mut self.session else {
            return;
        };
        let database = session.try_out_database.as_ref().unwrap_or(&self.database);
        display_fit::fit_zoom(ui);
        session.screen.show(ui, frame, database);
        if session.screen.is_taken_back() {
            self.leave_session(ui.ctx());
        }
    }

    fn show_examiner(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let Some(examiner) = &mut self.examiner else {
            return;
        };
        let Some(request) = examiner.show(ui, frame, &mut self.database, &self.clock) else {
            return;
        };
        let outcome = self.open_markers_and_enter_session(ui.ctx(), &request);
        if let Err(error) = outcome
            && let Some(examiner) = &mut self.examiner
        {
            examiner.could_not_start(error);
        }
    }

    /// The outputs are opened first, so that nothing is stored if one is missing.
    fn open_markers_and_enter_session(
        &mut self,
        ctx: &Context,
        request: &SessionRequest,
    ) -> Result<()> {
        let marker_setup = match request {
            // Trying a protocol sends no markers.
            SessionRequest::Try(_) => MarkerSetup::default(),
            _ => preferences::marker_setup(&self.database)?,
        };
        let markers = marker_setup.open(&self.clock)?;
        self.enter_session(ctx, request, markers)
    }

    fn enter_session(
        &mut self,
        ctx: &Context,
        request: &SessionRequest,
        markers: MarkerOutputs,
    ) -> Result<()> {
        let mut try_out_database = None;
        let StartedSession { mut live, texts } = match request {
            SessionRequest::Start(setup) => session_start::start(&self.database, setup)?,
            SessionRequest::Resume {
                session,
                broken_trial,
                ..
            } => session_start::resume(&self.database, session, *broken_trial)?,
            SessionRequest::Try(setup) => {
                let try_out = session_start::try_out(&self.database, setup)?;
                try_out_database = Some(try_out.database);
                try_out.session
            }
        };
        let purpose = match try_out_database {
            Some(_) => Purpose::Rehearsal,
            None => Purpose::Test,
        };
        let devices = self.connect_devices(ctx, &mut live, markers);
        self.session = Some(ActiveSession {
            screen: SessionScreen::new(live, texts, devices, purpose),
            try_out_database,
            is_backup_due: purpose == Purpose::Test,
        });
        set_window_for_participant(ctx, window_mode(request));
        ctx.request_repaint();
        Ok(())
    }

    fn connect_devices(
        &self,
        ctx: &Context,
        live: &mut LiveSession,
        markers: MarkerOutputs,
    ) -> Devices {
        // The times of a resumed session go on from its last event.
        let origin = self.clock.now() - live.session().latest_event_time();
        let clock = self.clock.counting_from(origin);
        live.announce_to(markers.event_sender(origin));
        let ctx = ctx.clone();
        let wake_window = move |delay: Micros| ctx.request_repaint_after(delay.to_duration());
        let stamps = InputStamper::listen(self.window_system, clock.clone(), wake_window);
        Devices {
            clock,
            stamps,
            markers,
        }
    }

    fn leave_session(&mut self, ctx: &Context) {
        self.start_backup_if_due();
        let Some(session) = self.session.take() else {
            return;
        };
        if let Some(examiner) = &mut self.examiner {
            let info = session.screen.finish();
            let stored_session = match session.try_out_database {
                Some(_) => None,
                None => Some(info),
            };
            examiner.after_session(&self.database, stored_session);
            set_window_for_examiner(ctx);
        } else {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        ctx.request_repaint();
    }

    fn start_backup_if_due(&mut self) {
        if let Some(session) = &mut self.session
            && session.is_backup_due
        {
            session.is_backup_due = false;
            self.backups.start(&self.database);
        }
    }

    fn tell_examiner_of_failed_backup(&mut self, ctx: &Context) {
        if let Some(examiner) = &mut self.examiner
            && let Some(failure) = self.backups.next_failure(ctx)
        {
            examiner.alert(failure.to_string());
        }
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, when nothing is drawn.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        let Some(session) = &mut self.session else {
            self.tell_examiner_of_failed_backup(ctx);
            return;
        };
        let database = session.try_out_database.as_ref().unwrap_or(&self.database);
        session.screen.watch_window(ctx, database);
        // The backup does not wait for the examiner, as the laptop may be shut on the last screen.
        if session.screen.is_over() {
            self.start_backup_if_due();
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        display_fit::fit_new_window(ui.ctx());
        match self.session {
            Some(_) => self.show_session(ui, frame),
            None => self.show_examiner(ui, frame),
        }
        let screen = self.session.as_ref().map(|session| &session.screen);
        let is_playing = screen.is_some_and(|screen| !screen.has_dialog());
        typing_order::suspend(ui.ctx(), is_playing);
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        theme::GROUND.to_normalized_gamma_f32()
    }
}

pub(super) fn window_mode(request: &SessionRequest) -> WindowMode {
    match request {
        SessionRequest::Start(setup) => WindowMode::windowed_if(setup.is_windowed),
        SessionRequest::Resume { is_windowed, .. } => WindowMode::windowed_if(*is_windowed),
        SessionRequest::Try(_) => WindowMode::Windowed,
    }
}

/// A participant must not be able to zoom or quit with a stray key.
fn set_window_for_participant(ctx: &Context, mode: WindowMode) {
    ctx.set_zoom_factor(1.0);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(mode == WindowMode::FullScreen));
}

fn set_window_for_examiner(ctx: &Context) {
    ctx.set_zoom_factor(1.0);
    let defaults = Options::default();
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = defaults.zoom_with_keyboard;
        options.quit_shortcuts = defaults.quit_shortcuts;
    });
    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
}
