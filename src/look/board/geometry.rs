//! Where the pegs and pieces of a board lie. Everything follows from the rectangle that it fills.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use hanoi_core::puzzle::{Appearance, Peg, Piece, PieceShape, Problem, State};

use super::Style;
use super::proportions::Proportions;

/// The levels above the pegs in which a lifted piece hovers, if it is one level high.
const HOVER_ROOM: f32 = 1.45;
/// The levels from the tip of the longest peg to the centre of such a piece.
const HOVER_HEIGHT: f32 = 0.85;
/// A share of a column's width.
const MAX_BALL_WIDTH: f32 = 0.5;
/// In levels. A full peg must not look as if it had room for one more.
const TIP_OVER_BALLS: f32 = 0.14;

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
pub(crate) struct Geometry {
    /// It has one equal column for each peg, and ends at the underside of the base.
    rect: Rect,
    pub(crate) peg_count: u8,
    piece_count: u8,
    has_hover_room: bool,
    pub(super) appearance: Appearance,
    pub(crate) style: Style,
}

impl Geometry {
    /// A board with room above the pegs for a lifted piece.
    pub(crate) fn for_play(rect: Rect, problem: &Problem) -> Self {
        Self {
            has_hover_room: true,
            ..Self::for_picture(rect, problem)
        }
    }

    /// A board on which nothing is lifted.
    pub(crate) fn for_picture(rect: Rect, problem: &Problem) -> Self {
        Self {
            rect,
            peg_count: problem.puzzle.pegs,
            piece_count: problem.piece_count(),
            has_hover_room: false,
            appearance: problem.appearance(),
            style: Style::default(),
        }
    }

    pub(crate) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(super) fn figure(&self) -> Figure {
        if self.style.has_animals {
            return Figure::Animal;
        }
        match self.appearance.piece_shape() {
            // A picture shows its size as an animal does, by growing both ways.
            PieceShape::Disk if self.style.pictures.are_in_use() => Figure::Animal,
            PieceShape::Disk => Figure::Disk,
            PieceShape::Ball => Figure::Ball,
        }
    }

    fn proportions(&self) -> &'static Proportions {
        Proportions::of(self.style.look_version)
    }

    pub(crate) fn all_pegs(&self) -> impl Iterator<Item = Peg> + use<> {
        Peg::all_of(self.peg_count)
    }
}

/// Positions across the board.
impl Geometry {
    pub(crate) fn column_width(&self) -> f32 {
        self.rect.width() / f32::from(self.peg_count)
    }

    pub(crate) fn peg_x(&self, peg: Peg) -> f32 {
        let offset = self.column_width() * (peg.index() as f32 + 0.5);
        self.mirror_if_needed(self.rect.left() + offset)
    }

