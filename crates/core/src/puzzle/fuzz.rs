//! Mangled states, routes and costs.

use proptest::prelude::*;

use super::*;
use crate::prelude::*;
use crate::testing::{fuzzing, mangled_text};

/// Start, goal, pegs, routes, costs and rules.
const SAMPLES: &[&str] = &[
    "AAB|CCC|3|AB,BC,CA|AB=5, CA=1000000000|classic",
    "abd|colours-apart|4|adjacent||",
    "AAAA|CCCC|3|||fibonacci",
    "HA|AH|8|cyclic|HA=2|",
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA|colours-apart|3|||",
];
const WORDS: &[&str] = &[
    "A",
    "C",
    "AB",
    "AA",
    "CCC",
    "HI",
    "AC=2",
    "any",
    "colours-apart",
    "fibonacci",
    "3",
    "8",
    "9",
];

proptest! {
    #![proptest_config(fuzzing(2000))]

    #[test]
    fn a_mangled_problem_is_refused_in_a_sentence_or_survives_being_written(text in mangled_text(SAMPLES, WORDS)) {
        let mut parts = text.split('|');
        let [start, goal, pegs, routes, costs, rules] = core::array::from_fn(|_| parts.next().unwrap_or_default().to_owned());
        match (ProblemText { start, goal, pegs: pegs.parse().ok(), routes, costs, rules }).parse() {
            Err((_, why)) => prop_assert!(why.ends_with(['.', '?']) && !why.contains('\n'), "{why}"),
            Ok(problem) => {
                prop_assert_eq!(ProblemText::from(problem.clone()).parse(), Ok(problem.clone()));
                if problem.disks() <= 4 || problem.puzzle == Puzzle::plain(3) {
                    let distance = Solver::new(&problem).unwrap().distance(problem.start);
                    prop_assert_eq!(distance == Some(0), problem.goal.is_met_by(problem.start));
                }
            }
        }
    }
}
