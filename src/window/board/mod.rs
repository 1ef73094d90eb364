//! The board as the window uses it: the shared drawing, its animation, and the window's icon.

mod animation;
mod icon;
mod textures;

pub(super) use crate::look::board::*;
pub(super) use animation::{Animation, HeldPiece};
pub(super) use icon::icon;
pub(super) use textures::PictureTextures;
