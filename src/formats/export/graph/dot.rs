//! DOT, for Graphviz. A marked path is an attribute of the edges that it takes.

use std::io::{self, Write};

use super::Drawing;
use super::colours::to_hex;
use super::links::links;

/// Positions are in points, for `neato -n`. These leave room for the names of the states.
const BASE_SCALE_PT: f32 = 28.0;
const SCALE_GROWTH_PER_DISK: f32 = 2.3;

pub(super) fn write(out: &mut dyn Write, drawing: &Drawing<'_>) -> io::Result<()> {
    let is_directed = drawing.graph.is_directed();
    let keyword = if is_directed { "digraph" } else { "graph" };
    writeln!(out, "{keyword} hanoi {{")?;
    writeln!(out, r#"  label="{}";"#, drawing.title())?;
    writeln!(out, "  node [shape=plaintext];")?;
    for overlay in drawing.overlays {
        writeln!(out, "  // {}=true: {}", overlay.key, overlay.title)?;
    }
    write_nodes(out, drawing)?;
    write_edges(out, drawing, is_directed)?;
    writeln!(out, "}}")
}

fn write_nodes(out: &mut dyn Write, drawing: &Drawing<'_>) -> io::Result<()> {
    let graph = drawing.graph;
    let scale_pt = BASE_SCALE_PT * SCALE_GROWTH_PER_DISK.powi(graph.problem.piece_count().into());
    for (node, &position) in graph.positions.iter().enumerate() {
        let [right, down] = drawing.view.project(position);
        let x = right * scale_pt;
        let y = -(down * scale_pt);
        writeln!(out, r#"  "{}" [pos="{x:.1},{y:.1}"];"#, graph.state(node))?;
    }
    Ok(())
}

fn write_edges(out: &mut dyn Write, drawing: &Drawing<'_>, is_directed: bool) -> io::Result<()> {
    let operator = if is_directed { "->" } else { "--" };
    for link in links(drawing, is_directed) {
        let from = drawing.graph.state(link.from);
        let to = drawing.graph.state(link.to);
        write!(out, r#"  "{from}" {operator} "{to}" [cost={}"#, link.cost)?;
        for overlay in &link.taken_by {
            write!(out, ", {}=true", overlay.key)?;
        }
        if let Some(overlay) = link.taken_by.first() {
            let colour = to_hex(overlay.colour);
            write!(out, r#", color="{colour}", penwidth={}"#, overlay.width)?;
        }
        writeln!(out, "];")?;
    }
    Ok(())
}
