//! Draws egui's triangles on the processor, so that tests can take pictures without a GPU.
//!
//! It blends premultiplied colours in gamma space, as egui's own shaders do.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use eframe::egui::epaint::{ImageDelta, Mesh, Primitive, Vertex};
use eframe::egui::{
    Color32, ColorImage, Context, FullOutput, ImageData, Pos2, Rect, TextureId, TexturesDelta,
};
use egui_kittest::TestRenderer;
use image::RgbaImage;

use crate::window::theme;

/// Corners are snapped to this many steps a pixel. Whole numbers then decide which triangle a
/// pixel belongs to, so a shared edge has no gaps and is not drawn twice.
const SUBPIXELS: i64 = 256;

/// Red, green, blue and alpha from 0 to 255, premultiplied.
type Channels = [f32; 4];

#[derive(Default)]
pub(super) struct SoftwareRenderer {
    textures: HashMap<TextureId, ColorImage>,
}

impl TestRenderer for SoftwareRenderer {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                self.update_texture(id, change);
            }
        }
        // Freed textures are kept, because the frame that frees one may still draw with it.
        delta.clear();
    }

    fn render(&mut self, ctx: &Context, output: &FullOutput) -> Result<RgbaImage, String> {
        let scale = output.pixels_per_point;
        let size = (ctx.content_rect().size() * scale).round();
        let mut screen = ColorImage::filled([size.x as usize, size.y as usize], theme::GROUND);
        let screen_rect = Rect::from_min_size(Pos2::ZERO, size);
        for clipped in ctx.tessellate(output.shapes.clone(), scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else {
                panic!("only meshes can be drawn");
            };
            let clip = (clipped.clip_rect * scale).intersect(screen_rect);
            self.draw_mesh(&mut screen, &mesh, clip, scale);
        }
        let bytes = screen.as_raw().to_vec();
        Ok(RgbaImage::from_raw(size.x as u32, size.y as u32, bytes).unwrap())
    }
}

impl SoftwareRenderer {
    fn update_texture(&mut self, id: TextureId, change: ImageDelta) {
        let ImageData::Color(patch) = change.image;
        let Some([left, top]) = change.pos else {
            self.textures.insert(id, Arc::unwrap_or_clone(patch));
            return;
        };
        let texture = self.textures.get_mut(&id).unwrap();
        for y in 0..patch.height() {
            for x in 0..patch.width() {
                texture[(left + x, top + y)] = patch[(x, y)];
            }
        }
    }

    fn draw_mesh(&self, screen: &mut ColorImage, mesh: &Mesh, clip: Rect, scale: f32) {
        let texture = &self.textures[&mesh.texture_id];
        for indices in mesh.triangles() {
            let vertices = indices.map(|index| mesh.vertices[index as usize]);
            if let Some(triangle) = Triangle::new(vertices, scale) {
                triangle.draw(screen, texture, clip);
            }
        }
    }
}

/// A position in subpixels.
#[derive(Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

impl Point {
    fn snapped(pos: Pos2, scale: f32) -> Self {
        let snapped = (pos * scale * SUBPIXELS as f32).round();
        Self {
            x: snapped.x as i64,
            y: snapped.y as i64,
        }
    }

    fn centre_of_pixel(x: usize, y: usize) -> Self {
        Self {
            x: x as i64 * SUBPIXELS + SUBPIXELS / 2,
            y: y as i64 * SUBPIXELS + SUBPIXELS / 2,
        }
    }
}

struct Triangle {
    /// Sorted from top to bottom.
    vertices: [Vertex; 3],
    corners: [Point; 3],
}

impl Triangle {
    /// Returns `None` if the triangle has no area.
    fn new(mut vertices: [Vertex; 3], scale: f32) -> Option<Self> {
        vertices.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
        let corners = vertices.map(|vertex| Point::snapped(vertex.pos, scale));
        let [top, middle, bottom] = corners;
        if doubled_area(top, middle, bottom) == 0 {
            return None;
        }
        Some(Self { vertices, corners })
    }

    fn draw(&self, screen: &mut ColorImage, texture: &ColorImage, clip: Rect) {
        let [top, _, bottom] = self.corners;
        let plain_colour = self.plain_colour(texture);
        let width = screen.width();
        for y in pixels_between(top.y..bottom.y, clip.top()..clip.bottom()) {
            let columns = pixels_between(self.span(y), clip.left()..clip.right());
            if columns.is_empty() {
                continue;
            }
            let row = &mut screen.pixels_mut()[y * width..];
            if let Some(colour) = plain_colour {
                fill(&mut row[columns], colour);
                continue;
            }
            for x in columns {
                let colour = self.colour_at(Point::centre_of_pixel(x, y), texture);
                row[x] = row[x].blend(colour);
            }
        }
    }

