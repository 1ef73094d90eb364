//! What is added to a trial's screen to help: a broken rule's pieces, a prompt and the reminder.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Sense, WidgetInfo};
use hanoi_core::protocol::Entry;
use hanoi_core::puzzle::Peg;
use hanoi_core::session::Trial;

use super::stage::Stage;
use super::trial_layout;
use crate::window::board;
use crate::window::theme;

/// Stays up until the next piece is lifted, so that nobody is too slow to take it in.
pub(super) fn show_broken_rule(ui: &egui::Ui, stage: &Stage<'_>, entry: &Entry, trial: &Trial) {
    let Some(attempt) = trial.attempts.last().filter(|_| trial.held.is_none()) else {
        return;
    };
    let (Some(from), Some(to)) = (attempt.from, attempt.to) else {
        return;
    };
    let geometry = stage.board_layout(&entry.problem).target.geometry;
    board::paint_clash(ui.painter(), &geometry, trial.state, from, to);
}

/// Points at the first legal move, whether or not it is a good one. Only the handling is taught.
pub(super) fn show_prompt(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    entry: &Entry,
    trial: &Trial,
    has_room_for_text: bool,
) {
    let puzzle = &entry.problem.puzzle;
    let legal_target = |from: Peg| {
        puzzle
            .all_pegs()
            .find(|&to| puzzle.attempt(trial.state, from, Some(to)).is_ok())
    };
    let (peg, message) = match trial.held {
        Some(held) => (legal_target(held.from).or(Some(held.from)), "prompt-drop"),
        None => (
            puzzle.all_pegs().find(|&from| legal_target(from).is_some()),
            "prompt-lift",
        ),
    };
    if has_room_for_text {
        let area = trial_layout::message_area(stage);
        stage
            .message(message, 25.0)
            .strong()
            .colour(theme::ACCENT)
            .show(ui, area);
    }
    if let Some(peg) = peg {
        let geometry = stage.board_layout(&entry.problem).target.geometry;
        board::paint_press(ui.painter(), &geometry, peg);
    }
}

pub(super) fn show_reminder(ui: &egui::Ui, stage: &Stage<'_>) {
    let card = trial_layout::reminder_area(stage);
    stage.paint_card(ui, card);
    board::paint_reminder(ui.painter(), card, stage.wording.rules, stage.board_style());
    let label = stage.wording.get("rule-size");
    let response = ui.interact(card, ui.scope_id().with("reminder"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &label));
}
