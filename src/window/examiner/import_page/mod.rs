//! Bringing data in: a roster, sessions recorded elsewhere, or another database.

mod merge_form;
mod roster_form;
mod roster_preview;
mod table_form;

use eframe::egui::Ui;

use crate::actions::Database;
use crate::actions::import::{ImportRequest, import_moves};
use crate::window::kit::{Button, ButtonRow, Card, Job, Page, PageHeader, Tabs, muted};
use merge_form::MergeForm;
use roster_form::RosterForm;
use table_form::TableForm;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Roster,
    Moves,
    Database,
}

#[derive(Default)]
pub(super) struct ImportPage {
    tab: Tab,
    /// The fields that a roster and a file of moves share.
    table: TableForm,
    roster: RosterForm,
    merge: MergeForm,
    importing: Job<String>,
}

impl ImportPage {
    pub(super) fn of_study(study_name: String) -> Self {
        let mut page = Self::default();
        page.table.request.study = Some(study_name);
        page
    }

    /// Reads the studies and the roster's preview again.
    pub(super) fn refresh(&mut self) {
        self.table.refresh();
        self.roster.refresh();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) {
        Page::new("import").show(ui, |ui| self.show_content(ui, database));
    }

    fn show_content(&mut self, ui: &mut Ui, database: &Database) {
        PageHeader::plain("Import").show(ui);
        // Changing the tab or the file would cancel the import, so both wait until it has ended.
        let is_idle = !self.importing.is_running();
        let has_tab_changed = Tabs::new()
            .tab(Tab::Roster, "A roster")
            .tab(Tab::Moves, "Sessions recorded elsewhere")
            .tab(Tab::Database, "Another database")
            .enabled(is_idle)
            .show(ui, &mut self.tab);
        if has_tab_changed {
            self.clear_all_but_study();
        }
        Card::new().show(ui, |ui| self.show_form_and_message(ui, database, is_idle));
        self.roster.show_preview(ui, &mut self.table.request);
    }

    fn clear_all_but_study(&mut self) {
        let study = self.table.request.study.take();
        *self = Self {
            tab: self.tab,
            ..Self::default()
        };
        self.table.request.study = study;
    }

    fn show_form_and_message(&mut self, ui: &mut Ui, database: &Database, is_idle: bool) {
        ui.add_enabled_ui(is_idle, |ui| match self.tab {
            Tab::Roster => {
                self.roster
                    .show(ui, database, &mut self.table, &mut self.importing);
            }
            Tab::Moves => self.show_moves_form(ui, database),
            Tab::Database => self.merge.show(ui, database, &mut self.importing),
        });
        self.importing.show_message(ui);
    }

    fn show_moves_form(&mut self, ui: &mut Ui, database: &Database) {
        muted(
            ui,
            "One row per attempt, with the columns participant, trial, start, goal, from and to. \
             For an export of Hanoi Lab, choose moves.csv in its own folder. \
             All of it is stored, or nothing; a repeat adds nothing.",
        );
        let was_file_entered = self.table.show(ui, database, "File of moves");
        if was_file_entered {
            self.importing.clear();
        }
        let file = self.table.typed_path();
        let button = Button::primary("Import the sessions").enabled(file.is_some());
        let pressed = ButtonRow::new().button((), button).show_at_right(ui);
        if pressed.is_some()
            && let Some(file) = file
        {
            let request = ImportRequest {
                file,
                ..self.table.request.clone()
            };
            self.importing
                .start_with_database(ui.ctx(), database, move |database, progress| {
                    import_moves(database, &request, progress)
                });
        }
    }
}
