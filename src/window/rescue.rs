//! The window for a database that will not open. It says why, and offers the backups.

use std::cell::RefCell;

use eframe::egui::{Context, Ui, ViewportCommand, Visuals};

use super::examiner::Restorer;
use super::kit::{Button, Notice, Page, PageHeader};
use super::{display_fit, theme};
use crate::actions::{Access, restore};
use crate::error::Error;

pub(super) struct RescueApp<'a> {
    access: Access,
    /// Why the database did not open.
    refusal: &'a Error,
    restorer: Restorer,
    /// What opens the database once it is restored. The caller reads it when the window has closed.
    restored: &'a RefCell<Option<Access>>,
}

impl<'a> RescueApp<'a> {
    pub(super) fn new(
        ctx: &Context,
        access: Access,
        refusal: &'a Error,
        restored: &'a RefCell<Option<Access>>,
    ) -> Self {
        theme::install(ctx);
        Self {
            access,
            refusal,
            restorer: Restorer::default(),
            restored,
        }
    }

    fn show_page(&mut self, ui: &mut Ui) {
        if let Some(access) = self.restored.borrow().clone() {
            self.access = access;
            show_restored_header(ui);
        } else {
            PageHeader::plain("The database cannot be opened").show(ui);
            Notice::caution(self.refusal.to_string()).show(ui);
        }
        let has_just_restored = self.restorer.show(ui, &self.access, |backup| {
            let restored = restore::restore(&self.access, backup)?;
            self.restored.replace(Some(restored.access));
            Ok(restored.message)
        });
        if has_just_restored {
            ui.request_repaint();
        }
    }
}

fn show_restored_header(ui: &mut Ui) {
    let pressed = PageHeader::new("The database is restored")
        .button((), Button::primary("Open it"))
        .show(ui);
    if pressed.is_some() {
        // The examiner's window opens when this one has closed.
        ui.send_viewport_cmd(ViewportCommand::Close);
    }
}

impl eframe::App for RescueApp<'_> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        display_fit::fit_new_window(ui.ctx());
        display_fit::fit_zoom(ui);
        Page::new("rescue").show(ui, |ui| self.show_page(ui));
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        theme::GROUND.to_normalized_gamma_f32()
    }
}
