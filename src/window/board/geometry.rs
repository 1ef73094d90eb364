//! Where the pegs and pieces of a board lie. Everything follows from the rectangle that it fills.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use hanoi_core::puzzle::{Appearance, Peg, Piece, PieceShape, Problem, State};

use super::Style;

// These lengths are in levels. A level is the height that one piece takes in a stack.
/// The part of a peg that shows above a full stack.
const PEG_TIP: f32 = 0.45;
/// The room above the pegs in which a lifted piece hovers.
const HOVER_ROOM: f32 = 1.45;
/// From the tip of the longest peg to the centre of a lifted piece.
const HOVER_HEIGHT: f32 = 0.85;
const BASE_THICKNESS: f32 = 0.32;
/// Less than a level, which leaves a gap between stacked pieces.
const PIECE_HEIGHT: f32 = 0.94;

// These are shares of a column's width.
const NARROWEST_DISK_WIDTH: f32 = 0.26;
const DISK_WIDTH_RANGE: f32 = 0.62;
const MAX_BALL_WIDTH: f32 = 0.5;
const MAX_ANIMAL_WIDTH: f32 = 0.8;

/// Fewer disks than this have the widths of the smallest ones in a set of this many.
const MIN_DISK_SIZES: u8 = 4;

/// What a piece is drawn as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Figure {
    Disk,
    Ball,
    Animal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::window) struct Geometry {
    /// It has one equal column for each peg, and ends at the underside of the base.
    rect: Rect,
    pub(in crate::window) peg_count: u8,
    piece_count: u8,
    /// The levels that are kept free above the pegs.
    room_above: f32,
    pub(super) appearance: Appearance,
    pub(super) style: Style,
}

impl Geometry {
    /// A board with room above the pegs for a lifted piece.
    pub(in crate::window) fn for_play(rect: Rect, problem: &Problem) -> Self {
        Self {
            room_above: HOVER_ROOM,
            ..Self::for_picture(rect, problem)
        }
    }

    /// A board on which nothing is lifted.
    pub(in crate::window) fn for_picture(rect: Rect, problem: &Problem) -> Self {
        Self {
            rect,
            peg_count: problem.puzzle.pegs,
            piece_count: problem.piece_count(),
            room_above: 0.0,
            appearance: problem.appearance(),
            style: Style::default(),
        }
    }

    pub(in crate::window) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(super) fn figure(&self) -> Figure {
        if self.style.has_animals {
            return Figure::Animal;
        }
        match self.appearance.piece_shape() {
            PieceShape::Disk => Figure::Disk,
            PieceShape::Ball => Figure::Ball,
        }
    }

    pub(super) fn all_pegs(&self) -> impl Iterator<Item = Peg> + use<> {
        Peg::all_of(self.peg_count)
    }
}

/// Positions across the board.
impl Geometry {
    pub(in crate::window) fn column_width(&self) -> f32 {
        self.rect.width() / f32::from(self.peg_count)
    }

    pub(in crate::window) fn peg_x(&self, peg: Peg) -> f32 {
        let offset = self.column_width() * (peg.index() as f32 + 0.5);
        self.mirror_if_needed(self.rect.left() + offset)
    }

    /// The peg whose column this x lies in.
    pub(in crate::window) fn peg_at(&self, x: f32) -> Option<Peg> {
        if !self.rect.x_range().contains(x) {
            return None;
        }
        let offset = self.mirror_if_needed(x) - self.rect.left();
        let column = (offset / self.column_width()) as usize;
        // The far edge itself belongs to the last column.
        let last_column = usize::from(self.peg_count) - 1;
        Peg::at(column.min(last_column), self.peg_count)
    }

    fn mirror_if_needed(&self, x: f32) -> f32 {
        if self.style.is_mirrored {
            self.rect.left() + self.rect.right() - x
        } else {
            x
        }
    }
}

