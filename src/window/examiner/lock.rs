//! Covering the examiner's pages. What is typed on them is kept, and work that is running goes on.
//!
//! It is not consulted while a session has the window, so it never locks in a trial. A session
//! counts as idle time, because it is not the examiner who is at the keys.

use eframe::egui::{Event, Ui};
use hanoi_core::micros::Micros;

use crate::actions::{Database, database, pin, preferences, protection, unlocking};
use crate::window::unlock_form::UnlockForm;

const MS_PER_MINUTE: i64 = 60_000;

pub(super) struct Lock {
    /// Present while the window is locked.
    form: Option<UnlockForm>,
    last_input_at: Option<Micros>,
}

impl Lock {
    /// A protected database has just been unlocked. One with only a PIN has not.
    pub(super) fn at_start(database: &Database) -> Self {
        let needs_pin = pin::is_set(database) && !protection::is_on(database);
        Self {
            form: needs_pin.then(UnlockForm::for_pin),
            last_input_at: None,
        }
    }

    pub(super) fn is_available(database: &Database) -> bool {
        protection::is_on(database) || pin::is_set(database)
    }

    pub(super) fn is_locked(&self) -> bool {
        self.form.is_some()
    }

    pub(super) fn lock(&mut self, database: &Database) {
        self.form = Some(if protection::is_on(database) {
            let examiner = unlocking::signed_in_examiner(database);
            UnlockForm::for_passphrase(database::path(database), examiner)
        } else {
            UnlockForm::for_pin()
        });
    }

    /// Call this once in each frame. The input that ends a long absence does not make up for it.
    pub(super) fn has_been_left(&mut self, ui: &Ui, database: &Database, now: Micros) -> bool {
        if self.is_locked() || !protection::is_on(database) {
            self.last_input_at = Some(now);
            return false;
        }
        let limit = Micros::from_ms(MS_PER_MINUTE * i64::from(preferences::idle_minutes(database)));
        let last_input_at = self.last_input_at.get_or_insert(now);
        if now - *last_input_at >= limit {
            return true;
        }
        if ui.input(|input| input.events.iter().any(is_by_hand)) {
            *last_input_at = now;
        }
        ui.request_repaint_after((*last_input_at + limit - now).to_duration());
        false
    }

    pub(super) fn warn_of_unsaved_work(&mut self) {
        if let Some(form) = &mut self.form {
            form.caution = Some("Something here is not finished. Unlock the window to close it.");
        }
    }

    /// Returns true when the window has just been unlocked.
    pub(super) fn show(&mut self, ui: &mut Ui, database: &mut Database) -> bool {
        let Some(form) = &mut self.form else {
            return false;
        };
        let Some(credentials) = form.show(ui) else {
            return false;
        };
        let outcome = if protection::is_on(database) {
            unlocking::sign_in(database, &credentials)
        } else {
            pin::unlock(database, &credentials.passphrase)
        };
        match outcome {
            Ok(()) => self.form = None,
            Err(error) => form.refuse(error),
        }
        !self.is_locked()
    }
}

fn is_by_hand(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { .. }
            | Event::Text(_)
            | Event::PointerMoved(_)
            | Event::PointerButton { .. }
            | Event::MouseWheel { .. }
            | Event::Touch { .. }
            | Event::AccessKitActionRequest(_)
    )
}
