//! The first window of a protected database. Nothing can be opened until it has given the key.

use std::cell::Cell;
use std::path::Path;

use eframe::egui::{Context, Ui, ViewportCommand, Visuals};

use super::unlock_form::UnlockForm;
use super::{display_fit, theme};
use crate::actions::{Access, unlocking};

pub(super) struct GateApp<'a> {
    database_path: &'a Path,
    form: UnlockForm,
    /// The caller reads this once the window has closed.
    access: &'a Cell<Option<Access>>,
}

impl<'a> GateApp<'a> {
    pub(super) fn new(
        ctx: &Context,
        database_path: &'a Path,
        access: &'a Cell<Option<Access>>,
    ) -> Self {
        theme::install(ctx);
        Self {
            database_path,
            form: UnlockForm::for_passphrase(database_path, None),
            access,
        }
    }
}

impl eframe::App for GateApp<'_> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        display_fit::fit_new_window(ui.ctx());
        display_fit::fit_zoom(ui);
        let Some(credentials) = self.form.show(ui) else {
            return;
        };
        match unlocking::unlock(self.database_path, &credentials) {
            Ok(access) => {
                self.access.set(Some(access));
                // The examiner's window opens when this one has closed.
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
            Err(error) => self.form.refuse(error),
        }
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        theme::GROUND.to_normalized_gamma_f32()
    }
}
