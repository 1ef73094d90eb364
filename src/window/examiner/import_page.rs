//! Bringing data in: a roster, sessions recorded elsewhere, or another database.

use std::path::Path;

use eframe::egui::{RichText, Ui};

use crate::actions::import::{ImportRequest, RosterReport, RowEffect};
use crate::formats::import::DateOrder;
use crate::formats::report::words;
use crate::platform::wall_time;
use crate::research::study::Age;
use crate::store::{Differences, MergeRules, SameCode, Store};
use crate::window::theme;
use crate::window::widgets::{self, Heading, PathField, Table, Task, Tone, Wanted};
use hanoi_core::text::counted;

const MOST_ROWS_PREVIEWED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Roster,
    Moves,
    Database,
}

pub(super) struct ImportPage {
    kind: Kind,
    file: PathField,
    /// Its file is the last that was entered.
    intake: ImportRequest,
    studies: Option<Vec<String>>,
    previewed: Option<ImportRequest>,
    preview: Task<RosterReport>,
    rules: MergeRules,
    task: Task<String>,
}

impl Default for ImportPage {
    fn default() -> Self {
        let (intake, studies, previewed, preview, rules, task) = Default::default();
        Self {
            kind: Kind::Roster,
            file: PathField::new(Wanted::FileToOpen, Path::new("")),
            intake,
            studies,
            previewed,
            preview,
            rules,
            task,
        }
    }
}

impl ImportPage {
    pub(super) fn of_study(study: String) -> Self {
        Self {
            intake: ImportRequest {
                study: Some(study),
                ..ImportRequest::default()
            },
            ..Self::default()
        }
    }

    pub(super) fn refresh(&mut self) {
        (self.studies, self.previewed) = (None, None);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) {
        widgets::scrolling(ui, "import", |ui| {
            widgets::page_title(ui, "Import", "");
            let kinds = [
                (Kind::Roster, "A roster"),
                (Kind::Moves, "Sessions recorded elsewhere"),
                (Kind::Database, "Another database"),
            ];
            let idle = !self.task.is_running();
            if ui
                .add_enabled_ui(idle, |ui| widgets::tabs(ui, &mut self.kind, &kinds))
                .inner
            {
                *self = Self {
                    kind: self.kind,
                    intake: ImportRequest {
                        study: self.intake.study.take(),
                        ..ImportRequest::default()
                    },
                    ..Self::default()
                };
            }
            widgets::card(ui, "", |ui| {
                ui.add_enabled_ui(idle, |ui| match self.kind {
                    Kind::Roster => self.roster(ui, store),
                    Kind::Moves => self.moves(ui, store),
                    Kind::Database => self.database(ui, store),
                });
                self.task.show_message(ui);
            });
            if let Some(report) = self.preview.show(ui) {
                preview(ui, report, &mut self.intake);
            }
        });
    }

    /// The file, the study and the order of dates, which both kinds of table need.
    fn table_options(&mut self, ui: &mut Ui, store: &Store, label: &str) {
        if self.file.show(ui, label) {
            self.intake = ImportRequest {
                file: self.file.path().unwrap_or_default(),
                study: self.intake.study.take(),
                ..ImportRequest::default()
            };
            self.previewed = None;
            self.task.clear();
        }
        let studies = self.studies.get_or_insert_with(|| {
            store
                .studies()
                .into_iter()
                .flatten()
                .map(|study| study.design.name)
                .collect()
        });
        ui.horizontal(|ui| {
            let mut study = self.intake.study.clone().unwrap_or_default();
            widgets::name_choice(
                ui,
                "Into the study",
                200.0,
                &mut study,
                Some("none"),
                studies.iter().map(String::as_str),
            );
            self.intake.study = Some(study).filter(|study| !study.is_empty());
            let orders = [
                (None, "as the file settles it"),
                (Some(DateOrder::DayFirst), "3 April: day first"),
                (Some(DateOrder::MonthFirst), "March 4: month first"),
            ];
            widgets::choice(
                ui,
                "03/04 means",
                190.0,
                &mut self.intake.date_order,
                orders,
            );
        });
    }

    fn roster(&mut self, ui: &mut Ui, store: &Store) {
        widgets::muted(
            ui,
            "A CSV, TSV or Excel file with a column headed participant, id or code.",
        );
        self.table_options(ui, store, "Roster");
        self.intake
            .kept_headings
            .retain(|_| self.intake.study.is_some());
        let is_current = self.file.path().as_ref() == Some(&self.intake.file);
        if !is_current {
            (self.previewed, self.preview) = (None, Task::default());
        } else if self.previewed.as_ref() != Some(&self.intake) {
            let intake = self.previewed.insert(self.intake.clone()).clone();
            self.preview
                .start_with(ui.ctx(), store, move |store, progress| {
                    intake.preview_roster(store, progress)
                });
        }
        let is_ready =
            matches!(self.preview.result(), Some(Ok(report)) if report.refusal.is_none());
        ui.horizontal(|ui| {
            if widgets::primary_button(ui, "Import the roster", is_ready).clicked() {
                let intake = self.intake.clone();
                self.preview.clear();
                self.task
                    .start_with(ui.ctx(), store, move |store, progress| {
                        intake.import_roster(store, progress)
                    });
            }
            if ui
                .add_enabled_ui(self.file.path().is_some(), |ui| {
                    widgets::large_button(ui, "Read the file")
                })
                .inner
                .clicked()
            {
                (self.intake.file, self.previewed) = (self.file.path().unwrap_or_default(), None);
                self.task.clear();
            }
            ui.checkbox(
                &mut self.intake.can_overwrite,
                "Update known participants where the file differs",
            );
        });
    }

