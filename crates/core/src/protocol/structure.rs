//! A protocol's problems and their structure, as a table of words.

use super::Protocol;
use crate::error::Result;
use crate::prelude::*;
use crate::puzzle::{Profile, Solvers};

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

impl Protocol {
    /// One row per problem, in the file's order.
    pub fn structure(&self) -> Result<Vec<[String; 8]>> {
        let mut solvers = Solvers::default();
        let mut rows = Vec::new();
        for entry in self.entries().iter().filter(|entry| entry.is_puzzle()) {
            let problem = &entry.problem;
            let profile = Profile::of(problem, &*solvers.get(problem)?)
                .ok_or_else(|| format!("{} has no solution.", entry.id))?;
            rows.push([
                entry.id.clone(),
                problem.start.to_string(),
                problem.goal.to_string(),
                profile.disks.to_string(),
                format!(
                    "{}{}",
                    if problem.puzzle.is_weighted() {
                        "cost "
                    } else {
                        ""
                    },
                    profile.optimum
                ),
                profile.ending.name().into(),
                profile
                    .optimal_solutions
                    .map_or("unknown".into(), |count| count.to_string()),
                profile
                    .counter_intuitive_moves
                    .map_or("-".into(), |count| count.to_string()),
            ]);
        }
        Ok(rows)
    }
}
