//! The Results and Learning tabs. They only describe: inference belongs in a statistics package.

mod learning;
mod means_table;
mod results;

use eframe::egui::Ui;

use super::study_page::TabEvent;
use crate::actions::{Database, simulate};
use crate::research::outcomes::{Cohort, Population};
use crate::research::simulation::SimulationRequest;
use crate::window::kit::{self, Button, Card, EmptyState, Field, Job, Notice};
use learning::LearningView;
pub(super) use learning::show_split_choice;
use results::ResultsView;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Analysis {
    Results,
    Learning,
}

#[derive(Default)]
pub(super) struct OutcomeTabs {
    is_simulated_chosen: bool,
    /// Whom the analyses that the two views keep are of.
    analysed: Option<Population>,
    simulation: Job<String>,
    results: ResultsView,
    learning: LearningView,
}

impl OutcomeTabs {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Cohort,
        analysis: Analysis,
        is_stale: bool,
    ) -> Option<TabEvent> {
        kit::row(ui, |ui| self.show_controls(ui, cohort, analysis));
        let population = self.population(cohort);
        if self.analysed.replace(population) != Some(population) {
            self.results.forget_analyses();
            self.learning.forget_analyses();
        }
        let sample = cohort.sample(population);
        if sample.groups.is_empty() {
            return Card::new().show(ui, |ui| self.show_no_data(ui, database, cohort, is_stale));
        }
        if sample.has_simulated_members() {
            Notice::caution("SIMULATED DATA: no person took these tests.").show(ui);
        }
        match analysis {
            Analysis::Results => self.results.show(ui, &sample),
            Analysis::Learning => self.learning.show(ui, &sample, cohort),
        }
        kit::small(
            ui,
            "Each visit's complete session that counts is used, as in the wide table. Test \
             differences in your statistics package.",
        );
        None
    }

    /// Call it when the cohort has changed.
    pub(super) fn forget_analyses(&mut self) {
        self.analysed = None;
    }

    fn show_controls(&mut self, ui: &mut Ui, cohort: &Cohort, analysis: Analysis) {
        match analysis {
            Analysis::Results => self.results.show_score_choice(ui),
            Analysis::Learning => self.learning.show_choices(ui, &cohort.study.design),
        }
        self.show_population_choice(ui, cohort);
    }

    pub(super) fn population(&self, cohort: &Cohort) -> Population {
        // The checkbox goes when the simulated participants do, and must not hide the real ones.
        if self.is_simulated_chosen && cohort.has_simulated_members() {
            Population::Simulated
        } else {
            Population::Real
        }
    }

    pub(super) fn show_population_choice(&mut self, ui: &mut Ui, cohort: &Cohort) {
        if cohort.has_simulated_members() {
            Field::new("Show the simulated participants instead")
                .checkbox(ui, &mut self.is_simulated_chosen);
        }
    }

    fn show_no_data(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Cohort,
        is_stale: bool,
    ) -> Option<TabEvent> {
        let empty_state = EmptyState::new("No visit is complete yet").advice(
            "Simulated participants let you try this page and your analysis first; they are \
             marked, and stay out of exports.",
        );
        let has_simulated = cohort.has_simulated_members();
        if has_simulated && !self.is_simulated_chosen {
            self.is_simulated_chosen = empty_state
                .button("Show the simulated participants")
                .show(ui);
            return None;
        }
        // A stale cohort may lack the participants who have just been simulated.
        let can_simulate = !has_simulated && !is_stale && !self.simulation.is_running();
        let button = Button::new("Simulate this study").enabled(can_simulate);
        if empty_state.button(button).show(ui) {
            let request = SimulationRequest::for_study(&cohort.study.design);
            self.simulation
                .start_with_database(ui.ctx(), database, move |database, progress| {
                    simulate::run(database, &request, progress)
                });
        }
        self.simulation.show(ui)?;
        self.simulation.clear();
        self.is_simulated_chosen = true;
        Some(TabEvent::DataChanged)
    }
}
