//! A path that repeats no node, as a depth-first search grows and shrinks it.

use super::{Graph, Node, StepBudget};
use crate::prelude::*;

/// Less than a second's work.
const MAX_STEPS: usize = 60_000_000;

pub(super) struct SimplePath<'a> {
    graph: &'a Graph,
    nodes: Vec<Node>,
    is_on_path: Vec<bool>,
    budget: StepBudget,
    /// A search makes one pass over the whole graph for each node that it visits.
    steps_per_visit: usize,
}

impl<'a> SimplePath<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            nodes: Vec::new(),
            is_on_path: vec![false; graph.node_count()],
            budget: StepBudget::new(MAX_STEPS),
            steps_per_visit: 2 * graph.node_count() + graph.arcs().count(),
        }
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn contains(&self, node: Node) -> bool {
        self.is_on_path[node]
    }

    /// False if the search has no steps left for another visit.
    pub(super) fn try_spend_on_visit(&mut self) -> bool {
        self.budget.try_spend(self.steps_per_visit)
    }

    pub(super) fn push(&mut self, node: Node) {
        self.nodes.push(node);
        self.is_on_path[node] = true;
    }

    pub(super) fn pop(&mut self) {
        if let Some(node) = self.nodes.pop() {
            self.is_on_path[node] = false;
        }
    }

    /// The nodes that are one move on from this one, and not on the path.
    pub(super) fn free_successors(&self, node: Node) -> impl Iterator<Item = Node> {
        self.graph
            .successors(node)
            .filter(|&next| !self.contains(next))
    }
}
