use super::Response;
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::{Protocol, built_in};
use crate::session::{Action, Command, EndReason, Status};
use crate::testing::{Game, MOUSE, assert_says, peg, refusal};

const REPLAY: &str = "A C kind = 'baseline';replay = 'p1'";

#[test]
fn a_baseline_replays_the_participants_own_moves_and_the_difference_is_thinking_time() {
    let mut game = Game::new("", &["A C", REPLAY]);
    game.start()
        .after(4000, Command::Tick)
        .play("AB BB BC")
        .start();
    assert_eq!(game.session.guided_move(), Some((peg('A'), peg('B'))));
    // The shortest way is not the one that is shown.
    let scored = game.play("AC AB BC").scored();
    let (trial, baseline) = (&scored.trials[0], &scored.trials[1]);
    assert_eq!(
        (
            baseline.scores.moves,
            baseline.scores.rule_violations,
            baseline.counts_in_score
        ),
        (2, 1, false)
    );
    let paired = trial.baseline.unwrap();
    assert_eq!(
        [paired.total, paired.thinking, paired.thinking_first_move],
        [3000, 4000, 3000].map(|ms| Some(Micros::from_ms(ms)))
    );
    assert_eq!(
        (
            scored.scores.efficiency_score,
            scored.scores.total_rule_violations,
            scored.scores.thinking_median
        ),
        (Some(50.0), 0, paired.thinking)
    );
}

#[test]
fn a_baseline_of_other_moves_gives_no_thinking_time_for_the_whole_trial() {
    let scored = Game::new("", &["A C", "A C kind = 'baseline'"])
        .start()
        .play("AB BC")
        .start()
        .play("AC")
        .scored();
    let paired = scored.trials[0].baseline.unwrap();
    assert_eq!(
        (paired.thinking_first_move, paired.thinking),
        (Some(Micros::ZERO), None)
    );
}

#[test]
fn after_the_discontinue_rule_the_baselines_of_what_was_given_still_follow() {
    let mut game = Game::new(
        "stop_after_failures = 1",
        &[
            "AA CC move_limit = 3",
            "A B",
            REPLAY,
            "A C kind = 'baseline';replay = 'p2'",
        ],
    );
    let scored = game
        .start()
        .play("AB BA AB")
        .start()
        .play("AB BA AB")
        .scored();
    assert_eq!(
        (
            scored.status,
            scored.trials.len(),
            scored.scores.efficiency_score
        ),
        (Status::Discontinued, 2, Some(0.0))
    );
    assert_eq!(
        (
            scored.trials[1].end_reason,
            scored.trials[0].baseline.unwrap().thinking
        ),
        (Some(EndReason::MoveLimit), Some(Micros::ZERO))
    );
}

#[test]
fn an_interfering_problem_is_in_no_score_and_cannot_discontinue() {
    let mut game = Game::new(
        "stop_after_failures = 1",
        &["A C kind = 'interference';move_limit = 1;points = 5", "A C"],
    );
    let scores = game.start().play("AB").start().play("AC").scored().scores;
    assert_eq!(
        (
            scores.problems_planned,
            scores.total_moves,
            scores.efficiency_score,
            scores.points
        ),
        (1, 1, Some(100.0), None)
    );
}

#[test]
fn reactions_count_anticipations_and_lapses_and_survive_a_pause() {
    let mut game = Game::new(
        "",
        &["A C kind = 'reaction';signals = 6;wait_min_s = 2;wait_max_s = 2"],
    );
    let press = Command::React(MOUSE);
    game.after(1000, Command::Continue)
        .after(1000, Command::Continue)
        .after(1999, Command::Show)
        .after(0, press);
    for ms in [99, 100, 1001] {
        // The second press is a bounce.
        game.after(1800, Command::Tick)
            .after(200, Command::Show)
            .after(ms, press)
            .after(100, press);
    }
    game.after(2000, Command::Show)
        .examiner(200, Action::Pause)
        .after(9000, Command::Resume)
        .after(2000, Command::Show)
        .after(300, press);
    let scored = game
        .after(2000, Command::Show)
        .after(3001, Command::Tick)
        .scored();
    let (early, valid, lapse) = (Response::Anticipation, Response::Valid, Response::Lapse);
    assert_eq!(
        scored
            .reactions
            .iter()
            .map(|one| one.response)
            .collect::<Vec<_>>(),
        [early, early, valid, lapse, valid, lapse]
    );
    let scores = scored.scores.reactions.unwrap();
    assert_eq!(
        (
            scored.status,
            scores.anticipations,
            scores.lapses,
            scores.median
        ),
        (Status::Completed, 2, 2, Some(Micros::from_ms(300)))
    );
}

#[test]
fn the_waits_differ_from_session_to_session_within_their_range() {
    let protocol = built_in("thinking").unwrap().unwrap();
    let [one, other] = [1, 2].map(|seed| {
        protocol
            .plan(seed)
            .entries
            .pop()
            .unwrap()
            .manner
            .signals
            .unwrap()
            .waits_us
    });
    assert!(
        one != other
            && one.len() == 12
            && one.iter().all(|wait| (1.0..=3.0).contains(&wait.as_s()))
    );
}

#[test]
fn a_manner_that_cannot_work_is_refused() {
    for (keys, says) in [
        (
            "kind = 'baseline'\nreplay = 'frist'",
            "Did you mean \"first\"?",
        ),
        ("replay = 'first'", "Add kind = \"baseline\""),
        (
            "kind = 'baseline'\nreplay = 'first'\nblock = 'test'",
            "Give the baseline its own",
        ),
        (
            "start = 'A'\ngoal = 'C'\nlook = 'animals'\nroutes = 'cyclic'",
            "Use the disks",
        ),
        (
            "kind = 'reaction'\nwait_min_s = 5",
            "longer than wait_max_s",
        ),
        ("kind = 'reaction'\ninput = 'wooden'", "needs the screen"),
    ] {
        assert_says(
            &refusal(Protocol::parse(
                "p",
                &format!(
                    "name = 'p'\n[[trials]]\nid = 'first'\nstart = 'A'\ngoal = 'C'\n[[trials]]\n{keys}"
                ),
            )),
            says,
        );
    }
}
