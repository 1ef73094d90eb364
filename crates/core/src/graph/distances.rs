//! Distances within the graph: breadth-first depths, the diameter and the girth.

use super::{Answer, Graph, Node, StepBudget};
use crate::collections::VecDeque;
use crate::prelude::*;

const MAX_DIAMETER_STEPS: usize = 1_000_000_000;
const MAX_GIRTH_STEPS: usize = 50_000_000;
/// What a breadth-first search spends on a node, where following a move is one step.
const STEPS_PER_NODE: usize = 4;

pub(super) const UNREACHED: u32 = u32::MAX;

/// Each node's number of steps from the nearest source, or `UNREACHED`.
pub(super) fn depths<Next: Iterator<Item = Node>>(
    node_count: usize,
    sources: &[Node],
    next_nodes: impl Fn(Node) -> Next,
) -> Vec<u32> {
    let mut depths = vec![UNREACHED; node_count];
    let mut frontier = VecDeque::new();
    for &source in sources {
        depths[source] = 0;
        frontier.push_back(source);
    }
    while let Some(node) = frontier.pop_front() {
        for next in next_nodes(node) {
            if depths[next] == UNREACHED {
                depths[next] = depths[node] + 1;
                frontier.push_back(next);
            }
        }
    }
    depths
}

/// A number of moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Length {
    Finite(u32),
    Infinite,
}

impl Length {
    fn from_depth(depth: u32) -> Self {
        match depth {
            UNREACHED => Self::Infinite,
            moves => Self::Finite(moves),
        }
    }
}

impl Graph {
    /// The most moves that any state needs to reach another.
    pub(super) fn diameter(&self) -> Answer<Length> {
        let puzzle = &self.problem.puzzle;
        let known = puzzle
            .definition()
            .known_diameter(puzzle, self.problem.piece_count());
        if let Some(diameter) = known {
            return Answer::Exactly(Length::Finite(diameter));
        }
        let sources = self.representatives();
        let steps_per_search = self.arcs().count() + STEPS_PER_NODE * self.node_count();
        if sources.len() * steps_per_search <= MAX_DIAMETER_STEPS {
            let eccentricities = sources.into_iter().map(|source| self.eccentricity(source));
            return Answer::Exactly(Length::from_depth(eccentricities.max().unwrap_or(0)));
        }
        // All the searches would take too long, but one may be enough to prove it infinite.
        match self.eccentricity(sources[0]) {
            UNREACHED => Answer::Exactly(Length::Infinite),
            _ => Answer::Unknown,
        }
    }

    /// The most moves that this node needs to reach another, or `UNREACHED`.
    fn eccentricity(&self, source: Node) -> u32 {
        let depths = depths(self.node_count(), &[source], |node| self.successors(node));
        depths.into_iter().max().unwrap_or(0)
    }

    /// The length of the shortest cycle, ignoring the direction of moves.
    pub(super) fn girth(&self) -> Answer<Length> {
        let degrees = self.degrees_without_dead_ends();
        let mut search = CycleSearch {
            neighbours: &self.neighbours,
            visits: vec![None; self.node_count()],
            shortest: UNREACHED,
            budget: StepBudget::new(MAX_GIRTH_STEPS),
        };
        for source in self.representatives() {
            let can_be_on_cycle = degrees[source] > 1;
            if can_be_on_cycle && !search.try_search_from(source) {
                return Answer::Unknown;
            }
        }
        Answer::Exactly(Length::from_depth(search.shortest))
    }

    /// Each node's number of neighbours, once dead ends have been cut back as far as they go.
    fn degrees_without_dead_ends(&self) -> Vec<usize> {
        let mut degrees: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let mut leaves: Vec<Node> = (0..degrees.len())
            .filter(|&node| degrees[node] == 1)
            .collect();
        while let Some(leaf) = leaves.pop() {
            degrees[leaf] = 0;
            for &neighbour in &self.neighbours[leaf] {
                degrees[neighbour] = degrees[neighbour].saturating_sub(1);
                if degrees[neighbour] == 1 {
                    leaves.push(neighbour);
                }
            }
        }
        degrees
    }
}

struct CycleSearch<'a> {
    neighbours: &'a [Vec<Node>],
    /// The latest visit to each node. A visit names its source, so this needs no clearing.
    visits: Vec<Option<Visit>>,
    shortest: u32,
    budget: StepBudget,
}

#[derive(Clone, Copy)]
struct Visit {
    source: Node,
    parent: Node,
    depth: u32,
}

impl CycleSearch<'_> {
    /// Looks breadth first for a shorter cycle. False if the budget runs out.
    fn try_search_from(&mut self, source: Node) -> bool {
        let first_visit = Visit {
            source,
            parent: source,
            depth: 0,
        };
        self.visits[source] = Some(first_visit);
        let mut frontier = VecDeque::from([(source, first_visit)]);
        while let Some((node, visit)) = frontier.pop_front() {
            let shortest_still_possible = 2 * visit.depth + 1;
            if shortest_still_possible >= self.shortest {
                break;
            }
            if !self.budget.try_spend(self.neighbours[node].len()) {
                return false;
            }
            for &neighbour in &self.neighbours[node] {
                if neighbour == visit.parent {
                    continue;
                }
                match self.visits[neighbour] {
                    Some(earlier) if earlier.source == source => {
                        self.shortest = self.shortest.min(visit.depth + earlier.depth + 1);
                    }
                    _ => {
                        let next = Visit {
                            source,
                            parent: node,
                            depth: visit.depth + 1,
                        };
                        self.visits[neighbour] = Some(next);
                        frontier.push_back((neighbour, next));
                    }
                }
            }
        }
        true
    }
}
