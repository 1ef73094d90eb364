//! Finding a participant by their code.

use eframe::egui::Ui;

use super::details_today;
use crate::actions::{Database, participants};
use crate::formats::report::words;
use crate::research::study::Participant;
use crate::window::kit::{
    self, Button, Card, Column, EmptyState, Field, Job, Page, PageHeader, Table, Width,
};

const MAX_LISTED: u32 = 50;

pub(super) enum ListAction {
    /// `code` is what was searched for, which is likely to be the new participant's.
    Add {
        code: String,
    },
    Open(Box<Participant>),
}

#[derive(Default)]
pub(super) struct ParticipantList {
    search: String,
    matches: Job<Vec<Participant>>,
}

impl ParticipantList {
    pub(super) fn refresh(&mut self) {
        self.matches.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) -> Option<ListAction> {
        Page::new("participants").show(ui, |ui| {
            let add = self.show_header(ui);
            self.show_search(ui);
            let open = self.show_matches(ui, database);
            add.or(open)
        })
    }

    fn show_header(&self, ui: &mut Ui) -> Option<ListAction> {
        let add = ListAction::Add {
            code: self.search.clone(),
        };
        PageHeader::new("Participants")
            .subtitle("Choose someone to see their details and their sessions.")
            .button(add, Button::primary("Add a participant…"))
            .show(ui)
    }

    fn show_search(&mut self, ui: &mut Ui) {
        let field = Field::inline("Find", Width::Long)
            .placeholder("any part of the code")
            .text(ui, &mut self.search);
        if field.changed() {
            self.refresh();
        }
    }

    fn show_matches(&mut self, ui: &mut Ui, database: &Database) -> Option<ListAction> {
        let search = self.search.clone();
        self.matches
            .start_if_idle(ui.ctx(), database, move |database, _| {
                participants::search(database, &search, MAX_LISTED)
            });
        let matches = self.matches.show(ui)?;
        if matches.is_empty() {
            Card::new().show(ui, |ui| empty_state(&self.search).show(ui));
            return None;
        }
        let action = Card::new().show(ui, |ui| show_table(ui, matches));
        if matches.len() == MAX_LISTED as usize {
            kit::small(
                ui,
                "These are the first. Type part of a code to find others.",
            );
        }
        action
    }
}

fn empty_state(search: &str) -> EmptyState {
    if search.trim().is_empty() {
        EmptyState::new("Nobody is here").advice(
            "Add a participant, import a roster, or just type a new code under New session.",
        )
    } else {
        EmptyState::new("Nobody has such a code")
            .advice("Try a shorter part of it, or add them as a participant.")
    }
}

fn show_table(ui: &mut Ui, participants: &[Participant]) -> Option<ListAction> {
    let columns = [
        Column::text("Participant", 1.0),
        Column::text("Details", 2.8),
    ];
    let table = Table::begin(ui, columns);
    let mut action = None;
    for participant in participants {
        let name = format!("Open {}", participant.code);
        let cells = [words::participant(participant), details_today(participant)];
        if table.link(ui, &name, cells).clicked() {
            action = Some(ListAction::Open(Box::new(participant.clone())));
        }
    }
    action
}
