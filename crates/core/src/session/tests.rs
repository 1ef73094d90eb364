//! Limits, pauses, repeats, breaks and the examiner's actions, in scripted sessions.

use proptest::prelude::*;

use super::{
    Command, EndReason, EventKind, ExaminerAction, ObservedViolation, Phase, SessionError,
    SessionEvent, Status, SystemReport, Trial, WoodenInput,
};
use crate::micros::Micros;
use crate::prelude::*;
use crate::puzzle::Outcome;
use crate::scoring::ScoredTrial;
use crate::testing::{MOUSE, ScriptedSession, any_script, peg, play_script, seeded_config};

fn endings(game: &ScriptedSession) -> Vec<EndReason> {
    let trials = game.session.trials();
    trials.iter().filter_map(Trial::end_reason).collect()
}

fn outcomes(game: &ScriptedSession) -> Vec<Outcome> {
    let trials = game.scored().trials;
    let attempts = trials.iter().flat_map(|trial| &trial.attempts);
    attempts.map(|attempt| attempt.outcome).collect()
}

#[track_caller]
fn assert_first_trial_ended(game: &ScriptedSession, reason: EndReason, total_ms: i64) {
    let trial = &game.session.trials()[0];
    assert_eq!(trial.end_reason(), Some(reason));
    assert_eq!(trial.total_time(), Some(Micros::from_ms(total_ms)));
}

fn give_up_trials(game: &mut ScriptedSession, count: usize) {
    for _ in 0..count {
        game.start().after(100, Command::GiveUp);
    }
}

fn lift_from(letter: char) -> Command {
    Command::Lift(peg(letter), MOUSE)
}

fn drop_on(letter: char) -> Command {
    Command::Drop(Some(peg(letter)), MOUSE)
}

fn key_move(from: char, to: char) -> Command {
    Command::KeyIn(WoodenInput::Move(peg(from), peg(to)), MOUSE)
}

#[test]
fn solving_on_the_last_allowed_move_counts_as_solved() {
    let mut game = ScriptedSession::new("[defaults];move_limit = 3", &["AA CC", "AA CC"]);
    game.start().play("AB AC BC");
    game.start().play("AC AB CB");
    assert_eq!(endings(&game), [EndReason::Solved, EndReason::MoveLimit]);
    assert_eq!(game.session.status(), Status::Completed);
}

#[test]
fn the_error_limit_counts_violations_and_not_slips() {
    let mut game = ScriptedSession::new("", &["AA CC error_limit = 2"]);
    game.start().play("AB AB C AA A");
    assert_eq!(endings(&game), []);
    game.play("AB");
    assert_eq!(endings(&game), [EndReason::ErrorLimit]);
}

#[test]
fn a_trial_ends_at_its_time_limit_however_late_that_is_noticed() {
    let mut game = ScriptedSession::new("", &["AA CC time_limit_s = 5"]);
    game.start().after(5000, Command::Tick);
    assert_eq!(endings(&game), []);
    game.after(60_000, Command::Tick);
    assert_first_trial_ended(&game, EndReason::TimeLimit, 5000);
}

#[test]
fn a_drop_stamped_after_the_time_limit_does_not_count() {
    for (carry_ms, outcome, ending) in [
        (1000, Outcome::Legal, EndReason::Solved),
        (1001, Outcome::Unfinished, EndReason::TimeLimit),
    ] {
        let mut game = ScriptedSession::new("", &["A C time_limit_s = 2"]);
        game.start().after(1000, lift_from('A'));
        game.after(carry_ms, drop_on('C'));
        assert_eq!(outcomes(&game), [outcome]);
        assert_eq!(endings(&game), [ending]);
    }
}

#[test]
fn a_pause_returns_the_held_disk_and_stops_the_clock() {
    let mut game = ScriptedSession::new("", &["A C time_limit_s = 3"]);
    game.start().after(500, lift_from('A'));
    game.after(500, Command::Pause).play("AC");
    game.after(59_000, Command::Resume).play("AC");
    let trial = &game.scored().trials[0];
    assert_eq!(outcomes(&game), [Outcome::Unfinished, Outcome::Legal]);
    assert_eq!(trial.paused, Some(Micros::from_ms(60_000)));
    assert_eq!(trial.scores.total_time, Some(Micros::from_ms(2000)));
}

#[test]
fn a_stall_costs_the_participant_neither_time_nor_the_held_disk() {
    let mut game = ScriptedSession::new("", &["A C time_limit_s = 2"]);
    game.start().after(500, lift_from('A'));
    game.after(
        2500,
        Command::Report(SystemReport::Stall(Micros::from_ms(2500))),
    );
    game.after(10, drop_on('C'));
    assert_first_trial_ended(&game, EndReason::Solved, 510);
}

