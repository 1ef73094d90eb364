//! The scores that are kept for speed never outrank the log.

use hanoi_core::progress::Progress;
use hanoi_core::session::ExaminerAction;

use super::*;
use crate::actions::{outcomes, simulate};
use crate::research::assessment::MEASURES;
use crate::research::outcomes::{Cohort, TRIAL_MEASURES};
use crate::research::simulation::SimulationRequest;
use crate::research::study::VisitState;
use crate::store::PackedSummary;
use crate::testing::{PRE_POST, assert_says};

fn simulated_study(scratch: &Scratch) -> Study {
    let study = scratch.study(PRE_POST);
    let request = SimulationRequest {
        participants: 3,
        seed: Some(1),
        ..SimulationRequest::for_study(&study.design)
    };
    simulate::run(&scratch.database(), &request, &Progress::default()).unwrap();
    study
}

fn cohort(database: &Database, study: &Study) -> Cohort {
    outcomes::cohort(database, study.id, &Progress::default()).unwrap()
}

/// Every score, gain and state of everyone.
fn shown(database: &Database, study: &Study) -> String {
    let mut text = String::new();
    for member in cohort(database, study).members {
        text += &format!("{:?}", member.schedule);
        for visit in ["pre", "post"] {
            let scores = MEASURES.iter().map(|measure| member.score(measure, visit));
            let gains = TRIAL_MEASURES
                .iter()
                .map(|measure| member.gain_between(measure, visit));
            text += &format!("{:?}", Vec::from_iter(scores.chain(gains)));
        }
    }
    text
}

fn summary_count(database: &Database) -> u32 {
    let query = "SELECT count(*) FROM summaries";
    database
        .store()
        .connection()
        .query_one(query, [], |row| row.get(0))
        .unwrap()
}

const COPY_FIRST_SUMMARY_TO_ALL: &str =
    "UPDATE summaries SET summary = (SELECT summary FROM summaries ORDER BY session_id LIMIT 1)";

#[test]
fn a_study_is_the_same_whether_its_summaries_are_stored_missing_unreadable_or_unwritable() {
    let scratch = Scratch::new();
    let study = simulated_study(&scratch);
    let database = scratch.database();
    assert_eq!(summary_count(&database), 6);
    let expected = shown(&database, &study);

    run_sql(&database, "DELETE FROM summaries");
    assert_eq!(shown(&database, &study), expected);
    assert_eq!(summary_count(&database), 6);

    run_sql(&database, "UPDATE summaries SET summary = x'ff'");
    assert_eq!(shown(&database, &study), expected);

    run_sql(&database, "DELETE FROM summaries; PRAGMA query_only = ON");
    assert_eq!(shown(&database, &study), expected);
    assert_eq!(summary_count(&database), 0);
}

#[test]
fn another_releases_scores_are_never_shown_and_are_no_fault() {
    let scratch = Scratch::new();
    let study = simulated_study(&scratch);
    let database = scratch.database();
    let expected = shown(&database, &study);
    run_sql(
        &database,
        &format!("{COPY_FIRST_SUMMARY_TO_ALL}, scorer = 'an earlier release'"),
    );

    check(&database).unwrap();
    assert_eq!(shown(&database, &study), expected);
    check(&database).unwrap();
}

#[test]
fn the_check_finds_stored_scores_that_differ_from_the_log_and_throws_them_away() {
    let scratch = Scratch::new();
    let study = simulated_study(&scratch);
    let database = scratch.database();
    let expected = shown(&database, &study);
    let exported = scratch.exported("sessions", &everything());
    run_sql(&database, COPY_FIRST_SUMMARY_TO_ALL);
    assert_ne!(shown(&database, &study), expected);
    assert_eq!(scratch.exported("sessions", &everything()), exported);

    let message = refusal(check(&database));
    assert_says(&message, "5 faults");
    assert_says(&message, "The stored scores of \"SIM003\"'s session");
    assert_says(&message, "have been thrown away");
    assert_eq!(shown(&database, &study), expected);
    check(&database).unwrap();
}

#[test]
fn a_log_that_grows_loses_its_summary_even_while_that_is_being_made() {
    let scratch = Scratch::new();
    let study = scratch.study(PRE_POST);
    let database = scratch.database();
    let store = database.store();
    let mut game = solved_game();
    let ending = game.log.pop().unwrap();
    let info = game.store_for(&database, &enrol_in(&database, &study, "P1"), "pre", 9);
    cohort(&database, &study);
    let event_count = store.events().count(info.id).unwrap();
    let stale: PackedSummary = store.summaries().of(info.id).unwrap().unwrap();

    store.events().append(info.id, &[ending]).unwrap();
    assert_eq!(summary_count(&database), 0);
    store.summaries().save(&info, event_count, &stale).unwrap();
    assert_eq!(summary_count(&database), 0);
    assert!(matches!(
        cohort(&database, &study).members[0].schedule[0],
        VisitState::Done(_)
    ));
}

#[test]
fn a_reason_that_a_summary_quotes_is_erased_with_its_participant() {
    let scratch = Scratch::new();
    let study = scratch.study(PRE_POST);
    let database = scratch.database();
    let participant = enrol_in(&database, &study, "P1");
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start().after(100, Command::Pause);
    let reason = "her daughter Zelda rang";
    game.record(
        game.session
            .handle_examiner_action(ExaminerAction::Abort, reason, game.now),
    );
    game.store_for(&database, &participant, "pre", 9);
    assert_says(&shown(&database, &study), "Zelda");

    erase(&database, &participant).unwrap();
    drop(database);
    let bytes = fs::read(scratch.path("hanoi.db")).unwrap();
    assert!(!bytes.windows(5).any(|window| window == b"Zelda"));
}

#[test]
fn the_check_finds_a_log_whose_session_is_gone_and_any_other_broken_link() {
    for statement in [
        "DELETE FROM sessions WHERE id = 2",
        "DELETE FROM participants WHERE code = 'P2'",
    ] {
        let scratch = Scratch::new();
        let database = scratch.database();
        for code in ["P1", "P2", "P3"] {
            give_session(&database, code);
        }
        run_sql(
            &database,
            &format!("PRAGMA foreign_keys = OFF; {statement}"),
        );
        assert_says(&refusal(check(&database)), "damaged");
    }
}
