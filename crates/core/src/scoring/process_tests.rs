//! Decisions, and the scores of how someone went about the problems.

use super::{ProcessScores, ScoredSession};
use crate::prelude::*;
use crate::puzzle::Decision;
use crate::testing::ScriptedSession;

const THREE_DISKS: &str = "AC AB CB AC BA BC AC";

fn played(settings: &str, trial: &str, moves: &str) -> ScoredSession {
    let mut game = ScriptedSession::new(settings, &[trial]);
    game.start().play(moves);
    game.scored()
}

fn decisions(session: &ScoredSession) -> Vec<Decision> {
    let attempts = session.trials[0].attempts.iter();
    attempts
        .filter_map(|attempt| attempt.decision.as_deref().cloned())
        .collect()
}

fn process(trial: &str, moves: &str) -> ProcessScores {
    played("", trial, moves).scores.process
}

#[test]
fn each_legal_move_has_its_options_its_conflict_and_its_depth() {
    let session = played("", "AAA CCC", &format!("BA {THREE_DISKS}"));
    let decisions = decisions(&session);
    let each = |value: fn(&Decision) -> u32| decisions.iter().map(value).collect::<Vec<_>>();
    assert_eq!(each(|at| at.legal_options), [2, 3, 3, 3, 3, 3, 3]);
    assert_eq!(each(|at| at.optimal_options), [1; 7]);
    assert_eq!(
        each(|at| at.subgoal_depth.unwrap().into()),
        [2, 1, 1, 0, 1, 0, 0]
    );
    assert_eq!(
        each(|at| at.has_goal_conflict.unwrap().into()),
        [0, 0, 1, 0, 0, 0, 0]
    );
    let attempts = session.trials[0].attempts.iter();
    let beginnings = attempts.filter(|attempt| attempt.begins_subgoal);
    let numbers: Vec<u64> = beginnings.map(|attempt| attempt.number).collect();
    // The first attempt is a slip.
    assert_eq!(numbers, [2, 4, 6]);
}

#[test]
fn only_three_plain_pegs_have_a_depth_and_only_a_goal_state_has_conflicts() {
    for trial in ["AA CC pegs = 4", "AA CC routes = 'cyclic'"] {
        let first = &decisions(&played("", trial, "AB"))[0];
        assert_eq!(first.subgoal_depth, None);
        assert_eq!(first.has_goal_conflict, Some(false));
    }
    let first = &decisions(&played("", "AA colours-apart", "AB"))[0];
    assert_eq!((first.subgoal_depth, first.has_goal_conflict), (None, None));
    assert_eq!(first.optimal_options, 2);
}

#[test]
fn a_ball_is_in_its_place_only_at_its_goal_height() {
    let first_conflict = |trial| {
        let settings = "[defaults];rules = 'london';capacities = [2, 2, 1]";
        decisions(&played(settings, trial, "AB"))[0].has_goal_conflict
    };
    // Red lies on green, and must leave its goal peg in both.
    assert_eq!(first_conflict("GR/_/_ R/G/_"), Some(false));
    // Only here is it at its goal height too.
    assert_eq!(first_conflict("GR/_/B BR/_/G"), Some(true));
}

#[test]
fn accuracy_is_by_depth_and_empty_where_there_was_no_such_move() {
    // The first move is wrong, and so a second decision of depth 2 follows.
    let scores = process("AAA CCC", "AB BC AB CB AC BA BC AC");
    let accuracies = scores.by_depth.map(|results| results.accuracy());
    assert_eq!(accuracies, [Some(1.0), Some(1.0), Some(0.5), None]);
    assert_eq!(scores.by_depth[2].move_count, 2);
    assert_eq!(scores.with_conflict.accuracy(), Some(1.0));
}

#[test]
fn precision_peaks_where_the_choices_balance_the_prior() {
    // One right choice between the distances 0 and 1 solves 1 / (1 + e^β) = β / 9.
    let precision = process("A C", "AC").move_precision.unwrap();
    assert!((1.0 / (1.0 + precision.exp()) - precision / 9.0).abs() < 1e-8);
    // One right and one wrong choice are what chance gives.
    assert_eq!(process("A C", "AB BC").move_precision, Some(0.0));
    assert!(process("A C", "AB BA AB").move_precision.unwrap() < -1.0);
    assert_eq!(process("A C", "BA").move_precision, None);
}
