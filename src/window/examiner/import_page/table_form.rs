//! The file, the study and the order of dates, which a roster and a file of moves both need.

use std::path::PathBuf;

use eframe::egui::Ui;

use crate::actions::import::ImportRequest;
use crate::actions::{Database, studies};
use crate::error::Result;
use crate::formats::import::DateOrder;
use crate::window::kit::{Field, Notice, PathInput, PathKind, columns, value_or_error};

const DATE_ORDERS: [(DateOrder, &str); 2] = [
    (DateOrder::DayFirst, "3 April: day first"),
    (DateOrder::MonthFirst, "March 4: month first"),
];

pub(super) struct TableForm {
    file: PathInput,
    /// Its file is the one that was last entered, not one that is still being typed.
    pub(super) request: ImportRequest,
    /// `None` until they have been read.
    study_names: Option<Result<Vec<String>>>,
    /// The study that was chosen, if no study has that name any more.
    former_study: Option<String>,
}

impl Default for TableForm {
    fn default() -> Self {
        Self {
            file: PathInput::empty(PathKind::FileToOpen),
            request: ImportRequest::default(),
            study_names: None,
            former_study: None,
        }
    }
}

impl TableForm {
    pub(super) fn refresh(&mut self) {
        self.study_names = None;
    }

    pub(super) fn typed_path(&self) -> Option<PathBuf> {
        self.file.path()
    }

    /// Returns true when a file has just been entered.
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database, file_label: &str) -> bool {
        let was_file_entered = Field::new(file_label).path(ui, &mut self.file);
        if was_file_entered {
            // What was decided for one file, such as its order of dates, may be wrong for the next.
            self.request = ImportRequest {
                file: self.file.path().unwrap_or_default(),
                study: self.request.study.take(),
                ..ImportRequest::default()
            };
        }
        let study_names = self
            .study_names
            .get_or_insert_with(|| read_study_names(database));
        if let Some(study_names) = value_or_error(ui, study_names) {
            // The list cannot show a study that has been renamed, and an import would start it anew.
            let study = &mut self.request.study;
            if study.is_some() {
                self.former_study = study.take_if(|name| !study_names.contains(name));
            }
            columns(ui, 2, |columns| {
                show_options(columns, &mut self.request, study_names)
            });
        }
        if let Some(name) = &self.former_study {
            let warning = format!("No study is called {name} any more. Choose the study again.");
            Notice::caution(warning).show(ui);
        }
        was_file_entered
    }
}

fn read_study_names(database: &Database) -> Result<Vec<String>> {
    let studies = studies::all(database)?.into_iter();
    Ok(studies.map(|study| study.design.name).collect())
}

fn show_options(columns: &mut [Ui], request: &mut ImportRequest, study_names: &[String]) {
    let studies = study_names.iter().map(|name| (name.clone(), name));
    Field::new("Into the study")
        .placeholder("none")
        .optional_choice(&mut columns[0], &mut request.study, studies);
    Field::new("03/04 means")
        .placeholder("as the file settles it")
        .optional_choice(&mut columns[1], &mut request.date_order, DATE_ORDERS);
}
