use super::*;
use crate::research::study::Sex;
use crate::testing::StoredGame;
use crate::testing::{ScriptedSession, column};
use hanoi_core::session::{EndReason, Status};

fn export(window: &Window, table: &str) -> crate::testing::Rows {
    window.scratch.exported(table, &Default::default())
}

/// At the New session page, with a protocol file of these trials chosen.
fn ready(scratch: Scratch, trials: &[&str]) -> Window {
    let mut window = Window::examiner(scratch);
    let file = window.path_text("one.toml");
    std::fs::write(&file, protocol("", trials).text).unwrap();
    window
        .choose("Protocol", "From a file…")
        .fill("Protocol file", &file)
        .until_shown(" problem");
    window
}

#[test]
fn a_new_participant_goes_from_arrival_to_a_report() {
    let mut window = ready(Scratch::new(), &["A C"]);
    window
        .fill("Participant code", "Zoë")
        .fill("Examiner", "ab")
        .fill("Site", "Ward 3")
        .choose("Hand used", "left")
        .click("Details…");
    assert!(
        window
            .fill("Age or birth date", "03/04/1960")
            .click("Save")
            .shows("with the year first")
    );
    window
        .fill("Age or birth date", "67")
        .fill("Years of education", "12")
        .choose("Sex", "female")
        .click("Save");
    window
        .click("Start session")
        .press_keys("_13")
        .call_examiner()
        .until_shown("Efficiency");
    assert!(
        window.shows("left hand · examiner ab · site Ward 3")
            && window.shows("Moves against the optimum")
            && window.shows("There are no reference values")
    );
    window
        .fill("A note for the report", "Wore glasses")
        .click("Add the note")
        .until_shown("Afterwards: Wore glasses");

    let file = window.path_text("report.pdf");
    window
        .click("Save the report…")
        .fill("Save the report as", &file)
        .click("Save")
        .until_shown("Saved");
    assert!(std::fs::read(&file).unwrap().starts_with(b"%PDF"));
    let sessions = export(&window, "sessions");
    assert_eq!(
        [
            "age_years",
            "sex",
            "education_years",
            "hand_used",
            "input_method"
        ]
        .map(|name| column(&sessions, name)[0]),
        ["67", "female", "12", "left", "keyboard"]
    );
}

#[test]
fn a_participant_is_found_and_edited_and_their_history_warns_of_mixed_protocols() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["A C"]).start().play("AC").store(
        &scratch.database(),
        "P1",
        "pre",
        9,
    );
    ScriptedSession::new("", &["A B"]).start().play("AB").store(
        &scratch.database(),
        "P1",
        "post",
        10,
    );
    scratch.database().enrol(None, "Q2", None).unwrap();
    let mut window = Window::examiner(scratch);
    window
        .click("Participants")
        .fill("Find", "p")
        .click("Open P1")
        .until_shown("Efficiency score across visits");
    assert!(window.shows("different protocols"));
    assert!(
        window
            .click("Edit…")
            .fill("Code", "q2")
            .click("Save")
            .shows("There is already a participant")
    );
    window
        .fill("Code", "P01")
        .choose("Sex", "male")
        .click("Save");
    assert_eq!(
        window
            .scratch
            .database()
            .participant(None, "P01")
            .unwrap()
            .unwrap()
            .details
            .sex,
        Some(Sex::Male)
    );
    window
        .click("Give a session")
        .until_shown("P01 · visit1 · standard · 10 to 15 minutes");
}

#[test]
fn a_form_that_was_given_before_gets_a_warning() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["A C"]).start().play("AC").store(
        &scratch.database(),
        "P1",
        "pre",
        9,
    );
    assert!(
        ready(scratch, &["A C"])
            .fill("Participant code", "P1")
            .shows("may remember its problems")
    );
}

#[test]
fn a_pause_with_a_note_is_left_out_of_the_times() {
    let mut window = Window::session("", &["A C", "A B"]);
    window
        .press_keys("_")
        .wait(400)
        .call_examiner()
        .wait(30_000)
        .fill("Reason or note", "phone rang");
    window.click("Distracted").press_keys("!13");
    let stored = window.stored_session();
    assert_eq!(
        stored.trials[0].scores.total_time,
        Some(Micros::from_ms(600))
    );
    assert!(stored.trials[0].paused > Some(Micros::from_ms(30_000)));
    assert_eq!(
        stored
            .examiner_notes
            .iter()
            .map(|remark| format!("{} {}", remark.action.name(), remark.text))
            .collect::<Vec<_>>(),
        ["note phone rang", "pause Distracted"]
    );
}

