//! Exporting tables to a folder.

mod selection_form;

use std::path::PathBuf;

use eframe::egui::Ui;

use crate::actions::export::{default_export_folder, export_tables};
use crate::actions::{Database, database};
use crate::formats::export::Format;
use crate::window::kit::{
    Button, ButtonRow, Card, Field, Job, Page, PageHeader, PathInput, PathKind, Width, page_footer,
    small,
};
use selection_form::SelectionForm;

pub(super) struct ExportPage {
    selection_form: SelectionForm,
    format: Format,
    folder: PathInput,
    exporting: Job<String>,
}

impl Default for ExportPage {
    fn default() -> Self {
        Self {
            selection_form: SelectionForm::default(),
            format: Format::Csv,
            folder: PathInput::new(PathKind::Folder, &default_export_folder()),
            exporting: Job::default(),
        }
    }
}

impl ExportPage {
    pub(super) fn of_study(study_name: String) -> Self {
        Self {
            selection_form: SelectionForm::of_study(study_name),
            ..Self::default()
        }
    }

    /// Reads the studies, groups and visits again.
    pub(super) fn refresh(&mut self) {
        self.selection_form.refresh();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        Page::new("export")
            .with_footer()
            .show(ui, |ui| self.show_forms(ui, database));
        page_footer(ui, |ui| self.show_footer(ui, database));
    }

    fn show_forms(&mut self, ui: &mut Ui, database: &Database) {
        PageHeader::plain("Export")
            .subtitle(
                "Tables of participants, sessions, problems, trials and moves, with a codebook \
                 and a draft of the methods.",
            )
            .show(ui);
        self.selection_form.show(ui, database);
        Card::titled("Where to save it").show(ui, |ui| self.show_format_and_folder(ui));
        let path = database::path(database).display();
        small(ui, format!("The data itself is kept in {path}."));
    }

    fn show_format_and_folder(&mut self, ui: &mut Ui) {
        let formats = Format::ALL.iter().map(|&format| (format, name(format)));
        Field::inline("Format", Width::Long)
            .hint(purpose(self.format))
            .choice(ui, &mut self.format, formats);
        Field::new("Folder").path(ui, &mut self.folder);
    }

    fn show_footer(&mut self, ui: &mut Ui, database: &Database) {
        let folder = self.folder.path();
        let can_export = folder.is_some() && !self.exporting.is_running();
        let pressed = ButtonRow::new()
            .button((), Button::primary("Export tables").enabled(can_export))
            .show_beside(ui, |ui| self.exporting.show_message(ui));
        if pressed.is_some()
            && let Some(folder) = folder
        {
            self.start_export(ui, database, folder);
        }
    }

    fn start_export(&mut self, ui: &Ui, database: &Database, folder: PathBuf) {
        let format = self.format;
        let selection = self.selection_form.selection();
        self.exporting
            .start_with_database(ui.ctx(), database, move |database, progress| {
                let summary = export_tables(database, &folder, format, &selection?, progress)?;
                let folder = folder.display();
                Ok(format!("{summary}\nThe tables are in {folder}."))
            });
    }
}

fn name(format: Format) -> &'static str {
    match format {
        Format::Csv => "CSV",
        Format::CsvExcel => "CSV for Excel",
        Format::CsvExcelEu => "CSV for Excel, decimal commas",
        Format::Xlsx => "Excel workbook",
        Format::Sav => "SPSS",
        Format::Dta => "Stata",
        Format::Bids => "BIDS",
        Format::Redcap => "REDCap",
    }
}

fn purpose(format: Format) -> &'static str {
    match format {
        Format::Csv => "Plain tables for R, Python, JASP or jamovi.",
        Format::CsvExcel => "With the mark that keeps accents right in Excel.",
        Format::CsvExcelEu => "With semicolons, for Excel in much of Europe and South America.",
        Format::Xlsx => "One sheet for each table. Codes such as 007 stay text.",
        Format::Sav => "With variable labels, value labels and missing values.",
        Format::Dta => {
            "With variable labels, value labels and missing values. For Stata 14 and later."
        }
        Format::Bids => "A behavioural dataset, with a folder for each participant and session.",
        Format::Redcap => "Records and a data dictionary, without moves. Upload them unopened.",
    }
}