#[test]
fn aborting_from_a_pause_leaves_the_pause_out() {
    let mut game = ScriptedSession::new("", &["A C", "A B"]);
    game.start().after(400, Command::Pause);
    game.examiner(9000, ExaminerAction::Abort);
    assert_first_trial_ended(&game, EndReason::Aborted, 400);
    assert_eq!(game.session.status(), Status::Aborted);
}

#[test]
fn an_abort_after_an_unnoticed_deadline_keeps_the_time_out() {
    let mut game = ScriptedSession::new("", &["A C time_limit_s = 1", "A B"]);
    game.start().examiner(5000, ExaminerAction::Abort);
    assert_eq!(endings(&game), [EndReason::TimeLimit]);
    assert_eq!(game.session.status(), Status::Aborted);
}

#[test]
fn a_press_from_before_the_onset_lifts_nothing() {
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start().after(-5, lift_from('A'));
    assert_eq!(game.session.trials()[0].held, None);
}

#[test]
fn continue_does_nothing_in_a_trial_or_at_the_close() {
    let mut game = ScriptedSession::new("", &["A C"]);
    let events_at_onset = game.start().log.len();
    game.after(10, Command::Continue);
    assert_eq!(game.log.len(), events_at_onset);

    let events_at_close = game.play("AC").log.len();
    game.after(10, Command::Continue);
    assert_eq!(game.log.len(), events_at_close);
}

#[test]
fn giving_up_works_only_if_the_protocol_allows_it() {
    for (is_allowed, expected) in [(false, vec![]), (true, vec![EndReason::GaveUp])] {
        let mut game = ScriptedSession::new("", &[&format!("A C allow_give_up = {is_allowed}")]);
        give_up_trials(&mut game, 1);
        assert_eq!(endings(&game), expected);
    }
}

#[test]
fn a_problem_repeats_until_its_criterion_or_its_last_try() {
    let top = "[defaults];until_solved_in_a_row = 2;max_tries = 4;allow_give_up = true";
    let mut game = ScriptedSession::new(top, &["A C", "A B"]);
    game.start().play("AC");
    give_up_trials(&mut game, 1);
    game.start().play("AC");
    game.start().play("AB BC");
    give_up_trials(&mut game, 4);

    let scored = game.scored();
    assert_eq!(scored.status, Status::Completed);
    assert_eq!(scored.trials.len(), 8);
    for (trials, tries) in scored.trials.chunks(4).zip([Some(4), None]) {
        for (trial, exposure) in trials.iter().zip(1..) {
            assert_eq!(trial.exposure, exposure);
            assert_eq!(trial.counts_in_score, exposure == 1);
            assert_eq!(trial.trials_to_criterion, tries);
        }
    }
}

#[test]
fn an_optimal_criterion_is_not_met_by_a_detour() {
    let trial = "A C until_solved_in_a_row = 1;until_optimal = true;max_tries = 6";
    let mut game = ScriptedSession::new("", &[trial]);
    game.start().play("AB BC");
    game.start().play("AC");
    assert_eq!(game.session.tries_to_criterion(0), Some(2));
    assert_eq!(game.session.status(), Status::Completed);
}

#[test]
fn the_discontinue_rules_count_failures_in_all_or_in_a_row() {
    let trials = ["A C practice = true", "A C", "A C", "A C", "A C", "A C"];
    for (rule, trials_given) in [
        ("stop_after_failures", 4),
        ("stop_after_failures_in_a_row", 5),
    ] {
        let top = format!("{rule} = 2;[defaults];allow_give_up = true");
        let mut game = ScriptedSession::new(&top, &trials);
        give_up_trials(&mut game, 2);
        game.start().play("AC");
        while game.session.status() == Status::Running {
            give_up_trials(&mut game, 1);
        }
        assert_eq!(game.session.trials().len(), trials_given);
        assert_eq!(game.session.status(), Status::Discontinued);
    }
}

#[test]
fn a_break_comes_when_due_and_cannot_be_cut_short() {
    let trials = ["A C practice = true", "A C presentations = 5"];
    let mut game = ScriptedSession::new("break_every = 2;break_s = 30", &trials);
    for is_break_due in [false, false, true, false, true] {
        game.start().play("AC");
        assert_eq!(game.session.break_until().is_some(), is_break_due);
        if is_break_due {
            game.after(29_999, Command::Continue);
            assert!(matches!(game.session.phase(), Phase::BetweenTrials(_)));
        }
    }
}

