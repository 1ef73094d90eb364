//! The longest solution that repeats no state, and paths through every state.

use core::cmp::Reverse;

use super::facts::{UNREACHED, depths};
use super::{Budget, Graph, Known, Node, with_deep_stack};
use crate::prelude::*;
use crate::puzzle::{Goal, Peg, Rules};

/// Under a second's work.
const MOST_STEPS: usize = 60_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Longest {
    /// Empty if there is no solution.
    pub nodes: Vec<Node>,
    /// Otherwise it is only the longest found.
    pub is_exact: bool,
}

impl Longest {
    pub fn title(&self) -> &'static str {
        if self.is_exact {
            "Longest solution"
        } else {
            "Longest solution found"
        }
    }
}

impl Graph {
    pub fn longest(&self) -> Longest {
        if let Goal::State(goal) = self.problem.goal
            && let Some(nodes) = self
                .problem
                .start
                .tower_peg()
                .zip(goal.tower_peg())
                .and_then(|(from, to)| self.grand_tour(from, to))
        {
            return Longest {
                nodes,
                is_exact: true,
            };
        }
        self.search_longest()
    }

    pub(super) fn search_longest(&self) -> Longest {
        let mut search = Search::new(self);
        search.best = self.shortest.clone();
        let goals = self.goals();
        let finished = self.shortest.len() <= 1
            || with_deep_stack(|| search.lengthen(self.start(), &goals)) == Some(true);
        Longest {
            is_exact: finished || search.best.len() == self.len(),
            nodes: search.best,
        }
    }

    /// Between any two ends, and following the direction of moves.
    pub(super) fn has_path_through_all(&self, longest: &Longest) -> Known<bool> {
        if longest.nodes.len() == self.len()
            || self
                .grand_tour(Peg::A, Peg::last(self.problem.puzzle.pegs))
                .is_some()
        {
            return Known::Exactly(true);
        }
        if self.rules_out_path_through_all() {
            return Known::Exactly(false);
        }
        let mut search = Search::new(self);
        match with_deep_stack(|| {
            self.representatives()
                .into_iter()
                .any(|first| search.cover(first))
        }) {
            Some(found) if found || search.budget.0 > 0 => Known::Exactly(found),
            _ => Known::Unknown,
        }
    }

    fn rules_out_path_through_all(&self) -> bool {
        let depths = depths(self.len(), &[0], |node| {
            self.neighbours[node].iter().copied()
        });
        let dead_ends = self
            .neighbours
            .iter()
            .filter(|joined| joined.len() == 1)
            .count();
        // Where every move changes sides, a path takes the two sides in turn.
        let has_two_sides = self.edges().all(|(a, b)| depths[a] % 2 != depths[b] % 2);
        let odd = depths.iter().filter(|&&depth| depth % 2 == 1).count();
        depths.contains(&UNREACHED)
            || dead_ends > 2
            || has_two_sides && odd.abs_diff(self.len() - odd) > 1
    }

    /// From tower to tower through every state, where every route is open.
    fn grand_tour(&self, from: Peg, to: Peg) -> Option<Vec<Node>> {
        let puzzle = &self.problem.puzzle;
        (puzzle.rules == Rules::Classic && !puzzle.is_restricted() && from != to).then(|| {
            let mut nodes = Vec::with_capacity(self.len());
            tour(puzzle.pegs, self.problem.disks(), (from, to), 0, &mut nodes);
            nodes
        })
    }
}

/// The largest disk visits every peg. At each stop the smaller ones make a whole tour of their own,
/// which ends on a peg that leaves its next move free.
fn tour(pegs: u8, disks: u8, (from, to): (Peg, Peg), larger_disks: Node, nodes: &mut Vec<Node>) {
    if disks == 0 {
        return nodes.push(larger_disks);
    }
    let stops: Vec<Peg> = [from]
        .into_iter()
        .chain(Peg::first(pegs).filter(|&peg| peg != from && peg != to))
        .chain([to])
        .collect();
    let mut parked = from;
    for (place, &stop) in stops.iter().enumerate() {
        let free = |next: &Peg| Peg::first(pegs).find(|peg| ![stop, *next, parked].contains(peg));
        let parking = stops.get(place + 1).and_then(free).unwrap_or(to);
        tour(
            pegs,
            disks - 1,
            (parked, parking),
            larger_disks * usize::from(pegs) + stop.index(),
            nodes,
        );
        parked = parking;
    }
}

