//! Draws the PNG files of `docs/images`. The script `docs/images/regenerate` runs these tests.
//!
//! All the data are simulated from fixed seeds, or scripted here.

use std::path::Path;

use chrono::{DateTime, FixedOffset, TimeDelta};
use eframe::egui::Event;
use hanoi_core::progress::Progress;
use hanoi_core::protocol::built_in;

use super::Window;
use crate::actions::participant_edits::{self, AnswerEdit, Edit, EditSource};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{Database, enrolment, participants, simulate, studies};
use crate::formats::toml_files::load_study;
use crate::platform::wall_time;
use crate::research::simulation::SimulationRequest;
use crate::research::study::MISSED_REASON_FIELD;
use crate::testing::{Scratch, at_hour};

const STUDY_NAME: &str = "Exercise (simulated)";
const GROUPS: [&str; 3] = ["aerobic", "stretch", "rest"];
const DAYS_TO_POST: i64 = 56;
/// Gives a participant who solves most problems, with some detours.
const RESULTS_SEED: u64 = 5;
/// Long enough for a disk to come to rest.
const ANIMATION_MS: i64 = 1000;

fn save_picture(window: &mut Window, file_name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    window.screenshot(folder.join(file_name));
}

/// Opens at the results of a simulated session of the standard protocol.
fn window_with_results() -> Window {
    let scratch = Scratch::new();
    let request = SimulationRequest {
        participants: 1,
        visits: vec!["pre".into()],
        seed: Some(RESULTS_SEED),
        ..SimulationRequest::default()
    };
    store_simulation(&scratch.database(), &request, at_hour(10));
    let mut window = Window::examiner(scratch);
    window.click("Sessions").click("Open SIM001, pre");
    window.until_shown("Is it unusual?");
    window
}

fn store_simulation(
    database: &Database,
    request: &SimulationRequest,
    last_visit_at: DateTime<FixedOffset>,
) {
    simulate::run_at(database, request, last_visit_at, &Progress::default()).unwrap();
}

/// A study with participants at every stage: finished, missed, overdue, due and not yet begun.
fn scratch_with_study() -> Scratch {
    let scratch = Scratch::new();
    let database = scratch.database();
    let design_text = format!(
        "name = '{STUDY_NAME}'
         groups = {GROUPS:?}
         allocation = {{ block_sizes = [3, 6] }}
         visits = [
             {{ name = 'pre', protocol = 'standard-a', day = 0 }},
             {{ name = 'post', protocol = 'standard-b', day = {DAYS_TO_POST} }},
         ]"
    );
    let design = load_study(&scratch.file("study.toml", &design_text)).unwrap();
    let study = studies::save(&database, None, &design).unwrap();

    simulate_member(&database, 1, &["pre", "post"], 60);
    simulate_member(&database, 2, &["pre", "post"], 53);
    simulate_member(&database, 3, &["pre", "post"], 39);
    simulate_member(&database, 4, &["pre"], 88);
    mark_post_as_missed(&database, "SIM004", "Moved away");
    simulate_member(&database, 5, &["pre"], 63);
    simulate_member(&database, 6, &["pre"], 11);
    enrolment::add_simulated(&database, Some(study.id), "SIM007").unwrap();
    scratch
}

/// The dates count back from today, because the grid compares them with today's.
fn simulate_member(database: &Database, number: usize, visits: &[&str], days_since_last: i64) {
    let request = SimulationRequest {
        participants: 1,
        study: Some(STUDY_NAME.into()),
        visits: visits.iter().copied().map(String::from).collect(),
        groups: vec![GROUPS[number % GROUPS.len()].into()],
        seed: Some(number as u64),
        protocol: None,
    };
    let last_visit_at = wall_time() - TimeDelta::days(days_since_last);
    store_simulation(database, &request, last_visit_at);
}

fn mark_post_as_missed(database: &Database, code: &str, reason: &str) {
    let participant = participants::in_study(database, STUDY_NAME, code).unwrap();
    let mut edit = Edit::keeping(&participant);
    edit.answers.push(AnswerEdit {
        visit: "post".into(),
        field: MISSED_REASON_FIELD.into(),
        value: Some(reason.into()),
    });
    participant_edits::edit(database, participant.id, &edit, EditSource::Form).unwrap();
}

#[test]
#[ignore = "writes to docs/images"]
fn a_trial_is_pictured_with_its_smallest_disk_lifted() {
    let mut window = Window::session("", &["AAAAA BACBC"]);
    window.press_keys("_121323").wait(ANIMATION_MS);
    window.press_keys("3").wait(ANIMATION_MS);
    save_picture(&mut window, "trial.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_childrens_instructions_are_pictured_in_hebrew() {
    let protocol = built_in("children").unwrap().unwrap();
    let mut setup = SessionSetup::new("P001", Some(protocol));
    setup.language = Some("he".into());
    let mut window = Window::for_appointment(setup);
    // The example lifts an animal, and then shows a refused move.
    window.wait(1200).wait(800).wait(ANIMATION_MS);
    save_picture(&mut window, "hebrew.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn a_wooden_tower_is_pictured_from_across_the_table() {
    let mut window = Window::wooden_session("", &["AAAA CCCC time_limit_s = 240"]);
    window.press_keys("M_");
    for keys in ["12", "13", "23"] {
        window.wait(4000).press_keys(keys);
    }
    window.wait(ANIMATION_MS);
    save_picture(&mut window, "wooden.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_examiners_choices_are_pictured_during_a_pause() {
    let mut window = Window::session("", &["AAA CCC"]);
    window.press_keys("_13").call_examiner().wait(1000);
    window.after(10, [Event::Text("Phone rang".into())]);
    save_picture(&mut window, "pause.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_new_session_page_is_pictured_ready_to_start() {
    let mut window = Window::examiner(Scratch::new());
    window.fill("Participant code", "P001");
    window.until_shown("P001 · visit1");
    save_picture(&mut window, "new-session.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_protocol_editor_is_pictured_on_a_problem_of_the_standard_protocol() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Protocols").click("Edit a copy…");
    window.click("5. flat-9").until_shown("Optimum: 9 moves");
    save_picture(&mut window, "editor.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_results_of_a_simulated_session_are_pictured() {
    save_picture(&mut window_with_results(), "results.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn a_simulated_trial_is_pictured_part_of_the_way_through_its_replay() {
    const STEPS: usize = 10;
    let mut window = window_with_results();
    window
        .click("Open trial 8")
        .until_shown("State graph picture");
    for _ in 0..STEPS {
        window.click("Step");
    }
    window.wait(ANIMATION_MS);
    save_picture(&mut window, "trial-path.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_grid_of_a_simulated_study_is_pictured() {
    let mut window = Window::examiner(scratch_with_study());
    window.click("Studies").click(&format!("Open {STUDY_NAME}"));
    window.until_shown("Details of SIM001");
    save_picture(&mut window, "study.png");
}
