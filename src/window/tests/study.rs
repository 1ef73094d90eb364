//! Setting a study up, running it from its grid, and keeping its groups blinded.

use eframe::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::{STEP_MS, Window};
use crate::actions::export::Selection;
use crate::actions::{enrolment, erasure, preferences, sessions, studies};
use crate::platform::MarkerSetup;
use crate::research::study::Study;
use crate::testing::{PRE_POST, Rows, Scratch, ScriptedSession, StoredGame, column, read_rows};

const BLINDED: &str = "blinded = true;groups = ['verum', 'sham']";

fn solved_game() -> ScriptedSession {
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start().play("AC");
    game
}

/// Enrols P1, who has completed both visits.
fn add_finished_participant(scratch: &Scratch, study: &Study, group: Option<&str>) {
    let database = scratch.database();
    let participant = enrolment::enrol(&database, Some(study.id), "P1", group).unwrap();
    solved_game().store_for(&database, &participant, "pre", 9);
    solved_game().store_for(&database, &participant, "post", 10);
}

/// Opens the page of a study with two visits and these further lines, in which P1 is enrolled.
pub(super) fn window_at_study(more_lines: &str) -> Window {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};{more_lines}"));
    enrolment::enrol(&scratch.database(), Some(study.id), "P1", None).unwrap();
    let mut window = Window::examiner(scratch);
    window.click("Studies").click("Open trial");
    window.until_shown("Details of P1");
    window
}

pub(super) fn toggle(window: &mut Window, checkbox: &str) {
    window.control(Role::CheckBox, checkbox).click();
    window.wait(STEP_MS);
}

fn exported(window: &Window, table: &str) -> Rows {
    window.scratch.exported(table, &Selection::default())
}

/// Looks at every name and value that a screen reader could find.
#[track_caller]
fn assert_no_group_is_shown(window: &Window, place: &str) {
    let everything = format!("{:?}", window.harness.root());
    assert!(everything.contains("Studies"), "{place}");
    for group in ["verum", "sham"] {
        assert!(!everything.contains(group), "{place}");
    }
}

fn set_up_randomised_trial(window: &mut Window) {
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
}

fn import_roster(window: &mut Window) {
    let text = "id,dob\n007,03/04/1960\n008,\n";
    let roster = window.scratch.file("roster.csv", text);
    window
        .click("Import a roster…")
        .fill("Roster", &roster.to_string_lossy())
        .until_shown("day-first or month-first?");
    window
        .choose("03/04 means", "3 April: day first")
        .click("See the preview")
        .until_shown("Born 3 Apr 1960")
        .click("Import the roster")
        .until_shown("Added 2 participants");
}

#[test]
fn a_trial_goes_from_a_template_and_a_roster_to_the_right_session_in_one_click() {
    let mut window = Window::examiner(Scratch::new());
    set_up_randomised_trial(&mut window);
    import_roster(&mut window);
    window
        .click("Studies")
        .click("008, pre: Due")
        .fill("Stroop score", "41,5")
        .fill("If it was missed, why", "ill")
        .click("Save")
        .until_shown("008, pre: Missed. ill");
    window
        .click("Start pre for 007")
        .until_shown("goal picture")
        .call_examiner()
        .click("Tired")
        .click("End the session")
        .click("Yes, end the session")
        .until_shown("007, pre: Broken off. Ended by the examiner: Tired");

    let wide = exported(&window, "participants_wide");
    assert_eq!(column(&wide, "pre_stroop_score"), ["", "41.5"]);
    assert_eq!(column(&wide, "pre_missed"), ["0", "1"]);
    let tested = &wide[0];
    let absent = &wide[1];
    assert!(!tested["group"].is_empty());
    assert!(absent["group"].is_empty());
    let first_form = &tested["pre_protocol"];
    assert!(tested["form_order"].starts_with(&format!("{first_form} > standard-")));
}

#[test]
fn no_page_shows_the_groups_of_a_blinded_study() {
    let scratch = Scratch::new();
    let study = scratch.study(&format!("{PRE_POST};{BLINDED}"));
    add_finished_participant(&scratch, &study, Some("verum"));
    let mut window = Window::examiner(scratch);
    let steps = [
        ("Studies", "Open trial"),
        ("Open trial", "Details of P1"),
        ("Details of P1", "Study group"),
        ("Cancel", "Results"),
        ("P1, pre: Done 1 Mar 2026", "Give this visit again"),
        ("Cancel", "Results"),
        ("Results", "everyone"),
        ("Learning", "Gains between sessions"),
        ("Allocation", "draws neither groups"),
        ("Audit trail", "Set up the study"),
        ("Participants", "Open P1"),
        ("Open P1", "Give a session"),
        ("Give a session", "The study sets it"),
        ("Sessions", "Open P1, pre"),
        ("Open P1, pre", "Is it unusual?"),
    ];
    for (button, text_when_loaded) in steps {
        window.click(button).until_shown(text_when_loaded);
        assert_no_group_is_shown(&window, button);
    }
}

