//! Erasing a participant who has withdrawn consent.

use eframe::egui::Ui;

use crate::research::study::Participant;
use crate::store::Store;
use crate::window::widgets::{self, Task, Tone};
use hanoi_core::text::quoted;

pub(super) struct EraseForm {
    participant: Participant,
    typed_code: String,
    task: Task<String>,
}

impl EraseForm {
    pub(super) fn new(participant: &Participant) -> Self {
        Self {
            participant: participant.clone(),
            typed_code: String::new(),
            task: Task::default(),
        }
    }

    /// Shows the form if there is one. True when it closes on a participant who is gone.
    pub(super) fn show(open: &mut Option<Self>, ui: &Ui, store: &Store) -> bool {
        let Some(form) = open else { return false };
        let closed = widgets::dialog(ui, "Erase this participant", 640.0, |ui| {
            form.fields(ui, store)
        });
        let is_gone = closed && form.task.result().is_some();
        if closed {
            *open = None;
        }
        is_gone
    }

    /// True to close.
    fn fields(&mut self, ui: &mut Ui, store: &Store) -> bool {
        if self.task.is_running() {
            ui.label("Erasing, and looking through the backups…");
            return false;
        }
        if let Some(outcome) = self.task.result() {
            if let Some(report) = widgets::or_notice(ui, outcome) {
                widgets::notice(ui, Tone::Good, report);
            }
            let text = outcome
                .as_ref()
                .map_or_else(ToString::to_string, Clone::clone);
            let row = ui.horizontal(|ui| {
                (
                    widgets::primary_button(ui, "Close", true),
                    widgets::large_button(ui, "Copy this text"),
                )
            });
            if row.inner.1.clicked() {
                ui.copy_text(text);
            }
            return row.inner.0.clicked();
        }
        let code = quoted(&self.participant.code);
        widgets::notice(
            ui,
            Tone::Caution,
            &format!(
                "This removes {code} for good, with their details, notes and every session. Not even a backup brings them back."
            ),
        );
        widgets::muted(
            ui,
            "It is meant for a withdrawal of consent. To leave a session out of the analysis, exclude it instead. The audit trail will say who erased a participant and when, but not whom.",
        );
        widgets::field(ui, "Type their code to confirm", &mut self.typed_code, "");
        let (erase, cancel) = widgets::confirm_or_cancel(
            ui,
            "Erase for good",
            self.typed_code.trim() == self.participant.code,
        );
        if erase {
            let (participant, typed) = (self.participant.clone(), self.typed_code.clone());
            self.task.start_with(ui.ctx(), store, move |store, _| {
                store.erase(&participant, &typed)
            });
        }
        cancel
    }
}
