//! The state graph as a picture.

use std::io::{self, Write};

use hanoi_core::graph::Graph;

use super::colours::{STATE_COLOUR, coloured_edges, to_hex};
use super::{Drawing, Overlay};

const WIDTH_PX: f32 = 900.0;
const MARGIN_PX: f32 = 60.0;
const HEADER_PX: f32 = 60.0;
const LEGEND_ROW_PX: f32 = 24.0;
/// From a legend's line down to the baseline of its text.
const LEGEND_TEXT_DROP_PX: f32 = 5.0;
const START_NAME_RISE_PX: f32 = 14.0;
const NAME_DROP_PX: f32 = 26.0;
/// Beyond this many states, their names would cover one another.
const MAX_NAMED_STATES: usize = 27;

/// Lines and dots are scaled by a weight: this, divided by the square root of the number of states.
const SINGLE_STATE_WEIGHT: f32 = 11.0;
const MIN_WEIGHT: f32 = 0.1;
const MAX_WEIGHT: f32 = 1.2;
/// A marked path stays visible in a graph whose own lines are thinner.
const MIN_PATH_WEIGHT: f32 = 0.35;
const STATE_RADIUS_PX: f32 = 3.6;
/// The ring round a revisited state has a fixed radius and one that is scaled.
const RING_FIXED_RADIUS_PX: f32 = 4.0;
const RING_SCALED_RADIUS_PX: f32 = 6.0;

pub(super) fn write(out: &mut dyn Write, drawing: &Drawing<'_>) -> io::Result<()> {
    let picture = Picture::new(drawing);
    picture.write_header(out, &drawing.title())?;
    picture.write_edges(out)?;
    let mut legend_y = HEADER_PX;
    for overlay in drawing.overlays {
        if !overlay.nodes.is_empty() {
            picture.write_overlay(out, overlay, legend_y)?;
            legend_y += LEGEND_ROW_PX;
        }
    }
    picture.write_arrows(out)?;
    picture.write_states(out)?;
    picture.write_names(out)?;
    writeln!(out, "</svg>")
}

/// A graph, fitted to the page.
struct Picture<'a> {
    graph: &'a Graph,
    /// Each state's place, in pixels from the top left.
    points: Vec<[f32; 2]>,
    height_px: f32,
    weight: f32,
}

impl<'a> Picture<'a> {
    fn new(drawing: &Drawing<'a>) -> Self {
        let graph = drawing.graph;
        let [[min_x, min_y], [max_x, max_y]] = drawing.view.bounds(&graph.positions);
        let width = max_x - min_x;
        let height = max_y - min_y;
        let scale = (WIDTH_PX - 2.0 * MARGIN_PX) / width.max(height);
        let left_px = (WIDTH_PX - scale * width) / 2.0;
        let top_px = HEADER_PX + MARGIN_PX;
        let mut points = Vec::new();
        for &position in &graph.positions {
            let [x, y] = drawing.view.project(position);
            points.push([left_px + scale * (x - min_x), top_px + scale * (y - min_y)]);
        }
        let weight = SINGLE_STATE_WEIGHT / (graph.node_count() as f32).sqrt();
        Self {
            graph,
            points,
            height_px: (top_px + scale * height + MARGIN_PX).ceil(),
            weight: weight.clamp(MIN_WEIGHT, MAX_WEIGHT),
        }
    }

