//! One session's results: its scores, its trials, and how it compares.

mod assessment;
mod notes;
mod report_dialog;
mod scores;

use eframe::egui::Ui;
use hanoi_core::micros::Micros;

use super::amend_form::{AmendForm, AmendOutcome};
use super::participants::history_card;
use super::trial_page::TrialPage;
use crate::actions::{Database, report};
use crate::error::Result;
use crate::formats::report::{SessionReport, words};
use crate::research::assessment::Measure;
use crate::research::study::SessionInfo;
use crate::window::graph_view::PathOwner;
use crate::window::kit::{Button, Card, Job, Page, PageHeader, paragraph, small};
use notes::NotesCard;
use report_dialog::ReportDialog;
pub(super) use report_dialog::show_paper_choice;

pub(super) struct Results {
    session: SessionInfo,
    report: Job<SessionReport>,
    /// The score that was chosen for the history chart.
    history_measure: Option<&'static Measure>,
    summary_copying: Option<Result<()>>,
    notes: NotesCard,
    report_dialog: ReportDialog,
    amend_form: Option<AmendForm>,
    /// While a trial is open, it is shown in place of the session.
    opened_trial: Option<TrialPage>,
}

enum HeaderAction {
    Back,
    Amend,
    SaveReport,
}

impl Results {
    pub(super) fn new(session: SessionInfo) -> Self {
        Self {
            session,
            report: Job::default(),
            history_measure: None,
            summary_copying: None,
            notes: NotesCard::default(),
            report_dialog: ReportDialog::new(),
            amend_form: None,
            opened_trial: None,
        }
    }

    /// Returns true when the examiner asks to go back to the list.
    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database, now: Micros) -> bool {
        self.show_amend_form(ui, database);
        if let Some(trial_page) = &mut self.opened_trial {
            let session = &self.session;
            let is_back_pressed = trial_page.show(ui, PathOwner { database, session }, now);
            if is_back_pressed {
                self.opened_trial = None;
            }
            return false;
        }
        Page::new(&self.session.uid).show(ui, |ui| self.show_session(ui, database))
    }

    fn show_amend_form(&mut self, ui: &Ui, database: &Database) {
        let Some(form) = &mut self.amend_form else {
            return;
        };
        match form.show(ui, database) {
            // A session that has been moved has another history, so everything is read again.
            Some(AmendOutcome::Amended(session)) => *self = Self::new(*session),
            Some(AmendOutcome::Cancelled) => self.amend_form = None,
            None => {}
        }
    }

    fn show_session(&mut self, ui: &mut Ui, database: &Database) -> bool {
        self.load_if_needed(ui, database);
        let mut is_back_pressed = false;
        match self.show_header(ui) {
            Some(HeaderAction::Back) => is_back_pressed = true,
            Some(HeaderAction::Amend) => {
                self.amend_form = Some(AmendForm::new(database, &self.session));
            }
            Some(HeaderAction::SaveReport) => self.report_dialog.open(&self.session),
            None => {}
        }
        if let Some(report) = self.report.value() {
            self.report_dialog.show(ui, database, report);
        }
        self.show_report(ui, database);
        is_back_pressed
    }

    fn load_if_needed(&mut self, ui: &Ui, database: &Database) {
        let session = self.session.clone();
        let extra_references = Vec::new();
        self.report
            .start_if_idle(ui.ctx(), database, move |database, progress| {
                report::load(database, &session, extra_references, progress)
            });
    }

    /// A session can be marked even if it cannot be read, so that a damaged one can be excluded.
    fn show_header(&mut self, ui: &mut Ui) -> Option<HeaderAction> {
        let report = self.report.value();
        let facts = report.map(|report| words::session_facts(&report.current));
        let save_button = Button::primary("Save the report…").enabled(report.is_some());
        PageHeader::new(words::participant(&self.session.participant))
            .subtitle(facts.unwrap_or_default())
            .back(HeaderAction::Back, "Sessions")
            .button(HeaderAction::Amend, "Mark or move…")
            .button(HeaderAction::SaveReport, save_button)
            .show(ui)
    }

    fn show_report(&mut self, ui: &mut Ui, database: &Database) {
        let Some(report) = self.report.show(ui) else {
            return;
        };
        let scored = &report.current.scored;
        scores::show_summary(ui, &report.current);
        assessment::show_summary(ui, database, report, &mut self.summary_copying);
        if let Some(trial) = scores::show_trials(ui, &scored.trials) {
            let participant = &self.session.participant;
            self.opened_trial = Some(TrialPage::new(ui.ctx(), participant, trial));
        }
        scores::show_breakdown(ui, scored);
        scores::show_charts(ui, scored);
        if let Some(profile) = &report.planning {
            assessment::show_planning(ui, profile);
        }
        assessment::show_change(ui, &report.assessment);
        history_card(ui, &report.history, &mut self.history_measure);
        assessment::show_comparison(ui, &report.assessment);
        if let Some(about) = &report.about_protocol {
            Card::titled("About this protocol").show(ui, |ui| paragraph(ui, about));
        }
        let was_note_added = self.notes.show(ui, database, &report.current);
        small(
            ui,
            "These scores describe one task. They are not a diagnosis.",
        );
        if was_note_added {
            self.report.clear();
        }
    }
}
