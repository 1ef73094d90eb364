//! The sessions that are given on tablets across the table: their QR codes, and how each is going.

mod class_dialog;
mod invitation;
mod list;
mod listening;
mod live;
mod status;

use std::collections::HashMap;
use std::mem;
use std::time::Duration;

use eframe::egui::Ui;
use hanoi_core::micros::Micros;
use hanoi_core::session::Delivery;

use super::PageRequest;
use crate::actions::Database;
use crate::actions::links::{self, Invitation, LinkId};
use crate::actions::pages::{self, FollowedLink, StartServer};
use crate::actions::session_setup::SessionSetup;
use crate::error::{Error, Result};
use crate::research::study::Administration;
use crate::window::kit::{self, Button, Notice, Page, PageHeader};
use class_dialog::ClassDialog;
use list::ListAction;
use listening::Listening;
use live::{LiveAction, LiveView};

const REFRESH_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Tablets {
    listening: Listening,
    followed: Vec<FollowedLink>,
    opened: Option<LinkId>,
    /// Only while the program runs can a link's QR code be shown again.
    secrets: HashMap<LinkId, String>,
    /// When the link that is open was first shown, to tell when a device is overdue.
    shown_since: Option<Micros>,
    live: LiveView,
    class_dialog: ClassDialog,
    error: Option<Error>,
    warning: Option<String>,
    was_warned_of_closing: bool,
}

enum HeaderAction {
    Back,
    InviteClass,
    StopListening,
}

impl Tablets {
    pub(super) fn new(start_server: StartServer) -> Self {
        Self {
            listening: Listening::new(start_server),
            followed: Vec::new(),
            opened: None,
            secrets: HashMap::new(),
            shown_since: None,
            live: LiveView::default(),
            class_dialog: ClassDialog::default(),
            error: None,
            warning: None,
            was_warned_of_closing: false,
        }
    }

    pub(super) fn is_listening(&self) -> bool {
        self.listening.server().is_some()
    }

    /// Whether a device was playing when the page was last shown.
    pub(super) fn is_following_session(&self) -> bool {
        let activity = self.listening.activity();
        let is_played = |link| status::is_running(link) && !status::needs_device(link, activity);
        self.is_listening() && self.followed.iter().any(is_played)
    }

    /// Makes a link for this session, and opens its QR code.
    pub(super) fn invite(&mut self, database: &Database, setup: SessionSetup) -> Result<()> {
        let invitation = Invitation {
            setup,
            follows_schedule: false,
            delivery: Delivery::AcrossTable,
            valid_days: links::DAYS_ACROSS_TABLE,
        };
        let link = links::invite(database, &invitation)?;
        self.secrets.insert(link.id, link.secret);
        self.open(Some(link.id));
        self.warning = links::input_warning(&invitation.setup);
        Ok(())
    }

    /// `None` opens the list.
    pub(super) fn open(&mut self, link: Option<LinkId>) {
        self.opened = link;
        self.shown_since = None;
        self.live = LiveView::default();
        self.error = None;
        self.warning = None;
    }

    /// It objects only once, so that the window can always be closed.
    pub(super) fn objects_to_closing(&mut self, database: &Database) -> bool {
        if !self.is_listening() || self.was_warned_of_closing {
            return false;
        }
        self.refresh(database);
        self.was_warned_of_closing = self.followed.iter().any(status::is_running);
        self.was_warned_of_closing
    }

