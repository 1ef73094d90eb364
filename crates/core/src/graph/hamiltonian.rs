//! Whether some path visits every state once. It may have any two ends, and it follows the
//! direction of moves.

use super::distances::{UNREACHED, depths};
use super::path::SimplePath;
use super::{Answer, Graph, LongestSolution, Node};
use crate::prelude::*;

impl Graph {
    pub(super) fn has_path_through_all(&self, longest: &LongestSolution) -> Answer<bool> {
        let puzzle = &self.problem.puzzle;
        let is_longest_such_a_path = longest.nodes.len() == self.node_count();
        if is_longest_such_a_path || puzzle.definition().has_known_path_through_all(puzzle) {
            return Answer::Exactly(true);
        }
        if self.is_path_through_all_ruled_out() {
            return Answer::Exactly(false);
        }
        self.search_path_through_all()
    }

    /// Quick proofs that there is no such path.
    fn is_path_through_all_ruled_out(&self) -> bool {
        let depths = depths(self.node_count(), &[0], |node| {
            self.neighbours[node].iter().copied()
        });
        let is_disconnected = depths.contains(&UNREACHED);
        if is_disconnected {
            return true;
        }
        // A node with one neighbour must be one of the path's two ends.
        let dead_ends = self.neighbours.iter().filter(|joined| joined.len() == 1);
        if dead_ends.count() > 2 {
            return true;
        }
        // In a bipartite graph, a path takes the two sides in turn.
        let is_bipartite = self
            .edges()
            .all(|(one, other)| depths[one] % 2 != depths[other] % 2);
        let odd_count = depths.iter().filter(|&&depth| depth % 2 == 1).count();
        let even_count = self.node_count() - odd_count;
        is_bipartite && odd_count.abs_diff(even_count) > 1
    }

    fn search_path_through_all(&self) -> Answer<bool> {
        let mut path = SimplePath::new(self);
        // The untried first nodes, and then the untried ways on from each node of the path.
        let mut stack = vec![self.representatives().into_iter()];
        while let Some(untried) = stack.last_mut() {
            let Some(node) = untried.next() else {
                stack.pop();
                path.pop();
                continue;
            };
            if !path.try_spend_on_visit() {
                return Answer::Unknown;
            }
            path.push(node);
            if path.nodes().len() == self.node_count() {
                return Answer::Exactly(true);
            }
            stack.push(self.ways_on(&path, node).into_iter());
        }
        Answer::Exactly(false)
    }

    /// The moves worth trying from the path's last node. Those with the fewest exits come first.
    fn ways_on(&self, path: &SimplePath<'_>, last: Node) -> Vec<Node> {
        let depths = depths(self.node_count(), &[last], |node| {
            path.free_successors(node)
        });
        let unreached_count = depths
            .into_iter()
            .filter(|&depth| depth == UNREACHED)
            .count();
        let earlier_count = path.nodes().len() - 1;
        let has_cut_off_a_node = unreached_count > earlier_count;
        if has_cut_off_a_node {
            return Vec::new();
        }
        let mut ways_on: Vec<Node> = path.free_successors(last).collect();
        ways_on.sort_by_key(|&next| path.free_successors(next).count());
        ways_on
    }
}
