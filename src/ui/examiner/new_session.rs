//! Choosing who is tested, on which visit and with which protocol.

use eframe::egui::{self, Align, Layout, Ui};

use super::participant_form::ParticipantForm;
use super::protocol_picker::ProtocolPicker;
use crate::error::{Error, Result};
use crate::named::counted;
use crate::report::words;
use crate::session::Status;
use crate::store::Store;
use crate::study::{DEFAULT_VISIT, Hand, Participant, SessionInfo, Setting, next_visit};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Appointment, Request};

const MOST_SUGGESTIONS: u32 = 4;

#[derive(Default)]
pub(super) struct NewSession {
    code: String,
    group: String,
    visit: String,
    /// Until it is, the visit follows the participant.
    visit_typed: bool,
    setting: Setting,
    picker: ProtocolPicker,
    wooden: bool,
    windowed: bool,
    /// Queries run on a change, never once a frame.
    found: Option<Result<Found>>,
    /// The appointment that was last checked, with its warnings or why it cannot start.
    checked: Option<(Appointment, Result<Vec<String>>)>,
    failure: Option<Error>,
    form: Option<ParticipantForm>,
    has_had_focus: bool,
}

/// What the database knows that bears on this page.
struct Found {
    known: Option<Participant>,
    history: String,
    suggestions: Vec<Participant>,
    interrupted: Option<SessionInfo>,
}

impl NewSession {
    pub(super) fn new(store: &Store, windowed: bool) -> Self {
        Self { windowed, setting: store.usual_setting().unwrap_or_default(), ..Self::default() }
    }

    /// Starts afresh with this code, which may be empty.
    pub(super) fn choose(&mut self, code: &str) {
        (self.code, self.group, self.visit_typed, self.has_had_focus, self.setting.hand) =
            (code.into(), String::new(), false, false, None);
        self.picker.refresh();
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        (self.found, self.checked, self.failure) = (None, None, None);
    }

    pub(super) fn refuse(&mut self, error: Error) {
        self.failure = Some(error);
    }

