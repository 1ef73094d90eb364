//! A chart on the screen.

use eframe::egui::{self, Align, Align2, Rect, Sense, Stroke, Ui, Vec2, vec2};

use super::graph_view::colour;
use crate::formats::report::{Anchor, Chart, Mark};
use crate::window::theme;

/// Charts are laid out in the points of a printed page.
const SCALE: f32 = 1.65;

/// Fills the width. `make` is given the size to lay the chart out in.
pub(in crate::window) fn chart(ui: &mut Ui, height: f32, make: impl FnOnce([f32; 2]) -> Chart) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (chart, painter) = (make((rect.size() / SCALE).into()), ui.painter());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::accesskit::Role::Image, true, &chart.title)
    });
    let place = |at: [f32; 2]| rect.min + Vec2::from(at) * SCALE;
    for mark in chart.marks.into_iter().filter(|_| ui.is_rect_visible(rect)) {
        match mark {
            Mark::Line {
                ends,
                width,
                colour: shade,
            } => {
                painter.line_segment(ends.map(place), Stroke::new(width * SCALE, colour(shade)));
            }
            Mark::Box {
                corners,
                colour: shade,
            } => {
                painter.rect_filled(Rect::from_points(&corners.map(place)), 0, colour(shade));
            }
            Mark::Text {
                at,
                anchor,
                text,
                size,
                strong,
                colour: shade,
            } => {
                let across = match anchor {
                    Anchor::Start => Align::Min,
                    Anchor::Middle => Align::Center,
                    Anchor::End => Align::Max,
                };
                let font = if strong {
                    theme::strong
                } else {
                    theme::regular
                }((size * SCALE).round());
                painter.text(
                    place(at),
                    Align2([across, Align::Center]),
                    text,
                    font,
                    colour(shade),
                );
            }
        }
    }
}
