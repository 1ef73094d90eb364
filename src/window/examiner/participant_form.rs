//! Adding a participant, or changing one. Only the code is required.

use eframe::egui::{self, Ui};

use super::answers_form::AnswersForm;
use crate::actions::participant_entry::{
    self, GroupLock, ParticipantEntry, ParticipantRecord, age_text,
};
use crate::error::{Error, Result};
use crate::research::study::{Details, Hand, MAX_NOTES_CHARS, Participant, Sex, Study};
use crate::store::Store;
use crate::window::widgets;

#[derive(Default)]
pub(super) struct ParticipantForm {
    known: Option<ParticipantRecord>,
    study: Option<Study>,
    code: String,
    group: String,
    /// Why the group cannot be changed here, if it cannot.
    group_lock: Option<&'static str>,
    age: String,
    education: String,
    /// Its age is the stored one, until another is typed.
    details: Details,
    answers: AnswersForm,
    failure: Option<Error>,
    /// What is stored could not be read, so saving would overwrite it with nothing.
    is_unread: bool,
}

impl ParticipantForm {
    pub(super) fn adding(study: Option<&Study>, code: &str, group: &str) -> Self {
        let answers = study
            .map(|study| AnswersForm::new(&study.design, "", &Default::default()))
            .unwrap_or_default();
        Self {
            study: study.cloned(),
            code: code.trim().into(),
            group: group.into(),
            answers,
            ..Self::default()
        }
    }

    pub(super) fn editing(store: &Store, participant: &Participant) -> Self {
        Self::read(store, participant).unwrap_or_else(|error| Self {
            failure: Some(error),
            is_unread: true,
            ..Self::default()
        })
    }

    fn read(store: &Store, participant: &Participant) -> Result<Self> {
        let record = participant_entry::load_record(store, participant.id)?;
        let study = record.study.clone();
        let details = record.participant.details.clone();
        let group = record.participant.group.clone().unwrap_or_default();
        let group_lock = record.group_lock.map(|lock| match lock {
            GroupLock::Blinded => "hidden: the study is blinded",
            GroupLock::Allocated => "allocated at random",
        });
        Ok(Self {
            age: age_text(details.age),
            education: details
                .education_years
                .map(|years| years.to_string())
                .unwrap_or_default(),
            answers: study
                .as_ref()
                .map(|study| AnswersForm::new(&study.design, "", &record.answers))
                .unwrap_or_default(),
            code: record.participant.code.clone(),
            known: Some(record),
            study,
            group,
            group_lock,
            details,
            ..Self::default()
        })
    }

    /// Shows the form if there is one, and closes it when done. Gives the participant once saved.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, store: &Store) -> Option<Participant> {
        let form = open.as_mut()?;
        let title = if form.known.is_some() {
            "Participant's details"
        } else {
            "New participant"
        };
        let (save, cancel) = widgets::dialog(ui, title, 620.0, |ui| form.fields(ui));
        let saved = save
            .then(|| {
                form.save(store)
                    .map_err(|error| form.failure = Some(error))
                    .ok()
            })
            .flatten();
        if cancel || saved.is_some() {
            *open = None;
        }
        saved
    }

    /// Whether Save, and whether Cancel, was pressed.
    fn fields(&mut self, ui: &mut Ui) -> (bool, bool) {
        ui.columns(2, |columns| {
            widgets::field(
                &mut columns[0],
                "Code",
                &mut self.code,
                "required; not a name",
            );
            columns[1].add_enabled_ui(self.group_lock.is_none(), |ui| {
                group_field(
                    ui,
                    "Study group",
                    self.study.as_ref(),
                    &mut self.group,
                    self.group_lock,
                )
            });
        });
        ui.columns(3, |columns| {
            widgets::field(
                &mut columns[0],
                "Age or birth date",
                &mut self.age,
                "67, or 1958-03-27",
            );
            widgets::field(
                &mut columns[1],
                "Years of education",
                &mut self.education,
                "",
            );
            widgets::field(
                &mut columns[2],
                "Language",
                &mut self.details.language,
                "such as he, or Hebrew",
            );
        });
        ui.horizontal(|ui| {
            widgets::optional_choice(ui, "Sex", &mut self.details.sex, Sex::ALL, Sex::name);
            widgets::optional_choice(
                ui,
                "Handedness",
                &mut self.details.handedness,
                Hand::ALL,
                Hand::name,
            );
        });
        self.answers.show(ui);
        let label = widgets::caption(ui, "Notes, shown in the report");
        egui::ScrollArea::vertical()
            .max_height(96.0)
            .show(ui, |ui| {
                let notes =
                    widgets::text_area(&mut self.details.notes, 3).char_limit(MAX_NOTES_CHARS);
                ui.add(notes).labelled_by(label.id);
            });
        widgets::failure(ui, &self.failure);
        widgets::confirm_or_cancel(ui, "Save", !self.is_unread)
    }

    fn save(&self, store: &Store) -> Result<Participant> {
        let entry = ParticipantEntry {
            code: self.code.clone(),
            group: self.group.clone(),
            age: self.age.clone(),
            education_years: self.education.clone(),
            details: self.details.clone(),
            answers: self.answers.typed(),
        };
        let study = self.study.as_ref().map(|study| study.id);
        match &self.known {
            Some(record) => participant_entry::save_changes(store, record, &entry),
            None => participant_entry::save_new(store, study, &entry),
        }
    }
}

/// A choice where the study lists its groups, and otherwise free text. `lock` says why it is neither.
pub(super) fn group_field(
    ui: &mut Ui,
    label: &str,
    study: Option<&Study>,
    group: &mut String,
    lock: Option<&str>,
) {
    match study
        .map(|study| &study.design)
        .filter(|design| !design.groups.is_empty() && lock.is_none())
    {
        Some(design) => {
            let none = if design.allocation.is_some() {
                "to be allocated"
            } else {
                "none yet"
            };
            widgets::listed_field(ui, label, group, none, &design.groups);
        }
        None => drop(widgets::field(ui, label, group, lock.unwrap_or("optional"))),
    }
}
