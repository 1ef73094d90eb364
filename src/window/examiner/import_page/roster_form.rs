//! Importing a roster. It can be imported only as it has been previewed.

use eframe::egui::Ui;

use super::roster_preview;
use super::table_form::TableForm;
use crate::actions::Database;
use crate::actions::import::{ImportRequest, RosterReport, import_roster, preview_roster};
use crate::window::kit::{Button, ButtonRow, Field, Job, muted};

#[derive(Default)]
pub(super) struct RosterForm {
    preview: Job<RosterReport>,
    /// The request for which the preview was last started.
    previewed_request: Option<ImportRequest>,
}

enum Action {
    ReadFile,
    Import,
}

impl RosterForm {
    /// Makes the preview again, even if nothing in the form has changed.
    pub(super) fn refresh(&mut self) {
        self.previewed_request = None;
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        table: &mut TableForm,
        importing: &mut Job<String>,
    ) {
        muted(
            ui,
            "A CSV, TSV or Excel file with a column headed participant, id or code.",
        );
        let was_file_entered = table.show(ui, database, "Roster");
        if was_file_entered {
            self.refresh();
            importing.clear();
        }
        if table.request.study.is_none() {
            // Only a study has fields in which to keep further columns.
            table.request.kept_headings.clear();
        }
        self.update_preview(ui, database, table);
        match self.show_buttons(ui, table) {
            Some(Action::ReadFile) => {
                table.request.file = table.typed_path().unwrap_or_default();
                self.refresh();
                importing.clear();
            }
            Some(Action::Import) => {
                self.preview.clear();
                let request = table.request.clone();
                importing.start_with_database(ui.ctx(), database, move |database, progress| {
                    import_roster(database, &request, progress)
                });
            }
            None => {}
        }
    }

    fn update_preview(&mut self, ui: &Ui, database: &Database, table: &TableForm) {
        let is_file_entered = table.typed_path().as_ref() == Some(&table.request.file);
        if !is_file_entered {
            // While another path is being typed, a preview would be of the wrong file.
            *self = Self::default();
            return;
        }
        if self.previewed_request.as_ref() == Some(&table.request) {
            return;
        }
        let request = table.request.clone();
        self.previewed_request = Some(request.clone());
        self.preview
            .start_with_database(ui.ctx(), database, move |database, progress| {
                preview_roster(database, &request, progress)
            });
    }

    fn show_buttons(&mut self, ui: &mut Ui, table: &mut TableForm) -> Option<Action> {
        let report = self.preview.value();
        let can_import = report.is_some_and(|report| report.refusal.is_none());
        let read_button = Button::new("Read the file").enabled(table.typed_path().is_some());
        let import_button = Button::primary("Import the roster").enabled(can_import);
        ButtonRow::new()
            .button(Action::ReadFile, read_button)
            .button(Action::Import, import_button)
            .show_beside(ui, |ui| {
                Field::new("Update known participants where the file differs")
                    .checkbox(ui, &mut table.request.can_overwrite);
            })
    }

    /// The preview lets the user choose which further columns `request` keeps.
    pub(super) fn show_preview(&mut self, ui: &mut Ui, request: &mut ImportRequest) {
        if let Some(report) = self.preview.show(ui) {
            roster_preview::show(ui, report, request);
        }
    }
}
