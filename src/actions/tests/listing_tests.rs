//! Finding studies, participants and sessions by what a user types.

use super::{enrol, enrol_in, give_session};
use crate::actions::amendments::{self, Destination};
use crate::actions::{database, participants, session_lookup, sessions, studies};
use crate::testing::{PRE_POST, Scratch, ScriptedSession, StoredGame, assert_says, refusal};
use hanoi_core::session::Status;

#[test]
fn a_code_alone_will_do_until_two_studies_have_it() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let in_trial = enrol_in(&database, &scratch.study(""), "P1");
    assert_eq!(
        participants::by_code(&database, None, "p1").unwrap(),
        in_trial
    );
    assert_eq!(
        studies::named_or_only(&database, None).unwrap().design.name,
        "trial"
    );
    assert_says(
        &refusal(participants::in_study(&database, "", "P1")),
        "no participant \"P1\" there",
    );

    let file = scratch.file("second.toml", "name = 'second'");
    assert_eq!(
        studies::load_file(&database, &file, None).unwrap(),
        "Set up the study \"second\"."
    );
    assert_eq!(
        studies::load_file(&database, &file, None).unwrap(),
        "Changed the study \"second\"."
    );
    enrol_in(
        &database,
        &studies::by_name(&database, "second").unwrap(),
        "P1",
    );
    assert_says(
        &refusal(participants::by_code(&database, None, "P1")),
        "several studies",
    );
    assert_says(
        &refusal(studies::named_or_only(&database, None)),
        "Name a study",
    );
    assert_eq!(
        participants::by_code(&database, Some("trial"), "P1").unwrap(),
        in_trial
    );
}

#[test]
fn sessions_are_listed_a_page_at_a_time_with_the_newest_first() {
    let database = database::in_memory().unwrap();
    for number in 1..=26 {
        give_session(&database, &format!("P{number}"));
    }
    let newest = sessions::page(&database, "", 0).unwrap();
    assert!(newest.has_older);
    assert_eq!(newest.sessions.len(), 25);
    assert_eq!(newest.sessions[0].info.participant.code, "P26");

    let oldest = sessions::page(&database, "", 1).unwrap();
    assert!(!oldest.has_older);
    assert_eq!(oldest.sessions[0].info.participant.code, "P1");
    let outcome = oldest.sessions[0].outcome.as_ref().unwrap();
    assert_eq!(outcome.status, Status::Completed);
    assert_eq!(outcome.scores.problems_solved, 1);
    assert_eq!(sessions::all(&database, None).unwrap().len(), 26);
}

#[test]
fn a_false_start_does_not_use_up_its_visit() {
    let scratch = Scratch::new();
    let study = scratch.study(PRE_POST);
    let database = scratch.database();
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start().store(&database, "P1", "visit1", 9);
    let lookup = session_lookup::look_up(&database, None, "P1").unwrap();
    assert_eq!(
        session_lookup::suggested_visit(&database, None, &lookup),
        "visit1"
    );

    game.play("AC").store(&database, "P1", "visit1", 10);
    let lookup = session_lookup::look_up(&database, None, "P1").unwrap();
    assert_eq!(
        session_lookup::suggested_visit(&database, None, &lookup),
        "visit2"
    );

    let in_study = session_lookup::look_up(&database, Some(&study), "P1").unwrap();
    assert_eq!(in_study.known, None);
    assert_eq!(
        session_lookup::suggested_visit(&database, Some(&study), &in_study),
        "pre"
    );
}

#[test]
fn a_move_keeps_the_visit_unless_another_is_named() {
    let database = database::in_memory().unwrap();
    let uid = give_session(&database, "P1").uid;
    enrol(&database, "P2");
    let destination = Destination {
        study_name: None,
        code: Some("P2"),
        visit: None,
    };
    let amendment = amendments::plan_move(&database, &uid, &destination).unwrap();
    let amended = amendments::amend(&database, &uid, &amendment, "misfiled").unwrap();
    assert_eq!(
        amended.description,
        "Moved the session of \"P1\", visit \"pre\" to \"P2\", visit \"pre\""
    );
}
