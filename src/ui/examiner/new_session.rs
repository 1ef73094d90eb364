//! Choosing who is tested, on which visit and with which protocol.

use eframe::egui::{self, Align, Layout, Ui};

use super::protocol_picker::ProtocolPicker;
use super::words;
use crate::error::{Error, Result};
use crate::named::counted;
use crate::session::Status;
use crate::store::Store;
use crate::study::{DEFAULT_LANGUAGE, DEFAULT_VISIT, Participant, next_visit};
use crate::ui::Appointment;
use crate::ui::widgets::{self, Tone};

const MOST_SUGGESTIONS: u32 = 6;

pub(super) struct NewSession {
    code: String,
    group: String,
    visit: String,
    /// Until it is, the visit follows the participant.
    visit_typed: bool,
    picker: ProtocolPicker,
    windowed: bool,
    found: Result<Found>,
    /// A warning about this appointment, or why it cannot start.
    verdict: Result<Option<String>>,
    wants_focus: bool,
}

/// What the database knows of the code that is typed.
#[derive(Default)]
struct Found {
    known: Option<Participant>,
    history: String,
    suggestions: Vec<Participant>,
}

impl NewSession {
    pub(super) fn new(store: &Store, windowed: bool) -> Self {
        let (code, group, visit, picker) = Default::default();
        let mut page = Self {
            code,
            group,
            visit,
            visit_typed: false,
            picker,
            windowed,
            found: Ok(Found::default()),
            verdict: Ok(None),
            wants_focus: true,
        };
        page.look_up(store);
        page
    }

    pub(super) fn clear_participant(&mut self, store: &Store) {
        (self.code, self.group, self.visit_typed, self.wants_focus) = (String::new(), String::new(), false, true);
        self.picker.refresh();
        self.look_up(store);
    }

    pub(super) fn refuse(&mut self, error: Error) {
        self.verdict = Err(error);
    }

    /// Queries run on a change, never once a frame.
    pub(super) fn look_up(&mut self, store: &Store) {
        self.found = self.find(store);
        self.verdict = match self.code.trim() {
            "" => Ok(None),
            _ => Appointment::check_details(store, &self.code, self.group().as_deref(), &self.visit),
        };
    }

    fn find(&mut self, store: &Store) -> Result<Found> {
        let known = store.participant(&self.code)?.filter(|known| known.code == self.code.trim());
        let sessions = known.as_ref().map(|known| store.sessions_of(known.id)).transpose()?.unwrap_or_default();
        let statuses = sessions.iter().map(|session| store.replay(session).map(|replayed| replayed.status()).ok());
        let statuses: Vec<Option<Status>> = statuses.collect();
        if !self.visit_typed {
            // A false start does not use up its visit.
            let done = sessions
                .iter()
                .zip(&statuses)
                .filter(|(_, status)| matches!(status, Some(Status::Completed | Status::Discontinued)));
            self.visit = next_visit(&done.map(|(session, _)| session.visit.as_str()).collect::<Vec<_>>());
        }
        let history = match (&known, sessions.last()) {
            (None, _) if self.code.trim().is_empty() => "Use a code, not a name. A new code adds a participant.".into(),
            (None, _) => "A new participant.".into(),
            (Some(_), None) => "Known, and not yet tested.".into(),
            (Some(_), Some(last)) => {
                let status = statuses.last().copied().flatten().map_or("Damaged", words::status).to_lowercase();
                format!(
                    "{}. The last: {}, {status}.",
                    counted(sessions.len(), "session"),
                    words::moment(last.started_at)
                )
            }
        };
        let mut suggestions = store.search_participants(&self.code, MOST_SUGGESTIONS)?;
        suggestions.retain(|other| Some(other) != known.as_ref());
        Ok(Found { known, history, suggestions })
    }

    fn stored_group(&self) -> Option<String> {
        self.found.as_ref().ok()?.known.as_ref()?.group.clone()
    }

    fn group(&self) -> Option<String> {
        self.stored_group().or_else(|| Some(self.group.trim().to_owned()).filter(|group| !group.is_empty()))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> Option<Appointment> {
        let start = widgets::scrolling(ui, "new session", |ui| {
            widgets::page_title(
                ui,
                "New session",
                "Say who is being tested, choose a protocol, and hand over the screen.",
            );
            if let Some(warning) = store.location_warning() {
                widgets::notice(ui, Tone::Caution, &warning);
            }
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.columns(2, |columns| {
                if widgets::card(&mut columns[0], "Who", |ui| self.participant_card(ui)) {
                    self.look_up(store);
                    columns[0].request_repaint();
                }
                widgets::card(&mut columns[1], "What", |ui| {
                    self.picker.show(ui);
                    ui.checkbox(&mut self.windowed, "Use a window, not the full screen");
                });
            });
            ui.add_space(6.0);
            widgets::card(ui, "", |ui| self.start_bar(ui))
        });
        let protocol = self.picker.protocol().filter(|_| start)?.clone();
        let (code, visit) = (self.code.clone(), self.visit.clone());
        Some(Appointment {
            code,
            group: self.group(),
            visit,
            protocol,
            language: DEFAULT_LANGUAGE.into(),
            windowed: self.windowed,
        })
    }

    /// Whether anything was changed.
    fn participant_card(&mut self, ui: &mut Ui) -> bool {
        ui.spacing_mut().item_spacing.x = 8.0;
        let code = widgets::field(ui, "Participant code", &mut self.code, "such as P001");
        if std::mem::take(&mut self.wants_focus) {
            code.request_focus();
        }
        let mut changed = code.changed();
        if let Some(found) = widgets::or_notice(ui, &self.found) {
            widgets::small(ui, &found.history);
        }
        ui.add_space(2.0);
        let stored_group = self.stored_group();
        ui.columns(2, |columns| {
            let visit_changed = widgets::field(&mut columns[0], "Visit", &mut self.visit, DEFAULT_VISIT).changed();
            self.visit_typed |= visit_changed;
            changed |= visit_changed;
            match stored_group {
                Some(mut group) => {
                    drop(columns[1].add_enabled_ui(false, |ui| widgets::field(ui, "Group", &mut group, "")))
                }
                None => changed |= widgets::field(&mut columns[1], "Group", &mut self.group, "optional").changed(),
            }
        });
        let suggestions = self.found.as_ref().map(|found| found.suggestions.as_slice()).unwrap_or_default();
        if !suggestions.is_empty() {
            ui.add_space(4.0);
            widgets::caption(ui, "Or choose someone");
            ui.horizontal_wrapped(|ui| {
                for participant in suggestions {
                    let short: String = participant.code.chars().take(28).collect();
                    if ui.button(short).clicked() {
                        (self.code, changed) = (participant.code.clone(), true);
                    }
                }
            });
        }
        changed
    }

    /// Whether the session should start.
    fn start_bar(&mut self, ui: &mut Ui) -> bool {
        if let Some(Some(warning)) = widgets::or_notice(ui, &self.verdict) {
            widgets::notice(ui, Tone::Caution, warning);
        }
        let (ready, summary) = match (self.code.trim(), self.picker.protocol()) {
            ("", _) => (false, "Enter a participant code to begin.".into()),
            (_, None) => (false, "Choose a protocol, or correct its file, to begin.".into()),
            (code, Some(protocol)) => {
                (true, format!("{code} · {} · {}. Escape brings you back.", self.visit.trim(), protocol.name))
            }
        };
        let row = ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 40.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                let start = widgets::primary_button(ui, "Start session", ready).clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(summary).truncate()));
                start
            },
        );
        row.inner
    }
}
