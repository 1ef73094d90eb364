//! Who has the screen: the examiner, or a participant.

use eframe::CreationContext;
use eframe::egui::{self, ViewportCommand};

use super::examiner::Examiner;
use super::participant::Sitting;
use super::{Appointment, theme};
use crate::devices::{Clock, Desktop, Stamps};
use crate::error::Result;
use crate::store::Store;

pub(super) struct App {
    store: Store,
    clock: Clock,
    desktop: Desktop,
    /// Missing where the program was started for one session only.
    examiner: Option<Examiner>,
    sitting: Option<Sitting>,
}

impl App {
    pub(super) fn for_examiner(creation: &CreationContext<'_>, store: Store, clock: Clock, windowed: bool) -> Self {
        theme::install(&creation.egui_ctx);
        Self {
            examiner: Some(Examiner::new(&store, windowed)),
            store,
            clock,
            desktop: Desktop::of(creation),
            sitting: None,
        }
    }

    pub(super) fn for_one_session(
        creation: &CreationContext<'_>,
        store: Store,
        clock: Clock,
        appointment: &Appointment,
    ) -> Result<Self> {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        let mut app = Self { store, clock, desktop: Desktop::of(creation), examiner: None, sitting: None };
        app.hand_over(ctx, appointment)?;
        Ok(app)
    }

    fn hand_over(&mut self, ctx: &egui::Context, appointment: &Appointment) -> Result<()> {
        let (live, clock, window) = (appointment.begin(&self.store)?, self.clock.restarted(), ctx.clone());
        let stamps = Stamps::listen(self.desktop, clock.clone(), move || window.request_repaint());
        self.sitting = Some(Sitting::new(live, clock, stamps));
        ctx.set_zoom_factor(1.0);
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!appointment.windowed));
        ctx.request_repaint();
        Ok(())
    }

    fn take_back(&mut self, ctx: &egui::Context) {
        match (self.sitting.take(), &mut self.examiner) {
            (Some(sitting), Some(examiner)) => {
                examiner.after_session(&self.store, sitting.finish());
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
            sitting.watch(ctx, &self.store);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if let Some(sitting) = &mut self.sitting {
            if sitting.show(ui, frame, &self.store) {
                self.take_back(ui.ctx());
            }
        } else if let Some(appointment) =
            self.examiner.as_mut().and_then(|examiner| examiner.show(ui, frame, &self.store, self.clock.now()))
            && let Err(error) = self.hand_over(ui.ctx(), &appointment)
            && let Some(examiner) = &mut self.examiner
        {
            examiner.could_not_start(error);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::GROUND.to_normalized_gamma_f32()
    }
}
