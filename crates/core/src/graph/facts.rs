//! Diameter, girth, cliques and colours. All but the diameter ignore the direction of moves.

use crate::collections::VecDeque;
use crate::prelude::*;

use super::{Budget, Graph, Known, Node, with_deep_stack};
use crate::puzzle::{Problem, Rules};

const MOST_STEPS: usize = 1_000_000_000;
const MOST_COLOURING_STEPS: usize = 5_000_000;
pub(super) const UNREACHED: u32 = u32::MAX;

/// Breadth first from `sources`: each state's number of steps.
pub(super) fn depths<Next: Iterator<Item = Node>>(
    count: usize,
    sources: &[Node],
    next: impl Fn(Node) -> Next,
) -> Vec<u32> {
    let mut depths = vec![UNREACHED; count];
    let mut frontier: VecDeque<Node> = sources
        .iter()
        .copied()
        .inspect(|&source| depths[source] = 0)
        .collect();
    while let Some(node) = frontier.pop_front() {
        for other in next(node) {
            if depths[other] == UNREACHED {
                depths[other] = depths[node] + 1;
                frontier.push_back(other);
            }
        }
    }
    depths
}

impl Graph {
    /// The most moves that any state needs to reach another. None if some cannot.
    pub(super) fn diameter(&self) -> Known<Option<u32>> {
        let puzzle = &self.problem.puzzle;
        if puzzle.pegs == 3 && puzzle.rules == Rules::Classic && !puzzle.is_restricted() {
            // No two states are farther apart than two towers.
            return Known::Exactly(Some((1 << self.problem.disks()) - 1));
        }
        let farthest = |source| {
            depths(self.len(), &[source], |node| self.successors(node))
                .into_iter()
                .max()
                .unwrap_or(0)
        };
        let sources = self.representatives();
        let affordable = sources.len() * (self.arcs().count() + 4 * self.len()) <= MOST_STEPS;
        // One search may prove it infinite even where all of them would take too long.
        match sources
            .into_iter()
            .take(if affordable { usize::MAX } else { 1 })
            .map(farthest)
            .max()
        {
            Some(UNREACHED) => Known::Exactly(None),
            most if affordable => Known::Exactly(most),
            _ => Known::Unknown,
        }
    }

    /// The length of the shortest cycle. None if there is none.
    pub(super) fn girth(&self) -> Known<Option<u32>> {
        // A cycle can pass only through what is left when dead ends are cut back.
        let mut degrees: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let mut leaves: Vec<Node> = (0..self.len()).filter(|&node| degrees[node] == 1).collect();
        while let Some(leaf) = leaves.pop() {
            degrees[leaf] = 0;
            for &other in &self.neighbours[leaf] {
                degrees[other] = degrees[other].saturating_sub(1);
                leaves.extend((degrees[other] == 1).then_some(other));
            }
        }
        let (mut best, mut budget) = (UNREACHED, Budget(MOST_STEPS / 20));
        let mut reached = vec![(Node::MAX, 0); self.len()];
        for source in self
            .representatives()
            .into_iter()
            .filter(|&node| degrees[node] > 1)
        {
            reached[source] = (source, 0);
            let mut frontier = VecDeque::from([(source, source, 0)]);
            while let Some((node, parent, depth)) = frontier
                .pop_front()
                .filter(|&(.., depth)| 2 * depth + 1 < best)
            {
                if !budget.spend(self.neighbours[node].len()) {
                    return Known::Unknown;
                }
                for &other in self.neighbours[node]
                    .iter()
                    .filter(|&&other| other != parent)
                {
                    if reached[other].0 == source {
                        best = best.min(depth + reached[other].1 + 1);
                    } else {
                        reached[other] = (source, depth + 1);
                        frontier.push_back((other, node, depth + 1));
                    }
                }
            }
        }
        Known::Exactly(Some(best).filter(|&best| best != UNREACHED))
    }

    /// The most states that are all joined to one another.
    pub(super) fn clique_number(&self) -> usize {
        let around = |node: Node| 1 + self.largest_clique_among(&self.neighbours[node]);
        self.representatives()
            .into_iter()
            .map(around)
            .max()
            .unwrap_or(0)
    }

    fn largest_clique_among(&self, nodes: &[Node]) -> usize {
        let with = |(place, &node): (usize, &Node)| {
            let joined: Vec<Node> = nodes[place + 1..]
                .iter()
                .copied()
                .filter(|other| self.neighbours[node].contains(other))
                .collect();
            1 + self.largest_clique_among(&joined)
        };
        nodes.iter().enumerate().map(with).max().unwrap_or(0)
    }

    /// The fewest colours with which no two joined states are alike.
    pub(super) fn chromatic_number(&self) -> Known<usize> {
        if self.problem.puzzle.rules == Rules::Classic && self.problem.disks() > 1 {
            // The graph of one disk is part of this one; and its colours, summed over the disks
            // modulo their number, colour this one, since a move changes one term.
            let one_disk = Self::new(
                &Problem::whole_tower(self.problem.puzzle.clone(), 1),
                self.len(),
            );
            return one_disk.map_or(Known::Unknown, |graph| graph.chromatic_number());
        }
        self.search_colourings()
    }

    pub(super) fn search_colourings(&self) -> Known<usize> {
        let search = || {
            let mut budget = Budget(MOST_COLOURING_STEPS);
            let enough = (self.clique_number()..).find(|&colours| {
                self.can_colour(&mut Vec::new(), colours, &mut budget) || budget.0 == 0
            });
            enough.filter(|_| budget.0 > 0)
        };
        with_deep_stack(search)
            .flatten()
            .map_or(Known::Unknown, Known::Exactly)
    }

    /// Whether the colours given to the first states can be continued to the rest.
    fn can_colour(&self, given: &mut Vec<usize>, colours: usize, budget: &mut Budget) -> bool {
        let Some(joined) = self.neighbours.get(given.len()) else {
            return true;
        };
        // The first state's colour is only a name, so one choice will do.
        for colour in 0..if given.is_empty() { 1 } else { colours } {
            if budget.spend(1)
                && joined
                    .iter()
                    .all(|&other| given.get(other) != Some(&colour))
            {
                given.push(colour);
                if self.can_colour(given, colours, budget) {
                    return true;
                }
                given.pop();
            }
        }
        false
    }
}
