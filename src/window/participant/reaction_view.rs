//! A reaction block on the screen: a small cross to look at, and then a large circle.

use eframe::egui::{self, Stroke, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::session::{Phase, Session};

use super::repaint_at;
use super::stage::Stage;
use crate::formats::participant::pacing::TOO_SOON_SHOWN_FOR;
use crate::window::theme;

const SIGNAL_RADIUS: f32 = 90.0;
const CROSS_ARM: f32 = 14.0;

pub(super) fn shows_signal(session: &Session, now: Micros) -> bool {
    session.signal_due().is_some_and(|due| now >= due)
}

pub(super) fn show(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session, now: Micros) {
    if shows_signal(session, now) {
        let radius = SIGNAL_RADIUS * stage.scale;
        let colour = stage.ink(theme::ACCENT);
        ui.painter()
            .circle_filled(stage.rect.center(), radius, colour);
        return;
    }
    paint_fixation_cross(ui, stage);
    if let Some(due) = session.signal_due() {
        repaint_at(ui.ctx(), due, now);
    }

    let hint_ends_at = session.screen_since() + TOO_SOON_SHOWN_FOR;
    let is_waiting = session.phase() == Phase::Reacting(None);
    if is_waiting && now < hint_ends_at && was_last_response_too_soon(session) {
        let area = stage.part(0.05..=0.95, 0.2..=0.32);
        stage.message("too-soon", 26.0).show(ui, area);
        repaint_at(ui.ctx(), hint_ends_at, now);
    }
}

fn paint_fixation_cross(ui: &egui::Ui, stage: &Stage<'_>) {
    let centre = stage.rect.center();
    let length = CROSS_ARM * stage.scale;
    let stroke = Stroke::new(3.0 * stage.scale, stage.ink(theme::MUTED));
    for arm in [vec2(length, 0.0), vec2(0.0, length)] {
        ui.painter()
            .line_segment([centre - arm, centre + arm], stroke);
    }
}

fn was_last_response_too_soon(session: &Session) -> bool {
    let Some(last) = session.reactions.last() else {
        return false;
    };
    let is_of_this_block = last.entry == session.entries_done();
    is_of_this_block && last.input.is_some() && last.time.is_none()
}
