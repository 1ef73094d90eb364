//! The key to the paths that are marked on the graph.

use eframe::egui::{Align2, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::picture::{RING_WIDTH, screen_colour};
use crate::formats::export::Overlay;
use crate::window::theme::{self, text_size};

/// From the picture's top left corner to the centre of the first symbol.
const FIRST_SYMBOL_OFFSET: Vec2 = vec2(23.0, 20.0);
const HALF_SAMPLE_LINE: Vec2 = vec2(9.0, 0.0);
const TITLE_OFFSET: Vec2 = vec2(17.0, 0.0);
const ROW_HEIGHT: f32 = 20.0;

pub(super) fn paint(painter: &Painter, picture: Rect, overlays: &[&Overlay]) {
    let mut symbol = picture.min + FIRST_SYMBOL_OFFSET;
    for overlay in overlays {
        if overlay.nodes.is_empty() {
            continue;
        }
        let colour = screen_colour(overlay.colour);
        let ends = [symbol - HALF_SAMPLE_LINE, symbol + HALF_SAMPLE_LINE];
        painter.line_segment(ends, Stroke::new(overlay.width, colour));
        paint_title(painter, symbol, overlay.title);
        symbol.y += ROW_HEIGHT;

        if !overlay.revisited().is_empty() {
            painter.circle_stroke(symbol, 6.0, Stroke::new(RING_WIDTH, colour));
            paint_title(painter, symbol, "Came back here");
            symbol.y += ROW_HEIGHT;
        }
    }
}

fn paint_title(painter: &Painter, symbol: Pos2, title: &str) {
    let font = theme::regular(text_size::SMALL);
    let start = symbol + TITLE_OFFSET;
    painter.text(start, Align2::LEFT_CENTER, title, font, theme::INK);
}
