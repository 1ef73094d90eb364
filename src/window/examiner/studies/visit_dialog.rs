//! One participant's visit: its sessions, its fields, and whether it was missed.

use eframe::egui::{RichText, Ui};

use crate::actions::participant_entry;
use crate::error::{Error, Result};
use crate::formats::report::words;
use crate::research::outcomes::Member;
use crate::research::study::{
    Inclusion, MISSED_REASON_FIELD, Participant, SessionInfo, Study, Visit, VisitSession,
    counting_session,
};
use crate::store::Store;
use crate::window::examiner::answers_form::AnswersForm;
use crate::window::theme;
use crate::window::widgets::{self, Heading, Table};

pub(super) enum Ending {
    Saved,
    Start { code: String, visit: String },
    Open(Box<SessionInfo>),
}

pub(super) struct VisitDialog {
    participant: Participant,
    visit: String,
    state: String,
    sessions: Vec<VisitSession>,
    answers: AnswersForm,
    missed: String,
    failure: Option<Error>,
}

impl VisitDialog {
    pub(super) fn new(
        store: &Store,
        study: &Study,
        member: &Member,
        visit: &Visit,
        state: String,
    ) -> Result<Self> {
        let answers = store.answers(member.participant.id)?;
        Ok(Self {
            participant: member.participant.clone(),
            visit: visit.name.clone(),
            state,
            sessions: member
                .sessions
                .iter()
                .filter(|session| session.info.visit == visit.name)
                .cloned()
                .collect(),
            answers: AnswersForm::new(&study.design, &visit.name, &answers),
            missed: answers
                .get(&visit.name, MISSED_REASON_FIELD)
                .unwrap_or_default()
                .into(),
            failure: None,
        })
    }

    /// Shows the dialog if there is one, and closes it when done. Every way out but Cancel saves it.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, store: &Store) -> Option<Ending> {
        let dialog = open.as_mut()?;
        let (ending, cancel) = widgets::dialog(
            ui,
            &format!("{} · {}", dialog.participant.code, dialog.visit),
            620.0,
            |ui| dialog.content(ui),
        );
        let ending = ending.filter(|_| {
            dialog
                .save(store)
                .map_err(|error| dialog.failure = Some(error))
                .is_ok()
        });
        if cancel || ending.is_some() {
            *open = None;
        }
        ending
    }

    fn content(&mut self, ui: &mut Ui) -> (Option<Ending>, bool) {
        ui.label(&self.state);
        let opened = (!self.sessions.is_empty())
            .then(|| ui.scope(|ui| self.session_table(ui)).inner)
            .flatten();
        self.answers.show(ui);
        if !self
            .sessions
            .iter()
            .any(|session| session.info.inclusion == Inclusion::Included)
        {
            widgets::field(
                ui,
                "If it was missed, why",
                &mut self.missed,
                "such as: ill, or withdrew",
            );
        }
        widgets::failure(ui, &self.failure);
        let buttons = ui.horizontal(|ui| {
            let (save, cancel) = widgets::confirm_or_cancel(ui, "Save", true);
            let start = widgets::large_button(
                ui,
                if self.sessions.is_empty() {
                    "Start this visit"
                } else {
                    "Give this visit again"
                },
            )
            .clicked();
            let start = start.then(|| Ending::Start {
                code: self.participant.code.clone(),
                visit: self.visit.clone(),
            });
            (opened.or(start).or(save.then_some(Ending::Saved)), cancel)
        });
        buttons.inner
    }

    fn session_table(&self, ui: &mut Ui) -> Option<Ending> {
        let counting = counting_session(
            self.sessions.iter().map(VisitSession::for_choosing),
            &self.visit,
        );
        if self.sessions.len() > 1 {
            widgets::small(
                ui,
                "The earliest complete session counts. To overrule that, open another and use Mark or move.",
            );
        }
        let table = Table::begin(
            ui,
            [
                Heading::text("Session", 1.2),
                Heading::text("Protocol", 0.8),
                Heading::text("For this visit", 2.2),
            ],
        );
        let row = |&(
            place,
            VisitSession {
                info,
                incomplete_reason: shortfall,
            },
        ): &(usize, &VisitSession)| {
            let standing = match (info.inclusion, counting == Some(place), info.is_chosen) {
                (Inclusion::Included, true, true) => "counts, as chosen",
                (Inclusion::Included, true, false) => "counts",
                (Inclusion::Included, false, _) => "does not count",
                (marked, ..) => marked.name(),
            };
            let (started, stands) = (
                words::start_time(info),
                shortfall
                    .as_ref()
                    .map_or(standing.into(), |why| format!("{standing} · {why}")),
            );
            table
                .link(
                    ui,
                    &format!("Open session {}", place + 1),
                    [
                        RichText::new(started).color(theme::ACCENT),
                        (&info.protocol).into(),
                        stands.into(),
                    ],
                )
                .clicked()
        };
        self.sessions
            .iter()
            .enumerate()
            .filter(row)
            .last()
            .map(|(_, session)| Ending::Open(Box::new(session.info.clone())))
    }

    fn save(&self, store: &Store) -> Result<()> {
        let answers = self.answers.typed();
        participant_entry::save_visit(
            store,
            self.participant.id,
            &self.visit,
            &answers,
            &self.missed,
        )
    }
}
