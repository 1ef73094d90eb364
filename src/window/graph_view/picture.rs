//! Paints the graph's edges and states, and the paths that are marked on it.

use eframe::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use hanoi_core::graph::{Graph, Node};

use super::camera::Projection;
use crate::formats::export::{Colour, Overlay, STATE_COLOUR, coloured_edges};
use crate::window::theme;

/// The line of the ring round a state that a path comes back to.
pub(super) const RING_WIDTH: f32 = 1.8;
/// Paths stay this heavy where the edges are finer.
const MIN_PATH_WEIGHT: f32 = 0.55;
/// On a shorter edge an arrowhead would hide the states.
const MIN_ARROW_EDGE_LENGTH: f32 = 16.0;
const LABEL_DISTANCE: f32 = 19.0;

pub(super) fn screen_colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) struct Picture<'a> {
    painter: &'a Painter,
    graph: &'a Graph,
    points: &'a [Pos2],
    /// The width of an edge. Lines and dots get finer as the states get closer together.
    weight: f32,
}

impl<'a> Picture<'a> {
    pub(super) fn new(painter: &'a Painter, graph: &'a Graph, projection: &'a Projection) -> Self {
        let state_spacing = projection.scale / (graph.node_count() as f32).sqrt();
        Self {
            painter,
            graph,
            points: &projection.points,
            weight: (state_spacing / 28.0).clamp(0.25, 1.1),
        }
    }

    pub(super) fn paint(&self, overlays: &[&Overlay]) {
        self.paint_edges();
        for overlay in overlays {
            self.paint_overlay(overlay);
        }
        self.paint_one_way_arrows();
        self.paint_states();
        for goal in self.graph.goals() {
            self.paint_label(goal, "Goal");
        }
        self.paint_label(self.graph.start(), "Start");
    }

    pub(super) fn mark(&self, node: Node) {
        if let Some(&point) = self.points.get(node) {
            let outline = Stroke::new(3.0, theme::INK);
            self.painter.circle(point, 7.0, Color32::WHITE, outline);
        }
    }

    fn line(&self, from: Node, to: Node, width: f32, colour: Colour) -> Shape {
        let ends = [self.points[from], self.points[to]];
        Shape::line_segment(ends, Stroke::new(width, screen_colour(colour)))
    }

    fn paint_edges(&self) {
        let edges = coloured_edges(self.graph).into_iter();
        let lines = edges.map(|edge| self.line(edge.from, edge.to, self.weight, edge.colour));
        self.painter.extend(lines);
    }

    fn paint_overlay(&self, overlay: &Overlay) {
        let mut shapes = Vec::new();
        for segment in overlay.segments() {
            let width = segment.width * self.weight.max(MIN_PATH_WEIGHT);
            shapes.push(self.line(segment.from, segment.to, width, overlay.colour));
        }
        let ring = Stroke::new(RING_WIDTH, screen_colour(overlay.colour));
        let ring_radius = 3.5 + 5.0 * self.weight;
        for node in overlay.revisited() {
            shapes.push(Shape::circle_stroke(self.points[node], ring_radius, ring));
        }
        self.painter.extend(shapes);
    }

    fn paint_one_way_arrows(&self) {
        for (from, to, _cost) in self.graph.arcs() {
            let tail = self.points[from];
            let tip = self.points[to];
            if tail.distance(tip) > MIN_ARROW_EDGE_LENGTH && !self.graph.has_move(to, from) {
                self.painter.add(arrowhead_between(tail, tip));
            }
        }
    }

    fn paint_states(&self) {
        let radius = 3.0 * self.weight;
        let colour = screen_colour(STATE_COLOUR);
        let dot = |&point| Shape::circle_filled(point, radius, colour);
        self.painter.extend(self.points.iter().map(dot));
    }

    /// The label goes on the side of the state that faces away from the middle of the picture.
    fn paint_label(&self, node: Node, text: &str) {
        let painter = self.painter;
        let point = self.points[node];
        let is_in_lower_half = point.y > painter.clip_rect().center().y;
        let direction = if is_in_lower_half { 1.0 } else { -1.0 };
        let centre = point + vec2(0.0, direction * LABEL_DISTANCE);
        let label = painter.layout_no_wrap(text.into(), theme::strong(12.0), Color32::WHITE);
        let rect = Align2::CENTER_CENTER.anchor_size(centre, label.size());
        painter.circle_filled(point, 5.0, theme::INK);
        painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 5, theme::INK);
        painter.galley(rect.min, label, Color32::WHITE);
    }
}

fn arrowhead_between(tail: Pos2, tip: Pos2) -> Shape {
    let middle = tail.lerp(tip, 0.5);
    let forwards = (tip - tail).normalized() * 3.5;
    let neck = middle - forwards;
    let corners = vec![
        middle + forwards,
        neck + forwards.rot90(),
        neck - forwards.rot90(),
    ];
    Shape::convex_polygon(corners, screen_colour(STATE_COLOUR), Stroke::NONE)
}
