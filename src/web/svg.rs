//! Turns what the board's own code paints into SVG, so that the page has the window's very look.
//!
//! The markup holds only numbers, colours and the paths of pictures. No user's text gets into it.

use std::cell::Cell;
use std::fmt::Write;

use egui::epaint::{ColorMode, PathShape, RectShape, TextShape, Vertex};
use egui::{
    Color32, Context, LayerId, Mesh, Painter, Pos2, RawInput, Rect, Shape, Stroke, StrokeKind,
    TextureId,
};

use crate::look::theme;

pub(super) struct Recorder {
    ctx: Context,
    /// A gradient's id must be the only one of its name in the page.
    gradient_count: Cell<u64>,
}

impl Recorder {
    pub(super) fn new() -> Self {
        let ctx = Context::default();
        ctx.set_fonts(theme::fonts());
        Self {
            ctx,
            gradient_count: Cell::new(0),
        }
    }

    /// `media_folder` is where the page finds the protocol's own pictures.
    pub(super) fn record<T>(&self, media_folder: &str, draw: impl FnOnce(&Canvas<'_>) -> T) -> T {
        // Text can be measured only within a pass.
        self.ctx.begin_pass(RawInput::default());
        let drawn = draw(&Canvas {
            recorder: self,
            media_folder,
        });
        self.ctx.end_pass().textures_delta.clear();
        drawn
    }
}

pub(super) struct Canvas<'a> {
    recorder: &'a Recorder,
    media_folder: &'a str,
}

