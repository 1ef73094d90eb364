//! The New session page: who is tested, on which visit and with which protocol.

mod accommodations_form;
mod card_pair;
mod choices;
mod participant_card;
mod records;
mod resume_offer;
mod start_bar;
mod test_card;

use eframe::egui::Ui;

use super::participant_form::ParticipantForm;
use super::protocol_picker::ProtocolPicker;
use crate::actions::session_start::{self, SessionRequest};
use crate::actions::{self, Database, session_lookup, unlocking};
use crate::error::{Error, Result};
use crate::research::study::{Administration, Participant, Study};
use crate::window::kit::{self, Answer, Button, Confirm, Field, Notice, Page, PageHeader, Width};
use card_pair::CardPair;
use choices::Choices;
use participant_card::{ParticipantAction, ParticipantCard};
use records::Records;
use resume_offer::{ResumeAnswer, ResumeCard};
pub(super) use start_bar::Start;
use start_bar::StartBar;

#[derive(Default)]
pub(super) struct NewSession {
    choices: Choices,
    /// The database is read after a change, never once a frame.
    records: Option<Result<Records>>,
    are_records_stale: bool,
    participant_card: ParticipantCard,
    picker: ProtocolPicker,
    resume_card: ResumeCard,
    start_bar: StartBar,
    unconfirmed_start: Option<Start>,
    details_form: Option<ParticipantForm>,
    is_choosing_accommodations: bool,
}

impl NewSession {
    pub(super) fn new(database: &Database, study: Option<&Study>, is_windowed: bool) -> Self {
        let mut page = Self::default();
        page.choices.is_windowed = is_windowed;
        page.choices.setting = session_lookup::usual_setting(database).unwrap_or_default();
        if let Some(name) = unlocking::signed_in_examiner(database) {
            page.choices.setting.examiner = name.into();
        }
        if let Some(study) = study {
            page.choices.study_name = study.design.name.clone();
        }
        page
    }

    pub(super) fn is_windowed(&self) -> bool {
        self.choices.is_windowed
    }

    /// The examiner and the site, which also hold for sessions that start from a study's grid.
    pub(super) fn setting_mut(&mut self) -> &mut Administration {
        &mut self.choices.setting
    }

    /// Makes the page ready for whoever comes next.
    pub(super) fn clear_participant(&mut self) {
        self.choices.clear_participant();
        self.participant_card.focus_code();
        self.picker.refresh();
        self.refresh();
    }

    pub(super) fn choose_participant(&mut self, participant: &Participant) {
        self.clear_participant();
        self.choices.code = participant.code.clone();
        self.choices.study_name = match &participant.study {
            Some(study) => study.name.clone(),
            None => String::new(),
        };
    }

    /// Reads the database again before the page is next shown.
    pub(super) fn refresh(&mut self) {
        self.records = None;
        self.are_records_stale = false;
        self.start_bar = StartBar::default();
    }

    /// Shows why the session could not start.
    pub(super) fn refuse(&mut self, error: Error) {
        self.start_bar.set_failure(error);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, database: &Database) -> Option<Start> {
        if let Some(saved) = ParticipantForm::show(&mut self.details_form, ui, database) {
            self.choices.code = saved.code;
            self.refresh();
        }
        let records = match self.records.take() {
            Some(records) => records,
            None => self.load_records(database),
        };
        let request = match &records {
            Ok(records) => self.show_form(ui, database, records),
            Err(error) => {
                show_unreadable(ui, database, error);
                None
            }
        };
        self.records = Some(records);
        if self.are_records_stale {
            self.refresh();
            ui.request_repaint();
        }
        request
    }

    fn load_records(&mut self, database: &Database) -> Result<Records> {
        let records = Records::load(database, &self.choices.study_name, &self.choices.code)?;
        if !self.choices.is_visit_chosen {
            let study = records.study.as_ref();
            self.choices.visit = session_lookup::suggested_visit(database, study, &records.lookup);
        }
        if !self.choices.is_hand_chosen {
            self.choices.setting.hand = records.proposal.hand;
        }
        if !self.choices.is_protocol_chosen {
            self.select_first_available(database, &records.proposal.protocols);
        }
        Ok(records)
    }

    fn select_first_available(&mut self, database: &Database, protocol_names: &[String]) {
        self.picker.read_list(database);
        for name in protocol_names {
            if self.picker.select(name) {
                return;
            }
        }
    }

    fn show_form(&mut self, ui: &mut Ui, database: &Database, records: &Records) -> Option<Start> {
        if self.is_choosing_accommodations {
            self.show_accommodations_form(ui, records);
        }
        let resume = Page::new("new session").with_footer().show(ui, |ui| {
            self.show_header(ui, records);
            show_location_warning(ui, database);
            let resume = self.offer_to_resume(ui, database, records);
            self.show_cards(ui, database, records);
            resume
        });
        let setup = self.choices.to_setup(records, self.picker.protocol());
        let start = kit::page_footer(ui, |ui| self.start_bar.show(ui, database, setup));
        resume
            .map(Start::Here)
            .or(self.confirm_near_code(ui, records, start))
    }