    /// The peg whose column this x lies in.
    pub(crate) fn peg_at(&self, x: f32) -> Option<Peg> {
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

/// Heights. Most are in levels: a level is the height that the smallest piece takes in a stack.
impl Geometry {
    /// The height of one level, in points.
    pub(crate) fn level_height(&self) -> f32 {
        let longest_peg = self.peg_length(self.level_count());
        let levels = longest_peg + self.base_thickness() + self.hover_room();
        (self.rect.height() / levels).min(self.max_level_height())
    }

    /// Keeps the pieces in proportion on a board that is high and narrow.
    fn max_level_height(&self) -> f32 {
        match self.figure() {
            Figure::Disk => self.rect.width() / (7.0 + 2.9 * f32::from(self.peg_count)),
            Figure::Ball => MAX_BALL_WIDTH * self.column_width(),
            Figure::Animal => {
                let proportions = self.proportions();
                let largest = (proportions.animal_size)(self.level_count());
                proportions.max_animal_width * self.column_width() / largest.x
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

    /// The levels that a piece takes in a stack.
    pub(crate) fn levels_of(&self, piece: Piece) -> f32 {
        match self.figure() {
            Figure::Disk | Figure::Ball => 1.0,
            Figure::Animal => (self.proportions().animal_size)(piece).y,
        }
    }

    /// The levels of the pieces that lie under this one.
    fn levels_under(&self, state: State, piece: Piece) -> f32 {
        let mut levels = 0.0;
        for other in 1..=state.piece_count() {
            let is_on_same_peg = state.peg_of(other) == state.peg_of(piece);
            if is_on_same_peg && state.level_of(other) < state.level_of(piece) {
                levels += self.levels_of(other);
            }
        }
        levels
    }

    /// In levels.
    fn peg_length(&self, capacity: u8) -> f32 {
        let full_stack: f32 = (1..=capacity).map(|piece| self.levels_of(piece)).sum();
        let proportions = self.proportions();
        match self.figure() {
            Figure::Disk => full_stack + proportions.peg_tip,
            Figure::Ball => full_stack + TIP_OVER_BALLS,
            Figure::Animal => full_stack + proportions.room_over_animals,
        }
    }

    /// The levels that are kept free above the pegs.
    fn hover_room(&self) -> f32 {
        if !self.has_hover_room {
            return 0.0;
        }
        // Every piece hovers with its centre at one height, so the tallest reaches highest.
        let extra_height = self.levels_of(self.level_count()) - 1.0;
        HOVER_ROOM + extra_height / 2.0
    }

    /// In levels.
    fn base_thickness(&self) -> f32 {
        match self.figure() {
            Figure::Disk => self.proportions().base_thickness,
            // A ball is about half as high again as a disk, and the base is not.
            Figure::Ball => self.proportions().base_thickness / 1.5,
            Figure::Animal if !self.style.has_animals => self.proportions().base_thickness,
            Figure::Animal => {
                self.proportions().island_thickness * self.levels_of(self.level_count())
            }
        }
    }

    fn y_above_base(&self, levels: f32) -> f32 {
        self.base_rect().top() - levels * self.level_height()
    }

    fn peg_tip_y(&self, capacity: u8) -> f32 {
        self.y_above_base(self.peg_length(capacity))
    }
}

/// The parts of the board.
impl Geometry {
    pub(crate) fn base_rect(&self) -> Rect {
        let top = self.rect.bottom() - self.base_thickness() * self.level_height();
        let margin = vec2(self.proportions().base_margin * self.column_width(), 0.0);
        self.rect.with_min_y(top).shrink2(margin)
    }

    pub(super) fn peg_rect(&self, peg: Peg) -> Rect {
        let x = self.peg_x(peg);
        let half_width = (self.proportions().peg_radius * self.column_width()).max(1.5);
        let top = self.peg_tip_y(self.levels_on(peg));
        let bottom = self.base_rect().center().y;
        Rect::from_x_y_ranges(x - half_width..=x + half_width, top..=bottom)
    }

    pub(crate) fn piece_size(&self, piece: Piece) -> Vec2 {
        let height = self.proportions().piece_height * self.level_height();
        match self.figure() {
            Figure::Disk => vec2(self.disk_width(piece), height),
            Figure::Ball => Vec2::splat(height),
            Figure::Animal => (self.proportions().animal_size)(piece) * self.level_height(),
        }
    }

    fn disk_width(&self, disk: Piece) -> f32 {
        let size_count = self.piece_count.max(MIN_DISK_SIZES);
        let share_of_range = f32::from(disk - 1) / f32::from(size_count - 1);
        let proportions = self.proportions();
        let extra_width = proportions.disk_width_range * share_of_range;
        self.column_width() * (proportions.narrowest_disk_width + extra_width)
    }

    /// The centre of a piece that lies where the state says.
    pub(crate) fn resting_position(&self, state: State, piece: Piece) -> Pos2 {
        let levels = self.levels_under(state, piece) + self.levels_of(piece) / 2.0;
        let y = self.y_above_base(levels);
        pos2(self.peg_x(state.peg_of(piece)), y)
    }

    /// The centre of a piece that is held over a peg. It is clear of every stack.
    pub(crate) fn hover_position(&self, peg: Peg) -> Pos2 {
        let y = self.peg_tip_y(self.level_count()) - HOVER_HEIGHT * self.level_height();
        pos2(self.peg_x(peg), y)
    }
}
