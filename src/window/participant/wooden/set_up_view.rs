//! What the examiner sets up on the wooden tower, and says, before a trial.

use eframe::egui::{self, Align2, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::puzzle::Problem;
use hanoi_core::session::{Phase, Session};

use super::{Keypad, button_area};
use crate::formats::participant::wording::Wording;
use crate::formats::report::words;
use crate::formats::wooden_script::{WoodenScript, as_paragraph};
use crate::research::assessment::entry_title;
use crate::window::board::{self, Geometry};
use crate::window::participant::messages::show_break_or_button;
use crate::window::participant::stage::Stage;

const ADVICE: &str = "Show the goal on a card or a second tower. Peg 1 is on the participant's \
                      left. The clock starts when you continue. Escape pauses.";

impl Keypad {
    /// `spoken` is the participant's language, for what the examiner is to say.
    pub(in crate::window::participant) fn show_set_up(
        &self,
        ui: &mut egui::Ui,
        stage: &Stage<'_>,
        spoken: Wording<'_>,
        session: &Session,
        now: Micros,
    ) {
        let Some(entry) = session.current_entry() else {
            return;
        };
        let title_area = stage.part(0.05..=0.75, 0.03..=0.11);
        let title = stage.text(title(session), 30.0);
        title
            .strong()
            .align(Align2::LEFT_CENTER)
            .show(ui, title_area);
        let view_label = if self.is_mirrored {
            "M: my view, opposite"
        } else {
            "M: participant's view"
        };
        stage.paint_plain_button(ui, button_area(stage, 0), view_label);

        let problem = &entry.problem;
        let start = show_card(
            ui,
            stage,
            stage.part(0.05..=0.49, 0.13..=0.52),
            "Start",
            problem,
        );
        board::paint_at_rest(ui.painter(), &start.geometry, problem.start);
        let goal = show_card(
            ui,
            stage,
            stage.part(0.51..=0.95, 0.13..=0.52),
            "Goal",
            problem,
        );
        board::paint_goal(ui.painter(), goal.area, problem, stage.board_style());

        let text = format!("{}{ADVICE}", script(spoken, session, entry));
        let text_area = stage.part(0.05..=0.95, 0.55..=0.79);
        stage
            .text(text, 19.0)
            .align(Align2::LEFT_TOP)
            .show(ui, text_area);
        show_break_or_button(ui, stage, session, now);
    }
}

fn title(session: &Session) -> String {
    let plan = session.plan();
    let name_of = |index: usize| entry_title(&plan.entries[index], plan.number_in_kind(index));
    let task = format!(
        "Set up {}",
        name_of(session.current_entry_index()).to_lowercase()
    );
    let Some(last) = session.trials().last() else {
        return task;
    };
    let ending = words::end_reason(last.end_reason()).to_lowercase();
    format!("{}: {ending}. {task}", name_of(last.entry))
}

/// The place on a card where its board goes.
struct Picture {
    area: Rect,
    geometry: Geometry,
}

/// Shows a card with its title and the pegs' numbers.
fn show_card(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    card: Rect,
    title: &str,
    problem: &Problem,
) -> Picture {
    stage.paint_card(ui, card);
    let inside = card.shrink(12.0 * stage.scale);
    let (title_area, rest) = inside.split_top_bottom_at_fraction(0.16);
    let (area, numbers_area) = rest.split_top_bottom_at_fraction(0.85);
    stage
        .text(title, 20.0)
        .strong()
        .align(Align2::CENTER_TOP)
        .show(ui, title_area);

    let geometry = Geometry::for_picture(area, problem).styled(stage.board_style());
    board::paint_peg_numbers(ui.painter(), &geometry, numbers_area);
    Picture { area, geometry }
}

/// What the examiner is to say, as a paragraph. It is empty if there is nothing to say.
fn script(spoken: Wording<'_>, session: &Session, entry: &Entry) -> String {
    let plan = session.plan();
    let given = session.trials().iter().map(|trial| session.entry_of(trial));
    let mut previous = given.rev().find(|given| plan.is_wooden(given));
    if session.phase() == Phase::Instructions {
        previous = None;
    }
    let texts = spoken.texts;
    let mut sentences = WoodenScript { texts, plan }.before(entry, previous);
    let skipped = session.introduced_entries().filter(|other| *other != entry);
    sentences.extend(skipped.filter_map(|skipped| skipped.introduction.clone()));
    if sentences.is_empty() {
        return String::new();
    }
    // Right-to-left text needs a paragraph of its own.
    let lead = if spoken.texts.is_right_to_left {
        "Say:\n"
    } else {
        "Say: "
    };
    let speech = as_paragraph(&sentences);
    format!("{lead}{speech}\n\n")
}