impl Canvas<'_> {
    /// The SVG elements of whatever `paint` paints within `clip`.
    pub(super) fn svg(&self, clip: Rect, paint: impl FnOnce(&Painter)) -> String {
        let ctx = &self.recorder.ctx;
        let layer = LayerId::background();
        paint(&Painter::new(ctx.clone(), layer, clip));
        let painted = ctx.graphics_mut(|layers| std::mem::take(layers.entry(layer)));
        let mut svg = String::new();
        for entry in painted.all_entries() {
            svg += &self.element(&entry.shape);
        }
        svg
    }

    fn element(&self, shape: &Shape) -> String {
        match shape {
            Shape::Vec(shapes) => shapes.iter().map(|shape| self.element(shape)).collect(),
            Shape::Circle(circle) => {
                let Pos2 { x, y } = circle.center;
                // egui draws a circle's stroke outside it.
                let radius = circle.radius + circle.stroke.width / 2.0;
                let style = style(circle.fill, circle.stroke);
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"{style}/>"#)
            }
            Shape::Ellipse(ellipse) => {
                let Pos2 { x, y } = ellipse.center;
                let [rx, ry] = [ellipse.radius.x, ellipse.radius.y];
                let style = style(ellipse.fill, ellipse.stroke);
                format!(r#"<ellipse cx="{x:.1}" cy="{y:.1}" rx="{rx:.1}" ry="{ry:.1}"{style}/>"#)
            }
            Shape::LineSegment { points, stroke } => {
                let style = style(Color32::TRANSPARENT, *stroke);
                format!(
                    r#"<polyline points="{}"{style}/>"#,
                    point_list(points.iter())
                )
            }
            Shape::Path(path) => path_element(path),
            Shape::Rect(rect) => rect_element(rect),
            Shape::Text(text) => number_element(text),
            Shape::Mesh(mesh) => match mesh.texture_id {
                TextureId::User(index) => {
                    let place = place(mesh.calc_bounds());
                    let folder = self.media_folder;
                    format!(
                        r#"<image href="{folder}/{index}"{place} preserveAspectRatio="xMidYMax"/>"#
                    )
                }
                TextureId::Managed(_) => self.shaded_block(mesh),
            },
            // The board's stand, pieces and signs have no other kind of shape.
            _ => String::new(),
        }
    }

    /// A block's mesh is a grid whose light is the sum of one gradient down and one across.
    fn shaded_block(&self, mesh: &Mesh) -> String {
        let rows: Vec<&[Vertex]> = mesh.vertices.chunk_by(|a, b| a.pos.x < b.pos.x).collect();
        let Some(&middle_row) = rows.get(rows.len() / 2) else {
            return String::new();
        };
        let middle_column = middle_row.len() / 2;
        let bounds = mesh.calc_bounds();
        let right_side = rows.iter().filter_map(|row| row.last());
        let left_side = rows.iter().rev().filter_map(|row| row.first());
        let outline = point_list(right_side.chain(left_side).map(|vertex| &vertex.pos));

        let down = rows.iter().filter_map(|row| row.get(middle_column));
        let down = down.map(|vertex| {
            (
                (vertex.pos.y - bounds.top()) / bounds.height(),
                vertex.color,
            )
        });
        let across = middle_row.iter().map(|vertex| {
            let share = (vertex.pos.x - bounds.left()) / bounds.width();
            (
                share,
                tint_between(middle_row[middle_column].color, vertex.color),
            )
        });
        self.filled(&outline, r#"x2="0" y2="1""#, down)
            + &self.filled(&outline, r#"x2="1""#, across)
    }

    /// Each stop is a share of the way, and its colour.
    fn filled(
        &self,
        outline: &str,
        direction: &str,
        stops: impl Iterator<Item = (f32, Color32)>,
    ) -> String {
        let count = &self.recorder.gradient_count;
        let id = count.replace(count.get() + 1);
        let mut svg = format!(r#"<linearGradient id="g{id}" {direction}>"#);
        for (share, colour) in stops {
            // Not every browser takes the opacity from a stop's colour.
            let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
            let opacity = f32::from(alpha) / 255.0;
            let paint =
                format!(r#"stop-color="rgb({red},{green},{blue})" stop-opacity="{opacity:.2}""#);
            let _ = write!(svg, r#"<stop offset="{share:.2}" {paint}/>"#);
        }
        svg + &format!(r#"</linearGradient><polygon points="{outline}" fill="url(#g{id})"/>"#)
    }
}

/// The white or black veil that takes one colour nearest to another.
fn tint_between(from: Color32, to: Color32) -> Color32 {
    let [from, to] = [from, to].map(|colour| colour.intensity());
    let alpha = |share: f32| (255.0 * share).round() as u8;
    if to > from {
        Color32::from_white_alpha(alpha((to - from) / (1.0 - from)))
    } else {
        Color32::from_black_alpha(alpha((from - to) / from.max(f32::EPSILON)))
    }
}

fn path_element(path: &PathShape) -> String {
    let name = if path.closed { "polygon" } else { "polyline" };
    let stroke = match path.stroke.color {
        ColorMode::Solid(colour) => Stroke::new(path.stroke.width, colour),
        ColorMode::UV(_) => Stroke::NONE,
    };
    let points = point_list(path.points.iter());
    format!(r#"<{name} points="{points}"{}/>"#, style(path.fill, stroke))
}

fn rect_element(shape: &RectShape) -> String {
    let growth = match shape.stroke_kind {
        StrokeKind::Inside => -shape.stroke.width / 2.0,
        StrokeKind::Middle => 0.0,
        StrokeKind::Outside => shape.stroke.width / 2.0,
    };
    let rect = shape.rect.expand(growth);
    let radius = (f32::from(shape.corner_radius.nw) + growth).max(0.0);
    let radius = radius.min(rect.size().min_elem() / 2.0);
    let style = style(shape.fill, shape.stroke);
    format!(r#"<rect{} rx="{radius:.1}"{style}/>"#, place(rect))
}

/// The board writes only numbers, each centred on its place.
fn number_element(shape: &TextShape) -> String {
    let job = &shape.galley.job;
    let (Some(section), Ok(number)) = (job.sections.first(), job.text.parse::<u64>()) else {
        return String::new();
    };
    let Pos2 { x, y } = shape.pos + shape.galley.size() / 2.0;
    let size = section.format.font_id.size;
    let style = style(section.format.color, Stroke::NONE);
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" dy=".35em" font-size="{size:.1}"{style}>{number}</text>"#
    )
}

fn place(rect: Rect) -> String {
    let Pos2 { x, y } = rect.min;
    let [width, height] = [rect.width().max(0.0), rect.height().max(0.0)];
    format!(r#" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#)
}

fn point_list<'a>(points: impl Iterator<Item = &'a Pos2>) -> String {
    let mut list = String::new();
    for Pos2 { x, y } in points {
        let _ = write!(list, "{x:.1},{y:.1} ");
    }
    list
}

fn style(fill: Color32, stroke: Stroke) -> String {
    let mut attributes = format!(r#" fill="{}""#, fill.to_hex());
    if !stroke.is_empty() {
        let [colour, width] = [stroke.color.to_hex(), format!("{:.1}", stroke.width)];
        attributes += &format!(r#" stroke="{colour}" stroke-width="{width}""#);
    }
    attributes
}
