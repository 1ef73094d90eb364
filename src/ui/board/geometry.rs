//! Where the pegs and disks of a board lie. Everything follows from the rectangle that it fills.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::puzzle::{Disk, Peg, State};

/// Boards of up to this many disks share one disk height, so that problems look alike.
const USUAL_DISKS: u8 = 5;
/// In disk heights: the peg above a full tower, then the room in which a lifted disk hovers.
const PEG_TIP: f32 = 0.45;
const HOVER_ROOM: f32 = 1.45;
const BASE_THICKNESS: f32 = 0.32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) struct Geometry {
    /// One equal column per peg, down to the underside of the base.
    pub(in crate::ui) rect: Rect,
    pub(in crate::ui) pegs: u8,
    disks: u8,
    disk_height: f32,
    /// As seen from across the table.
    mirrored: bool,
}

impl Geometry {
    /// With room above the pegs for a lifted disk.
    pub(in crate::ui) fn playable(rect: Rect, pegs: u8, disks: u8) -> Self {
        Self::new(rect, pegs, disks, HOVER_ROOM)
    }

    pub(in crate::ui) fn picture(rect: Rect, pegs: u8, disks: u8) -> Self {
        Self::new(rect, pegs, disks, 0.0)
    }

    fn new(rect: Rect, pegs: u8, disks: u8, room_above: f32) -> Self {
        let heights = f32::from(disks.max(USUAL_DISKS)) + PEG_TIP + BASE_THICKNESS + room_above;
        let disk_height = (rect.height() / heights).min(rect.width() / (7.0 + 2.9 * f32::from(pegs)));
        Self { rect, pegs, disks, disk_height, mirrored: false }
    }

    pub(in crate::ui) fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    fn reflected(&self, x: f32) -> f32 {
        if self.mirrored { self.rect.left() + self.rect.right() - x } else { x }
    }

    pub(in crate::ui) fn column_width(&self) -> f32 {
        self.rect.width() / f32::from(self.pegs)
    }

    pub(in crate::ui) fn peg_x(&self, peg: Peg) -> f32 {
        self.reflected(self.rect.left() + self.column_width() * (peg.index() as f32 + 0.5))
    }

    /// The peg whose column this x lies in.
    pub(in crate::ui) fn peg_at(&self, x: f32) -> Option<Peg> {
        let column = ((self.reflected(x) - self.rect.left()) / self.column_width()) as usize;
        Peg::at(column.min(usize::from(self.pegs) - 1), self.pegs).filter(|_| self.rect.x_range().contains(x))
    }

    pub(super) fn base(&self) -> Rect {
        let top = self.rect.bottom() - BASE_THICKNESS * self.disk_height;
        self.rect.with_min_y(top).shrink2(vec2(0.03 * self.column_width(), 0.0))
    }

    fn height_at(&self, level: f32) -> f32 {
        self.base().top() - level * self.disk_height
    }

    pub(super) fn peg_rect(&self, peg: Peg) -> Rect {
        let (x, half_width) = (self.peg_x(peg), (0.022 * self.column_width()).max(1.5));
        let top = self.height_at(f32::from(self.disks.max(USUAL_DISKS)) + PEG_TIP);
        Rect::from_x_y_ranges(x - half_width..=x + half_width, top..=self.base().center().y)
    }

    pub(super) fn disk_size(&self, disk: Disk) -> Vec2 {
        let share = f32::from(disk - 1) / f32::from(self.disks.max(4) - 1);
        vec2(self.column_width() * (0.26 + 0.62 * share), 0.94 * self.disk_height)
    }

    pub(in crate::ui) fn resting(&self, state: State, disk: Disk) -> Pos2 {
        pos2(self.peg_x(state.peg_of(disk)), self.height_at(state.level_of(disk) as f32 + 0.5))
    }

    /// Clear of the peg's tip.
    pub(in crate::ui) fn hovering(&self, peg: Peg) -> Pos2 {
        pos2(self.peg_x(peg), self.peg_rect(peg).top() - 0.85 * self.disk_height)
    }
}
