//! The board, drawn the same wherever it appears.
//!
//! The shapes and colours of the pieces and the lengths of the pegs come from the problem's
//! `Appearance`, so a puzzle that is added to the core needs no change here.
//!
//! There are two looks, each in a folder of its own. `Style::look_version` chooses between them.
//!
//! Make a `Geometry` for the rectangle to fill. Then call `paint_at_rest` for a still picture.
//! The window makes pieces glide with its `Animation`.

mod ball_signs;
mod clash;
mod first_look;
mod geometry;
mod own_pictures;
mod pictures;
mod pieces;
mod proportions;
mod reminder;
mod routes;
mod second_look;
mod signs;
mod stand;
mod style;
#[cfg(test)]
mod tests;

pub(crate) use clash::paint_clash;
pub(crate) use geometry::Geometry;
pub(crate) use own_pictures::{PiecePicture, PiecePictures};
pub(crate) use pictures::{paint_at_rest, paint_goal};
pub(crate) use pieces::{paint_lifted_piece, paint_piece};
pub(crate) use reminder::paint_reminder;
pub(crate) use routes::RouteMap;
pub(crate) use second_look::shade_of;
pub(crate) use signs::{paint_guide, paint_press, paint_refusal, paint_verdict};
pub(crate) use stand::{paint_peg_numbers, paint_stand};
pub(crate) use style::Style;
