//! The part of the form for the study's own fields.

use eframe::egui::Ui;

use super::show_column_headings;
use crate::actions::design_draft::{DesignDraft, FieldDraft};
use crate::research::study::{FieldKind, Per};
use crate::window::kit::{self, Button, Field, Width};

const HEADINGS: [&str; 4] = ["Label", "Column", "Kind", "Per"];

pub(super) fn show(ui: &mut Ui, draft: &mut DesignDraft) {
    if !draft.fields.is_empty() {
        show_column_headings(ui, &HEADINGS);
    }
    let mut removed_index = None;
    for (index, field) in draft.fields.iter_mut().enumerate() {
        let number = index + 1;
        let is_removed = kit::columns(ui, HEADINGS.len() + 1, |columns| {
            show_field(columns, number, field)
        });
        if is_removed {
            removed_index = Some(index);
        }
        if field.kind == FieldKind::Choice {
            kit::indented(ui, |ui| show_choices(ui, number, field));
        }
    }
    if let Some(index) = removed_index {
        draft.fields.remove(index);
    }
    if Button::new("Add a field").show(ui).clicked() {
        draft.add_field();
    }
}

/// Returns true when Remove is pressed.
fn show_field(columns: &mut [Ui], number: usize, field: &mut FieldDraft) -> bool {
    Field::new(format!("Label of field {number}"))
        .hide_label()
        .placeholder("label")
        .text(&mut columns[0], &mut field.label);
    let mut suggested_name = field.column_name();
    if suggested_name.is_empty() {
        suggested_name = "column name".into();
    }
    Field::new(format!("Column of field {number}"))
        .hide_label()
        .placeholder(suggested_name)
        .text(&mut columns[1], &mut field.name);
    let kinds = FieldKind::ALL.iter().map(|&kind| (kind, kind.name()));
    Field::new(format!("Kind of field {number}"))
        .hide_label()
        .choice(&mut columns[2], &mut field.kind, kinds);
    let levels = Per::ALL.iter().map(|&per| (per, per.name()));
    Field::new(format!("per for field {number}"))
        .hide_label()
        .choice(&mut columns[3], &mut field.per, levels);
    Button::new("Remove")
        .accessible_name(format!("Remove field {number}"))
        .show(&mut columns[4])
        .clicked()
}

fn show_choices(ui: &mut Ui, number: usize, field: &mut FieldDraft) {
    Field::inline("Choices", Width::Fill)
        .accessible_name(format!("Choices of field {number}"))
        .placeholder("its choices, with commas between them")
        .text(ui, &mut field.choices.text);
}
