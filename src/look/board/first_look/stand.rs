//! What the pieces rest on: a base with pegs, or islands for the animals.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, vec2};
use hanoi_core::puzzle::Peg;

use crate::look::board::geometry::{Figure, Geometry};

const STAND: Color32 = Color32::from_rgb(112, 116, 124);
const WATER: Color32 = Color32::from_rgb(176, 216, 238);
const GRASS: Color32 = Color32::from_rgb(126, 186, 96);
const SAND: Color32 = Color32::from_rgb(238, 214, 160);

pub(in crate::look::board) fn paint_stand(painter: &Painter, geometry: &Geometry) {
    match geometry.figure() {
        Figure::Disk | Figure::Ball => paint_pegs(painter, geometry),
        Figure::Animal => paint_islands(painter, geometry),
    }
}

fn paint_pegs(painter: &Painter, geometry: &Geometry) {
    let colour = geometry.style.ink(STAND);
    for peg in geometry.all_pegs() {
        let rect = geometry.peg_rect(peg);
        painter.rect_filled(rect, rect.width() / 2.0, colour);
    }
    let base = geometry.base_rect();
    painter.rect_filled(base, base.height() / 2.0, colour);
}

fn paint_islands(painter: &Painter, geometry: &Geometry) {
    let level = geometry.level_height();
    let base = geometry.base_rect();
    let water = base.with_min_y(base.top() + 0.3 * level);
    painter.rect_filled(water, 0.17 * level, WATER);
    for peg in geometry.all_pegs() {
        paint_island(painter, geometry, peg);
    }
}

fn paint_island(painter: &Painter, geometry: &Geometry, peg: Peg) {
    let level = geometry.level_height();
    let widest_animal = geometry.piece_size(geometry.level_count()).x;
    let half_width = (0.5 * widest_animal + 0.6 * level).min(0.43 * geometry.column_width());
    let x = geometry.peg_x(peg);
    let top = geometry.base_rect().top();
    let island = Rect::from_x_y_ranges(x - half_width..=x + half_width, top..=top + 0.5 * level);
    let radius = 0.25 * level;
    painter.rect_filled(island, radius, SAND);

    let grass = island.with_max_y(top + 0.24 * level);
    painter.rect_filled(grass.shrink2(vec2(0.06 * level, 0.0)), 0.12 * level, GRASS);

    let outline = Stroke::new((0.025 * level).max(1.0), geometry.style.ink(STAND));
    painter.rect_stroke(island, radius, outline, StrokeKind::Inside);
}
