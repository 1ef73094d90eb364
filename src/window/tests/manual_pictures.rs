//! Draws the PNG files of `docs/images`. The script `docs/images/regenerate` runs these tests.
//!
//! All the data are simulated from fixed seeds, or scripted here.

use std::fs::File;
use std::path::Path;

use chrono::TimeDelta;
use eframe::egui::Event;
use eframe::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use hanoi_core::progress::Progress;
use hanoi_core::protocol::built_in;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::random::Random;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::Window;
use super::importing::GERMAN_ROSTER;
use super::tablets::{start_on_tablet, window_for_tablets};
use crate::actions::examiners::NewPassphrase;
use crate::actions::export::{Selection, export_tables};
use crate::actions::participant_edits::{self, AnswerEdit, Edit, EditSource};
use crate::actions::protection::{self, ProtectionPlan};
use crate::actions::session_setup::SessionSetup;
use crate::actions::sessions::{self, NewSession};
use crate::actions::{Database, enrolment, participants, references, simulate, store_of, studies};
use crate::formats::export::Format;
use crate::formats::toml_files::load_study;
use crate::platform::wall_time;
use crate::research::assessment::ControlGroup;
use crate::research::simulation::{SimulatedSession, SimulationPlan, SimulationRequest};
use crate::research::study::{
    Administration, Age, Details, MISSED_REASON_FIELD, Participant, Study,
};
use crate::testing::{PASSPHRASE, Scratch, at_hour, set_details};
use crate::window::app::App;

const STUDY_FILE: &str = "
    name = 'Exercise (simulated)'
    groups = ['aerobic', 'stretch', 'rest']
    allocation = { block_sizes = [3, 6] }
    visits = [
        { name = 'pre', protocol = 'standard-a', day = 0 },
        { name = 'post', protocol = 'standard-b', day = 56 },
    ]";
/// Gives a participant who solves every problem, with detours and rule violations.
const SEED: u64 = 5;
/// Long enough for a disk to come to rest.
const ANIMATION_MS: i64 = 1000;

fn save_picture(window: &mut Window, file_name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    let draft = window.scratch.path(file_name);
    window.screenshot(&draft);
    // These files are committed, so they are compressed harder than a screenshot is.
    let picture = image::open(draft).unwrap().into_rgb8();
    let file = File::create(folder.join(file_name)).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
    picture.write_with_encoder(encoder).unwrap();
}

/// Opens at the results of a simulated session of the standard protocol.
fn window_with_results() -> Window {
    let scratch = Scratch::new();
    let request = SimulationRequest {
        participants: 1,
        visits: vec!["pre".into()],
        seed: Some(SEED),
        ..SimulationRequest::default()
    };
    let progress = Progress::default();
    simulate::run_at(&scratch.database(), &request, at_hour(10), &progress).unwrap();
    let mut window = Window::examiner(scratch);
    window.click("Sessions").click("Open SIM001, pre");
    window.until_shown("Is it unusual?");
    window
}

#[test]
#[ignore = "writes to docs/images"]
fn following_a_tablet() {
    let mut window = window_for_tablets(Scratch::new());
    let mut page = start_on_tablet(&mut window);
    page.press("AB");
    window.until_shown("Practice 1").wait(ANIMATION_MS);
    page.sync();
    save_picture(&mut window, "tablet.png");
}

/// A study with participants at every stage: finished, missed, overdue, due and not yet begun.
///
/// They are enrolled as real participants, because the grid leaves simulated ones out.
fn scratch_with_study() -> Scratch {
    let scratch = Scratch::new();
    let database = scratch.database();
    let design = load_study(&scratch.file("study.toml", STUDY_FILE)).unwrap();
    let study = studies::save(&database, None, &design).unwrap();

    let attend = |code, group, visits: &[&str], days_ago| {
        let participant = enrolment::enrol(&database, Some(study.id), code, Some(group)).unwrap();
        simulate_visits(&database, &study, &participant, visits, days_ago);
        participant
    };
    attend("SIM001", "stretch", &["pre", "post"], 60);
    attend("SIM002", "rest", &["pre", "post"], 53);
    attend("SIM003", "aerobic", &["pre", "post"], 39);
    let dropout = attend("SIM004", "rest", &["pre"], 88);
    mark_post_as_missed(&database, &dropout, "Moved away");
    attend("SIM005", "aerobic", &["pre"], 63);
    attend("SIM006", "stretch", &["pre"], 11);
    enrolment::enrol(&database, Some(study.id), "SIM007", None).unwrap();
    scratch
}

