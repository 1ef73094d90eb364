//! What is asked while a sitting is paused. The board is hidden meanwhile.

use eframe::egui::{self, Align, Button, Layout, RichText, Ui, vec2};

use super::stage::Stage;
use crate::error::Error;
use crate::formats::locale::Texts;
use crate::window::theme;
use crate::window::widgets::{self, Tone};
use hanoi_core::session::{Action, Session};

const USUAL_REASONS: [&str; 6] = [
    "Tired",
    "Distracted",
    "Did not understand",
    "Refused",
    "Unwell",
    "Technical fault",
];
const LONGEST_NOTE_CHARS: usize = 2000;

pub(super) enum Dialog {
    /// All that a participant can reach.
    Paused,
    Pin {
        typed: String,
        was_wrong: bool,
    },
    Menu {
        text: String,
    },
    /// Its safe button lies where the menu's last one was, so no double click ends a session.
    ConfirmEnd {
        reason: String,
    },
}

pub(super) enum Answer {
    /// To the dialog before, or to the session.
    Back,
    Retry,
    Pin(String),
    Act(Action, String),
    AskToEnd(String),
    /// Even though the session cannot be saved.
    Leave,
}

fn title(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).font(theme::strong(21.0)));
}

fn was_entered(ui: &Ui, field: &egui::Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// So that typing goes here unless something else was chosen.
fn keep_focus(ui: &Ui, field: &egui::Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// Two buttons at opposite ends, the first of them the obvious one. Which was pressed, if either.
fn ends(
    ui: &mut Ui,
    first: &str,
    second: Option<(&str, bool)>,
    first_on_right: bool,
) -> Option<bool> {
    ui.add_space(8.0);
    let (across, far) = if first_on_right {
        (Layout::right_to_left(Align::Center), Align::Min)
    } else {
        (Layout::left_to_right(Align::Center), Align::Max)
    };
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 40.0), across, |ui| {
        let first = widgets::primary_button(ui, first, true).clicked();
        let far_end = |ui: &mut Ui| {
            second.is_some_and(|(label, enabled)| {
                ui.add_enabled(enabled, Button::new(label).min_size(vec2(0.0, 40.0)))
                    .clicked()
            })
        };
        (ui.with_layout(Layout::top_down(far), far_end).inner || first).then_some(first)
    });
    row.inner
}

impl Dialog {
    pub(super) fn menu() -> Self {
        Self::Menu {
            text: String::new(),
        }
    }

    pub(super) fn show(
        &mut self,
        ctx: &egui::Context,
        stage: &Stage<'_>,
        session: &Session,
        fault: Option<&Error>,
    ) -> Option<Answer> {
        let id = ctx.viewport_id().0.with(std::mem::discriminant(self));
        let modal = egui::Modal::new(id).backdrop_color(egui::Color32::from_black_alpha(60));
        // What a participant reads stays where a narrow board is.
        let is_theirs = matches!(self, Self::Paused) && fault.is_none();
        let shift = if is_theirs {
            stage.rect.center() - stage.window.center()
        } else {
            egui::Vec2::ZERO
        };
        let (modal, texts) = (
            modal.area(egui::Modal::default_area(id).anchor(egui::Align2::CENTER_CENTER, shift)),
            stage.words.texts,
        );
        let shown = modal
            .frame(widgets::card_frame().inner_margin(24))
            .show(ctx, |ui| {
                ui.set_width(if matches!(self, Self::Pin { .. }) {
                    260.0
                } else if is_theirs {
                    (620.0 * stage.unit).min(stage.rect.width() - 70.0)
                } else {
                    660.0
                });
                match (self, fault) {
                    (Self::Pin { typed, was_wrong }, _) => pin_pad(ui, typed, *was_wrong),
                    (dialog, Some(fault)) => {
                        unsaved(ui, texts, fault, !matches!(dialog, Self::Paused))
                    }
                    (Self::Paused, None) => paused(ui, stage, session),
                    (Self::Menu { text }, None) => menu(ui, session, text),
                    (Self::ConfirmEnd { reason }, None) => {
                        title(ui, "End this session for good?");
                        ui.label("It is kept, marked as aborted, and cannot be taken up again.");
                        let back = ends(
                            ui,
                            "No, go back",
                            Some(("Yes, end the session", true)),
                            true,
                        )?;
                        Some(if back {
                            Answer::Back
                        } else {
                            Answer::Act(Action::Abort, reason.clone())
                        })
                    }
                }
            });
        shown.inner
    }
}

