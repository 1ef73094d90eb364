//! The screen before the first trial: the instructions with an example, or what teaching left to say.

use eframe::egui::{self, Align2, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::session::Session;

use super::example::Example;
use super::messages::{
    LONG_MESSAGE_TOP, SHORT_MESSAGE_TOP, heading_area, show_heading, show_message,
    show_paged_message,
};
use super::pager::Pager;
use super::stage::Stage;
use crate::formats::participant::screens::{Opening, first_puzzle, skipped_introductions};

pub(super) fn show(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    session: &Session,
    example: Option<&mut Example>,
    pager: &mut Pager,
    now: Micros,
) {
    let Some(first) = first_puzzle(session) else {
        show_message(ui, stage, "ready-first", "", SHORT_MESSAGE_TOP);
        stage.show_continue_button(ui);
        return;
    };
    let stage = &stage.for_entry(first);
    // A narrow teaching screen has no room to say how to move, beside its picture.
    let text = match Opening::of(session, first, stage.wording.texts, stage.is_narrow()) {
        Opening::Instructions(text) => text,
        Opening::AfterTeaching(body) => {
            let needs_room = stage.is_narrow() || !skipped_introductions(session).is_empty();
            let top = if needs_room {
                LONG_MESSAGE_TOP
            } else {
                SHORT_MESSAGE_TOP
            };
            show_paged_message(ui, stage, "ready-first", &body, top, pager);
            stage.show_continue_button(ui);
            return;
        }
    };

    let mut heading = heading_area(stage);
    let has_listen_button = session.plan().recording.is_some();
    if has_listen_button {
        let before_button = stage.side_button().left() - 10.0 * stage.scale;
        heading.max.x = heading.max.x.min(before_button);
    }
    show_heading(ui, stage, "instructions-title", heading);

    let example_area = if stage.is_narrow() {
        show_text_above_example(ui, stage, &text, pager)
    } else {
        show_text_beside_example(ui, stage, &text, pager)
    };
    if let Some(example) = example {
        example.show(ui, stage, example_area, now);
    }
    stage.show_continue_button(ui);
}

/// Returns the area that is left for the example.
fn show_text_above_example(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    text: &str,
    pager: &mut Pager,
) -> Rect {
    let how_to_move = stage.wording.get("how-to-move");
    let text = format!("{text}\n{how_to_move}").replace("\n\n", "\n");
    let bottom = if stage.accommodations.large_text {
        0.53
    } else {
        0.47
    };
    let area = stage.part(0.03..=0.97, 0.09..=bottom);
    pager.show(ui, stage.text(text, 22.0).align(Align2::LEFT_TOP), area);
    stage.part(0.1..=0.9, bottom + 0.01..=0.795)
}

/// Returns the area that is left for the example.
fn show_text_beside_example(
    ui: &mut egui::Ui,
    stage: &Stage<'_>,
    text: &str,
    pager: &mut Pager,
) -> Rect {
    let edge = if stage.accommodations.large_text {
        0.62
    } else {
        0.49
    };
    let text_area = stage.reading_part(0.05..=edge, 0.17..=0.63);
    pager.show(
        ui,
        stage.text(text, 25.0).align(Align2::LEFT_TOP),
        text_area,
    );
    let hint_area = stage.reading_part(0.05..=edge, 0.64..=0.79);
    stage
        .message("how-to-move", 19.0)
        .muted()
        .align(Align2::LEFT_CENTER)
        .show(ui, hint_area);
    stage.reading_part(edge + 0.03..=0.95, 0.18..=0.77)
}
