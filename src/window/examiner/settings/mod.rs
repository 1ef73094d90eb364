//! The site's own choices: protection, reference values, languages, markers and backups.

mod backups;
mod control_groups;
mod examiners;
mod languages;
mod local_norms;
mod markers;
mod pin;
mod protect_dialog;
mod protection;
mod reference_files;
mod restore;

use eframe::egui::Ui;

use crate::actions::Database;
use crate::window::kit::{Button, Page, PageHeader, Tabs, one_line};
use backups::BackupsTab;
use control_groups::ControlGroupsCard;
use languages::LanguagesTab;
use local_norms::LocalNormsTab;
use markers::MarkersTab;
use protection::ProtectionTab;
use reference_files::ReferenceFilesCard;

pub(in crate::window) use restore::Restorer;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Protection,
    References,
    LocalNorms,
    Languages,
    Markers,
    Backups,
}

#[derive(Default)]
pub(super) struct Settings {
    tab: Tab,
    protection: ProtectionTab,
    reference_files: ReferenceFilesCard,
    control_groups: ControlGroupsCard,
    local_norms: LocalNormsTab,
    languages: LanguagesTab,
    markers: MarkersTab,
    backups: BackupsTab,
}

impl Settings {
    /// Returns true when the database has just been replaced by a backup.
    pub(super) fn show(&mut self, ui: &mut Ui, database: &mut Database) -> bool {
        let was_restored = Page::new("settings").show(ui, |ui| {
            PageHeader::plain("Settings").show(ui);
            Tabs::new()
                .tab(Tab::Protection, "Protection")
                .tab(Tab::References, "Reference values")
                .tab(Tab::LocalNorms, "Local norms")
                .tab(Tab::Languages, "Languages")
                .tab(Tab::Markers, "EEG markers")
                .tab(Tab::Backups, "Backups")
                .show(ui, &mut self.tab);
            self.show_tab(ui, database)
        });
        if was_restored {
            self.forget_stored_values();
        }
        was_restored
    }

    pub(super) fn begin_protecting(&mut self) {
        self.tab = Tab::Protection;
        self.protection.begin_protecting();
    }

    /// Whoever unlocks the window next must not find the last examiner's passphrase filled in.
    pub(super) fn forget_passphrases(&mut self) {
        self.protection = ProtectionTab::default();
    }

    fn show_tab(&mut self, ui: &mut Ui, database: &mut Database) -> bool {
        match self.tab {
            Tab::Protection => self.protection.show(ui, database),
            Tab::References => {
                self.reference_files.show(ui, database);
                self.control_groups.show(ui, database);
            }
            Tab::LocalNorms => {
                let were_put_to_use = self.local_norms.show(ui, database);
                if were_put_to_use {
                    self.reference_files = ReferenceFilesCard::default();
                }
            }
            Tab::Languages => self.languages.show(ui, database),
            Tab::Markers => self.markers.show(ui, database),
            Tab::Backups => return self.backups.show(ui, database),
        }
        false
    }

    /// The languages are files beside the database, so a restore leaves them alone.
    fn forget_stored_values(&mut self) {
        self.protection = ProtectionTab::default();
        self.reference_files = ReferenceFilesCard::default();
        self.control_groups = ControlGroupsCard::default();
        self.local_norms = LocalNormsTab::default();
        self.markers = MarkersTab::default();
    }
}

/// Shows one line of a list. Returns true when its Remove button is pressed.
fn show_removable(ui: &mut Ui, text: &str) -> bool {
    let line = ui.horizontal(|ui| {
        let remove = Button::new("Remove").small().show(ui);
        one_line(ui, text);
        remove.clicked()
    });
    line.inner
}
