//! A study's report as it will be saved, with the choices that shape it.

use std::sync::Arc;

use eframe::egui::Ui;

use super::outcomes::{OutcomeTabs, show_split_choice};
use crate::actions::Database;
use crate::actions::export::{default_report_folder, save_study_report};
use crate::error::Error;
use crate::formats::report::{
    Anchor, Paper, Part, PlanningFigures, ReportOptions, Section, SectionKind, ShownTable,
    StudyReport,
};
use crate::research::assessment::MEASURES;
use crate::research::outcomes::Cohort;
use crate::window::examiner::results::show_paper_choice;
use crate::window::kit::{
    self, Button, Card, Column, Field, Job, Notice, SaveDialog, Table, Width,
};

pub(super) struct ReportTab {
    options: ReportOptions,
    difference: String,
    sd: String,
    retest_r: String,
    typing_error: Option<Error>,
    /// What `building` was started for.
    built_for: Option<ReportOptions>,
    building: Job<Arc<StudyReport>>,
    /// It stays on the screen while the next one is built, so that the page does not jump.
    report: Option<Arc<StudyReport>>,
    save_dialog: SaveDialog,
    paper: Paper,
}

impl Default for ReportTab {
    fn default() -> Self {
        Self {
            options: ReportOptions::default(),
            difference: String::new(),
            sd: String::new(),
            retest_r: String::new(),
            typing_error: None,
            built_for: None,
            building: Job::default(),
            report: None,
            save_dialog: SaveDialog::default(),
            paper: Paper::A4,
        }
    }
}

impl ReportTab {
    /// `outcomes` holds the choice between real and simulated people, which the tabs share.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Arc<Cohort>,
        outcomes: &mut OutcomeTabs,
    ) {
        self.options.population = outcomes.population(cohort);
        self.build_if_needed(ui, cohort);
        kit::row(ui, |ui| {
            self.show_controls(ui, cohort);
            outcomes.show_population_choice(ui, cohort);
        });
        let Some(report) = self.report.clone() else {
            self.building.show(ui);
            return;
        };
        self.show_save_dialog(ui, database, &report);
        for caution in &report.cautions {
            Notice::caution(caution).show(ui);
        }
        for section in &report.sections {
            Card::titled(section.kind.title())
                .show(ui, |ui| self.show_section(ui, section, cohort));
        }
    }

    /// Call it when the cohort has changed.
    pub(super) fn forget_cohort(&mut self) {
        self.built_for = None;
    }

    fn build_if_needed(&mut self, ui: &Ui, cohort: &Arc<Cohort>) {
        if self.built_for.as_ref() != Some(&self.options) {
            let cohort = Arc::clone(cohort);
            let options = self.options.clone();
            self.built_for = Some(options.clone());
            self.building.start(ui.ctx(), move |_| {
                Ok(Arc::new(StudyReport::new(&cohort, &options)))
            });
        }
        if let Some(built) = self.building.result() {
            self.report = built.clone().ok();
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, cohort: &Cohort) {
        let can_save = self.building.value().is_some() && self.typing_error.is_none();
        if Button::primary("Save the report…")
            .enabled(can_save)
            .show(ui)
            .clicked()
        {
            let folder = default_report_folder(&cohort.study.design.name);
            self.save_dialog.open_for_folder(&folder);
        }
        let scores = MEASURES.iter().map(|measure| (measure, measure.label));
        Field::inline("Score", Width::Medium)
            .placeholder("the headline")
            .optional_choice(ui, &mut self.options.score, scores);
    }

    fn show_save_dialog(&mut self, ui: &Ui, database: &Database, report: &Arc<StudyReport>) {
        let folder = self
            .save_dialog
            .show(ui, "Save the report in the folder", |ui| {
                kit::small(
                    ui,
                    "It gets one PDF, each figure as SVG, and each table as CSV.",
                );
                show_paper_choice(ui, &mut self.paper);
            });
        if let Some(folder) = folder {
            let report = Arc::clone(report);
            let paper = self.paper;
            self.save_dialog
                .job
                .start_with_database(ui.ctx(), database, move |database, _| {
                    save_study_report(database, &report, &folder, paper)
                });
        }
    }

    fn show_section(&mut self, ui: &mut Ui, section: &Section, cohort: &Cohort) {
        match section.kind {
            SectionKind::Learning => {
                let design = &cohort.study.design;
                kit::row(ui, |ui| {
                    show_split_choice(ui, "Split by", design, &mut self.options.split)
                });
            }
            SectionKind::SampleSize => self.show_planning_fields(ui),
            _ => {}
        }
        for part in &section.parts {
            match part {
                Part::Text(text) => _ = kit::paragraph(ui, text),
                Part::Caution(text) => Notice::caution(text).show(ui),
                Part::Note(text) => _ = kit::small(ui, text),
                Part::Table(table) => show_table(ui, table),
                Part::Figure(figure) => kit::figure(ui, &figure.chart),
            }
        }
    }

    fn show_planning_fields(&mut self, ui: &mut Ui) {
        kit::columns(ui, 3, |columns| {
            Field::new("Difference to find")
                .placeholder("in the score's unit")
                .text(&mut columns[0], &mut self.difference);
            Field::new("SD")
                .placeholder("this sample's")
                .text(&mut columns[1], &mut self.sd);
            Field::new("Retest correlation")
                .placeholder("this sample's")
                .text(&mut columns[2], &mut self.retest_r);
        });
        let figures = PlanningFigures::parse(&self.difference, &self.sd, &self.retest_r);
        self.typing_error = figures.clone().err();
        ui.scope(|ui| kit::show_error(ui, self.typing_error.as_ref()));
        if let Ok(figures) = figures
            && figures != self.options.planning
        {
            self.options.planning = figures;
            ui.request_repaint();
        }
    }
}

fn show_table(ui: &mut Ui, shown: &ShownTable) {
    kit::caption(ui, &shown.title);
    let columns = shown.columns.iter().map(|column| match column.anchor {
        Anchor::End => Column::number(&column.title, column.relative_width),
        _ => Column::text(&column.title, column.relative_width),
    });
    let table = Table::begin(ui, columns);
    for row in &shown.rows {
        table.row(ui, row);
    }
}
