//! The way from the participant's screen to the examiner's: a pause, a PIN, and the menu.

use eframe::egui;
use hanoi_core::micros::Micros;
use hanoi_core::session::{Command, ExaminerAction};

use super::controls::Controls;
use super::dialog::{Answer, Dialog};
use super::examiner_menu::needs_question;
use super::stage::Stage;
use super::{Purpose, SessionScreen};
use crate::actions::{Database, pin};

impl SessionScreen {
    /// If so, the way out takes the examiner's shortcut or corner, and the PIN if one is set.
    fn is_facing_participant(&self) -> bool {
        self.purpose == Purpose::Test && !self.live.session().plan().has_wooden_tower
    }

    /// Anyone can pause.
    pub(super) fn pause(&mut self, database: &Database, at: Micros) {
        if self.is_facing_participant() {
            self.pause_with(Dialog::Paused, database, at);
        } else {
            self.call_examiner(database, at);
        }
    }

    pub(super) fn call_examiner(&mut self, database: &Database, at: Micros) {
        if matches!(self.dialog, Some(Dialog::Paused)) {
            self.dialog = None;
        }
        if self.is_facing_participant() && pin::is_set(database) {
            self.pause_with(Dialog::pin(), database, at);
        } else {
            self.pause_with(Dialog::menu(), database, at);
            self.is_taken_back = self.is_over() || self.purpose == Purpose::Rehearsal;
        }
    }

    /// Stops the clock, and opens `dialog` unless another is open.
    fn pause_with(&mut self, dialog: Dialog, database: &Database, at: Micros) {
        self.controls = Controls::default();
        self.keypad.forget_first_key();
        self.dialog.get_or_insert(dialog);
        self.dispatch(database, Command::Pause, at);
    }

    /// Goes back to the dialog before this one, or else to the session.
    pub(super) fn close_dialog(&mut self, database: &Database, now: Micros) {
        match self.dialog.take() {
            Some(Dialog::Confirm { reason, .. }) => self.dialog = Some(Dialog::Menu { reason }),
            Some(Dialog::Pin { .. }) => self.dialog = Some(Dialog::Paused),
            _ if self.write_error.is_some() => self.dialog = Some(Dialog::Paused),
            // Whatever was typed is kept, as the reason for the pause.
            Some(Dialog::Menu { reason }) if !reason.trim().is_empty() => {
                self.intervene(database, ExaminerAction::Pause, &reason, now);
            }
            _ => {}
        }
    }

    pub(super) fn show_dialog(
        &mut self,
        ui: &egui::Ui,
        database: &Database,
        stage: &Stage<'_>,
        now: Micros,
    ) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let Some(answer) = dialog.show(ui, stage, self.live.session(), self.write_error.as_ref())
        else {
            return;
        };
        ui.request_repaint();
        match answer {
            Answer::Back => self.close_dialog(database, now),
            Answer::RetryWrite => self.write_error = self.live.retry(database).err(),
            Answer::Pin(typed) if pin::accepts(database, &typed) => {
                self.dialog = Some(Dialog::menu());
                self.is_taken_back = self.is_over();
            }
            Answer::Pin(_) => self.dialog = Some(Dialog::wrong_pin()),
            Answer::Intervene { action, reason } => self.intervene(database, action, &reason, now),
            Answer::Choose { action, reason } if needs_question(self.live.session(), action) => {
                self.dialog = Some(Dialog::Confirm { action, reason });
            }
            Answer::Choose { action, reason } => self.intervene(database, action, &reason, now),
            Answer::LeaveUnsaved => self.is_taken_back = true,
        }
    }

    /// An examiner who has the screen is asked at once what follows practice that was not passed.
    pub(super) fn ask_examiner_if_present(&mut self, database: &Database, now: Micros) {
        let session = self.live.session();
        let is_waiting = session.awaits_practice_decision() && session.teaching().is_none();
        if is_waiting && !self.is_facing_participant() && self.dialog.is_none() {
            self.pause_with(Dialog::menu(), database, now);
        }
    }

    /// A continued trial's clock waits until whoever has the screen is ready.
    pub(super) fn wait_if_continued(&mut self) {
        if !self.live.session().is_paused() {
            return;
        }
        self.dialog = Some(if self.live.session().is_wooden() {
            Dialog::menu()
        } else {
            Dialog::Paused
        });
    }

    fn intervene(
        &mut self,
        database: &Database,
        action: ExaminerAction,
        reason: &str,
        now: Micros,
    ) {
        // After a note the menu stays open, for another note or an action.
        self.dialog = match action {
            ExaminerAction::Note => Some(Dialog::menu()),
            _ => None,
        };
        let stored = self.live.intervene(database, action, reason, now);
        let stops_session = matches!(action, ExaminerAction::Abort | ExaminerAction::Postpone);
        self.is_taken_back = stops_session && stored.is_ok();
        self.show_stored(stored);
    }
}
