//! The allocation, drawn again from its seeds, and the audit trail.

use std::path::Path;

use eframe::egui::Ui;

use crate::actions::audit::{self, AuditEntry};
use crate::actions::export::{self, BlindedGroups};
use crate::actions::{Database, study_files};
use crate::formats::report::words;
use crate::research::study::Study;
use crate::window::kit::{self, Button, Card, Field, Job, SaveDialog};

const MAX_ENTRIES_SHOWN: usize = 100;

#[derive(Default)]
pub(super) struct AuditTab {
    allocation_verdict: Job<String>,
    allocation_dialog: SaveDialog,
    is_saving_blinded_groups: bool,
    trail: Job<Vec<AuditEntry>>,
    trail_dialog: SaveDialog,
}

impl AuditTab {
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database, study: &Study) {
        if study.design.allocation.is_some() || study.design.is_counterbalanced() {
            Card::titled("Allocation")
                .description(
                    "Each site has a secret seed, and an assignment is drawn only when it is \
                     stored. The list shows the seeds once the design says that recruitment is \
                     over.",
                )
                .show(ui, |ui| self.show_allocation(ui, database, study));
        }
        Card::titled("Audit trail of this database").show(ui, |ui| self.show_trail(ui, database));
        self.show_allocation_dialog(ui, database, study);
        self.show_trail_dialog(ui, database);
    }

    fn show_allocation(&mut self, ui: &mut Ui, database: &Database, study: &Study) {
        let audited_study = study.clone();
        self.allocation_verdict
            .start_if_idle(ui.ctx(), database, move |database, _| {
                export::audit_allocations(database, &audited_study, BlindedGroups::Hidden)?
                    .verdict()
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
        if !dialog.is_open() {
            return;
        }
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
                    Ok(saved_message(&path))
                });
        }
        if !dialog.is_open() {
            // Saving may have added an entry.
            self.trail.clear();
        }
    }

    fn show_trail(&mut self, ui: &mut Ui, database: &Database) {
        if Button::new("Save the trail…").show(ui).clicked() {
            self.trail_dialog.open("audit trail.csv");
        }
        self.trail
            .start_if_idle(ui.ctx(), database, |database, _| audit::trail(database));
        let Some(trail) = self.trail.show(ui) else {
            return;
        };
        for entry in trail.iter().rev().take(MAX_ENTRIES_SHOWN) {
            let line =
                words::audit_text(&entry.made_at, &entry.account, &entry.change, &entry.reason);
            kit::small(ui, line);
        }
        if trail.len() > MAX_ENTRIES_SHOWN {
            kit::muted(ui, "Save the trail to see its earlier entries.");
        }
    }

    fn show_trail_dialog(&mut self, ui: &Ui, database: &Database) {
        let dialog = &mut self.trail_dialog;
        let Some(path) = dialog.show(ui, "Save the audit trail as", |_| {}) else {
            return;
        };
        dialog
            .job
            .start_with_database(ui.ctx(), database, move |database, _| {
                export::save_audit_trail(database, &path)?;
                Ok(saved_message(&path))
            });
    }
}

fn saved_message(path: &Path) -> String {
    format!("Saved {}.", path.display())
}
