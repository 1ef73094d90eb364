//! The space in which a state graph is laid out, and how it is seen on a flat page.

/// Right, up, and towards the viewer. Every state lies within 1 of the origin.
pub type Point = [f32; 3];

/// A direction of view, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// About the vertical axis.
    pub turn: f32,
    /// About the horizontal axis.
    pub tilt: f32,
}

impl View {
    pub(super) const FRONT: Self = Self {
        turn: 0.0,
        tilt: 0.0,
    };

    /// Right and down, as on a screen.
    pub fn project(self, [x, y, z]: Point) -> [f32; 2] {
        let (sin_turn, cos_turn) = self.turn.sin_cos();
        let (sin_tilt, cos_tilt) = self.tilt.sin_cos();
        let right = x * cos_turn + z * sin_turn;
        let nearness = z * cos_turn - x * sin_turn;
        let down = nearness * sin_tilt - y * cos_tilt;
        [right, down]
    }

    /// The top left and bottom right corners of the box around the projected points.
    pub fn bounds(self, points: &[Point]) -> [[f32; 2]; 2] {
        let mut top_left = [f32::MAX; 2];
        let mut bottom_right = [f32::MIN; 2];
        for &point in points {
            let [right, down] = self.project(point);
            top_left = [top_left[0].min(right), top_left[1].min(down)];
            bottom_right = [bottom_right[0].max(right), bottom_right[1].max(down)];
        }
        [top_left, bottom_right]
    }
}