/// The dates count back from today, because the grid compares them with today's.
fn simulate_visits(
    database: &Database,
    study: &Study,
    participant: &Participant,
    visits: &[&str],
    days_since_last_visit: i64,
) {
    let request = SimulationRequest {
        visits: visits.iter().copied().map(String::from).collect(),
        ..SimulationRequest::default()
    };
    let last_visit_at = wall_time() - TimeDelta::days(days_since_last_visit);
    let plan = SimulationPlan::new(&request, &study.design, last_visit_at).unwrap();
    let played = plan.play_participant(0, &mut Random::new(SEED), &mut SolverCache::default());
    for session in played.unwrap() {
        store_session(database, participant, &session);
    }
}

fn store_session(database: &Database, participant: &Participant, session: &SimulatedSession<'_>) {
    let new = NewSession {
        participant,
        visit: session.visit,
        protocol: session.protocol,
        language: "en",
        setting: Administration::default(),
        seed: session.seed,
        started_at: session.started_at,
    };
    let info = sessions::add(database, &new).unwrap();
    store_of(database)
        .events()
        .append(info.id, &session.log)
        .unwrap();
}

fn mark_post_as_missed(database: &Database, participant: &Participant, reason: &str) {
    let mut edit = Edit::keeping(participant);
    edit.answers.push(AnswerEdit {
        seen: None,
        visit: "post".into(),
        field: MISSED_REASON_FIELD.into(),
        value: Some(reason.into()),
    });
    participant_edits::edit(database, &edit, EditSource::Form).unwrap();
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
fn a_tower_of_london_is_pictured_with_a_ball_lifted() {
    let mut window = Window::session("", &["GR/B/_ _/RB/G rules = 'london'"]);
    window.press_keys("_1").wait(ANIMATION_MS);
    save_picture(&mut window, "london.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_list_of_protocols_is_pictured_at_a_published_one() {
    let mut window = Window::examiner(Scratch::new());
    window
        .click("Compare the protocols…")
        .until_shown("alpha of .86");
    window
        .control(Role::Button, "Choose hanoi-children-13")
        .scroll_to_me();
    save_picture(&mut window, "protocol-list.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_childrens_instructions_are_pictured_in_hebrew() {
    let protocol = built_in("children").unwrap().unwrap();
    let mut setup = SessionSetup::new("P001", Some(protocol));
    setup.language = Some("he".into());
    let mut window = Window::for_setup(setup);
    // The third screen's example lifts an animal, is refused its move, and puts it back.
    window.press_keys("__");
    for _ in 0..35 {
        window.wait(100);
    }
    save_picture(&mut window, "hebrew.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_rule_about_sizes_is_pictured_being_taught() {
    let mut window = Window::session("teaching = true", &["AA CC practice = true", "A C"]);
    window.press_keys("__");
    for _ in 0..35 {
        window.wait(100);
    }
    save_picture(&mut window, "teaching.png");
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
    let mut window = Window::session("teaching = true", &["AAA CCC time_limit_s = 60", "A C"]);
    window
        .press_keys("____13")
        .wait(12_000)
        .call_examiner()
        .wait(1000);
    window.after(10, [Event::Text("Phone rang".into())]);
    save_picture(&mut window, "pause.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_new_session_page_is_pictured_ready_to_start() {
    // The picture shows the usual choice of a full screen, which `Window::examiner` does not make.
    let is_windowed = false;
    let mut window = Window::open(Scratch::new(), |creation, scratch, clock| {
        App::for_examiner(
            creation,
            scratch.database(),
            clock,
            None,
            is_windowed,
            crate::web::start_server,
        )
    });
    window.fill("Participant code", "P001");
    window.until_shown("P001 · visit1");
    save_picture(&mut window, "new-session.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_protocol_editor_is_pictured_on_a_problem_of_the_standard_protocol() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Protocols").click("Edit a copy…");
    window
        .click("    5. flat-9")
        .until_shown("Optimum: 9 moves");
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
    window.click("Studies").click("Open Exercise (simulated)");
    window.until_shown("Details of SIM001");
    save_picture(&mut window, "study.png");
}

/// Simulated controls, whose ages are dealt out in turn and so have nothing to do with their skill.
fn window_with_controls() -> Window {
    let scratch = Scratch::new();
    let database = scratch.database();
    let request = SimulationRequest {
        participants: 40,
        visits: vec!["pre".into()],
        groups: vec!["control".into()],
        seed: Some(SEED),
        ..SimulationRequest::default()
    };
    simulate::run_at(&database, &request, at_hour(10), &Progress::default()).unwrap();
    let controls = store_of(&database)
        .participants()
        .in_group("control")
        .unwrap();
    for (control, years) in controls.iter().zip(35..) {
        let on = at_hour(10).date_naive();
        let age = Some(Age::Stated { years, on });
        set_details(
            &database,
            control,
            Details {
                age,
                ..Details::default()
            },
        );
    }
    let group = ControlGroup {
        group: "control".into(),
        ..ControlGroup::default()
    };
    references::set_control_group(&database, &group).unwrap();
    Window::examiner(scratch)
}

#[test]
#[ignore = "writes to docs/images"]
fn how_deep_someone_plans_is_pictured_beside_controls() {
    let mut window = window_with_controls();
    window.click("Sessions").click("Open SIM040, pre");
    window.until_shown("Is it unusual?");
    window
        .harness
        .get_by_label_contains("A point with few moves")
        .scroll_to_me();
    save_picture(&mut window, "planning.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn local_norms_are_pictured_with_their_fit() {
    let mut window = window_with_controls();
    window.click("Settings").click("Local norms").click("Build");
    window.until_shown("Use them here");
    window.control(Role::Button, "Use them here").scroll_to_me();
    save_picture(&mut window, "norms.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn import() {
    let mut window = Window::examiner(Scratch::new());
    window.scratch.study("");
    window
        .click("Import")
        .drop_file("list.csv", GERMAN_ROSTER)
        .pick("Role of Proband", "Participant")
        .pick("Role of Geb.", "Birth date")
        .pick("Role of Stroop pre", "A new field")
        .pick("Role of Stroop post", "A new field")
        .pick("03/04 means", "3 April: day first");
    window.control(Role::ComboBox, "Role of Proband").focus();
    window.wait(0).wait(0).wait(0);
    // This takes the path of the temporary folder out of sight.
    window
        .wait(0)
        .control(Role::CheckBox, "Read row 8")
        .scroll_to_me();
    save_picture(&mut window, "import.png");
}

#[test]
#[ignore = "writes to docs/images"]
fn the_audit_trail_is_pictured_with_a_corrected_age() {
    let scratch = Scratch::new();
    let mut database = scratch.database();
    let plan = ProtectionPlan::new("Examiner A", &NewPassphrase::from_file(PASSPHRASE)).unwrap();
    protection::protect(&mut database, &plan).unwrap();
    let request = SimulationRequest {
        participants: 2,
        seed: Some(SEED),
        ..SimulationRequest::default()
    };
    let progress = Progress::default();
    simulate::run(&database, &request, &progress).unwrap();
    let mut person = participants::by_code(&database, None, "SIM001").unwrap();
    for years in [17, 71] {
        let on = wall_time().date_naive();
        let details = Details {
            age: Some(Age::Stated { years, on }),
            ..person.details.clone()
        };
        person = set_details(&database, &person, details);
    }
    let selection = Selection {
        include_simulated: true,
        ..Selection::default()
    };
    export_tables(
        &database,
        &scratch.path("out"),
        Format::Csv,
        &selection,
        &progress,
    )
    .unwrap();
    let mut window = Window::examiner_of(scratch, database);
    window.click("Audit trail").until_shown("Entries: ");
    save_picture(&mut window, "audit.png");
}