    fn find(&mut self, store: &Store) -> Result<Found> {
        let known = store.participant(&self.code)?.filter(|known| known.code == self.code.trim());
        let sessions = known.as_ref().map(|known| store.sessions_of(known.id)).transpose()?.unwrap_or_default();
        let statuses: Vec<Option<Status>> =
            sessions.iter().map(|session| store.replay(session).map(|replayed| replayed.status()).ok()).collect();
        if !self.visit_typed {
            // A false start does not use up its visit.
            let done = sessions
                .iter()
                .zip(&statuses)
                .filter(|(_, status)| matches!(status, Some(Status::Completed | Status::Discontinued)));
            self.visit = next_visit(&done.map(|(session, _)| session.visit.as_str()).collect::<Vec<_>>());
        }
        let history = match (&known, sessions.last().zip(statuses.last())) {
            (None, _) if self.code.trim().is_empty() => "Use a code, not a name. A new code adds a participant.".into(),
            (None, _) => "A new participant.".into(),
            (Some(_), None) => "Known, and not yet tested.".into(),
            (Some(_), Some((last, status))) => {
                let status = status.map_or("Damaged", words::status).to_lowercase();
                format!(
                    "{}. The last: {}, {status}.",
                    counted(sessions.len(), "session"),
                    words::moment(last.started_at)
                )
            }
        };
        let mut suggestions = store.search_participants(&self.code, MOST_SUGGESTIONS)?;
        suggestions.retain(|other| Some(other) != known.as_ref());
        Ok(Found { known, history, suggestions, interrupted: store.resume_offers()?.into_iter().next() })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> Option<Request> {
        if let Some(saved) = ParticipantForm::show(&mut self.form, ui, store) {
            self.code = saved.code;
            self.forget();
        }
        let found = self.found.take().unwrap_or_else(|| self.find(store));
        let mut stale = false;
        let request = widgets::scrolling(ui, "new session", |ui| {
            widgets::page_title(ui, "New session", "");
            store.location_warning().into_iter().for_each(|warning| widgets::notice(ui, Tone::Caution, &warning));
            let found = widgets::or_notice(ui, &found)?;
            let resume = found.interrupted.as_ref().and_then(|session| self.offer(ui, store, session, &mut stale));
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.columns(2, |columns| {
                stale |= widgets::card(&mut columns[0], "", |ui| self.participant_card(ui, found));
                widgets::card(&mut columns[1], "", |ui| self.protocol_card(ui));
            });
            ui.add_space(6.0);
            resume.or(widgets::card(ui, "", |ui| self.start_bar(ui, store, found)))
        });
        self.found = Some(found);
        if stale {
            self.forget();
            ui.request_repaint();
        }
        request
    }

    fn offer(&mut self, ui: &mut Ui, store: &Store, session: &SessionInfo, stale: &mut bool) -> Option<Request> {
        widgets::card(ui, "", |ui| {
            let (code, started) = (&session.participant.code, words::moment(session.started_at));
            let buttons = ui.allocate_ui_with_layout([ui.available_width(), 56.0].into(), Layout::right_to_left(Align::Center), |ui| {
                let (leave, resume) = (widgets::large_button(ui, "Leave it").clicked(), widgets::primary_button(ui, "Resume it", true).clicked());
                ui.vertical(|ui| {
                    widgets::caption(ui, &format!("Interrupted: {code} · {} · {started}", session.visit));
                    widgets::small(ui, "Every move is saved. A broken trial is shown again but not scored; unless it was practice, there will be no efficiency score.");
                });
                (resume, leave)
            });
            if buttons.inner.1 {
                self.failure = store.withdraw_offer(session.id).err();
                *stale = self.failure.is_none();
            }
            buttons.inner.0.then(|| Request::Resume { session: Box::new(session.clone()), windowed: self.windowed })
        })
    }

    /// Whether the code was changed.
    fn participant_card(&mut self, ui: &mut Ui, found: &Found) -> bool {
        ui.spacing_mut().item_spacing.x = 8.0;
        let code = widgets::field(ui, "Participant code", &mut self.code, "such as P001");
        if !std::mem::replace(&mut self.has_had_focus, true) {
            code.request_focus();
        }
        let mut changed = code.changed();
        widgets::small(ui, &found.history);
        ui.columns(2, |columns| {
            self.visit_typed |= widgets::field(&mut columns[0], "Visit", &mut self.visit, DEFAULT_VISIT).changed();
            match found.known.as_ref().and_then(|known| known.group.clone()) {
                Some(mut group) => {
                    drop(columns[1].add_enabled_ui(false, |ui| widgets::field(ui, "Group", &mut group, "")))
                }
                None => drop(widgets::field(&mut columns[1], "Group", &mut self.group, "optional")),
            }
        });
        ui.columns(2, |columns| {
            widgets::field(&mut columns[0], "Examiner", &mut self.setting.examiner, "optional");
            widgets::field(&mut columns[1], "Site", &mut self.setting.site, "optional");
        });
        ui.horizontal(|ui| {
            widgets::optional_choice(ui, "Hand used", &mut self.setting.hand, Hand::ALL, Hand::name);
            if ui
                .add_enabled(!self.code.trim().is_empty(), egui::Button::new("Details…"))
                .on_hover_text("Age, sex, education and notes")
                .clicked()
            {
                self.form = Some(
                    found
                        .known
                        .as_ref()
                        .map_or_else(|| ParticipantForm::adding(&self.code, &self.group), ParticipantForm::editing),
                );
            }
        });
        if !found.suggestions.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.weak("Known:");
                for participant in &found.suggestions {
                    if ui.button(participant.code.chars().take(24).collect::<String>()).clicked() {
                        (self.code, changed) = (participant.code.clone(), true);
                    }
                }
            });
        }
        changed
    }

    fn protocol_card(&mut self, ui: &mut Ui) {
        self.picker.show(ui);
        ui.spacing_mut().interact_size.y = 24.0;
        ui.checkbox(&mut self.wooden, "A wooden tower: I key in the moves");
        ui.checkbox(&mut self.windowed, "Use a window, not the full screen");
    }

    fn appointment(&mut self, found: &Found) -> Result<Appointment, &'static str> {
        let code =
            Some(self.code.trim()).filter(|code| !code.is_empty()).ok_or("Enter a participant code to begin.")?;
        let protocol = self.picker.protocol().ok_or("Choose a protocol, or correct its file, to begin.")?.clone();
        let typed_group = Some(self.group.trim().to_owned()).filter(|group| !group.is_empty());
        let group = found.known.as_ref().and_then(|known| known.group.clone()).or(typed_group);
        let (visit, setting) = (self.visit.trim().into(), self.setting.clone());
        Ok(Appointment {
            group,
            visit,
            setting,
            wooden: self.wooden,
            windowed: self.windowed,
            ..Appointment::new(code, protocol)
        })
    }

    fn start_bar(&mut self, ui: &mut Ui, store: &Store, found: &Found) -> Option<Request> {
        let appointment = self.appointment(found);
        let last = self.checked.take().filter(|(checked, _)| Ok(checked) == appointment.as_ref());
        self.checked = last
            .or_else(|| appointment.as_ref().ok().map(|appointment| (appointment.clone(), appointment.check(store))));
        let warnings = self.checked.as_ref().and_then(|(_, verdict)| widgets::or_notice(ui, verdict));
        if let Some(warnings) = warnings.filter(|warnings| !warnings.is_empty()) {
            widgets::notice(ui, Tone::Caution, &warnings.join("\n"));
        }
        self.failure.iter().for_each(|failure| widgets::notice(ui, Tone::Bad, &failure.to_string()));
        let summary = appointment.as_ref().map_or_else(
            |&advice| advice.into(),
            |Appointment { code, visit, protocol, .. }| {
                format!("{code} · {visit} · {} · {}", protocol.name, protocol.length)
                    .trim_end_matches([' ', '·'])
                    .to_owned()
            },
        );
        let row = ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 44.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                let start = widgets::primary_button(ui, "Start session", warnings.is_some()).clicked();
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(egui::Label::new(summary).truncate());
                    widgets::small(
                        ui,
                        "To get the screen back, press Ctrl+Shift+E or hold the top left corner for two seconds.",
                    );
                });
                start
            },
        );
        appointment.ok().filter(|_| row.inner).map(|appointment| Request::Start(Box::new(appointment)))
    }
}
