//! The textbook recursion, which moves a tower by way of one spare peg.

use crate::puzzle::{Leg, Move, Peg, Piece};

/// The transfer of `height` disks of consecutive sizes, of which `top` is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tower {
    pub top: Piece,
    pub height: u8,
    pub from: Peg,
    pub to: Peg,
    pub spare: Peg,
}

impl Tower {
    /// The three parts of the transfer, or None if there are no disks.
    pub fn split(self) -> Option<[Leg; 3]> {
        let height = self.height.checked_sub(1)?;
        let clear_the_way = Self {
            height,
            to: self.spare,
            spare: self.to,
            ..self
        };
        let move_bottom_disk = Move::new(self.top + height, self.from, self.to);
        let bring_back = Self {
            height,
            from: self.spare,
            spare: self.from,
            ..self
        };
        Some([
            Leg::Tower(clear_the_way),
            Leg::Move(move_bottom_disk),
            Leg::Tower(bring_back),
        ])
    }

    pub(in crate::puzzle) fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    pub(in crate::puzzle) fn move_count(self) -> u64 {
        // With 64 disks the count fits in a `u64`, but the power of two does not.
        ((1u128 << self.height) - 1) as u64
    }
}
