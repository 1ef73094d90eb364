//! Asking where to save something, and saying how it went.

use std::path::PathBuf;

use eframe::egui::{self, Ui};

use super::{PathField, Task, Wanted, card_frame, large_button, primary_button};
use crate::files::documents_folder;

#[derive(Default)]
pub(in crate::window) struct SaveDialog {
    /// Present while it is open.
    file: Option<PathField>,
    pub(in crate::window) task: Task<String>,
}

impl SaveDialog {
    pub(in crate::window) fn open(&mut self, suggested_name: &str) {
        self.file = Some(PathField::new(
            Wanted::FileToSave,
            &documents_folder().join(suggested_name),
        ));
        self.task.clear();
    }

    pub(in crate::window) fn is_open(&self) -> bool {
        self.file.is_some()
    }

    /// Gives the path when Save is pressed. The caller then starts `task`.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        label: &str,
        options: impl FnOnce(&mut Ui),
    ) -> Option<PathBuf> {
        let file = self.file.as_mut()?;
        let dialog = egui::Modal::new(ui.scope_id().with(label))
            .frame(card_frame().inner_margin(24))
            .show(ui.ctx(), |ui| {
                ui.set_width(560.0);
                file.show(ui, label);
                options(ui);
                self.task.show_message(ui);
                let path = file.path().filter(|_| !self.task.is_running());
                let buttons = ui.horizontal(|ui| {
                    (
                        primary_button(ui, "Save", path.is_some()).clicked(),
                        large_button(ui, "Close").clicked() || super::is_escaped(ui),
                    )
                });
                (path.filter(|_| buttons.inner.0), buttons.inner.1)
            });
        if dialog.inner.1 || dialog.should_close() {
            self.file = None;
        }
        dialog.inner.0
    }
}
