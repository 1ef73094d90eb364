//! The examiner's everyday work: giving a session, finding it again, and exploring puzzles.

use eframe::egui::{Event, vec2};
use egui_kittest::kittest::Queryable;
use hanoi_core::session::ExaminerAction;

use super::Window;
use crate::actions::{protocols, session_start, sessions};
use crate::testing::audited_changes;
use crate::testing::{PRE_POST, Scratch, ScriptedSession, StoredGame, column, protocol, read_rows};

/// A window whose database has this one session, of the participant P1.
fn window_after(session: &ScriptedSession, visit: &str) -> Window {
    let scratch = Scratch::new();
    session.store(&scratch.database(), "P1", visit, 9);
    Window::examiner(scratch)
}

fn window_after_completed(visit: &str) -> Window {
    window_after(ScriptedSession::new("", &["A C"]).start().play("AC"), visit)
}

fn choose_protocol_file(window: &mut Window, name: &str, text: &str) {
    window.scratch.file(name, text);
    let path = window.path_text(name);
    window
        .choose("Protocol", "From a file…")
        .fill("Protocol file", &path);
}

#[test]
fn a_new_participant_is_tested_read_and_exported() {
    let mut window = Window::examiner(Scratch::new());
    window
        .fill("Participant code", "007")
        .fill("Group", "control");
    choose_protocol_file(&mut window, "one.toml", &protocol("", &["A C"]).text);
    window.until_shown("1 problem").click("Start session");
    assert!(!window.shows("Sessions"));

    window
        .press_keys("_1223")
        .call_examiner()
        .until_shown("Efficiency");
    assert!(window.shows("007"));
    assert!(window.shows("50"));

    let folder = window.path_text("out");
    window
        .click("Export")
        .fill("Folder", &folder)
        .click("Export tables")
        .until_shown("Exported 1 session");
    let rows = read_rows(&window.scratch.path("out/sessions.csv"));
    assert_eq!(column(&rows, "participant"), ["007"]);
    assert_eq!(column(&rows, "group"), ["control"]);
    assert_eq!(column(&rows, "visit"), ["visit1"]);
    assert_eq!(column(&rows, "efficiency_score"), ["50.0"]);
}

#[test]
fn a_known_participant_gets_the_next_visit_and_a_warning_for_a_repeated_one() {
    let mut window = window_after_completed("visit1");
    window.click("P1").until_shown("P1 · visit2 · standard");
    window.fill("Visit", "visit1");
    assert!(window.shows("already has a session"));
}

#[test]
fn a_known_code_in_another_letter_case_is_refused() {
    let mut window = window_after_completed("visit1");
    window
        .fill("Participant code", "p1")
        .until_shown("There is already a participant");
}

#[test]
fn a_false_start_does_not_use_up_its_visit() {
    let mut aborted = ScriptedSession::new("", &["A C"]);
    aborted.start().examiner(5, ExaminerAction::Abort);
    let mut window = window_after(&aborted, "visit1");
    window.click("P1").until_shown("P1 · visit1 · standard");
    assert!(window.shows("aborted"));
}

#[test]
fn a_study_sets_the_visit_and_its_protocol() {
    let scratch = Scratch::new();
    scratch.study(PRE_POST);
    let mut window = Window::examiner(scratch);
    window
        .fill("Participant code", "P1")
        .fill("Visit", "typed before")
        .choose("Study", "trial")
        .until_shown("P1 · pre · quick")
        .choose("Visit", "post")
        .until_shown("P1 · post · quick");
}

#[test]
fn a_faulty_protocol_is_explained_and_cannot_be_started() {
    let mut window = Window::examiner(Scratch::new());
    window.fill("Participant code", "P1");
    let misspelt = "name = 'x'\n[[trials]]\nstart = 'A'\ngaol = 'C'\n";
    choose_protocol_file(&mut window, "bad.toml", misspelt);
    window
        .until_shown("bad.toml:4: unknown key")
        .click("Start session");
    assert_eq!(sessions::count(&window.scratch.database()).unwrap(), 0);
}

#[test]
fn a_look_at_accommodations_does_not_carry_them_to_another_code() {
    let mut window = Window::examiner(Scratch::new());
    choose_protocol_file(&mut window, "one.toml", &protocol("", &["A C"]).text);
    window
        .fill("Participant code", "P1")
        .until_shown("P1 · visit1")
        .click("Accommodations…");
    window.harness.get_by_label("Large text").click();
    window
        .click("Done")
        .click("Start session")
        .skip_to_trial()
        .press_keys("13")
        .call_examiner()
        .until_shown("Efficiency");

    window.click("New session").click("P1");
    window.click("Accommodations…").click("Done");
    assert!(window.shows("With large text."));
    window.fill("Participant code", "P2");
    assert!(window.shows("No accommodations."));
}

#[test]
fn an_interrupted_session_that_is_left_is_not_offered_again() {
    let mut window = Window::session("", &["A C", "A B"]);
    window.press_keys("_13");
    drop(window.harness);
    let mut window = Window::examiner(window.scratch);
    window.click("Leave it").click("Leave it without a score");
    assert!(!window.shows("Resume it"));
    let database = window.scratch.database();
    assert!(session_start::resumable(&database).unwrap().is_empty());
    assert_eq!(sessions::count(&database).unwrap(), 1);
}

