//! What the examiner can do during a pause, and the question before a choice that costs the score.

use eframe::egui::{self, RichText, Sense, Ui, UiBuilder, vec2};
use hanoi_core::session::{ExaminerAction, Session};

use super::dialog::{Answer, show_far_apart, show_title};
use crate::research::assessment::progress_line;
use crate::window::board::{self, Geometry, Style};
use crate::window::kit::{self, Button, ButtonRow, Field, Tone};
use crate::window::theme::space;

const USUAL_REASONS: [&str; 6] = [
    "Tired",
    "Distracted",
    "Did not understand",
    "Refused",
    "Unwell",
    "Technical fault",
];
const LONGEST_NOTE_CHARS: usize = 2000;
const TOWER_PICTURE_HEIGHT: f32 = 100.0;

pub(super) fn show(
    ui: &mut Ui,
    board_style: Style,
    session: &Session,
    reason: &mut String,
) -> Option<Answer> {
    let is_deciding = session.awaits_practice_decision();
    if is_deciding {
        show_title(ui, "The practice was not passed");
        kit::paragraph(
            ui,
            "They may not have understood the task. If you go on, the report says so first.",
        );
    } else {
        show_title(ui, "Paused for the examiner");
        kit::paragraph(ui, progress_line(session));
    }
    show_wooden_tower_to_set_up(ui, board_style, session);
    let field = Field::new("Reason or note")
        .placeholder("type one, or choose below")
        .char_limit(LONGEST_NOTE_CHARS)
        .text(ui, reason);
    let was_entered = kit::keep_focus_until_enter(ui, &field);
    ui.horizontal_wrapped(|ui| show_usual_reasons(ui, reason));
    ui.separator();

    let has_reason = !reason.trim().is_empty();
    let mut action = action_buttons(session, has_reason).show(ui);
    if was_entered && has_reason {
        action.get_or_insert(ExaminerAction::Note);
    }
    kit::small(
        ui,
        "A greyed choice needs a reason. You are asked before anything costs the score.",
    );
    if let Some(last) = session
        .examiner_notes
        .iter()
        .rfind(|note| !note.text().is_empty())
    {
        let noted = format!("Noted: {}", last.text());
        kit::one_line(ui, Tone::Good.text(noted).small());
    }

    let choose = |action| Answer::Choose {
        action,
        reason: reason.clone(),
    };
    let go_on = if is_deciding {
        ButtonRow::new()
            .button(choose(ExaminerAction::GoOn), "Go on anyway")
            .button(
                choose(ExaminerAction::TeachAgain),
                Button::primary("Teach again"),
            )
    } else {
        ButtonRow::new().button(Answer::Back, Button::primary("Continue the session"))
    };
    let mut stops = ButtonRow::new();
    for (action, label) in [
        (ExaminerAction::Postpone, "Stop and finish later"),
        (ExaminerAction::Abort, "End the session"),
    ] {
        stops = stops.button(choose(action), Button::new(label).enabled(has_reason));
    }
    let answer = show_far_apart(ui, go_on, stops);
    action.map(choose).or(answer)
}

/// After an interruption the disks may have been put away.
fn show_wooden_tower_to_set_up(ui: &mut Ui, board_style: Style, session: &Session) {
    let Some(trial) = session
        .open_trial()
        .filter(|trial| trial.was_continued && session.is_wooden())
    else {
        return;
    };
    kit::caption(
        ui,
        "Before you continue, the tower must stand like this, as the participant sees it",
    );
    let size = vec2(ui.available_width(), TOWER_PICTURE_HEIGHT);
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    let area = area.shrink2(vec2(0.25 * area.width(), 0.0));
    let geometry = Geometry::for_picture(area, &session.entry_of(trial).problem);
    board::paint_at_rest(ui.painter(), &geometry.styled(board_style), trial.state);
}

fn show_usual_reasons(ui: &mut Ui, reason: &mut String) {
    ui.spacing_mut().item_spacing.x = 6.0;
    for usual in USUAL_REASONS {
        let button = egui::Button::new(RichText::new(usual).small()).selected(reason == usual);
        if ui.add(button).clicked() {
            *reason = usual.into();
        }
    }
}

fn action_buttons(session: &Session, has_reason: bool) -> ButtonRow<ExaminerAction> {
    if session.awaits_practice_decision() {
        return ButtonRow::new().button(
            ExaminerAction::Note,
            Button::new("Add the note").enabled(has_reason),
        );
    }
    let is_in_trial = session.open_trial().is_some();
    let skip = if is_in_trial {
        "Skip this problem"
    } else {
        "Skip the next problem"
    };
    let repeat = if is_in_trial {
        "Start it again"
    } else {
        "Repeat the last"
    };
    let mut row = ButtonRow::new();
    for (action, label) in [
        (ExaminerAction::Note, "Add the note"),
        (ExaminerAction::GaveUp, "They gave up"),
        (ExaminerAction::Skip, skip),
        (ExaminerAction::Repeat, repeat),
    ] {
        let is_enabled = has_reason && session.allows(action);
        row = row.button(action, Button::new(label).enabled(is_enabled));
    }
    if session.allows(ExaminerAction::ShowRules) {
        row = row.button(ExaminerAction::ShowRules, "Show the rules");
    }
    row
}

pub(super) fn needs_question(session: &Session, action: ExaminerAction) -> bool {
    action == ExaminerAction::Abort || session.would_cost_headline(action)
}

/// "No" lies where the menu's "End the session" was, so that no double click ends a session.
pub(super) fn show_question(
    ui: &mut Ui,
    session: &Session,
    action: ExaminerAction,
    reason: &str,
) -> Option<Answer> {
    let [title, yes_label] = match action {
        ExaminerAction::Abort => ["End this session for good?", "Yes, end the session"],
        ExaminerAction::Skip => ["Skip a scored problem?", "Yes, skip it"],
        _ => ["Start a scored problem again?", "Yes, start it again"],
    };
    show_title(ui, title);
    if action == ExaminerAction::Abort {
        ui.label("It is kept, marked as aborted, and cannot be taken up again.");
    }
    if session.would_cost_headline(action) {
        let way_out = match action {
            ExaminerAction::Abort => "“Stop and finish later” keeps the score.",
            _ => "If they cannot solve it, “They gave up” keeps the score.",
        };
        let warning = format!("The session will have a range, and no headline score. {way_out}");
        kit::Notice::caution(warning).show(ui);
    }
    let confirmed = Answer::Intervene {
        action,
        reason: reason.to_owned(),
    };
    let yes = ButtonRow::new().button(confirmed, yes_label);
    let no = ButtonRow::new().button(Answer::Back, Button::primary("No, go back"));
    ui.add_space(space::SMALL);
    // "No" is added first, so that it is also where the Tab key goes first.
    let mut same_row = ui.new_child(UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
    let from_no = no.show_at_right(&mut same_row);
    yes.show(ui).or(from_no)
}
