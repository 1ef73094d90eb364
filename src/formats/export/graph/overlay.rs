//! A path that is drawn over the graph.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use hanoi_core::graph::{Graph, LongestSolution, Node};
use hanoi_core::scoring::ScoredTrial;

use super::colours::Colour;

const SKY_BLUE: Colour = [86, 180, 233];
const VERMILION: Colour = [213, 94, 0];
const CRIMSON: Colour = [170, 30, 90];

/// An edge that is taken once has these two shares of the path's width.
const FIXED_WIDTH_SHARE: f32 = 0.3;
const WIDTH_SHARE_PER_PASS: f32 = 0.7;

/// Overlays differ in width as well as in colour. The widest is drawn lowest.
#[derive(Clone)]
pub(crate) struct Overlay {
    /// Its name for other programs.
    pub(super) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) colour: Colour,
    pub(crate) width: f32,
    pub(crate) nodes: Vec<Node>,
    /// An edge is drawn wider for each time that it was taken, up to this many.
    max_passes_shown: u8,
}

/// An edge that a path takes, with the width to draw it in.
pub(crate) struct Segment {
    pub(crate) from: Node,
    pub(crate) to: Node,
    pub(crate) width: f32,
}

impl Overlay {
    pub(crate) fn shortest(graph: &Graph) -> Self {
        Self {
            key: "shortest",
            title: graph.shortest_title(),
            colour: SKY_BLUE,
            width: 9.0,
            nodes: graph.shortest.clone(),
            max_passes_shown: 1,
        }
    }

    pub(crate) fn longest(longest: &LongestSolution) -> Self {
        Self {
            key: "longest",
            title: longest.title(),
            colour: VERMILION,
            width: 2.2,
            nodes: longest.nodes.clone(),
            max_passes_shown: 1,
        }
    }

    pub(crate) fn participant(graph: &Graph, trial: &ScoredTrial) -> Self {
        let mut nodes = vec![graph.start()];
        for attempt in &trial.attempts {
            if attempt.is_move() {
                nodes.push(graph.node(attempt.state_after));
            }
        }
        Self {
            key: "participant",
            title: "Participant's path",
            colour: CRIMSON,
            width: 2.6,
            nodes,
            max_passes_shown: 4,
        }
    }

    /// Each move of the path, as the nodes that it leaves and reaches.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Node, Node)> {
        self.nodes.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// Each edge that the path takes, once.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> {
        let mut passes_by_edge: BTreeMap<(Node, Node), u8> = BTreeMap::new();
        for (from, to) in self.moves() {
            let edge = (from.min(to), from.max(to));
            let passes = passes_by_edge.entry(edge).or_default();
            *passes = (*passes + 1).min(self.max_passes_shown);
        }
        passes_by_edge.into_iter().map(|((from, to), passes)| {
            let share = FIXED_WIDTH_SHARE + WIDTH_SHARE_PER_PASS * f32::from(passes);
            let width = self.width * share;
            Segment { from, to, width }
        })
    }

    /// The states that the path comes back to.
    pub(crate) fn revisited(&self) -> BTreeSet<Node> {
        let mut seen = HashSet::new();
        let mut revisited = BTreeSet::new();
        for &node in &self.nodes {
            if !seen.insert(node) {
                revisited.insert(node);
            }
        }
        revisited
    }
}
