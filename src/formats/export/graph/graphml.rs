//! GraphML, for network analysis. A marked path is an attribute of the edges that it takes.

use std::io::{self, Write};

use hanoi_core::graph::Graph;

use super::links::{Link, links};
use super::{Drawing, Overlay};

const FIXED_KEYS: &str = r#"<key id="x" for="node" attr.name="x" attr.type="double"/>
<key id="y" for="node" attr.name="y" attr.type="double"/>
<key id="z" for="node" attr.name="z" attr.type="double"/>
<key id="distance" for="node" attr.name="distance" attr.type="long"/>
<key id="cost" for="edge" attr.name="cost" attr.type="long"/>"#;

pub(super) fn write(out: &mut dyn Write, drawing: &Drawing<'_>) -> io::Result<()> {
    let graph = drawing.graph;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#
    )?;
    writeln!(out, "<desc>{}</desc>", drawing.title())?;
    writeln!(out, "{FIXED_KEYS}")?;
    for Overlay { key, title, .. } in drawing.overlays {
        write!(
            out,
            r#"<key id="{key}" for="edge" attr.name="{key}" attr.type="boolean">"#
        )?;
        writeln!(out, "<desc>{title}</desc><default>false</default></key>")?;
    }
    let is_directed = graph.is_directed();
    let direction = if is_directed {
        "directed"
    } else {
        "undirected"
    };
    writeln!(out, r#"<graph id="hanoi" edgedefault="{direction}">"#)?;
    write_nodes(out, graph)?;
    for link in links(drawing, is_directed) {
        write_edge(out, graph, &link)?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

fn write_nodes(out: &mut dyn Write, graph: &Graph) -> io::Result<()> {
    for (node, [x, y, z]) in graph.positions.iter().enumerate() {
        write!(out, r#"<node id="{}">"#, graph.state(node))?;
        write!(out, r#"<data key="x">{x:.6}</data>"#)?;
        write!(out, r#"<data key="y">{y:.6}</data>"#)?;
        write!(out, r#"<data key="z">{z:.6}</data>"#)?;
        if let Some(distance) = graph.distance(node) {
            write!(out, r#"<data key="distance">{distance}</data>"#)?;
        }
        writeln!(out, "</node>")?;
    }
    Ok(())
}

fn write_edge(out: &mut dyn Write, graph: &Graph, link: &Link<'_>) -> io::Result<()> {
    let source = graph.state(link.from);
    let target = graph.state(link.to);
    write!(out, r#"<edge source="{source}" target="{target}">"#)?;
    write!(out, r#"<data key="cost">{}</data>"#, link.cost)?;
    for overlay in &link.taken_by {
        write!(out, r#"<data key="{}">true</data>"#, overlay.key)?;
    }
    writeln!(out, "</edge>")
}
