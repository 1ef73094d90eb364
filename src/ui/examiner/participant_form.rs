//! Adding a participant, or changing one. Only the code is required.

use eframe::egui::{self, RichText, TextEdit, Ui};

use crate::devices::wall_time;
use crate::error::{Error, Result};
use crate::store::Store;
use crate::study::{Age, Details, Hand, Participant, ParticipantId, Sex};
use crate::ui::theme;
use crate::ui::widgets::{self, Tone};

const MOST_EDUCATION_YEARS: u8 = 40;
const LONGEST_NOTES_CHARS: usize = 20_000;

#[derive(Default)]
pub(super) struct ParticipantForm {
    id: Option<ParticipantId>,
    code: String,
    group: String,
    age: String,
    education: String,
    /// Its age is the stored one, until another is typed.
    details: Details,
    failure: Option<Error>,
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
    pub(super) fn adding(code: &str, group: &str) -> Self {
        Self { code: code.trim().into(), group: group.into(), ..Self::default() }
    }

    pub(super) fn editing(participant: &Participant) -> Self {
        let details = participant.details.clone();
        let (age, education) =
            (age_text(details.age), details.education_years.map(|years| years.to_string()).unwrap_or_default());
        Self {
            id: Some(participant.id),
            age,
            education,
            details,
            ..Self::adding(&participant.code, participant.group.as_deref().unwrap_or_default())
        }
    }

    /// Shows the form if there is one, and closes it when done. Gives the participant once saved.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, store: &Store) -> Option<Participant> {
        let form = open.as_mut()?;
        let dialog = egui::Modal::new(ui.scope_id().with("participant"))
            .frame(widgets::card_frame().inner_margin(24))
            .show(ui.ctx(), |ui| form.fields(ui));
        let (save, cancel) = dialog.inner;
        let saved = save.then(|| form.save(store).map_err(|error| form.failure = Some(error)).ok()).flatten();
        if cancel || saved.is_some() {
            *open = None;
        }
        saved
    }

    /// Whether Save, and whether Cancel, was pressed.
    fn fields(&mut self, ui: &mut Ui) -> (bool, bool) {
        ui.set_width(600.0);
        ui.label(
            RichText::new(if self.id.is_some() { "Participant's details" } else { "New participant" })
                .font(theme::strong(21.0)),
        );
        ui.columns(2, |columns| {
            widgets::field(&mut columns[0], "Code", &mut self.code, "required; not a name");
            widgets::field(&mut columns[1], "Study group", &mut self.group, "");
        });
        ui.columns(3, |columns| {
            widgets::field(&mut columns[0], "Age or birth date", &mut self.age, "67, or 1958-03-27");
            widgets::field(&mut columns[1], "Years of education", &mut self.education, "");
            widgets::field(&mut columns[2], "Language", &mut self.details.language, "");
        });
        ui.horizontal(|ui| {
            widgets::optional_choice(ui, "Sex", &mut self.details.sex, Sex::ALL, Sex::name);
            widgets::optional_choice(ui, "Handedness", &mut self.details.handedness, Hand::ALL, Hand::name);
        });
        let label = widgets::caption(ui, "Notes, shown in the report");
        egui::ScrollArea::vertical().max_height(96.0).show(ui, |ui| {
            let notes = TextEdit::multiline(&mut self.details.notes)
                .desired_rows(3)
                .desired_width(f32::INFINITY)
                .margin(8)
                .char_limit(LONGEST_NOTES_CHARS);
            ui.add(notes).labelled_by(label.id);
        });
        self.failure.iter().for_each(|failure| widgets::notice(ui, Tone::Bad, &failure.to_string()));
        ui.horizontal(|ui| {
            (widgets::primary_button(ui, "Save", true).clicked(), widgets::large_button(ui, "Cancel").clicked())
        })
        .inner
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
        let education_years = Some(self.education.trim()).filter(|typed| !typed.is_empty()).map(years).transpose()?;
        let (language, notes) = (self.details.language.trim().into(), self.details.notes.trim().into());
        let details = Details { age, education_years, language, notes, ..self.details.clone() };
        store.save_participant(self.id, &self.code, Some(self.group.trim()).filter(|group| !group.is_empty()), &details)
    }
}
