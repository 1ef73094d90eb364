//! Exporting to a folder.

use eframe::egui::Ui;

use crate::devices::wall_time;
use crate::export::{Selection, export};
use crate::files::documents_folder;
use crate::store::Store;
use crate::ui::widgets::{self, PathField, Task, Wanted};

const TABLES: &[(&str, &str)] = &[
    ("participants_wide.csv", "One row per participant, with each visit's scores side by side"),
    ("sessions.csv", "One row per session, with its scores"),
    ("trials.csv", "One row per trial: moves, errors and times"),
    ("moves.csv", "One row per attempt, refused ones too"),
    ("codebook.csv", "What every column means"),
];

pub(super) struct ExportPage {
    folder: PathField,
    selection: Selection,
    task: Task<String>,
}

impl Default for ExportPage {
    fn default() -> Self {
        let folder = documents_folder().join(format!("Hanoi Lab export {}", wall_time().format("%Y-%m-%d")));
        Self { folder: PathField::new(Wanted::Folder, &folder), selection: Selection::default(), task: Task::default() }
    }
}

impl ExportPage {
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) {
        widgets::scrolling(ui, "export", |ui| {
            widgets::page_title(ui, "Export", "Five CSV tables for R, SPSS, Stata, JASP or a spreadsheet.");
            widgets::card(ui, "", |ui| {
                self.folder.show(ui, "Folder");
                ui.checkbox(&mut self.selection.include_simulated, "Include simulated sessions");
                let folder = self.folder.path().filter(|_| !self.task.is_running());
                if let (true, Some(folder)) =
                    (widgets::primary_button(ui, "Export tables", folder.is_some()).clicked(), folder)
                {
                    let (database, selection) = (store.path().to_owned(), self.selection);
                    self.task.start(ui.ctx(), move |progress| {
                        let summary = export(&Store::open_existing(&database)?, &folder, selection, progress)?;
                        Ok(format!("{summary}\nThe tables are in {}.", folder.display()))
                    });
                }
                self.task.show_message(ui);
            });
            ui.add_space(2.0);
            widgets::card(ui, "What you get", |ui| {
                eframe::egui::Grid::new("tables").min_row_height(18.0).spacing([24.0, 4.0]).show(ui, |ui| {
                    for (file, content) in TABLES {
                        ui.label(*file);
                        ui.weak(*content);
                        ui.end_row();
                    }
                });
            });
            widgets::small(ui, &format!("The data itself is kept in {}.", store.path().display()));
        });
    }
}
