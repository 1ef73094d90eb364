//! Which contact with a touchscreen is the finger that is meant.
//!
//! The window is not told a contact's size. So a palm is known by landing in several places at
//! once, or by lying still while something else taps.

use eframe::egui::{Pos2, TouchId, TouchPhase};

use super::signal::Signal;
use hanoi_core::micros::Micros;
use hanoi_core::session::Device;

const AT_ONCE: Micros = Micros::from_ms(80);
const RESTING_AFTER: Micros = Micros::from_ms(800);
/// A resting hand creeps by less than this many points.
const CREEP: f32 = 30.0;

#[derive(Default)]
pub(super) struct Fingers {
    /// The one that counts, and where and when it last came to rest.
    finger: Option<(TouchId, Pos2, Micros)>,
    /// The contact that landed last, while it is down.
    latest: Option<(TouchId, Micros)>,
}

impl Fingers {
    /// `is_busy`: the finger that counts has lifted a disk, or is putting one down.
    pub(super) fn interpret(
        &mut self,
        id: TouchId,
        phase: TouchPhase,
        pos: Pos2,
        at: Micros,
        is_busy: bool,
    ) -> Vec<Signal> {
        if phase == TouchPhase::Start {
            let is_palm = self
                .latest
                .replace((id, at))
                .is_some_and(|(_, landed)| at - landed < AT_ONCE);
            let is_resting = self
                .finger
                .is_some_and(|(.., since)| at - since >= RESTING_AFTER);
            if self.finger.is_some() && is_busy && !is_palm && !is_resting {
                return vec![Signal::ExtraContact];
            }
            let withdrawn =
                std::mem::replace(&mut self.finger, (!is_palm).then_some((id, pos, at)))
                    .map(|_| Signal::Withdraw);
            return withdrawn
                .into_iter()
                .chain([if is_palm {
                    Signal::ExtraContact
                } else {
                    Signal::Press(pos, Device::Touch)
                }])
                .collect();
        }
        self.latest
            .take_if(|(latest, _)| *latest == id && phase != TouchPhase::Move);
        let Some(finger) = self.finger.as_mut().filter(|(finger, ..)| *finger == id) else {
            return Vec::new();
        };
        if phase == TouchPhase::Move {
            if finger.1.distance(pos) > CREEP {
                *finger = (id, pos, at);
            }
            return vec![Signal::Slide(pos)];
        }
        self.finger = None;
        // The system cancels a contact that it finds to be a palm.
        vec![if phase == TouchPhase::End {
            Signal::Release(pos, Device::Touch)
        } else {
            Signal::Withdraw
        }]
    }
}
