//! GraphML and DOT, for network analysis. A marked path is an attribute of the edges that it takes.

use std::collections::HashSet;
use std::io::{self, Write};

use super::svg::hex;
use super::{Drawing, Overlay};
use hanoi_core::graph::Node;

struct Link<'a> {
    from: Node,
    to: Node,
    cost: u64,
    taken_by: Vec<&'a Overlay>,
}

/// Every move if the graph is directed, and otherwise every edge.
fn links<'a>(drawing: &Drawing<'a>, directed: bool) -> impl Iterator<Item = Link<'a>> {
    let ends = move |from: Node, to: Node| {
        if directed {
            (from, to)
        } else {
            (from.min(to), from.max(to))
        }
    };
    let steps = |overlay: &'a Overlay| {
        (
            overlay,
            overlay
                .nodes
                .windows(2)
                .map(|pair| ends(pair[0], pair[1]))
                .collect::<HashSet<_>>(),
        )
    };
    let paths: Vec<_> = drawing.overlays.iter().map(steps).collect();
    drawing
        .graph
        .arcs()
        .filter(move |&(from, to, _)| directed || from < to)
        .map(move |(from, to, cost)| {
            let taken_by = paths
                .iter()
                .filter(|(_, steps)| steps.contains(&(from, to)))
                .map(|(overlay, _)| *overlay)
                .collect();
            Link {
                from,
                to,
                cost,
                taken_by,
            }
        })
}

pub(super) fn write_graphml(drawing: &Drawing<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (graph, directed) = (drawing.graph, drawing.graph.is_directed());
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n<desc>{}</desc>",
        drawing.title()
    )?;
    let fixed = [
        ("node", "x", "double"),
        ("node", "y", "double"),
        ("node", "z", "double"),
        ("node", "distance", "long"),
        ("edge", "cost", "long"),
    ];
    for (owner, name, kind) in fixed {
        writeln!(
            out,
            r#"<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#
        )?;
    }
    for Overlay { key, title, .. } in drawing.overlays {
        writeln!(
            out,
            r#"<key id="{key}" for="edge" attr.name="{key}" attr.type="boolean"><desc>{title}</desc><default>false</default></key>"#
        )?;
    }
    writeln!(
        out,
        r#"<graph id="hanoi" edgedefault="{}">"#,
        if directed { "directed" } else { "undirected" }
    )?;
    for (node, [x, y, z]) in graph.positions.iter().enumerate() {
        let distance = graph
            .distance(node)
            .map(|distance| format!(r#"<data key="distance">{distance}</data>"#))
            .unwrap_or_default();
        let position = format!(
            r#"<data key="x">{x:.6}</data><data key="y">{y:.6}</data><data key="z">{z:.6}</data>"#
        );
        writeln!(
            out,
            r#"<node id="{}">{position}{distance}</node>"#,
            graph.state(node)
        )?;
    }
    for Link {
        from,
        to,
        cost,
        taken_by,
    } in links(drawing, directed)
    {
        let marks: String = taken_by
            .iter()
            .map(|overlay| format!(r#"<data key="{}">true</data>"#, overlay.key))
            .collect();
        writeln!(
            out,
            r#"<edge source="{}" target="{}"><data key="cost">{cost}</data>{marks}</edge>"#,
            graph.state(from),
            graph.state(to)
        )?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

pub(super) fn write_dot(drawing: &Drawing<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (graph, directed) = (drawing.graph, drawing.graph.is_directed());
    let (kind, joint) = if directed {
        ("digraph", "->")
    } else {
        ("graph", "--")
    };
    writeln!(
        out,
        "{kind} hanoi {{\n  label=\"{}\";\n  node [shape=plaintext];",
        drawing.title()
    )?;
    for Overlay { key, title, .. } in drawing.overlays {
        writeln!(out, "  // {key}=true: {title}")?;
    }
    // In points, and roomy enough for the names, for `neato -n`.
    let scale = 28.0 * 2.3f32.powi(graph.problem.disks().into());
    for (node, &point) in graph.positions.iter().enumerate() {
        let [x, down] = drawing
            .view
            .project(point)
            .map(|coordinate| coordinate * scale);
        writeln!(
            out,
            "  \"{}\" [pos=\"{x:.1},{:.1}\"];",
            graph.state(node),
            -down
        )?;
    }
    for Link {
        from,
        to,
        cost,
        taken_by,
    } in links(drawing, directed)
    {
        let marks: String = taken_by
            .iter()
            .map(|overlay| format!(", {}=true", overlay.key))
            .collect();
        let look = taken_by.first().map(|overlay| {
            format!(
                ", color=\"{}\", penwidth={}",
                hex(overlay.colour),
                overlay.width
            )
        });
        writeln!(
            out,
            "  \"{}\" {joint} \"{}\" [cost={cost}{marks}{}];",
            graph.state(from),
            graph.state(to),
            look.unwrap_or_default()
        )?;
    }
    writeln!(out, "}}")
}
