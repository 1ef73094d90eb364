//! Deciding which contact with a touchscreen is the finger that is meant.
//!
//! The window is not told a contact's size. So a palm is recognised by landing in several places
//! at once, or by lying still while something else taps.

use eframe::egui::{Pos2, TouchId, TouchPhase};
use hanoi_core::micros::Micros;
use hanoi_core::session::Device;

use super::user_input::{Touch, UserInput};

/// Contacts that land closer together than this are parts of one palm.
const SIMULTANEOUS: Micros = Micros::from_ms(80);
const RESTING_AFTER: Micros = Micros::from_ms(800);
/// A resting hand drifts by less than this many points.
const RESTING_DRIFT: f32 = 30.0;

#[derive(Clone, Copy)]
struct Contact {
    id: TouchId,
    position: Pos2,
    /// Since when it has been at `position`.
    since: Micros,
}

#[derive(Default)]
pub(super) struct PalmFilter {
    /// The contact that counts.
    finger: Option<Contact>,
    /// The contact that landed last, for as long as it is down.
    latest: Option<Contact>,
}

impl PalmFilter {
    /// `is_moving_piece` says that the finger has lifted a piece, or is putting one down.
    pub(super) fn interpret(
        &mut self,
        touch: Touch,
        at: Micros,
        is_moving_piece: bool,
    ) -> Vec<UserInput> {
        let contact = Contact {
            id: touch.id,
            position: touch.position,
            since: at,
        };
        match touch.phase {
            TouchPhase::Start => self.land(contact, is_moving_piece),
            TouchPhase::Move => self.slide(contact),
            TouchPhase::End => {
                self.leave(touch.id, UserInput::Release(touch.position, Device::Touch))
            }
            // Only Wayland cancels a contact, as it may for a palm. Elsewhere it just ends.
            TouchPhase::Cancel => self.leave(touch.id, UserInput::CancelPress),
        }
    }

    fn land(&mut self, contact: Contact, is_moving_piece: bool) -> Vec<UserInput> {
        let now = contact.since;
        let previous = self.latest.replace(contact);
        let is_palm = previous.is_some_and(|previous| now - previous.since < SIMULTANEOUS);

        let mut inputs = Vec::new();
        if let Some(finger) = self.finger {
            let is_resting = now - finger.since >= RESTING_AFTER;
            if is_moving_piece && !is_palm && !is_resting {
                return vec![UserInput::ExtraContact];
            }
            self.finger = None;
            inputs.push(UserInput::CancelPress);
        }
        if is_palm {
            inputs.push(UserInput::ExtraContact);
        } else {
            self.finger = Some(contact);
            inputs.push(UserInput::Press(contact.position, Device::Touch));
        }
        inputs
    }

    fn slide(&mut self, contact: Contact) -> Vec<UserInput> {
        let Some(finger) = self.finger.filter(|finger| finger.id == contact.id) else {
            return Vec::new();
        };
        if finger.position.distance(contact.position) > RESTING_DRIFT {
            self.finger = Some(contact);
        }
        vec![UserInput::Slide(contact.position)]
    }

    /// Forgets a contact. `ending` is passed on only if that contact was the finger.
    fn leave(&mut self, id: TouchId, ending: UserInput) -> Vec<UserInput> {
        self.latest.take_if(|latest| latest.id == id);
        match self.finger.take_if(|finger| finger.id == id) {
            Some(_) => vec![ending],
            None => Vec::new(),
        }
    }
}