fn paused(ui: &mut Ui, stage: &Stage<'_>, session: &Session) -> Option<Answer> {
    let [heading, body, button] = if session.is_paused() {
        ["paused", "paused-saved", "paused-continue"]
    } else {
        ["over", "over-saved", "back"]
    };
    let text = |id, font, colour| RichText::new(stage.words.say(id)).font(font).color(colour);
    let shown = ui.with_layout(
        Layout::top_down(if stage.words.texts.is_right_to_left {
            Align::Max
        } else {
            Align::Min
        }),
        |ui| {
            ui.label(text(heading, stage.strong(28.0), stage.ink(theme::INK)));
            ui.label(text(body, stage.regular(20.0), stage.ink(theme::INK)));
            ui.label(text(
                "for-the-examiner",
                stage.regular(15.0),
                stage.ink(theme::MUTED),
            ));
            ui.add_space(8.0);
            let go_on = Button::new(text(button, stage.strong(20.0), egui::Color32::WHITE))
                .fill(stage.ink(theme::ACCENT));
            let go_on = ui.add(go_on.min_size(vec2(0.0, 54.0 * stage.unit)));
            // On the press, since egui does not count a slow or a shaky one as a click.
            go_on.clicked() || go_on.is_pointer_button_down_on()
        },
    );
    shown.inner.then_some(Answer::Back)
}

fn unsaved(ui: &mut Ui, texts: &Texts, fault: &Error, is_examiner: bool) -> Option<Answer> {
    if !is_examiner {
        title(ui, &texts.get("call-examiner"));
    }
    widgets::caption(ui, "Examiner needed: the session cannot be saved");
    widgets::notice(ui, Tone::Bad, &fault.to_string());
    ui.label("The clock is stopped, and all before the last action is saved. Put the cause right and try again, and nothing is lost.");
    if !is_examiner {
        widgets::muted(ui, &texts.get("for-the-examiner"));
    }
    let retry = ends(
        ui,
        "Try again",
        is_examiner.then_some(("Leave without the last action", true)),
        false,
    )?;
    Some(if retry { Answer::Retry } else { Answer::Leave })
}

fn pin_pad(ui: &mut Ui, typed: &mut String, was_wrong: bool) -> Option<Answer> {
    let label = ui.label(RichText::new("Examiner's PIN").font(theme::strong(21.0)));
    let field = ui
        .add(widgets::text_box(typed, "").password(true).char_limit(12))
        .labelled_by(label.id);
    let mut answer = was_entered(ui, &field).then(|| Answer::Pin(typed.clone()));
    keep_focus(ui, &field);
    if was_wrong {
        widgets::notice(ui, Tone::Bad, "That is not the PIN. Try again.");
    }
    for row in [
        ["1", "2", "3"],
        ["4", "5", "6"],
        ["7", "8", "9"],
        ["Cancel", "0", "OK"],
    ] {
        ui.horizontal(|ui| {
            for key in row {
                match (ui.add_sized([80.0, 52.0], Button::new(key)).clicked(), key) {
                    (false, _) => {}
                    (true, "Cancel") => answer = Some(Answer::Back),
                    (true, "OK") => answer = Some(Answer::Pin(typed.clone())),
                    (true, digit) => typed.push_str(digit),
                }
            }
        });
    }
    answer
}

fn menu(ui: &mut Ui, session: &Session, text: &mut String) -> Option<Answer> {
    title(ui, "Paused for the examiner");
    let label = widgets::caption(ui, "Reason or note");
    let field = ui
        .add(widgets::text_box(text, "type one, or choose below").char_limit(LONGEST_NOTE_CHARS))
        .labelled_by(label.id);
    let entered = was_entered(ui, &field);
    keep_focus(ui, &field);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for reason in USUAL_REASONS {
            if ui
                .add(Button::new(RichText::new(reason).small()).selected(text == reason))
                .clicked()
            {
                *text = reason.into();
            }
        }
    });
    ui.separator();
    let (has_text, in_trial) = (!text.trim().is_empty(), session.open_trial().is_some());
    let actions = [
        (Action::Note, "Add the note"),
        (Action::GaveUp, "They gave up"),
        (
            Action::Skip,
            if in_trial {
                "Skip this problem"
            } else {
                "Skip the next problem"
            },
        ),
        (
            Action::Repeat,
            if in_trial {
                "Start it again"
            } else {
                "Repeat the last"
            },
        ),
    ];
    let mut answer = (has_text && entered).then(|| Answer::Act(Action::Note, text.clone()));
    ui.horizontal(|ui| {
        for (action, label) in actions {
            if ui
                .add_enabled(
                    has_text && session.allows(action),
                    Button::new(label).min_size(vec2(0.0, 40.0)),
                )
                .clicked()
            {
                answer = Some(Answer::Act(action, text.clone()));
            }
        }
    });
    widgets::small(
        ui,
        "Each needs a reason. Giving up is a failure. Skipping a scored problem, or starting it again, leaves the session without an efficiency score.",
    );
    if let Some(last) = session.remarks.last() {
        ui.add(
            egui::Label::new(
                RichText::new(format!(
                    "Noted at {}",
                    crate::research::assessment::remark_line(last)
                ))
                .small()
                .color(theme::GOOD),
            )
            .truncate(),
        );
    }
    let go_on = ends(
        ui,
        "Continue the session",
        Some(("End the session", has_text)),
        false,
    );
    answer.or(go_on.map(|go_on| {
        if go_on {
            Answer::Back
        } else {
            Answer::AskToEnd(text.clone())
        }
    }))
}