#[test]
fn the_examiners_actions_need_a_reason() {
    let mut window = Window::session("", &["A C", "A B"]);
    assert_eq!(
        window
            .press_keys("_")
            .call_examiner()
            .click("They gave up")
            .stored_session()
            .trials[0]
            .end_reason,
        None
    );
    assert_eq!(
        window
            .click("Refused")
            .click("They gave up")
            .stored_session()
            .trials[0]
            .end_reason,
        Some(EndReason::GaveUp)
    );
    assert_eq!(
        window
            .call_examiner()
            .click("Tired")
            .click("Skip the next problem")
            .stored_session()
            .skipped_unseen,
        1
    );
}

#[test]
fn a_killed_session_is_offered_and_resumed_at_the_trial_boundary() {
    let mut window = ready(Scratch::new(), &["A C", "AA CC"]);
    window
        .fill("Participant code", "P1")
        .click("Start session")
        .press_keys("_13_12");
    let Window {
        harness, scratch, ..
    } = window;
    drop(harness);
    let mut window = Window::examiner(scratch);
    assert!(window.click("Resume it").shows("the same puzzle again"));
    window
        .press_keys("_121323")
        .call_examiner()
        .until_shown("It was resumed 1 time");
    let trials = export(&window, "trials");
    assert_eq!(
        ["end_reason", "exposure", "counts_in_score", "moves"]
            .map(|name| column(&trials, name).join(" ")),
        ["solved interrupted solved", "1 1 2", "1 1 0", "1 1 3"]
    );
    assert_eq!(window.stored_session().status, Status::Completed);
    assert!(!window.click("New session").shows("Resume it"));
}

#[test]
fn without_the_gesture_and_the_right_pin_nobody_leaves_the_participants_screen() {
    let mut window = ready(Scratch::new(), &["A C"]);
    window.click("Settings");
    for label in ["New PIN", "Again"] {
        window
            .harness
            .get_by_role_and_label(Role::PasswordInput, label)
            .focus();
        window.wait(10).after(10, [Event::Text("2580".into())]);
    }
    window.click("Set the PIN").until_shown("The PIN is set");
    assert!(
        !std::fs::read_to_string(window.scratch.database().pin_path())
            .unwrap()
            .contains(" 2580")
    );
    window
        .click("New session")
        .fill("Participant code", "P1")
        .click("Start session");
    assert!(!window.press_keys("_!").shows("End the session"));
    assert!(
        window
            .press_keys("!13")
            .call_examiner()
            .shows("Examiner's PIN")
    );
    assert!(
        window
            .click("1")
            .click("2")
            .click("3")
            .click("4")
            .click("OK")
            .shows("That is not the PIN")
            && !window.shows("Sessions")
    );
    window
        .click("2")
        .click("5")
        .click("8")
        .click("0")
        .click("OK")
        .until_shown("Efficiency");
}

#[test]
fn a_wooden_towers_mis_key_is_corrected_and_nothing_is_erased() {
    let mut window = Window::session_on(true, "", &["AA CC"]);
    assert!(window.shows("Set up trial 1") && window.press_keys("M").shows("opposite"));
    assert!(
        window.press_keys("_1212").shows("breaks a rule")
            && window.press_keys("<").shows("Corrected")
    );
    assert!(
        window
            .press_keys("T13")
            .press_keys("1<")
            .press_keys("23")
            .shows("Solved. Press Space")
    );
    window.wait(5000).press_keys("_");
    let (moves, trial, session) = (
        export(&window, "moves"),
        &export(&window, "trials")[0],
        &export(&window, "sessions")[0],
    );
    assert_eq!(
        ["outcome", "void", "pickup_ms"].map(|name| column(&moves, name).join(" ")),
        [
            "legal larger_on_smaller other_violation legal legal",
            "0 1 0 0 0",
            "    "
        ]
    );
    assert_eq!(
        ["solved_optimally", "rule_violations", "total_ms"].map(|name| &*trial[name]),
        ["1", "1", "1200.000"]
    );
    assert_eq!(session["examiner_timed"], "1");
}

