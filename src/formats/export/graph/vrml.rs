//! VRML 97, for 3D viewers: the states as points, the edges as lines, and a line for each path.

use std::io::{self, Write};

use super::Drawing;
use super::colours::{Colour, EDGE_COLOUR, STATE_COLOUR, to_fractions};

const SCENERY: &str = r#"Background { skyColor [ 1 1 1 ] }
NavigationInfo { type [ "EXAMINE" "ANY" ] }
Viewpoint { position 0 0.2 3 }"#;
const POINTS_START: &str = "PointSet { coord DEF positions Coordinate { point [";
const POINTS_END: &str = "  ] } }\n}";
const LINES_START: &str = "IndexedLineSet { coord USE positions coordIndex [";
const LINES_END: &str = "  ] }\n}";

pub(super) fn write(out: &mut dyn Write, drawing: &Drawing<'_>) -> io::Result<()> {
    writeln!(out, "#VRML V2.0 utf8")?;
    writeln!(out, r#"WorldInfo {{ title "{}" }}"#, drawing.title())?;
    writeln!(out, "{SCENERY}")?;

    begin_shape(out, "states", STATE_COLOUR, POINTS_START)?;
    for [x, y, z] in &drawing.graph.positions {
        writeln!(out, "    {x:.6} {y:.6} {z:.6},")?;
    }
    writeln!(out, "{POINTS_END}")?;

    // Where lines coincide a viewer shows the first, so the paths come before the edges.
    for overlay in drawing.overlays_with_moves() {
        writeln!(out, "# {}", overlay.title)?;
        begin_shape(out, overlay.key, overlay.colour, LINES_START)?;
        for node in &overlay.nodes {
            writeln!(out, "    {node}")?;
        }
        writeln!(out, "{LINES_END}")?;
    }

    begin_shape(out, "edges", EDGE_COLOUR, LINES_START)?;
    for (from, to) in drawing.graph.edges() {
        writeln!(out, "    {from} {to} -1,")?;
    }
    writeln!(out, "{LINES_END}")
}

fn begin_shape(out: &mut dyn Write, name: &str, colour: Colour, geometry: &str) -> io::Result<()> {
    let [red, green, blue] = to_fractions(colour);
    let material = format!("Material {{ emissiveColor {red:.3} {green:.3} {blue:.3} }}");
    writeln!(out, "DEF {name} Shape {{")?;
    writeln!(out, "  appearance Appearance {{ material {material} }}")?;
    writeln!(out, "  geometry {geometry}")
}
