//! The state graph, to turn, zoom and point at.

use eframe::egui::{
    self, Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, vec2,
};

use super::{SaveDialog, small};
use crate::formats::export::{Colour, Drawing, Overlay, STATE_COLOUR, shaded_edges};
use crate::window::board::{self, Geometry, Palette};
use crate::window::theme;
use hanoi_core::graph::{Graph, Node, View};
use hanoi_core::text::counted;

/// More than this cannot be redrawn smoothly without a graphics card.
pub(in crate::window) const MAX_DRAWN_STATES: usize = 7000;
const POINTING_REACH: f32 = 14.0;
const RADIANS_PER_POINT: f32 = 0.008;

#[derive(Default)]
pub(in crate::window) struct GraphView {
    /// None until it has been turned.
    turned: Option<View>,
    /// In doublings.
    zoom: f32,
    pan: Vec2,
    saver: SaveDialog,
}

pub(super) fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl GraphView {
    fn view(&self, graph: &Graph) -> View {
        self.turned
            .unwrap_or(View::clearest(graph.problem.puzzle.pegs))
    }

    /// `here` is a state to mark, such as the present one of a replay.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        graph: &Graph,
        overlays: &[&Overlay],
        here: Option<Node>,
    ) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::accesskit::Role::Image, true, "State graph picture")
        });
        self.steer(ui, &response, graph);
        let painter = ui.painter_at(rect);
        painter.rect(
            rect,
            10,
            theme::CARD,
            Stroke::new(1.0, theme::LINE),
            StrokeKind::Inside,
        );

        let (view, [least, most]) = (
            self.view(graph),
            View::clearest(graph.problem.puzzle.pegs).bounds(&graph.positions),
        );
        let bounds = Rect::from_min_max(least.into(), most.into());
        let scale =
            ((rect.size() - vec2(70.0, 80.0)) / bounds.size()).min_elem() * self.zoom.exp2();
        let place = |point| {
            rect.center() + self.pan + (Pos2::from(view.project(point)) - bounds.center()) * scale
        };
        let points: Vec<Pos2> = graph.positions.iter().copied().map(place).collect();
        let weight = (scale / 28.0 / (graph.node_count() as f32).sqrt()).clamp(0.25, 1.1);
        paint_graph(&painter, graph, overlays, &points, weight);
        if let Some(&point) = here.and_then(|node| points.get(node)) {
            painter.circle(point, 7.0, Color32::WHITE, Stroke::new(3.0, theme::INK));
        }
        legend(&painter, rect, overlays);
        self.buttons(ui, rect);

        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let distances = pointer.iter().flat_map(|pointer| {
            points
                .iter()
                .map(|point| point.distance(*pointer))
                .enumerate()
        });
        if let Some((node, _)) = distances
            .filter(|&(_, gap)| gap < POINTING_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
        {
            painter.circle_stroke(points[node], 8.0, Stroke::new(2.0, theme::ACCENT));
            let tip = egui::Tooltip::always_open(
                ui.ctx().clone(),
                ui.layer_id(),
                response.id,
                Rect::from_center_size(points[node], Vec2::splat(24.0)),
            );
            tip.show(|ui| state_card(ui, graph, node));
        }
    }

    /// A button that saves the graph as it is seen.
    pub(in crate::window) fn save_button(
        &mut self,
        ui: &mut Ui,
        graph: &Graph,
        overlays: &[&Overlay],
    ) {
        if ui.button("Save the graph…").clicked() {
            self.saver.open("state-graph.svg");
        }
        let formats = "End the name with .svg for a picture, .graphml or .dot for network analysis, or .gltf or .wrl for a 3D viewer.";
        if let Some(path) = self
            .saver
            .show(ui, "Save the graph as", |ui| drop(small(ui, formats)))
        {
            let (problem, view, overlays): (_, _, Vec<Overlay>) = (
                graph.problem.clone(),
                self.view(graph),
                overlays.iter().copied().cloned().collect(),
            );
            self.saver.job.start(ui.ctx(), move |_| {
                Drawing {
                    graph: &Graph::new(&problem, MAX_DRAWN_STATES)?,
                    overlays: &overlays,
                    view,
                }
                .save(&path)?;
                Ok(format!("Saved {}.", path.display()))
            });
        }
    }

    fn steer(&mut self, ui: &mut Ui, response: &Response, graph: &Graph) {
        let (drag, view) = (response.drag_delta(), self.view(graph));
        if response.dragged_by(egui::PointerButton::Primary)
            && !ui.input(|input| input.modifiers.shift)
        {
            let tilt = (view.tilt + drag.y * RADIANS_PER_POINT).clamp(-1.57, 1.57);
            self.turned = Some(View {
                turn: view.turn + drag.x * RADIANS_PER_POINT,
                tilt,
            });
        } else {
            self.pan += drag;
        }
        if let Some(pointer) = response.hover_pos() {
            // The wheel is taken, so that the page does not scroll as well.
            let doublings = ui.input_mut(|input| {
                std::mem::take(&mut input.smooth_scroll_delta).y / 200.0 + input.zoom_delta().log2()
            });
            self.zoom_by(doublings, pointer - response.rect.center());
        }
    }

    /// What lies at `anchor`, from the centre, stays there.
    fn zoom_by(&mut self, doublings: f32, anchor: Vec2) {
        let zoom = (self.zoom + doublings).clamp(-1.0, 7.0);
        self.pan = anchor + (self.pan - anchor) * (zoom - self.zoom).exp2();
        self.zoom = zoom;
    }

    fn buttons(&mut self, ui: &mut Ui, rect: Rect) {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink(8.0)));
        (
            ui.spacing_mut().item_spacing.x,
            ui.spacing_mut().button_padding.x,
        ) = (4.0, 10.0);
        super::with_buttons_at_right(
            &mut ui,
            "graph",
            |_| (),
            |ui| {
                for (label, doublings) in [("−", -0.5), ("+", 0.5)] {
                    if ui.button(label).clicked() {
                        self.zoom_by(doublings, Vec2::ZERO);
                    }
                }
                if ui
                    .button("Reset")
                    .on_hover_text("Drag to turn, Shift and drag to move, and scroll to zoom.")
                    .clicked()
                {
                    *self = Self::default();
                }
            },
        );
    }
}