    fn moves(&mut self, ui: &mut Ui, store: &Store) {
        widgets::muted(
            ui,
            "One row per attempt, with the columns participant, trial, start, goal, from and to. All of it is stored, or nothing; a repeat adds nothing.",
        );
        self.table_options(ui, store, "File of moves");
        if let (true, Some(file)) = (
            widgets::primary_button(ui, "Import the sessions", self.file.path().is_some())
                .clicked(),
            self.file.path(),
        ) {
            let intake = ImportRequest {
                file,
                ..self.intake.clone()
            };
            self.task
                .start_with(ui.ctx(), store, move |store, progress| {
                    intake.import_moves(store, progress)
                });
        }
    }

    fn database(&mut self, ui: &mut Ui, store: &Store) {
        widgets::muted(
            ui,
            "Pools another laptop's or site's database into this one. It is only read, and a repeat is safe.",
        );
        self.file.show(ui, "Database, or a backup of one");
        widgets::caption(ui, "If one code was given out in both");
        let same_code = &mut self.rules.same_code;
        ui.horizontal(|ui| {
            ui.radio_value(same_code, SameCode::Ask, "Stop and list them");
            ui.radio_value(same_code, SameCode::SamePerson, "It is the same person");
            if ui
                .radio(matches!(same_code, SameCode::Prefix(_)), "It is another")
                .clicked()
            {
                *same_code = SameCode::Prefix("B-".into());
            }
            if let SameCode::Prefix(prefix) = same_code {
                widgets::inline_field(ui, "Prefix", prefix, "", 70.0);
            }
        });
        widgets::caption(ui, "If details differ");
        ui.horizontal(|ui| {
            for (rule, label) in [
                (None, "Stop and say which"),
                (Some(Differences::Keep), "Keep this database's"),
                (Some(Differences::Take), "Take the other's"),
            ] {
                ui.radio_value(&mut self.rules.differences, rule, label);
            }
        });
        if let (true, Some(file)) = (
            widgets::primary_button(ui, "Merge", self.file.path().is_some()).clicked(),
            self.file.path(),
        ) {
            let rules = self.rules.clone();
            self.task
                .start_with(ui.ctx(), store, move |store, progress| {
                    store.merge(&[file], &rules, progress)
                });
        }
    }
}

fn preview(ui: &mut Ui, report: &RosterReport, intake: &mut ImportRequest) {
    widgets::failure(ui, &report.refusal);
    let [added, changed, same] = [RowEffect::Added, RowEffect::Changed, RowEffect::Unchanged]
        .map(|effect| report.count(effect));
    let title = format!("Preview: {added} new, {changed} changed, {same} with nothing new");
    widgets::card(ui, &title, |ui| {
        if intake.study.is_none() && !report.unread_columns.is_empty() {
            widgets::notice(
                ui,
                Tone::Caution,
                &format!(
                    "Not read: {}. Choose a study to keep them as its fields.",
                    report.unread_columns.join(", ")
                ),
            );
        } else if !report.unread_columns.is_empty() || !intake.kept_headings.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.label("Keep as fields of the study:");
                for heading in [
                    intake.kept_headings.clone(),
                    report
                        .unread_columns
                        .iter()
                        .filter(|heading| !intake.kept_headings.contains(heading))
                        .take(200)
                        .cloned()
                        .collect(),
                ]
                .concat()
                {
                    widgets::member_box(ui, &mut intake.kept_headings, &heading);
                }
            });
        }
        let table = Table::begin(
            ui,
            [
                Heading::text("Line", 0.4),
                Heading::text("Participant", 1.0),
                Heading::text("As it was read", 4.2),
                Heading::text("Effect", 0.9),
            ],
        );
        for (row, effect) in report.rows.iter().take(MOST_ROWS_PREVIEWED) {
            let (born, years) = match row.details.age {
                Some(Age::Born(date)) => (Some(format!("Born {}", words::day(date))), None),
                stated => (
                    None,
                    stated.and_then(|age| age.years_on(wall_time().date_naive())),
                ),
            };
            let group = row.group.as_ref().map(|group| {
                if report.is_blinded {
                    "group hidden".into()
                } else {
                    format!("group {group}")
                }
            });
            let answers =
                row.answers.0.iter().map(|((visit, field), value)| {
                    format!("{visit} {field} {value}").trim().into()
                });
            let facts = born
                .into_iter()
                .chain(words::detail_facts(&row.details, years))
                .chain(group)
                .chain(answers)
                .collect::<Vec<String>>();
            let effect = match effect {
                RowEffect::Added => RichText::new("new").color(theme::GOOD),
                RowEffect::Changed => RichText::new("changed").color(theme::CAUTION),
                RowEffect::Unchanged => RichText::new("nothing new").color(theme::MUTED),
            };
            table.row(
                ui,
                [
                    row.line.to_string().into(),
                    (&row.code).into(),
                    facts.join(" · ").into(),
                    effect,
                ],
            );
        }
        if report.rows.len() > MOST_ROWS_PREVIEWED {
            widgets::small(
                ui,
                &format!(
                    "…and {}.",
                    counted(report.rows.len() - MOST_ROWS_PREVIEWED, "more row")
                ),
            );
        }
    });
}
