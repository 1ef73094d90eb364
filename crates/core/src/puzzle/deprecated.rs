//! Earlier signatures, kept until their callers have moved. Delete this file with the last of them.

use alloc::sync::Arc;
use core::fmt;

use super::{
    Lesson, MIN_PEGS, Move, Peg, Problem, ProblemError, ProblemField, ProblemText, Puzzle,
    SearchBudget, Solution, Solver, SolverCache, State, View,
};
use crate::graph::Graph;
use crate::prelude::*;

fn worded(error: impl ToString) -> String {
    error.to_string()
}

fn field_and_words(error: ProblemError) -> (ProblemField, String) {
    (error.field, error.cause.to_string())
}

impl Peg {
    #[deprecated(note = "use: Peg::from_name")]
    pub fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        Self::from_name(text, pegs).map_err(worded)
    }
}

impl State {
    #[deprecated(note = "use: Puzzle::parse_state")]
    pub fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        Puzzle::plain(pegs).parse_state(text).map_err(worded)
    }

    #[deprecated(note = "use: Puzzle::index_of")]
    pub fn index(self, pegs: u8) -> usize {
        Puzzle::plain(pegs).index_of(self)
    }

    #[deprecated(note = "use: Puzzle::state_at")]
    pub fn from_index(index: usize, pegs: u8, disks: u8) -> Self {
        Puzzle::plain(pegs).state_at(disks, index)
    }
}

/// Use `Puzzle::describe_move`.
impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Puzzle::plain(MIN_PEGS).describe_move(*self).fmt(out)
    }
}

impl ProblemText {
    #[deprecated(note = "use: ProblemText::to_problem")]
    pub fn parse(&self) -> Result<Problem, (ProblemField, String)> {
        self.to_problem().map_err(field_and_words)
    }

    #[deprecated(note = "use: ProblemText::to_problem_or_tower")]
    pub fn parse_or_tower(self, disks: Option<u8>) -> Result<Problem, (ProblemField, String)> {
        self.to_problem_or_tower(disks).map_err(field_and_words)
    }
}

impl Solver {
    #[deprecated(note = "use: Solver::for_problem")]
    pub fn new(problem: &Problem) -> Result<Self, String> {
        Self::for_problem(problem).map_err(worded)
    }

    #[deprecated(note = "use: Solver::optimum_from")]
    pub fn optimum(&self, start: State) -> Result<u64, String> {
        self.optimum_from(start).map_err(worded)
    }
}

impl SolverCache {
    #[deprecated(note = "use: SolverCache::solver_for")]
    pub fn get(&mut self, problem: &Problem) -> Result<Arc<Solver>, String> {
        self.solver_for(problem).map_err(worded)
    }
}

impl SearchBudget {
    #[deprecated(note = "use: SearchBudget::reserve")]
    pub fn add(&mut self, problem: &Problem) -> Result<Option<usize>, String> {
        self.reserve(problem).map_err(worded)
    }
}

impl Solution {
    #[deprecated(note = "use: Solution::of")]
    pub fn find(problem: &Problem) -> Result<Self, String> {
        Self::of(problem).map_err(worded)
    }
}

impl Lesson {
    #[deprecated(note = "use: Lesson::of")]
    pub fn new(problem: &Problem) -> Result<Self, String> {
        Self::of(problem).map_err(worded)
    }
}

impl Graph {
    #[deprecated(note = "use: Graph::of")]
    pub fn new(problem: &Problem, max_states: usize) -> Result<Self, String> {
        Self::of(problem, max_states).map_err(worded)
    }
}

impl View {
    #[deprecated(note = "use: Graph::clearest_view")]
    pub fn clearest(pegs: u8) -> Self {
        let puzzle = Puzzle::plain(pegs);
        puzzle.definition().clearest_view(&puzzle)
    }
}
