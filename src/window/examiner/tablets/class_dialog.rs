//! Saving a sheet with a QR code for everyone in a study who has a visit to come.

use eframe::egui::Ui;
use hanoi_core::session::Delivery;

use crate::actions::links::{self, StudyInvitation};
use crate::actions::{Database, studies};
use crate::research::study::{Administration, BaseUrl, Study};
use crate::window::kit::{self, Dialog, Field, SaveDialog, Width};

const TITLE: &str = "Save a sheet of QR codes for a class";

#[derive(Default)]
pub(super) struct ClassDialog {
    dialog: SaveDialog,
    /// Only those that have visits.
    studies: Vec<Study>,
    study_index: usize,
    visit_index: usize,
    replaces_links: bool,
    is_explaining: bool,
}

impl ClassDialog {
    pub(super) fn open(&mut self, database: &Database) {
        *self = Self::default();
        self.studies = studies::all(database).unwrap_or_default();
        self.studies.retain(|study| !study.design.visits.is_empty());
        self.is_explaining = self.studies.is_empty();
        if !self.is_explaining {
            self.dialog.open(&links::file_name("class", "pdf"));
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        database: &Database,
        setting: &Administration,
        base_url: BaseUrl,
    ) {
        if self.is_explaining {
            let advice = "A class is a study's participants. Under Studies, set one up with a \
                          visit, and add them or import a roster.";
            let dialog = Dialog::<()>::new(TITLE).cancel_label("Close");
            self.is_explaining = !dialog.show(ui, |ui| kit::paragraph(ui, advice)).cancelled;
        }
        let path = self.dialog.show(ui, TITLE, |ui| {
            kit::row(ui, |ui| {
                let names = self.studies.iter().map(|study| &study.design.name);
                let study = Field::inline("Study", Width::Medium);
                if study.choice(ui, &mut self.study_index, names.enumerate()).changed() {
                    self.visit_index = 0;
                }
                let visits = self.studies[self.study_index].design.visit_names();
                Field::inline("Visit", Width::Short).choice(ui, &mut self.visit_index, visits.iter().enumerate());
            });
            Field::new("Also for those who have a code, which then stops working")
                .checkbox(ui, &mut self.replaces_links);
            let days = links::DAYS_ACROSS_TABLE;
            kit::small(
                ui,
                format!(
                    "Everyone who has this visit to come gets a card. It works for {days} days, and \
                     only while this computer listens at this same address."
                ),
            );
        });
        let Some(path) = path else {
            return;
        };
        let study = self.studies[self.study_index].clone();
        let request = StudyInvitation {
            visit: Some(study.design.visits[self.visit_index].name.clone()),
            study,
            delivery: Delivery::AcrossTable,
            valid_days: links::DAYS_ACROSS_TABLE,
            setting: Administration {
                hand: None,
                ..setting.clone()
            },
            base_url,
            replaces_links: self.replaces_links,
        };
        self.dialog
            .job
            .start_with_database(ui.ctx(), database, move |database, progress| {
                links::invite_study(database, &request, &path, progress)
            });
    }
}
