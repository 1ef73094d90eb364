//! The first screen of a session: the instructions, and an animated example.

use eframe::egui::{self, Align2, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::session::Session;

use super::example::Example;
use super::messages::{SHORT_MESSAGE_TOP, heading_area, show_heading, show_message};
use super::stage::Stage;

/// The entry that the instructions and their example are about.
pub(super) fn first_puzzle(session: &Session) -> Option<&Entry> {
    let mut remaining = session.plan().entries.iter().skip(session.entries_done());
    remaining.find(|entry| entry.is_puzzle())
}

pub(super) fn show(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    session: &Session,
    example: Option<&mut Example>,
    now: Micros,
) {
    let Some(first) = first_puzzle(session) else {
        show_message(ui, stage, "ready-first", "", SHORT_MESSAGE_TOP);
        stage.show_continue_button(ui);
        return;
    };
    let stage = &stage.for_entry(first);

    let mut heading = heading_area(stage);
    let has_listen_button = session.plan().recording.is_some();
    if has_listen_button {
        let before_button = stage.side_button().left() - 10.0 * stage.scale;
        heading.max.x = heading.max.x.min(before_button);
    }
    show_heading(ui, stage, "instructions-title", heading);

    let text = stage.wording.instructions(session.plan(), first);
    let example_area = if stage.is_narrow() {
        show_text_above_example(ui, stage, &text)
    } else {
        show_text_beside_example(ui, stage, &text)
    };
    if let Some(example) = example {
        example.show(ui, stage, example_area, now);
    }
    stage.show_continue_button(ui);
}

/// Returns the area that is left for the example.
fn show_text_above_example(ui: &mut egui::Ui, stage: &Stage<'_>, text: &str) -> Rect {
    let how_to_move = stage.wording.get("how-to-move");
    let text = format!("{text}\n{how_to_move}").replace("\n\n", "\n");
    let bottom = if stage.accommodations.large_text {
        0.53
    } else {
        0.47
    };
    let area = stage.part(0.03..=0.97, 0.09..=bottom);
    stage
        .text(text, 22.0)
        .align(Align2::LEFT_TOP)
        .show(ui, area);
    stage.part(0.1..=0.9, bottom + 0.01..=0.795)
}

/// Returns the area that is left for the example.
fn show_text_beside_example(ui: &mut egui::Ui, stage: &Stage<'_>, text: &str) -> Rect {
    let edge = if stage.accommodations.large_text {
        0.62
    } else {
        0.49
    };
    let text_area = stage.reading_part(0.05..=edge, 0.17..=0.63);
    stage
        .text(text, 25.0)
        .align(Align2::LEFT_TOP)
        .show(ui, text_area);
    let hint_area = stage.reading_part(0.05..=edge, 0.64..=0.79);
    stage
        .message("how-to-move", 19.0)
        .muted()
        .align(Align2::LEFT_CENTER)
        .show(ui, hint_area);
    stage.reading_part(edge + 0.03..=0.95, 0.18..=0.77)
}
