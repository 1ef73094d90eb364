//! Whether a graph can be drawn without crossings, by the left-right criterion of de Fraysseix and
//! Rosenstiehl: it can, if each back edge of a depth-first tree can be given a side of the tree so
//! that no two conflicting back edges share a side.
//!
//! A node's height is its distance from the root. A back edge returns to a lower node.

use super::Node;
use crate::prelude::*;

pub(super) fn is_planar(neighbours: &[Vec<Node>]) -> bool {
    let mut test = PlanarityTest {
        neighbours,
        heights: vec![None; neighbours.len()],
        tree_edge_into: vec![None; neighbours.len()],
        outgoing: vec![Vec::new(); neighbours.len()],
        edges: Vec::new(),
        conflicts: Vec::new(),
    };
    for root in 0..neighbours.len() {
        let is_in_earlier_tree = test.heights[root].is_some();
        if is_in_earlier_tree {
            continue;
        }
        test.build_tree(root);
        if test.assign_sides(root).is_err() {
            return false;
        }
    }
    true
}

/// Two conflicting back edges are forced onto one side.
struct Crossing;

/// An index into `PlanarityTest::edges`.
type EdgeId = usize;

/// An edge, in the direction in which the search first followed it.
struct Edge {
    source: Node,
    target: Node,
    /// The lowest height that can be reached through this edge.
    lowpoint: usize,
    second_lowpoint: usize,
    /// The next back edge down in its interval.
    next_lower: Option<EdgeId>,
}

/// Back edges that must share a side, named by the two that return lowest and highest.
#[derive(Clone, Copy)]
struct Interval {
    lowest: EdgeId,
    highest: EdgeId,
}

/// Two intervals that must lie on opposite sides.
#[derive(Clone, Copy, Default)]
struct ConflictPair {
    left: Option<Interval>,
    right: Option<Interval>,
}

/// A node on the way from the root to where a search is now. Its place in the stack is its height.
struct Frame {
    node: Node,
    /// How many of the node's neighbours, or outgoing edges, have been taken.
    taken_count: usize,
    /// How many conflict pairs there were when the search came to this node.
    conflicts_before: usize,
}

struct PlanarityTest<'a> {
    neighbours: &'a [Vec<Node>],
    heights: Vec<Option<usize>>,
    tree_edge_into: Vec<Option<EdgeId>>,
    outgoing: Vec<Vec<EdgeId>>,
    edges: Vec<Edge>,
    conflicts: Vec<ConflictPair>,
}

