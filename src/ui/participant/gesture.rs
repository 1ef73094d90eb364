//! Presses, drags and keys on the board, turned into the same two commands.

use eframe::egui::{Pos2, Rect};

use super::signal::Signal;
use crate::devices::Stamp;
use crate::puzzle::Peg;
use crate::session::{Command, Device};
use crate::ui::board::Geometry;

/// The board as a thing to press.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) area: Rect,
    pub(super) geometry: Geometry,
}

impl Target {
    pub(super) fn peg_at(&self, pos: Pos2) -> Option<Peg> {
        self.geometry.peg_at(pos.x).filter(|_| self.area.contains(pos))
    }

    /// A pointer that has moved less than this has only wobbled.
    fn least_travel(&self) -> f32 {
        (0.12 * self.geometry.column_width()).clamp(24.0, 60.0)
    }
}

/// The press that lifted a disk, while it is still down.
#[derive(Clone, Copy)]
struct Grip {
    origin: Pos2,
    pointer: Option<Pos2>,
    left_its_column: bool,
}

#[derive(Default)]
pub(super) struct Gesture {
    grip: Option<Grip>,
}

impl Gesture {
    /// Where the lifted disk has been dragged to, if it has.
    pub(super) fn dragged_to(&self) -> Option<Pos2> {
        self.grip?.pointer
    }

    /// `held` is the peg of the disk that is lifted.
    pub(super) fn command(
        &mut self,
        signal: Signal,
        stamp: Stamp,
        target: &Target,
        held: Option<Peg>,
    ) -> Option<Command> {
        let lift_or_drop = |peg, device| {
            let input = stamp.input(device);
            if held.is_some() { Command::Drop(Some(peg), input) } else { Command::Lift(peg, input) }
        };
        self.grip = self.grip.filter(|_| held.is_some());
        match signal {
            Signal::Digit(digit) => {
                let peg = Peg::at(digit - 1, target.geometry.pegs)?;
                self.grip = None;
                Some(lift_or_drop(peg, Device::Keyboard))
            }
            Signal::Press(origin, device) => {
                let peg = target.peg_at(origin)?;
                self.grip = held.is_none().then_some(Grip { origin, pointer: None, left_its_column: false });
                Some(lift_or_drop(peg, device))
            }
            Signal::Slide(pos) => {
                let grip = self.grip.as_mut()?;
                let travelled = grip.origin.distance(pos) >= target.least_travel();
                grip.pointer = (travelled || grip.pointer.is_some()).then_some(pos);
                grip.left_its_column |= travelled && target.peg_at(pos) != held;
                None
            }
            Signal::Release(pos, device) => {
                let grip = self.grip.take()?;
                let over = pos.and_then(|pos| target.peg_at(pos));
                let travelled = pos.is_none_or(|pos| grip.origin.distance(pos) >= target.least_travel());
                let to = match (travelled && over != held, grip.left_its_column) {
                    (true, _) => over,
                    (false, true) => held,
                    // A click, however shaky: the disk stays lifted.
                    (false, false) => return None,
                };
                Some(Command::Drop(to, stamp.input(device)))
            }
            _ => None,
        }
    }
}
