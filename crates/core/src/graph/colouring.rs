//! The clique number and the chromatic number. Both ignore the direction of moves.

use super::{Answer, Graph, Node, StepBudget};
use crate::prelude::*;

const MAX_STEPS: usize = 5_000_000;

impl Graph {
    /// The most nodes that are all joined to one another.
    pub(super) fn clique_number(&self) -> usize {
        let nodes = self.representatives().into_iter();
        let sizes = nodes.map(|node| 1 + self.largest_clique_among(&self.neighbours[node]));
        sizes.max().unwrap_or(0)
    }

    /// This recurses only as deep as the clique is large.
    fn largest_clique_among(&self, nodes: &[Node]) -> usize {
        let mut largest = 0;
        for (place, &node) in nodes.iter().enumerate() {
            let mut candidates = nodes[place + 1..].to_vec();
            candidates.retain(|other| self.neighbours[node].contains(other));
            largest = largest.max(1 + self.largest_clique_among(&candidates));
        }
        largest
    }

    /// The fewest colours with which no two joined nodes are alike.
    pub(super) fn chromatic_number(&self) -> Answer<usize> {
        let definition = self.problem.puzzle.definition();
        if let Some(smaller) = definition.smaller_colouring_problem(&self.problem)
            && let Ok(graph) = Self::of(&smaller, self.node_count())
        {
            return graph.search_chromatic_number();
        }
        self.search_chromatic_number()
    }

    pub(super) fn search_chromatic_number(&self) -> Answer<usize> {
        let mut budget = StepBudget::new(MAX_STEPS);
        let mut colour_count = self.clique_number();
        loop {
            match self.can_colour(colour_count, &mut budget) {
                Answer::Exactly(true) => return Answer::Exactly(colour_count),
                Answer::Exactly(false) => colour_count += 1,
                Answer::Unknown => return Answer::Unknown,
            }
        }
    }

    /// Colours the nodes in order, and backtracks when no colour fits.
    fn can_colour(&self, colour_count: usize, budget: &mut StepBudget) -> Answer<bool> {
        let mut colours: Vec<usize> = Vec::new();
        let mut candidate = 0;
        while let Some(neighbours) = self.neighbours.get(colours.len()) {
            // The first node's colour is only a name, so one choice is enough.
            let choices = if colours.is_empty() { 1 } else { colour_count };
            if candidate >= choices {
                let Some(withdrawn) = colours.pop() else {
                    return Answer::Exactly(false);
                };
                candidate = withdrawn + 1;
                continue;
            }
            if !budget.try_spend(1) {
                return Answer::Unknown;
            }
            let is_taken = neighbours
                .iter()
                .any(|&other| colours.get(other) == Some(&candidate));
            if is_taken {
                candidate += 1;
            } else {
                colours.push(candidate);
                candidate = 0;
            }
        }
        Answer::Exactly(true)
    }
}
