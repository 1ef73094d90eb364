//! The values of a study's own fields, for one participant or one of their visits.

use eframe::egui::Ui;

use crate::actions::participant_entry::TypedAnswer;
use crate::research::study::{Answers, Design, FieldKind, Per};
use crate::window::kit::{self, Field};

const FIELDS_PER_ROW: usize = 3;

#[derive(Default)]
pub(super) struct AnswersForm {
    answers: Vec<TypedAnswer>,
}

impl AnswersForm {
    /// An empty `visit` stands for the fields of the participant.
    pub(super) fn new(design: &Design, visit: &str, stored: &Answers) -> Self {
        let per = if visit.is_empty() {
            Per::Participant
        } else {
            Per::Visit
        };
        let mut answers = Vec::new();
        for field in design.fields_per(per) {
            let seen = stored.get(visit, &field.name);
            answers.push(TypedAnswer {
                field: field.clone(),
                seen: seen.map(String::from),
                text: seen.unwrap_or_default().into(),
            });
        }
        Self { answers }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        for row in self.answers.chunks_mut(FIELDS_PER_ROW) {
            kit::columns(ui, FIELDS_PER_ROW, |columns| {
                for (column, answer) in columns.iter_mut().zip(row) {
                    show_answer(column, answer);
                }
            });
        }
    }

    pub(super) fn typed(&self) -> Vec<TypedAnswer> {
        self.answers.clone()
    }
}

fn show_answer(ui: &mut Ui, answer: &mut TypedAnswer) {
    let TypedAnswer { field, text, .. } = answer;
    let input = Field::new(field.title());
    match field.kind {
        FieldKind::Choice => {
            input
                .placeholder("not recorded")
                .name_choice(ui, text, &field.choices)
        }
        FieldKind::Date => input.placeholder("such as 2026-03-27").text(ui, text),
        FieldKind::Number => input.placeholder("a number").text(ui, text),
        FieldKind::Text => input.text(ui, text),
    };
}
