//! Setting a study up, running it, and watching its data come in.

mod audit_tab;
mod design_form;
mod grid;
mod outcomes;
mod templates;
mod visit_dialog;

use eframe::egui::{RichText, Ui};

use super::PageRequest;
use crate::error::{Error, Result};
use crate::formats::toml_files::load_study;
use crate::research::outcomes::Cohort;
use crate::research::study::{Administration, Study, StudyId};
use crate::store::Store;
use crate::window::theme;
use crate::window::widgets::{self, Heading, PathField, Table, Task, Wanted};
use audit_tab::AuditTab;
use design_form::DesignForm;
use grid::Grid;
use hanoi_core::text::counted;
use outcomes::Outcomes;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Visits,
    Results,
    Learning,
    Audit,
}

pub(super) struct Studies {
    listing: Option<Result<Vec<Study>>>,
    file: PathField,
    opened: Option<StudyId>,
    /// The last that was loaded stays up while the next is on its way.
    cohort: Option<Cohort>,
    loading: Task<Option<Cohort>>,
    tab: Tab,
    grid: Grid,
    outcomes: Outcomes,
    audit: AuditTab,
    form: Option<DesignForm>,
    failure: Option<Error>,
}

impl Studies {
    pub(super) fn new(opened: Option<&Study>) -> Self {
        let (listing, cohort, loading, tab, grid, outcomes, audit, form, failure) =
            Default::default();
        let (file, opened) = (
            PathField::new(Wanted::FileToOpen, "".as_ref()),
            opened.map(|study| study.id),
        );
        Self {
            listing,
            file,
            opened,
            cohort,
            loading,
            tab,
            grid,
            outcomes,
            audit,
            form,
            failure,
        }
    }

    pub(super) fn refresh(&mut self) {
        (self.listing, self.failure, self.audit) = Default::default();
        self.loading.clear();
    }

    pub(super) fn refuse(&mut self, error: Error) {
        self.failure = Some(error);
    }

    pub(super) fn objects_to_closing(&mut self) -> bool {
        self.form
            .as_mut()
            .is_some_and(DesignForm::objects_to_closing)
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        setting: &mut Administration,
    ) -> Option<PageRequest> {
        if let Some(form) = &mut self.form {
            match widgets::scrolling(ui, "design", |ui| form.show(ui, store))? {
                Some(saved) => *self = Self::new(Some(&saved)),
                None => self.form = None,
            }
            ui.request_repaint();
            return None;
        }
        match self.opened {
            Some(study) => {
                widgets::scrolling(ui, "study", |ui| self.show_study(ui, store, study, setting))
            }
            None => widgets::scrolling(ui, "studies", |ui| {
                self.show_list(ui, store);
                None
            }),
        }
    }

    fn show_list(&mut self, ui: &mut Ui, store: &Store) {
        widgets::page_title(ui, "Studies", "");
        let listing = self.listing.get_or_insert_with(|| store.studies());
        if let Some(studies) = widgets::or_notice(ui, listing).filter(|studies| !studies.is_empty())
        {
            let chosen = widgets::card(ui, "", |ui| {
                let table = Table::begin(
                    ui,
                    [Heading::text("Study", 1.0), Heading::text("Design", 2.0)],
                );
                let row = |study: &&Study| {
                    let cells = [
                        RichText::new(&study.design.name).color(theme::ACCENT),
                        outline(study).into(),
                    ];
                    table
                        .link(ui, &format!("Open {}", study.design.name), cells)
                        .clicked()
                };
                studies.iter().filter(row).last().cloned()
            });
            chosen
                .into_iter()
                .for_each(|study| *self = Self::new(Some(&study)));
        }
        widgets::card(ui, "Set up a study", |ui| {
            widgets::small(
                ui,
                "Start from the nearest of these. Everything can be changed.",
            );
            let table = Table::begin(
                ui,
                [
                    Heading::text("Kind", 1.0),
                    Heading::text("For example", 2.0),
                ],
            );
            for template in templates::TEMPLATES {
                if table
                    .link(
                        ui,
                        template.name,
                        [
                            RichText::new(template.name).color(theme::ACCENT),
                            template.example.into(),
                        ],
                    )
                    .clicked()
                {
                    self.form = Some(DesignForm::new(None, (template.design)()));
                }
            }
        });
        widgets::card(ui, "", |ui| {
            if self
                .file
                .show(ui, "Or from a study file that another computer saved")
            {
                let loaded = self.file.path().map(|path| {
                    load_study(&path).and_then(|design| {
                        Ok(DesignForm::new(
                            store.find_study(&design.name)?.map(|known| known.id),
                            design,
                        ))
                    })
                });
                (self.form, self.failure) = loaded
                    .transpose()
                    .map_or_else(|error| (None, Some(error)), |form| (form, None));
            }
            widgets::failure(ui, &self.failure);
        });
    }

    fn show_study(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        study: StudyId,
        setting: &mut Administration,
    ) -> Option<PageRequest> {
        self.loading
            .ensure(ui.ctx(), store, move |store, progress| {
                Cohort::load(store, study, progress).map(Some)
            });
        let is_stale = self.loading.is_running();
        if self.cohort.is_none() || !is_stale {
            self.cohort = self
                .loading
                .show(ui)
                .and_then(|fresh| fresh.take().or(self.cohort.take()));
        }
        let Some(cohort) = &self.cohort else {
            self.opened
                .take_if(|_| !is_stale && widgets::large_button(ui, "← All").clicked());
            return None;
        };
        let (mut wish, name) = (None, &cohort.study.design.name);
        let back =
            widgets::page_title_with_back(ui, name, &outline(&cohort.study), "← All", |ui| {
                wish = widgets::large_button(ui, "Export…")
                    .clicked()
                    .then(|| PageRequest::ExportStudy(name.clone()));
                if widgets::large_button(ui, "Design…").clicked() {
                    self.form = Some(DesignForm::new(Some(study), cohort.study.design.clone()));
                }
            });
        widgets::tabs(
            ui,
            &mut self.tab,
            &[
                (Tab::Visits, "Visits"),
                (Tab::Results, "Results"),
                (Tab::Learning, "Learning"),
                (Tab::Audit, "Audit"),
            ],
        );
        widgets::failure(ui, &self.failure);
        let changed = match self.tab {
            // Nothing may be started from a grid that is out of date.
            Tab::Visits => {
                ui.add_enabled_ui(!is_stale, |ui| {
                    self.grid.show(ui, store, cohort, setting, &mut wish)
                })
                .inner
            }
            Tab::Results | Tab::Learning => {
                self.outcomes
                    .show(ui, store, cohort, self.tab == Tab::Learning)
            }
            Tab::Audit => {
                self.audit.show(ui, store, &cohort.study);
                false
            }
        };
        if back {
            *self = Self::new(None);
        } else if changed {
            self.refresh();
            ui.request_repaint();
        }
        wish
    }
}

fn outline(study: &Study) -> String {
    let design = &study.design;
    let facts = [
        (!design.groups.is_empty()).then(|| counted(design.groups.len(), "group")),
        Some(counted(design.visits.len(), "visit")),
        design.allocation.as_ref().map(|_| "randomised".into()),
        design
            .is_counterbalanced()
            .then(|| "counterbalanced".into()),
        design.is_blinded.then(|| "blinded".into()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
