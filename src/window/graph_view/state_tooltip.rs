//! The board of the state that is pointed at, and its distance from the goal.

use eframe::egui::{Label, Painter, Pos2, Rect, Response, Sense, Stroke, Tooltip, Ui, Vec2, vec2};
use hanoi_core::graph::{Graph, Node};
use hanoi_core::text::counted;

use crate::window::board::{self, Geometry};
use crate::window::theme;

const POINTING_REACH: f32 = 14.0;
const RING_RADIUS: f32 = 8.0;
const BOARD_WIDTH_PER_PEG: f32 = 70.0;
const BOARD_HEIGHT: f32 = 84.0;

/// `picture` is the response of the whole graph, and `points` are its nodes on the screen.
pub(super) fn show(ui: &Ui, painter: &Painter, picture: &Response, graph: &Graph, points: &[Pos2]) {
    let Some(node) = node_under_pointer(picture, points) else {
        return;
    };
    painter.circle_stroke(points[node], RING_RADIUS, Stroke::new(2.0, theme::ACCENT));
    let kept_clear = Rect::from_center_size(points[node], Vec2::splat(3.0 * RING_RADIUS));
    Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), picture.id, kept_clear)
        .show(|ui| show_state(ui, graph, node));
}

fn node_under_pointer(picture: &Response, points: &[Pos2]) -> Option<Node> {
    if picture.dragged() {
        return None;
    }
    let pointer = picture.hover_pos()?;
    let distance = |node: Node| points[node].distance(pointer);
    let nearest = (0..points.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    (distance(nearest) < POINTING_REACH).then_some(nearest)
}

fn show_state(ui: &mut Ui, graph: &Graph, node: Node) {
    let problem = &graph.problem;
    let state = graph.state(node);
    let width = BOARD_WIDTH_PER_PEG * f32::from(problem.puzzle.pegs);
    let (rect, _) = ui.allocate_exact_size(vec2(width, BOARD_HEIGHT), Sense::hover());
    board::paint_at_rest(ui.painter(), &Geometry::for_picture(rect, problem), state);
    let distance = describe_distance(graph, node);
    ui.add(Label::new(format!("{state}: {distance}")).extend());
}

fn describe_distance(graph: &Graph, node: Node) -> String {
    let is_weighted = graph.problem.puzzle.is_weighted();
    match graph.distance(node) {
        None => "cannot reach the goal".into(),
        Some(0) => "the goal".into(),
        Some(cost) if is_weighted => format!("a cost of {cost} from the goal"),
        Some(moves) => format!("{} from the goal", counted(moves, "move")),
    }
}
