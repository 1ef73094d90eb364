//! VRML 97 and glTF 2.0, for 3D viewers: the states as points, the edges as lines, and each marked
//! path as one line through its states.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Colour, Drawing, EDGE_COLOUR, Overlay, STATE_COLOUR};

impl Drawing<'_> {
    /// A line of one point is not allowed in either format.
    fn paths(&self) -> impl Iterator<Item = &Overlay> {
        self.overlays
            .iter()
            .filter(|overlay| overlay.nodes.len() > 1)
    }
}

fn fractions(colour: Colour) -> [f32; 3] {
    colour.map(|part| f32::from(part) / 255.0)
}

pub(super) fn write_vrml(drawing: &Drawing<'_>, out: &mut dyn Write) -> io::Result<()> {
    let shape = |name: &str, colour| {
        let [red, green, blue] = fractions(colour);
        format!(
            "DEF {name} Shape {{\n  appearance Appearance {{ material Material {{ emissiveColor {red:.3} {green:.3} {blue:.3} }} }}\n  geometry"
        )
    };
    writeln!(
        out,
        "#VRML V2.0 utf8\nWorldInfo {{ title \"{}\" }}",
        drawing.title()
    )?;
    writeln!(
        out,
        "Background {{ skyColor [ 1 1 1 ] }}\nNavigationInfo {{ type [ \"EXAMINE\" \"ANY\" ] }}\nViewpoint {{ position 0 0.2 3 }}"
    )?;
    writeln!(
        out,
        "{} PointSet {{ coord DEF positions Coordinate {{ point [",
        shape("states", STATE_COLOUR)
    )?;
    for [x, y, z] in &drawing.graph.positions {
        writeln!(out, "    {x:.6} {y:.6} {z:.6},")?;
    }
    writeln!(out, "  ] }} }}\n}}")?;
    // Where lines coincide a viewer shows the first drawn, so the paths come before the edges.
    for overlay in drawing.paths() {
        writeln!(
            out,
            "# {}\n{} IndexedLineSet {{ coord USE positions coordIndex [",
            overlay.title,
            shape(overlay.key, overlay.colour)
        )?;
        overlay
            .nodes
            .iter()
            .try_for_each(|node| writeln!(out, "    {node}"))?;
        writeln!(out, "  ] }}\n}}")?;
    }
    writeln!(
        out,
        "{} IndexedLineSet {{ coord USE positions coordIndex [",
        shape("edges", EDGE_COLOUR)
    )?;
    drawing
        .graph
        .edges()
        .try_for_each(|(a, b)| writeln!(out, "    {a} {b} -1,"))?;
    writeln!(out, "  ] }}\n}}")
}

pub(super) fn write_gltf(drawing: &Drawing<'_>, out: &mut dyn Write) -> io::Result<()> {
    const POINTS: u8 = 0;
    const LINES: u8 = 1;
    const LINE_STRIP: u8 = 3;
    const FLOAT: u16 = 5126;
    const UNSIGNED_INT: u16 = 5125;
    const VERTICES: u16 = 34962;
    const INDICES: u16 = 34963;

    let graph = drawing.graph;
    let mut parts: Vec<(&str, Colour, u8, Vec<usize>)> = vec![
        ("States", STATE_COLOUR, POINTS, (0..graph.len()).collect()),
        (
            "Edges",
            EDGE_COLOUR,
            LINES,
            graph.edges().flat_map(<[usize; 2]>::from).collect(),
        ),
    ];
    parts.extend(drawing.paths().map(|overlay| {
        (
            overlay.title,
            overlay.colour,
            LINE_STRIP,
            overlay.nodes.clone(),
        )
    }));

    let mut bytes: Vec<u8> = graph
        .positions
        .iter()
        .flatten()
        .flat_map(|coordinate| coordinate.to_le_bytes())
        .collect();
    let extreme = |pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| graph.positions.iter().map(|point| point[axis]).reduce(pick))
    };
    let mut views = vec![json!({ "buffer": 0, "byteLength": bytes.len(), "target": VERTICES })];
    let mut accessors = vec![
        json!({ "bufferView": 0, "componentType": FLOAT, "count": graph.len(), "type": "VEC3", "min": extreme(f32::min), "max": extreme(f32::max) }),
    ];
    let [mut nodes, mut meshes, mut materials] = <[Vec<Value>; 3]>::default();
    for (place, (name, colour, mode, indices)) in parts.iter().enumerate() {
        views.push(
            json!({ "buffer": 0, "byteOffset": bytes.len(), "byteLength": 4 * indices.len(), "target": INDICES }),
        );
        bytes.extend(
            indices
                .iter()
                .flat_map(|&index| (index as u32).to_le_bytes()),
        );
        accessors.push(
            json!({ "bufferView": place + 1, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR" }),
        );
        // glTF's colours are linear.
        let [red, green, blue] = fractions(*colour).map(|part| part.powf(2.2));
        materials.push(
            json!({ "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0 } }),
        );
        meshes.push(json!({ "name": name, "primitives": [{ "attributes": { "POSITION": 0 }, "indices": place + 1, "material": place, "mode": mode }] }));
        nodes.push(json!({ "name": name, "mesh": place }));
    }
    let rest = json!({
        "scene": 0,
        "scenes": [{ "nodes": (0..nodes.len()).collect::<Vec<_>>() }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": bytes.len(), "uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes)) }],
    });
    // The asset comes first, so that its words, which mark the file as ours, are found in a large one.
    writeln!(
        out,
        "{{\"asset\":{},{}",
        json!({ "version": "2.0", "generator": drawing.title() }),
        &rest.to_string()[1..]
    )
}