    /// Holds a start back until the examiner has said that a code like a known one is someone else's.
    fn confirm_near_code(
        &mut self,
        ui: &Ui,
        records: &Records,
        start: Option<Start>,
    ) -> Option<Start> {
        let Some(near_code) = &records.lookup.near_code else {
            self.unconfirmed_start = None;
            return start;
        };
        self.unconfirmed_start = start.or(self.unconfirmed_start.take());
        self.unconfirmed_start.as_ref()?;
        let question = Confirm::new(
            "Is this a new participant?",
            format!(
                "{} is new, but {near_code} is known. One person with two codes would have two histories.",
                self.choices.code.trim()
            ),
            Button::new("Yes, someone else"),
        );
        match question.cancel_label("No, go back").show(ui) {
            Answer::Pending => None,
            Answer::Confirmed => self.unconfirmed_start.take(),
            Answer::Cancelled => {
                self.unconfirmed_start = None;
                None
            }
        }
    }

    /// Only a change counts as a choice. A look must not tie one person's needs to another's code.
    fn show_accommodations_form(&mut self, ui: &Ui, records: &Records) {
        let before = self.choices.accommodations_in_effect(records);
        let mut edited = before;
        let is_done = accommodations_form::show(ui, &mut edited);
        if edited != before {
            self.choices.accommodations = Some(edited);
        }
        self.is_choosing_accommodations = !is_done;
    }

    fn show_header(&mut self, ui: &mut Ui, records: &Records) {
        PageHeader::plain("New session").show_with(ui, |ui| self.show_study_choice(ui, records));
    }

    fn show_study_choice(&mut self, ui: &mut Ui, records: &Records) {
        if records.study_names.is_empty() {
            return;
        }
        let study = Field::inline("Study", Width::Long)
            .placeholder("none")
            .name_choice(ui, &mut self.choices.study_name, &records.study_names);
        if study.changed() {
            // Each study has its own visits and groups.
            self.choices.is_visit_chosen = false;
            self.choices.group.clear();
            self.are_records_stale = true;
        }
    }

    fn offer_to_resume(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        records: &Records,
    ) -> Option<SessionRequest> {
        let offer = records.resume_offer.as_ref()?;
        let session = &offer.session;
        match self.resume_card.show(ui, offer)? {
            ResumeAnswer::Resume(broken_trial) => Some(SessionRequest::Resume {
                broken_trial,
                session: Box::new(session.clone()),
                is_windowed: self.choices.is_windowed,
            }),
            ResumeAnswer::Leave => {
                match session_start::decline_resume(database, session) {
                    Ok(()) => self.are_records_stale = true,
                    Err(error) => self.refuse(error),
                }
                None
            }
        }
    }

    fn show_cards(&mut self, ui: &mut Ui, database: &Database, records: &Records) {
        let mut pair = CardPair::new(ui);
        let action = kit::columns(ui, 2, |columns| {
            let action = self.show_participant_card(&mut columns[0], &mut pair, records);
            self.show_test_card(&mut columns[1], database, &mut pair, records);
            action
        });
        pair.finish(ui);
        match action {
            Some(ParticipantAction::ChangeCode) => self.are_records_stale = true,
            Some(ParticipantAction::OpenDetails) => self.open_details(database, records),
            Some(ParticipantAction::OpenAccommodations) => self.is_choosing_accommodations = true,
            None => {}
        }
    }

    fn show_participant_card(
        &mut self,
        ui: &mut Ui,
        pair: &mut CardPair,
        records: &Records,
    ) -> Option<ParticipantAction> {
        pair.show_card(ui, "Participant", |ui| {
            self.participant_card.show(ui, &mut self.choices, records)
        })
    }

    fn show_test_card(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        pair: &mut CardPair,
        records: &Records,
    ) {
        pair.show_card(ui, "Test", |ui| {
            test_card::show(ui, database, &mut self.choices, records, &mut self.picker);
        });
    }

    fn open_details(&mut self, database: &Database, records: &Records) {
        let Choices { code, group, .. } = &self.choices;
        self.details_form = Some(match &records.lookup.known {
            Some(known) => ParticipantForm::editing(database, known),
            None => ParticipantForm::adding(records.study.as_ref(), code, group),
        });
    }
}

fn show_unreadable(ui: &mut Ui, database: &Database, error: &Error) {
    Page::new("new session").show(ui, |ui| {
        PageHeader::plain("New session").show(ui);
        show_location_warning(ui, database);
        kit::show_error(ui, Some(error));
    });
}

fn show_location_warning(ui: &mut Ui, database: &Database) {
    if let Some(warning) = actions::database::location_warning(database) {
        Notice::caution(warning).show(ui);
    }
}