    fn refresh(&mut self, database: &Database) {
        match pages::follow(database, mem::take(&mut self.followed)) {
            Ok(followed) => self.followed = followed,
            Err(error) => self.error = Some(error),
        }
        if let Some(server) = self.listening.server()
            && let Some(failure) = server.activity.take_failures().pop()
        {
            self.error = Some(failure);
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        setting: &Administration,
        now: Micros,
    ) -> Option<PageRequest> {
        self.refresh(database);
        if self.is_listening() {
            ui.request_repaint_after(REFRESH_INTERVAL);
        }
        if let Some(base_url) = self.listening.base_url() {
            self.class_dialog.show(ui, database, setting, base_url);
        }
        let opened_index = self
            .followed
            .iter()
            .position(|link| Some(link.id) == self.opened);
        let outcome = Page::new("tablets").show(ui, |ui| {
            self.show_header(ui, database, opened_index);
            self.show_notices(ui);
            self.listening.show_if_stopped(ui, database);
            match opened_index {
                Some(index) => self.show_link(ui, database, index, now),
                None => self.show_list(ui, database).map(|()| None),
            }
        });
        outcome.unwrap_or_else(|error| {
            self.error = Some(error);
            None
        })
    }

    fn show_header(&mut self, ui: &mut Ui, database: &Database, opened_index: Option<usize>) {
        let mut header = match opened_index.map(|index| &self.followed[index]) {
            Some(link) => PageHeader::new(format!("{} · {}", link.participant.code, link.visit))
                .back(HeaderAction::Back, "All tablets"),
            None => {
                let class = Button::new("A class…").enabled(self.is_listening());
                PageHeader::new("Tablets").button(HeaderAction::InviteClass, class)
            }
        };
        if let Some(server) = self.listening.server() {
            header = header
                .subtitle(format!("Listening at {}", server.address))
                .button(HeaderAction::StopListening, "Stop listening");
        }
        match header.show(ui) {
            Some(HeaderAction::Back) => self.open(None),
            Some(HeaderAction::InviteClass) => self.class_dialog.open(database),
            Some(HeaderAction::StopListening) => self.listening.stop(),
            None => {}
        }
    }

    fn show_notices(&mut self, ui: &mut Ui) {
        if let Some(error) = &self.error
            && Notice::bad(error.to_string()).show_dismissible(ui)
        {
            self.error = None;
        }
        if let Some(warning) = &self.warning {
            Notice::caution(warning).show(ui);
        }
        let warning = "A session is still running on a device, which will have to wait until this \
                       program listens again. Close the window once more to quit anyway.";
        if self.was_warned_of_closing && Notice::caution(warning).show_dismissible(ui) {
            self.was_warned_of_closing = false;
        }
    }

    fn show_list(&mut self, ui: &mut Ui, database: &Database) -> Result<()> {
        let is_unreached = self
            .listening
            .activity()
            .is_some_and(|known| !known.has_been_reached());
        if is_unreached && !self.followed.is_empty() {
            kit::Card::new().show(ui, |ui| invitation::show_checklist(ui, &self.listening));
        }
        match list::show(ui, &self.followed, self.listening.activity()) {
            Some(ListAction::Open(id)) => self.open(Some(id)),
            Some(ListAction::ClearFinished) => {
                for link in self
                    .followed
                    .iter()
                    .filter(|link| status::is_finished(link))
                {
                    links::withdraw(database, link.id)?;
                }
            }
            None => {}
        }
        Ok(())
    }

    fn show_link(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        index: usize,
        now: Micros,
    ) -> Result<Option<PageRequest>> {
        let link = &self.followed[index];
        let activity = self.listening.activity();
        let mut needs_code = true;
        if let Some(session) = &link.session {
            if let Some(LiveAction::OpenResults) =
                self.live.show(ui, database, session, activity, now)?
            {
                let info = session.replayed.info.clone();
                return Ok(Some(PageRequest::OpenSession(Box::new(info))));
            }
            needs_code = status::needs_device(link, activity);
        }
        if !needs_code || !self.is_listening() {
            self.shown_since = None;
            return Ok(None);
        }
        let waited = now - *self.shown_since.get_or_insert(now);
        let secret = self.secrets.get(&link.id).map(String::as_str);
        match invitation::show(ui, &self.listening, secret, link.session.is_some(), waited) {
            Some(invitation::Action::Renew) => {
                self.secrets
                    .insert(link.id, links::renew(database, link.id)?);
            }
            Some(invitation::Action::Withdraw) => links::withdraw(database, link.id)?,
            None => {}
        }
        Ok(None)
    }
}
