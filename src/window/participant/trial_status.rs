//! The clock and the counts that a protocol may show beside a trial.

use eframe::egui::{self, Align2};
use hanoi_core::micros::Micros;

use super::stage::Stage;
use super::trial_layout;
use super::trial_view::Scene;
use crate::formats::participant::screens::{StatusLine, status_lines};
use crate::formats::participant::wording::Wording;

const ONE_SECOND: Micros = Micros::from_ms(1000);

pub(super) fn show(ui: &mut egui::Ui, stage: &Stage<'_>, scene: &Scene<'_>) {
    if scene.entry.shown.clock {
        ui.request_repaint_after(until_clock_changes(scene).to_duration());
    }
    let lines = lines(stage.wording, scene);
    if lines.is_empty() {
        return;
    }
    let separator = if stage.is_narrow() { "   " } else { "\n" };
    let text = stage.text(lines.join(separator), 22.0);
    text.muted()
        .align(Align2::LEFT_TOP)
        .show(ui, trial_layout::status_area(stage, scene.entry));
}

fn lines(wording: Wording<'_>, scene: &Scene<'_>) -> Vec<String> {
    let cost = scene.trial.map_or(0, |trial| trial.tally.cost);
    let text_of = |line| match line {
        StatusLine::Fixed(text) => text,
        StatusLine::Clock(id) => wording.with_time(id, clock_seconds(scene)),
        StatusLine::Cost(id) => wording.with_count(id, cost),
    };
    let lines = status_lines(wording, scene.entry);
    lines.into_iter().map(text_of).collect()
}

fn clock_seconds(scene: &Scene<'_>) -> i64 {
    let seconds = match scene.entry.limits.time_us {
        Some(limit) => (limit - scene.elapsed).as_s().ceil(),
        None => scene.elapsed.as_s().floor(),
    };
    seconds.max(0.0) as i64
}

fn until_clock_changes(scene: &Scene<'_>) -> Micros {
    let limit = scene.entry.limits.time_us.unwrap_or(Micros::ZERO);
    Micros((limit - scene.elapsed).0.rem_euclid(ONE_SECOND.0))
}
