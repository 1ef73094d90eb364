//! The studies of this database, and the ways to set up another.

use eframe::egui::Ui;
use hanoi_core::text::counted;

use super::Destination;
use super::design_form::DesignForm;
use super::templates::TEMPLATES;
use crate::actions::{Database, studies};
use crate::error::{Error, Result};
use crate::research::study::{Design, Study};
use crate::window::kit::{self, Card, Column, Field, Page, PageHeader, PathInput, PathKind, Table};

pub(super) struct StudyList {
    /// It is `None` until the database has been read.
    studies: Option<Result<Vec<Study>>>,
    study_file: PathInput,
    error: Option<Error>,
}

impl StudyList {
    pub(super) fn new() -> Self {
        Self {
            studies: None,
            study_file: PathInput::empty(PathKind::FileToOpen),
            error: None,
        }
    }

    pub(super) fn refresh(&mut self) {
        self.studies = None;
        self.error = None;
    }

    pub(super) fn set_error(&mut self, error: Error) {
        self.error = Some(error);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) -> Option<Destination> {
        Page::new("studies").show(ui, |ui| self.show_body(ui, database))
    }

    fn show_body(&mut self, ui: &mut Ui, database: &Database) -> Option<Destination> {
        PageHeader::plain("Studies")
            .subtitle("A study gives participants a series of visits, and tracks who is due.")
            .show(ui);
        let opened = self.show_studies(ui, database);
        let form = Card::titled("Set up a study")
            .description("Start from the nearest of these. Everything can be changed.")
            .show(ui, |ui| self.show_starting_points(ui, database));
        opened.or(form.map(Box::new).map(Destination::DesignForm))
    }

    fn show_studies(&mut self, ui: &mut Ui, database: &Database) -> Option<Destination> {
        let studies = self.studies.get_or_insert_with(|| studies::all(database));
        let studies = kit::value_or_error(ui, studies)?;
        if studies.is_empty() {
            return None;
        }
        Card::new().show(ui, |ui| show_study_table(ui, studies))
    }

    fn show_starting_points(&mut self, ui: &mut Ui, database: &Database) -> Option<DesignForm> {
        let mut form = show_templates(ui);
        kit::gap(ui);
        let is_chosen = Field::new("Or from a study file that another computer saved")
            .path(ui, &mut self.study_file);
        if is_chosen && let Some(path) = self.study_file.path() {
            self.error = None;
            match studies::read_file(database, &path, None) {
                Ok(file) => form = Some(DesignForm::new(file.design, file.replaces.as_ref())),
                Err(error) => self.error = Some(error),
            }
        }
        kit::show_error(ui, self.error.as_ref());
        form
    }
}

fn show_study_table(ui: &mut Ui, studies: &[Study]) -> Option<Destination> {
    let columns = [Column::text("Study", 1.0), Column::text("Design", 2.0)];
    let table = Table::begin(ui, columns);
    let mut opened = None;
    for study in studies {
        let name = &study.design.name;
        let cells = [name.clone(), design_summary(&study.design)];
        if table.link(ui, &format!("Open {name}"), cells).clicked() {
            opened = Some(Destination::Study(study.id));
        }
    }
    opened
}

fn show_templates(ui: &mut Ui) -> Option<DesignForm> {
    let columns = [Column::text("Kind", 1.0), Column::text("For example", 2.0)];
    let table = Table::begin(ui, columns);
    let mut form = None;
    for template in TEMPLATES {
        let cells = [template.name, template.example];
        if table.link(ui, template.name, cells).clicked() {
            form = Some(DesignForm::new((template.design)(), None));
        }
    }
    form
}

/// A line such as `3 groups · 2 visits · randomised`. It names no group.
pub(super) fn design_summary(design: &Design) -> String {
    let mut facts = Vec::new();
    if !design.groups.is_empty() {
        facts.push(counted(design.groups.len(), "group"));
    }
    facts.push(counted(design.visits.len(), "visit"));
    if design.allocation.is_some() {
        facts.push("randomised".into());
    }
    if design.is_counterbalanced() {
        facts.push("counterbalanced".into());
    }
    if design.is_blinded {
        facts.push("blinded".into());
    }
    facts.join(" · ")
}
