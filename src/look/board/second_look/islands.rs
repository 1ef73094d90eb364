//! The sea and the islands on which the animals stand.

use egui::{Color32, Painter, Rect, Stroke, pos2, vec2};

use super::sketch::{Sketch, dome, oval};
use crate::look::board::geometry::Geometry;

const WATER: Color32 = Color32::from_rgb(166, 212, 236);
const SHALLOWS: Color32 = Color32::from_rgb(214, 238, 248);
const SAND: Color32 = Color32::from_rgb(240, 216, 160);
const DARK_SAND: Color32 = Color32::from_rgb(214, 184, 124);
const GRASS: Color32 = Color32::from_rgb(140, 196, 100);
const LIGHT_GRASS: Color32 = Color32::from_rgb(164, 210, 120);
/// In widths of the largest animal.
const ISLAND_WIDTH: f32 = 1.65;
/// A share of a column's width.
const MAX_ISLAND_WIDTH: f32 = 0.78;

/// It is stretched to several times its height.
const ISLAND: Sketch = Sketch {
    outlined: &[
        &[dome([0.0, 12.0, 170.0, 72.0], SAND)],
        &[
            dome([15.0, -3.0, 155.0, 32.0], GRASS),
            oval([28.0, 30.0], [13.0, 10.0], GRASS),
            oval([50.0, 30.0], [14.0, 14.0], GRASS),
            oval([73.0, 30.0], [14.0, 12.0], GRASS),
            oval([97.0, 30.0], [14.0, 15.0], GRASS),
            oval([120.0, 30.0], [14.0, 12.0], GRASS),
            oval([142.0, 30.0], [13.0, 10.0], GRASS),
        ],
    ],
    details: &[
        oval([80.0, 12.0], [42.0, 8.0], LIGHT_GRASS),
        oval([16.0, 58.0], [2.0, 3.5], DARK_SAND),
        oval([56.0, 60.0], [1.4, 2.5], DARK_SAND),
        oval([104.0, 59.0], [1.8, 3.0], DARK_SAND),
        oval([146.0, 55.0], [1.4, 2.5], DARK_SAND),
        oval([153.0, 61.0], [2.0, 3.5], DARK_SAND),
    ],
};

pub(super) fn paint_islands(painter: &Painter, geometry: &Geometry) {
    let base = geometry.base_rect();
    let water = base.with_min_y(base.top() + 0.42 * base.height());
    painter.rect_filled(water, water.height() / 2.0, WATER);
    paint_waves(painter, geometry, water);

    let largest_animal = geometry.piece_size(geometry.level_count());
    let width = (ISLAND_WIDTH * largest_animal.x).min(MAX_ISLAND_WIDTH * geometry.column_width());
    let size = vec2(width, base.height());
    let outline_share = if geometry.style.has_high_contrast {
        0.06
    } else {
        0.022
    };
    let outline_width = (outline_share * base.height()).max(1.0);
    for peg in geometry.all_pegs() {
        let rect = Rect::from_center_size(pos2(geometry.peg_x(peg), base.center().y), size);
        let shallows = rect
            .with_min_y(rect.top() + 0.6 * size.y)
            .with_max_y(rect.top() + 0.84 * size.y);
        let shallows = shallows.expand2(vec2(0.025 * size.x, 0.0));
        painter.rect_filled(shallows, shallows.height() / 2.0, SHALLOWS);
        ISLAND.paint(painter, rect, geometry.style, outline_width);
    }
}

/// One ripple between each two islands.
fn paint_waves(painter: &Painter, geometry: &Geometry, water: Rect) {
    let column_width = geometry.column_width();
    let stroke = Stroke::new(0.07 * water.height(), Color32::WHITE);
    let first_edge = water.center().x - column_width * f32::from(geometry.peg_count) / 2.0;
    for gap in 1..geometry.peg_count {
        let centre = pos2(first_edge + f32::from(gap) * column_width, water.center().y);
        let mut points = Vec::new();
        for step in -10_i8..=10 {
            let across = f32::from(step) / 10.0;
            let rise = 0.09 * water.height() * (7.0 * across).cos();
            points.push(centre + vec2(0.055 * column_width * across, rise));
        }
        painter.line(points, stroke);
    }
}
