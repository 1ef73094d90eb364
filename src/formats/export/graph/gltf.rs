//! glTF 2.0, for 3D viewers: the states as points, the edges as lines, and a line for each path.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use hanoi_core::graph::{Node, Point};
use serde_json::{Value, json};

use super::Drawing;
use super::colours::{Colour, EDGE_COLOUR, STATE_COLOUR, to_fractions};

const FLOAT: u16 = 5126;
const UNSIGNED_INT: u16 = 5125;
const VERTEX_BUFFER: u16 = 34962;
const INDEX_BUFFER: u16 = 34963;
/// glTF's colours are linear, and ours are for a screen with this gamma.
const GAMMA: f32 = 2.2;
const POSITIONS_ACCESSOR: usize = 0;

/// How a mesh joins its points.
#[derive(Clone, Copy)]
enum Mode {
    Points = 0,
    Lines = 1,
    LineStrip = 3,
}

pub(super) fn write(out: &mut dyn Write, drawing: &Drawing<'_>) -> io::Result<()> {
    let graph = drawing.graph;
    let mut scene = Scene::with_positions(&graph.positions);
    let states: Vec<Node> = (0..graph.node_count()).collect();
    scene.add_mesh("States", STATE_COLOUR, Mode::Points, &states);
    let edge_ends: Vec<Node> = graph.edges().flat_map(|(from, to)| [from, to]).collect();
    scene.add_mesh("Edges", EDGE_COLOUR, Mode::Lines, &edge_ends);
    for overlay in drawing.overlays_with_moves() {
        scene.add_mesh(
            overlay.title,
            overlay.colour,
            Mode::LineStrip,
            &overlay.nodes,
        );
    }

    // The asset comes first, since only the start of a large file is searched for our signature.
    let asset = json!({ "version": "2.0", "generator": drawing.title() });
    let scene = scene.into_json().to_string();
    let other_members = scene.trim_start_matches('{');
    writeln!(out, r#"{{"asset":{asset},{other_members}"#)
}

/// The lists of a glTF file. They refer to one another by index.
#[derive(Default)]
struct Scene {
    buffer: Vec<u8>,
    buffer_views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

impl Scene {
    fn with_positions(positions: &[Point]) -> Self {
        let mut scene = Self::default();
        for coordinate in positions.as_flattened() {
            scene.buffer.extend(coordinate.to_le_bytes());
        }
        scene.buffer_views.push(json!({
            "buffer": 0,
            "byteLength": scene.buffer.len(),
            "target": VERTEX_BUFFER,
        }));
        scene.accessors.push(json!({
            "bufferView": 0,
            "componentType": FLOAT,
            "count": positions.len(),
            "type": "VEC3",
            "min": extreme_corner(positions, f32::min),
            "max": extreme_corner(positions, f32::max),
        }));
        scene
    }

    fn add_mesh(&mut self, name: &str, colour: Colour, mode: Mode, states: &[Node]) {
        let indices = self.add_indices(states);
        let material = self.add_material(colour);
        self.nodes
            .push(json!({ "name": name, "mesh": self.meshes.len() }));
        self.meshes.push(json!({
            "name": name,
            "primitives": [{
                "attributes": { "POSITION": POSITIONS_ACCESSOR },
                "indices": indices,
                "material": material,
                "mode": mode as u8,
            }],
        }));
    }

    /// Returns the index of their accessor.
    fn add_indices(&mut self, states: &[Node]) -> usize {
        let view = self.buffer_views.len();
        self.buffer_views.push(json!({
            "buffer": 0,
            "byteOffset": self.buffer.len(),
            "byteLength": states.len() * size_of::<u32>(),
            "target": INDEX_BUFFER,
        }));
        for &state in states {
            self.buffer.extend((state as u32).to_le_bytes());
        }
        self.accessors.push(json!({
            "bufferView": view,
            "componentType": UNSIGNED_INT,
            "count": states.len(),
            "type": "SCALAR",
        }));
        self.accessors.len() - 1
    }

    /// Returns its index.
    fn add_material(&mut self, colour: Colour) -> usize {
        let [red, green, blue] = to_fractions(colour).map(|channel| channel.powf(GAMMA));
        self.materials.push(json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": [red, green, blue, 1.0],
                "metallicFactor": 0.0,
            },
        }));
        self.materials.len() - 1
    }

    fn into_json(self) -> Value {
        let node_indices: Vec<usize> = (0..self.nodes.len()).collect();
        let data = BASE64_STANDARD.encode(&self.buffer);
        json!({
            "scene": 0,
            "scenes": [{ "nodes": node_indices }],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.buffer_views,
            "buffers": [{
                "byteLength": self.buffer.len(),
                "uri": format!("data:application/octet-stream;base64,{data}"),
            }],
        })
    }
}

/// A corner of the box round the positions.
fn extreme_corner(positions: &[Point], pick: fn(f32, f32) -> f32) -> Point {
    let mut corner = positions.first().copied().unwrap_or_default();
    for position in positions {
        for (extreme, &coordinate) in corner.iter_mut().zip(position) {
            *extreme = pick(*extreme, coordinate);
        }
    }
    corner
}