#[test]
fn a_wooden_tower_forgives_double_presses_a_wrong_peg_and_a_time_out() {
    let (mut window, on_button) = (
        Window::session_on(true, "", &["AA CC time_limit_s = 5", "A C"]),
        pos2(512.0, 513.0),
    );
    window
        .after(1000, mouse_click(on_button))
        .after(150, mouse_click(on_button));
    assert!(window.press_keys("1231").shows("has no disk"));
    assert!(
        window
            .press_keys("<12")
            .wait(5000)
            .shows("Out of time. Press Space")
    );
    assert!(
        window.press_keys("23<13__").shows("Set up trial 2")
            && window.shows("Trial 1: out of time")
    );
    let trial = &window.stored_session().trials[0];
    let voids: Vec<bool> = trial
        .attempts
        .iter()
        .map(|attempt| attempt.recorded.void)
        .collect();
    assert_eq!(
        (voids, trial.scores.moves, trial.scores.total_time),
        (
            vec![false, true, true, false],
            2,
            Some(Micros::from_ms(5000))
        )
    );
}

#[test]
fn a_replay_runs_in_real_time() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["AA CC"])
        .start()
        .play("AC CB AC BC")
        .store(&scratch.database(), "P1", "pre", 9);
    let mut window = Window::examiner(scratch);
    window
        .click("Sessions")
        .click("Open P1, pre")
        .click("Open trial 1")
        .click("Play");
    assert!(
        window.wait(900).shows("The start.")
            && window.wait(200).shows("1. A → C at 1.0 s: sideways")
    );
    assert!(window.wait(5000).shows("4. B → C at 4.0 s: optimal") && window.shows("Play"));
}

#[test]
fn loaded_reference_values_reach_the_results() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["A C"])
        .start()
        .play("AB BC")
        .store(&scratch.database(), "P1", "pre", 9);
    scratch
        .database()
        .enrol(None, "P1", Some("control"))
        .unwrap();
    let mut window = Window::examiner(scratch);
    let file = window.path_text("norms.csv");
    std::fs::write(&file, crate::research::assessment::tests::REFERENCES).unwrap();
    window
        .click("Settings")
        .fill("File of reference values", &file)
        .click("Load the file")
        .until_shown("Loaded 2 rows");
    window
        .click("Use it")
        .until_shown("The group control is in use");
    window
        .click("Sessions")
        .click("Open P1, pre")
        .until_shown("Efficiency score: unusual, and worse");
    assert!(
        window.shows("this site's group control was not used: it has only 0 comparable people")
    );
}

#[test]
fn a_protocol_is_edited_tried_without_storing_and_saved() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Protocols")
        .choose("Protocol", "quick")
        .until_shown("About 2 minutes")
        .click("Edit a copy…")
        .until_shown("Optimum: 3 moves");
    let goal = window.harness.get_by_label("Board of the goal").rect();
    for across in [0.85, 0.15] {
        window.after(600, mouse_click(goal.lerp_inside([across, 0.99])));
    }
    window
        .until_shown("Optimum: 1 move")
        .click("Add")
        .until_shown("2. problem-1");
    assert!(
        window
            .fill("Routes", "AB")
            .until_shown("there is no solution")
            .click("← Protocols")
            .shows("not been saved")
    );
    window
        .click("Keep editing")
        .fill("Routes", "cyclic")
        .until_shown("Optimum: 2 moves")
        .wait(100);

    let file = window.path_text("mine.toml");
    window
        .click("Save as…")
        .fill("Save the protocol as", &file)
        .click("Save")
        .until_shown("Saved")
        .click("Close");
    let saved = crate::formats::toml_files::load_protocol(file.as_ref()).unwrap();
    let problems: Vec<String> = saved.entries()[..2]
        .iter()
        .map(|entry| entry.problem.describe())
        .collect();
    assert_eq!(
        (&*saved.name, problems),
        (
            "my-quick",
            vec![
                "AA to CA on 3 pegs".to_owned(),
                "AA to CA on 3 pegs, cyclic routes".into()
            ]
        )
    );

    assert!(
        window
            .click("Try it")
            .press_keys("_13")
            .wait(1000)
            .shows("Well done")
    );
    window.press_keys("!").until_shown("Edit a protocol");
    assert_eq!(window.scratch.database().session_count().unwrap(), 0);
}
