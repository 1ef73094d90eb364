//! What the examiner is asked while a participant has the screen. The board is hidden meanwhile.

use eframe::egui::{self, Align, Layout, RichText};

use crate::error::Error;
use crate::ui::theme;
use crate::ui::widgets::{self, Tone};

pub(super) enum Dialog {
    Leave,
    /// Its safe button lies where the first question's other one was, so no double click ends a session.
    ConfirmEnd,
    WriteFailed(Error),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    GoOn,
    Leave,
}

impl Dialog {
    pub(super) fn show(&self, ctx: &egui::Context, session_over: bool) -> Option<Answer> {
        let (title, body, go_on, leave) = match self {
            Self::Leave if session_over => {
                ("The session is over", "Everything is saved. Leave the participant's screen?", "Stay here", "Leave")
            }
            Self::Leave => (
                "Paused for the examiner",
                "The clock is stopped, and every move so far is saved. If you end the session now, it is kept and marked as aborted.",
                "Continue the session",
                "End the session",
            ),
            Self::ConfirmEnd => (
                "End this session for good?",
                "It cannot be taken up again, and the examiner's window shows everyone's results. Only the examiner should end it.",
                "No, go back",
                "Yes, end the session",
            ),
            Self::WriteFailed(_) => (
                "Examiner needed: the session cannot be saved",
                "The clock is stopped, and all before the last action is saved. Put the cause right and try again, and nothing is lost.",
                "Try again",
                "Leave without the last action",
            ),
        };
        let modal =
            egui::Modal::new(ctx.viewport_id().0.with("examiner")).backdrop_color(egui::Color32::from_black_alpha(60));
        let answer = modal.frame(widgets::card_frame().inner_margin(28)).show(ctx, |ui| {
            ui.set_width(520.0);
            ui.label(RichText::new(title).font(theme::strong(21.0)));
            ui.add_space(4.0);
            if let Self::WriteFailed(error) = self {
                widgets::notice(ui, Tone::Bad, &error.to_string());
            }
            ui.label(body);
            ui.add_space(14.0);
            let across = if matches!(self, Self::ConfirmEnd) { Layout::right_to_left } else { Layout::left_to_right };
            let buttons =
                ui.allocate_ui_with_layout([ui.available_width(), 40.0].into(), across(Align::Center), |ui| {
                    let go_on = widgets::primary_button(ui, go_on, true).clicked().then_some(Answer::GoOn);
                    let far_end = ui.with_layout(
                        Layout::top_down(if ui.layout().prefer_right_to_left() { Align::Min } else { Align::Max }),
                        |ui| widgets::large_button(ui, leave),
                    );
                    go_on.or(far_end.inner.clicked().then_some(Answer::Leave))
                });
            buttons.inner
        });
        answer.inner
    }
}
