//! The window for a database that will not open: why not, and the backups to go back to.

use std::cell::Cell;
use std::path::Path;

use eframe::egui::{self, ViewportCommand};

use super::examiner::Restorer;
use super::widgets::Tone;
use super::{theme, widgets};
use crate::error::Error;

pub(super) struct RescueApp<'a> {
    database: &'a Path,
    refusal: &'a Error,
    restorer: Restorer,
    is_restored: &'a Cell<bool>,
}

impl<'a> RescueApp<'a> {
    pub(super) fn new(
        ctx: &egui::Context,
        database: &'a Path,
        refusal: &'a Error,
        is_restored: &'a Cell<bool>,
    ) -> Self {
        theme::install(ctx);
        Self {
            database,
            refusal,
            restorer: Restorer::default(),
            is_restored,
        }
    }
}

impl eframe::App for RescueApp<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        widgets::scrolling(ui, "rescue", |ui| {
            if self.is_restored.get() {
                widgets::page_title(ui, "The database is restored", "");
                if widgets::primary_button(ui, "Open it", true).clicked() {
                    ui.send_viewport_cmd(ViewportCommand::Close);
                }
            } else {
                widgets::page_title(ui, "The database cannot be opened", "");
                widgets::notice(ui, Tone::Caution, &self.refusal.to_string());
            }
            if self.restorer.show(ui, self.database) {
                self.is_restored.set(true);
                ui.request_repaint();
            }
        });
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::GROUND.to_normalized_gamma_f32()
    }
}