fn paint_graph(
    painter: &Painter,
    graph: &Graph,
    overlays: &[&Overlay],
    points: &[Pos2],
    weight: f32,
) {
    let line = |a: Node, b: Node, width: f32, shade| {
        Shape::line_segment([points[a], points[b]], Stroke::new(width, colour(shade)))
    };
    painter.extend(shaded_edges(graph).map(|(a, b, shade)| line(a, b, weight, shade)));
    for overlay in overlays {
        painter.extend(
            overlay
                .strokes()
                .map(|(a, b, width)| line(a, b, width * weight.max(0.55), overlay.colour)),
        );
        let ring = |node: Node| {
            Shape::circle_stroke(
                points[node],
                3.5 + 5.0 * weight,
                Stroke::new(1.8, colour(overlay.colour)),
            )
        };
        painter.extend(overlay.revisited().into_iter().map(ring));
    }
    for (from, to, _) in graph.arcs().filter(|&(from, to, _)| {
        points[from].distance(points[to]) > 16.0 && !graph.has_move(to, from)
    }) {
        let (middle, along) = (
            points[from].lerp(points[to], 0.5),
            (points[to] - points[from]).normalized() * 3.5,
        );
        let corners = vec![
            middle + along,
            middle - along + along.rot90(),
            middle - along - along.rot90(),
        ];
        painter.add(Shape::convex_polygon(
            corners,
            colour(STATE_COLOUR),
            Stroke::NONE,
        ));
    }
    painter.extend(
        points
            .iter()
            .map(|&point| Shape::circle_filled(point, 3.0 * weight, colour(STATE_COLOUR))),
    );
    for (node, name) in graph
        .goals()
        .into_iter()
        .map(|goal| (goal, "Goal"))
        .chain([(graph.start(), "Start")])
    {
        let label = painter.layout_no_wrap(name.into(), theme::strong(12.0), Color32::WHITE);
        let is_low = points[node].y > painter.clip_rect().center().y;
        let place = Align2::CENTER_CENTER.anchor_size(
            points[node] + vec2(0.0, if is_low { 19.0 } else { -19.0 }),
            label.size(),
        );
        painter.circle_filled(points[node], 5.0, theme::INK);
        painter.rect_filled(place.expand2(vec2(5.0, 2.0)), 5, theme::INK);
        painter.galley(place.min, label, Color32::WHITE);
    }
}

fn legend(painter: &Painter, rect: Rect, overlays: &[&Overlay]) {
    let mut at = rect.min + vec2(14.0, 20.0);
    let mut entry = |mark: &dyn Fn(Pos2) -> Shape, title: &str| {
        painter.add(mark(at + vec2(9.0, 0.0)));
        painter.text(
            at + vec2(26.0, 0.0),
            Align2::LEFT_CENTER,
            title,
            theme::regular(13.0),
            theme::INK,
        );
        at.y += 20.0;
    };
    for overlay in overlays.iter().filter(|overlay| !overlay.nodes.is_empty()) {
        let (half, shade) = (vec2(9.0, 0.0), colour(overlay.colour));
        entry(
            &|at| Shape::line_segment([at - half, at + half], Stroke::new(overlay.width, shade)),
            overlay.title,
        );
        if !overlay.revisited().is_empty() {
            entry(
                &|at| Shape::circle_stroke(at, 6.0, Stroke::new(1.8, shade)),
                "Came back here",
            );
        }
    }
}

fn state_card(ui: &mut Ui, graph: &Graph, node: Node) {
    let (problem, state) = (&graph.problem, graph.state(node));
    let (rect, _) = ui.allocate_exact_size(
        vec2(70.0 * f32::from(problem.puzzle.pegs), 84.0),
        Sense::hover(),
    );
    board::paint_state(
        ui.painter(),
        &Geometry::picture(rect, problem.puzzle.pegs, problem.piece_count()),
        Palette::for_goal(problem.goal),
        state,
    );
    let distance = match graph.distance(node) {
        None => "cannot reach the goal".into(),
        Some(0) => "the goal".into(),
        Some(cost) if problem.puzzle.is_weighted() => format!("a cost of {cost} from the goal"),
        Some(moves) => format!("{} from the goal", counted(moves, "move")),
    };
    ui.add(egui::Label::new(format!("{state}: {distance}")).extend());
}
