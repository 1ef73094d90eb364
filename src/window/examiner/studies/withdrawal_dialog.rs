//! Recording that someone has left the study, correcting that, or taking it back.

use eframe::egui::Ui;

use crate::actions::{Database, withdrawals};
use crate::error::Error;
use crate::platform::wall_time;
use crate::research::outcomes::Member;
use crate::research::study::{Participant, ParticipantId};
use crate::window::kit::{self, Button, Dialog, Field};

pub(super) struct WithdrawalDialog {
    participant: Participant,
    has_withdrawn: bool,
    day: String,
    reason: String,
    error: Option<Error>,
}

enum Action {
    Save,
    TakeBack,
}

impl WithdrawalDialog {
    pub(super) fn new(member: &Member) -> Self {
        let withdrawal = member.answers.withdrawal();
        let day = withdrawal
            .as_ref()
            .map_or(wall_time().date_naive(), |known| known.day);
        Self {
            participant: member.participant.clone(),
            has_withdrawn: withdrawal.is_some(),
            day: day.to_string(),
            reason: withdrawal.map(|known| known.reason).unwrap_or_default(),
            error: None,
        }
    }

    pub(super) fn participant_id(&self) -> ParticipantId {
        self.participant.id
    }

    /// Returns true when it should close. It stays open if saving fails.
    pub(super) fn show(&mut self, ui: &Ui, database: &Database) -> bool {
        let title = format!("Withdrawal of {}", self.participant.code);
        let mut dialog = Dialog::new(title).error(self.error.as_ref());
        if self.has_withdrawn {
            dialog = dialog.button(Action::TakeBack, "Take it back");
        }
        let response = dialog
            .button(Action::Save, Button::primary("Save"))
            .show(ui, |ui| self.show_fields(ui));
        let saved = match response.pressed {
            Some(Action::Save) => {
                withdrawals::withdraw(database, &self.participant, &self.day, &self.reason)
            }
            Some(Action::TakeBack) => withdrawals::take_back(database, &self.participant),
            None => return response.cancelled,
        };
        self.error = saved.err();
        self.error.is_none()
    }

    fn show_fields(&mut self, ui: &mut Ui) {
        kit::paragraph(
            ui,
            "No further visit will be due. Their sessions stay in the results. If they want their \
             data removed, erase them under Participants.",
        );
        Field::new("Day")
            .placeholder("year-month-day")
            .text(ui, &mut self.day);
        Field::new("Reason")
            .placeholder("such as: moved away")
            .hint("The study's report counts equal reasons and prints them, so name nobody.")
            .text(ui, &mut self.reason);
    }
}
