//! Who has the screen: the examiner, or a participant.

use eframe::CreationContext;
use eframe::egui::{self, ViewportCommand};

use super::after_session::SessionBackups;
use super::examiner::Examiner;
use super::participant::{Devices, Purpose, SessionScreen};
use super::{Request, theme};
use crate::error::Result;
use crate::formats::locale::Texts;
use crate::platform::{Clock, InputStamper, MarkerOutputs, MarkerSetup, WindowSystem, wall_time};
use crate::research::study::Study;
use crate::store::{LiveSession, Store};

pub(super) struct App {
    store: Store,
    clock: Clock,
    desktop: WindowSystem,
    /// Missing where the program was started for one session only.
    examiner: Option<Examiner>,
    sitting: Option<SessionScreen>,
    /// Where a protocol that is only being tried puts its events.
    rehearsal: Option<Store>,
    backups: SessionBackups,
    /// The sitting has had no backup yet.
    owes_backup: bool,
}

impl App {
    pub(super) fn for_examiner(
        creation: &CreationContext<'_>,
        store: Store,
        clock: Clock,
        study: Option<&Study>,
        windowed: bool,
    ) -> Self {
        Self {
            examiner: Some(Examiner::new(&store, study, windowed)),
            ..Self::new(creation, store, clock)
        }
    }

    fn new(creation: &CreationContext<'_>, store: Store, clock: Clock) -> Self {
        theme::install(&creation.egui_ctx);
        let window = creation.egui_ctx.clone();
        clock.after_each_sleep(move || window.request_repaint());
        let (examiner, sitting, rehearsal, backups, owes_backup) = Default::default();
        Self {
            store,
            clock,
            desktop: WindowSystem::of(creation),
            examiner,
            sitting,
            rehearsal,
            backups,
            owes_backup,
        }
    }

    pub(super) fn for_one_session(
        creation: &CreationContext<'_>,
        store: Store,
        clock: Clock,
        request: &Request,
        markers: MarkerOutputs,
    ) -> Result<Self> {
        let mut app = Self::new(creation, store, clock);
        app.hand_over(&creation.egui_ctx, request, markers)?;
        Ok(app)
    }

    /// A rehearsal sends no markers. Any other sitting needs its devices before anything is stored.
    fn open_markers(&self, request: &Request) -> Result<MarkerOutputs> {
        if matches!(request, Request::Try(_)) {
            MarkerSetup::default()
        } else {
            self.store.preference()?
        }
        .open(&self.clock)
    }

    fn hand_over(
        &mut self,
        ctx: &egui::Context,
        request: &Request,
        markers: MarkerOutputs,
    ) -> Result<()> {
        let ((mut live, texts), windowed, rehearsal) = match request {
            Request::Start(appointment) => (
                appointment.begin(&self.store, &self.store)?,
                appointment.is_windowed,
                None,
            ),
            Request::Resume {
                session,
                is_windowed: windowed,
            } => {
                let texts = Texts::load(self.store.languages().named(&session.language)?)?;
                (
                    (
                        LiveSession::resume(&self.store, (**session).clone(), wall_time())?,
                        texts,
                    ),
                    *windowed,
                    None,
                )
            }
            Request::Try(appointment) => {
                let store = Store::in_memory()?;
                (appointment.begin(&store, &self.store)?, true, Some(store))
            }
        };
        let origin = self.clock.now() - live.session().latest_event_time();
        let (clock, window) = (self.clock.counting_from(origin), ctx.clone());
        live.announce_to(markers.event_sender(origin));
        let stamps = InputStamper::listen(self.desktop, clock.clone(), move || {
            window.request_repaint()
        });
        let purpose = match rehearsal {
            Some(_) => Purpose::Rehearsal,
            None => Purpose::Test,
        };
        let devices = Devices {
            clock,
            stamps,
            markers,
        };
        self.sitting = Some(SessionScreen::new(live, texts, devices, purpose));
        (self.owes_backup, self.rehearsal) = (rehearsal.is_none(), rehearsal);
        ctx.set_zoom_factor(1.0);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!windowed));
        ctx.request_repaint();
        Ok(())
    }

    fn back_up_once(&mut self) {
        if std::mem::take(&mut self.owes_backup) {
            self.backups.start(&self.store);
        }
    }

    fn take_back(&mut self, ctx: &egui::Context) {
        self.back_up_once();
        match (self.sitting.take(), &mut self.examiner) {
            (Some(sitting), Some(examiner)) => {
                examiner.after_session(
                    Some(sitting.finish()).filter(|_| self.rehearsal.take().is_none()),
                );
                ctx.options_mut(|options| {
                    let usual = egui::Options::default();
                    (options.zoom_with_keyboard, options.quit_shortcuts) =
                        (usual.zoom_with_keyboard, usual.quit_shortcuts);
                });
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
            }
            _ => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        ctx.request_repaint();
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, when nothing is drawn.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if let Some(sitting) = &mut self.sitting {
            sitting.watch_window(ctx, self.rehearsal.as_ref().unwrap_or(&self.store));
        }
        // Not left until the screen is taken back: the laptop may simply be shut on the last screen.
        if self.sitting.as_ref().is_some_and(SessionScreen::is_over) {
            self.back_up_once();
        }
        if let Some(examiner) = self.examiner.as_mut().filter(|_| self.sitting.is_none())
            && let Some(failure) = self.backups.next_failure(ctx)
        {
            examiner.alert(failure);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if let Some(sitting) = &mut self.sitting {
            sitting.show(ui, frame, self.rehearsal.as_ref().unwrap_or(&self.store));
            if sitting.is_taken_back() {
                self.take_back(ui.ctx());
            }
        } else if let Some(request) = self
            .examiner
            .as_mut()
            .and_then(|examiner| examiner.show(ui, frame, &self.store, self.clock.now()))
            && let Err(error) = self
                .open_markers(&request)
                .and_then(|markers| self.hand_over(ui.ctx(), &request, markers))
            && let Some(examiner) = &mut self.examiner
        {
            examiner.could_not_start(error);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::GROUND.to_normalized_gamma_f32()
    }
}
