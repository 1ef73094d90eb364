//! A researcher's occasional jobs: simulating participants, and scoring a file of moves.

mod scoring_form;
mod simulation_form;

use eframe::egui::Ui;

use crate::actions::Database;
use crate::window::kit::{Card, Job, Page, PageHeader, Tabs};
use scoring_form::ScoringForm;
use simulation_form::SimulationForm;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Simulate,
    Score,
}

#[derive(Default)]
pub(super) struct Tools {
    tab: Tab,
    simulation: SimulationForm,
    scoring: ScoringForm,
    /// The work of whichever tool is shown.
    job: Job<String>,
}

impl Tools {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        Page::new("tools").show(ui, |ui| self.show_content(ui, database));
    }

    fn show_content(&mut self, ui: &mut Ui, database: &Database) {
        PageHeader::plain("Tools").show(ui);
        // Changing the tab would cancel the work, so that waits until it has ended.
        let is_idle = !self.job.is_running();
        let has_tab_changed = Tabs::new()
            .tab(Tab::Simulate, "Simulate participants")
            .tab(Tab::Score, "Score a file of moves")
            .enabled(is_idle)
            .show(ui, &mut self.tab);
        if has_tab_changed {
            self.job.clear();
        }
        Card::new().show(ui, |ui| self.show_form_and_message(ui, database, is_idle));
    }

    fn show_form_and_message(&mut self, ui: &mut Ui, database: &Database, is_idle: bool) {
        ui.add_enabled_ui(is_idle, |ui| match self.tab {
            Tab::Simulate => self.simulation.show(ui, database, &mut self.job),
            Tab::Score => self.scoring.show(ui, &mut self.job),
        });
        self.job.show_message(ui);
    }
}
