use crate::collections::{BTreeSet, HashSet};
use crate::prelude::*;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

pub fn problem(start: &str, goal: &str) -> Problem {
    ProblemText {
        start: start.into(),
        goal: goal.into(),
        ..Default::default()
    }
    .parse()
    .unwrap()
}

/// A forward search over lists of pegs, sharing none of the product's move logic.
fn plain_search(problem: &Problem) -> Option<u64> {
    let puzzle = &problem.puzzle;
    let mut frontier = BTreeSet::from([(0, problem.start.pegs().collect::<Vec<_>>())]);
    let mut settled = HashSet::new();
    while let Some((cost, pegs)) = frontier.pop_first() {
        if problem.goal.is_met_by(State::from_pegs(pegs.clone())) {
            return Some(cost);
        }
        if !settled.insert(pegs.clone()) {
            continue;
        }
        for (disk, &from) in pegs.iter().enumerate() {
            let smaller = &pegs[..disk];
            for to in puzzle.all_pegs().filter(|&to| puzzle.allows(from, to)) {
                if smaller.contains(&from) || smaller.contains(&to) {
                    continue;
                }
                let mut after = pegs.clone();
                after[disk] = to;
                if puzzle.rules == Rules::Fibonacci && disk > 0 {
                    after[disk - 1] = to;
                }
                frontier.insert((cost + puzzle.costs.of(from, to), after));
            }
        }
    }
    None
}

/// Plays a solution by the rules, and returns its cost.
fn play(problem: &Problem, solution: &Solution) -> u64 {
    let (mut state, mut cost, mut count) = (problem.start, 0, 0);
    for played in solution.legs.iter().flat_map(|leg| leg.moves()) {
        let step = problem
            .puzzle
            .attempt(state, played.from, Some(played.to))
            .unwrap();
        assert_eq!(step.played, played);
        (state, cost, count) = (step.after, cost + step.cost, count + 1);
    }
    assert!(problem.goal.is_met_by(state));
    assert_eq!(count, solution.move_count());
    cost
}

fn state_pairs(pegs: u8, most_disks: usize) -> impl Strategy<Value = (String, String)> {
    let letter = || (0..pegs).prop_map(|index| char::from(b'A' + index));
    prop::collection::vec((letter(), letter()), 1..=most_disks)
        .prop_map(|pairs| pairs.into_iter().unzip())
}

