//! Presses, drags and keys on the board, turned into the same two commands.

use eframe::egui::{Pos2, Rect};

use super::signal::Signal;
use crate::platform::Stamp;
use crate::window::board::Geometry;
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::Peg;
use hanoi_core::session::{Command, Device};

/// A finger that slides off the screen is last seen this near to its edge.
const EDGE: f32 = 6.0;

/// The board as a thing to press.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) area: Rect,
    pub(super) geometry: Geometry,
    pub(super) has_tremor: bool,
}

impl Target {
    pub(super) fn peg_at(&self, pos: Pos2) -> Option<Peg> {
        self.geometry
            .peg_at(pos.x)
            .filter(|_| self.area.contains(pos))
    }

    /// Whether a pointer has gone further than a wobble.
    pub(super) fn has_travelled(&self, from: Pos2, to: Pos2) -> bool {
        let width = self.geometry.column_width();
        from.distance(to)
            >= if self.has_tremor {
                0.4 * width
            } else {
                (0.12 * width).clamp(24.0, 60.0)
            }
    }
}

/// A press that is still down.
#[derive(Clone, Copy)]
struct Grip {
    origin: Pos2,
    pointer: Option<Pos2>,
    left_its_column: bool,
    /// For a finger that is putting a disk down: on which peg, and when it landed. The move waits
    /// for it to leave, which a resting palm does not do.
    aim: Option<(Peg, Stamp)>,
}

#[derive(Default)]
pub(super) struct Gesture {
    grip: Option<Grip>,
}

impl Gesture {
    /// Where the lifted disk has been dragged to, or is waiting to be put down, if either.
    pub(super) fn dragged_to(&self, geometry: &Geometry) -> Option<Pos2> {
        let grip = self.grip?;
        grip.pointer
            .or(grip.aim.map(|(peg, _)| geometry.hovering(peg)))
    }

    pub(super) fn is_pressing(&self) -> bool {
        self.grip.is_some()
    }

    /// The move of a finger that has landed and not yet left, with its time. For when a time limit will not wait.
    pub(super) fn take_aimed_move(&mut self) -> Option<(Command, Micros)> {
        let (peg, stamp) = self
            .grip
            .take_if(|grip| grip.pointer.is_none() && grip.aim.is_some())?
            .aim?;
        Some((
            Command::Drop(Some(peg), stamp.input(Device::Touch)),
            stamp.at,
        ))
    }

    /// `held` is the peg of the disk that is lifted. A command comes with its time.
    pub(super) fn command(
        &mut self,
        signal: Signal,
        stamp: Stamp,
        target: &Target,
        held: Option<Peg>,
    ) -> Option<(Command, Micros)> {
        let lift_or_drop = |peg, device| {
            let input = stamp.input(device);
            if held.is_some() {
                Command::Drop(Some(peg), input)
            } else {
                Command::Lift(peg, input)
            }
        };
        self.grip = self.grip.filter(|_| held.is_some());
        let command = match signal {
            Signal::Digit(digit) => {
                let peg = Peg::at(digit - 1, target.geometry.pegs)?;
                self.grip = None;
                lift_or_drop(peg, Device::Keyboard)
            }
            Signal::Press(origin, device) => {
                let peg = target.peg_at(origin)?;
                let aim = (held.is_some() && device == Device::Touch).then_some((peg, stamp));
                self.grip = (held.is_none() || aim.is_some()).then_some(Grip {
                    origin,
                    pointer: None,
                    left_its_column: false,
                    aim,
                });
                aim.is_none().then(|| lift_or_drop(peg, device))?
            }
            Signal::Slide(pos) => {
                let grip = self.grip.as_mut()?;
                let travelled = target.has_travelled(grip.origin, pos);
                grip.pointer = (travelled || grip.pointer.is_some()).then_some(pos);
                grip.left_its_column |= travelled && target.peg_at(pos) != held;
                return None;
            }
            Signal::Withdraw => self
                .grip
                .take()?
                .aim
                .is_none()
                .then_some(Command::Withdraw)?,
            Signal::Release(pos, device) => {
                let grip = self.grip?;
                let travelled = target.has_travelled(grip.origin, pos);
                if let Some(aimed) = self.take_aimed_move().filter(|_| !travelled) {
                    return Some(aimed);
                }
                self.grip = None;
                let over = target
                    .peg_at(pos)
                    .filter(|_| device != Device::Touch || target.area.shrink(EDGE).contains(pos));
                let to = match (
                    travelled && over != held || grip.aim.is_some(),
                    grip.left_its_column,
                ) {
                    (true, _) => over,
                    (false, true) => held,
                    // A click, however shaky: the disk stays lifted.
                    (false, false) => return None,
                };
                Command::Drop(to, stamp.input(device))
            }
            _ => return None,
        };
        Some((command, stamp.at))
    }
}
