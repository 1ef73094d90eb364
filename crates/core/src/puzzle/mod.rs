//! Puzzles in which pieces move between pegs: their states, their moves and their exact solutions.
//!
//! All that differs between puzzles is behind the trait in `definition.rs`. Each puzzle implements
//! it in a folder of its own, `hanoi/` or `london/`, and is registered in `rules.rs`. The other files
//! see only stacks of numbered pieces, moves, outcomes and state indices. The window draws any
//! puzzle from its `Appearance`.

mod appearance;
mod board;
mod capacities;
mod decision;
mod definition;
mod error;
#[cfg(test)]
mod fuzz;
mod goal;
mod hanoi;
mod lesson;
mod london;
mod moves;
mod peg;
mod problem;
mod problem_text;
mod profile;
mod projection;
mod routes;
mod rules;
mod search;
mod solution;
mod solver;
mod solver_cache;
mod state;
mod task;
#[cfg(test)]
pub(crate) mod tests;

pub use appearance::{Appearance, PieceColour, PieceShape};
pub use board::Puzzle;
pub use capacities::Capacities;
pub use decision::Decision;
pub use error::{NotationError, OversizedBoard, ProblemError, PuzzleError};
pub use goal::Goal;
pub use hanoi::{MAX_DISKS, Tower};
pub use lesson::{Lesson, SubGoal, SubGoalOrder};
pub use london::MAX_BALLS;
pub use moves::{Move, Outcome, Step};
pub use peg::{MAX_PEGS, MIN_PEGS, Peg};
pub use problem::Problem;
pub use problem_text::{ProblemField, ProblemText};
pub use profile::{Ending, Profile};
pub use projection::{Point, View};
pub use routes::{Costs, Routes};
pub use rules::Rules;
pub use solution::{Leg, Proof, Solution};
pub use solver::Solver;
pub(crate) use solver_cache::Decisions;
pub use solver_cache::{SearchBudget, SolverCache};
pub use state::{Piece, State};
pub use task::Task;
