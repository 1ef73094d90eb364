//! Clicks, taps, drags and keys on the board, turned into the commands to lift and to drop.

use eframe::egui::{Pos2, Rect};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::Peg;
use hanoi_core::session::{Command, Device};

use super::user_input::UserInput;
use crate::platform::Stamp;
use crate::window::board::Geometry;

/// A finger that slides off the screen is last seen within this many points of its edge.
const SCREEN_EDGE: f32 = 6.0;

/// A command, with the time of the input that made it.
pub(super) struct TimedCommand {
    pub(super) command: Command,
    pub(super) at: Micros,
}

/// The part of the screen in which a press means a peg.
#[derive(Clone, Copy)]
pub(super) struct BoardTarget {
    pub(super) area: Rect,
    pub(super) geometry: Geometry,
    /// Set for a participant with a tremor: a repeated press within this time is ignored.
    pub(super) tremor_time: Option<Micros>,
}

impl BoardTarget {
    pub(super) fn peg_at(&self, position: Pos2) -> Option<Peg> {
        if !self.area.contains(position) {
            return None;
        }
        self.geometry.peg_at(position.x)
    }

    /// Whether a pointer has gone further than a wobble.
    pub(super) fn has_travelled(&self, from: Pos2, to: Pos2) -> bool {
        let column_width = self.geometry.column_width();
        let largest_wobble = if self.tremor_time.is_some() {
            0.4 * column_width
        } else {
            (0.12 * column_width).clamp(24.0, 60.0)
        };
        from.distance(to) >= largest_wobble
    }

    fn peg_at_release(&self, position: Pos2, device: Device) -> Option<Peg> {
        let is_at_edge = !self.area.shrink(SCREEN_EDGE).contains(position);
        if device == Device::Touch && is_at_edge {
            return None;
        }
        self.peg_at(position)
    }
}

/// A finger that has landed on a peg to put a piece down.
///
/// The move is timed from the landing, but is made only when the finger leaves. A resting palm
/// does not leave, and so makes no move.
#[derive(Clone, Copy)]
struct PendingDrop {
    peg: Peg,
    stamp: Stamp,
}

/// A press that is still down.
#[derive(Clone, Copy)]
struct HeldPress {
    origin: Pos2,
    /// Set from the moment at which the press becomes a drag.
    dragged_to: Option<Pos2>,
    has_left_its_column: bool,
    pending_drop: Option<PendingDrop>,
}

impl HeldPress {
    fn at(origin: Pos2) -> Self {
        Self {
            origin,
            dragged_to: None,
            has_left_its_column: false,
            pending_drop: None,
        }
    }
}

#[derive(Default)]
pub(super) struct Gesture {
    press: Option<HeldPress>,
}

impl Gesture {
    /// Where the lifted piece has been dragged to, or where it waits to be put down.
    pub(super) fn dragged_to(&self, geometry: &Geometry) -> Option<Pos2> {
        let press = self.press?;
        if press.dragged_to.is_some() {
            return press.dragged_to;
        }
        Some(geometry.hover_position(press.pending_drop?.peg))
    }

    pub(super) fn is_pressing(&self) -> bool {
        self.press.is_some()
    }

    /// Ends the press of a finger that has landed on a peg and stayed there, and returns its move.
    pub(super) fn take_pending_drop(&mut self) -> Option<TimedCommand> {
        let press = self.press?;
        let PendingDrop { peg, stamp } = press.pending_drop?;
        if press.dragged_to.is_some() {
            return None;
        }
        self.press = None;
        Some(TimedCommand {
            command: Command::Drop(Some(peg), stamp.input(Device::Touch)),
            at: stamp.at,
        })
    }

    /// `held_from` is the peg of the piece that is lifted, if one is.
    pub(super) fn command(
        &mut self,
        input: UserInput,
        stamp: Stamp,
        target: &BoardTarget,
        held_from: Option<Peg>,
    ) -> Option<TimedCommand> {
        if held_from.is_none() {
            self.press = None;
        }
        let command = match input {
            UserInput::Digit(digit) => {
                let peg = Peg::at(digit - 1, target.geometry.peg_count)?;
                self.press = None;
                match held_from {
                    Some(_) => Command::Drop(Some(peg), stamp.input(Device::Keyboard)),
                    None => Command::Lift(peg, stamp.input(Device::Keyboard)),
                }
            }
            UserInput::Press(position, device) => {
                let peg = target.peg_at(position)?;
                if held_from.is_some() {
                    self.press_to_drop(position, peg, device, stamp)?
                } else {
                    self.press = Some(HeldPress::at(position));
                    Command::Lift(peg, stamp.input(device))
                }
            }
            UserInput::Slide(position) => {
                self.slide(position, target, held_from);
                return None;
            }
            UserInput::CancelPress => self.cancel()?,
            UserInput::Release(position, device) => {
                return self.release(position, device, stamp, target, held_from);
            }
            _ => return None,
        };
        Some(TimedCommand {
            command,
            at: stamp.at,
        })
    }

    /// A mouse drops the piece at once. A finger drops it when it leaves the screen.
    fn press_to_drop(
        &mut self,
        position: Pos2,
        peg: Peg,
        device: Device,
        stamp: Stamp,
    ) -> Option<Command> {
        if device != Device::Touch {
            self.press = None;
            return Some(Command::Drop(Some(peg), stamp.input(device)));
        }
        self.press = Some(HeldPress {
            pending_drop: Some(PendingDrop { peg, stamp }),
            ..HeldPress::at(position)
        });
        None
    }

    fn slide(&mut self, position: Pos2, target: &BoardTarget, held_from: Option<Peg>) {
        let Some(press) = &mut self.press else {
            return;
        };
        let has_travelled = target.has_travelled(press.origin, position);
        if has_travelled || press.dragged_to.is_some() {
            press.dragged_to = Some(position);
        }
        if has_travelled && target.peg_at(position) != held_from {
            press.has_left_its_column = true;
        }
    }

    /// A cancelled press that lifted a piece is undone. One that was to drop it leaves it lifted.
    fn cancel(&mut self) -> Option<Command> {
        let press = self.press.take()?;
        match press.pending_drop {
            Some(_) => None,
            None => Some(Command::CancelLift),
        }
    }

    fn release(
        &mut self,
        position: Pos2,
        device: Device,
        stamp: Stamp,
        target: &BoardTarget,
        held_from: Option<Peg>,
    ) -> Option<TimedCommand> {
        let press = self.press?;
        let has_travelled = target.has_travelled(press.origin, position);
        let pending_drop = self.take_pending_drop();
        self.press = None;
        if pending_drop.is_some() && !has_travelled {
            return pending_drop;
        }

        let peg_under = target.peg_at_release(position, device);
        let was_dragged_away = has_travelled && peg_under != held_from;
        let to = if was_dragged_away || press.pending_drop.is_some() {
            peg_under
        } else if press.has_left_its_column {
            held_from
        } else {
            // This was a click, however shaky, so the piece stays lifted.
            return None;
        };
        Some(TimedCommand {
            command: Command::Drop(to, stamp.input(device)),
            at: stamp.at,
        })
    }
}
