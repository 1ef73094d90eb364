//! The screen between two trials: how the last one went, and what comes next.

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Sense, Stroke, WidgetInfo, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::session::{Session, Trial};

use super::messages::{
    LONG_MESSAGE_TOP, SHORT_MESSAGE_TOP, show_break_or_button, show_paged_message,
};
use super::pager::Pager;
use super::stage::Stage;
use crate::formats::participant::screens::BetweenTrials;
use crate::window::board::{self, Geometry};
use crate::window::theme;

const LONG_BODY_CHARS: usize = 140;

pub(super) fn show(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    session: &Session,
    pager: &mut Pager,
    now: Micros,
) {
    let Some(next) = session.current_entry() else {
        return;
    };
    let stage = &stage.for_entry(next);
    let screen = BetweenTrials::of(session, next, stage.wording.texts);
    let title_stage = stage.for_entry(screen.title_entry);
    let body = screen.body;

    let mut needs_room = body.chars().count() > LONG_BODY_CHARS;
    needs_room |= stage.is_narrow() && !body.is_empty();
    if let Some(trial) = screen.pictured_trial {
        paint_solved_board(ui, &title_stage, screen.title_entry, trial);
        needs_room = true;
    }
    let top = if needs_room {
        LONG_MESSAGE_TOP
    } else {
        SHORT_MESSAGE_TOP
    };
    show_paged_message(ui, &title_stage, screen.title, &body, top, pager);

    if next.options.shows_progress {
        show_progress_dots(ui, stage, session);
    }
    show_break_or_button(ui, stage, session, now);
}

fn paint_solved_board(ui: &egui::Ui, stage: &Stage<'_>, entry: &Entry, trial: &Trial) {
    let problem = &entry.problem;
    let area = stage.part(0.2..=0.8, 0.32..=0.66);
    let geometry = Geometry::for_picture(area, problem).styled(stage.board_style());
    board::paint_at_rest(ui.painter(), &geometry, trial.state);
}

/// Shows a dot for each entry, filled once it is over. The dots say nothing of how any went.
fn show_progress_dots(ui: &egui::Ui, stage: &Stage<'_>, session: &Session) {
    let row = stage.part(0.1..=0.9, 0.72..=0.78);
    let count = session.plan().entries.len();
    let done = session.entries_done();
    let spacing = (row.width() / count as f32).min(44.0 * stage.scale);
    let ink = stage.ink(theme::GOOD);
    let outline = Stroke::new(0.05 * spacing, ink);
    let middle_index = (count - 1) as f32 / 2.0;
    for index in 0..count {
        let offset = spacing * stage.reading_direction() * (index as f32 - middle_index);
        let fill = if index < done { ink } else { theme::CARD };
        ui.painter().circle(
            row.center() + vec2(offset, 0.0),
            0.28 * spacing,
            fill,
            outline,
        );
    }

    let label = format!("{done}/{count}");
    let response = ui.interact(row, ui.scope_id().with("progress"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, &label));
}
