//! A rounded block that is lit from the upper left. Disks, balls, pegs and the base are all one.
//!
//! It is one small mesh with coloured vertices and no texture, so it is cheap without a GPU too.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, Mesh, Painter, Pos2, Rangef, Rect, Shape, Stroke, lerp, pos2, remap};

use super::palette::lit;
use crate::look::board::Style;

/// How much darker than the block its outline is.
const OUTLINE_LIGHT: f32 = -0.5;

/// The light at one place on the way across a block, or down it.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// From 0 to 1.
    share: f32,
    /// An amount for `lit`.
    light: f32,
}

pub(super) const fn stop(share: f32, light: f32) -> Stop {
    Stop { share, light }
}

pub(super) const EVEN_LIGHT: &[Stop] = &[stop(0.0, 0.0), stop(1.0, 0.0)];

/// Each list runs from a share of 0 to a share of 1. The two lights add up.
pub(super) struct Lighting {
    pub(super) across: &'static [Stop],
    pub(super) down: &'static [Stop],
}

pub(super) struct Solid {
    pub(super) rect: Rect,
    pub(super) corner_radius: f32,
    pub(super) colour: Color32,
    pub(super) lighting: Lighting,
}

/// A horizontal line from one side of the block to the other.
struct Row {
    x_range: Rangef,
    y: f32,
}

impl Solid {
    pub(super) fn paint(&self, painter: &Painter, style: Style, outline_width: f32) {
        self.paint_surface(painter, style);
        self.paint_outline(painter, style, outline_width);
    }

    /// High contrast has no shading, which would blur the step from one piece to the next.
    pub(super) fn paint_surface(&self, painter: &Painter, style: Style) {
        if style.has_high_contrast {
            painter.add(Shape::convex_polygon(
                edge_of(self.rect, self.corner_radius),
                self.colour,
                Stroke::NONE,
            ));
        } else {
            painter.add(self.mesh());
        }
    }

    /// The outline lies inside the block, and covers the mesh's edge, which is not smoothed.
    pub(super) fn paint_outline(&self, painter: &Painter, style: Style, width: f32) {
        let width = width.max(1.0);
        let inset = (width - 1.0) / 2.0;
        let points = edge_of(self.rect.shrink(inset), self.corner_radius - inset);
        let colour = style.ink(lit(self.colour, OUTLINE_LIGHT));
        painter.add(Shape::closed_line(points, Stroke::new(width, colour)));
    }

    fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        let rows = rows_of(self.rect, self.corner_radius);
        for row in &rows {
            let share_down = remap(row.y, self.rect.y_range(), 0.0..=1.0);
            let row_light = light_at(self.lighting.down, share_down);
            for stop in self.lighting.across {
                let position = pos2(lerp(row.x_range, stop.share), row.y);
                mesh.colored_vertex(position, lit(self.colour, row_light + stop.light));
            }
        }
        let column_count = self.lighting.across.len() as u32;
        for row in 1..rows.len() as u32 {
            for column in 1..column_count {
                let corner = row * column_count + column;
                let above = corner - column_count;
                mesh.add_triangle(above - 1, above, corner);
                mesh.add_triangle(above - 1, corner, corner - 1);
            }
        }
        mesh
    }
}

/// How many straight lines make a quarter circle look round. Each one costs time in every frame.
pub(super) fn steps_per_corner(radius: f32) -> u8 {
    radius.sqrt().clamp(3.0, 12.0).ceil() as u8
}

/// From the top down. There are rows only where the corners curve.
fn rows_of(rect: Rect, corner_radius: f32) -> Vec<Row> {
    // The two corners of a side never quite meet, since a line cannot have a point twice.
    let max_radius = 0.499 * rect.size().min_elem();
    let radius = corner_radius.min(max_radius).max(0.01);
    let straight_part = rect.shrink(radius);
    let mut upper = Vec::new();
    let mut lower = Vec::new();
    let step_count = steps_per_corner(radius);
    for step in 0..=step_count {
        let angle = FRAC_PI_2 * f32::from(step) / f32::from(step_count);
        let x_range = straight_part.x_range().expand(radius * angle.sin());
        let reach = radius * angle.cos();
        upper.push(Row {
            x_range,
            y: straight_part.top() - reach,
        });
        lower.push(Row {
            x_range,
            y: straight_part.bottom() + reach,
        });
    }
    upper.extend(lower.into_iter().rev());
    upper
}

/// The points round a rounded rectangle, clockwise.
pub(super) fn edge_of(rect: Rect, corner_radius: f32) -> Vec<Pos2> {
    let rows = rows_of(rect, corner_radius);
    let right_side = rows.iter().map(|row| pos2(row.x_range.max, row.y));
    let left_side = rows.iter().rev().map(|row| pos2(row.x_range.min, row.y));
    right_side.chain(left_side).collect()
}

fn light_at(stops: &[Stop], share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    for pair in stops.windows(2) {
        let (before, after) = (pair[0], pair[1]);
        if share <= after.share {
            return remap(
                share,
                before.share..=after.share,
                before.light..=after.light,
            );
        }
    }
    0.0
}
