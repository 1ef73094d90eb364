//! Drawing only what has changed since the last frame, on a computer without a graphics card.
//!
//! There a whole frame takes over 10 ms, and a moving disk alone less than 1.

mod changes;
mod pixels;

use std::sync::Arc;

use eframe::CreationContext;
use eframe::egui::epaint::ClippedShape;
use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Context, FullOutput, PaintCallback, Rect, Shape};
use eframe::egui_glow::CallbackFn;
use eframe::glow::{self, HasContext};

use super::graphics;
use crate::actions::computer_check::is_software_renderer;
use pixels::FrameMark;

/// Does nothing with a graphics card, or with wgpu.
pub(super) fn install(creation: &CreationContext<'_>) {
    // Switching drawing off came with version 3.
    if let Some(gl) = &creation.gl
        && gl.version().major >= 3
        && is_software_renderer(&graphics::opengl_name(gl))
    {
        creation.egui_ctx.add_plugin(PartialDrawing {
            gl: Arc::clone(gl),
            last_drawn: Arc::default(),
        });
    }
}

pub(super) fn is_installed(ctx: &Context) -> bool {
    ctx.with_plugin(|_: &mut PartialDrawing| ()).is_some()
}

struct PartialDrawing {
    gl: Arc<glow::Context>,
    last_drawn: Arc<Mutex<Option<Arc<Picture>>>>,
}

/// One frame.
struct Picture {
    window: Rect,
    pixels_per_point: f32,
    shapes: Vec<ClippedShape>,
    mark: FrameMark,
}

impl Picture {
    /// It has whole pixels, so that no pixel is drawn twice or not at all.
    fn changed_since(&self, earlier: Option<&Self>) -> Rect {
        let scale = self.pixels_per_point;
        let is_same_size =
            |earlier: &&Self| earlier.window == self.window && earlier.pixels_per_point == scale;
        let Some(earlier) = earlier.filter(is_same_size) else {
            return self.window;
        };
        let area =
            changes::changed_area(&earlier.shapes, &self.shapes, scale).intersect(self.window);
        if !area.is_positive() {
            return Rect::ZERO;
        }
        Rect::from_min_max(
            (area.min * scale).floor() / scale,
            (area.max * scale).ceil() / scale,
        )
    }

    fn shapes_within(&self, area: Rect) -> impl Iterator<Item = ClippedShape> {
        let is_needed = move |shape: &&ClippedShape| {
            changes::reach(shape, self.pixels_per_point).intersects(area)
        };
        self.shapes.iter().filter(is_needed).map(move |shape| {
            let mut shape = shape.clone();
            shape.clip_rect = shape.clip_rect.intersect(area);
            shape
        })
    }
}

/// A shape that calls `work` when its turn comes, with drawing limited to `area`.
fn step(area: Rect, work: impl Fn(&glow::Context) + Send + Sync + 'static) -> ClippedShape {
    let shape = Shape::Callback(PaintCallback {
        rect: area,
        callback: Arc::new(CallbackFn::new(move |_, painter| work(painter.gl()))),
    });
    ClippedShape::new(area, shape)
}

impl egui::Plugin for PartialDrawing {
    fn debug_name(&self) -> &'static str {
        "drawing only what has changed"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        // It is put back only if this frame is drawn, which a hidden window's is not.
        let earlier = self.last_drawn.lock().take();
        let picture = Arc::new(Picture {
            window: ctx.viewport_rect(),
            pixels_per_point: output.pixels_per_point,
            shapes: std::mem::take(&mut output.shapes),
            mark: earlier
                .as_ref()
                .map(|earlier| earlier.mark.next())
                .unwrap_or_default(),
        });
        // The same shapes can look different once their letters have been drawn anew.
        let has_same_textures = output.textures_delta.is_empty();
        let kept =
            earlier.filter(|earlier| has_same_textures && pixels::has_mark(&self.gl, earlier.mark));
        let area = picture.changed_since(kept.as_deref());

        if area.is_positive() {
            output.shapes.push(step(area, pixels::begin_frame));
            output.shapes.extend(picture.shapes_within(area));
        }
        let last_drawn = Arc::clone(&self.last_drawn);
        output.shapes.push(step(picture.window, move |gl| {
            pixels::end_frame(gl, picture.mark);
            *last_drawn.lock() = Some(Arc::clone(&picture));
        }));
    }
}
