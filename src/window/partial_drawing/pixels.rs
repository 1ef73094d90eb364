//! Keeping the window's pixels from one frame to the next, and finding out whether they were kept.
//!
//! OpenGL does not promise to keep them, and a wrong picture would spoil a trial. So each frame
//! leaves a number in the lowest bits of one corner pixel, and the next frame looks for it.

use eframe::egui::Color32;
use eframe::glow::{self, HasContext, PixelPackData};

use crate::window::theme;

/// It has one bit for each colour, so it tells up to eight buffers that take turns apart.
#[derive(Clone, Copy, Default)]
pub(super) struct FrameMark(u8);

impl FrameMark {
    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    /// It cannot be told from the background by eye.
    fn colour(self) -> Color32 {
        let channel = |index: usize| theme::GROUND[index] ^ (self.0 >> index & 1);
        Color32::from_rgb(channel(0), channel(1), channel(2))
    }
}

// SAFETY, for every block below: eframe has made `gl` current for the frame.

/// Whether the buffer that is about to be drawn in still has the frame that left this mark.
pub(super) fn has_mark(gl: &glow::Context, mark: FrameMark) -> bool {
    let mut pixel = [0; 4];
    let target = PixelPackData::Slice(Some(&mut pixel));
    unsafe { gl.read_pixels(0, 0, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, target) };
    pixel[..3] == mark.colour().to_array()[..3]
}

/// Clears the area to which drawing is limited.
pub(super) fn begin_frame(gl: &glow::Context) {
    unsafe { gl.disable(glow::RASTERIZER_DISCARD) };
    clear(gl, theme::GROUND);
}

/// Leaves the mark, and keeps eframe from clearing the window before the next frame.
pub(super) fn end_frame(gl: &glow::Context, mark: FrameMark) {
    unsafe {
        gl.disable(glow::RASTERIZER_DISCARD);
        gl.scissor(0, 0, 1, 1);
    }
    clear(gl, mark.colour());
    unsafe { gl.enable(glow::RASTERIZER_DISCARD) };
}

fn clear(gl: &glow::Context, colour: Color32) {
    let [red, green, blue, alpha] = colour.to_normalized_gamma_f32();
    unsafe {
        gl.clear_color(red, green, blue, alpha);
        gl.clear(glow::COLOR_BUFFER_BIT);
    }
}
