use crate::collections::HashSet;
use crate::prelude::*;

use proptest::prelude::*;

use super::*;
use crate::puzzle::tests::any_problem;
use crate::puzzle::{Puzzle, Routes, Rules};
use crate::testing::seeded;

fn tower(pegs: u8, disks: u8, routes: Routes) -> Graph {
    Graph::new(
        &Problem::whole_tower(
            Puzzle {
                routes,
                ..Puzzle::plain(pegs)
            },
            disks,
        ),
        MAX_STATES,
    )
    .unwrap()
}

fn facts(graph: &Graph) -> String {
    report(graph, &graph.longest())
        .into_iter()
        .map(|(_, value)| value)
        .collect::<Vec<_>>()
        .join(", ")
}

fn assert_is_solution(graph: &Graph, nodes: &[Node]) {
    let (last, earlier) = nodes.split_last().unwrap();
    assert_eq!(nodes[0], graph.start());
    assert!(
        graph.goals().contains(last) && !earlier.iter().any(|node| graph.goals().contains(node))
    );
    assert!(
        nodes
            .windows(2)
            .all(|pair| graph.has_move(pair[0], pair[1]))
    );
    assert_eq!(nodes.iter().collect::<HashSet<_>>().len(), nodes.len());
}

/// The most states on any path from here that ends where `may_end` allows, by trying them all.
fn longest_by_force(graph: &Graph, path: &mut Vec<Node>, goals: Option<&[Node]>) -> usize {
    let here = path[path.len() - 1];
    if goals.is_some_and(|goals| goals.contains(&here)) {
        return path.len();
    }
    let mut most = if goals.is_none() { path.len() } else { 0 };
    for next in graph.successors(here) {
        if !path.contains(&next) {
            path.push(next);
            most = most.max(longest_by_force(graph, path, goals));
            path.pop();
        }
    }
    most
}

#[test]
fn plain_graphs_have_the_known_size_and_a_tour_of_every_state() {
    for (pegs, disks) in [(3, 1), (3, 5), (4, 1), (4, 4), (5, 3), (6, 3), (8, 2)] {
        let (graph, p) = (tower(pegs, disks, Routes::Any), usize::from(pegs));
        let states = p.pow(disks.into());
        assert_eq!(
            (graph.len(), graph.edges().count()),
            (
                states,
                p * (p - 1) * (states - (p - 2).pow(disks.into())) / 4
            )
        );
        let longest = graph.longest();
        assert_eq!((longest.nodes.len(), longest.is_exact), (states, true));
        assert_is_solution(&graph, &longest.nodes);
    }
}

#[test]
fn the_report_gives_the_known_properties() {
    assert_eq!(
        facts(&tower(3, 3, Routes::Any)),
        "27, 39, 7, 3, 3, 3, yes, yes, 1, 7 moves, 26 moves"
    );
    assert_eq!(
        facts(&tower(4, 2, Routes::Any)),
        "16, 36, 3, 3, 4, 4, yes, yes, 2, 3 moves, 15 moves"
    );
    assert_eq!(
        facts(&tower(5, 3, Routes::Any)),
        "125, 490, 5, 3, 5, 5, no, yes, 6, 5 moves, 124 moves"
    );
    assert_eq!(
        facts(&tower(3, 3, Routes::Adjacent)),
        "27, 26, 26, infinite, 2, 2, yes, yes, 1, 26 moves, 26 moves"
    );
    assert_eq!(
        facts(&tower(3, 2, Routes::parse("AB", 3).unwrap())),
        "9, 4, 4, infinite, infinite, 2, 2, yes, no, 0, none, none"
    );
}

#[test]
fn a_longest_solution_that_is_not_proven_says_so() {
    let graph = tower(4, 4, Routes::Adjacent);
    let longest = graph.longest();
    assert_is_solution(&graph, &longest.nodes);
    assert_eq!(longest.title(), "Longest solution found");
    assert!(longest.nodes.len() > 2 * graph.shortest.len());
}

#[test]
fn three_pegs_are_laid_out_as_a_sierpinski_triangle() {
    let graph = tower(3, 4, Routes::Any);
    let length = |(a, b): (Node, Node)| {
        (0..3)
            .map(|axis| (graph.positions[a][axis] - graph.positions[b][axis]).powi(2))
            .sum::<f32>()
            .sqrt()
    };
    assert!(
        graph
            .edges()
            .all(|edge| (length(edge) - 3f32.sqrt() / 15.0).abs() < 1e-5)
    );
}

#[test]
fn a_graph_past_the_limit_says_what_would_fit() {
    let refusal = Graph::new(&Problem::whole_tower(Puzzle::plain(4), 64), MAX_STATES)
        .err()
        .unwrap();
    assert!(refusal.contains("at most 8 disks on 4 pegs"), "{refusal}");
}

/// A graph is planar if some order of the edges around each node gives Euler's number of faces.
fn is_planar_by_force(around: &mut [Vec<Node>], node: Node, place: usize) -> bool {
    if node == around.len() {
        let darts = || {
            around
                .iter()
                .enumerate()
                .flat_map(|(a, joined)| joined.iter().map(move |&b| (a, b)))
        };
        let (mut seen, mut faces) = ([[false; 8]; 8], 0);
        for (mut a, mut b) in darts() {
            faces += usize::from(!seen[a][b]);
            while !core::mem::replace(&mut seen[a][b], true) {
                (a, b) = (
                    b,
                    around[b][(around[b].iter().position(|&other| other == a).unwrap() + 1)
                        % around[b].len()],
                );
            }
        }
        return around.len() + faces == darts().count() / 2 + 2;
    }
    if place + 1 >= around[node].len() {
        return is_planar_by_force(around, node + 1, 1);
    }
    (place..around[node].len()).any(|other| {
        around[node].swap(place, other);
        let found = is_planar_by_force(around, node, place + 1);
        around[node].swap(place, other);
        found
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn planarity_agrees_with_trying_every_drawing(ring in Just((0..8).collect::<Vec<Node>>()).prop_shuffle(), chords in prop::collection::vec((0..8usize, 0..8usize), 8..20)) {
        let mut around = vec![Vec::new(); 8];
        for (a, b) in ring.windows(2).map(|pair| (pair[0], pair[1])).chain(chords) {
            if a != b && !around[a].contains(&b) && around[a].len() < 4 - a % 2 && around[b].len() < 4 - b % 2 {
                around[a].push(b);
                around[b].push(a);
            }
        }
        prop_assert_eq!(planarity::is_planar(&around), is_planar_by_force(&mut around, 0, 1));
    }

    #[test]
    fn searches_on_small_graphs_agree_with_trying_everything(problem in any_problem().prop_filter("small", |problem| problem.disks() <= 2 && problem.puzzle.pegs == 3 || problem.disks() == 1)) {
        let graph = Graph::new(&problem, MAX_STATES).unwrap();
        let longest = graph.longest();
        prop_assert!(longest.is_exact);
        prop_assert_eq!(longest.nodes.len(), longest_by_force(&graph, &mut vec![graph.start()], Some(&graph.goals())));
        let through_all = (0..graph.len()).any(|first| longest_by_force(&graph, &mut vec![first], None) == graph.len());
        prop_assert_eq!(graph.has_path_through_all(&longest), Known::Exactly(through_all));
        if problem.puzzle.rules == Rules::Classic {
            prop_assert_eq!(graph.chromatic_number(), graph.search_colourings());
        }
    }
}
