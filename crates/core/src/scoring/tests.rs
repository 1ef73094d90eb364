use super::*;
use crate::micros::Micros;
use crate::prelude::*;
use crate::session::{Action, Command};
use crate::testing::Game;

const THREE: [&str; 4] = ["A C practice = true", "A C", "AA CC", "AA BB"];
const RULES: &str =
    "stop_after_failures = 1;[defaults];allow_give_up = true;points = 2;optimal_bonus = 1";

#[test]
fn session_scores_follow_their_definitions() {
    let mut game = Game::new(RULES, &THREE);
    game.start()
        .play("AB BC")
        .start()
        .play("AB BC")
        .start()
        .play("C AB AB AC BC")
        .start()
        .after(500, Command::GiveUp);
    let expected = SessionScores {
        problems_planned: 3,
        problems_given: 3,
        problems_with_result: 3,
        complete: true,
        problems_solved: 2,
        problems_solved_optimally: 1,
        efficiency_score: Some(50.0),
        points: Some(5),
        points_possible: Some(9),
        total_moves: 5,
        total_rule_violations: 1,
        total_slips: 1,
        total_time: Some(Micros::from_ms(7500)),
        rules_understood: None,
        thinking_median: None,
        reactions: None,
        violations_per_problem: Some(1.0 / 3.0),
        excess_moves_solved_mean: Some(0.5),
        first_move_median: Some(Micros::from_ms(1500)),
    };
    assert_eq!(game.scored().scores, expected);
}

#[test]
fn problems_left_by_the_discontinue_rule_count_as_failures() {
    let mut game = Game::new(RULES, &THREE);
    game.start()
        .play("AC")
        .start()
        .play("AC")
        .start()
        .after(500, Command::GiveUp);
    let scores = game.scored().scores;
    assert_eq!(
        (
            scores.problems_given,
            scores.complete,
            scores.points_possible
        ),
        (2, true, Some(9))
    );
    assert_eq!(scores.efficiency_score, Some(100.0 / 3.0));
}

#[test]
fn someone_who_makes_no_move_scores_zero() {
    let mut game = Game::new(RULES, &THREE[1..]);
    let scores = game.start().after(500, Command::GiveUp).scored().scores;
    assert_eq!(scores.efficiency_score.map(f64::to_bits), Some(0));
    assert_eq!(
        (scores.first_move_median, scores.excess_moves_solved_mean),
        (None, None)
    );
}

#[test]
fn a_session_that_was_broken_off_has_no_headline() {
    for action in [Action::Abort, Action::Skip] {
        let mut game = Game::new(RULES, &THREE[1..3]);
        let scores = game
            .start()
            .play("AC")
            .start()
            .play("AB")
            .examiner(1, action)
            .scored()
            .scores;
        assert_eq!(
            (
                scores.complete,
                scores.efficiency_score,
                scores.points,
                scores.problems_solved
            ),
            (false, None, None, 1)
        );
    }
}

#[test]
fn the_speed_bonus_needs_a_solution_in_time() {
    let mut game = Game::new(
        "[defaults];points = 1;speed_bonus = 2;speed_bonus_within_s = 1;allow_give_up = true",
        &["A C"; 3],
    );
    game.start()
        .play("AC")
        .start()
        .play("AB BC")
        .start()
        .after(10, Command::GiveUp);
    assert_eq!(
        game.scored()
            .trials
            .iter()
            .map(|trial| trial.points)
            .collect::<Vec<_>>(),
        [Some(3), Some(1), Some(0)]
    );
}

#[test]
fn slips_reset_thinking_time_but_not_the_time_since_a_move() {
    let mut game = Game::new("", &["AA CC"]);
    let scored = game.start().play("AB AA AC").scored();
    let last = &scored.trials[0].attempts[2];
    assert_eq!(
        [last.think, last.carry, last.since_move],
        [700, 300, 2000].map(|ms| Some(Micros::from_ms(ms)))
    );
}

#[test]
fn weighted_trials_are_judged_by_cost() {
    let mut game = Game::new("[defaults];costs = 'AC=5,CA=5'", &["A C", "A C"]);
    let scored = game.start().play("AC").start().play("AB BC").scored();
    let [direct, cheap] = [0, 1].map(|place| &scored.trials[place]);
    assert_eq!(direct.attempts[0].quality, Some(Quality::Sideways));
    let cost = direct.scores.in_cost;
    assert_eq!(
        (cost.spent, cost.optimal, cost.excess, cost.efficiency),
        (Some(5), Some(2), Some(3), Some(0.4))
    );
    assert_eq!(
        (
            direct.scores.solved_optimally,
            cheap.scores.solved_optimally
        ),
        (false, true)
    );
    assert_eq!(
        (
            cheap.scores.in_moves.optimal,
            cheap.scores.wasted_moves,
            cheap.scores.per_optimal_move
        ),
        (None, None, None)
    );
    assert_eq!(scored.scores.efficiency_score, Some(70.0));
}

#[test]
fn a_fibonacci_move_names_its_partner() {
    let mut game = Game::new("", &["AA CC rules = 'fibonacci'"]);
    let scored = game.start().play("AB AC").scored();
    let disks: Vec<_> = scored.trials[0]
        .attempts
        .iter()
        .map(|attempt| (attempt.disk, attempt.second_disk))
        .collect();
    assert_eq!(disks, [(Some(1), None), (Some(2), Some(1))]);
    assert!(scored.trials[0].scores.solved_optimally);
}
