use super::*;
use crate::testing::StoredGame;
use crate::testing::{ScriptedSession, column, read_rows};

#[test]
fn a_new_participant_is_tested_read_and_exported() {
    let mut window = Window::examiner(Scratch::new());
    let (file, folder) = (window.path_text("one.toml"), window.path_text("out"));
    std::fs::write(&file, protocol("", &["A C"]).text).unwrap();
    window
        .fill("Participant code", "007")
        .fill("Group", "control");
    window.choose("Protocol", "From a file…");
    window
        .fill("Protocol file", &file)
        .until_shown("1 problem")
        .click("Start session");
    assert!(!window.shows("Sessions"));
    window
        .press_keys("_1223")
        .call_examiner()
        .until_shown("Efficiency");
    assert!(window.shows("007") && window.shows("50"));

    window
        .click("Export")
        .fill("Folder", &folder)
        .click("Export tables")
        .until_shown("Exported 1 session");
    let sessions = read_rows(&window.scratch.path("out/sessions.csv"));
    let cells = ["participant", "group", "visit", "efficiency_score"]
        .map(|name| column(&sessions, name)[0]);
    assert_eq!(cells, ["007", "control", "visit1", "50.0"]);
}

#[test]
fn a_known_participant_gets_the_next_visit_and_a_warning_for_a_repeated_one() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["A C"]).start().play("AC").store(
        &scratch.database(),
        "P1",
        "visit1",
        9,
    );
    let mut window = Window::examiner(scratch);
    window.click("P1").until_shown("P1 · visit2 · standard");
    assert!(
        window
            .fill("Visit", "visit1")
            .shows("already has a session")
    );
    assert!(
        window
            .fill("Participant code", "p1")
            .shows("There is already a participant")
    );
}

#[test]
fn a_false_start_does_not_use_up_its_visit() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["A C"])
        .start()
        .examiner(5, hanoi_core::session::ExaminerAction::Abort)
        .store(&scratch.database(), "P1", "visit1", 9);
    assert!(
        Window::examiner(scratch)
            .click("P1")
            .until_shown("P1 · visit1 · standard")
            .shows("aborted")
    );
}

#[test]
fn a_faulty_protocol_is_explained_and_cannot_be_started() {
    let mut window = Window::examiner(Scratch::new());
    let file = window.path_text("bad.toml");
    std::fs::write(&file, "name = 'x'\n[[trials]]\nstart = 'A'\ngaol = 'C'\n").unwrap();
    window
        .fill("Participant code", "P1")
        .choose("Protocol", "From a file…");
    window
        .fill("Protocol file", &file)
        .until_shown("bad.toml:4: unknown key")
        .click("Start session");
    assert_eq!(window.scratch.database().session_count().unwrap(), 0);
}

#[test]
fn past_sessions_are_listed_searched_and_opened() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Sessions").until_shown("No sessions yet");
    for code in ["Ann", "Bob"] {
        ScriptedSession::new("", &["A C", "A B"])
            .start()
            .play("AC")
            .store(&window.scratch.database(), code, "pre", 9);
    }
    window
        .click("Sessions")
        .until_shown("Open Ann, pre")
        .fill("Find a participant", "bo")
        .until_shown("Open Bob, pre");
    assert!(!window.shows("Open Ann"));
    window
        .click("Open Bob, pre")
        .until_shown("The program or the computer stopped");
}

#[test]
fn the_tools_simulate_and_score() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Tools").choose("Protocol", "quick");
    window
        .until_shown("About 2 minutes")
        .click("Simulate")
        .until_shown("Stored 40 simulated sessions");
    let (moves, scores) = (
        window.path_text("moves.csv"),
        window.path_text("scores.csv"),
    );
    std::fs::write(
        &moves,
        "participant,trial,start,goal,from,to\nP,1,A,C,A,C\n",
    )
    .unwrap();
    window
        .click("Score a file of moves")
        .fill("File of moves", &moves)
        .fill("Save the scores as", &scores);
    window.click("Score").until_shown("Scored 1 trial");
    assert_eq!(column(&read_rows(scores.as_ref()), "solved"), ["1"]);
}

#[test]
fn a_graph_is_reported_pointed_at_and_saved() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Puzzles").until_shown("26 moves");
    let top = window
        .harness
        .get_by_label("State graph picture")
        .rect()
        .center_top();
    let mut heights = (0..200u8).step_by(10);
    assert!(heights.any(|down| {
        window
            .after(
                10,
                [Event::PointerMoved(top + egui::vec2(0.0, down.into()))],
            )
            .shows("AAA: 7 moves from the goal")
    }));

    let file = window.path_text("graph.dot");
    window
        .click("Save the graph…")
        .fill("Save the graph as", &file)
        .click("Save")
        .until_shown("Saved");
    assert_eq!(
        std::fs::read_to_string(&file)
            .unwrap()
            .matches(" -- ")
            .count(),
        39
    );
}

#[test]
fn the_solution_is_stepped_through_with_its_sub_goals() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Puzzles")
        .click("How it is solved")
        .until_shown("First, move disks 1–2 to peg 2");
    assert!(
        window
            .click("Step")
            .click("Step")
            .click("Step")
            .shows("Then move disk 3 to peg 3")
    );
    window.click("Play");
    for _ in 0..5 {
        window.wait(2200);
    }
    assert!(window.shows("Solved.") && window.shows("7 of 7 moves"));
}

#[test]
fn a_trial_opens_on_its_path_and_steps_through_its_attempts() {
    let scratch = Scratch::new();
    ScriptedSession::new("", &["AA CC"])
        .start()
        .play("AB BA AB AB AC BC")
        .store(&scratch.database(), "P1", "pre", 9);
    let mut window = Window::examiner(scratch);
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
        assert!(window.click("Step").shows(verdict), "{verdict}");
    }
}

#[test]
fn parallel_forms_are_generated_from_the_window() {
    let mut window = Window::examiner(Scratch::new());
    let folder = window.path_text("forms");
    window.click("Protocols").choose("Protocol", "quick");
    window
        .until_shown("About 2 minutes")
        .click("Parallel forms")
        .fill("Save the forms in", &folder);
    window
        .click("Generate")
        .until_shown("Wrote my-form-a.toml, my-form-b.toml, my-form-c.toml");
    assert_eq!(
        crate::formats::toml_files::load_protocol(&window.scratch.path("forms/my-form-c.toml"))
            .unwrap()
            .entries()
            .len(),
        4
    );
}
