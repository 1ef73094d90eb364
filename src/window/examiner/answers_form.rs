//! The values of a study's own fields, for one participant or one of their visits.

use eframe::egui::Ui;

use crate::actions::participant_entry::TypedAnswer;
use crate::research::study::{Answers, Design, Field, FieldKind, Per};
use crate::window::widgets;

#[derive(Default)]
pub(super) struct AnswersForm {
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

    pub(super) fn typed(&self) -> Vec<TypedAnswer> {
        let typed = self.typed.iter().cloned();
        typed
            .map(|(field, text)| TypedAnswer { field, text })
            .collect()
    }
}
