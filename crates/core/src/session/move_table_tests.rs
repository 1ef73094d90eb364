use super::{Command, MoveTable};
use crate::prelude::*;
use crate::puzzle::Peg;
use crate::random::Random;
use crate::testing::{MOUSE, ScriptedSession};

const WHOLE: usize = 100_000;

fn table_of(game: &ScriptedSession, max_attempts: usize) -> MoveTable {
    let trial = game.session.trial_on_board().unwrap();
    MoveTable::around(&trial, game.session.entry_of(&trial), max_attempts)
}

/// Makes random attempts, and follows them in the table that the trial began with.
fn assert_predicts_the_session(trial_keys: &str) {
    let mut game = ScriptedSession::new("", &[trial_keys]);
    game.start();
    let table = table_of(&game, WHOLE);
    assert_eq!(table.reach_in_moves, None);
    let peg_count = game.session.current_entry().unwrap().problem.puzzle.pegs;
    let pegs = Vec::from_iter(Peg::all_of(peg_count));
    let mut random = Random::new(1);
    let mut position = &table.positions[&table.current];
    for _ in 0..500 {
        let [from, to] = [(); 2].map(|()| random.pick(&pegs).unwrap());
        let violations_before = game.session.trials()[0].tally.violations;
        game.after(10, Command::Lift(from, MOUSE));
        game.after(10, Command::Drop(Some(to), MOUSE));
        let predicted = position.attempts[from.index() * pegs.len() + to.index()];
        if let Ok(next) = predicted {
            position = &table.positions[&next];
        }
        let trial = &game.session.trials()[0];
        assert_eq!(trial.state, position.state, "{trial_keys}");
        let is_violation = predicted.is_err_and(|outcome| outcome.is_violation());
        assert_eq!(
            trial.tally.violations - violations_before,
            u32::from(is_violation)
        );
        assert_eq!(trial.has_ended(), position.is_goal, "{trial_keys}");
        assert_eq!(game.session.guided_move(), position.guide);
        if position.is_goal {
            return;
        }
    }
}

#[test]
fn the_table_predicts_every_attempt_in_every_kind_of_puzzle() {
    for trial_keys in [
        "AAAA CCCC",
        "AAA DDD pegs = 4; routes = 'cyclic'; costs = 'AB=3'",
        "AAAA CCCC rules = 'fibonacci'",
        "AAAA colours-apart",
        "GR/B/_ B/RG/_ rules = 'london'",
        "AAA CCC kind = 'baseline'",
    ] {
        assert_predicts_the_session(trial_keys);
    }
}

#[test]
fn a_table_that_is_not_whole_holds_everything_within_its_reach() {
    let mut game = ScriptedSession::new("", &["AAAAAA DDDDDD pegs = 4"]);
    game.start();
    let table = table_of(&game, 16 * 200);
    assert_eq!(table.positions.len(), 200);
    let reach = table.reach_in_moves.unwrap();
    assert!(reach >= 4);
    let mut reached = vec![table.current];
    for _ in 0..reach {
        let attempts = reached.iter().flat_map(|id| &table.positions[id].attempts);
        reached = attempts.filter_map(|attempt| attempt.ok()).collect();
        reached.sort();
        reached.dedup();
    }
    assert!(reached.iter().all(|id| table.positions.contains_key(id)));
}
