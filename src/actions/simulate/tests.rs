//! What a simulation stores.

use hanoi_core::testing::protocol;

use super::*;
use crate::actions::database;
use crate::actions::studies;
use crate::research::study::SessionInfo;
use crate::testing::{PRE_POST, Scratch, assert_says, at_hour, refusal};

fn simulate(database: &Database, request: &SimulationRequest) -> Result<String> {
    run_at(database, request, at_hour(9), &Progress::default())
}

fn sessions_of(database: &Database, study_id: Option<StudyId>, code: &str) -> Vec<SessionInfo> {
    let participant = participants::find(database, study_id, code)
        .unwrap()
        .unwrap();
    sessions::of_participant(database, participant.id).unwrap()
}

/// The values are those of version 0.1.0. Each depends on every random draw before it.
#[test]
fn a_seed_always_gives_the_same_sessions() {
    let database = database::in_memory().unwrap();
    let request = SimulationRequest {
        participants: 2,
        protocol: Some(protocol("", &["AAA CCC", "AAAA BBBB"])),
        visits: vec!["pre".into(), "post".into()],
        seed: Some(1883),
        ..SimulationRequest::default()
    };
    let message = simulate(&database, &request).unwrap();
    assert_eq!(message, "Stored 4 simulated sessions, with seed 1883.");

    let mut seeds = Vec::new();
    let mut event_counts = Vec::new();
    for code in ["SIM001", "SIM002"] {
        for session in sessions_of(&database, None, code) {
            seeds.push(session.seed);
            event_counts.push(database.store().events().of(&session).unwrap().len());
        }
    }
    assert_eq!(seeds, [1097668550, 2217184781, 2541065956, 3898494413]);
    assert_eq!(event_counts, [95, 89, 76, 72]);
}

#[test]
fn a_study_gives_its_groups_and_days_and_a_code_in_use_is_passed_over() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};groups = ['a', 'b']"));
    let database = scratch.database();
    enrolment::enrol(&database, Some(study.id), "SIM001", None).unwrap();
    let request = SimulationRequest::for_study(&study.design);
    assert_says(
        &simulate(&database, &request).unwrap(),
        "Stored 48 simulated sessions",
    );

    assert_eq!(sessions_of(&database, Some(study.id), "SIM001"), []);
    for (code, group) in [("SIM002", "a"), ("SIM003", "b"), ("SIM004", "a")] {
        let sessions = sessions_of(&database, Some(study.id), code);
        let [pre, post] = &sessions[..] else {
            panic!("{code} has {} sessions", sessions.len());
        };
        assert!(pre.participant.is_simulated);
        assert_eq!(pre.participant.group.as_deref(), Some(group));
        assert_eq!(post.started_at, at_hour(9));
        assert_eq!((post.started_at - pre.started_at).num_days(), 28);
    }
}

#[test]
fn a_refused_simulation_does_not_even_start_its_study() {
    let database = database::in_memory().unwrap();
    let request = SimulationRequest {
        participants: 1,
        study: Some("new".into()),
        visits: vec!["pre".into(), "pre".into()],
        ..SimulationRequest::default()
    };
    assert_says(&refusal(simulate(&database, &request)), "is named twice");
    assert_eq!(studies::all(&database,).unwrap(), []);
}
