//! What a simulation stores.

use hanoi_core::testing::protocol;

use super::*;
use crate::research::study::SessionInfo;
use crate::testing::{PRE_POST, Scratch, assert_says, at_hour, refusal};

fn simulate(store: &Store, request: &SimulationRequest) -> Result<String> {
    run_at(store, request, at_hour(9), &Progress::default())
}

fn sessions_of(store: &Store, study_id: Option<StudyId>, code: &str) -> Vec<SessionInfo> {
    let participant = store.participant(study_id, code).unwrap().unwrap();
    store.sessions_of(participant.id).unwrap()
}

/// The values are those of version 0.1.0. Each depends on every random draw before it.
#[test]
fn a_seed_always_gives_the_same_sessions() {
    let store = Store::in_memory().unwrap();
    let request = SimulationRequest {
        participants: 2,
        protocol: Some(protocol("", &["AAA CCC", "AAAA BBBB"])),
        visits: vec!["pre".into(), "post".into()],
        seed: Some(1883),
        ..SimulationRequest::default()
    };
    let message = simulate(&store, &request).unwrap();
    assert_eq!(message, "Stored 4 simulated sessions, with seed 1883.");

    let mut seeds = Vec::new();
    let mut event_counts = Vec::new();
    for code in ["SIM001", "SIM002"] {
        for session in sessions_of(&store, None, code) {
            seeds.push(session.seed);
            event_counts.push(store.events().of(&session).unwrap().len());
        }
    }
    assert_eq!(seeds, [1097668550, 2217184781, 2541065956, 3898494413]);
    assert_eq!(event_counts, [95, 89, 76, 72]);
}

#[test]
fn a_study_gives_its_groups_and_days_and_a_code_in_use_is_passed_over() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};groups = ['a', 'b']"));
    let store = scratch.database();
    store.enrol(Some(study.id), "SIM001", None).unwrap();
    let request = SimulationRequest::for_study(&study.design);
    assert_says(
        &simulate(&store, &request).unwrap(),
        "Stored 48 simulated sessions",
    );

    assert_eq!(sessions_of(&store, Some(study.id), "SIM001"), []);
    for (code, group) in [("SIM002", "a"), ("SIM003", "b"), ("SIM004", "a")] {
        let sessions = sessions_of(&store, Some(study.id), code);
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
    let store = Store::in_memory().unwrap();
    let request = SimulationRequest {
        participants: 1,
        study: Some("new".into()),
        visits: vec!["pre".into(), "pre".into()],
        ..SimulationRequest::default()
    };
    assert_says(&refusal(simulate(&store, &request)), "is named twice");
    assert_eq!(store.studies().unwrap(), []);
}
