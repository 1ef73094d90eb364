//! The state graph: every state of a board, and the moves between them.

mod facts;
mod layout;
mod longest;
mod planarity;
mod report;
#[cfg(test)]
mod tests;

pub use layout::{Point, View};
pub use longest::Longest;
pub use report::report;

use crate::prelude::*;
use crate::puzzle::{Peg, Problem, Solver, State};

/// Larger graphs make files that other programs cannot open.
pub const MAX_STATES: usize = 100_000;

/// A state's `State::index`.
pub type Node = usize;

pub struct Graph {
    pub problem: Problem,
    /// For each state: where a move leads, and its cost.
    moves: Vec<Vec<(Node, u64)>>,
    /// For each state, sorted: the states joined to it in either direction.
    neighbours: Vec<Vec<Node>>,
    pub positions: Vec<Point>,
    /// The states of one shortest solution; empty if there is none.
    pub shortest: Vec<Node>,
    solver: Solver,
}

/// A result that is exact, or else known not to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Known<T> {
    Exactly(T),
    Unknown,
}

/// A number of steps that a search may still take. Unlike a time limit, it gives every computer the same answer.
struct Budget(usize);

impl Budget {
    /// False once it has run out.
    fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps);
        self.0 > 0
    }
}

impl Graph {
    pub fn new(problem: &Problem, most_states: usize) -> Result<Self, String> {
        let (puzzle, pegs, disks) = (&problem.puzzle, problem.puzzle.pegs, problem.disks());
        let count = usize::from(pegs).checked_pow(disks.into()).filter(|&count| count <= most_states).ok_or_else(|| {
            let fits = most_states.ilog(pegs.into());
            format!("The graph of {disks} disks on {pegs} pegs is past the limit of {most_states} states. Use at most {fits} disks on {pegs} pegs.")
        })?;
        let states = || (0..count).map(|node| State::from_index(node, pegs, disks));
        let moves: Vec<Vec<_>> = states()
            .map(|state| {
                puzzle
                    .steps(state)
                    .map(|step| (step.after.index(pegs), step.cost))
                    .collect()
            })
            .collect();
        let mut neighbours = vec![Vec::new(); count];
        for (from, to) in moves
            .iter()
            .enumerate()
            .flat_map(|(from, moves)| moves.iter().map(move |&(to, _)| (from, to)))
        {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        for joined in &mut neighbours {
            joined.sort_unstable();
            joined.dedup();
        }
        let solver = Solver::new(problem)?;
        let start = solver.distance(problem.start).map(|_| problem.start);
        let shortest = start
            .into_iter()
            .chain(solver.shortest_path(problem.start).map(|step| step.after))
            .map(|state| state.index(pegs))
            .collect();
        let positions = states()
            .map(|state| layout::position(state, pegs))
            .collect();
        Ok(Self {
            problem: problem.clone(),
            moves,
            neighbours,
            positions,
            shortest,
            solver,
        })
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn state(&self, node: Node) -> State {
        State::from_index(node, self.problem.puzzle.pegs, self.problem.disks())
    }

    pub fn node(&self, state: State) -> Node {
        state.index(self.problem.puzzle.pegs)
    }

    pub fn start(&self) -> Node {
        self.node(self.problem.start)
    }

    pub fn goals(&self) -> Vec<Node> {
        self.problem
            .goal
            .states(self.problem.puzzle.pegs, self.problem.disks())
            .into_iter()
            .map(|state| self.node(state))
            .collect()
    }

    pub fn distance(&self, node: Node) -> Option<u64> {
        self.solver.distance(self.state(node))
    }

    /// Each pair of joined states, once.
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node)> {
        self.neighbours
            .iter()
            .enumerate()
            .flat_map(|(a, joined)| joined.iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }

    /// Each legal move, with its cost.
    pub fn arcs(&self) -> impl Iterator<Item = (Node, Node, u64)> {
        self.moves
            .iter()
            .enumerate()
            .flat_map(|(from, moves)| moves.iter().map(move |&(to, cost)| (from, to, cost)))
    }

    pub fn has_move(&self, from: Node, to: Node) -> bool {
        self.successors(from).any(|next| next == to)
    }

    /// Whether some move cannot be taken back, or not at the same cost.
    pub fn is_directed(&self) -> bool {
        self.arcs()
            .any(|(from, to, cost)| !self.moves[to].contains(&(from, cost)))
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = Node> {
        self.moves[node].iter().map(|&(to, _)| to)
    }

    /// One state of each family that renaming pegs, without changing the routes, turns into one another.
    fn representatives(&self) -> Vec<Node> {
        let puzzle = &self.problem.puzzle;
        let mut renamings: Vec<Vec<Peg>> = vec![Vec::new()];
        for _ in puzzle.all_pegs() {
            let longer = |renaming: Vec<Peg>| {
                let unused: Vec<Peg> = puzzle
                    .all_pegs()
                    .filter(|peg| !renaming.contains(peg))
                    .collect();
                unused
                    .into_iter()
                    .map(move |peg| [&renaming[..], &[peg]].concat())
            };
            renamings = renamings.into_iter().flat_map(longer).collect();
        }
        renamings.retain(|new| {
            puzzle
                .open_routes()
                .all(|(from, to)| puzzle.allows(new[from.index()], new[to.index()]))
        });
        let (mut seen, mut representatives) = (vec![false; self.len()], Vec::new());
        for node in 0..self.len() {
            if !seen[node] {
                representatives.push(node);
                let state = self.state(node);
                for new in &renamings {
                    seen[self.node(State::from_pegs(state.pegs().map(|peg| new[peg.index()])))] =
                        true;
                }
            }
        }
        representatives
    }
}

/// Runs a search that may recurse once for every state.
fn with_deep_stack<T: Send>(search: impl FnOnce() -> T + Send) -> Option<T> {
    const STACK_BYTES: usize = 2000 * MAX_STATES;
    crate::thread::scope(|scope| {
        crate::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, search)
            .ok()?
            .join()
            .ok()
    })
}
