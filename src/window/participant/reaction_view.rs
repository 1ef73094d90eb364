//! A reaction block on the screen: a small cross to look at, and then a large circle.

use eframe::egui::{self, Align2, Stroke, vec2};

use super::stage::Stage;
use crate::window::theme;
use hanoi_core::micros::Micros;
use hanoi_core::session::{Phase, Session};

const TOO_SOON_SHOWN_FOR: Micros = Micros::from_ms(700);

/// Whether the signal was drawn.
pub(super) fn show(ui: &mut egui::Ui, stage: &Stage<'_>, session: &Session, now: Micros) -> bool {
    let (centre, due) = (stage.rect.center(), session.signal_due());
    if due.is_some_and(|due| now >= due) {
        ui.painter()
            .circle_filled(centre, 90.0 * stage.unit, stage.ink(theme::ACCENT));
        return true;
    }
    for arm in [vec2(14.0, 0.0), vec2(0.0, 14.0)].map(|arm| arm * stage.unit) {
        ui.painter().line_segment(
            [centre - arm, centre + arm],
            Stroke::new(3.0 * stage.unit, stage.ink(theme::MUTED)),
        );
    }
    let was_too_soon = session.reactions.last().is_some_and(|last| {
        last.input.is_some() && last.time.is_none() && last.entry == session.entries_done()
    });
    let hint_until = Some(session.screen_since() + TOO_SOON_SHOWN_FOR)
        .filter(|&until| was_too_soon && now < until && session.phase() == Phase::Reacting(None));
    if hint_until.is_some() {
        stage.write(
            ui,
            stage.part([0.05, 0.95], [0.2, 0.32]),
            Align2::CENTER_CENTER,
            &stage.words.say("too-soon"),
            stage.regular(26.0),
            theme::INK,
        );
    }
    due.into_iter()
        .chain(hint_until)
        .for_each(|moment| ui.request_repaint_after((moment - now).to_duration()));
    false
}