impl PlanarityTest<'_> {
    fn frame(&self, node: Node) -> Frame {
        Frame {
            node,
            taken_count: 0,
            conflicts_before: self.conflicts.len(),
        }
    }

    /// The first pass: directs the edges and finds their lowpoints.
    fn build_tree(&mut self, root: Node) {
        self.heights[root] = Some(0);
        let mut stack = vec![self.frame(root)];
        while let Some(height) = stack.len().checked_sub(1) {
            let frame = &mut stack[height];
            let node = frame.node;
            let Some(&target) = self.neighbours[node].get(frame.taken_count) else {
                stack.pop();
                self.sort_outermost_first(node, height);
                if let Some(tree_edge) = self.tree_edge_into[node] {
                    self.pass_lowpoints_down(tree_edge, height - 1);
                }
                continue;
            };
            frame.taken_count += 1;
            match self.heights[target] {
                None => {
                    self.tree_edge_into[target] = Some(self.add_edge(node, target, height, height));
                    self.heights[target] = Some(height + 1);
                    stack.push(self.frame(target));
                }
                // Lower than the parent, so this is a back edge.
                Some(target_height) if target_height + 1 < height => {
                    let back_edge = self.add_edge(node, target, target_height, height);
                    self.pass_lowpoints_down(back_edge, height);
                }
                // The edge has already been followed from its other end.
                Some(_) => {}
            }
        }
    }

    fn add_edge(
        &mut self,
        source: Node,
        target: Node,
        lowpoint: usize,
        source_height: usize,
    ) -> EdgeId {
        let id = self.edges.len();
        self.edges.push(Edge {
            source,
            target,
            lowpoint,
            second_lowpoint: source_height,
            next_lower: None,
        });
        self.outgoing[source].push(id);
        id
    }

    /// Adds a finished edge's lowpoints to those of the tree edge that leads to its source.
    fn pass_lowpoints_down(&mut self, id: EdgeId, source_height: usize) {
        let edge = &self.edges[id];
        let Some(parent_id) = self.tree_edge_into[edge.source] else {
            return;
        };
        let parent = &self.edges[parent_id];
        let lowpoint = parent.lowpoint.min(edge.lowpoint);
        let mut second_lowpoint = source_height - 1;
        for height in [
            parent.lowpoint,
            parent.second_lowpoint,
            edge.lowpoint,
            edge.second_lowpoint,
        ] {
            if height > lowpoint {
                second_lowpoint = second_lowpoint.min(height);
            }
        }
        self.edges[parent_id].lowpoint = lowpoint;
        self.edges[parent_id].second_lowpoint = second_lowpoint;
    }

    fn sort_outermost_first(&mut self, node: Node, height: usize) {
        let edges = &self.edges;
        self.outgoing[node].sort_by_key(|&id| {
            let returns_to_two_heights = edges[id].second_lowpoint < height;
            (edges[id].lowpoint, returns_to_two_heights)
        });
    }

    /// The second pass: collects the constraints between back edges.
    fn assign_sides(&mut self, root: Node) -> Result<(), Crossing> {
        let mut stack = vec![self.frame(root)];
        while let Some(height) = stack.len().checked_sub(1) {
            let frame = &mut stack[height];
            let Some(&id) = self.outgoing[frame.node].get(frame.taken_count) else {
                if let Some(tree_edge) = self.tree_edge_into[frame.node] {
                    self.drop_back_edges_to(self.edges[tree_edge].source, height - 1);
                    self.finish_edge(tree_edge, height - 1, frame.conflicts_before)?;
                }
                stack.pop();
                continue;
            };
            frame.taken_count += 1;
            let target = self.edges[id].target;
            if self.tree_edge_into[target] == Some(id) {
                stack.push(self.frame(target));
            } else {
                let conflicts_before = self.conflicts.len();
                self.conflicts.push(ConflictPair {
                    left: None,
                    right: Some(Interval {
                        lowest: id,
                        highest: id,
                    }),
                });
                self.finish_edge(id, height, conflicts_before)?;
            }
        }
        Ok(())
    }

    /// Sets the back edges that are reached through this edge against those of its earlier siblings.
    fn finish_edge(
        &mut self,
        id: EdgeId,
        source_height: usize,
        conflicts_before: usize,
    ) -> Result<(), Crossing> {
        let edge = &self.edges[id];
        let Some(parent_id) = self.tree_edge_into[edge.source] else {
            return Ok(());
        };
        let is_first_sibling = self.outgoing[edge.source][0] == id;
        let returns_below_source = edge.lowpoint < source_height;
        if is_first_sibling || !returns_below_source {
            return Ok(());
        }
        let mut merged = ConflictPair {
            left: None,
            right: self.merge_own_back_edges(parent_id, conflicts_before)?,
        };
        self.merge_conflicting_back_edges(id, &mut merged)?;
        if merged.left.is_some() || merged.right.is_some() {
            self.conflicts.push(merged);
        }
        Ok(())
    }

    /// Joins the pairs that one edge has added into a single interval.
    fn merge_own_back_edges(
        &mut self,
        parent_id: EdgeId,
        conflicts_before: usize,
    ) -> Result<Option<Interval>, Crossing> {
        let mut merged = None;
        while self.conflicts.len() > conflicts_before
            && let Some(pair) = self.conflicts.pop()
        {
            if pair.left.is_some() && pair.right.is_some() {
                return Err(Crossing);
            }
            // Those that return as low as anything here can lie outermost, where they cross nothing.
            if let Some(interval) = pair.left.or(pair.right)
                && self.edges[interval.lowest].lowpoint > self.edges[parent_id].lowpoint
            {
                merged = self.join(merged, Some(interval));
            }
        }
        Ok(merged)
    }

    /// Moves to the left the earlier siblings' back edges that return higher than this edge does.
    fn merge_conflicting_back_edges(
        &mut self,
        id: EdgeId,
        merged: &mut ConflictPair,
    ) -> Result<(), Crossing> {
        while let Some(&(mut pair)) = self.conflicts.last() {
            if self.is_in_conflict(pair.right, id) {
                core::mem::swap(&mut pair.left, &mut pair.right);
            }
            if self.is_in_conflict(pair.right, id) {
                return Err(Crossing);
            }
            if !self.is_in_conflict(pair.left, id) {
                break;
            }
            self.conflicts.pop();
            merged.right = self.join(merged.right, pair.right);
            merged.left = self.join(merged.left, pair.left);
        }
        Ok(())
    }

    fn is_in_conflict(&self, interval: Option<Interval>, id: EdgeId) -> bool {
        interval
            .is_some_and(|interval| self.edges[interval.highest].lowpoint > self.edges[id].lowpoint)
    }

    fn join(&mut self, upper: Option<Interval>, lower: Option<Interval>) -> Option<Interval> {
        let (Some(upper), Some(lower)) = (upper, lower) else {
            return upper.or(lower);
        };
        self.edges[upper.lowest].next_lower = Some(lower.highest);
        Some(Interval {
            lowest: lower.lowest,
            highest: upper.highest,
        })
    }

    /// Forgets the back edges that end at this node, since they cannot cross anything below it.
    fn drop_back_edges_to(&mut self, node: Node, height: usize) {
        while let Some(pair) = self.conflicts.pop() {
            if self.lowest_return(pair) != Some(height) {
                self.conflicts.push(ConflictPair {
                    left: self.without_back_edges_to(node, pair.left),
                    right: self.without_back_edges_to(node, pair.right),
                });
                return;
            }
        }
    }

    fn lowest_return(&self, pair: ConflictPair) -> Option<usize> {
        let intervals = pair.left.into_iter().chain(pair.right);
        intervals
            .map(|interval| self.edges[interval.lowest].lowpoint)
            .min()
    }

    fn without_back_edges_to(&self, node: Node, interval: Option<Interval>) -> Option<Interval> {
        let mut interval = interval?;
        while self.edges[interval.highest].target == node {
            interval.highest = self.edges[interval.highest].next_lower?;
        }
        Some(interval)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded_config;

    const NODE_COUNT: usize = 8;

    /// Tries every order of the edges around each node, from this node and place onwards. A
    /// connected graph is planar if one of them satisfies Euler's formula.
    fn has_flat_drawing(around: &mut [Vec<Node>], node: Node, place: usize) -> bool {
        if node == around.len() {
            let edge_count = around.iter().map(Vec::len).sum::<usize>() / 2;
            return around.len() + count_faces(around) == edge_count + 2;
        }
        if place + 1 >= around[node].len() {
            return has_flat_drawing(around, node + 1, 1);
        }
        (place..around[node].len()).any(|other| {
            around[node].swap(place, other);
            let is_found = has_flat_drawing(around, node, place + 1);
            around[node].swap(place, other);
            is_found
        })
    }

    fn count_faces(around: &[Vec<Node>]) -> usize {
        let mut is_walked = [[false; NODE_COUNT]; NODE_COUNT];
        let mut face_count = 0;
        for (first, neighbours) in around.iter().enumerate() {
            for &second in neighbours {
                face_count += usize::from(!is_walked[first][second]);
                let mut from = first;
                let mut to = second;
                while !is_walked[from][to] {
                    is_walked[from][to] = true;
                    let place = around[to].iter().position(|&other| other == from).unwrap();
                    from = to;
                    to = around[from][(place + 1) % around[from].len()];
                }
            }
        }
        face_count
    }

    /// A path through all the nodes, with those chords that keep the drawings few enough to try.
    fn connected_graph(path: &[Node], chords: Vec<(Node, Node)>) -> Vec<Vec<Node>> {
        let max_degree = |node: Node| 4 - node % 2;
        let mut around = vec![Vec::new(); NODE_COUNT];
        for (one, other) in path.windows(2).map(|pair| (pair[0], pair[1])).chain(chords) {
            let is_new = one != other && !around[one].contains(&other);
            if is_new
                && around[one].len() < max_degree(one)
                && around[other].len() < max_degree(other)
            {
                around[one].push(other);
                around[other].push(one);
            }
        }
        around
    }

    proptest! {
        #![proptest_config(seeded_config(150))]

        #[test]
        fn planarity_agrees_with_trying_every_drawing(
            path in Just((0..NODE_COUNT).collect::<Vec<Node>>()).prop_shuffle(),
            chords in prop::collection::vec((0..NODE_COUNT, 0..NODE_COUNT), 8..20),
        ) {
            let mut around = connected_graph(&path, chords);
            prop_assert_eq!(is_planar(&around), has_flat_drawing(&mut around, 0, 1));
        }
    }

    #[test]
    fn the_longest_possible_cycle_does_not_overflow_the_stack() {
        let count = crate::graph::MAX_STATES;
        let ring = (0..count).map(|node| vec![(node + 1) % count, (node + count - 1) % count]);
        assert!(is_planar(&ring.collect::<Vec<_>>()));
    }
}
