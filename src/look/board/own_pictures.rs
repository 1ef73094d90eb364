//! A protocol's own pictures, which stand for the pieces.

use egui::{Color32, Painter, Pos2, Rect, TextureId, pos2, vec2};
use hanoi_core::protocol::MAX_PLAYED_DISKS;
use hanoi_core::puzzle::Piece;

use super::Geometry;
use super::pieces::paint_number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PiecePicture {
    pub(crate) texture: TextureId,
    /// Its width over its height. It is `None` where a browser does the fitting.
    pub(crate) aspect_ratio: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PiecePictures([Option<PiecePicture>; MAX_PLAYED_DISKS as usize]);

impl PiecePictures {
    /// The first is that of piece 1.
    pub(crate) fn new(mut pictures: impl Iterator<Item = Option<PiecePicture>>) -> Self {
        Self(std::array::from_fn(|_| pictures.next().flatten()))
    }

    pub(super) fn are_in_use(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    pub(super) fn of(&self, piece: Piece) -> Option<PiecePicture> {
        *self.0.get(usize::from(piece - 1))?
    }
}

/// The picture keeps its shape, and stands on the floor of its piece's place.
pub(super) fn paint_picture(
    painter: &Painter,
    geometry: &Geometry,
    piece: Piece,
    picture: PiecePicture,
    centre: Pos2,
) {
    let place = Rect::from_center_size(centre, geometry.piece_size(piece));
    let mut rect = place;
    if let Some(ratio) = picture.aspect_ratio {
        let height = place.height().min(place.width() / ratio);
        let middle = place.center_bottom() - vec2(0.0, height / 2.0);
        rect = Rect::from_center_size(middle, vec2(height * ratio, height));
    }
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    painter.image(picture.texture, rect, whole, Color32::WHITE);
    if geometry.style.has_piece_numbers {
        let radius = 0.25 * geometry.level_height();
        paint_number(painter, geometry.style, piece, centre, radius);
    }
}
