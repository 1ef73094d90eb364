//! What is asked while a session is paused. The board is hidden meanwhile.

use eframe::egui::{
    self, Align, Align2, Color32, Layout, Modal, Response, RichText, Ui, Vec2, vec2,
};
use hanoi_core::session::{ExaminerAction, Session};

use super::examiner_menu;
use super::stage::Stage;
use crate::error::Error;
use crate::formats::locale::Texts;
use crate::window::kit::{self, Button, ButtonRow, Notice};
use crate::window::theme::{self, space, text_size};

const LONGEST_PIN_CHARS: usize = 12;
const PIN_PAD_WIDTH: f32 = 260.0;
const PIN_KEY_SIZE: Vec2 = vec2(80.0, 52.0);
const PIN_KEYS: [[&str; 3]; 4] = [
    ["1", "2", "3"],
    ["4", "5", "6"],
    ["7", "8", "9"],
    ["Cancel", "0", "OK"],
];
const MENU_WIDTH: f32 = 760.0;

pub(super) enum Dialog {
    /// The only one that a participant can reach.
    Paused,
    Pin {
        typed: String,
        was_wrong: bool,
    },
    Menu {
        reason: String,
    },
    /// Asks before an action that ends the session for good, or that costs its score.
    Confirm {
        action: ExaminerAction,
        reason: String,
    },
}

pub(super) enum Answer {
    /// To the dialog before this one, or to the session.
    Back,
    RetryWrite,
    Pin(String),
    Intervene {
        action: ExaminerAction,
        reason: String,
    },
    /// It may still have to be confirmed.
    Choose {
        action: ExaminerAction,
        reason: String,
    },
    LeaveUnsaved,
}

impl Dialog {
    pub(super) fn menu() -> Self {
        Self::Menu {
            reason: String::new(),
        }
    }

    pub(super) fn pin() -> Self {
        Self::Pin {
            typed: String::new(),
            was_wrong: false,
        }
    }

    pub(super) fn wrong_pin() -> Self {
        Self::Pin {
            typed: String::new(),
            was_wrong: true,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        stage: &Stage<'_>,
        session: &Session,
        write_error: Option<&Error>,
    ) -> Option<Answer> {
        let mut width = MENU_WIDTH.min(stage.window.width() - 70.0);
        let mut offset = Vec2::ZERO;
        match self {
            Self::Pin { .. } => width = PIN_PAD_WIDTH,
            // What a participant reads stays within a narrow board.
            Self::Paused if write_error.is_none() => {
                width = (620.0 * stage.scale).min(stage.rect.width() - 70.0);
                offset = stage.rect.center() - stage.window.center();
            }
            _ => {}
        }
        let id = ui.viewport_id().0.with(std::mem::discriminant(self));
        let modal = Modal::new(id)
            .area(Modal::default_area(id).anchor(Align2::CENTER_CENTER, offset))
            .backdrop_color(Color32::from_black_alpha(60))
            .frame(kit::card_frame().inner_margin(24));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(width);
            self.show_contents(ui, stage, session, write_error)
        });
        shown.inner
    }

    fn show_contents(
        &mut self,
        ui: &mut Ui,
        stage: &Stage<'_>,
        session: &Session,
        write_error: Option<&Error>,
    ) -> Option<Answer> {
        match (self, write_error) {
            (Self::Pin { typed, was_wrong }, _) => show_pin_pad(ui, typed, *was_wrong),
            (Self::Paused, Some(error)) => show_call_for_help(ui, stage.wording.texts, error),
            (_, Some(error)) => show_unsaved_choices(ui, error),
            (Self::Paused, None) => show_paused(ui, stage, session),
            (Self::Menu { reason }, None) => {
                examiner_menu::show(ui, stage.board_style(), session, reason)
            }
            (Self::Confirm { action, reason }, None) => {
                examiner_menu::show_question(ui, session, *action, reason)
            }
        }
    }
}

pub(super) fn show_title(ui: &mut Ui, title: &str) -> Response {
    ui.label(RichText::new(title).font(theme::strong(text_size::DIALOG_TITLE)))
}

