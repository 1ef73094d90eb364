//! A graph's properties in words. Each is exact, or says that it is unknown.

use super::{Graph, Known, Longest};
use crate::prelude::*;
use crate::puzzle::Profile;
use crate::text::counted;

const UNKNOWN: &str = "unknown";

fn worded<T>(known: Known<T>, word: impl FnOnce(T) -> String) -> String {
    if let Known::Exactly(value) = known {
        word(value)
    } else {
        UNKNOWN.into()
    }
}

/// Names and values.
pub fn report(graph: &Graph, longest: &Longest) -> Vec<(&'static str, String)> {
    let yes_or_no = |yes| if yes { "yes" } else { "no" }.to_owned();
    let number_or = |none: &'static str| {
        move |number: Option<u32>| number.map_or(none.into(), |number| number.to_string())
    };
    let length = |nodes: &[usize]| {
        nodes
            .len()
            .checked_sub(1)
            .map_or("none".into(), |moves| counted(moves, "move"))
    };
    let profile = Profile::of(&graph.problem, &graph.solver);
    let solutions = profile.map_or(Some(0), |profile| profile.optimal_solutions);
    let lines = [
        Some(("States", graph.len().to_string())),
        Some(("Edges", graph.edges().count().to_string())),
        graph
            .is_directed()
            .then(|| ("Directed moves", graph.arcs().count().to_string())),
        Some(("Diameter", worded(graph.diameter(), number_or("infinite")))),
        Some(("Girth", worded(graph.girth(), number_or("infinite")))),
        Some(("Clique number", graph.clique_number().to_string())),
        Some((
            "Chromatic number",
            worded(graph.chromatic_number(), |colours| colours.to_string()),
        )),
        Some(("Planar", worded(graph.is_planar(), yes_or_no))),
        Some((
            "Path through every state",
            worded(graph.has_path_through_all(longest), yes_or_no),
        )),
        Some((
            "Optimal solutions",
            solutions.map_or(UNKNOWN.into(), |count| count.to_string()),
        )),
        profile
            .filter(|_| graph.problem.puzzle.is_weighted())
            .map(|profile| ("Least cost", profile.optimum.to_string())),
        Some((graph.shortest_title(), length(&graph.shortest))),
        Some((longest.title(), length(&longest.nodes))),
    ];
    lines.into_iter().flatten().collect()
}

impl Graph {
    pub fn shortest_title(&self) -> &'static str {
        if self.problem.puzzle.is_weighted() {
            "Cheapest solution"
        } else {
            "Shortest solution"
        }
    }
}