    /// Most of a window is in plain colours, which need not be worked out for each pixel.
    fn plain_colour(&self, texture: &ColorImage) -> Option<Color32> {
        let first = self.vertices[0];
        for vertex in self.vertices {
            if vertex.color != first.color || vertex.uv != first.uv {
                return None;
            }
        }
        Some(self.colour_at(self.corners[0], texture))
    }

    /// Where the centre line of a row of pixels enters and leaves the triangle, in subpixels.
    fn span(&self, row: usize) -> Range<i64> {
        let [top, middle, bottom] = self.corners;
        let y = Point::centre_of_pixel(0, row).y;
        let on_long_edge = x_on_edge(top, bottom, y);
        let on_short_edge = if y < middle.y {
            x_on_edge(top, middle, y)
        } else {
            x_on_edge(middle, bottom, y)
        };
        on_long_edge.min(on_short_edge)..on_long_edge.max(on_short_edge)
    }

    fn colour_at(&self, point: Point, texture: &ColorImage) -> Color32 {
        let [top, middle, bottom] = self.corners;
        let whole_area = doubled_area(top, middle, bottom) as f32;
        let opposite_areas = [
            doubled_area(point, middle, bottom),
            doubled_area(top, point, bottom),
            doubled_area(top, middle, point),
        ];
        let mut tint = Channels::default();
        let mut uv = Pos2::ZERO;
        for (vertex, area) in self.vertices.iter().zip(opposite_areas) {
            let weight = area as f32 / whole_area;
            add_weighted(&mut tint, vertex.color, weight);
            uv += vertex.uv.to_vec2() * weight;
        }
        let texel = sample(texture, uv);
        let channel = |index: usize| (tint[index] * texel[index] / 255.0).round() as u8;
        Color32::from_rgba_premultiplied(channel(0), channel(1), channel(2), channel(3))
    }
}

fn fill(pixels: &mut [Color32], colour: Color32) {
    if colour.is_opaque() {
        pixels.fill(colour);
        return;
    }
    for pixel in pixels {
        *pixel = pixel.blend(colour);
    }
}

/// The pixels whose centres lie in `span`, which is in subpixels, and in `clip`, which is in pixels.
fn pixels_between(span: Range<i64>, clip: Range<f32>) -> Range<usize> {
    let first_from = |subpixel: i64| ((subpixel + SUBPIXELS / 2 - 1) / SUBPIXELS).max(0) as usize;
    let start = first_from(span.start).max(clip.start.round() as usize);
    let end = first_from(span.end).min(clip.end.round() as usize);
    start..end
}

fn x_on_edge(upper: Point, lower: Point, y: i64) -> i64 {
    upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y)
}

/// The sign says which way round the corners go.
fn doubled_area(first: Point, second: Point, third: Point) -> i64 {
    (second.x - first.x) * (third.y - first.y) - (second.y - first.y) * (third.x - first.x)
}

/// Mixes the four texels that are nearest to `uv`.
fn sample(texture: &ColorImage, uv: Pos2) -> Channels {
    let last_x = texture.width() - 1;
    let last_y = texture.height() - 1;
    let x = (uv.x * texture.width() as f32 - 0.5).clamp(0.0, last_x as f32);
    let y = (uv.y * texture.height() as f32 - 0.5).clamp(0.0, last_y as f32);
    let mut mixed = Channels::default();
    for (row, row_weight) in [(y.floor(), 1.0 - y.fract()), (y.ceil(), y.fract())] {
        for (column, column_weight) in [(x.floor(), 1.0 - x.fract()), (x.ceil(), x.fract())] {
            let texel = texture[(column as usize, row as usize)];
            add_weighted(&mut mixed, texel, row_weight * column_weight);
        }
    }
    mixed
}

fn add_weighted(sum: &mut Channels, colour: Color32, weight: f32) {
    sum[0] += f32::from(colour.r()) * weight;
    sum[1] += f32::from(colour.g()) * weight;
    sum[2] += f32::from(colour.b()) * weight;
    sum[3] += f32::from(colour.a()) * weight;
}
