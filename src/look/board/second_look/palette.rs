//! The colours of disks and balls.

use egui::Color32;
use hanoi_core::puzzle::PieceColour;

/// They differ in lightness as well as in hue, so that colour-blind people can tell them apart.
pub(crate) fn shade_of(colour: PieceColour) -> Color32 {
    match colour {
        PieceColour::Yellow => Color32::from_rgb(242, 224, 62),
        // Purple stands in for it, so that no board has two blues.
        PieceColour::SkyBlue => Color32::from_rgb(112, 52, 128),
        PieceColour::Vermilion | PieceColour::StripedRed => Color32::from_rgb(204, 62, 42),
        PieceColour::Green => Color32::from_rgb(46, 168, 113),
        PieceColour::Blue => Color32::from_rgb(35, 117, 231),
        PieceColour::Orange => Color32::from_rgb(238, 143, 47),
        PieceColour::Pink => Color32::from_rgb(243, 166, 193),
    }
}

/// Mixes in white for an amount above 0, and a warm black for one below. The limits are 1 and -1.
pub(super) fn lit(colour: Color32, amount: f32) -> Color32 {
    const SHADOW: Color32 = Color32::from_rgb(34, 16, 12);
    let other = if amount > 0.0 { Color32::WHITE } else { SHADOW };
    colour.lerp_to_gamma(other, amount.abs())
}

#[cfg(test)]
mod tests {
    use egui::Rgba;

    use super::*;

    type Matrix = [[f32; 3]; 3];

    const DISK_COLOURS: [PieceColour; 7] = [
        PieceColour::Yellow,
        PieceColour::SkyBlue,
        PieceColour::Vermilion,
        PieceColour::Green,
        PieceColour::Blue,
        PieceColour::Orange,
        PieceColour::Pink,
    ];
    const USUAL_VISION: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    // Machado, Oliveira and Fernandes's (2009) simulations at full severity, on linear RGB.
    const PROTANOPIA: Matrix = [
        [0.152, 1.053, -0.205],
        [0.115, 0.786, 0.099],
        [-0.004, -0.048, 1.052],
    ];
    const DEUTERANOPIA: Matrix = [
        [0.367, 0.861, -0.228],
        [0.280, 0.673, 0.047],
        [-0.012, 0.043, 0.969],
    ];
    const TRITANOPIA: Matrix = [
        [1.256, -0.077, -0.179],
        [-0.078, 0.931, 0.148],
        [0.005, 0.691, 0.304],
    ];
    /// To CIE XYZ, as shares of white.
    const RGB_TO_XYZ: Matrix = [
        [0.434, 0.376, 0.190],
        [0.213, 0.715, 0.072],
        [0.018, 0.109, 0.873],
    ];
    /// A distance in CIELAB, in which about 2 can just be noticed.
    const MIN_DIFFERENCE: f32 = 20.0;

    fn transform(matrix: Matrix, [a, b, c]: [f32; 3]) -> [f32; 3] {
        matrix.map(|row| (row[0] * a + row[1] * b + row[2] * c).clamp(0.0, 1.0))
    }

    fn cielab(colour: PieceColour, vision: Matrix) -> [f32; 3] {
        let linear = Rgba::from(shade_of(colour));
        let seen = transform(vision, [linear.r(), linear.g(), linear.b()]);
        let [x, y, z] = transform(RGB_TO_XYZ, seen).map(f32::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
        (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
    }

    #[test]
    fn any_two_colours_differ_clearly_with_every_kind_of_colour_blindness() {
        for vision in [USUAL_VISION, PROTANOPIA, DEUTERANOPIA, TRITANOPIA] {
            for (index, &one) in DISK_COLOURS.iter().enumerate() {
                for &other in &DISK_COLOURS[..index] {
                    let difference = distance(cielab(one, vision), cielab(other, vision));
                    assert!(
                        difference >= MIN_DIFFERENCE,
                        "{one:?}, {other:?}: {difference}"
                    );
                }
            }
        }
    }
}
