//! The state graph as a file for other programs.

mod networks;
mod scenes;
mod svg;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::Result;
use crate::files;
use hanoi_core::graph::{Graph, Longest, Node, View};
use hanoi_core::scoring::ScoredTrial;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

const EDGE_COLOUR: Colour = [150, 156, 165];
pub(crate) const STATE_COLOUR: Colour = [60, 68, 80];

/// A path that is drawn over the graph. They differ in width as well as colour, the widest lowest.
#[derive(Clone)]
pub(crate) struct Overlay {
    /// For programs.
    pub(crate) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) colour: Colour,
    pub(crate) width: f32,
    pub(crate) nodes: Vec<Node>,
    /// Whether an edge is drawn wider for each time that it was taken.
    shows_repeats: bool,
}

impl Overlay {
    pub(crate) fn shortest(graph: &Graph) -> Self {
        Self {
            key: "shortest",
            title: graph.shortest_title(),
            colour: [86, 180, 233],
            width: 9.0,
            nodes: graph.shortest.clone(),
            shows_repeats: false,
        }
    }

    pub(crate) fn longest(longest: &Longest) -> Self {
        Self {
            key: "longest",
            title: longest.title(),
            colour: [213, 94, 0],
            width: 2.2,
            nodes: longest.nodes.clone(),
            shows_repeats: false,
        }
    }

    pub(crate) fn participant(graph: &Graph, trial: &ScoredTrial) -> Self {
        let reached = trial
            .attempts
            .iter()
            .filter(|attempt| attempt.is_move())
            .map(|attempt| graph.node(attempt.state_after));
        let nodes = std::iter::once(graph.start()).chain(reached).collect();
        Self {
            key: "participant",
            title: "Participant's path",
            colour: [170, 30, 90],
            width: 2.6,
            nodes,
            shows_repeats: true,
        }
    }

    /// Each edge that it takes, once, with the width to draw it in.
    pub(crate) fn strokes(&self) -> impl Iterator<Item = (Node, Node, f32)> {
        let mut times: BTreeMap<(Node, Node), u8> = BTreeMap::new();
        for pair in self.nodes.windows(2) {
            let taken = times
                .entry((pair[0].min(pair[1]), pair[0].max(pair[1])))
                .or_default();
            *taken = (*taken + 1).min(if self.shows_repeats { 4 } else { 1 });
        }
        times
            .into_iter()
            .map(|((a, b), taken)| (a, b, self.width * (0.3 + 0.7 * f32::from(taken))))
    }

    /// The states that it comes back to.
    pub(crate) fn revisited(&self) -> std::collections::BTreeSet<Node> {
        let mut seen = HashSet::new();
        self.nodes
            .iter()
            .copied()
            .filter(|&node| !seen.insert(node))
            .collect()
    }
}

/// Each edge with its colour, the faintest first. In three dimensions the long edges of the larger
/// disks are faint, so that the nested solids show through them.
pub(crate) fn shaded_edges(graph: &Graph) -> impl Iterator<Item = (Node, Node, Colour)> {
    let pegs = usize::from(graph.problem.puzzle.pegs);
    let shade = move |(a, b): (Node, Node)| match (
        pegs,
        a / pegs == b / pegs,
        a / pegs.pow(2) == b / pegs.pow(2),
    ) {
        (3, ..) => EDGE_COLOUR,
        (_, true, _) => STATE_COLOUR,
        (_, _, true) => [176, 181, 189],
        _ => [222, 225, 229],
    };
    let mut edges: Vec<_> = graph.edges().map(|(a, b)| (a, b, shade((a, b)))).collect();
    edges.sort_by_key(|&(.., colour)| std::cmp::Reverse(colour));
    edges.into_iter()
}

pub(crate) struct Drawing<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) overlays: &'a [Overlay],
    pub(crate) view: View,
}

type Writer = fn(&Drawing<'_>, &mut dyn Write) -> io::Result<()>;

const FORMATS: &[(&str, Writer)] = &[
    ("svg", svg::write),
    ("graphml", networks::write_graphml),
    ("dot", networks::write_dot),
    ("gv", networks::write_dot),
    ("wrl", scenes::write_vrml),
    ("gltf", scenes::write_gltf),
];

/// Refuses a file name whose extension names no format.
pub(crate) fn graph_writer(path: &Path) -> Result<Writer> {
    let extension = path.extension().unwrap_or_default();
    let format = FORMATS
        .iter()
        .find(|(known, _)| extension.eq_ignore_ascii_case(known))
        .map(|(_, writer)| *writer);
    format.ok_or_else(|| {
        format!(
            "{}: the extension names no graph format. End the name with .svg, .graphml, .dot, .wrl or .gltf.",
            path.display()
        )
        .into()
    })
}

impl Drawing<'_> {
    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        let write = graph_writer(path)?;
        files::write_signed(path, "state graph", |file| {
            let mut out = BufWriter::new(file);
            write(self, &mut out)?;
            out.flush()
        })
    }

    /// Made only of our own notation, so it needs no escaping in any format.
    fn title(&self) -> String {
        format!(
            "{} state graph: {}",
            files::SIGNATURE,
            self.graph.problem.describe()
        )
    }
}
