//! The wooden base and its pegs.

use egui::{Color32, Painter, Rect, vec2};

use super::islands::paint_islands;
use super::solid::{EVEN_LIGHT, Lighting, Solid, stop};
use crate::look::board::geometry::Geometry;

const PEG_WOOD: Color32 = Color32::from_rgb(186, 146, 104);
const BASE_WOOD: Color32 = Color32::from_rgb(150, 108, 72);
const BASE_SHADOW: Color32 = Color32::from_black_alpha(24);
const PEG_LIGHTING: Lighting = Lighting {
    across: &[
        stop(0.0, -0.08),
        stop(0.3, 0.3),
        stop(0.6, 0.02),
        stop(1.0, -0.28),
    ],
    down: &[stop(0.0, 0.08), stop(1.0, -0.1)],
};
const BASE_LIGHTING: Lighting = Lighting {
    across: EVEN_LIGHT,
    down: &[
        stop(0.0, 0.36),
        stop(0.14, 0.26),
        stop(0.26, 0.06),
        stop(0.75, -0.08),
        stop(1.0, -0.26),
    ],
};
/// In levels.
const OUTLINE_WIDTH: f32 = 0.018;

pub(in crate::look::board) fn paint_stand(painter: &Painter, geometry: &Geometry) {
    if geometry.style.has_animals {
        paint_islands(painter, geometry);
    } else {
        paint_pegs(painter, geometry);
        paint_base(painter, geometry);
    }
}

fn paint_pegs(painter: &Painter, geometry: &Geometry) {
    let style = geometry.style;
    for peg in geometry.all_pegs() {
        // Its round foot is hidden behind the base.
        let rect = geometry
            .peg_rect(peg)
            .with_max_y(geometry.base_rect().bottom() - 1.0);
        let solid = Solid {
            rect,
            corner_radius: rect.width() / 2.0,
            colour: style.ink(PEG_WOOD),
            lighting: PEG_LIGHTING,
        };
        solid.paint(painter, style, OUTLINE_WIDTH * geometry.level_height());
    }
}

fn paint_base(painter: &Painter, geometry: &Geometry) {
    let style = geometry.style;
    let rect = geometry.base_rect();
    let thickness = rect.height();
    let base = Solid {
        rect,
        corner_radius: 0.3 * thickness,
        colour: style.ink(BASE_WOOD),
        lighting: BASE_LIGHTING,
    };
    if !style.has_high_contrast {
        // Only the strip that shows is painted, since every pixel costs time without a GPU.
        let size = vec2(rect.width() - base.corner_radius, 0.3 * thickness);
        let shadow = Rect::from_center_size(rect.center_bottom(), size);
        painter.rect_filled(shadow, base.corner_radius, BASE_SHADOW);
    }
    base.paint(painter, style, OUTLINE_WIDTH * geometry.level_height());
}
