//! Saving a session's report as a PDF.

use eframe::egui::Ui;

use crate::actions::{Database, report};
use crate::formats::report::{Paper, SessionReport};
use crate::research::study::SessionInfo;
use crate::window::kit::{Field, SaveDialog, Width};

const PAPERS: [(Paper, &str); 2] = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];

pub(in crate::window::examiner) fn show_paper_choice(ui: &mut Ui, paper: &mut Paper) {
    Field::inline("Paper", Width::Short).choice(ui, paper, PAPERS);
}

pub(super) struct ReportDialog {
    dialog: SaveDialog,
    paper: Paper,
}

impl ReportDialog {
    /// The dialog starts closed.
    pub(super) fn new() -> Self {
        Self {
            dialog: SaveDialog::default(),
            paper: Paper::A4,
        }
    }

    pub(super) fn open(&mut self, session: &SessionInfo) {
        self.dialog.open(&report::file_name(session));
    }

    pub(super) fn show(&mut self, ui: &Ui, database: &Database, report: &SessionReport) {
        let path = self.dialog.show(ui, "Save the report as", |ui| {
            show_paper_choice(ui, &mut self.paper);
        });
        let Some(path) = path else {
            return;
        };
        let report = report.clone();
        let paper = self.paper;
        self.dialog
            .job
            .start_with_database(ui.ctx(), database, move |database, _| {
                let saved = report::save_pdf(database, &report, &path, paper)?;
                Ok(saved.to_string())
            });
    }
}
