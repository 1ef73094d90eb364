//! The offer to take up a session that was interrupted.

use eframe::egui::Ui;

use crate::formats::report::words;
use crate::research::study::SessionInfo;
use crate::window::kit::{self, Button, ButtonRow, Card, Tone};

const EXPLANATION: &str = "Every move is saved. A broken trial is shown again but not scored; \
    unless it was practice, there will be no efficiency score.";

pub(super) enum ResumeAnswer {
    Resume,
    Leave,
}

pub(super) fn show(ui: &mut Ui, session: &SessionInfo) -> Option<ResumeAnswer> {
    Card::new().show(ui, |ui| show_text_and_buttons(ui, session))
}

fn show_text_and_buttons(ui: &mut Ui, session: &SessionInfo) -> Option<ResumeAnswer> {
    let title = format!(
        "Interrupted: {} · {} · {}",
        session.participant.code,
        session.visit,
        words::day_and_time(session.started_at)
    );
    ButtonRow::new()
        .button(ResumeAnswer::Leave, "Leave it")
        .button(ResumeAnswer::Resume, Button::primary("Resume it"))
        .show_beside(ui, |ui| {
            kit::caption(ui, Tone::Caution.text(title));
            kit::small(ui, EXPLANATION);
        })
}
