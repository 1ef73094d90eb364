//! How the graph is turned, zoomed and moved, and where that puts its states on the screen.

use eframe::egui::{InputState, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};
use hanoi_core::graph::{Graph, View};

const RADIANS_PER_POINT: f32 = 0.008;
/// Just under a quarter turn, so that the graph is never upside down.
const MAX_TILT_RADIANS: f32 = 1.57;
const SCROLL_POINTS_PER_DOUBLING: f32 = 200.0;
const MIN_DOUBLINGS: f32 = -1.0;
const MAX_DOUBLINGS: f32 = 7.0;
/// The width and height that are left free for the labels of the start and the goal.
const LABEL_ROOM: Vec2 = vec2(70.0, 80.0);

#[derive(Default)]
pub(super) struct Camera {
    /// None until the graph has been turned.
    chosen_view: Option<View>,
    zoom_doublings: f32,
    /// How far the graph has been moved from the centre of the picture.
    offset: Vec2,
}

/// The graph as it lies on the screen.
pub(super) struct Projection {
    /// One for each node.
    pub(super) points: Vec<Pos2>,
    /// The length on the screen of one unit of the graph's space.
    pub(super) scale: f32,
}

impl Camera {
    pub(super) fn view(&self, graph: &Graph) -> View {
        self.chosen_view.unwrap_or_else(|| graph.clearest_view())
    }

    pub(super) fn follow_pointer(&mut self, ui: &Ui, response: &Response, graph: &Graph) {
        let is_shift_down = ui.input(|input| input.modifiers.shift);
        if response.dragged_by(PointerButton::Primary) && !is_shift_down {
            self.turn(graph, response.drag_delta());
        } else {
            self.offset += response.drag_delta();
        }
        if let Some(pointer) = response.hover_pos() {
            let doublings = ui.input_mut(take_zoom_doublings);
            self.zoom(doublings, pointer - response.rect.center());
        }
    }

    fn turn(&mut self, graph: &Graph, drag: Vec2) {
        let view = self.view(graph);
        let tilt = view.tilt + drag.y * RADIANS_PER_POINT;
        self.chosen_view = Some(View {
            turn: view.turn + drag.x * RADIANS_PER_POINT,
            tilt: tilt.clamp(-MAX_TILT_RADIANS, MAX_TILT_RADIANS),
        });
    }

    /// Whatever lies at `anchor`, which is measured from the picture's centre, stays there.
    pub(super) fn zoom(&mut self, doublings: f32, anchor: Vec2) {
        let total = (self.zoom_doublings + doublings).clamp(MIN_DOUBLINGS, MAX_DOUBLINGS);
        let factor = (total - self.zoom_doublings).exp2();
        self.offset = anchor + (self.offset - anchor) * factor;
        self.zoom_doublings = total;
    }

    pub(super) fn project(&self, graph: &Graph, rect: Rect) -> Projection {
        // The graph is fitted as seen from its clearest side, so that turning does not resize it.
        let [top_left, bottom_right] = graph.clearest_view().bounds(&graph.positions);
        let bounds = Rect::from_min_max(top_left.into(), bottom_right.into());
        let fitting_scale = ((rect.size() - LABEL_ROOM) / bounds.size()).min_elem();
        let scale = fitting_scale * self.zoom_doublings.exp2();

        let view = self.view(graph);
        let centre = rect.center() + self.offset;
        let mut points = Vec::with_capacity(graph.node_count());
        for &position in &graph.positions {
            let from_centre = Pos2::from(view.project(position)) - bounds.center();
            points.push(centre + from_centre * scale);
        }
        Projection { points, scale }
    }
}

/// The wheel's movement is used up, so that the page does not scroll as well.
fn take_zoom_doublings(input: &mut InputState) -> f32 {
    let scroll = std::mem::take(&mut input.smooth_scroll_delta);
    scroll.y / SCROLL_POINTS_PER_DOUBLING + input.zoom_delta().log2()
}