/// Small problems of every variant, some of them unsolvable.
pub fn any_problem() -> impl Strategy<Value = Problem> {
    let routes = prop::sample::select(vec![
        "any",
        "any",
        "adjacent",
        "cyclic",
        "AB,BA,BC,CA",
        "AB,BA,AC,BC",
    ]);
    let costs = prop::sample::select(vec!["", "", "AC=5,CA=5", "AB=3,BC=2,CA=7"]);
    let board = (3..=5u8).prop_flat_map(|pegs| (Just(pegs), state_pairs(pegs, 4)));
    (board, routes, costs, any::<bool>(), 0..5).prop_map(
        |((pegs, (start, goal)), routes, costs, fibonacci, colours)| {
            let goal = if colours == 0 {
                "colours-apart".into()
            } else {
                goal
            };
            let rules = if fibonacci && pegs == 3 {
                "fibonacci"
            } else {
                ""
            }
            .into();
            let (pegs, routes, costs) = (Some(pegs.into()), routes.into(), costs.into());
            ProblemText {
                start,
                goal,
                pegs,
                routes,
                costs,
                rules,
            }
            .parse()
            .unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_three_peg_formula_equals_a_plain_search((start, goal) in state_pairs(3, 6)) {
        let problem = problem(&start, &goal);
        let expected = plain_search(&problem);
        prop_assert_eq!(Solver::new(&problem).unwrap().distance(problem.start), expected);
        prop_assert_eq!(Some(play(&problem, &Solution::find(&problem).unwrap())), expected);
    }

    #[test]
    fn every_variant_equals_a_plain_search(problem in any_problem()) {
        let expected = plain_search(&problem);
        prop_assert_eq!(Solver::new(&problem).unwrap().distance(problem.start), expected);
        prop_assert_eq!(Solution::find(&problem).ok().map(|found| play(&problem, &found)), expected);
    }

    #[test]
    fn no_notation_panics(start in "\\PC{0,6}", routes in "[a-dA-D,;=é ]{0,9}", costs in "[A-D,=0-9é-]{0,24}", pegs in -1..11i64) {
        let text = ProblemText { goal: start.clone(), start, pegs: Some(pegs), routes, costs, rules: String::new() };
        if let Ok(puzzle) = text.parse_puzzle() {
            let again = ProblemText::from(Problem::whole_tower(puzzle.clone(), 2));
            prop_assert_eq!(again.parse_puzzle(), Ok(puzzle));
        }
        prop_assert!(text.parse().is_ok() || !text.parse().unwrap_err().1.is_empty());
    }
}

#[test]
fn the_largest_disk_moves_twice_where_that_is_shorter() {
    let solution = Solution::find(&problem("BBA", "AAB")).unwrap();
    assert_eq!(solution.optimum, 5);
    assert_eq!(
        solution
            .legs
            .iter()
            .flat_map(|leg| leg.moves())
            .filter(|one| one.disk == 3)
            .count(),
        2
    );
}

#[test]
fn sixty_four_disks_are_counted_exactly() {
    let tower = Problem::whole_tower(Puzzle::plain(3), 64);
    assert_eq!(Solution::find(&tower).unwrap().optimum, u64::MAX);
    assert_eq!(
        Solver::new(&tower).unwrap().distance(tower.start),
        Some(u64::MAX)
    );
    let by_colour = Problem {
        goal: Goal::ColoursApart,
        ..tower
    };
    assert_eq!(
        Some(Solution::find(&by_colour).unwrap().optimum),
        Solver::new(&by_colour).unwrap().distance(by_colour.start)
    );
}

#[test]
fn the_reference_optima_are_reproduced() {
    let mut rows =
        csv::Reader::from_reader(&include_bytes!("../../../../tests/data/optima.csv")[..]);
    let rows: Vec<csv::StringRecord> = rows.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 143);
    for row in rows {
        let (start, goal, routes, costs) =
            (row[0].into(), row[1].into(), row[3].into(), row[4].into());
        let problem = ProblemText {
            start,
            goal,
            pegs: row[2].parse().ok(),
            routes,
            costs,
            rules: String::new(),
        };
        let problem = problem.parse().unwrap();
        let solver = Solver::new(&problem).unwrap();
        assert_eq!(
            solver.distance(problem.start),
            row[5].parse().ok(),
            "{row:?}"
        );
        if !problem.puzzle.is_weighted() {
            assert_eq!(
                Profile::of(&problem, &solver).and_then(|profile| profile.optimal_solutions),
                row[6].parse().ok(),
                "{row:?}"
            );
        }
        assert_eq!(
            Solution::find(&problem)
                .ok()
                .map(|found| play(&problem, &found)),
            row[5].parse().ok(),
            "{row:?}"
        );
    }
}

#[test]
fn fibonacci_towers_take_the_published_moves() {
    let puzzle = Puzzle {
        rules: Rules::Fibonacci,
        ..Puzzle::plain(3)
    };
    let optima = (1..=8).map(|disks| {
        Solution::find(&Problem::whole_tower(puzzle.clone(), disks))
            .unwrap()
            .optimum
    });
    assert_eq!(optima.collect::<Vec<_>>(), [1, 2, 4, 7, 12, 20, 33, 54]);
}

#[test]
fn frame_stewart_is_proven_on_four_pegs_and_only_best_known_on_five() {
    for (pegs, disks, moves, proof) in [
        (4, 20, 289, Proof::FrameStewartProven),
        (4, 64, 18_433, Proof::FrameStewartProven),
        (5, 6, 15, Proof::Exact),
        (5, 20, 111, Proof::BestKnown),
    ] {
        let tower = Problem::whole_tower(Puzzle::plain(pegs), disks);
        let solution = Solution::find(&tower).unwrap();
        assert_eq!((play(&tower, &solution), solution.proof), (moves, proof));
    }
}

#[test]
fn a_search_past_the_limit_says_what_would_fit() {
    let refusal = Solver::new(&Problem::whole_tower(Puzzle::plain(4), 12))
        .err()
        .unwrap();
    assert!(refusal.contains("at most 11 disks on 4 pegs"), "{refusal}");
}

#[test]
fn the_first_outcome_that_applies_is_given() {
    let puzzle = Puzzle {
        routes: Routes::Adjacent,
        ..Puzzle::plain(3)
    };
    let [a, b, c] = [0, 1, 2].map(|index| Peg::at(index, 3).unwrap());
    let judge = |state, from, to| {
        puzzle
            .attempt(State::parse(state, 3).unwrap(), from, to)
            .err()
    };
    assert_eq!(judge("CA", b, Some(b)), Some(Outcome::EmptyPeg));
    assert_eq!(judge("CA", a, Some(a)), Some(Outcome::PutBack));
    assert_eq!(judge("CA", a, None), Some(Outcome::PutBack));
    assert_eq!(judge("CA", a, Some(c)), Some(Outcome::ForbiddenRoute));
    assert_eq!(judge("BA", a, Some(b)), Some(Outcome::LargerOnSmaller));
    assert_eq!(judge("CA", a, Some(b)), None);
    assert_eq!(judge("CA", c, Peg::at(3, 4)), Some(Outcome::ForbiddenRoute));
}

#[test]
fn counter_intuitive_moves_take_a_disk_off_its_goal_peg() {
    // AC AB CB AC BA BC AC: only the third move takes a disk off C.
    for (start, goal, expected) in [
        ("AA", "CC", Some(0)),
        ("AAA", "CCC", Some(1)),
        ("AA", "AC", Some(1)),
        ("AA", "colours-apart", None),
    ] {
        let problem = problem(start, goal);
        assert_eq!(
            Profile::of(&problem, &Solver::new(&problem).unwrap())
                .unwrap()
                .counter_intuitive_moves,
            expected
        );
    }
}

#[test]
fn problems_share_a_shape_only_if_renaming_pegs_makes_them_equal() {
    assert_eq!(problem("AAB", "CCA").shape(), problem("CCA", "BBC").shape());
    assert_ne!(problem("AAB", "CCA").shape(), problem("AAB", "CCB").shape());
    assert_eq!(
        problem("AB", "colours-apart").shape(),
        problem("AC", "colours-apart").shape()
    );
    assert_ne!(
        problem("AB", "colours-apart").shape(),
        problem("BA", "colours-apart").shape()
    );
}

#[test]
fn a_towers_lesson_is_the_textbook_recursion() {
    let lesson = Lesson::new(&problem("AAA", "CCC")).unwrap();
    let goals = |place| {
        let word = |goal: SubGoal| {
            format!(
                "{:?} {}-{} {}",
                goal.turn, goal.smallest, goal.largest, goal.pegs[0]
            )
        };
        lesson
            .sub_goals(place)
            .into_iter()
            .map(word)
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(goals(0), "Whole 1-3 C, First 1-2 B, First 1-1 C");
    assert_eq!(goals(3), "Whole 1-3 C, Then 3-3 C");
    assert_eq!(goals(5), "Whole 1-3 C, Last 1-2 C, Then 2-2 C");
    assert_eq!(goals(7), "");
}

#[test]
fn solvers_for_many_different_problems_are_not_all_kept() {
    let (mut solvers, first) = (Solvers::default(), problem("A", "C"));
    let kept = alloc::sync::Arc::downgrade(&solvers.get(&first).unwrap());
    assert!(kept.upgrade().is_some());
    for index in 0..16_000 {
        let state = State::from_index(index, 3, 9);
        solvers
            .get(&Problem {
                start: state,
                goal: Goal::State(state),
                ..first.clone()
            })
            .unwrap();
    }
    assert!(kept.upgrade().is_none());
}
