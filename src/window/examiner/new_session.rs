//! Choosing who is tested, on which visit and with which protocol.

use eframe::egui::{self, Align, Layout, Ui};

use super::accommodations_form;
use super::participant_form::{ParticipantForm, group_field};
use super::protocol_picker::ProtocolPicker;
use crate::actions::staging::usual_accommodations;
use crate::error::{Error, Result};
use crate::formats::locale::Language;
use crate::formats::report::words;
use crate::research::study::{
    Administration, DEFAULT_VISIT, Hand, Participant, SessionInfo, Study, next_visit_name,
};
use crate::store::Store;
use crate::window::widgets::{self, Tone};
use crate::window::{Appointment, Request};
use hanoi_core::protocol::Accommodations;
use hanoi_core::session::Status;
use hanoi_core::text::counted;

const MOST_SUGGESTIONS: u32 = 4;

#[derive(Default)]
pub(super) struct NewSession {
    /// Empty for none.
    study: String,
    code: String,
    group: String,
    visit: String,
    /// Until it is, the visit follows the participant.
    visit_typed: bool,
    pub(super) setting: Administration,
    /// None leaves it to the protocol, and then to the record.
    language: Option<String>,
    /// None keeps those of the participant's last session.
    accommodations: Option<Accommodations>,
    is_accommodating: bool,
    picker: ProtocolPicker,
    wooden: bool,
    pub(super) windowed: bool,
    /// Queries run on a change, never once a frame.
    found: Option<Result<Found>>,
    /// The appointment that was last checked, with its warnings or why it cannot start.
    checked: Option<(Appointment, Result<Vec<String>>)>,
    failure: Option<Error>,
    form: Option<ParticipantForm>,
    has_had_focus: bool,
    bar_height: f32,
}

/// What the database knows that bears on this page.
struct Found {
    studies: Vec<String>,
    study: Option<Study>,
    known: Option<Participant>,
    has_sealed_group: bool,
    languages: Vec<Language>,
    usual_accommodations: Accommodations,
    history: String,
    suggestions: Vec<Participant>,
    interrupted: Option<SessionInfo>,
}

impl Found {
    fn planned_visits(&self) -> Vec<String> {
        self.study
            .iter()
            .flat_map(|study| &study.design.visits)
            .map(|visit| visit.name.clone())
            .collect()
    }
}

impl NewSession {
    pub(super) fn new(store: &Store, study: Option<&Study>, windowed: bool) -> Self {
        Self {
            windowed,
            study: study
                .map(|study| study.design.name.clone())
                .unwrap_or_default(),
            setting: store.usual_setting().unwrap_or_default(),
            ..Self::default()
        }
    }

    pub(super) fn choose_participant(&mut self, participant: &Participant) {
        self.study = participant
            .study
            .as_ref()
            .map(|study| study.name.clone())
            .unwrap_or_default();
        self.choose(&participant.code);
    }

