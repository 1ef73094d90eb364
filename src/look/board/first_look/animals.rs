//! The animals that take the place of disks for children.
//!
//! Each differs in its ears and its face, as well as in size and colour. Lengths are in heights of
//! the body, and positions are measured from its centre.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use hanoi_core::puzzle::Piece;

const PINK: Color32 = Color32::from_rgb(244, 170, 184);
const DARK_PINK: Color32 = Color32::from_rgb(230, 130, 152);
const CREAM: Color32 = Color32::from_rgb(253, 243, 224);

/// The sign of x on the left and on the right.
const SIDES: [f32; 2] = [-1.0, 1.0];

#[derive(Clone, Copy, PartialEq)]
enum Species {
    Mouse,
    Frog,
    Fox,
    Bear,
    Pig,
    Elephant,
}

impl Species {
    fn of(piece: Piece) -> Self {
        let smallest_first = [
            Self::Mouse,
            Self::Frog,
            Self::Fox,
            Self::Bear,
            Self::Pig,
            Self::Elephant,
        ];
        smallest_first[usize::from(piece - 1) % smallest_first.len()]
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Mouse => Color32::from_rgb(208, 208, 216),
            Self::Frog => Color32::from_rgb(92, 196, 130),
            Self::Fox => Color32::from_rgb(238, 138, 54),
            Self::Bear => Color32::from_rgb(170, 122, 80),
            Self::Pig => PINK,
            Self::Elephant => Color32::from_rgb(146, 168, 198),
        }
    }
}

pub(super) fn paint_animal(painter: &Painter, body: Rect, piece: Piece, outline: Stroke) {
    let animal = Animal {
        painter,
        species: Species::of(piece),
        body,
        outline,
    };
    // Each part covers those that are painted before it.
    for side in SIDES {
        animal.paint_ear_behind_body(side);
    }
    animal.paint_rounded_part(body, 0.46);
    animal.paint_muzzle();
    for side in SIDES {
        animal.paint_side_of_face(side);
        animal.paint_eye(side);
        animal.paint_foot(side);
    }
    animal.paint_nose_and_mouth();
}

struct Animal<'a> {
    painter: &'a Painter,
    species: Species,
    body: Rect,
    outline: Stroke,
}

/// The parts of an animal.
impl Animal<'_> {
    fn paint_ear_behind_body(&self, side: f32) {
        // Ears sit far out, clear of the animal on top.
        let centre = self.point(side * (self.half_width() - 0.2), -0.42);
        match self.species {
            Species::Fox | Species::Pig => self.paint_pointed_ear(centre, side),
            Species::Mouse => self.paint_round_ear(centre, PINK),
            Species::Bear => self.paint_round_ear(centre, CREAM),
            Species::Frog | Species::Elephant => {}
        }
    }

    fn paint_pointed_ear(&self, centre: Pos2, side: f32) {
        let offsets = [
            vec2(side * -0.22, 0.12),
            vec2(side * 0.1, -0.36),
            vec2(side * 0.2, 0.3),
        ];
        let corners = offsets.map(|offset| centre + offset * self.height());
        let ear = Shape::convex_polygon(corners.into(), self.species.colour(), self.outline);
        self.painter.add(ear);
    }

    fn paint_round_ear(&self, centre: Pos2, inside: Color32) {
        self.paint_oval(centre, Vec2::splat(0.24), self.species.colour());
        self.paint_dot(centre, 0.13, inside);
    }

    fn paint_muzzle(&self) {
        match self.species {
            Species::Fox | Species::Bear => {
                let radii = vec2(0.36, 0.25) * self.height();
                let muzzle = Shape::ellipse_filled(self.point(0.0, 0.17), radii, CREAM);
                self.painter.add(muzzle);
            }
            Species::Pig => self.paint_oval(self.point(0.0, 0.08), vec2(0.24, 0.16), DARK_PINK),
            Species::Elephant => {
                let trunk = Rect::from_min_max(self.point(-0.13, -0.05), self.point(0.13, 0.5));
                self.paint_rounded_part(trunk, 0.13);
            }
            Species::Mouse | Species::Frog => {}
        }
    }

    fn paint_side_of_face(&self, side: f32) {
        match self.species {
            Species::Frog => {
                self.paint_oval(self.eye_centre(side), Vec2::splat(0.19), Color32::WHITE);
            }
            Species::Elephant => {
                let ear = self.point(side * 1.35, -0.02);
                self.paint_oval(ear, vec2(0.5, 0.4), self.species.colour());
            }
            Species::Pig => {
                let nostril = self.point(side * 0.09, 0.08);
                self.paint_dot(nostril, 0.04, self.outline.color);
            }
            Species::Mouse => {
                for tip_y in [0.06, 0.2] {
                    let whisker = [self.point(side * 0.2, 0.11), self.point(side * 0.46, tip_y)];
                    self.painter.line_segment(whisker, self.outline);
                }
            }
            Species::Fox | Species::Bear => {}
        }
    }

    fn eye_centre(&self, side: f32) -> Pos2 {
        if self.species == Species::Frog {
            self.point(side * (self.half_width() - 0.24), -0.44)
        } else {
            self.point(side * (0.14 + 0.16 * self.half_width()), -0.14)
        }
    }

    fn paint_eye(&self, side: f32) {
        let pupil = self.eye_centre(side);
        let highlight = pupil + vec2(0.02, -0.025) * self.height();
        self.paint_dot(pupil, 0.075, self.outline.color);
        self.paint_dot(highlight, 0.024, Color32::WHITE);
    }

    fn paint_foot(&self, side: f32) {
        let x = self.point(side * (self.half_width() * 0.6), 0.0).x;
        let y = self.body.bottom() - 0.07 * self.height();
        let radii = vec2(0.1 + 0.05 * self.half_width(), 0.08);
        self.paint_oval(pos2(x, y), radii, self.species.colour());
    }

    fn paint_nose_and_mouth(&self) {
        match self.species {
            Species::Mouse | Species::Fox | Species::Bear => {
                self.paint_dot(self.point(0.0, 0.06), 0.065, self.outline.color);
                self.paint_smile(0.12, 0.2);
            }
            Species::Frog => self.paint_smile(0.45, -0.08),
            Species::Pig | Species::Elephant => {}
        }
    }

    /// The smile is a parabola that hangs from its two corners.
    fn paint_smile(&self, half_width: f32, corner_y: f32) {
        let mut points = Vec::new();
        for step in -4..=4 {
            let across = step as f32 / 4.0;
            let sag = 0.5 * half_width * (1.0 - across * across);
            points.push(self.point(across * half_width, corner_y + sag));
        }
        self.painter.line(points, self.outline);
    }
}

/// Measures and plain shapes.
impl Animal<'_> {
    /// In points.
    fn height(&self) -> f32 {
        self.body.height()
    }

    fn half_width(&self) -> f32 {
        self.body.width() / self.height() / 2.0
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        self.body.center() + vec2(x, y) * self.height()
    }

    fn paint_rounded_part(&self, rect: Rect, corner_radius: f32) {
        let radius = corner_radius * self.height();
        let fill = self.species.colour();
        self.painter
            .rect(rect, radius, fill, self.outline, StrokeKind::Inside);
    }

    fn paint_oval(&self, centre: Pos2, radii: Vec2, fill: Color32) {
        let radii = radii * self.height();
        self.painter.add(Shape::ellipse_filled(centre, radii, fill));
        self.painter
            .add(Shape::ellipse_stroke(centre, radii, self.outline));
    }

    fn paint_dot(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.painter
            .circle_filled(centre, radius * self.height(), fill);
    }
}
