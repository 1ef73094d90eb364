use proptest::prelude::*;

use super::*;
use crate::prelude::*;
use crate::puzzle::{Outcome, Peg};
use crate::testing::{Game, MOUSE, any_commands, eventful_game, peg, seeded};

fn endings(game: &Game) -> Vec<EndReason> {
    game.session
        .trials()
        .iter()
        .filter_map(|trial| Some(trial.end?.0))
        .collect()
}

fn outcomes(game: &Game) -> Vec<Outcome> {
    game.scored()
        .trials
        .iter()
        .flat_map(|trial| &trial.attempts)
        .map(|attempt| attempt.outcome)
        .collect()
}

fn fail(game: &mut Game) {
    game.start().after(100, Command::GiveUp);
}

#[test]
fn solving_on_the_last_allowed_move_counts_as_solved() {
    let mut game = Game::new("[defaults];move_limit = 3", &["AA CC", "AA CC"]);
    game.start().play("AB AC BC").start().play("AC AB CB");
    assert_eq!(endings(&game), [EndReason::Solved, EndReason::MoveLimit]);
    assert_eq!(game.session.status(), Status::Completed);
}

#[test]
fn the_error_limit_counts_violations_and_not_slips() {
    let mut game = Game::new("", &["AA CC error_limit = 2"]);
    game.start().play("AB AB C AA A");
    assert_eq!(endings(&game), []);
    game.play("AB");
    assert_eq!(endings(&game), [EndReason::ErrorLimit]);
}

#[test]
fn a_trial_ends_at_its_time_limit_however_late_that_is_noticed() {
    let mut game = Game::new("", &["AA CC time_limit_s = 5"]);
    game.start().after(5000, Command::Tick);
    assert_eq!(endings(&game), []);
    game.after(60_000, Command::Tick);
    assert_eq!(
        game.session.trials()[0].end,
        Some((EndReason::TimeLimit, Micros::from_ms(5000)))
    );
}

#[test]
fn a_drop_stamped_after_the_time_limit_does_not_count() {
    for (drop_after_ms, outcome, ending) in [
        (1000, Outcome::Legal, EndReason::Solved),
        (1001, Outcome::Unfinished, EndReason::TimeLimit),
    ] {
        let mut game = Game::new("", &["A C time_limit_s = 2"]);
        game.start()
            .after(1000, Command::Lift(peg('A'), MOUSE))
            .after(drop_after_ms, Command::Drop(Some(peg('C')), MOUSE));
        assert_eq!(
            (outcomes(&game), endings(&game)),
            (vec![outcome], vec![ending])
        );
    }
}

#[test]
fn a_pause_returns_the_held_disk_and_stops_the_clock() {
    let mut game = Game::new("", &["A C time_limit_s = 3"]);
    game.start()
        .after(500, Command::Lift(peg('A'), MOUSE))
        .after(500, Command::Pause);
    game.play("AC").after(59_000, Command::Resume).play("AC");
    let trial = &game.scored().trials[0];
    assert_eq!(outcomes(&game), [Outcome::Unfinished, Outcome::Legal]);
    assert_eq!(
        (trial.paused, trial.scores.total),
        (Some(Micros::from_ms(60_000)), Some(Micros::from_ms(2000)))
    );
}

#[test]
fn a_stall_costs_the_participant_neither_time_nor_the_held_disk() {
    let mut game = Game::new("", &["A C time_limit_s = 2"]);
    game.start()
        .after(500, Command::Lift(peg('A'), MOUSE))
        .after(2500, Command::Note(Condition::Stall(Micros::from_ms(2500))));
    game.after(10, Command::Drop(Some(peg('C')), MOUSE));
    assert_eq!(
        game.session.trials()[0].end,
        Some((EndReason::Solved, Micros::from_ms(510)))
    );
}

#[test]
fn aborting_from_a_pause_leaves_the_pause_out() {
    let mut game = Game::new("", &["A C", "A B"]);
    game.start()
        .after(400, Command::Pause)
        .examiner(9000, Action::Abort);
    assert_eq!(
        game.session.trials()[0].end,
        Some((EndReason::Aborted, Micros::from_ms(400)))
    );
    assert_eq!(game.session.status(), Status::Aborted);
}

