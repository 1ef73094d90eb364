//! The longest solution that repeats no state.

use alloc::vec::IntoIter;
use core::cmp::Reverse;

use super::distances::{UNREACHED, depths};
use super::path::SimplePath;
use super::{Graph, Node};
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LongestSolution {
    /// Empty if there is no solution.
    pub nodes: Vec<Node>,
    /// False if the search ran out of steps, so that a longer solution may exist.
    pub is_exact: bool,
}

impl LongestSolution {
    pub fn title(&self) -> &'static str {
        if self.is_exact {
            "Longest solution"
        } else {
            "Longest solution found"
        }
    }
}

impl Graph {
    pub fn longest(&self) -> LongestSolution {
        if let Some(nodes) = self.problem.puzzle.definition().known_tour(&self.problem) {
            return LongestSolution {
                nodes,
                is_exact: true,
            };
        }
        let is_unsolvable_or_solved = self.shortest.len() <= 1;
        if is_unsolvable_or_solved {
            let nodes = self.shortest.clone();
            return LongestSolution {
                nodes,
                is_exact: true,
            };
        }
        let mut search = LongestSearch::new(self);
        let has_finished = search.try_every_path();
        let visits_every_node = search.best.len() == self.node_count();
        LongestSolution {
            nodes: search.best,
            is_exact: has_finished || visits_every_node,
        }
    }
}

/// A branch-and-bound search.
struct LongestSearch<'a> {
    graph: &'a Graph,
    goals: Vec<Node>,
    predecessors: Vec<Vec<Node>>,
    path: SimplePath<'a>,
    best: Vec<Node>,
}

/// The ways on from one node of the path.
struct Branches {
    /// The most promising comes first.
    untried: IntoIter<Node>,
    /// No solution through any of them has more nodes than this.
    upper_bound: usize,
}

impl<'a> LongestSearch<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut predecessors = vec![Vec::new(); graph.node_count()];
        for (from, to, _cost) in graph.arcs() {
            predecessors[to].push(from);
        }
        Self {
            graph,
            goals: graph.goals(),
            predecessors,
            path: SimplePath::new(graph),
            best: graph.shortest.clone(),
        }
    }

    /// False if the steps run out first.
    fn try_every_path(&mut self) -> bool {
        let mut stack = vec![self.visit(self.graph.start())];
        while let Some(branches) = stack.last_mut() {
            let can_improve = self.best.len() < branches.upper_bound;
            if can_improve && let Some(next) = branches.untried.next() {
                if !self.path.try_spend_on_visit() {
                    return false;
                }
                stack.push(self.visit(next));
            } else {
                stack.pop();
                self.path.pop();
            }
        }
        true
    }

    /// Extends the path to this node.
    fn visit(&mut self, node: Node) -> Branches {
        self.path.push(node);
        let moves_to_goal = depths(self.graph.node_count(), &self.goals, |later| {
            self.free_predecessors(later)
        });
        let mut ways_on: Vec<Node> = self.path.free_successors(node).collect();
        ways_on.retain(|&next| moves_to_goal[next] != UNREACHED);
        if let Some(&farthest) = ways_on.iter().max_by_key(|&&next| moves_to_goal[next]) {
            self.keep_if_longer(farthest, &moves_to_goal);
        }
        // A solution ends at the first goal that it reaches.
        ways_on.retain(|&next| moves_to_goal[next] > 0);
        ways_on.sort_by_key(|&next| {
            let exit_count = self.path.free_successors(next).count();
            (Reverse(moves_to_goal[next]), exit_count)
        });
        let usable = moves_to_goal
            .iter()
            .filter(|&&moves| moves != UNREACHED && moves > 0);
        let one_goal = 1;
        Branches {
            untried: ways_on.into_iter(),
            upper_bound: self.path.nodes().len() + usable.count() + one_goal,
        }
    }

    fn free_predecessors(&self, node: Node) -> impl Iterator<Item = Node> {
        let predecessors = self.predecessors[node].iter().copied();
        predecessors.filter(|&earlier| !self.path.contains(earlier))
    }

    /// Finishes the path through `next` by the quickest way, if that beats the best so far.
    fn keep_if_longer(&mut self, next: Node, moves_to_goal: &[u32]) {
        let length = self.path.nodes().len() + 1 + moves_to_goal[next] as usize;
        if length <= self.best.len() {
            return;
        }
        self.best = self.path.nodes().to_vec();
        let mut remaining = Some(next);
        while let Some(node) = remaining {
            self.best.push(node);
            let mut successors = self.path.free_successors(node);
            remaining = successors.find(|&nearer| moves_to_goal[nearer] < moves_to_goal[node]);
        }
    }
}