    /// Starts afresh with this code, which may be empty.
    pub(super) fn choose(&mut self, code: &str) {
        (
            self.code,
            self.group,
            self.visit_typed,
            self.has_had_focus,
            self.setting.hand,
        ) = (code.into(), String::new(), false, false, None);
        (self.language, self.accommodations) = (None, None);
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
        let (studies, study) = (
            store
                .studies()?
                .into_iter()
                .map(|study| study.design.name)
                .collect(),
            store.find_study(&self.study)?,
        );
        let study_id = study.as_ref().map(|study| study.id);
        let known = store
            .participant(study_id, &self.code)?
            .filter(|known| known.code == self.code.trim());
        let sessions = known
            .as_ref()
            .map(|known| store.sessions_of(known.id))
            .transpose()?
            .unwrap_or_default();
        let statuses: Vec<Option<Status>> = sessions
            .iter()
            .map(|session| store.replay(session).map(|replayed| replayed.status()).ok())
            .collect();
        if study
            .as_ref()
            .is_some_and(|study| !study.design.visits.is_empty())
            && !self.visit_typed
        {
            self.visit =
                Appointment::due_visit(store, study.as_ref(), known.clone()).unwrap_or_default();
        } else if !self.visit_typed {
            // A false start does not use up its visit.
            let done = sessions.iter().zip(&statuses).filter(|(_, status)| {
                matches!(status, Some(Status::Completed | Status::Discontinued))
            });
            self.visit = next_visit_name(
                &done
                    .map(|(session, _)| session.visit.as_str())
                    .collect::<Vec<_>>(),
            );
        }
        let history = match (&known, sessions.last().zip(statuses.last())) {
            (None, _) if self.code.trim().is_empty() => {
                "Use a code, not a name. A new code adds a participant.".into()
            }
            (None, _) => match store
                .namesakes(&self.code)?
                .into_iter()
                .find_map(|other| other.study.filter(|other| Some(other.id) != study_id))
            {
                Some(other) => format!(
                    "A new participant, and not the one of that code in the study {}.",
                    other.name
                ),
                None => "A new participant.".into(),
            },
            (Some(_), None) => "Known, and not yet tested.".into(),
            (Some(_), Some((last, status))) => {
                let status = status.map_or("Damaged", words::status).to_lowercase();
                format!(
                    "{}. The last: {}, {status}.",
                    counted(sessions.len(), "session"),
                    words::start_time(last)
                )
            }
        };
        let mut suggestions = store.search_participants(study_id, &self.code, MOST_SUGGESTIONS)?;
        suggestions.retain(|other| Some(other) != known.as_ref());
        let sealed_group = known
            .as_ref()
            .map(|known| store.sealed_group(known.id))
            .transpose()?
            .flatten();
        Ok(Found {
            languages: crate::actions::languages::list(store),
            usual_accommodations: usual_accommodations(store, known.as_ref())?,
            studies,
            study,
            has_sealed_group: sealed_group.is_some(),
            known,
            history,
            suggestions,
            interrupted: store.resume_offers()?.into_iter().next(),
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, store: &Store) -> Option<Request> {
        if let Some(saved) = ParticipantForm::show(&mut self.form, ui, store) {
            self.code = saved.code;
            self.forget();
        }
        let found = self.found.take().unwrap_or_else(|| self.find(store));
        if let (true, Some(chosen)) = (self.is_accommodating, &mut self.accommodations) {
            self.is_accommodating = !accommodations_form::show(ui, chosen);
        }
        let mut stale = false;
        // The way to start stays in sight, however long the page grows.
        let above_bar = egui::vec2(
            ui.available_width(),
            ui.available_height() - self.bar_height,
        );
        let page = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(egui::RichText::new("New session").heading());
                if let Some(found) = found
                    .as_ref()
                    .ok()
                    .filter(|found| !found.studies.is_empty())
                {
                    ui.add_space(24.0);
                    if widgets::name_choice(
                        ui,
                        "Study",
                        240.0,
                        &mut self.study,
                        Some("none"),
                        found.studies.iter().map(String::as_str),
                    ) {
                        (stale, self.visit_typed, self.group) = (true, false, String::new());
                    }
                }
            });
            ui.add_space(4.0);
            store
                .location_warning()
                .into_iter()
                .for_each(|warning| widgets::notice(ui, Tone::Caution, &warning));
            let found = widgets::or_notice(ui, &found)?;
            let resume = found
                .interrupted
                .as_ref()
                .and_then(|session| self.offer(ui, store, session, &mut stale));
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.columns(2, |columns| {
                stale |= widgets::card(&mut columns[0], "", |ui| {
                    self.participant_card(ui, store, found)
                });
                widgets::card(&mut columns[1], "", |ui| self.protocol_card(ui, found));
            });
            resume
        };
        let resume = ui
            .allocate_ui(above_bar, |ui| widgets::scrolling(ui, "new session", page))
            .inner;
        ui.add_space(-ui.spacing().item_spacing.y);
        let bar = egui::Frame::new()
            .fill(crate::window::theme::CARD)
            .inner_margin(egui::Margin::symmetric(24, 12));
        let bar = bar.show(ui, |ui| self.start_bar(ui, store, found.as_ref().ok()?));
        if std::mem::replace(&mut self.bar_height, bar.response.rect.height()) != self.bar_height {
            ui.request_repaint();
        }
        let request = resume.or(bar.inner);
        self.found = Some(found);
        if stale {
            self.forget();
            ui.request_repaint();
        }
        request
    }

    fn offer(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        session: &SessionInfo,
        stale: &mut bool,
    ) -> Option<Request> {
        widgets::card(ui, "", |ui| {
            let (code, started) = (
                &session.participant.code,
                words::day_and_time(session.started_at),
            );
            let about = |ui: &mut Ui| {
                widgets::caption(
                    ui,
                    &format!("Interrupted: {code} · {} · {started}", session.visit),
                );
                widgets::small(
                    ui,
                    "Every move is saved. A broken trial is shown again but not scored; unless it was practice, there will be no efficiency score.",
                );
            };
            let (resume, leave) = widgets::with_buttons_at_right(ui, "offer", about, |ui| {
                (
                    widgets::primary_button(ui, "Resume it", true).clicked(),
                    widgets::large_button(ui, "Leave it").clicked(),
                )
            });
            if leave {
                self.failure = store.withdraw_offer(session.id).err();
                *stale = self.failure.is_none();
            }
            resume.then(|| Request::Resume {
                session: Box::new(session.clone()),
                is_windowed: self.windowed,
            })
        })
    }

    /// Whether the code was changed.
    fn participant_card(&mut self, ui: &mut Ui, store: &Store, found: &Found) -> bool {
        ui.spacing_mut().item_spacing.x = 8.0;
        let code = widgets::field(ui, "Participant code", &mut self.code, "such as P001");
        if !std::mem::replace(&mut self.has_had_focus, true) {
            code.request_focus();
        }
        let mut changed = code.changed();
        widgets::small(ui, &found.history);
        ui.columns(2, |columns| {
            self.visit_typed |= match found.planned_visits()[..] {
                [] => widgets::field(&mut columns[0], "Visit", &mut self.visit, DEFAULT_VISIT)
                    .changed(),
                ref visits => {
                    widgets::listed_field(&mut columns[0], "Visit", &mut self.visit, "", visits)
                }
            };
            if found.has_sealed_group {
                let mut group = found
                    .known
                    .as_ref()
                    .and_then(|known| known.group.clone())
                    .unwrap_or_default();
                columns[1].add_enabled_ui(false, |ui| {
                    widgets::field(ui, "Group", &mut group, "blinded")
                });
            } else {
                group_field(
                    &mut columns[1],
                    "Group",
                    found.study.as_ref(),
                    &mut self.group,
                    None,
                );
            }
        });
        ui.columns(2, |columns| {
            widgets::field(
                &mut columns[0],
                "Examiner",
                &mut self.setting.examiner,
                "optional",
            );
            widgets::field(&mut columns[1], "Site", &mut self.setting.site, "optional");
        });
        ui.horizontal(|ui| {
            widgets::optional_choice(
                ui,
                "Hand used",
                &mut self.setting.hand,
                Hand::ALL,
                Hand::name,
            );
            if ui
                .add_enabled(!self.code.trim().is_empty(), egui::Button::new("Details…"))
                .on_hover_text("Age, sex, education and notes")
                .clicked()
            {
                self.form = Some(found.known.as_ref().map_or_else(
                    || ParticipantForm::adding(found.study.as_ref(), &self.code, &self.group),
                    |known| ParticipantForm::editing(store, known),
                ));
            }
        });
        if !found.suggestions.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.weak("Known:");
                for participant in &found.suggestions {
                    if ui
                        .button(participant.code.chars().take(24).collect::<String>())
                        .clicked()
                    {
                        (self.code, changed) = (participant.code.clone(), true);
                    }
                }
            });
        }
        changed
    }

    fn protocol_card(&mut self, ui: &mut Ui, found: &Found) {
        if found.planned_visits().is_empty() {
            self.picker.show(ui);
        } else {
            let visit = found
                .study
                .as_ref()
                .and_then(|study| study.design.find_visit(&self.visit));
            widgets::caption(ui, "Protocol");
            ui.label(visit.map_or("Choose a visit.", |visit| &visit.protocol));
            widgets::small(ui, "The study sets it for each visit.");
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.horizontal(|ui| {
            let (mut picked, languages) = (
                self.language.as_deref(),
                found
                    .languages
                    .iter()
                    .map(|one| (Some(one.code.as_str()), one.title())),
            );
            widgets::choice(
                ui,
                "Language",
                150.0,
                &mut picked,
                [(None, "Automatic".into())].into_iter().chain(languages),
            );
            self.language = picked.map(String::from);
        });
        ui.horizontal(|ui| {
            let current = self.accommodations.unwrap_or(found.usual_accommodations);
            if ui
                .add_enabled(!self.wooden, egui::Button::new("Accommodations…"))
                .clicked()
            {
                (self.accommodations, self.is_accommodating) = (Some(current), true);
            }
            ui.add(
                egui::Label::new(
                    egui::RichText::new(
                        Some(current.descriptions().join(", "))
                            .filter(|words| !words.is_empty())
                            .unwrap_or("none".into()),
                    )
                    .weak(),
                )
                .truncate(),
            );
        });
        ui.spacing_mut().interact_size.y = 24.0;
        ui.checkbox(&mut self.wooden, "A wooden tower: I key in the moves");
        ui.checkbox(&mut self.windowed, "Use a window, not the full screen");
    }

    fn appointment(&mut self, found: &Found) -> Result<Appointment, &'static str> {
        let code = Some(self.code.trim())
            .filter(|code| !code.is_empty())
            .ok_or("Enter a participant code to begin.")?;
        let protocol = match found.planned_visits().is_empty() {
            true => Some(
                self.picker
                    .protocol()
                    .ok_or("Choose a protocol, or correct its file, to begin.")?
                    .clone(),
            ),
            false if self.visit.is_empty() => {
                return Err("They have no visit left. Choose one to give it again.");
            }
            false => None,
        };
        let group = Some(self.group.trim().to_owned())
            .filter(|group| !group.is_empty() && !found.has_sealed_group);
        let (visit, setting) = (self.visit.trim().into(), self.setting.clone());
        Ok(Appointment {
            study: found.study.clone(),
            language: self.language.clone(),
            accommodations: self.accommodations,
            group,
            visit,
            setting,
            is_wooden: self.wooden,
            is_windowed: self.windowed,
            ..Appointment::new(code, protocol)
        })
    }

    fn start_bar(&mut self, ui: &mut Ui, store: &Store, found: &Found) -> Option<Request> {
        let appointment = self.appointment(found);
        let last = self
            .checked
            .take()
            .filter(|(checked, _)| Ok(checked) == appointment.as_ref());
        self.checked = last.or_else(|| {
            appointment
                .as_ref()
                .ok()
                .map(|appointment| (appointment.clone(), appointment.check(store)))
        });
        let warnings = self
            .checked
            .as_ref()
            .and_then(|(_, verdict)| widgets::or_notice(ui, verdict));
        if let Some(warnings) = warnings.filter(|warnings| !warnings.is_empty()) {
            widgets::notice(ui, Tone::Caution, &warnings.join("\n"));
        }
        widgets::failure(ui, &self.failure);
        let summary = appointment.as_ref().map_or_else(
            |&advice| advice.into(),
            |appointment| {
                let protocol = appointment
                    .protocol
                    .iter()
                    .flat_map(|protocol| [&protocol.name, &protocol.length]);
                let parts = [&appointment.code, &appointment.visit]
                    .into_iter()
                    .chain(protocol)
                    .chain(appointment.planned_visit().map(|visit| &visit.protocol));
                parts
                    .filter(|part| !part.is_empty())
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(" · ")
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
        appointment
            .ok()
            .filter(|_| row.inner)
            .map(|appointment| Request::Start(Box::new(appointment)))
    }
}
