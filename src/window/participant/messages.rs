//! Screens that hold only a message, and the parts that the screens around a trial share.

use eframe::egui::{self, Align2, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::session::Session;

use super::pager::Pager;
use super::repaint_at;
use super::stage::Stage;
use crate::formats::participant::pacing::continue_button_appears_at;

/// Where a message's title lies, as a share of the height. A long message needs all of the screen.
pub(super) const SHORT_MESSAGE_TOP: f32 = 0.27;
pub(super) const LONG_MESSAGE_TOP: f32 = 0.12;
const LONG_CLOSING_TOP: f32 = 0.08;
const LONG_CLOSING_CHARS: usize = 200;
const BODY_SIZE: f32 = 26.0;
const ONE_SECOND: Micros = Micros::from_ms(1000);

/// Shows a large, centred title, and the body below it. `top` is a share of the height.
pub(super) fn show_message(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    title_id: &str,
    body: &str,
    top: f32,
) {
    let body_area = show_title(ui, stage, title_id, top);
    if !body.is_empty() {
        stage
            .text(body, BODY_SIZE)
            .align(Align2::CENTER_TOP)
            .show(ui, body_area);
    }
}

/// The same, on a screen whose button can turn to the rest of a long body.
pub(super) fn show_paged_message(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    title_id: &str,
    body: &str,
    top: f32,
    pager: &mut Pager,
) {
    let body_area = show_title(ui, stage, title_id, top);
    if !body.is_empty() {
        pager.show(
            ui,
            stage.text(body, BODY_SIZE).align(Align2::CENTER_TOP),
            body_area,
        );
    }
}

/// Returns the area below it.
fn show_title(ui: &mut egui::Ui, stage: &Stage<'_>, id: &str, top: f32) -> Rect {
    let title_area = stage.part(0.05..=0.95, top..=top + 0.13);
    stage.message(id, 42.0).strong().show(ui, title_area);
    stage.part(0.1..=0.9, top + 0.16..=0.72)
}

/// The participant is not told that the practice went badly.
pub(super) fn show_call_for_examiner(ui: &mut egui::Ui, stage: &Stage<'_>) {
    show_message(
        ui,
        stage,
        "wait-title",
        &stage.wording.get("call-examiner"),
        SHORT_MESSAGE_TOP,
    );
    show_hint_for_examiner(ui, stage);
}

/// The strip for a title at the top of the screen.
pub(super) fn heading_area(stage: &Stage<'_>) -> Rect {
    if stage.is_narrow() {
        stage.part(0.03..=0.97, 0.01..=0.09)
    } else {
        stage.part(0.05..=0.95, 0.04..=0.15)
    }
}

pub(super) fn show_heading(ui: &mut egui::Ui, stage: &Stage<'_>, id: &str, area: Rect) {
    stage
        .message(id, 38.0)
        .strong()
        .align(Align2::LEFT_CENTER)
        .show(ui, area);
}

/// Shows what is left of a break, and after that the button.
pub(super) fn show_break_or_button(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    session: &Session,
    now: Micros,
) {
    let button_at = continue_button_appears_at(session);
    if let Some(break_end) = session.break_until()
        && now < break_end
    {
        let area = stage.part(0.05..=0.95, 0.8..=0.91);
        show_countdown(ui, stage, area, "break-remaining", break_end - now);
    } else if now < button_at {
        repaint_at(ui.ctx(), button_at, now);
    } else {
        stage.show_continue_button(ui);
    }
}

/// The wait that a protocol puts before a problem.
pub(super) fn show_delay(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session, now: Micros) {
    show_message(ui, stage, "wait-title", "", 0.33);
    let end = session.delay_until().unwrap_or(now);
    let time_left = (end - now).max(Micros::ZERO);
    let area = stage.part(0.05..=0.95, 0.48..=0.6);
    show_countdown(ui, stage, area, "wait-remaining", time_left);
}

fn show_countdown(ui: &mut egui::Ui, stage: &Stage<'_>, area: Rect, id: &str, time_left: Micros) {
    let text = stage.wording.with_time(id, time_left.as_s().ceil() as i64);
    stage.text(text, 24.0).muted().show(ui, area);
    let until_next_second = Micros(time_left.0 % ONE_SECOND.0);
    ui.request_repaint_after(until_next_second.to_duration());
}

pub(super) fn show_closing(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session) {
    let stage = match session.trials().last() {
        Some(last) => stage.for_entry(session.entry_of(last)),
        None => *stage,
    };
    let body = match &session.plan().closing {
        Some(own) => own.clone(),
        None => stage.wording.get("closing"),
    };
    let is_long = body.chars().count() > LONG_CLOSING_CHARS;
    let top = if is_long {
        LONG_CLOSING_TOP
    } else {
        SHORT_MESSAGE_TOP
    };
    show_message(ui, &stage, "closing-title", &body, top);
    show_hint_for_examiner(ui, &stage);
}

fn show_hint_for_examiner(ui: &mut egui::Ui, stage: &Stage<'_>) {
    let footer = stage.part(0.05..=0.95, 0.88..=0.98);
    stage
        .message("for-the-examiner", 15.0)
        .muted()
        .show(ui, footer);
}
