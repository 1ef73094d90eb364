//! The screen of a locked window, which asks for a passphrase, the recovery key or the PIN.

use std::mem;
use std::path::Path;

use eframe::egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::kit::{self, Button, ButtonRow, Card, Field, Notice};
use super::theme::{self, text_size};
use crate::actions::unlocking::{self, Credentials};
use crate::error::{Error, ProtectionError};

const WIDTH: f32 = 460.0;
/// The share of the window's height that is left empty above the form.
const SPACE_ABOVE: f32 = 0.14;

#[derive(Clone, Copy, PartialEq)]
enum Secret {
    Passphrase,
    RecoveryKey,
    Pin,
}

enum Action {
    Unlock,
    AskFor(Secret),
}

pub(super) struct UnlockForm {
    secret: Secret,
    examiners: Vec<String>,
    examiner: String,
    typed: String,
    error: Option<Error>,
    /// Something that whoever is at the locked window should know.
    pub(super) caution: Option<&'static str>,
}

impl UnlockForm {
    pub(super) fn for_pin() -> Self {
        Self {
            secret: Secret::Pin,
            examiners: Vec::new(),
            examiner: String::new(),
            typed: String::new(),
            error: None,
            caution: None,
        }
    }

    /// `last_examiner` is chosen to begin with.
    pub(super) fn for_passphrase(database_path: &Path, last_examiner: Option<&str>) -> Self {
        let examiners = unlocking::examiner_names(database_path);
        let last = examiners
            .iter()
            .find(|name| Some(name.as_str()) == last_examiner);
        let Some(examiner) = last.or(examiners.first()).cloned() else {
            return Self {
                secret: Secret::RecoveryKey,
                caution: Some(
                    "No passphrase can be checked: the key file beside the database is missing \
                     or damaged. Put it back, or use the recovery key.",
                ),
                ..Self::for_pin()
            };
        };
        Self {
            secret: Secret::Passphrase,
            examiners,
            examiner,
            ..Self::for_pin()
        }
    }

    pub(super) fn refuse(&mut self, error: Error) {
        self.error = Some(match error {
            // With a digit missing, a key has been tried as a passphrase.
            Error::Protection(ProtectionError::WrongPassphrase { path })
                if self.secret == Secret::RecoveryKey =>
            {
                ProtectionError::WrongRecoveryKey { path }.into()
            }
            error => error,
        });
    }

    /// Returns what was typed, when it is handed in.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Credentials> {
        let space_above = SPACE_ABOVE * ui.available_height();
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(space_above);
            ui.vertical_centered(|ui| {
                ui.set_max_width(WIDTH);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    Card::new().show(ui, |ui| self.show_card(ui))
                })
            })
        });
        let action = shown.inner.inner.inner?;
        ui.request_repaint();
        self.error = None;
        match action {
            Action::Unlock => Some(self.take_credentials()),
            Action::AskFor(secret) => {
                self.secret = secret;
                self.typed.clear();
                None
            }
        }
    }

    fn take_credentials(&mut self) -> Credentials {
        match self.secret {
            // It is long, and stays in sight so that one wrong digit can be put right.
            Secret::RecoveryKey => Credentials {
                name: None,
                passphrase: self.typed.clone(),
            },
            Secret::Passphrase | Secret::Pin => Credentials {
                name: Some(self.examiner.clone()),
                passphrase: mem::take(&mut self.typed),
            },
        }
    }

    fn show_card(&mut self, ui: &mut Ui) -> Option<Action> {
        ui.label(RichText::new("Hanoi Lab is locked").font(theme::strong(text_size::PAGE_TITLE)));
        if let Some(caution) = self.caution {
            Notice::caution(caution).show(ui);
        }
        let field = match self.secret {
            Secret::Pin => Field::new("Examiner's PIN").password(ui, &mut self.typed),
            Secret::Passphrase => {
                let names = self.examiners.iter().map(|name| (name.clone(), name));
                Field::new("Examiner").choice(ui, &mut self.examiner, names);
                Field::new("Passphrase").password(ui, &mut self.typed)
            }
            Secret::RecoveryKey => Field::new("Recovery key")
                .hint("Then choose a new passphrase, under Settings.")
                .text(ui, &mut self.typed),
        };
        kit::forget_history(&field);
        let was_entered = kit::keep_focus_until_enter(ui, &field);
        kit::show_error(ui, self.error.as_ref());
        kit::gap(ui);
        let can_unlock = !self.typed.is_empty();
        let pressed = self.buttons(can_unlock).show_at_right(ui);
        if was_entered && can_unlock {
            return Some(Action::Unlock);
        }
        pressed
    }

    fn buttons(&self, can_unlock: bool) -> ButtonRow<Action> {
        let row = ButtonRow::new();
        let row = match self.secret {
            Secret::Passphrase => {
                row.button(Action::AskFor(Secret::RecoveryKey), "Use the recovery key")
            }
            Secret::RecoveryKey if !self.examiners.is_empty() => {
                row.button(Action::AskFor(Secret::Passphrase), "Use a passphrase")
            }
            Secret::RecoveryKey | Secret::Pin => row,
        };
        row.button(
            Action::Unlock,
            Button::primary("Unlock").enabled(can_unlock),
        )
    }
}