/// Heights.
impl Geometry {
    /// The height of one level, in points.
    pub(super) fn level_height(&self) -> f32 {
        let levels =
            f32::from(self.level_count()) + PEG_TIP + self.base_thickness() + self.room_above;
        (self.rect.height() / levels).min(self.max_level_height())
    }

    /// Keeps the pieces in proportion on a board that is high and narrow.
    fn max_level_height(&self) -> f32 {
        match self.figure() {
            Figure::Disk => self.rect.width() / (7.0 + 2.9 * f32::from(self.peg_count)),
            Figure::Ball => MAX_BALL_WIDTH * self.column_width(),
            Figure::Animal => {
                MAX_ANIMAL_WIDTH * self.column_width() / animal_width(self.level_count())
            }
        }
    }

    /// How many pieces the longest peg has room for.
    pub(super) fn level_count(&self) -> u8 {
        let levels = self.all_pegs().map(|peg| self.levels_on(peg));
        levels.max().unwrap_or_default()
    }

    fn levels_on(&self, peg: Peg) -> u8 {
        if let Some(capacity) = self.appearance.peg_capacity(peg) {
            return capacity;
        }
        // Boards with up to this many pieces share one height of piece, so problems look alike.
        let usual_count = match self.figure() {
            Figure::Disk => 5,
            Figure::Ball | Figure::Animal => 3,
        };
        self.piece_count.max(usual_count)
    }

    /// In levels.
    fn base_thickness(&self) -> f32 {
        match self.figure() {
            Figure::Disk | Figure::Ball => BASE_THICKNESS,
            Figure::Animal => 2.0 * BASE_THICKNESS,
        }
    }

    fn y_above_base(&self, levels: f32) -> f32 {
        self.base_rect().top() - levels * self.level_height()
    }

    fn peg_tip_y(&self, capacity: u8) -> f32 {
        self.y_above_base(f32::from(capacity) + PEG_TIP)
    }
}

/// The parts of the board.
impl Geometry {
    pub(super) fn base_rect(&self) -> Rect {
        let top = self.rect.bottom() - self.base_thickness() * self.level_height();
        let margin = vec2(0.03 * self.column_width(), 0.0);
        self.rect.with_min_y(top).shrink2(margin)
    }

    pub(super) fn peg_rect(&self, peg: Peg) -> Rect {
        let x = self.peg_x(peg);
        let half_width = (0.022 * self.column_width()).max(1.5);
        let top = self.peg_tip_y(self.levels_on(peg));
        let bottom = self.base_rect().center().y;
        Rect::from_x_y_ranges(x - half_width..=x + half_width, top..=bottom)
    }

    pub(super) fn piece_size(&self, piece: Piece) -> Vec2 {
        let height = PIECE_HEIGHT * self.level_height();
        match self.figure() {
            Figure::Disk => vec2(self.disk_width(piece), height),
            Figure::Ball => Vec2::splat(height),
            Figure::Animal => vec2(animal_width(piece), 1.0) * self.level_height(),
        }
    }

    fn disk_width(&self, disk: Piece) -> f32 {
        let size_count = self.piece_count.max(MIN_DISK_SIZES);
        let share_of_range = f32::from(disk - 1) / f32::from(size_count - 1);
        self.column_width() * (NARROWEST_DISK_WIDTH + DISK_WIDTH_RANGE * share_of_range)
    }

    /// The centre of a piece that lies where the state says.
    pub(in crate::window) fn resting_position(&self, state: State, piece: Piece) -> Pos2 {
        let y = self.y_above_base(state.level_of(piece) as f32 + 0.5);
        pos2(self.peg_x(state.peg_of(piece)), y)
    }

    /// The centre of a piece that is held over a peg. It is clear of every peg's tip.
    pub(in crate::window) fn hover_position(&self, peg: Peg) -> Pos2 {
        let y = self.peg_tip_y(self.level_count()) - HOVER_HEIGHT * self.level_height();
        pos2(self.peg_x(peg), y)
    }
}

/// In levels.
fn animal_width(piece: Piece) -> f32 {
    0.45 + 0.8 * f32::from(piece)
}
