//! The examiner's menu of a pause, for a session that is on a tablet and not on this screen.

use eframe::egui::Ui;
use hanoi_core::session::{ExaminerAction, Session};

use super::dialog::Answer;
use super::examiner_menu;
use crate::window::board::Style;

#[derive(Default)]
pub(in crate::window) struct TabletMenu {
    reason: String,
    unconfirmed: Option<ExaminerAction>,
}

pub(in crate::window) enum MenuChoice {
    GoOn,
    Act {
        action: ExaminerAction,
        reason: String,
    },
}

impl TabletMenu {
    pub(in crate::window) fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<MenuChoice> {
        let answer = match self.unconfirmed {
            Some(action) => examiner_menu::show_question(ui, session, action, &self.reason),
            None => examiner_menu::show(ui, Style::default(), session, &mut self.reason),
        };
        match answer? {
            Answer::Choose { action, .. } if examiner_menu::needs_question(session, action) => {
                self.unconfirmed = Some(action);
                None
            }
            Answer::Choose { action, reason } | Answer::Intervene { action, reason } => {
                *self = Self::default();
                Some(MenuChoice::Act { action, reason })
            }
            _ => match self.unconfirmed.take() {
                Some(_) => None,
                None => Some(MenuChoice::GoOn),
            },
        }
    }
}
