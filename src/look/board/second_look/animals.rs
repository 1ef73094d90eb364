//! The animals that take the place of disks for children.
//!
//! They are in the order of their sizes in life. Each is seen from the side and fills its canvas,
//! with its back along the top for the next one to stand on.

use egui::{Color32, Vec2, vec2};
use hanoi_core::puzzle::Piece;

use super::sketch::{CANVAS, Sketch, block, curve, dome, dot, oval, triangle};

/// Heights in levels, smallest first. Each is at least a fifth more than the one before.
const HEIGHTS: [f32; 6] = [1.0, 1.38, 1.8, 2.26, 2.76, 3.34];
const SKETCHES: [&Sketch; HEIGHTS.len()] = [&MOUSE, &TORTOISE, &PIG, &BEAR, &HIPPO, &ELEPHANT];

pub(super) fn size_in_levels(piece: Piece) -> Vec2 {
    vec2(CANVAS.aspect_ratio(), 1.0) * HEIGHTS[index_of(piece)]
}

pub(super) fn sketch_of(piece: Piece) -> &'static Sketch {
    SKETCHES[index_of(piece)]
}

/// A protocol cannot ask for more animals than there are.
fn index_of(piece: Piece) -> usize {
    usize::from(piece).clamp(1, HEIGHTS.len()) - 1
}

const INK: Color32 = Color32::from_rgb(44, 36, 40);
const WHITE: Color32 = Color32::WHITE;
const CREAM: Color32 = Color32::from_rgb(250, 234, 206);
const PINK: Color32 = Color32::from_rgb(248, 180, 192);
const DARK_PINK: Color32 = Color32::from_rgb(232, 138, 160);

const GREY: Color32 = Color32::from_rgb(172, 170, 178);
const LIGHT_GREY: Color32 = Color32::from_rgb(214, 212, 218);
const MOUSE: Sketch = Sketch {
    outlined: &[
        &[
            curve([[36.0, 76.0], [-4.0, 84.0], [6.0, 40.0]], 5.0, PINK),
            oval([58.0, 93.0], [14.0, 6.0], PINK),
            oval([104.0, 93.0], [13.0, 6.0], PINK),
            dot([134.0, 24.0], 17.0, GREY),
        ],
        &[
            oval([74.0, 59.0], [48.0, 34.0], GREY),
            oval([122.0, 59.0], [29.0, 25.0], GREY),
            triangle([[136.0, 38.0], [163.0, 66.0], [128.0, 83.0]], GREY),
        ],
        &[dot([104.0, 23.0], 22.0, GREY)],
        &[dot([163.0, 65.0], 6.0, DARK_PINK)],
    ],
    details: &[
        oval([78.0, 79.0], [28.0, 10.0], LIGHT_GREY),
        dot([105.0, 24.0], 14.0, PINK),
        dot([134.0, 54.0], 5.5, INK),
        dot([135.5, 52.0], 1.8, WHITE),
        curve([[132.0, 70.0], [139.0, 76.0], [147.0, 72.0]], 2.2, INK),
    ],
};

