//! Reading, replaying and marking past sessions.

use eframe::egui::accesskit::Role;

use super::{assert_shows, store_first_visit};
use crate::actions::{enrolment, sessions};
use crate::research::assessment::tests::REFERENCES;
use crate::research::study::Inclusion;
use crate::testing::{Scratch, ScriptedSession, StoredGame};
use crate::window::tests::{STEP_MS, Window};

/// Opens the replay of a trial with four moves, one each second.
fn replay() -> Window {
    let scratch = Scratch::new();
    store_first_visit(&scratch, "AA CC", "AC CB AC BC");
    let mut window = Window::examiner(scratch);
    window
        .click("Sessions")
        .click("Open P1, pre")
        .click("Open trial 1");
    window
}

#[test]
fn a_replay_runs_in_real_time() {
    let mut window = replay();
    window.click("Play");
    assert_shows(window.wait(900), "The start.");
    assert_shows(window.wait(200), "1. A → C at 1.0 s: sideways");
    assert_shows(window.wait(5000), "4. B → C at 4.0 s: optimal");
    assert_shows(&window, "Play");
}

#[test]
fn a_replay_waits_while_paused_and_starts_again_after_its_end() {
    let mut window = replay();
    // A click takes one second of the window's clock.
    window.click("Step").click("Play").click("Pause");
    assert_shows(window.wait(5000), "2. C → B at 2.0 s");
    assert_shows(window.click("Back"), "1. A → C at 1.0 s");
    window.click("Play").wait(5000);
    assert_shows(window.click("Play"), "The start.");
}

#[test]
fn the_list_is_turned_page_by_page_and_a_search_starts_at_the_first() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let mut session = ScriptedSession::new("", &["A C"]);
    session.start().play("AC");
    session.store(&database, "Oldest", "pre", 8);
    for number in 1..=25 {
        session.store(&database, &format!("P{number}"), "pre", 9);
    }
    let mut window = Window::examiner(scratch);
    window.click("Sessions").until_shown("Open P1, pre");
    assert!(!window.shows("Open Oldest"));
    window.click("Older").until_shown("Open Oldest");
    window
        .fill("Find a participant", "P7")
        .until_shown("Open P7, pre");
}

#[test]
fn a_session_is_marked_as_a_pilot_only_with_a_reason() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let uid = store_first_visit(&scratch, "A C", "AC").uid;
    let stored_inclusion = || sessions::by_uid(&database, &uid).unwrap().inclusion;
    let mut window = Window::examiner(scratch);
    window
        .click("Sessions")
        .click("Open P1, pre")
        .click("Mark or move…")
        .wait(STEP_MS);
    let option = "Mark it as a pilot: exports leave it out";
    window.control(Role::RadioButton, option).click();
    window.wait(STEP_MS).click("Apply");
    assert_eq!(stored_inclusion(), Inclusion::Included);

    window.fill("Reason", "a first try").click("Apply");
    assert_eq!(stored_inclusion(), Inclusion::Pilot);
    window.click("← Sessions").until_shown("Open P1, pre");
    assert_shows(&window, "Pilot");
}

#[test]
fn loaded_reference_values_reach_the_results() {
    let scratch = Scratch::new();
    store_first_visit(&scratch, "A C", "AB BC");
    enrolment::enrol(&scratch.database(), None, "P1", Some("control")).unwrap();
    let file = scratch.file("norms.csv", REFERENCES);
    let mut window = Window::examiner(scratch);
    window
        .click("Settings")
        .click("Reference values")
        .fill("File of reference values", &file.to_string_lossy())
        .click("Load the file")
        .until_shown("Loaded 2 rows");
    window
        .click("Use it")
        .until_shown("The group control is in use");
    window
        .click("Sessions")
        .click("Open P1, pre")
        .until_shown("Efficiency score: unusual, and worse");
    assert_shows(
        &window,
        "this site's group control was not used: it has only 0 comparable people",
    );
}
