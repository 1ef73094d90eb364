//! Arrows under the board, for the routes that are open and what they cost.

use eframe::egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::Geometry;
use crate::window::theme;
use hanoi_core::puzzle::{Peg, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Arrow {
    from: Peg,
    to: Peg,
    both_ways: bool,
    cost: Option<u64>,
}

impl Arrow {
    fn span(self) -> (Peg, Peg) {
        (self.from.min(self.to), self.from.max(self.to))
    }

    fn overlaps(self, other: Self) -> bool {
        self.span().0 < other.span().1 && other.span().0 < self.span().1
    }
}

/// The arrows in rows, short ones first, none overlapping. Empty for the usual rules.
pub(in crate::window) struct RouteMap {
    lanes: Vec<Vec<Arrow>>,
}

impl RouteMap {
    pub(in crate::window) fn new(puzzle: &Puzzle) -> Self {
        let cost = |from, to| puzzle.is_weighted().then(|| puzzle.costs.of(from, to));
        // On a wide board with every route open, only the dear ones are worth an arrow.
        let all_shown = puzzle.is_restricted() || puzzle.is_weighted() && puzzle.pegs == 3;
        let shown =
            |from, to| puzzle.allows(from, to) && (all_shown || puzzle.costs.of(from, to) > 1);
        let mut arrows: Vec<Arrow> = (puzzle.open_routes().filter(|&(from, to)| shown(from, to)))
            .map(|(from, to)| Arrow {
                from,
                to,
                both_ways: shown(to, from) && cost(from, to) == cost(to, from),
                cost: cost(from, to),
            })
            .filter(|arrow| !arrow.both_ways || arrow.from < arrow.to)
            .collect();
        arrows.sort_by_key(|arrow| {
            (
                arrow.from.index().abs_diff(arrow.to.index()),
                arrow.from > arrow.to,
            )
        });
        let mut lanes: Vec<Vec<Arrow>> = Vec::new();
        for arrow in arrows {
            match lanes
                .iter_mut()
                .find(|lane| lane.iter().all(|other| !other.overlaps(arrow)))
            {
                Some(lane) => lane.push(arrow),
                None => lanes.push(vec![arrow]),
            }
        }
        Self { lanes }
    }

    pub(in crate::window) fn lanes(&self) -> usize {
        self.lanes.len()
    }

    /// Fills `rect`, which lies under the board, on a ground of this colour.
    pub(in crate::window) fn paint(
        &self,
        painter: &Painter,
        geometry: &Geometry,
        rect: Rect,
        ground: eframe::egui::Color32,
    ) {
        let height = rect.height() / self.lanes.len().max(1) as f32;
        for (lane, place) in self.lanes.iter().zip(0u8..) {
            let y = rect.top() + height * (f32::from(place) + 0.5);
            for arrow in lane {
                let (from, to) = (geometry.peg_x(arrow.from), geometry.peg_x(arrow.to));
                let inset = (0.07 * geometry.column_width()).copysign(to - from);
                let (tail, tip) = (pos2(from + inset, y), pos2(to - inset, y));
                let (size, back) = (0.3 * height, (tail - tip).normalized() * 0.3 * height);
                painter.line_segment(
                    [tail - back, tip + back],
                    Stroke::new(0.12 * height, theme::ACCENT),
                );
                paint_head(painter, tip, back);
                if arrow.both_ways {
                    paint_head(painter, tail, -back);
                } else {
                    painter.circle_filled(tail - back, 0.6 * size, theme::ACCENT);
                }
                if let Some(cost) = arrow.cost {
                    let label = painter.layout_no_wrap(
                        cost.to_string(),
                        theme::strong(0.7 * height),
                        theme::INK,
                    );
                    let place =
                        Align2::CENTER_CENTER.anchor_size(tail.lerp(tip, 0.5), label.size());
                    let tag = place.expand2(vec2(1.4 * size, 0.0));
                    painter.rect(
                        tag,
                        tag.height() / 2.0,
                        ground,
                        Stroke::new(0.06 * height, theme::ACCENT),
                        eframe::egui::StrokeKind::Inside,
                    );
                    painter.galley(place.min, label, theme::INK);
                }
            }
        }
    }
}

fn paint_head(painter: &Painter, tip: Pos2, back: eframe::egui::Vec2) {
    let corners = vec![
        tip,
        tip + 2.0 * back + back.rot90(),
        tip + 2.0 * back - back.rot90(),
    ];
    painter.add(Shape::convex_polygon(corners, theme::ACCENT, Stroke::NONE));
}

#[cfg(test)]
#[test]
fn the_arrows_are_exactly_the_open_routes() {
    use hanoi_core::puzzle::Routes;
    assert_eq!(RouteMap::new(&Puzzle::plain(4)).lanes(), 0);
    for (routes, lanes) in [("adjacent", 1), ("cyclic", 2), ("AB,BA,AC,BD,DA", 3)] {
        let puzzle = Puzzle {
            routes: Routes::parse(routes, 4).unwrap(),
            ..Puzzle::plain(4)
        };
        let map = RouteMap::new(&puzzle);
        let both = |arrow: &Arrow| {
            [(arrow.from, arrow.to), (arrow.to, arrow.from)]
                .into_iter()
                .take(1 + usize::from(arrow.both_ways))
        };
        let mut drawn: Vec<_> = map.lanes.iter().flatten().flat_map(both).collect();
        drawn.sort();
        assert_eq!(
            (drawn, map.lanes()),
            (puzzle.open_routes().collect(), lanes),
            "{routes}"
        );
    }
}
