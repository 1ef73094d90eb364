//! The allocation, drawn again from its seeds, and the audit trail.

use eframe::egui::Ui;

use crate::files::{safe_file_stem, write_new};
use crate::formats::export::{AllocationAudit, write_audit_trail};
use crate::formats::report::words;
use crate::research::study::Study;
use crate::store::{AuditEntry, Store};
use crate::window::widgets::{self, SaveDialog, Task};

const MOST_ENTRIES_SHOWN: usize = 100;

#[derive(Default)]
pub(super) struct AuditTab {
    verdict: Task<String>,
    trail: Task<Vec<AuditEntry>>,
    include_groups: bool,
    allocation_saver: SaveDialog,
    trail_saver: SaveDialog,
}

impl AuditTab {
    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store, study: &Study) {
        if study.design.allocation.is_some() || study.design.is_counterbalanced() {
            widgets::card(ui, "Allocation", |ui| self.allocation(ui, store, study));
        }
        widgets::card(ui, "Audit trail of this database", |ui| {
            if ui.button("Save the trail…").clicked() {
                self.trail_saver.open("audit trail.csv");
            }
            self.trail
                .ensure(ui.ctx(), store, |store, _| store.audit_trail());
            for entry in self
                .trail
                .show(ui)
                .iter()
                .flat_map(|trail| trail.iter().rev().take(MOST_ENTRIES_SHOWN))
            {
                widgets::small(ui, &words::audit_line(entry));
            }
        });
        if let Some(path) = self.trail_saver.show(ui, "Save the audit trail as", |_| ()) {
            self.trail_saver
                .job
                .start_with(ui.ctx(), store, move |store, _| {
                    let trail = store.audit_trail()?;
                    write_new(&path, |file| write_audit_trail(file, &trail))
                        .map(|()| format!("Saved {}.", path.display()))
                });
        }
    }

    fn allocation(&mut self, ui: &mut Ui, store: &Store, study: &Study) {
        let own = study.clone();
        self.verdict.ensure(ui.ctx(), store, move |store, _| {
            AllocationAudit::new(store, &own, false)?.verdict()
        });
        self.verdict.show_message(ui);
        widgets::small(
            ui,
            "Each site has a secret seed, and an assignment is drawn only when it is stored. The list shows the seeds once the design says that recruitment is over.",
        );
        if ui.button("Save the list…").clicked() {
            self.allocation_saver.open(&format!(
                "{} allocation.csv",
                safe_file_stem(&study.design.name)
            ));
        }
        let path = self
            .allocation_saver
            .show(ui, "Save the assignments as", |ui| {
                if study.design.is_blinded {
                    ui.checkbox(
                        &mut self.include_groups,
                        "Include the groups; the audit trail notes it",
                    );
                }
            });
        if let Some(path) = path {
            let (study, include_groups) = (study.clone(), self.include_groups);
            self.allocation_saver
                .job
                .start_with(ui.ctx(), store, move |store, _| {
                    let audit = AllocationAudit::new(store, &study, include_groups)?;
                    write_new(&path, |file| audit.write(file))
                        .map(|()| format!("Saved {}.", path.display()))
                });
        }
    }
}
