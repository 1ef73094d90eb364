//! Adding a participant, or changing one. Only the code is required.

use eframe::egui::{self, Ui};

use super::answers_form::AnswersForm;
use crate::error::{Error, Result};
use crate::platform::wall_time;
use crate::research::study::{
    Age, Details, Hand, LONGEST_NOTES_CHARS, Lot, MOST_EDUCATION_YEARS, Participant, Sex, Study,
};
use crate::store::{Change, Store};
use crate::window::widgets;
use hanoi_core::text::quoted;

#[derive(Default)]
pub(super) struct ParticipantForm {
    known: Option<Participant>,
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

fn age_text(age: Option<Age>) -> String {
    match age {
        Some(Age::Born(date)) => date.to_string(),
        stated => stated
            .and_then(|age| age.years_on(wall_time().date_naive()))
            .map(|years| years.to_string())
            .unwrap_or_default(),
    }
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
        let participant = store.participant_by_id(participant.id)?;
        let (study, answers) = (
            participant
                .study_id()
                .map(|study| store.study_by_id(study))
                .transpose()?,
            store.answers(participant.id)?,
        );
        let (details, group) = (
            participant.details.clone(),
            participant.group.clone().unwrap_or_default(),
        );
        let group_lock = match store.allocated(participant.id, Lot::Group)? {
            _ if participant.is_blinded() && store.sealed_group(participant.id)?.is_some() => {
                Some("hidden: the study is blinded")
            }
            drawn => drawn.map(|_| "allocated at random"),
        };
        Ok(Self {
            age: age_text(details.age),
            education: details
                .education_years
                .map(|years| years.to_string())
                .unwrap_or_default(),
            answers: study
                .as_ref()
                .map(|study| AnswersForm::new(&study.design, "", &answers))
                .unwrap_or_default(),
            code: participant.code.clone(),
            known: Some(participant),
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
                store
                    .atomically(|| form.save(store))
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
                    widgets::text_area(&mut self.details.notes, 3).char_limit(LONGEST_NOTES_CHARS);
                ui.add(notes).labelled_by(label.id);
            });
        widgets::failure(ui, &self.failure);
        widgets::confirm_or_cancel(ui, "Save", !self.is_unread)
    }

    fn save(&self, store: &Store) -> Result<Participant> {
        let age = match self.age.trim() {
            "" => None,
            // A stated age keeps the day on which it was stated.
            unchanged if unchanged == age_text(self.details.age) => self.details.age,
            typed => Some(Age::parse(typed, wall_time().date_naive())?),
        };
        let years = |typed: &str| {
            typed.parse().ok().filter(|&years| years <= MOST_EDUCATION_YEARS).ok_or(format!(
                "Type the years of education as a whole number up to {MOST_EDUCATION_YEARS}, or leave it empty."
            ))
        };
        let education_years = Some(self.education.trim())
            .filter(|typed| !typed.is_empty())
            .map(years)
            .transpose()?;
        let (language, notes) = (
            self.details.language.trim().into(),
            self.details.notes.trim().into(),
        );
        let details = Details {
            age,
            education_years,
            language,
            notes,
            ..self.details.clone()
        };
        let study = self.study.as_ref().map(|study| study.id);
        let before = self
            .known
            .clone()
            .map_or_else(|| store.add_participant(study, &self.code, false), Ok)?;
        store.update_participant(&before, &self.code, &details)?;
        let group = Some(self.group.trim()).filter(|group| !group.is_empty());
        if self.group_lock.is_none() && group != before.group.as_deref() {
            store.set_group(&before, group)?;
        }
        self.answers.save(store, before.id)?;
        let after = store.participant_by_id(before.id)?;
        let changes = [
            (before.code != after.code).then(|| {
                format!(
                    "Changed the code {} to {}",
                    quoted(&before.code),
                    quoted(&after.code)
                )
            }),
            (before.group.is_some() && before.group != after.group)
                .then(|| format!("Changed the group of {}", quoted(&after.code))),
        ];
        changes
            .into_iter()
            .flatten()
            .try_for_each(|words| store.audit(Change::of(after.id, words)))
            .map(|()| after)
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
