//! The window's icon: a tower of three disks.

use eframe::egui::{Color32, IconData, Pos2, Rect, pos2, vec2};
use hanoi_core::puzzle::PieceColour;

use super::shade_of;

const SIDE_PX: u32 = 64;
const CORNER_RADIUS_PX: f32 = 7.0;
/// From the top down.
const DISK_COLOURS: [PieceColour; 3] = [
    PieceColour::Vermilion,
    PieceColour::Green,
    PieceColour::Blue,
];

pub(in crate::window) fn icon() -> IconData {
    let mut rgba = Vec::new();
    for row in 0..SIDE_PX {
        for column in 0..SIDE_PX {
            let pixel_centre = pos2(column as f32 + 0.5, row as f32 + 0.5);
            rgba.extend(colour_at(pixel_centre).to_array());
        }
    }
    IconData {
        rgba,
        width: SIDE_PX,
        height: SIDE_PX,
    }
}

fn colour_at(point: Pos2) -> Color32 {
    for (index, colour) in DISK_COLOURS.into_iter().enumerate() {
        // A disk is all that lies near a thin bar, which gives it round ends.
        let centre = pos2(32.0, 15.0 + 17.0 * index as f32);
        let bar = Rect::from_center_size(centre, vec2(14.0 + 18.0 * index as f32, 2.0));
        if bar.distance_to_pos(point) < CORNER_RADIUS_PX {
            return shade_of(colour);
        }
    }
    Color32::TRANSPARENT
}
