//! Where the pegs and disks of a board lie. Everything follows from the rectangle that it fills.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use hanoi_core::puzzle::{Peg, Piece, State};

/// Boards of up to this many disks share one disk height, so that problems look alike.
const USUAL_DISKS: u8 = 5;
/// In disk heights: the peg above a full tower, then the room in which a lifted disk hovers.
const PEG_TIP: f32 = 0.45;
const HOVER_ROOM: f32 = 1.45;
const BASE_THICKNESS: f32 = 0.32;

/// Animals are fewer, and taller.
const USUAL_ANIMALS: u8 = 3;

/// How a board is to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::window) struct Style {
    /// As seen from across the table.
    pub(in crate::window) mirrored: bool,
    pub(in crate::window) animals: bool,
    pub(in crate::window) numbered: bool,
    pub(in crate::window) high_contrast: bool,
    /// Disks jump to their places, and do not glide.
    pub(in crate::window) still: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct Geometry {
    /// One equal column per peg, down to the underside of the base.
    pub(in crate::window) rect: Rect,
    pub(in crate::window) pegs: u8,
    disks: u8,
    /// In disk heights.
    room_above: f32,
    pub(super) disk_height: f32,
    pub(super) style: Style,
}

impl Geometry {
    /// With room above the pegs for a lifted disk.
    pub(in crate::window) fn playable(rect: Rect, pegs: u8, disks: u8) -> Self {
        Self {
            room_above: HOVER_ROOM,
            ..Self::picture(rect, pegs, disks)
        }
        .styled(Style::default())
    }

    pub(in crate::window) fn picture(rect: Rect, pegs: u8, disks: u8) -> Self {
        Self {
            rect,
            pegs,
            disks,
            room_above: 0.0,
            disk_height: 0.0,
            style: Style::default(),
        }
        .styled(Style::default())
    }

    pub(in crate::window) fn styled(mut self, style: Style) -> Self {
        self.style = style;
        let tallest = if style.animals {
            0.8 * self.column_width() / Self::animal_width(self.levels())
        } else {
            self.rect.width() / (7.0 + 2.9 * f32::from(self.pegs))
        };
        let heights = f32::from(self.levels()) + PEG_TIP + self.base_thickness() + self.room_above;
        Self {
            disk_height: (self.rect.height() / heights).min(tallest),
            ..self
        }
    }

    pub(super) fn levels(&self) -> u8 {
        self.disks.max(if self.style.animals {
            USUAL_ANIMALS
        } else {
            USUAL_DISKS
        })
    }

    fn base_thickness(&self) -> f32 {
        if self.style.animals {
            2.0 * BASE_THICKNESS
        } else {
            BASE_THICKNESS
        }
    }

    /// In disk heights.
    fn animal_width(disk: Piece) -> f32 {
        0.45 + 0.8 * f32::from(disk)
    }

    fn reflected(&self, x: f32) -> f32 {
        if self.style.mirrored {
            self.rect.left() + self.rect.right() - x
        } else {
            x
        }
    }

    pub(in crate::window) fn column_width(&self) -> f32 {
        self.rect.width() / f32::from(self.pegs)
    }

    pub(in crate::window) fn peg_x(&self, peg: Peg) -> f32 {
        self.reflected(self.rect.left() + self.column_width() * (peg.index() as f32 + 0.5))
    }

    /// The peg whose column this x lies in.
    pub(in crate::window) fn peg_at(&self, x: f32) -> Option<Peg> {
        let column = ((self.reflected(x) - self.rect.left()) / self.column_width()) as usize;
        Peg::at(column.min(usize::from(self.pegs) - 1), self.pegs)
            .filter(|_| self.rect.x_range().contains(x))
    }

    pub(super) fn base(&self) -> Rect {
        let top = self.rect.bottom() - self.base_thickness() * self.disk_height;
        self.rect
            .with_min_y(top)
            .shrink2(vec2(0.03 * self.column_width(), 0.0))
    }

    fn height_at(&self, level: f32) -> f32 {
        self.base().top() - level * self.disk_height
    }

    pub(super) fn peg_rect(&self, peg: Peg) -> Rect {
        let (x, half_width) = (self.peg_x(peg), (0.022 * self.column_width()).max(1.5));
        let top = self.height_at(f32::from(self.levels()) + PEG_TIP);
        Rect::from_x_y_ranges(
            x - half_width..=x + half_width,
            top..=self.base().center().y,
        )
    }

    pub(super) fn disk_size(&self, disk: Piece) -> Vec2 {
        if self.style.animals {
            return vec2(Self::animal_width(disk), 1.0) * self.disk_height;
        }
        let share = f32::from(disk - 1) / f32::from(self.disks.max(4) - 1);
        vec2(
            self.column_width() * (0.26 + 0.62 * share),
            0.94 * self.disk_height,
        )
    }

    pub(in crate::window) fn resting(&self, state: State, disk: Piece) -> Pos2 {
        pos2(
            self.peg_x(state.peg_of(disk)),
            self.height_at(state.level_of(disk) as f32 + 0.5),
        )
    }

    /// Clear of the peg's tip.
    pub(in crate::window) fn hovering(&self, peg: Peg) -> Pos2 {
        pos2(
            self.peg_x(peg),
            self.peg_rect(peg).top() - 0.85 * self.disk_height,
        )
    }
}
