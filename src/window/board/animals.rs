//! The same puzzle as a story: animals who sit on one another, on islands.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::Geometry;
use hanoi_core::puzzle::{Peg, Piece};

const WATER: Color32 = Color32::from_rgb(176, 216, 238);
const GRASS: Color32 = Color32::from_rgb(126, 186, 96);
const SAND: Color32 = Color32::from_rgb(238, 214, 160);
const PINK: Color32 = Color32::from_rgb(244, 170, 184);
const CREAM: Color32 = Color32::from_rgb(253, 243, 224);

#[derive(Clone, Copy, PartialEq)]
enum Animal {
    Mouse,
    Frog,
    Fox,
    Bear,
    Pig,
    Elephant,
}

/// The smallest first. Each differs in its ears and its face, as well as in size and colour.
const ANIMALS: [(Animal, Color32); 6] = [
    (Animal::Mouse, Color32::from_rgb(208, 208, 216)),
    (Animal::Frog, Color32::from_rgb(92, 196, 130)),
    (Animal::Fox, Color32::from_rgb(238, 138, 54)),
    (Animal::Bear, Color32::from_rgb(170, 122, 80)),
    (Animal::Pig, PINK),
    (Animal::Elephant, Color32::from_rgb(146, 168, 198)),
];

pub(super) fn paint_islands(painter: &Painter, geometry: &Geometry, line: Color32) {
    let (base, height) = (geometry.base(), geometry.disk_height);
    painter.rect_filled(
        base.with_min_y(base.top() + 0.3 * height),
        0.17 * height,
        WATER,
    );
    for peg in Peg::all_of(geometry.pegs) {
        let half_width = (0.43 * geometry.column_width())
            .min(0.5 * geometry.disk_size(geometry.levels()).x + 0.6 * height);
        let island = Rect::from_x_y_ranges(
            geometry.peg_x(peg) - half_width..=geometry.peg_x(peg) + half_width,
            base.top()..=base.top() + 0.5 * height,
        );
        painter.rect_filled(island, 0.25 * height, SAND);
        painter.rect_filled(
            island
                .with_max_y(island.top() + 0.24 * height)
                .shrink2(vec2(0.06 * height, 0.0)),
            0.12 * height,
            GRASS,
        );
        painter.rect_stroke(
            island,
            0.25 * height,
            Stroke::new((0.025 * height).max(1.0), line),
            StrokeKind::Inside,
        );
    }
}

pub(super) fn paint_animal(painter: &Painter, body: Rect, disk: Piece, outline: Stroke) {
    let ((animal, fur), height) = (
        ANIMALS[usize::from(disk - 1) % ANIMALS.len()],
        body.height(),
    );
    // Places are in heights of the body, from its middle. Ears sit far out, clear of whoever sits on top.
    let (at, edge) = (
        |x: f32, y: f32| body.center() + vec2(x, y) * height,
        body.width() / height / 2.0,
    );
    let blob = |centre: Pos2, radius: Vec2, fill| {
        painter.add(Shape::ellipse_filled(centre, radius * height, fill));
        painter.add(Shape::ellipse_stroke(centre, radius * height, outline));
    };
    let dot =
        |centre: Pos2, radius: f32, fill| painter.circle_filled(centre, radius * height, fill);
    let sides = [-1.0, 1.0];
    for side in sides {
        let ear = at(side * (edge - 0.2), -0.42);
        match animal {
            Animal::Fox | Animal::Pig => {
                let corners = [(-0.22, 0.12), (0.1, -0.36), (0.2, 0.3)]
                    .map(|(x, y)| ear + vec2(side * x, y) * height);
                painter.add(Shape::convex_polygon(corners.into(), fur, outline));
            }
            Animal::Mouse | Animal::Bear => {
                blob(ear, Vec2::splat(0.24), fur);
                dot(
                    ear,
                    0.13,
                    if animal == Animal::Mouse { PINK } else { CREAM },
                );
            }
            Animal::Frog | Animal::Elephant => {}
        }
    }
    painter.rect(body, 0.46 * height, fur, outline, StrokeKind::Inside);
    match animal {
        Animal::Fox | Animal::Bear => {
            _ = painter.add(Shape::ellipse_filled(
                at(0.0, 0.17),
                vec2(0.36, 0.25) * height,
                CREAM,
            ))
        }
        Animal::Pig => blob(
            at(0.0, 0.08),
            vec2(0.24, 0.16),
            Color32::from_rgb(230, 130, 152),
        ),
        Animal::Elephant => {
            _ = painter.rect(
                Rect::from_min_max(at(-0.13, -0.05), at(0.13, 0.5)),
                0.13 * height,
                fur,
                outline,
                StrokeKind::Inside,
            )
        }
        Animal::Mouse | Animal::Frog => {}
    }
    for side in sides {
        let eye = if animal == Animal::Frog {
            at(side * (edge - 0.24), -0.44)
        } else {
            at(side * (0.14 + 0.16 * edge), -0.14)
        };
        match animal {
            Animal::Frog => blob(eye, Vec2::splat(0.19), Color32::WHITE),
            Animal::Elephant => blob(at(side * 1.35, -0.02), vec2(0.5, 0.4), fur),
            Animal::Pig => _ = dot(at(side * 0.09, 0.08), 0.04, outline.color),
            Animal::Mouse => [0.06, 0.2].into_iter().for_each(|y| {
                _ = painter.line_segment([at(side * 0.2, 0.11), at(side * 0.46, y)], outline)
            }),
            Animal::Fox | Animal::Bear => {}
        }
        dot(eye, 0.075, outline.color);
        dot(eye + vec2(0.02, -0.025) * height, 0.024, Color32::WHITE);
        blob(
            pos2(
                at(side * (edge * 0.6), 0.0).x,
                body.bottom() - 0.07 * height,
            ),
            vec2(0.1 + 0.05 * edge, 0.08),
            fur,
        );
    }
    if matches!(animal, Animal::Mouse | Animal::Fox | Animal::Bear) {
        dot(at(0.0, 0.06), 0.065, outline.color);
    }
    if !matches!(animal, Animal::Pig | Animal::Elephant) {
        let (reach, top) = if animal == Animal::Frog {
            (0.45, -0.08)
        } else {
            (0.12, 0.2)
        };
        let smile = (-4..=4)
            .map(|step| step as f32 / 4.0)
            .map(|x| at(x * reach, top + 0.5 * reach * (1.0 - x * x)));
        painter.line(smile.collect(), outline);
    }
}
