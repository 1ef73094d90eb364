//! The list of the draft's trials, and the buttons that reorder, add and remove them.

use eframe::egui::Ui;
use hanoi_core::protocol::ProtocolDraft;

use crate::window::kit::{Button, ButtonRow, Card, compact, list_item, section_heading};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Selection {
    WholeProtocol,
    /// An index into the draft's trials.
    Trial(usize),
}

pub(super) enum ListEdit {
    MoveEarlier,
    MoveLater,
    Duplicate,
    Remove,
}

pub(super) fn show(ui: &mut Ui, draft: &ProtocolDraft, selection: &mut Selection) {
    let items = |ui: &mut Ui| show_items(ui, draft, selection);
    Card::new().show(ui, |ui| compact(ui, items));
}

fn show_items(ui: &mut Ui, draft: &ProtocolDraft, selection: &mut Selection) {
    show_item(ui, "Whole protocol", Selection::WholeProtocol, selection);
    for trial in 0..draft.trials.len() {
        let label = format!("{}. {}", trial + 1, draft.text_of(trial, "id"));
        show_item(ui, &label, Selection::Trial(trial), selection);
    }
}

fn show_item(ui: &mut Ui, label: &str, item: Selection, selection: &mut Selection) {
    if list_item(ui, label, *selection == item).clicked() {
        *selection = item;
    }
}

/// Shows the trial's place in the list, and offers the edits that are possible there.
pub(super) fn show_buttons(ui: &mut Ui, draft: &ProtocolDraft, trial: usize) -> Option<ListEdit> {
    let count = draft.trials.len();
    let number = trial + 1;
    let add = Button::new("Add").tooltip("Adds a copy of this problem after it.");
    ButtonRow::new()
        .button(
            ListEdit::MoveEarlier,
            Button::new("Earlier").enabled(number > 1),
        )
        .button(
            ListEdit::MoveLater,
            Button::new("Later").enabled(number < count),
        )
        .button(ListEdit::Duplicate, add)
        .button(ListEdit::Remove, Button::new("Remove").enabled(count > 1))
        .show_beside(ui, |ui| {
            section_heading(ui, format!("Problem {number} of {count}"));
        })
}

impl ListEdit {
    /// Returns the trial to select next.
    pub(super) fn apply(self, draft: &mut ProtocolDraft, trial: usize) -> usize {
        match self {
            Self::MoveEarlier => {
                draft.trials.swap(trial, trial - 1);
                trial - 1
            }
            Self::MoveLater => {
                draft.trials.swap(trial, trial + 1);
                trial + 1
            }
            Self::Duplicate => {
                draft.duplicate(trial);
                trial + 1
            }
            Self::Remove => {
                draft.trials.remove(trial);
                trial.min(draft.trials.len() - 1)
            }
        }
    }
}
