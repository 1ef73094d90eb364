//! Graphs against known results, and against trying every path.

use proptest::prelude::*;

use super::*;
use crate::collections::HashSet;
use crate::puzzle::tests::any_problem;
use crate::puzzle::{Routes, Rules};
use crate::testing::{assert_says, refusal, seeded_config};

fn tower_graph(peg_count: u8, disk_count: u8, routes: Routes) -> Graph {
    let puzzle = Puzzle {
        routes,
        ..Puzzle::plain(peg_count)
    };
    Graph::of(&Problem::whole_tower(puzzle, disk_count), MAX_STATES).unwrap()
}

fn reported_values(graph: &Graph) -> String {
    let lines = report(graph, &graph.longest());
    let values: Vec<String> = lines.into_iter().map(|(_name, value)| value).collect();
    values.join(", ")
}

fn assert_is_solution_without_repeats(graph: &Graph, nodes: &[Node]) {
    let goals = graph.goals();
    let (last, earlier) = nodes.split_last().unwrap();
    assert_eq!(nodes[0], graph.start());
    assert!(goals.contains(last));
    assert!(!earlier.iter().any(|node| goals.contains(node)));
    assert!(
        nodes
            .windows(2)
            .all(|pair| graph.has_move(pair[0], pair[1]))
    );
    assert_eq!(nodes.iter().collect::<HashSet<_>>().len(), nodes.len());
}

/// The most nodes on any continuation of the path. If `goals` are given, it must end at one.
fn longest_by_force(graph: &Graph, path: &mut Vec<Node>, goals: Option<&[Node]>) -> usize {
    let last = path[path.len() - 1];
    let mut longest = match goals {
        Some(goals) if goals.contains(&last) => return path.len(),
        Some(_) => 0,
        None => path.len(),
    };
    for next in graph.successors(last) {
        if !path.contains(&next) {
            path.push(next);
            longest = longest.max(longest_by_force(graph, path, goals));
            path.pop();
        }
    }
    longest
}

#[test]
fn plain_graphs_have_the_known_size_and_a_tour_of_every_state() {
    for (peg_count, disk_count) in [(3, 1), (3, 5), (4, 1), (4, 4), (5, 3), (6, 3), (8, 2)] {
        let graph = tower_graph(peg_count, disk_count, Routes::Any);
        let pegs = usize::from(peg_count);
        let state_count = pegs.pow(disk_count.into());
        let states_with_two_pegs_empty = (pegs - 2).pow(disk_count.into());
        let edge_count = pegs * (pegs - 1) * (state_count - states_with_two_pegs_empty) / 4;
        assert_eq!(graph.node_count(), state_count);
        assert_eq!(graph.edges().count(), edge_count);

        let longest = graph.longest();
        assert_eq!(longest.nodes.len(), state_count);
        assert!(longest.is_exact);
        assert_is_solution_without_repeats(&graph, &longest.nodes);
    }
}

#[test]
fn the_report_gives_the_known_properties() {
    assert_eq!(
        reported_values(&tower_graph(3, 3, Routes::Any)),
        "27, 39, 7, 3, 3, 3, yes, yes, 1, 7 moves, 26 moves"
    );
    assert_eq!(
        reported_values(&tower_graph(4, 2, Routes::Any)),
        "16, 36, 3, 3, 4, 4, yes, yes, 2, 3 moves, 15 moves"
    );
    assert_eq!(
        reported_values(&tower_graph(5, 3, Routes::Any)),
        "125, 490, 5, 3, 5, 5, no, yes, 6, 5 moves, 124 moves"
    );
    assert_eq!(
        reported_values(&tower_graph(3, 3, Routes::Adjacent)),
        "27, 26, 26, infinite, 2, 2, yes, yes, 1, 26 moves, 26 moves"
    );
    assert_eq!(
        reported_values(&tower_graph(3, 2, Routes::parse("AB", 3).unwrap())),
        "9, 4, 4, infinite, infinite, 2, 2, yes, no, 0, none, none"
    );
}

#[test]
fn a_longest_solution_that_is_not_proven_says_so() {
    let graph = tower_graph(4, 4, Routes::Adjacent);
    let longest = graph.longest();
    assert_is_solution_without_repeats(&graph, &longest.nodes);
    assert_eq!(longest.title(), "Longest solution found");
    assert!(longest.nodes.len() > 2 * graph.shortest.len());
}

#[test]
fn three_pegs_are_laid_out_as_a_sierpinski_triangle() {
    let graph = tower_graph(3, 4, Routes::Any);
    let side_of_whole = 3f32.sqrt();
    let edges_along_side = 15.0;
    for (one, other) in graph.edges() {
        let coordinates = graph.positions[one].into_iter().zip(graph.positions[other]);
        let squares = coordinates.map(|(first, second)| (first - second).powi(2));
        let length = squares.sum::<f32>().sqrt();
        assert!((length - side_of_whole / edges_along_side).abs() < 1e-5);
    }
}

#[test]
fn a_graph_past_the_limit_says_what_would_fit() {
    let problem = Problem::whole_tower(Puzzle::plain(4), 64);
    assert_says(
        &refusal(Graph::of(&problem, MAX_STATES)),
        "at most 8 disks on 4 pegs",
    );
}

fn has_few_states(problem: &Problem) -> bool {
    problem.piece_count() == 1 || (problem.piece_count() == 2 && problem.puzzle.pegs == 3)
}

proptest! {
    #![proptest_config(seeded_config(150))]

    #[test]
    fn searches_on_small_graphs_agree_with_trying_everything(
        problem in any_problem().prop_filter("few states", has_few_states),
    ) {
        let graph = Graph::of(&problem, MAX_STATES).unwrap();
        let longest = graph.longest();
        let expected = longest_by_force(&graph, &mut vec![graph.start()], Some(&graph.goals()));
        prop_assert!(longest.is_exact);
        prop_assert_eq!(longest.nodes.len(), expected);

        let node_count = graph.node_count();
        let covers_all = |first| longest_by_force(&graph, &mut vec![first], None) == node_count;
        let expected = Answer::Exactly((0..node_count).any(covers_all));
        prop_assert_eq!(graph.has_path_through_all(&longest), expected);

        if problem.puzzle.rules == Rules::Classic {
            prop_assert_eq!(graph.chromatic_number(), graph.search_chromatic_number());
        }
    }
}
