//! The scores of motor baselines and of reaction blocks.

use super::Response::{Anticipation, Lapse, Valid};
use super::tests::some_ms;
use crate::micros::Micros;
use crate::prelude::*;
use crate::session::{Command, EndReason, ExaminerAction, Status};
use crate::testing::{MOUSE, ScriptedSession, peg};

const REPLAY_FIRST: &str = "A C kind = 'baseline';replay = 'p1'";
const REPLAY_SECOND: &str = "A C kind = 'baseline';replay = 'p2'";

#[test]
fn a_baseline_replays_the_participants_own_moves_and_the_difference_is_thinking_time() {
    let mut game = ScriptedSession::new("", &["A C", REPLAY_FIRST]);
    game.start().after(4000, Command::Tick).play("AB BB BC");
    game.start();
    assert_eq!(game.session.guided_move(), Some((peg('A'), peg('B'))));
    // `AC` is the shortest way, but it is not the move that is shown.
    game.play("AC AB BC");
    let scored = game.scored();

    let baseline = &scored.trials[1];
    assert_eq!(baseline.scores.moves, 2);
    assert_eq!(baseline.scores.rule_violations, 1);
    assert!(!baseline.counts_in_score);

    let comparison = scored.trials[0].baseline.unwrap();
    assert_eq!(comparison.total_time, some_ms(3000));
    assert_eq!(comparison.thinking_time, some_ms(4000));
    assert_eq!(comparison.first_move_thinking_time, some_ms(3000));

    assert_eq!(scored.scores.efficiency_score, Some(50.0));
    assert_eq!(scored.scores.total_rule_violations, 0);
    assert_eq!(scored.scores.thinking_median, comparison.thinking_time);
}

#[test]
fn a_baseline_of_other_moves_gives_no_thinking_time_for_the_whole_trial() {
    let mut game = ScriptedSession::new("", &["A C", "A C kind = 'baseline'"]);
    game.start().play("AB BC");
    game.start().play("AC");
    let comparison = game.scored().trials[0].baseline.unwrap();
    assert_eq!(comparison.first_move_thinking_time, some_ms(0));
    assert_eq!(comparison.thinking_time, None);
}

#[test]
fn after_the_discontinue_rule_the_baselines_of_what_was_given_still_follow() {
    let trials = ["AA CC move_limit = 3", "A B", REPLAY_FIRST, REPLAY_SECOND];
    let mut game = ScriptedSession::new("stop_after_failures = 1", &trials);
    game.start().play("AB BA AB");
    game.start().play("AB BA AB");
    let scored = game.scored();
    assert_eq!(scored.status, Status::Discontinued);
    assert_eq!(scored.trials.len(), 2);
    assert_eq!(scored.scores.efficiency_score, Some(0.0));
    assert_eq!(scored.trials[1].end_reason, Some(EndReason::MoveLimit));
    assert_eq!(scored.trials[0].baseline.unwrap().thinking_time, some_ms(0));
}

#[test]
fn reactions_count_anticipations_and_lapses_and_survive_a_pause() {
    let block = "A C kind = 'reaction';signals = 6;wait_min_s = 2;wait_max_s = 2";
    let press = Command::React(MOUSE);
    let mut game = ScriptedSession::new("", &[block]);
    game.after(1000, Command::Continue);
    game.after(1000, Command::Continue);

    // A press before the signal is due.
    game.after(1999, Command::Onset).after(0, press);
    // Presses that are too soon, just in time and too late. Each is followed by a bounce.
    for reaction_ms in [99, 100, 1001] {
        game.after(1800, Command::Tick).after(200, Command::Onset);
        game.after(reaction_ms, press).after(100, press);
    }
    // A signal that a pause cuts into, and that is given again.
    game.after(2000, Command::Onset)
        .examiner(200, ExaminerAction::Pause);
    game.after(9000, Command::Resume);
    game.after(2000, Command::Onset).after(300, press);
    // No press at all.
    game.after(2000, Command::Onset).after(3001, Command::Tick);

    let scored = game.scored();
    let responses: Vec<_> = scored
        .reactions
        .iter()
        .map(|reaction| reaction.response)
        .collect();
    assert_eq!(
        responses,
        [Anticipation, Anticipation, Valid, Lapse, Valid, Lapse]
    );
    assert_eq!(scored.status, Status::Completed);
    let scores = scored.scores.reactions.unwrap();
    assert_eq!(scores.anticipations, 2);
    assert_eq!(scores.lapses, 2);
    // The middle two of 100, 300, 1001 and the miss.
    assert_eq!(scores.median, Some(Micros(650_500)));
}
