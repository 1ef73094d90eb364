//! The values of a study's own fields, for one participant or one of their visits.

use eframe::egui::Ui;

use crate::error::Result;
use crate::research::study::{Answers, Design, Field, FieldKind, ParticipantId, Per};
use crate::store::Store;
use crate::window::widgets;

#[derive(Default)]
pub(super) struct AnswersForm {
    /// Empty for the participant's own fields.
    visit: String,
    typed: Vec<(Field, String)>,
}

impl AnswersForm {
    pub(super) fn new(design: &Design, visit: &str, answers: &Answers) -> Self {
        let fields = design.fields_per(if visit.is_empty() {
            Per::Participant
        } else {
            Per::Visit
        });
        Self {
            visit: visit.into(),
            typed: fields
                .map(|field| {
                    (
                        field.clone(),
                        answers.get(visit, &field.name).unwrap_or_default().into(),
                    )
                })
                .collect(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        for row in self.typed.chunks_mut(3) {
            ui.columns(3, |columns| {
                for (ui, (field, typed)) in columns.iter_mut().zip(row) {
                    match field.kind {
                        FieldKind::Choice => {
                            _ = widgets::listed_field(
                                ui,
                                field.title(),
                                typed,
                                "not recorded",
                                &field.choices,
                            )
                        }
                        FieldKind::Date => drop(widgets::field(
                            ui,
                            field.title(),
                            typed,
                            "such as 2026-03-27",
                        )),
                        FieldKind::Number => {
                            drop(widgets::field(ui, field.title(), typed, "a number"))
                        }
                        FieldKind::Text => drop(widgets::field(ui, field.title(), typed, "")),
                    }
                }
            });
        }
    }

    pub(super) fn save(&self, store: &Store, participant: ParticipantId) -> Result<()> {
        self.typed.iter().try_for_each(|(field, typed)| {
            let value = (!typed.trim().is_empty())
                .then(|| field.value(typed))
                .transpose()?;
            store.set_answer(participant, &self.visit, &field.name, value.as_deref())
        })
    }
}
