//! Renamings of the pegs that leave the graph as it is. They let a search skip most starts.

use super::{Graph, Node};
use crate::prelude::*;
use crate::puzzle::{Peg, Puzzle};

/// The new name of each peg, by the index of its old one.
type Renaming = Vec<Peg>;

impl Graph {
    /// The lowest node from each set of nodes that such renamings turn into one another.
    pub(super) fn representatives(&self) -> Vec<Node> {
        let renamings = symmetries(&self.problem.puzzle);
        let mut is_represented = vec![false; self.node_count()];
        let mut representatives = Vec::new();
        for node in 0..self.node_count() {
            if is_represented[node] {
                continue;
            }
            representatives.push(node);
            let state = self.state(node);
            for renaming in &renamings {
                is_represented[self.node(state.with_pegs_renamed(renaming))] = true;
            }
        }
        representatives
    }
}

fn symmetries(puzzle: &Puzzle) -> Vec<Renaming> {
    if !puzzle.definition().has_interchangeable_pegs() {
        return Vec::new();
    }
    let mut renamings = all_renamings(puzzle);
    renamings.retain(|renaming| keeps_routes_open(puzzle, renaming));
    renamings
}

fn all_renamings(puzzle: &Puzzle) -> Vec<Renaming> {
    let mut renamings = vec![Renaming::new()];
    for peg in puzzle.all_pegs() {
        let mut longer_renamings = Vec::new();
        for renaming in &renamings {
            for place in 0..=renaming.len() {
                let (before, after) = renaming.split_at(place);
                longer_renamings.push([before, &[peg], after].concat());
            }
        }
        renamings = longer_renamings;
    }
    renamings
}

fn keeps_routes_open(puzzle: &Puzzle, renaming: &[Peg]) -> bool {
    let mut routes = puzzle.open_routes();
    routes.all(|(from, to)| puzzle.allows(renaming[from.index()], renaming[to.index()]))
}
