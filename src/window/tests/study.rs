use super::*;
use crate::formats::export::Selection;
use crate::platform::MarkerSetup;
use crate::testing::StoredGame;
use crate::testing::{PRE_POST, ScriptedSession, column};

#[test]
fn a_trial_goes_from_a_template_and_a_roster_to_the_right_session_in_one_click() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Studies")
        .click("Randomised trial")
        .click("Save the study")
        .until_shown("The study's name is empty");
    window
        .fill("Name of the study", "exercise")
        .click("Add a field")
        .fill("Label of field 1", "Stroop score")
        .click("Save the study");
    let roster = window
        .scratch
        .file("roster.csv", "id,dob\n007,03/04/1960\n008,\n");
    window
        .click("Import a roster…")
        .fill("Roster", &roster.to_string_lossy())
        .until_shown("day-first or month-first?");
    window
        .choose("03/04 means", "3 April: day first")
        .until_shown("Born 3 Apr 1960")
        .click("Import the roster")
        .until_shown("Added 2 participants");

    window
        .click("Studies")
        .click("008, pre: Due")
        .fill("Stroop score", "41,5")
        .fill("If it was missed, why", "ill")
        .click("Save");
    window
        .until_shown("008, pre: Missed. ill")
        .click("Start pre for 007")
        .until_shown("How to play");
    window
        .call_examiner()
        .click("Tired")
        .click("End the session")
        .click("Yes, end the session");
    window.until_shown("007, pre: Broken off. Ended by the examiner: Tired");

    let wide = window
        .scratch
        .exported("participants_wide", &Selection::default());
    assert_eq!(
        [
            column(&wide, "pre_stroop_score"),
            column(&wide, "pre_missed")
        ],
        [["", "41.5"], ["0", "1"]]
    );
    assert!(!wide[0]["group"].is_empty() && wide[1]["group"].is_empty());
    assert!(wide[0]["form_order"].starts_with(&format!("{} > standard-", wide[0]["pre_protocol"])));
}

#[test]
fn no_page_shows_the_groups_of_a_blinded_study() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!(
        "{PRE_POST};blinded = true;groups = ['verum', 'sham']"
    ));
    let participant = scratch
        .database()
        .enrol(Some(study.id), "P1", Some("verum"))
        .unwrap();
    ScriptedSession::new("", &["A C"])
        .start()
        .play("AC")
        .store_for(&scratch.database(), &participant, "pre", 9);
    let mut window = Window::examiner(scratch);
    let steps = [
        ("Studies", "Open trial"),
        ("Open trial", "Details of P1"),
        ("Details of P1", "Study group"),
        ("Cancel", "Results"),
        ("Results", "everyone"),
        ("Participants", "Open P1"),
        ("Open P1", "Give a session"),
        ("Give a session", "The study sets it"),
        ("Sessions", "Open P1, pre"),
        ("Open P1, pre", "Is it unusual?"),
    ];
    for (button, sign_of_arrival) in steps {
        window.click(button).until_shown(sign_of_arrival);
        assert!(
            !format!("{:?}", window.harness.root()).contains("verum"),
            "{button}"
        );
    }
    assert!(format!("{:?}", window.harness.root()).contains("Is it unusual?"));
}

#[test]
fn a_misfiled_session_is_moved_with_a_reason() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["A C"]).start().play("AC").store(
        &scratch.database(),
        "P1",
        "pre",
        9,
    );
    scratch.database().enrol(None, "P2", None).unwrap();
    let mut window = Window::examiner(scratch);
    window
        .click("Sessions")
        .click("Open P1, pre")
        .click("Mark or move…");
    window
        .harness
        .get_by_label("Move it to another participant or visit")
        .click();
    window
        .wait(10)
        .fill("Participant", "P3")
        .fill("Reason", "wrong code")
        .click("Apply")
        .until_shown("There is no participant \"P3\"");
    window
        .fill("Participant", "P2")
        .click("Apply")
        .click("Mark or move…")
        .until_shown("to \"P2\", visit \"pre\": wrong code");
    assert_eq!(
        column(
            &window.scratch.exported("sessions", &Selection::default()),
            "participant"
        ),
        ["P2"]
    );
}

#[test]
fn a_simulated_study_fills_the_results_and_the_learning_curves() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Studies")
        .click("Training and retest")
        .fill("Name of the study", "nap")
        .click("Save the study");
    window
        .click("Results")
        .click("Simulate this study")
        .until_shown("SIMULATED DATA")
        .until_shown("means with 95% confidence intervals");
    window
        .click("Learning")
        .until_shown("Gains between sessions");
    assert!(
        !window.shows("No problem here comes back") && !window.shows("No session here repeats")
    );
}

#[test]
fn a_missing_trigger_box_is_reported_before_anything_is_stored() {
    let scratch = Scratch::new();
    let serial_port = Some(scratch.path("no-such-port").to_string_lossy().into());
    scratch
        .database()
        .set_preference(&MarkerSetup {
            serial_port,
            ..MarkerSetup::default()
        })
        .unwrap();
    let mut window = Window::examiner(scratch);
    window
        .fill("Participant code", "P1")
        .until_shown("P1 · visit1")
        .click("Start session")
        .until_shown("the trigger box cannot be opened");
    assert_eq!(window.scratch.database().session_count(), Ok(0));
}
