//! The list of past sessions, which leads to each one's results.

mod table;

use eframe::egui::Ui;
use hanoi_core::micros::Micros;

pub(super) use table::session_table;

use super::results::Results;
use crate::actions::Database;
use crate::actions::sessions::{self, SessionPage};
use crate::research::study::SessionInfo;
use crate::window::kit::{
    Button, ButtonRow, Card, EmptyState, Field, Job, Page, PageHeader, Width,
};

#[derive(Default)]
pub(super) struct Sessions {
    search: String,
    /// Page 0 has the newest sessions.
    page_index: u32,
    listing: Job<SessionPage>,
    /// While a session is open, its results are shown in place of the list.
    opened: Option<Results>,
}

impl Sessions {
    pub(super) fn open(&mut self, session: SessionInfo) {
        self.opened = Some(Results::new(session));
    }

    /// The list is read again, since the session may have been marked or moved.
    pub(super) fn back_to_list(&mut self) {
        self.opened = None;
        self.listing.clear();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database, now: Micros) {
        let Some(results) = &mut self.opened else {
            Page::new("sessions").show(ui, |ui| self.show_list(ui, database));
            return;
        };
        let is_back_pressed = results.show(ui, database, now);
        if is_back_pressed {
            self.back_to_list();
        }
    }

    fn show_list(&mut self, ui: &mut Ui, database: &Database) {
        PageHeader::plain("Sessions")
            .subtitle("The newest first. Choose one to see its results.")
            .show(ui);
        self.show_search(ui);
        self.load_if_needed(ui, database);
        let Some(page) = self.listing.show(ui) else {
            return;
        };
        let clicked = Card::new().show(ui, |ui| show_sessions(ui, page, &self.search));
        if let Some(page_index) = show_page_buttons(ui, self.page_index, page) {
            self.turn_to(page_index);
        }
        if let Some(session) = clicked {
            self.open(session);
        }
    }

    fn show_search(&mut self, ui: &mut Ui) {
        let search = Field::inline("Find a participant", Width::Long)
            .placeholder("any part of the code")
            .text(ui, &mut self.search);
        if search.changed() {
            self.turn_to(0);
        }
    }

    fn turn_to(&mut self, page_index: u32) {
        self.page_index = page_index;
        self.listing.clear();
    }

    fn load_if_needed(&mut self, ui: &Ui, database: &Database) {
        let search = self.search.clone();
        let page_index = self.page_index;
        self.listing
            .start_if_idle(ui.ctx(), database, move |database, _| {
                sessions::page(database, &search, page_index)
            });
    }
}

/// Returns the session that was clicked.
fn show_sessions(ui: &mut Ui, page: &SessionPage, search: &str) -> Option<SessionInfo> {
    if !page.sessions.is_empty() {
        return session_table(ui, &page.sessions);
    }
    let empty_state = if search.trim().is_empty() {
        EmptyState::new("No sessions yet")
            .advice("Give one from New session, and it will appear here.")
    } else {
        EmptyState::new("No session has such a participant code")
            .advice("Check the code, or type only a part of it.")
    };
    empty_state.show(ui);
    None
}

/// Returns the index of the page that was asked for.
fn show_page_buttons(ui: &mut Ui, page_index: u32, page: &SessionPage) -> Option<u32> {
    let has_newer = page_index > 0;
    if !has_newer && !page.has_older {
        return None;
    }
    let newer = Button::new("Newer").enabled(has_newer);
    let older = Button::new("Older").enabled(page.has_older);
    ButtonRow::new()
        .button(page_index.saturating_sub(1), newer)
        .button(page_index + 1, older)
        .show(ui)
}
