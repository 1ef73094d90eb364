//! One participant's visit: its sessions, its fields, and whether it was missed.

use eframe::egui::Ui;

use super::visit_status::VisitStatus;
use crate::actions::participant_entry::{self, TypedReason};
use crate::actions::{Database, participants};
use crate::error::{Error, Result};
use crate::formats::report::words;
use crate::research::outcomes::Member;
use crate::research::study::{
    Design, Inclusion, MISSED_REASON_FIELD, Participant, ParticipantId, SessionInfo, Visit,
    VisitSession, index_of_counted_session,
};
use crate::window::examiner::answers_form::AnswersForm;
use crate::window::kit::{self, Button, Column, Dialog, Field, Table};

/// How the dialog was closed. In every case but `Cancelled`, its fields have been saved.
pub(super) enum VisitOutcome {
    Cancelled,
    Saved(ParticipantId),
    Start {
        participant: Box<Participant>,
        visit: String,
    },
    OpenSession(Box<SessionInfo>),
    Withdraw(ParticipantId),
}

pub(super) struct VisitDialog {
    participant: Participant,
    visit: String,
    status_description: String,
    /// The sessions of this visit, earliest first.
    sessions: Vec<VisitSession>,
    answers: AnswersForm,
    missed_reason: TypedReason,
    error: Option<Error>,
}

impl VisitDialog {
    pub(super) fn open(
        database: &Database,
        design: &Design,
        member: &Member,
        visit: &Visit,
        status: &VisitStatus,
    ) -> Result<Self> {
        let answers = participants::answers(database, member.participant.id)?;
        let missed_reason = answers.get(&visit.name, MISSED_REASON_FIELD);
        let mut sessions = member.sessions.clone();
        sessions.retain(|session| session.info.visit == visit.name);
        Ok(Self {
            participant: member.participant.clone(),
            visit: visit.name.clone(),
            status_description: status.description(),
            sessions,
            answers: AnswersForm::new(design, &visit.name, &answers),
            missed_reason: TypedReason {
                seen: missed_reason.map(String::from),
                text: missed_reason.unwrap_or_default().into(),
            },
            error: None,
        })
    }

    /// Returns an outcome when the dialog should close. It stays open if saving fails.
    pub(super) fn show(&mut self, ui: &Ui, database: &Database) -> Option<VisitOutcome> {
        let start = VisitOutcome::Start {
            participant: Box::new(self.participant.clone()),
            visit: self.visit.clone(),
        };
        let start_label = if self.sessions.is_empty() {
            "Start this visit"
        } else {
            "Give this visit again"
        };
        let response = Dialog::new(format!("{} · {}", self.participant.code, self.visit))
            .wide()
            .error(self.error.as_ref())
            .button(VisitOutcome::Withdraw(self.participant.id), "Withdraw…")
            .button(start, start_label)
            .button(
                VisitOutcome::Saved(self.participant.id),
                Button::primary("Save"),
            )
            .show(ui, |ui| self.show_body(ui));
        if response.cancelled {
            return Some(VisitOutcome::Cancelled);
        }
        let outcome = response.inner.or(response.pressed)?;
        if let Err(error) = self.save(database) {
            self.error = Some(error);
            return None;
        }
        Some(outcome)
    }

    fn show_body(&mut self, ui: &mut Ui) -> Option<VisitOutcome> {
        kit::paragraph(ui, &self.status_description);
        let opened = self.show_sessions(ui);
        self.answers.show(ui);
        if !self.has_included_session() {
            Field::new("If it was missed, why")
                .placeholder("such as: ill")
                .text(ui, &mut self.missed_reason.text);
        }
        opened
    }

    fn has_included_session(&self) -> bool {
        let mut sessions = self.sessions.iter();
        sessions.any(|session| session.info.inclusion == Inclusion::Included)
    }

    fn show_sessions(&self, ui: &mut Ui) -> Option<VisitOutcome> {
        if self.sessions.is_empty() {
            return None;
        }
        if self.sessions.len() > 1 {
            kit::small(
                ui,
                "The earliest complete session counts. To overrule that, open another and use \
                 Mark or move.",
            );
        }
        let candidates = self.sessions.iter().map(VisitSession::as_candidate);
        let counted_index = index_of_counted_session(candidates, &self.visit);
        let columns = [
            Column::text("Session", 1.2),
            Column::text("Protocol", 0.8),
            Column::text("For this visit", 2.2),
        ];
        let table = Table::begin(ui, columns);
        let mut opened = None;
        for (index, session) in self.sessions.iter().enumerate() {
            let cells = [
                words::start_time(&session.info),
                session.info.protocol.clone(),
                counting_text(session, counted_index == Some(index)),
            ];
            let name = format!("Open session {}", index + 1);
            if table.link(ui, &name, cells).clicked() {
                opened = Some(VisitOutcome::OpenSession(Box::new(session.info.clone())));
            }
        }
        opened
    }

    fn save(&self, database: &Database) -> Result<()> {
        participant_entry::save_visit(
            database,
            &self.participant,
            &self.visit,
            &self.answers.typed(),
            &self.missed_reason,
        )
    }
}

/// Says whether a session counts for its visit, and why it is incomplete if it is.
fn counting_text(session: &VisitSession, is_counted: bool) -> String {
    let info = &session.info;
    let verdict = if info.inclusion != Inclusion::Included {
        info.inclusion.name()
    } else if !is_counted {
        "does not count"
    } else if info.is_chosen {
        "counts, as chosen"
    } else {
        "counts"
    };
    match &session.incomplete_reason {
        Some(reason) => format!("{verdict} · {reason}"),
        None => verdict.into(),
    }
}
