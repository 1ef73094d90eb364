//! A drawing made of a few plain forms, which can be painted at any size.

use std::f32::consts::{PI, TAU};

use egui::emath::RectTransform;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::palette::lit;
use super::solid::{edge_of, steps_per_corner};
use crate::look::board::Style;

/// The coordinates of every sketch. The y axis points down.
pub(super) const CANVAS: Rect = Rect::from_min_max(Pos2::ZERO, pos2(170.0, 100.0));
/// How much darker than a part its outline is.
const OUTLINE_LIGHT: f32 = -0.55;
const STEPS_PER_DOME: u8 = 24;
const STEPS_PER_CURVE: u8 = 8;

pub(super) struct Sketch {
    /// Groups of parts, from the back to the front. The parts of a group share one outline.
    pub(super) outlined: &'static [&'static [Part]],
    /// These lie in front, and have no outline.
    pub(super) details: &'static [Part],
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    form: Form,
    colour: Color32,
}

#[derive(Clone, Copy)]
enum Form {
    Oval {
        centre: Pos2,
        radii: Vec2,
    },
    Block {
        rect: Rect,
        corner_radius: f32,
    },
    /// Flat below, and round above with a broad top.
    Dome(Rect),
    Triangle([Pos2; 3]),
    /// A line with round ends, from the first point to the last. It bends towards the middle one.
    Curve {
        points: [Pos2; 3],
        width: f32,
    },
}

pub(super) const fn oval(centre: [f32; 2], radii: [f32; 2], colour: Color32) -> Part {
    let form = Form::Oval {
        centre: point(centre),
        radii: vec2(radii[0], radii[1]),
    };
    Part { form, colour }
}

pub(super) const fn dot(centre: [f32; 2], radius: f32, colour: Color32) -> Part {
    oval(centre, [radius, radius], colour)
}

pub(super) const fn block(edges: [f32; 4], corner_radius: f32, colour: Color32) -> Part {
    let form = Form::Block {
        rect: rect_within(edges),
        corner_radius,
    };
    Part { form, colour }
}

pub(super) const fn dome(edges: [f32; 4], colour: Color32) -> Part {
    let form = Form::Dome(rect_within(edges));
    Part { form, colour }
}

/// The corners go clockwise.
pub(super) const fn triangle([a, b, c]: [[f32; 2]; 3], colour: Color32) -> Part {
    let form = Form::Triangle([point(a), point(b), point(c)]);
    Part { form, colour }
}

pub(super) const fn curve([a, b, c]: [[f32; 2]; 3], width: f32, colour: Color32) -> Part {
    let form = Form::Curve {
        points: [point(a), point(b), point(c)],
        width,
    };
    Part { form, colour }
}

const fn point([x, y]: [f32; 2]) -> Pos2 {
    pos2(x, y)
}

const fn rect_within([left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

impl Sketch {
    /// Stretches the canvas to fill `rect`. The outline's width is in points.
    pub(super) fn paint(&self, painter: &Painter, rect: Rect, style: Style, outline_width: f32) {
        let to_screen = RectTransform::from_to(CANVAS, rect);
        let mut shapes = Vec::new();
        for &group in self.outlined {
            // Each part is first drawn dark and a little larger. What stays in sight is the outline.
            for part in group {
                let colour = style.ink(lit(part.colour, OUTLINE_LIGHT));
                shapes.push(part.form.shape(to_screen, colour, outline_width));
            }
            for part in group {
                shapes.push(part.form.shape(to_screen, part.colour, 0.0));
            }
        }
        for part in self.details {
            shapes.push(part.form.shape(to_screen, part.colour, 0.0));
        }
        painter.extend(shapes);
    }
}

impl Form {
    /// The shape reaches `margin` points beyond the form on every side.
    fn shape(self, to_screen: RectTransform, colour: Color32, margin: f32) -> Shape {
        let scale = to_screen.scale();
        let border = Stroke::new(2.0 * margin, colour);
        match self {
            Self::Oval { centre, radii } => {
                let radii = radii * scale + Vec2::splat(margin);
                Shape::convex_polygon(oval_edge(to_screen * centre, radii), colour, Stroke::NONE)
            }
            Self::Block {
                rect,
                corner_radius,
            } => {
                let rect = to_screen.transform_rect(rect).expand(margin);
                let edge = edge_of(rect, corner_radius * scale.y + margin);
                Shape::convex_polygon(edge, colour, Stroke::NONE)
            }
            Self::Dome(rect) => {
                let rect = to_screen.transform_rect(rect).expand(margin);
                Shape::convex_polygon(dome_edge(rect), colour, Stroke::NONE)
            }
            Self::Triangle(corners) => {
                let corners = corners.map(|corner| to_screen * corner);
                Shape::convex_polygon(corners.into(), colour, border)
            }
            Self::Curve { points, width } => {
                let stroke = Stroke::new(width * scale.y + border.width, colour);
                curve_shape(points.map(|point| to_screen * point), stroke)
            }
        }
    }
}

fn oval_edge(centre: Pos2, radii: Vec2) -> Vec<Pos2> {
    let mut points = Vec::new();
    let step_count = 4 * steps_per_corner(radii.max_elem());
    for step in 0..step_count {
        let angle = TAU * f32::from(step) / f32::from(step_count);
        points.push(centre + Vec2::angled(angle) * radii);
    }
    points
}

fn dome_edge(rect: Rect) -> Vec<Pos2> {
    /// At 1 the dome would be half an oval. Less makes its top broader.
    const ROUNDNESS: f32 = 0.8;
    let mut points = Vec::new();
    for step in 0..=STEPS_PER_DOME {
        let direction = Vec2::angled(PI * f32::from(step) / f32::from(STEPS_PER_DOME));
        let across = direction.x.abs().powf(ROUNDNESS).copysign(direction.x);
        let up = direction.y.abs().powf(ROUNDNESS);
        points.push(rect.center_bottom() - vec2(across / 2.0, up) * rect.size());
    }
    points
}

fn curve_shape([start, bend, end]: [Pos2; 3], stroke: Stroke) -> Shape {
    let mut points = Vec::new();
    for step in 0..=STEPS_PER_CURVE {
        let share = f32::from(step) / f32::from(STEPS_PER_CURVE);
        points.push(start.lerp(bend, share).lerp(bend.lerp(end, share), share));
    }
    let round_end = |centre| Shape::circle_filled(centre, stroke.width / 2.0, stroke.color);
    Shape::Vec(vec![
        Shape::line(points, stroke),
        round_end(start),
        round_end(end),
    ])
}