    fn write_header(&self, out: &mut dyn Write, title: &str) -> io::Result<()> {
        let size = format!(r#"width="{WIDTH_PX}" height="{}""#, self.height_px);
        let problem = self.graph.problem.describe();
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size}"#)?;
        write!(out, r#" viewBox="0 0 {WIDTH_PX} {}""#, self.height_px)?;
        writeln!(out, r#" font-family="sans-serif" font-size="15">"#)?;
        writeln!(out, "<title>{title}</title>")?;
        writeln!(out, r#"<rect {size} fill="white"/>"#)?;
        writeln!(
            out,
            r#"<text x="20" y="30" font-size="18" font-weight="bold">{problem}</text>"#
        )
    }

    fn write_edges(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<g id="edges" stroke-width="{:.2}">"#, self.weight)?;
        for edge in coloured_edges(self.graph) {
            let [x1, y1] = self.points[edge.from];
            let [x2, y2] = self.points[edge.to];
            let colour = to_hex(edge.colour);
            writeln!(
                out,
                r#"<line x1="{x1:.2}" y1="{y1:.2}" x2="{x2:.2}" y2="{y2:.2}" stroke="{colour}"/>"#
            )?;
        }
        writeln!(out, "</g>")
    }

    /// A marked path, with its row of the legend.
    fn write_overlay(
        &self,
        out: &mut dyn Write,
        overlay: &Overlay,
        legend_y: f32,
    ) -> io::Result<()> {
        let Overlay { key, title, .. } = overlay;
        let colour = to_hex(overlay.colour);
        let move_count = overlay.moves().count();
        let text_y = legend_y + LEGEND_TEXT_DROP_PX;
        writeln!(
            out,
            r#"<text x="62" y="{text_y}">{title} ({move_count})</text>"#
        )?;
        writeln!(
            out,
            r#"<g id="{key}" stroke="{colour}" stroke-linecap="round" fill="none">"#
        )?;
        writeln!(
            out,
            r#"<path d="M24 {legend_y}h28" stroke-width="{}"/>"#,
            overlay.width
        )?;
        for segment in overlay.segments() {
            let [x1, y1] = self.points[segment.from];
            let [x2, y2] = self.points[segment.to];
            let width = segment.width * self.weight.max(MIN_PATH_WEIGHT);
            writeln!(
                out,
                r#"<path d="M{x1:.2} {y1:.2}L{x2:.2} {y2:.2}" stroke-width="{width:.2}"/>"#
            )?;
        }
        let radius = RING_FIXED_RADIUS_PX + RING_SCALED_RADIUS_PX * self.weight;
        for node in overlay.revisited() {
            let [x, y] = self.points[node];
            write!(out, r#"<ellipse cx="{x:.2}" cy="{y:.2}""#)?;
            writeln!(
                out,
                r#" rx="{radius:.2}" ry="{radius:.2}" stroke-width="2"/>"#
            )?;
        }
        writeln!(out, "</g>")
    }

    /// An arrowhead in the middle of each edge that can be taken in only one direction.
    fn write_arrows(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<g id="arrows" fill="{}">"#, to_hex(STATE_COLOUR))?;
        for (from, to, _) in self.graph.arcs() {
            if self.graph.has_move(to, from) {
                continue;
            }
            let [x1, y1] = self.points[from];
            let [x2, y2] = self.points[to];
            let x = (x1 + x2) / 2.0;
            let y = (y1 + y2) / 2.0;
            let degrees = (y2 - y1).atan2(x2 - x1).to_degrees();
            write!(
                out,
                r#"<path d="M5 0L-4 4V-4z" transform="translate({x:.2} {y:.2})"#
            )?;
            writeln!(out, r#" rotate({degrees:.0}) scale({:.2})"/>"#, self.weight)?;
        }
        writeln!(out, "</g>")
    }

    fn write_states(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<g id="states" fill="{}">"#, to_hex(STATE_COLOUR))?;
        let radius = STATE_RADIUS_PX * self.weight;
        for (node, [x, y]) in self.points.iter().enumerate() {
            write!(out, r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}">"#)?;
            writeln!(out, "<title>{}</title></circle>", self.graph.state(node))?;
        }
        writeln!(out, "</g>")
    }

    fn write_names(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<g id="names" text-anchor="middle">"#)?;
        let start = self.graph.start();
        let goals = self.graph.goals();
        for (node, &[x, y]) in self.points.iter().enumerate() {
            let state = self.graph.state(node);
            if node == start {
                write_name(
                    out,
                    &format!("Start {state}"),
                    [x, y - START_NAME_RISE_PX],
                    "bold",
                )?;
            } else if goals.contains(&node) {
                write_name(out, &format!("Goal {state}"), [x, y + NAME_DROP_PX], "bold")?;
            } else if self.graph.node_count() <= MAX_NAMED_STATES {
                write_name(out, &state.to_string(), [x, y + NAME_DROP_PX], "normal")?;
            }
        }
        writeln!(out, "</g>")
    }
}

/// Writes the name twice, first as a white outline that keeps it legible over lines.
fn write_name(
    out: &mut dyn Write,
    name: &str,
    [x, y]: [f32; 2],
    font_weight: &str,
) -> io::Result<()> {
    let start = format!(r#"<text x="{x:.2}" y="{y:.2}" font-weight="{font_weight}""#);
    writeln!(
        out,
        r#"{start} stroke="white" stroke-width="4">{name}</text>"#
    )?;
    writeln!(out, "{start}>{name}</text>")
}