const SHELL: Color32 = Color32::from_rgb(44, 140, 96);
const PLATE: Color32 = Color32::from_rgb(96, 184, 128);
const OLIVE: Color32 = Color32::from_rgb(200, 212, 110);
const DARK_OLIVE: Color32 = Color32::from_rgb(164, 178, 84);
const TORTOISE: Sketch = Sketch {
    outlined: &[
        &[
            block([48.0, 66.0, 68.0, 98.0], 8.0, DARK_OLIVE),
            block([88.0, 66.0, 108.0, 98.0], 8.0, DARK_OLIVE),
        ],
        &[
            triangle([[22.0, 64.0], [26.0, 78.0], [4.0, 81.0]], OLIVE),
            block([30.0, 66.0, 54.0, 99.0], 10.0, OLIVE),
            block([102.0, 66.0, 126.0, 99.0], 10.0, OLIVE),
            curve([[124.0, 68.0], [146.0, 68.0], [149.0, 46.0]], 20.0, OLIVE),
            oval([151.0, 40.0], [18.0, 17.0], OLIVE),
        ],
        &[dome([16.0, 1.0, 138.0, 68.0], SHELL)],
        &[block([12.0, 63.0, 140.0, 77.0], 7.0, PLATE)],
    ],
    details: &[
        block([62.0, 34.0, 92.0, 57.0], 9.0, PLATE),
        block([29.0, 37.0, 56.0, 57.0], 9.0, PLATE),
        block([98.0, 37.0, 125.0, 57.0], 9.0, PLATE),
        block([46.0, 12.0, 74.0, 30.0], 9.0, PLATE),
        block([80.0, 12.0, 108.0, 30.0], 9.0, PLATE),
        dot([155.0, 35.0], 4.2, INK),
        dot([156.2, 33.6], 1.4, WHITE),
        curve([[151.0, 46.0], [157.0, 51.0], [164.0, 46.0]], 1.8, INK),
    ],
};

const PIG: Sketch = Sketch {
    outlined: &[
        &[
            curve([[18.0, 36.0], [-2.0, 34.0], [4.0, 20.0]], 4.0, PINK),
            curve([[4.0, 20.0], [14.0, 12.0], [13.0, 27.0]], 4.0, PINK),
            block([50.0, 66.0, 66.0, 98.0], 6.0, DARK_PINK),
            block([86.0, 66.0, 102.0, 98.0], 6.0, DARK_PINK),
            triangle([[132.0, 14.0], [151.0, 5.0], [151.0, 28.0]], DARK_PINK),
        ],
        &[
            block([14.0, 1.0, 140.0, 83.0], 38.0, PINK),
            block([32.0, 60.0, 52.0, 99.0], 7.0, PINK),
            block([100.0, 60.0, 120.0, 99.0], 7.0, PINK),
            oval([128.0, 44.0], [31.0, 33.0], PINK),
        ],
        &[
            oval([157.0, 48.0], [12.0, 13.0], DARK_PINK),
            triangle([[104.0, 15.0], [125.0, 13.0], [109.0, 36.0]], DARK_PINK),
        ],
    ],
    details: &[
        oval([153.5, 48.0], [1.8, 3.4], INK),
        oval([161.5, 48.0], [1.8, 3.4], INK),
        dot([135.0, 35.0], 3.8, INK),
        dot([136.0, 33.7], 1.2, WHITE),
        curve([[128.0, 58.0], [135.0, 67.0], [144.0, 63.0]], 1.6, INK),
        oval([44.0, 28.0], [11.0, 8.0], DARK_PINK),
        oval([31.0, 46.0], [5.0, 4.0], DARK_PINK),
    ],
};

const BROWN: Color32 = Color32::from_rgb(156, 104, 64);
const DARK_BROWN: Color32 = Color32::from_rgb(122, 78, 48);
const BEAR: Sketch = Sketch {
    outlined: &[
        &[
            dot([8.0, 30.0], 7.0, BROWN),
            block([40.0, 60.0, 62.0, 98.0], 9.0, DARK_BROWN),
            block([78.0, 60.0, 100.0, 98.0], 9.0, DARK_BROWN),
        ],
        &[
            block([8.0, 1.0, 132.0, 78.0], 36.0, BROWN),
            block([16.0, 44.0, 44.0, 99.0], 10.0, BROWN),
            block([96.0, 44.0, 122.0, 99.0], 10.0, BROWN),
            block([18.0, 87.0, 50.0, 99.0], 6.0, BROWN),
            block([98.0, 87.0, 128.0, 99.0], 6.0, BROWN),
        ],
        &[
            dot([119.0, 14.0], 10.0, BROWN),
            dot([157.0, 14.0], 10.0, BROWN),
            oval([138.0, 39.0], [31.0, 28.0], BROWN),
        ],
    ],
    details: &[
        dot([118.5, 13.5], 5.0, CREAM),
        dot([157.5, 13.5], 5.0, CREAM),
        oval([141.0, 49.0], [15.0, 12.5], CREAM),
        oval([141.0, 44.0], [5.5, 4.0], INK),
        curve([[134.0, 52.0], [141.0, 58.0], [148.0, 52.0]], 1.4, INK),
        dot([128.0, 32.0], 3.3, INK),
        dot([129.0, 31.0], 1.1, WHITE),
        dot([152.0, 32.0], 3.3, INK),
        dot([153.0, 31.0], 1.1, WHITE),
    ],
};

