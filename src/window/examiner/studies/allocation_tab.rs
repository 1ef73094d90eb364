//! The allocation, drawn again from its seeds.

use eframe::egui::Ui;

use crate::actions::export::{self, BlindedGroups};
use crate::actions::{Database, study_files};
use crate::research::study::Study;
use crate::window::kit::{Button, Card, Field, Job, SaveDialog, muted};

#[derive(Default)]
pub(super) struct AllocationTab {
    allocation_verdict: Job<String>,
    allocation_dialog: SaveDialog,
    is_saving_blinded_groups: bool,
}

impl AllocationTab {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database, study: &Study) {
        if study.design.allocation.is_none() && !study.design.is_counterbalanced() {
            muted(
                ui,
                "This study draws neither groups nor orders of forms at random.",
            );
            return;
        }
        Card::titled("Assignments")
            .description(
                "Each site has a secret seed, and an assignment is drawn only when it is stored. \
                 The list shows the seeds once the design says that recruitment is over.",
            )
            .show(ui, |ui| self.show_allocation(ui, database, study));
        self.show_allocation_dialog(ui, database, study);
    }

    fn show_allocation(&mut self, ui: &mut Ui, database: &Database, study: &Study) {
        let audited_study = study.clone();
        self.allocation_verdict
            .start_if_idle(ui.ctx(), database, move |database, _| {
                export::audit_allocations(database, &audited_study)?.verdict()
            });
        self.allocation_verdict.show_message(ui);
        if Button::new("Save the list…").show(ui).clicked() {
            // The groups of a blinded study must be asked for each time.
            self.is_saving_blinded_groups = false;
            self.allocation_dialog
                .open(&study_files::allocation_list_name(study));
        }
    }

    fn show_allocation_dialog(&mut self, ui: &Ui, database: &Database, study: &Study) {
        let dialog = &mut self.allocation_dialog;
        let path = dialog.show(ui, "Save the assignments as", |ui| {
            if study.design.is_blinded {
                Field::new("Include the groups; the audit trail notes it")
                    .checkbox(ui, &mut self.is_saving_blinded_groups);
            }
        });
        if let Some(path) = path {
            let study = study.clone();
            let groups = BlindedGroups::shown_if(self.is_saving_blinded_groups);
            dialog
                .job
                .start_with_database(ui.ctx(), database, move |database, _| {
                    export::save_allocations(database, &study, groups, &path)?;
                    Ok(format!("Saved {}.", path.display()))
                });
        }
    }
}