#[test]
fn a_detail_that_is_replaced_in_the_form_is_audited() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Participants")
        .until_shown("Nobody is here")
        .fill("Find", "P1")
        .until_shown("Nobody has such a code")
        .click("Add a participant…")
        .fill("Years of education", "12")
        .click("Save");
    window
        .click("Edit…")
        .fill("Years of education", "14")
        .click("Save");
    assert_eq!(
        audited_changes(&window.scratch.database()),
        [
            "Added the participant \"P1\"",
            "Changed the education_years of \"P1\""
        ]
    );
}

#[test]
fn past_sessions_are_listed_searched_and_opened() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Sessions").until_shown("No sessions yet");
    let mut unfinished = ScriptedSession::new("", &["A C", "A B"]);
    unfinished.start().play("AC");
    for code in ["Ann", "Bob"] {
        unfinished.store(&window.scratch.database(), code, "pre", 9);
    }
    window
        .click("Sessions")
        .until_shown("Open Ann, pre")
        .fill("Find a participant", "bo")
        .until_shown("Open Bob, pre");
    assert!(!window.shows("Open Ann"));
    window
        .click("Open Bob, pre")
        .until_shown("The session was interrupted");
}

#[test]
fn a_trial_opens_on_its_path_and_steps_through_its_attempts() {
    let mut session = ScriptedSession::new("", &["AA CC"]);
    session.start().play("AB BA AB AB AC BC");
    let mut window = window_after(&session, "pre");
    window
        .click("Sessions")
        .click("Open P1, pre")
        .click("Open trial 1")
        .until_shown("State graph picture");
    assert!(window.shows("2 returns to an earlier state"));
    for verdict in [
        "A → B at 1.0 s: optimal",
        "B → A at 2.0 s: away",
        "optimal",
        "A → B at 4.0 s: refused",
    ] {
        window.click("Step");
        assert!(window.shows(verdict), "{verdict}");
    }
}

#[test]
fn sessions_are_simulated_from_the_tools() {
    Window::examiner(Scratch::new())
        .click("Tools")
        .choose("Protocol", "quick")
        .until_shown("About 2 minutes")
        .click("Simulate")
        .until_shown("Stored 40 simulated sessions");
}

#[test]
fn a_file_of_moves_is_scored_from_the_tools() {
    let mut window = Window::examiner(Scratch::new());
    let one_move = "participant,trial,start,goal,from,to\nP,1,A,C,A,C\n";
    window.scratch.file("moves.csv", one_move);
    let moves = window.path_text("moves.csv");
    let scores = window.path_text("scores.csv");
    window
        .click("Tools")
        .click("Score a file of moves")
        .fill("File of moves", &moves)
        .until_shown("Ready:")
        .click("Save the scores…")
        .fill("Save the scores as", &scores)
        .click("Save")
        .until_shown("Scored 1 trial");
    assert_eq!(column(&read_rows(scores.as_ref()), "solved"), ["1"]);
}

#[test]
fn a_state_in_the_graph_is_described_when_it_is_pointed_at() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Puzzles").until_shown("26 moves");
    let picture = window.harness.get_by_label("State graph picture").rect();
    // The start is the top corner of the triangle, somewhere below the picture's top edge.
    for distance in (0..200u8).step_by(10) {
        let pointer = picture.center_top() + vec2(0.0, distance.into());
        window.after(10, [Event::PointerMoved(pointer)]);
        if window.shows("AAA: 7 moves from the goal") {
            return;
        }
    }
    panic!("the start was never described");
}

#[test]
fn a_graph_is_saved_with_all_its_edges() {
    let mut window = Window::examiner(Scratch::new());
    let file = window.path_text("graph.dot");
    window
        .click("Puzzles")
        .until_shown("26 moves")
        .click("Save the graph…")
        .fill("Save the graph as", &file)
        .click("Save")
        .until_shown("Saved");
    let graph = std::fs::read_to_string(&file).unwrap();
    assert_eq!(graph.matches(" -- ").count(), 39);
}

#[test]
fn the_solution_is_stepped_through_with_its_sub_goals() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Puzzles")
        .click("How it is solved")
        .until_shown("First, move disks 1–2 to peg 2");
    window.click("Step").click("Step").click("Step");
    assert!(window.shows("Then move disk 3 to peg 3"));

    window.click("Play");
    for _ in 0..5 {
        window.wait(2200);
    }
    assert!(window.shows("Solved."));
    assert!(window.shows("7 of 7 moves"));
}

#[test]
fn parallel_forms_are_generated_from_the_window() {
    let mut window = Window::examiner(Scratch::new());
    let folder = window.path_text("forms");
    window
        .click("Protocols")
        .choose("Protocol", "quick")
        .until_shown("About 2 minutes")
        .click("Parallel forms")
        .fill("Save the forms in", &folder)
        .click("Generate")
        .until_shown("Wrote my-form-a.toml, my-form-b.toml, my-form-c.toml");
    let form = protocols::load(&window.scratch.path("forms/my-form-c.toml")).unwrap();
    assert_eq!(form.entries().len(), 4);
}