struct Search<'a> {
    graph: &'a Graph,
    predecessors: Vec<Vec<Node>>,
    path: Vec<Node>,
    on_path: Vec<bool>,
    best: Vec<Node>,
    budget: Budget,
    steps_per_visit: usize,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph) -> Self {
        let mut predecessors = vec![Vec::new(); graph.len()];
        graph
            .arcs()
            .for_each(|(from, to, _)| predecessors[to].push(from));
        let (on_path, steps_per_visit) = (
            vec![false; graph.len()],
            2 * graph.len() + graph.arcs().count(),
        );
        Self {
            graph,
            predecessors,
            path: Vec::new(),
            on_path,
            best: Vec::new(),
            budget: Budget(MOST_STEPS),
            steps_per_visit,
        }
    }

    fn free_successors(&self, node: Node) -> impl Iterator<Item = Node> {
        self.graph
            .successors(node)
            .filter(|&next| !self.on_path[next])
    }

    fn visiting<T>(&mut self, node: Node, explore: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(node);
        self.on_path[node] = true;
        let found = explore(self);
        self.on_path[node] = false;
        self.path.pop();
        found
    }

    /// Tries every way on from `node`. False if the budget ran out first.
    fn lengthen(&mut self, node: Node, goals: &[Node]) -> bool {
        self.visiting(node, |search| {
            let (ways_on, most_possible) = search.survey(node, goals);
            ways_on.into_iter().all(|next| {
                search.best.len() >= most_possible
                    || search.budget.spend(search.steps_per_visit) && search.lengthen(next, goals)
            })
        })
    }

    /// Keeps the path if finishing it the quickest way beats the best so far. Gives the ways on, the
    /// most promising first, and the most states that any of them could end up with.
    fn survey(&mut self, node: Node, goals: &[Node]) -> (Vec<Node>, usize) {
        let to_goal = depths(self.graph.len(), goals, |node| {
            self.predecessors[node]
                .iter()
                .copied()
                .filter(|&earlier| !self.on_path[earlier])
        });
        let mut ways_on: Vec<Node> = self
            .free_successors(node)
            .filter(|&next| to_goal[next] != UNREACHED)
            .collect();
        if let Some(&farthest) = ways_on.iter().max_by_key(|&&next| to_goal[next])
            && self.path.len() + to_goal[farthest] as usize >= self.best.len()
        {
            let nearer = |&at: &Node| {
                self.free_successors(at)
                    .find(|&next| to_goal[next] < to_goal[at])
            };
            self.best = self
                .path
                .iter()
                .copied()
                .chain(core::iter::successors(Some(farthest), nearer))
                .collect();
        }
        ways_on.retain(|&next| to_goal[next] > 0);
        ways_on.sort_by_key(|&next| (Reverse(to_goal[next]), self.free_successors(next).count()));
        (
            ways_on,
            self.path.len()
                + 1
                + to_goal
                    .iter()
                    .filter(|&&moves| moves != UNREACHED && moves > 0)
                    .count(),
        )
    }

    /// Whether the path can go on from `node` through every state that is left.
    fn cover(&mut self, node: Node) -> bool {
        if !self.budget.spend(self.steps_per_visit) {
            return false;
        }
        self.visiting(node, |search| {
            let reached = depths(search.graph.len(), &[node], |node| {
                search.free_successors(node)
            });
            let cut_off = reached
                .into_iter()
                .filter(|&depth| depth == UNREACHED)
                .count()
                + 1
                > search.path.len();
            let mut ways_on: Vec<Node> = search.free_successors(node).collect();
            ways_on.sort_by_key(|&next| search.free_successors(next).count());
            search.path.len() == search.graph.len()
                || !cut_off && ways_on.into_iter().any(|next| search.cover(next))
        })
    }
}
