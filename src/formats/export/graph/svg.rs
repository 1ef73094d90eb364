//! A picture.

use std::io::{self, Write};

use super::{Colour, Drawing, STATE_COLOUR, shaded_edges};

const WIDTH: f32 = 900.0;
const MARGIN: f32 = 60.0;
const HEADER: f32 = 60.0;
/// Beyond this many states, their names would cover one another.
const MOST_NAMED: usize = 27;

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn write(drawing: &Drawing<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Drawing {
        graph,
        overlays,
        view,
    } = *drawing;
    let [least, most] = view.bounds(&graph.positions);
    let scale = (WIDTH - 2.0 * MARGIN) / (most[0] - least[0]).max(most[1] - least[1]);
    let left = (WIDTH - scale * (most[0] - least[0])) / 2.0;
    let place = |[x, y]: [f32; 2]| {
        [
            left + scale * (x - least[0]),
            HEADER + MARGIN + scale * (y - least[1]),
        ]
    };
    let points: Vec<[f32; 2]> = graph
        .positions
        .iter()
        .map(|&point| place(view.project(point)))
        .collect();
    let (height, weight) = (
        (place(most)[1] + MARGIN).ceil(),
        (11.0 / (graph.len() as f32).sqrt()).clamp(0.1, 1.2),
    );
    let title = drawing.title();

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="15">"#
    )?;
    writeln!(out, r#"<title>{title}</title>"#)?;
    writeln!(
        out,
        r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#
    )?;
    writeln!(
        out,
        r#"<text x="20" y="30" font-size="18" font-weight="bold">{}</text>"#,
        graph.problem.describe()
    )?;

    writeln!(out, r#"<g id="edges" stroke-width="{weight:.2}">"#)?;
    for ([x1, y1], [x2, y2], colour) in
        shaded_edges(graph).map(|(a, b, colour)| (points[a], points[b], hex(colour)))
    {
        writeln!(
            out,
            r#"<line x1="{x1:.2}" y1="{y1:.2}" x2="{x2:.2}" y2="{y2:.2}" stroke="{colour}"/>"#
        )?;
    }
    writeln!(out, "</g>")?;

    for (overlay, row) in overlays
        .iter()
        .filter(|overlay| !overlay.nodes.is_empty())
        .zip(0u8..)
    {
        let (colour, y, moves) = (
            hex(overlay.colour),
            HEADER + 24.0 * f32::from(row),
            overlay.nodes.len() - 1,
        );
        writeln!(
            out,
            r#"<text x="62" y="{}">{} ({moves})</text>"#,
            y + 5.0,
            overlay.title
        )?;
        writeln!(
            out,
            r#"<g id="{}" stroke="{colour}" stroke-linecap="round" fill="none">"#,
            overlay.key
        )?;
        writeln!(
            out,
            r#"<path d="M24 {y}h28" stroke-width="{}"/>"#,
            overlay.width
        )?;
        for (a, b, width) in overlay.strokes() {
            let ([x1, y1], [x2, y2]) = (points[a], points[b]);
            writeln!(
                out,
                r#"<path d="M{x1:.2} {y1:.2}L{x2:.2} {y2:.2}" stroke-width="{:.2}"/>"#,
                width * weight.max(0.35)
            )?;
        }
        for [x, y] in overlay.revisited().into_iter().map(|node| points[node]) {
            writeln!(
                out,
                r#"<ellipse cx="{x:.2}" cy="{y:.2}" rx="{0:.2}" ry="{0:.2}" stroke-width="2"/>"#,
                4.0 + 6.0 * weight
            )?;
        }
        writeln!(out, "</g>")?;
    }

    writeln!(out, r#"<g id="arrows" fill="{}">"#, hex(STATE_COLOUR))?;
    for ([x1, y1], [x2, y2]) in graph
        .arcs()
        .filter(|&(from, to, _)| !graph.has_move(to, from))
        .map(|(from, to, _)| (points[from], points[to]))
    {
        let (x, y, degrees) = (
            (x1 + x2) / 2.0,
            (y1 + y2) / 2.0,
            (y2 - y1).atan2(x2 - x1).to_degrees(),
        );
        writeln!(
            out,
            r#"<path d="M5 0L-4 4V-4z" transform="translate({x:.2} {y:.2}) rotate({degrees:.0}) scale({weight:.2})"/>"#
        )?;
    }
    writeln!(
        out,
        "</g>\n<g id=\"states\" fill=\"{}\">",
        hex(STATE_COLOUR)
    )?;
    for (node, [x, y]) in points.iter().enumerate() {
        writeln!(
            out,
            r#"<circle cx="{x:.2}" cy="{y:.2}" r="{:.2}"><title>{}</title></circle>"#,
            3.6 * weight,
            graph.state(node)
        )?;
    }
    writeln!(out, "</g>\n<g id=\"names\" text-anchor=\"middle\">")?;
    let goals = graph.goals();
    for (node, &[x, y]) in points.iter().enumerate() {
        let role = if node == graph.start() {
            "Start "
        } else if goals.contains(&node) {
            "Goal "
        } else {
            ""
        };
        if !role.is_empty() || graph.len() <= MOST_NAMED {
            let (y, font) = (
                if node == graph.start() {
                    y - 14.0
                } else {
                    y + 26.0
                },
                if role.is_empty() { "normal" } else { "bold" },
            );
            // Written twice, the first time as a white edge that keeps it legible over lines.
            for edge in [r#" stroke="white" stroke-width="4""#, ""] {
                writeln!(
                    out,
                    r#"<text x="{x:.2}" y="{y:.2}" font-weight="{font}"{edge}>{role}{}</text>"#,
                    graph.state(node)
                )?;
            }
        }
    }
    writeln!(out, "</g>\n</svg>")
}