#[test]
fn an_abort_after_an_unnoticed_deadline_keeps_the_time_out() {
    let mut game = Game::new("", &["A C time_limit_s = 1", "A B"]);
    game.start().examiner(5000, Action::Abort);
    assert_eq!(
        (endings(&game), game.session.status()),
        (vec![EndReason::TimeLimit], Status::Aborted)
    );
}

#[test]
fn a_press_from_before_the_onset_is_not_the_trials() {
    let mut game = Game::new("", &["A C"]);
    game.start().after(-5, Command::Lift(peg('A'), MOUSE));
    assert_eq!(game.session.trials()[0].held, None);
}

#[test]
fn continue_does_nothing_in_a_trial_or_at_the_close() {
    let mut game = Game::new("", &["A C"]);
    let before = game.start().log.len();
    assert_eq!(game.after(10, Command::Continue).log.len(), before);
    let before = game.play("AC").log.len();
    assert_eq!(game.after(10, Command::Continue).log.len(), before);
}

#[test]
fn giving_up_needs_the_protocols_leave() {
    for (allowed, expected) in [(false, vec![]), (true, vec![EndReason::GaveUp])] {
        let mut game = Game::new("", &[&format!("A C allow_give_up = {allowed}")]);
        fail(&mut game);
        assert_eq!(endings(&game), expected);
    }
}

#[test]
fn a_problem_repeats_until_its_criterion_or_its_last_try() {
    let mut game = Game::new(
        "[defaults];until_solved_in_a_row = 2;max_tries = 4;allow_give_up = true",
        &["A C", "A B"],
    );
    game.start().play("AC");
    fail(&mut game);
    game.start().play("AC").start().play("AB BC");
    (0..4).for_each(|_| fail(&mut game));
    let scored = game.scored();
    let summary: Vec<_> = scored
        .trials
        .iter()
        .map(|trial| {
            (
                trial.exposure,
                trial.counts_in_score,
                trial.trials_to_criterion,
            )
        })
        .collect();
    let expected = [Some(4), None]
        .into_iter()
        .flat_map(|tries| (1..=4).map(move |exposure| (exposure, exposure == 1, tries)));
    assert_eq!(
        (summary, scored.status),
        (expected.collect(), Status::Completed)
    );
}

#[test]
fn an_optimal_criterion_is_not_met_by_a_detour() {
    let mut game = Game::new(
        "",
        &["A C until_solved_in_a_row = 1;until_optimal = true;max_tries = 6"],
    );
    game.start().play("AB BC").start().play("AC");
    assert_eq!(
        (game.session.tries_to_criterion(0), game.session.status()),
        (Some(2), Status::Completed)
    );
}

#[test]
fn the_discontinue_rules_count_failures_in_all_or_in_a_row() {
    let trials = ["A C practice = true", "A C", "A C", "A C", "A C", "A C"];
    for (rule, trials_given) in [
        ("stop_after_failures", 4),
        ("stop_after_failures_in_a_row", 5),
    ] {
        let mut game = Game::new(
            &format!("{rule} = 2;[defaults];allow_give_up = true"),
            &trials,
        );
        (0..2).for_each(|_| fail(&mut game));
        game.start().play("AC");
        while game.session.status() == Status::Running {
            fail(&mut game);
        }
        assert_eq!(
            (game.session.trials().len(), game.session.status()),
            (trials_given, Status::Discontinued)
        );
    }
}

#[test]
fn a_break_comes_when_due_and_cannot_be_cut_short() {
    let mut game = Game::new(
        "break_every = 2;break_s = 30",
        &["A C practice = true", "A C presentations = 5"],
    );
    let mut breaks = Vec::new();
    for _ in 0..5 {
        breaks.push(game.start().play("AC").session.break_until().is_some());
        if game.session.break_until().is_some() {
            assert!(matches!(
                game.after(29_999, Command::Continue).session.phase(),
                Phase::Between(_)
            ));
        }
    }
    assert_eq!(breaks, [false, false, true, false, true]);
}