/// Shows two buttons at opposite ends of a row, and returns the answer of the one that was pressed.
pub(super) fn show_far_apart(
    ui: &mut Ui,
    left: ButtonRow<Answer>,
    right: ButtonRow<Answer>,
) -> Option<Answer> {
    ui.add_space(space::SMALL);
    let mut from_left = None;
    let from_right = right.show_beside(ui, |ui| from_left = left.show(ui));
    from_left.or(from_right)
}

fn show_paused(ui: &mut Ui, stage: &Stage<'_>, session: &Session) -> Option<Answer> {
    let [title, body, button] = if session.is_paused() {
        ["paused", "paused-saved", "paused-continue"]
    } else {
        ["over", "over-saved", "back"]
    };
    let message = |id| RichText::new(stage.wording.get(id));
    let ink = stage.ink(theme::INK);
    let title = message(title).font(stage.strong_font(28.0)).color(ink);
    let body = message(body).font(stage.regular_font(20.0)).color(ink);
    let hint = message("for-the-examiner").font(stage.regular_font(15.0));
    let label = message(button).font(stage.strong_font(20.0));
    let button = egui::Button::new(label.color(Color32::WHITE))
        .fill(stage.ink(theme::ACCENT))
        .min_size(vec2(0.0, 54.0 * stage.scale));

    let align = if stage.is_right_to_left() {
        Align::Max
    } else {
        Align::Min
    };
    let shown = ui.with_layout(Layout::top_down(align), |ui| {
        ui.label(title);
        ui.label(body);
        ui.label(hint.color(stage.ink(theme::MUTED)));
        ui.add_space(space::SMALL);
        ui.add(button)
    });
    // The press is enough, since egui does not count a slow or a shaky one as a click.
    let is_pressed = shown.inner.clicked() || shown.inner.is_pointer_button_down_on();
    is_pressed.then_some(Answer::Back)
}

fn show_write_error(ui: &mut Ui, error: &Error) {
    kit::caption(ui, "Examiner needed: the session cannot be saved");
    Notice::bad(error.to_string()).show(ui);
    ui.label(
        "The clock is stopped, and all before the last action is saved. Put the cause right and \
         try again, and nothing is lost.",
    );
}

fn retry_button() -> ButtonRow<Answer> {
    ButtonRow::new().button(Answer::RetryWrite, Button::primary("Try again"))
}

/// What the participant sees when a write has failed.
fn show_call_for_help(ui: &mut Ui, texts: &Texts, error: &Error) -> Option<Answer> {
    show_title(ui, &texts.get("call-examiner"));
    show_write_error(ui, error);
    kit::muted(ui, texts.get("for-the-examiner"));
    ui.add_space(space::SMALL);
    retry_button().show(ui)
}

/// What the examiner sees when a write has failed.
fn show_unsaved_choices(ui: &mut Ui, error: &Error) -> Option<Answer> {
    show_write_error(ui, error);
    let leave = ButtonRow::new().button(Answer::LeaveUnsaved, "Leave without the last action");
    show_far_apart(ui, retry_button(), leave)
}

fn show_pin_pad(ui: &mut Ui, typed: &mut String, was_wrong: bool) -> Option<Answer> {
    let title = "Examiner's PIN";
    let label = show_title(ui, title);
    let editor = kit::text_editor(typed, "").char_limit(LONGEST_PIN_CHARS);
    let field = kit::show_secret(ui, editor).labelled_by(label.id);
    let was_entered = kit::keep_focus_until_enter(ui, &field);
    if was_wrong {
        Notice::bad("That is not the PIN. Try again.").show(ui);
    }
    let mut pressed = None;
    for row in PIN_KEYS {
        let in_row = ui.horizontal(|ui| show_pin_keys(ui, row)).inner;
        pressed = pressed.or(in_row);
    }
    match pressed {
        Some("Cancel") => Some(Answer::Back),
        Some("OK") => Some(Answer::Pin(typed.clone())),
        Some(digit) => {
            typed.push_str(digit);
            None
        }
        None if was_entered => Some(Answer::Pin(typed.clone())),
        None => None,
    }
}

fn show_pin_keys(ui: &mut Ui, keys: [&'static str; 3]) -> Option<&'static str> {
    let mut pressed = None;
    for key in keys {
        if ui.add_sized(PIN_KEY_SIZE, egui::Button::new(key)).clicked() {
            pressed = Some(key);
        }
    }
    pressed
}
