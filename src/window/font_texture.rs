//! Limits the size of the texture in which egui keeps the letters that it has drawn.
//!
//! egui makes it as wide as the graphics driver allows, often 16,384 pixels. It is then mostly
//! empty, and copying it delays the first frame and every frame in which it grows.

use eframe::egui::{self, Context, RawInput};

/// Room for several thousand large letters. egui empties the texture before it is full.
const MAX_SIDE_PX: usize = 4096;

pub(super) struct SizeLimit;

impl egui::Plugin for SizeLimit {
    fn debug_name(&self) -> &'static str {
        "size limit of the font texture"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if let Some(side_px) = &mut input.max_texture_side {
            *side_px = MAX_SIDE_PX.min(*side_px);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::theme;

    fn texture_width_px(driver_limit_px: usize) -> usize {
        let ctx = Context::default();
        theme::install(&ctx);
        let input = RawInput {
            max_texture_side: Some(driver_limit_px),
            ..RawInput::default()
        };
        let mut output = ctx.run_ui(input, |_| {});
        output.textures_delta.clear();
        ctx.fonts(|fonts| fonts.font_image_resolution()[0])
    }

    #[test]
    fn the_texture_keeps_to_our_limit_and_the_drivers() {
        assert_eq!(texture_width_px(16_384), 4096);
        assert_eq!(texture_width_px(2048), 2048);
    }
}