#[test]
fn a_log_that_breaks_the_rules_is_refused() {
    let mut game = Game::new("", &["BA CC"]);
    game.start();
    let forged = Fact::Attempted {
        from: peg('A'),
        to: Some(peg('B')),
        outcome: Outcome::Legal,
        input: None,
    };
    for fact in [
        forged,
        Fact::Other(Happening::TrialStarted { entry: 7 }),
        Fact::Other(Happening::TrialEnded {
            reason: EndReason::Solved,
        }),
    ] {
        assert!(
            game.session
                .clone()
                .apply(&Event { at: game.now, fact })
                .is_err()
        );
    }
}

#[test]
fn the_examiner_can_record_a_give_up_skip_and_repeat_each_with_its_reason() {
    let mut game = Game::new("", &["A C", "A B", "B C", "C A", "C B"]);
    game.start()
        .examiner(10, Action::GaveUp)
        .examiner(10, Action::Repeat)
        .start()
        .play("AC");
    game.start()
        .examiner(10, Action::Repeat)
        .start()
        .play("AB")
        .start()
        .examiner(10, Action::Skip)
        .examiner(10, Action::Skip)
        .start()
        .play("CB");
    let scored = game.scored();
    let summary: Vec<String> = scored
        .trials
        .iter()
        .map(|trial| {
            format!(
                "{} {} {}",
                trial.entry.id,
                trial.exposure,
                trial.end_reason.unwrap().name()
            )
        })
        .collect();
    assert_eq!(
        summary,
        [
            "p1 1 gave_up",
            "p1 2 solved",
            "p2 1 aborted",
            "p2 2 solved",
            "p3 1 skipped",
            "p5 1 solved"
        ]
    );
    assert_eq!(
        (
            scored.status,
            scored.skipped_unseen,
            scored.scores.complete,
            scored.scores.problems_solved
        ),
        (Status::Completed, 1, false, 1)
    );
    assert_eq!(
        scored
            .remarks
            .iter()
            .map(|remark| remark.trial)
            .collect::<Vec<_>>(),
        [Some(1), None, Some(3), Some(5), None]
    );
}

#[test]
fn a_wooden_trial_ends_at_its_last_move_once_the_examiner_confirms_it() {
    let key = |moved: &str| {
        Command::KeyIn(
            Keying::Move(
                peg(moved.chars().next().unwrap()),
                peg(moved.chars().last().unwrap()),
            ),
            MOUSE,
        )
    };
    let mut game = Game::new("", &["A C time_limit_s = 9"]).wooden();
    game.start()
        .after(1000, key("AC"))
        .after(500, Command::KeyIn(Keying::Correction, MOUSE))
        .after(500, key("AB"));
    game.after(
        1000,
        Command::KeyIn(Keying::Breach(Breach::TwoDisks), MOUSE),
    )
    .after(1000, key("BC"))
    .after(100, key("CA"));
    game.after(20_000, Command::Pause)
        .after(1000, Command::Resume);
    assert_eq!(endings(&game), []);
    let trial = &game.after(1000, Command::Continue).scored().trials[0];
    let scores = &trial.scores;
    assert_eq!(
        (
            trial.end_reason,
            scores.moves,
            scores.rule_violations,
            trial.attempts.len()
        ),
        (Some(EndReason::Solved), 2, 1, 4)
    );
    assert_eq!(
        (scores.first_pickup, scores.first_move, scores.total),
        (
            None,
            Some(Micros::from_ms(1000)),
            Some(Micros::from_ms(4000))
        )
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_commands_give_a_log_whose_times_and_counts_agree(commands in any_commands()) {
        let game = eventful_game(&commands);
        for (trial, scored) in game.session.trials().iter().zip(game.scored().trials) {
            prop_assert_eq!(u64::from(trial.tally.moves), scored.scores.moves);
            prop_assert_eq!(u64::from(trial.tally.violations), scored.scores.rule_violations);
            prop_assert!(scored.end_reason.is_none_or(|reason| (reason == EndReason::Solved) == scored.scores.solved));
            let times = trial.attempts.iter().filter(|attempt| !attempt.void).flat_map(|attempt| [attempt.pickup, attempt.drop]);
            let times = [Some(Micros::ZERO)].into_iter().chain(times).chain([scored.scores.total]).flatten();
            prop_assert!(times.chain(scored.entry.limits.time_us).is_sorted());
        }
    }
}