const MAUVE: Color32 = Color32::from_rgb(160, 134, 190);
const DARK_MAUVE: Color32 = Color32::from_rgb(128, 104, 160);
const LIGHT_MAUVE: Color32 = Color32::from_rgb(198, 176, 218);
const HIPPO: Sketch = Sketch {
    outlined: &[
        &[
            curve([[10.0, 32.0], [1.0, 38.0], [2.0, 54.0]], 3.5, MAUVE),
            block([42.0, 66.0, 64.0, 98.0], 7.0, DARK_MAUVE),
            block([76.0, 66.0, 98.0, 98.0], 7.0, DARK_MAUVE),
        ],
        &[
            block([6.0, 1.0, 132.0, 85.0], 38.0, MAUVE),
            block([20.0, 56.0, 46.0, 99.0], 8.0, MAUVE),
            block([92.0, 56.0, 118.0, 99.0], 8.0, MAUVE),
        ],
        &[
            oval([119.0, 12.0], [6.0, 8.0], MAUVE),
            oval([153.0, 12.0], [6.0, 8.0], MAUVE),
            oval([136.0, 35.0], [25.0, 25.0], MAUVE),
        ],
        &[block([109.0, 37.0, 169.0, 75.0], 18.0, LIGHT_MAUVE)],
    ],
    details: &[
        oval([118.5, 11.0], [2.8, 4.0], PINK),
        oval([153.5, 11.0], [2.8, 4.0], PINK),
        dot([128.0, 27.0], 3.0, INK),
        dot([129.0, 26.0], 1.0, WHITE),
        dot([146.0, 27.0], 3.0, INK),
        dot([147.0, 26.0], 1.0, WHITE),
        oval([129.0, 47.0], [2.6, 3.4], DARK_MAUVE),
        oval([150.0, 47.0], [2.6, 3.4], DARK_MAUVE),
        curve([[123.0, 59.0], [139.0, 70.0], [156.0, 59.0]], 1.4, INK),
    ],
};

const BLUE: Color32 = Color32::from_rgb(124, 162, 204);
const DARK_BLUE: Color32 = Color32::from_rgb(96, 132, 178);
const ELEPHANT: Sketch = Sketch {
    outlined: &[
        &[
            curve([[10.0, 28.0], [1.0, 36.0], [2.0, 58.0]], 3.0, BLUE),
            block([38.0, 60.0, 58.0, 98.0], 6.0, DARK_BLUE),
            block([74.0, 60.0, 94.0, 98.0], 6.0, DARK_BLUE),
        ],
        &[
            block([7.0, 1.0, 126.0, 76.0], 34.0, BLUE),
            block([16.0, 44.0, 41.0, 99.0], 6.0, BLUE),
            block([90.0, 44.0, 115.0, 99.0], 6.0, BLUE),
            oval([129.0, 32.0], [28.0, 29.0], BLUE),
            curve([[146.0, 32.0], [162.0, 44.0], [155.0, 72.0]], 15.0, BLUE),
            curve([[154.0, 70.0], [152.0, 88.0], [164.0, 83.0]], 10.0, BLUE),
        ],
        &[
            oval([105.0, 34.0], [19.0, 26.0], DARK_BLUE),
            curve([[134.0, 52.0], [136.0, 63.0], [144.0, 65.0]], 4.5, CREAM),
        ],
    ],
    details: &[
        oval([106.0, 35.0], [12.0, 18.0], BLUE),
        dot([140.0, 27.0], 3.0, INK),
        dot([141.0, 26.0], 1.0, WHITE),
    ],
};
