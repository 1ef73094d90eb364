//! Adding a participant, or changing one. Only the code is required.

use eframe::egui::Ui;

use super::answers_form::AnswersForm;
use crate::actions::Database;
use crate::actions::participant_entry::{
    self, GroupLock, ParticipantEntry, ParticipantRecord, age_text,
};
use crate::error::Error;
use crate::research::study::{Answers, Hand, MAX_NOTES_CHARS, Participant, Sex, Study};
use crate::window::kit::{self, Button, Dialog, Field};

const NOTES_ROWS: usize = 3;

pub(super) struct ParticipantForm {
    subject: Subject,
    /// Its answers are taken from `answers` on saving.
    entry: ParticipantEntry,
    answers: AnswersForm,
    failure: Option<Error>,
}

/// Whom the form is about.
enum Subject {
    New(Option<Box<Study>>),
    Known(Box<ParticipantRecord>),
    /// The record could not be read, so saving would overwrite it with nothing.
    Unreadable,
}

impl Subject {
    fn study(&self) -> Option<&Study> {
        match self {
            Self::New(study) => study.as_deref(),
            Self::Known(record) => record.study.as_ref(),
            Self::Unreadable => None,
        }
    }

    fn group_lock(&self) -> Option<GroupLock> {
        match self {
            Self::Known(record) => record.group_lock,
            Self::New(_) | Self::Unreadable => None,
        }
    }
}

impl ParticipantForm {
    pub(super) fn adding(study: Option<&Study>, code: &str, group: &str) -> Self {
        Self {
            subject: Subject::New(study.cloned().map(Box::new)),
            entry: ParticipantEntry {
                code: code.trim().into(),
                group: group.into(),
                ..ParticipantEntry::default()
            },
            answers: answers_form(study, &Answers::default()),
            failure: None,
        }
    }

    pub(super) fn editing(database: &Database, participant: &Participant) -> Self {
        match participant_entry::load_record(database, participant.id) {
            Ok(record) => Self {
                entry: entry_of(&record.participant),
                answers: answers_form(record.study.as_ref(), &record.answers),
                subject: Subject::Known(Box::new(record)),
                failure: None,
            },
            Err(error) => Self {
                subject: Subject::Unreadable,
                entry: ParticipantEntry::default(),
                answers: AnswersForm::default(),
                failure: Some(error),
            },
        }
    }

    /// Shows the form if one is open, and closes it when done. Returns the participant once saved.
    pub(super) fn show(
        open: &mut Option<Self>,
        ui: &Ui,
        database: &Database,
    ) -> Option<Participant> {
        let form = open.as_mut()?;
        let title = match form.subject {
            Subject::New(_) => "New participant",
            Subject::Known(_) | Subject::Unreadable => "Participant's details",
        };
        let response = Dialog::new(title)
            .wide()
            .error(form.failure.as_ref())
            .button((), Button::primary("Save").enabled(form.is_editable()))
            .show(ui, |ui| form.show_fields(ui));
        let saved = match response.pressed {
            Some(()) => form.save(database),
            None => None,
        };
        if saved.is_some() || response.cancelled {
            *open = None;
        }
        saved
    }

    fn is_editable(&self) -> bool {
        !matches!(self.subject, Subject::Unreadable)
    }

    fn show_fields(&mut self, ui: &mut Ui) {
        if !self.is_editable() {
            return;
        }
        kit::columns(ui, 2, |columns| {
            Field::new("Code")
                .placeholder("required; not a name")
                .text(&mut columns[0], &mut self.entry.code);
            self.show_group(&mut columns[1]);
        });
        show_background(ui, &mut self.entry);
        show_sex_handedness_and_site(ui, &mut self.entry, self.subject.study());
        self.answers.show(ui);
        Field::new("Notes, shown in the report")
            .char_limit(MAX_NOTES_CHARS)
            .multiline(ui, &mut self.entry.details.notes, NOTES_ROWS);
    }

    fn show_group(&mut self, ui: &mut Ui) {
        let field = Field::new("Study group");
        let group = &mut self.entry.group;
        let Some(lock) = self.subject.group_lock() else {
            show_group_field(ui, field, self.subject.study(), group);
            return;
        };
        let field = match lock {
            GroupLock::Blinded => field.placeholder("hidden: the study is blinded"),
            GroupLock::Allocated => field.hint("Allocated at random."),
        };
        field.enabled(false).text(ui, group);
    }

    /// A failure is kept, for the dialog to show.
    fn save(&mut self, database: &Database) -> Option<Participant> {
        self.entry.answers = self.answers.typed();
        let outcome = match &self.subject {
            Subject::New(study) => {
                let study_id = study.as_ref().map(|study| study.id);
                participant_entry::save_new(database, study_id, &self.entry)
            }
            Subject::Known(record) => {
                participant_entry::save_changes(database, record, &self.entry)
            }
            Subject::Unreadable => return None,
        };
        match outcome {
            Ok(saved) => Some(saved),
            Err(error) => {
                self.failure = Some(error);
                None
            }
        }
    }
}

fn entry_of(participant: &Participant) -> ParticipantEntry {
    let details = &participant.details;
    let education_years = details.education_years.map(|years| years.to_string());
    ParticipantEntry {
        code: participant.code.clone(),
        group: participant.group.clone().unwrap_or_default(),
        age: age_text(details.age),
        education_years: education_years.unwrap_or_default(),
        details: details.clone(),
        answers: Vec::new(),
    }
}

fn answers_form(study: Option<&Study>, stored: &Answers) -> AnswersForm {
    match study {
        Some(study) => AnswersForm::new(&study.design, "", stored),
        None => AnswersForm::default(),
    }
}

fn show_background(ui: &mut Ui, entry: &mut ParticipantEntry) {
    kit::columns(ui, 3, |columns| {
        Field::new("Age or birth date")
            .placeholder("67, or 1958-03-27")
            .text(&mut columns[0], &mut entry.age);
        Field::new("Years of education").text(&mut columns[1], &mut entry.education_years);
        Field::new("Language")
            .placeholder("such as he, or Hebrew")
            .text(&mut columns[2], &mut entry.details.language);
    });
}

/// Only a study allocates, so nobody else is asked for a site.
fn show_sex_handedness_and_site(ui: &mut Ui, entry: &mut ParticipantEntry, study: Option<&Study>) {
    let sexes = Sex::ALL.iter().map(|&sex| (sex, sex.name()));
    let hands = Hand::ALL.iter().map(|&hand| (hand, hand.name()));
    kit::columns(ui, 3, |columns| {
        Field::new("Sex")
            .placeholder("not recorded")
            .optional_choice(&mut columns[0], &mut entry.details.sex, sexes);
        Field::new("Handedness")
            .placeholder("not recorded")
            .optional_choice(&mut columns[1], &mut entry.details.handedness, hands);
        if study.is_some() {
            Field::new("Home site")
                .placeholder("any site may allocate")
                .text(&mut columns[2], &mut entry.details.home_site);
        }
    });
}

/// Shows `field` as a choice where the study lists its groups, and otherwise as free text.
pub(super) fn show_group_field(
    ui: &mut Ui,
    field: Field,
    study: Option<&Study>,
    group: &mut String,
) {
    match study.map(|study| &study.design) {
        Some(design) if !design.groups.is_empty() => {
            let no_group = match design.allocation {
                Some(_) => "to be allocated",
                None => "none yet",
            };
            field
                .placeholder(no_group)
                .name_choice(ui, group, &design.groups)
        }
        _ => field.placeholder("optional").text(ui, group),
    };
}
