//! Importing and scoring files of moves.

use std::path::Path;

use hanoi_core::progress::Progress;

use super::{import_moves_file, participants};
use crate::actions::export::Selection;
use crate::actions::import::{ImportRequest, save_scores};
use crate::actions::simulate;
use crate::error::Result;
use crate::formats::import::KEY_COLUMNS;
use crate::research::simulation::SimulationRequest;
use crate::testing::{PRE_POST, Scratch, assert_audited, assert_says, column, read_rows, refusal};

const HEADER: &str = "participant,trial,start,goal,from,to\n";

fn import(scratch: &Scratch, text: &str) -> Result<String> {
    import_moves_file(scratch, &scratch.file("m.csv", text))
}

#[test]
fn imported_moves_export_with_the_scores_of_their_file() {
    for name in ["moves.csv", "variant-moves.csv"] {
        let scratch = Scratch::new();
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/data")
            .join(name);
        import_moves_file(&scratch, &file).unwrap();
        assert_says(
            &import_moves_file(&scratch, &file).unwrap(),
            "Imported 0 sessions",
        );

        let scores_file = scratch.path("scores.csv");
        save_scores(
            &ImportRequest::of_file(&file),
            &scores_file,
            &Progress::default(),
        )
        .unwrap();
        let scored_trials = read_rows(&scores_file);
        let exported_trials = scratch.exported("trials", &Selection::default());
        assert_eq!(scored_trials.len(), exported_trials.len());
        for scored in &scored_trials {
            let problem_id = format!("t{}", scored["trial"]);
            let exported = exported_trials.iter().find(|trial| {
                trial["participant"] == scored["participant"] && trial["problem_id"] == problem_id
            });
            for (name, value) in scored {
                if !KEY_COLUMNS.contains(&name.as_str()) {
                    assert_eq!(&exported.unwrap()[name], value, "{name}");
                }
            }
        }
    }
}

#[test]
fn what_a_file_of_moves_does_not_say_stays_empty() {
    let scratch = Scratch::new();
    import(&scratch, &format!("{HEADER}P1,2,A,C,A,B\nP1,1,A,C,A,C\n")).unwrap();
    let session = &scratch.exported("sessions", &Selection::default())[0];
    for name in ["started_at", "total_time_ms", "input_method"] {
        assert_eq!(session[name], "", "{name}");
    }
    assert_eq!(session["imported"], "1");
    assert_eq!(session["efficiency_score"], "50.0");
    let trials = scratch.exported("trials", &Selection::default());
    assert_eq!(column(&trials, "end_reason"), ["solved", "unsolved"]);
    assert_eq!(column(&trials, "onset_ms"), ["", ""]);
    assert_eq!(column(&trials, "total_ms"), ["", ""]);
}

#[test]
fn a_file_that_would_overwrite_a_session_stores_nothing() {
    let scratch = Scratch::new();
    import(&scratch, &format!("{HEADER}P1,2,A,C,A,B\nP1,1,A,C,A,C\n")).unwrap();
    assert_says(
        &refusal(import(
            &scratch,
            &format!("{HEADER}P2,1,A,C,A,C\nP1,1,A,C,A,C\n"),
        )),
        "m.csv:3: this session of \"P1\" is here already, with other moves",
    );
    assert_eq!(participants(&scratch).len(), 1);
}

#[test]
fn a_sessions_visit_and_date_are_checked() {
    let scratch = Scratch::new();
    scratch.study(PRE_POST);
    let import_session = |code_visit_and_date: &str| {
        let header = "study,participant,visit,date,trial,start,goal,from,to";
        import(
            &scratch,
            &format!("{header}\ntrial,{code_visit_and_date},1,A,C,A,C\n"),
        )
    };
    assert_says(
        &refusal(import_session("P1,psot,")),
        "The study has no visit \"psot\"",
    );
    assert_says(
        &refusal(import_session("P1,pre,2999-01-01")),
        "in the future",
    );
    assert_says(
        &import_session("P01,pre,2026-01-01").unwrap(),
        "Added 1 participant: \"P01\"",
    );
    assert_says(
        &refusal(import_session("P01,pre,2026-01-02")),
        "here already, with another date",
    );
}

#[test]
fn an_export_of_simulated_moves_is_still_simulated_once_imported() {
    let original = Scratch::new();
    let request = SimulationRequest {
        participants: 2,
        seed: Some(0),
        groups: vec!["a".into()],
        ..Default::default()
    };
    simulate::run(&original.database(), &request, &Progress::default()).unwrap();
    let everything = Selection {
        include_simulated: true,
        ..Selection::default()
    };
    let sessions = original.exported("sessions", &everything);
    let moves_file = original.path("out/moves.csv");
    assert_says(
        &import_moves_file(&original, &moves_file).unwrap(),
        "Imported 0 sessions; 2 here already",
    );

    let copy = Scratch::new();
    import_moves_file(&copy, &moves_file).unwrap();
    assert!(participants(&copy).is_empty());
    let imported = copy.exported("sessions", &everything);
    for name in [
        "group",
        "total_moves",
        "total_rule_violations",
        "problems_solved",
    ] {
        assert_eq!(column(&imported, name), column(&sessions, name));
    }
    assert_eq!(
        column(&imported, "imported_session_id"),
        column(&sessions, "session_id")
    );
}

#[test]
fn a_trial_stays_out_of_the_score_however_that_is_written_or_the_user_is_told() {
    for (heading, text, efficiency, note) in [
        ("kind", "Baseline", "0.0", ""),
        ("kind", "Practice", "0.0", ""),
        ("counts_in_score", "FALSCH", "0.0", ""),
        (
            "kind",
            "warm-up",
            "50.0",
            "\"warm-up\" meant nothing, so those trials are scored",
        ),
    ] {
        let scratch = Scratch::new();
        let message = import(
            &scratch,
            &format!("{heading},{HEADER}{text},P1,1,A,C,A,C\n,P1,2,A,C,A,B\n"),
        );
        assert_says(&message.unwrap(), note);
        assert_eq!(
            column(
                &scratch.exported("sessions", &Selection::default()),
                "efficiency_score"
            ),
            [efficiency]
        );
    }
}

#[test]
fn a_group_that_a_file_adds_to_a_stored_session_is_audited() {
    let scratch = Scratch::new();
    import(&scratch, &format!("{HEADER}P1,1,A,C,A,C\n")).unwrap();
    import(&scratch, &format!("group,{HEADER}control,P1,1,A,C,A,C\n")).unwrap();
    assert_audited(
        &scratch.database(),
        "Updated the group of \"P1\" from a file",
    );
}
