//! One of the report's charts, drawn on the screen.

use std::borrow::Borrow;

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Align2, Color32, Layout, Painter, Pos2, Rect, Sense, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo,
};

use super::{Button, ChartSaver, canvas};
use crate::formats::report::{Anchor, Chart, Mark};
use crate::window::theme;

/// Charts are laid out in the points of a printed page, which are too small for a screen.
const SCALE: f32 = 1.65;
const LINK_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy)]
pub(in crate::window) enum ChartHeight {
    Short,
    Tall,
}

/// Fills the width. `lay_out` is given the width and the height that the chart may take.
pub(in crate::window) fn chart<LaidOut: Borrow<Chart>>(
    ui: &mut Ui,
    height: ChartHeight,
    lay_out: impl FnOnce([f32; 2]) -> LaidOut,
) {
    let height = match height {
        ChartHeight::Short => 200.0,
        ChartHeight::Tall => 270.0,
    };
    let chart = lay_out([ui.available_width() / SCALE, height / SCALE]);
    paint(ui, chart.borrow(), SCALE);
}

/// Shows a chart that has been laid out already, smaller if there is no room for it.
pub(in crate::window) fn figure(ui: &mut Ui, chart: &Chart) {
    paint(ui, chart, SCALE.min(ui.available_width() / chart.size[0]));
}

fn paint(ui: &mut Ui, chart: &Chart, scale: f32) {
    let response = canvas(ui, chart.size[1] * scale, Sense::hover());
    let rect = response.rect;
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &chart.title));
    if ui.is_rect_visible(rect) {
        for mark in &chart.marks {
            paint_mark(ui.painter(), rect.min, scale, mark.clone());
        }
    }
    // The link lies in the corner beside the title, where no chart draws.
    let layout = Layout::right_to_left(Align::Min);
    let mut corner = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    corner.spacing_mut().interact_size.y = LINK_HEIGHT;
    let link = Button::link("Save as SVG…")
        .small()
        .accessible_name(format!("Save the chart: {}", chart.title));
    if link.show(&mut corner).clicked() {
        ChartSaver::request(ui, chart);
    }
}

fn paint_mark(painter: &Painter, origin: Pos2, scale: f32, mark: Mark) {
    let on_screen = |point: [f32; 2]| origin + Vec2::from(point) * scale;
    match mark {
        Mark::Line {
            ends,
            width,
            colour,
        } => {
            painter.line_segment(ends.map(on_screen), Stroke::new(width * scale, rgb(colour)));
        }
        Mark::Box { corners, colour } => {
            painter.rect_filled(Rect::from_points(&corners.map(on_screen)), 0, rgb(colour));
        }
        Mark::RoundedBox {
            corners,
            radius,
            colour,
        } => {
            let rect = Rect::from_points(&corners.map(on_screen));
            painter.rect_filled(rect, radius * scale, rgb(colour));
        }
        Mark::Text {
            at,
            anchor,
            text,
            size,
            is_strong: strong,
            colour,
        } => {
            let horizontal = match anchor {
                Anchor::Start => Align::Min,
                Anchor::Middle => Align::Center,
                Anchor::End => Align::Max,
            };
            let size = (size * scale * 2.0).floor() / 2.0;
            let font = if strong {
                theme::strong(size)
            } else {
                theme::regular(size)
            };
            let alignment = Align2([horizontal, Align::Center]);
            painter.text(on_screen(at), alignment, text, font, rgb(colour));
        }
    }
}

fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
