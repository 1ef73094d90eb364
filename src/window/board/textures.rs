//! A protocol's own pictures, loaded for the window to draw.

use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions};
use hanoi_core::protocol::Plan;

use super::{PiecePicture, PiecePictures};
use crate::actions::media;

pub(in crate::window) struct PictureTextures {
    pub(in crate::window) pictures: PiecePictures,
    /// A texture is freed when its handle is dropped.
    _handles: Vec<TextureHandle>,
}

impl PictureTextures {
    /// They were checked when the session began. One that has gone since leaves its piece plain.
    pub(in crate::window) fn load(ctx: &Context, plan: &Plan) -> Self {
        let mut handles = Vec::new();
        let pictures = PiecePictures::new(plan.pictures.iter().map(|path| {
            let pixels = media::decode_picture(path.as_ref()).ok()?;
            let size = [pixels.width() as usize, pixels.height() as usize];
            let image = ColorImage::from_rgba_unmultiplied(size, &pixels);
            let handle = ctx.load_texture(path, image, TextureOptions::LINEAR);
            let picture = PiecePicture {
                texture: handle.id(),
                aspect_ratio: Some(handle.aspect_ratio()),
            };
            handles.push(handle);
            Some(picture)
        }));
        Self {
            pictures,
            _handles: handles,
        }
    }
}
