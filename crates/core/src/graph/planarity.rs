//! Whether a graph can be drawn without crossings, by de Fraysseix and Rosenstiehl's left-right
//! criterion: it can, if the back edges of a depth-first tree can each be given a side of the tree
//! so that none that conflict share one.

use super::{Graph, Known, Node, with_deep_stack};
use crate::prelude::*;

type Edge = usize;

/// Back edges that must share a side, from the one that returns lowest to the highest.
#[derive(Clone, Copy, Default)]
struct Interval(Option<(Edge, Edge)>);

#[derive(Clone, Copy, Default)]
struct Opposed {
    left: Interval,
    right: Interval,
}

struct Oriented {
    target: Node,
    /// The two lowest heights that can be reached through this edge.
    low: usize,
    second_low: usize,
    /// The next back edge down in its interval.
    below: Option<Edge>,
}

struct Test<'a> {
    neighbours: &'a [Vec<Node>],
    height: Vec<Option<usize>>,
    tree_edge_into: Vec<Option<Edge>>,
    outgoing: Vec<Vec<Edge>>,
    edges: Vec<Oriented>,
    stack: Vec<Opposed>,
}

impl Graph {
    pub(super) fn is_planar(&self) -> Known<bool> {
        with_deep_stack(|| is_planar(&self.neighbours)).map_or(Known::Unknown, Known::Exactly)
    }
}

pub(super) fn is_planar(neighbours: &[Vec<Node>]) -> bool {
    let count = neighbours.len();
    let (height, tree_edge_into, outgoing) = (
        vec![None; count],
        vec![None; count],
        vec![Vec::new(); count],
    );
    let mut test = Test {
        neighbours,
        height,
        tree_edge_into,
        outgoing,
        edges: Vec::new(),
        stack: Vec::new(),
    };
    (0..count).all(|root| {
        test.height[root].is_some() || {
            test.orient(root, None, 0);
            test.assign_sides(root, 0).is_some()
        }
    })
}

impl Test<'_> {
    /// Builds the tree, and sorts each node's edges from the outermost in.
    fn orient(&mut self, node: Node, parent: Option<Node>, height: usize) {
        self.height[node] = Some(height);
        for &target in &self.neighbours[node] {
            let known_height = self.height[target];
            if Some(target) == parent || known_height > Some(height) {
                continue;
            }
            let edge = self.edges.len();
            self.edges.push(Oriented {
                target,
                low: known_height.unwrap_or(height),
                second_low: height,
                below: None,
            });
            self.outgoing[node].push(edge);
            if known_height.is_none() {
                self.tree_edge_into[target] = Some(edge);
                self.orient(target, Some(node), height + 1);
            }
            if let Some(above) = self.tree_edge_into[node] {
                let lows =
                    [above, edge].map(|edge| [self.edges[edge].low, self.edges[edge].second_low]);
                let low = lows[0][0].min(lows[1][0]);
                let second_low = lows
                    .into_iter()
                    .flatten()
                    .filter(|&other| other > low)
                    .min()
                    .unwrap_or(height - 1);
                (self.edges[above].low, self.edges[above].second_low) =
                    (low, second_low.min(height - 1));
            }
        }
        let edges = &self.edges;
        self.outgoing[node].sort_by_key(|&edge| (edges[edge].low, edges[edge].second_low < height));
    }

    /// None if two conflicting back edges are forced onto one side.
    fn assign_sides(&mut self, node: Node, height: usize) -> Option<()> {
        for (place, edge) in core::mem::take(&mut self.outgoing[node])
            .into_iter()
            .enumerate()
        {
            let (bottom, target) = (self.stack.len(), self.edges[edge].target);
            if self.tree_edge_into[target] == Some(edge) {
                self.assign_sides(target, height + 1)?;
                self.drop_edges_returning_to(node, height);
            } else {
                self.stack.push(Opposed {
                    right: Interval(Some((edge, edge))),
                    ..Opposed::default()
                });
            }
            if place > 0 && self.edges[edge].low < height {
                self.constrain(edge, self.tree_edge_into[node]?, bottom)?;
            }
        }
        Some(())
    }

    /// Sets this edge's back edges against those of its earlier siblings that return higher.
    fn constrain(&mut self, edge: Edge, above: Edge, bottom: usize) -> Option<()> {
        let mut merged = Opposed::default();
        while self.stack.len() > bottom {
            let own = match self.stack.pop()? {
                Opposed {
                    left: Interval(None),
                    right: only,
                }
                | Opposed {
                    left: only,
                    right: Interval(None),
                } => only,
                _ => return None,
            };
            // Those that return as low as anything here can lie outermost, in nobody's way.
            if own
                .0
                .is_some_and(|(lowest, _)| self.edges[lowest].low > self.edges[above].low)
            {
                self.extend_down(&mut merged.right, own);
            }
        }
        while let Some(&Opposed { left, right }) = self.stack.last() {
            let (conflicting, other) =
                match (self.conflicts(left, edge), self.conflicts(right, edge)) {
                    (false, false) => break,
                    (true, false) => (left, right),
                    (false, true) => (right, left),
                    (true, true) => return None,
                };
            self.stack.pop();
            self.extend_down(&mut merged.right, other);
            self.extend_down(&mut merged.left, conflicting);
        }
        self.stack
            .extend(merged.left.0.or(merged.right.0).map(|_| merged));
        Some(())
    }

    fn conflicts(&self, interval: Interval, edge: Edge) -> bool {
        interval
            .0
            .is_some_and(|(_, highest)| self.edges[highest].low > self.edges[edge].low)
    }

    fn extend_down(&mut self, upper: &mut Interval, lower: Interval) {
        match (upper.0, lower.0) {
            (Some((joint, highest)), Some((lowest, next))) => {
                self.edges[joint].below = Some(next);
                upper.0 = Some((lowest, highest));
            }
            _ => upper.0 = upper.0.or(lower.0),
        }
    }

    fn drop_edges_returning_to(&mut self, node: Node, height: usize) {
        let edges = &self.edges;
        let lowest = |pair: &Opposed| {
            [pair.left, pair.right]
                .into_iter()
                .filter_map(|side| Some(edges[side.0?.0].low))
                .min()
        };
        while self
            .stack
            .pop_if(|pair| lowest(pair) == Some(height))
            .is_some()
        {}
        let Some(pair) = self.stack.last_mut() else {
            return;
        };
        for side in [&mut pair.left, &mut pair.right] {
            while let Some((lowest, highest)) =
                side.0.filter(|&(_, highest)| edges[highest].target == node)
            {
                side.0 = edges[highest].below.map(|next| (lowest, next));
            }
        }
    }
}