#[test]
fn a_log_that_breaks_the_rules_is_refused() {
    let mut game = ScriptedSession::new("", &["BA CC"]);
    game.start();
    let larger_on_smaller = EventKind::Attempted {
        from: peg('A'),
        to: Some(peg('B')),
        outcome: Outcome::Legal,
        input: None,
    };
    let mut holding = game.session.clone();
    let lift = EventKind::Lifted {
        from: peg('A'),
        input: MOUSE,
    };
    holding.apply_event(&lift.at(game.now)).unwrap();
    let mut presenting = ScriptedSession::new("", &["BA CC"]);
    presenting.after(1, Command::Continue);
    let unknown_trial = SessionEvent::TrialStarted { entry: 7 };
    let false_solution = SessionEvent::TrialEnded {
        reason: EndReason::Solved,
    };
    for (mut session, event, error) in [
        (
            holding,
            larger_on_smaller.at(game.now),
            SessionError::WrongOutcome,
        ),
        (
            presenting.session,
            unknown_trial.at(game.now),
            SessionError::TrialOutOfOrder,
        ),
        (
            game.session,
            false_solution.at(game.now),
            SessionError::WrongEndReason,
        ),
    ] {
        assert_eq!(session.apply_event(&event), Err(error));
    }
}

fn describe(trial: &ScoredTrial) -> String {
    let ending = trial.end_reason.unwrap().name();
    format!("{} {} {ending}", trial.entry.id, trial.exposure)
}

#[test]
fn the_examiner_can_record_a_give_up_skip_and_repeat_each_with_its_reason() {
    let mut game = ScriptedSession::new("", &["A C", "A B", "B C", "C A", "C B"]);
    game.start().examiner(10, ExaminerAction::GaveUp);
    game.examiner(10, ExaminerAction::Repeat);
    game.start().play("AC");
    game.start().examiner(10, ExaminerAction::Repeat);
    game.start().play("AB");
    game.start().examiner(10, ExaminerAction::Skip);
    game.examiner(10, ExaminerAction::Skip);
    game.start().play("CB");

    let scored = game.scored();
    let trials: Vec<String> = scored.trials.iter().map(describe).collect();
    let expected = [
        "p1 1 gave_up",
        "p1 2 solved",
        "p2 1 aborted",
        "p2 2 solved",
        "p3 1 skipped",
        "p5 1 solved",
    ];
    assert_eq!(trials, expected);
    assert_eq!(scored.status, Status::Completed);
    assert_eq!(scored.skipped_unseen, 1);
    assert!(!scored.scores.complete);
    assert_eq!(scored.scores.problems_solved, 1);
    let noted_trials: Vec<_> = scored
        .examiner_notes
        .iter()
        .map(|note| note.trial)
        .collect();
    assert_eq!(noted_trials, [Some(1), None, Some(3), Some(5), None]);
}

#[test]
fn a_wooden_trial_ends_at_its_last_move_once_the_examiner_confirms_it() {
    let correction = Command::KeyIn(WoodenInput::Correction, MOUSE);
    let violation = Command::KeyIn(WoodenInput::Violation(ObservedViolation::TwoDisks), MOUSE);
    let mut game = ScriptedSession::new("", &["A C time_limit_s = 9"]).wooden();
    game.start().after(1000, key_move('A', 'C'));
    game.after(500, correction).after(500, key_move('A', 'B'));
    game.after(1000, violation).after(1000, key_move('B', 'C'));
    // The goal is met, so neither another move nor the time limit changes anything.
    game.after(100, key_move('C', 'A'));
    game.after(20_000, Command::Pause);
    game.after(1000, Command::Resume);
    assert_eq!(endings(&game), []);

    game.after(1000, Command::Continue);
    let trial = &game.scored().trials[0];
    assert_eq!(trial.end_reason, Some(EndReason::Solved));
    assert_eq!(trial.attempts.len(), 4);
    assert_eq!(trial.scores.moves, 2);
    assert_eq!(trial.scores.rule_violations, 1);
    assert_eq!(trial.scores.first_pickup_time, None);
    assert_eq!(trial.scores.first_move_time, Some(Micros::from_ms(1000)));
    assert_eq!(trial.scores.total_time, Some(Micros::from_ms(4000)));
}

/// The onset, each pick-up and drop that counts, the end and the time limit.
fn timeline(trial: &Trial, scored: &ScoredTrial) -> Vec<Micros> {
    let mut times = vec![Micros::ZERO];
    for attempt in trial.attempts.iter().filter(|attempt| !attempt.void) {
        times.extend(attempt.pickup);
        times.extend(attempt.drop);
    }
    times.extend(scored.scores.total_time);
    times.extend(scored.entry.limits.time_us);
    times
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn any_commands_give_a_log_whose_times_and_counts_agree(script in any_script()) {
        let game = play_script(&script);
        for (trial, scored) in game.session.trials().iter().zip(game.scored().trials) {
            prop_assert_eq!(u64::from(trial.tally.moves), scored.scores.moves);
            prop_assert_eq!(u64::from(trial.tally.violations), scored.scores.rule_violations);
            if let Some(reason) = scored.end_reason {
                prop_assert_eq!(reason == EndReason::Solved, scored.scores.solved);
            }
            prop_assert!(timeline(trial, &scored).is_sorted());
        }
    }
}
