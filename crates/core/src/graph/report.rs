//! A graph's properties in words. Each is exact, or says that it is unknown.

use super::distances::Length;
use super::planarity::is_planar;
use super::{Answer, Graph, LongestSolution, Node};
use crate::prelude::*;
use crate::puzzle::Profile;
use crate::text::counted;

const UNKNOWN: &str = "unknown";

/// The name and the value of each property.
pub fn report(graph: &Graph, longest: &LongestSolution) -> Vec<(&'static str, String)> {
    let mut lines = vec![
        ("States", graph.node_count().to_string()),
        ("Edges", graph.edges().count().to_string()),
    ];
    if graph.is_directed() {
        lines.push(("Directed moves", graph.arcs().count().to_string()));
    }
    let chromatic_number = graph.chromatic_number();
    let has_path_through_all = graph.has_path_through_all(longest);
    let profile = Profile::of(&graph.problem, &graph.solver);
    lines.extend([
        ("Diameter", graph.diameter().worded(describe_length)),
        ("Girth", graph.girth().worded(describe_length)),
        ("Clique number", graph.clique_number().to_string()),
        (
            "Chromatic number",
            chromatic_number.worded(|count| count.to_string()),
        ),
        ("Planar", yes_or_no(is_planar(&graph.neighbours))),
        (
            "Path through every state",
            has_path_through_all.worded(yes_or_no),
        ),
        ("Optimal solutions", describe_solution_count(profile)),
    ]);
    if let Some(profile) = profile
        && graph.problem.puzzle.is_weighted()
    {
        lines.push(("Least cost", profile.optimum.to_string()));
    }
    lines.push((graph.shortest_title(), describe_solution(&graph.shortest)));
    lines.push((longest.title(), describe_solution(&longest.nodes)));
    lines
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

impl<T> Answer<T> {
    fn worded(self, describe: fn(T) -> String) -> String {
        match self {
            Self::Exactly(value) => describe(value),
            Self::Unknown => UNKNOWN.into(),
        }
    }
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes".into() } else { "no".into() }
}

fn describe_length(length: Length) -> String {
    match length {
        Length::Finite(moves) => moves.to_string(),
        Length::Infinite => "infinite".into(),
    }
}

fn describe_solution_count(profile: Option<Profile>) -> String {
    let Some(profile) = profile else {
        return "0".into();
    };
    match profile.optimal_solutions {
        Some(count) => count.to_string(),
        None => UNKNOWN.into(),
    }
}

fn describe_solution(nodes: &[Node]) -> String {
    if nodes.is_empty() {
        return "none".into();
    }
    counted(nodes.len() - 1, "move")
}
