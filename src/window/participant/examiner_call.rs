//! The way from the participant's screen to the examiner: a pause, a gesture, a PIN, and the menu.

use eframe::egui;

use super::Sitting;
use super::controls::Controls;
use super::dialog::{Answer, Dialog};
use super::stage::Stage;
use crate::store::Store;
use hanoi_core::micros::Micros;
use hanoi_core::session::{Action, Command};

impl Sitting {
    /// Whether a participant has the screen, so that the way out takes the examiner's gesture and PIN.
    fn is_guarded(&self) -> bool {
        !self.is_rehearsal && !self.live.session().plan().wooden
    }

    /// What anyone can do.
    pub(super) fn pause(&mut self, store: &Store, at: Micros) {
        if !self.is_guarded() {
            return self.call_examiner(store, at);
        }
        self.stop_for(Dialog::Paused, store, at);
    }

    /// What takes the examiner's gesture.
    pub(super) fn call_examiner(&mut self, store: &Store, at: Micros) {
        self.dialog
            .take_if(|dialog| matches!(dialog, Dialog::Paused));
        if self.is_guarded() && store.has_pin() {
            self.stop_for(
                Dialog::Pin {
                    typed: String::new(),
                    was_wrong: false,
                },
                store,
                at,
            );
        } else {
            self.stop_for(Dialog::menu(), store, at);
            self.left = self.is_over() || self.is_rehearsal;
        }
    }

    fn stop_for(&mut self, dialog: Dialog, store: &Store, at: Micros) {
        self.controls = Controls::default();
        self.keypad.forget_first_key();
        self.dialog.get_or_insert(dialog);
        self.dispatch(store, Command::Pause, at);
    }

    pub(super) fn step_back(&mut self, store: &Store, now: Micros) {
        match self.dialog.take() {
            Some(Dialog::ConfirmEnd { reason }) => {
                self.dialog = Some(Dialog::Menu { text: reason })
            }
            Some(Dialog::Pin { .. }) => self.dialog = Some(Dialog::Paused),
            _ if self.fault.is_some() => self.dialog = Some(Dialog::Paused),
            // Whatever was typed is kept, as the reason for the pause.
            Some(Dialog::Menu { text }) if !text.trim().is_empty() => {
                self.act(store, Action::Pause, &text, now)
            }
            _ => {}
        }
    }

    pub(super) fn show_dialog(
        &mut self,
        ctx: &egui::Context,
        store: &Store,
        stage: &Stage<'_>,
        now: Micros,
    ) {
        let Some(answer) = self
            .dialog
            .as_mut()
            .and_then(|dialog| dialog.show(ctx, stage, self.live.session(), self.fault.as_ref()))
        else {
            return;
        };
        ctx.request_repaint();
        match answer {
            Answer::Back => self.step_back(store, now),
            Answer::Retry => self.fault = self.live.retry(store).err(),
            Answer::Pin(typed) if store.accepts_pin(&typed) => {
                (self.dialog, self.left) = (Some(Dialog::menu()), self.is_over())
            }
            Answer::Pin(_) => {
                self.dialog = Some(Dialog::Pin {
                    typed: String::new(),
                    was_wrong: true,
                })
            }
            Answer::Act(action, text) => self.act(store, action, &text, now),
            Answer::AskToEnd(reason) => self.dialog = Some(Dialog::ConfirmEnd { reason }),
            Answer::Leave => self.left = true,
        }
    }

    fn act(&mut self, store: &Store, action: Action, text: &str, now: Micros) {
        self.dialog = (action == Action::Note).then(Dialog::menu);
        let stored = self.live.intervene(store, action, text, now);
        self.left = action == Action::Abort && stored.is_ok();
        self.follow(stored);
    }
}