#[test]
fn a_blinded_allocation_is_saved_with_its_groups_only_when_asked_each_time() {
    let mut window = window_at_study(&format!("{BLINDED};allocation = {{ block_sizes = [2] }}"));
    window.click("Allocate P1").until_shown("hidden");
    assert_no_group_is_shown(&window, "the grid");
    window
        .click("Allocation")
        .until_shown("Drew 1 assignment again");

    for (name, has_groups) in [("unblinded.csv", true), ("blinded.csv", false)] {
        window.click("Save the list…");
        if has_groups {
            toggle(&mut window, "Include the groups; the audit trail notes it");
        }
        let path = window.path_text(name);
        window
            .fill("Save the assignments as", &path)
            .click("Save")
            .until_shown("Saved ")
            .click("Close");
        assert_no_group_is_shown(&window, name);
        let rows = read_rows(path.as_ref());
        assert_eq!(!rows[0]["assignment"].is_empty(), has_groups, "{name}");
    }
    window
        .click("Audit trail")
        .until_shown("Listed the allocations of the blinded study");
    assert_no_group_is_shown(&window, "the audit trail");
}

#[test]
fn a_study_file_that_would_lift_the_blind_is_warned_of_before_it_is_saved() {
    let mut window = window_at_study(BLINDED);
    let text = format!("name = 'trial'\ngroups = ['verum', 'sham']\n{PRE_POST}");
    let file = window.scratch.file("unblinded.toml", &text);
    let label = "Or from a study file that another computer saved";
    window
        .click("← All")
        .fill(label, &file.to_string_lossy())
        .until_shown("Saving will unblind this study");
    toggle(&mut window, "Blinded: show nobody's group");
    assert!(!window.shows("Saving will unblind this study"));
}

#[test]
fn an_allocation_that_is_refused_says_why() {
    let mut window = window_at_study(
        "groups = ['a', 'b'];allocation = { block_sizes = [2], stratify_by = ['sex'] }",
    );
    window
        .click("Allocate P1")
        .until_shown("cannot be allocated without their sex")
        .click("Dismiss");
    assert!(!window.shows("cannot be allocated"));
}

#[test]
fn a_visit_whose_field_is_refused_stays_open_and_does_not_start() {
    let mut window = window_at_study("fields = [{ name = 'x', per = 'visit', kind = 'number' }]");
    window
        .click("P1, pre: Due")
        .fill("x", "many")
        .click("Start this visit")
        .until_shown("will not do for x");
    assert_eq!(sessions::count(&window.scratch.database()), Ok(0));
}

#[test]
fn changes_to_a_design_are_discarded_only_after_a_question() {
    let mut window = window_at_study("");
    window
        .click("Design…")
        .fill("Name of the study", "renamed")
        .click("Cancel")
        .click("Keep editing")
        .click("Cancel")
        .click("Discard the changes")
        .until_shown("Details of P1");
    assert!(studies::by_name(&window.scratch.database(), "trial").is_ok());
}

#[test]
fn a_misfiled_session_is_moved_with_a_reason() {
    let scratch = Scratch::new();
    solved_game().store(&scratch.database(), "P1", "pre", 9);
    enrolment::enrol(&scratch.database(), None, "P2", None).unwrap();
    let mut window = Window::examiner(scratch);
    window
        .click("Sessions")
        .click("Open P1, pre")
        .click("Mark or move…");
    let choice = "Move it to another participant or visit";
    window.harness.get_by_label(choice).click();
    window
        .wait(STEP_MS)
        .fill("Participant", "P3")
        .fill("Reason", "wrong code")
        .click("Apply")
        .until_shown("There is no participant \"P3\"");
    window
        .fill("Participant", "P2")
        .click("Apply")
        .click("Mark or move…")
        .until_shown("to \"P2\", visit \"pre\": wrong code");
    let sessions = exported(&window, "sessions");
    assert_eq!(column(&sessions, "participant"), ["P2"]);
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
    assert!(!window.shows("No problem here comes back"));
    assert!(!window.shows("No session here repeats"));
}

#[test]
fn the_real_results_come_back_when_the_simulated_participants_have_been_erased() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let study = scratch.study(PRE_POST);
    add_finished_participant(&scratch, &study, None);
    let simulated = enrolment::add_simulated(&database, Some(study.id), "SIM001").unwrap();
    let mut window = Window::examiner(scratch);
    window.click("Studies").click("Open trial").click("Results");
    toggle(&mut window, "Show the simulated participants instead");
    window.until_shown("No visit is complete yet");

    erasure::erase(&database, &simulated, "SIM001").unwrap();
    window.click("Studies").until_shown("everyone");
}

#[test]
fn a_missing_trigger_box_is_reported_before_anything_is_stored() {
    let mut window = Window::examiner(Scratch::new());
    let markers = MarkerSetup {
        serial_port: Some(window.path_text("no-such-port")),
        ..MarkerSetup::default()
    };
    let database = window.scratch.database();
    preferences::set_marker_setup(&database, &markers).unwrap();
    window
        .fill("Participant code", "P1")
        .until_shown("P1 · visit1")
        .click("Start session")
        .until_shown("the trigger box cannot be opened");
    assert_eq!(sessions::count(&database), Ok(0));
}

#[test]
fn a_later_visit_of_someone_without_a_group_starts_only_after_a_deliberate_override() {
    let scratch = Scratch::new();
    scratch.study(&format!(
        "{PRE_POST};groups = ['a', 'b'];allocation = {{ block_sizes = [2] }}"
    ));
    let mut window = Window::examiner(scratch);
    window
        .choose("Study", "trial")
        .fill("Participant code", "P1")
        .choose("Visit", "post");
    window
        .until_shown("is not the first visit")
        .click("Start session");
    assert_eq!(sessions::count(&window.scratch.database()), Ok(0));

    toggle(&mut window, "Allocate here anyway");
    window.click("Start session");
    assert_ne!(exported(&window, "sessions")[0]["group"], "");
}
