//! Arrows under the board, for the routes that are open and what they cost.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use hanoi_core::puzzle::{MIN_PEGS, Peg, Puzzle};

use super::Geometry;
use crate::look::theme;

/// The arrows in rows, short ones first, with none overlapping. It is empty for the usual rules.
pub(crate) struct RouteMap {
    rows: Vec<Vec<Arrow>>,
}

impl RouteMap {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut arrows = arrows_of(puzzle);
        arrows.sort_by_key(|arrow| (arrow.length_in_pegs(), arrow.is_leftward()));
        let mut rows: Vec<Vec<Arrow>> = Vec::new();
        for arrow in arrows {
            match rows.iter_mut().find(|row| arrow.fits_in(row)) {
                Some(row) => row.push(arrow),
                None => rows.push(vec![arrow]),
            }
        }
        Self { rows }
    }

    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Fills `rect`, which lies under the board. `background` is the colour that is already there.
    pub(crate) fn paint(
        &self,
        painter: &Painter,
        geometry: &Geometry,
        rect: Rect,
        background: Color32,
    ) {
        let height = rect.height() / self.rows.len().max(1) as f32;
        for (index, arrows) in self.rows.iter().enumerate() {
            let row = RowPainter {
                painter,
                geometry,
                centre_y: rect.top() + height * (index as f32 + 0.5),
                height,
                background,
            };
            for &arrow in arrows {
                row.paint_arrow(arrow);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Arrow {
    from: Peg,
    to: Peg,
    is_two_way: bool,
    /// None on a board without costs.
    cost: Option<u64>,
}

impl Arrow {
    fn left_peg(self) -> Peg {
        self.from.min(self.to)
    }

    fn right_peg(self) -> Peg {
        self.from.max(self.to)
    }

    fn length_in_pegs(self) -> usize {
        self.right_peg().index() - self.left_peg().index()
    }

    fn is_leftward(self) -> bool {
        self.from > self.to
    }

    fn overlaps(self, other: Self) -> bool {
        self.left_peg() < other.right_peg() && other.left_peg() < self.right_peg()
    }

    fn fits_in(self, row: &[Self]) -> bool {
        !row.iter().any(|&other| self.overlaps(other))
    }
}

/// Two opposite routes of the same cost share one arrow.
fn arrows_of(puzzle: &Puzzle) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for (from, to) in puzzle.open_routes() {
        if !needs_arrow(puzzle, from, to) {
            continue;
        }
        let cost = puzzle.costs.of(from, to);
        let arrow = Arrow {
            from,
            to,
            is_two_way: needs_arrow(puzzle, to, from) && puzzle.costs.of(to, from) == cost,
            cost: puzzle.is_weighted().then_some(cost),
        };
        let is_duplicate = arrow.is_two_way && arrow.is_leftward();
        if !is_duplicate {
            arrows.push(arrow);
        }
    }
    arrows
}

fn needs_arrow(puzzle: &Puzzle, from: Peg, to: Peg) -> bool {
    if !puzzle.allows(from, to) {
        return false;
    }
    if puzzle.is_restricted() {
        return true;
    }
    if puzzle.pegs == MIN_PEGS {
        return puzzle.is_weighted();
    }
    // A wide board with every route open has too many to show, so only the dear ones get an arrow.
    puzzle.costs.of(from, to) > 1
}

struct RowPainter<'a> {
    painter: &'a Painter,
    geometry: &'a Geometry,
    centre_y: f32,
    height: f32,
    background: Color32,
}

impl RowPainter<'_> {
    fn paint_arrow(&self, arrow: Arrow) {
        let from_x = self.geometry.peg_x(arrow.from);
        let to_x = self.geometry.peg_x(arrow.to);
        let inset = (0.07 * self.geometry.column_width()).copysign(to_x - from_x);
        let tail = pos2(from_x + inset, self.centre_y);
        let tip = pos2(to_x - inset, self.centre_y);
        let backwards = (tail - tip).normalized() * self.head_size();

        let stroke = Stroke::new(0.12 * self.height, theme::ACCENT);
        let shaft = [tail - backwards, tip + backwards];
        self.painter.line_segment(shaft, stroke);
        self.paint_head(tip, backwards);
        if arrow.is_two_way {
            self.paint_head(tail, -backwards);
        } else {
            let radius = 0.6 * self.head_size();
            self.painter.circle_filled(shaft[0], radius, theme::ACCENT);
        }
        if let Some(cost) = arrow.cost {
            self.paint_cost(tail.lerp(tip, 0.5), cost);
        }
    }

    /// Half the length of an arrow's head, and half its width.
    fn head_size(&self) -> f32 {
        0.3 * self.height
    }

    fn paint_head(&self, tip: Pos2, backwards: Vec2) {
        let neck = tip + 2.0 * backwards;
        let corners = vec![tip, neck + backwards.rot90(), neck - backwards.rot90()];
        self.painter
            .add(Shape::convex_polygon(corners, theme::ACCENT, Stroke::NONE));
    }

    fn paint_cost(&self, centre: Pos2, cost: u64) {
        let painter = self.painter;
        let font = theme::strong(0.7 * self.height);
        let label = painter.layout_no_wrap(cost.to_string(), font, theme::INK);
        let label_rect = Align2::CENTER_CENTER.anchor_size(centre, label.size());
        let tag = label_rect.expand2(vec2(1.4 * self.head_size(), 0.0));
        let outline = Stroke::new(0.06 * self.height, theme::ACCENT);
        let radius = tag.height() / 2.0;
        painter.rect(tag, radius, self.background, outline, StrokeKind::Inside);
        painter.galley(label_rect.min, label, theme::INK);
    }
}

#[cfg(test)]
mod tests {
    use hanoi_core::puzzle::Routes;

    use super::*;

    fn drawn_routes(map: &RouteMap) -> Vec<(Peg, Peg)> {
        let mut routes = Vec::new();
        for arrow in map.rows.iter().flatten() {
            routes.push((arrow.from, arrow.to));
            if arrow.is_two_way {
                routes.push((arrow.to, arrow.from));
            }
        }
        routes.sort();
        routes
    }

    #[test]
    fn the_usual_rules_need_no_arrows() {
        assert_eq!(RouteMap::new(&Puzzle::plain(4)).row_count(), 0);
    }

    #[test]
    fn the_arrows_are_exactly_the_open_routes() {
        for (routes, row_count) in [("adjacent", 1), ("cyclic", 2), ("AB,BA,AC,BD,DA", 3)] {
            let puzzle = Puzzle {
                routes: Routes::parse(routes, 4).unwrap(),
                ..Puzzle::plain(4)
            };
            let map = RouteMap::new(&puzzle);
            let open_routes: Vec<_> = puzzle.open_routes().collect();
            assert_eq!(drawn_routes(&map), open_routes, "{routes}");
            assert_eq!(map.row_count(), row_count, "{routes}");
        }
    }
}
