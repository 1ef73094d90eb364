//! Graph files.

use hanoi_core::graph::MAX_STATES;

use super::*;
use crate::actions::export::{
    SecondPath, analyse_graph, save_graph, save_graph_as_seen, stored_trial, trial_graph,
};
use crate::error::ExportError;
use crate::testing::{assert_says, refusal};

#[test]
fn a_saved_graph_marks_the_paths_that_are_asked_for_and_replaces_only_a_graph() {
    let scratch = Scratch::new();
    let session = store_played(&scratch, "AB BC", "P1", "pre", 9);
    let trial = stored_trial(&scratch.database(), &session.uid, 1).unwrap();
    let analysis = analyse_graph(&trial.entry.problem, MAX_STATES, &Progress::default()).unwrap();
    let path = scratch.path("graph.DOT");
    for (second_path, edge) in [
        (SecondPath::None, r#""A" -- "B" [cost=1];"#),
        (SecondPath::Longest, r#""A" -- "B" [cost=1, longest=true,"#),
        (
            SecondPath::Participant(&trial),
            r#""A" -- "B" [cost=1, participant=true,"#,
        ),
    ] {
        save_graph(&analysis, second_path, &path).unwrap();
        assert_says(&fs::read_to_string(&path).unwrap(), edge);
    }

    let own_file = scratch.file("mine.svg", "my picture");
    assert!(save_graph(&analysis, SecondPath::None, &own_file).is_err());
    assert_eq!(fs::read_to_string(&own_file).unwrap(), "my picture");
    let refused = save_graph(&analysis, SecondPath::None, &scratch.path("graph.png"));
    assert_says(&refusal(refused), "names no graph format");
}

#[test]
fn a_trials_graph_is_saved_as_it_is_seen_unless_it_has_too_many_states() {
    let scratch = Scratch::new();
    let session = store_played(&scratch, "AB BA AC", "P1", "pre", 9);
    let trial = stored_trial(&scratch.database(), &session.uid, 1).unwrap();
    let drawn = trial_graph(&trial, MAX_STATES).unwrap();
    let overlays = [drawn.shortest, drawn.participant];
    let path = scratch.path("graph.svg");
    let view = drawn.graph.clearest_view();
    save_graph_as_seen(&drawn.graph.problem, &overlays, view, &path).unwrap();
    assert_says(
        &fs::read_to_string(&path).unwrap(),
        "Participant's path (3)",
    );

    let refused = trial_graph(&trial, 2).err();
    assert_eq!(refused, Some(ExportError::TooManyStatesToDraw.into()));
}

#[test]
fn a_session_or_trial_that_does_not_exist_is_refused() {
    let scratch = Scratch::new();
    let session = store_played(&scratch, "AC", "P1", "pre", 9);
    let no_trial = stored_trial(&scratch.database(), &session.uid, 2);
    assert_says(&refusal(no_trial), "has 1 trial, and no trial 2");
    let no_session = stored_trial(&scratch.database(), "unknown", 1);
    assert_says(&refusal(no_session), "there is no session \"unknown\"");
}
