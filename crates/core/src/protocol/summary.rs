//! Describes a protocol: in one line, or as a table of its problems.

use super::{Entry, Protocol, ProtocolError, Repeats};
use crate::prelude::*;
use crate::puzzle::{Profile, SolverCache};
use crate::text::counted;

/// The columns of `Protocol::structure`.
pub const STRUCTURE_HEADINGS: [&str; 8] = [
    "problem",
    "start",
    "goal",
    "disks",
    "optimum",
    "ending",
    "optimal solutions",
    "counter-intuitive moves",
];

type StructureRow = [String; STRUCTURE_HEADINGS.len()];

impl Protocol {
    /// A line such as `10 problems and 2 for practice`.
    pub fn outline(&self) -> String {
        let scored = self.count_entries(Entry::is_scored);
        let repeated =
            self.count_entries(|entry| entry.is_scored() && entry.repeats != Repeats::Times(1));
        let practice = self.count_entries(|entry| entry.is_practice);
        let others = self.entries().len() - scored - practice;

        let mut outline = counted(scored, "problem");
        if repeated > 0 {
            outline += ", with repeats";
        }
        if practice > 0 {
            let comma = if repeated > 0 { "," } else { "" };
            outline += &format!("{comma} and {practice} for practice");
        }
        if others > 0 {
            outline += &format!("; {}", counted(others, "other part"));
        }
        outline
    }

    fn count_entries(&self, is_wanted: fn(&Entry) -> bool) -> usize {
        self.entries()
            .iter()
            .filter(|entry| is_wanted(entry))
            .count()
    }

    /// One row for each problem, in the file's order.
    pub fn structure(&self) -> Result<Vec<StructureRow>, ProtocolError> {
        let mut solvers = SolverCache::default();
        let puzzles = self.entries().iter().filter(|entry| entry.is_puzzle());
        puzzles
            .map(|entry| structure_row(entry, &mut solvers))
            .collect()
    }
}

fn structure_row(entry: &Entry, solvers: &mut SolverCache) -> Result<StructureRow, ProtocolError> {
    let id = entry.id.clone();
    let problem = &entry.problem;
    let solver = match solvers.solver_for(problem) {
        Ok(solver) => solver,
        Err(cause) => return Err(ProtocolError::NoSolver { id, cause }),
    };
    let Some(profile) = Profile::of(problem, &solver) else {
        return Err(ProtocolError::NoSolution { id });
    };
    let optimum_prefix = if problem.puzzle.is_weighted() {
        "cost "
    } else {
        ""
    };
    let solutions = profile.optimal_solutions;
    let counter_intuitive = profile.counter_intuitive_moves;
    Ok([
        id,
        problem.start.to_string(),
        problem.goal.to_string(),
        profile.piece_count.to_string(),
        format!("{optimum_prefix}{}", profile.optimum),
        profile.ending.name().into(),
        solutions.map_or("unknown".into(), |count| count.to_string()),
        counter_intuitive.map_or("-".into(), |count| count.to_string()),
    ])
}
