//! Exporting to a folder.

use eframe::egui::{self, Ui};

use crate::error::Result;
use crate::files::documents_folder;
use crate::formats::export::{Format, Selection, export};
use crate::platform::wall_time;
use crate::research::study::{Study, parse_date};
use crate::store::Store;
use crate::window::widgets::{self, PathField, Task, Wanted};

/// Its name, and what it is for.
fn describe(format: Format) -> (&'static str, &'static str) {
    match format {
        Format::Csv => ("CSV", "Plain tables for R, Python, JASP or jamovi."),
        Format::CsvExcel => (
            "CSV for Excel",
            "With the mark that keeps accents right in Excel.",
        ),
        Format::CsvExcelEu => (
            "CSV for Excel, decimal commas",
            "With semicolons, for Excel in much of Europe and South America.",
        ),
        Format::Xlsx => (
            "Excel workbook",
            "One sheet for each table. Codes such as 007 stay text.",
        ),
        Format::Sav => (
            "SPSS",
            "With variable labels, value labels and missing values.",
        ),
        Format::Dta => (
            "Stata",
            "With variable labels, value labels and missing values. For Stata 14 and later.",
        ),
        Format::Bids => (
            "BIDS",
            "A behavioural dataset, with a folder for each participant and session.",
        ),
        Format::Redcap => (
            "REDCap",
            "Records and a data dictionary, without the single moves.",
        ),
    }
}

struct Choices {
    studies: Vec<Study>,
    groups: Vec<String>,
    visits: Vec<String>,
}

pub(super) struct ExportPage {
    folder: PathField,
    format: Format,
    /// Its dates are those below, once they have been read.
    selection: Selection,
    days: [String; 2],
    /// With the selection that they were read for.
    choices: Option<(Selection, Result<Choices>)>,
    task: Task<String>,
}

impl Default for ExportPage {
    fn default() -> Self {
        let folder = documents_folder().join(format!(
            "Hanoi Lab export {}",
            wall_time().format("%Y-%m-%d")
        ));
        let (selection, days, choices, task) = Default::default();
        Self {
            folder: PathField::new(Wanted::Folder, &folder),
            format: Format::Csv,
            selection,
            days,
            choices,
            task,
        }
    }
}

/// A list in which any number can be ticked. None means all.
fn filter(ui: &mut Ui, label: &str, chosen: &mut Vec<String>, names: &[String]) {
    chosen.retain(|name| names.contains(name));
    let (label, shown) = (
        widgets::caption(ui, label),
        if chosen.is_empty() {
            "all".into()
        } else {
            chosen.join(", ")
        },
    );
    let list = egui::ComboBox::from_id_salt(label.id)
        .selected_text(shown)
        .width(ui.available_width())
        .height(360.0)
        .truncate();
    let list = ui.add_enabled_ui(!names.is_empty(), |ui| {
        list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                names
                    .iter()
                    .for_each(|name| widgets::member_box(ui, chosen, name));
            })
    });
    list.inner.response.labelled_by(label.id);
}

impl ExportPage {
    pub(super) fn of_study(study: String) -> Self {
        Self {
            selection: Selection {
                study: Some(study),
                ..Selection::default()
            },
            ..Self::default()
        }
    }

    pub(super) fn refresh(&mut self) {
        self.choices = None;
    }

    fn read_choices(&mut self, store: &Store) -> Result<Choices> {
        let studies = store.studies()?;
        self.selection
            .study
            .take_if(|name| !studies.iter().any(|study| study.design.name == *name));
        let [groups, visits] = self.selection.choices(store)?;
        Ok(Choices {
            studies,
            groups,
            visits,
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) {
        let fresh = self
            .choices
            .take()
            .filter(|(read_for, _)| *read_for == self.selection);
        let choices = fresh.unwrap_or_else(|| (self.selection.clone(), self.read_choices(store)));
        widgets::scrolling(ui, "export", |ui| {
            widgets::page_title(
                ui,
                "Export",
                "Tables of participants, sessions, trials and moves, with a codebook and a draft of the methods.",
            );
            if let Some(choices) = widgets::or_notice(ui, &choices.1) {
                widgets::card(ui, "", |ui| self.what(ui, choices));
            }
            widgets::card(ui, "", |ui| self.how(ui, store));
            widgets::small(
                ui,
                &format!("The data itself is kept in {}.", store.path().display()),
            );
        });
        self.choices = Some(choices);
    }

    fn what(&mut self, ui: &mut Ui, choices: &Choices) {
        let (selection, names) = (
            &mut self.selection,
            choices
                .studies
                .iter()
                .map(|study| study.design.name.clone())
                .collect::<Vec<_>>(),
        );
        ui.columns(5, |columns| {
            let mut study = selection.study.clone().unwrap_or_default();
            columns[0].add_enabled_ui(!names.is_empty(), |ui| {
                widgets::listed_field(ui, "Study", &mut study, "all", &names)
            });
            selection.study = Some(study).filter(|study| !study.is_empty());
            filter(
                &mut columns[1],
                "Groups",
                &mut selection.groups,
                &choices.groups,
            );
            filter(
                &mut columns[2],
                "Visits",
                &mut selection.visits,
                &choices.visits,
            );
            widgets::field(&mut columns[3], "From", &mut self.days[0], "year-month-day");
            widgets::field(&mut columns[4], "To", &mut self.days[1], "year-month-day");
        });
        let is_chosen = |study: &&Study| {
            selection
                .study
                .as_ref()
                .is_none_or(|name| *name == study.design.name)
        };
        let is_blinded = choices
            .studies
            .iter()
            .filter(is_chosen)
            .any(|study| study.design.is_blinded);
        selection.include_groups &= is_blinded;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.columns(2, |columns| {
            columns[0].checkbox(
                &mut selection.include_simulated,
                "Include simulated sessions",
            );
            columns[0].checkbox(
                &mut selection.include_excluded,
                "Include pilot and excluded sessions",
            );
            columns[1].checkbox(&mut selection.include_birth_dates, "Include birth dates");
            columns[1].checkbox(&mut selection.include_notes, "Include free-text notes");
        });
        if is_blinded {
            ui.checkbox(
                &mut selection.include_groups,
                "Include the groups of a blinded study; the audit trail notes it",
            );
        }
    }

    fn how(&mut self, ui: &mut Ui, store: &Store) {
        ui.horizontal(|ui| {
            widgets::choice(
                ui,
                "Format",
                260.0,
                &mut self.format,
                Format::ALL
                    .iter()
                    .map(|&format| (format, describe(format).0)),
            );
            widgets::small(ui, describe(self.format).1);
        });
        self.folder.show(ui, "Folder");
        let folder = self.folder.path().filter(|_| !self.task.is_running());
        if let (true, Some(folder)) = (
            widgets::primary_button(ui, "Export tables", folder.is_some()).clicked(),
            folder,
        ) {
            let (format, selection, days) =
                (self.format, self.selection.clone(), self.days.clone());
            self.task
                .start_with(ui.ctx(), store, move |store, progress| {
                    let [from, to] = days.map(|day| {
                        (!day.trim().is_empty())
                            .then(|| parse_date(&day))
                            .transpose()
                    });
                    let summary = export(
                        store,
                        &folder,
                        format,
                        &Selection {
                            from: from?,
                            to: to?,
                            ..selection
                        },
                        progress,
                    )?;
                    Ok(format!(
                        "{summary}\nThe tables are in {}.",
                        folder.display()
                    ))
                });
        }
        self.task.show_message(ui);
    }
}
