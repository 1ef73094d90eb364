//! Looking after a site's data and materials: backups, erasure, settings and edited protocols.

use std::path::Path;
use std::time::Duration;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use hanoi_core::protocol::Protocol;

use super::{STEP_MS, Window, mouse_down, mouse_up};
use crate::actions::backups::{self, BackupReason};
use crate::actions::{enrolment, preferences, protocols, references, sessions};
use crate::platform::Corner;
use crate::testing::{PRE_POST, Scratch, ScriptedSession, StoredGame};

fn store_session(scratch: &Scratch, code: &str) {
    let mut session = ScriptedSession::new("", &["A C"]);
    session.start().play("AC");
    session.store(&scratch.database(), code, "pre", 9);
}

/// P1 is in the backup, and P2 came after it.
fn with_backup_between_two_sessions() -> Scratch {
    let scratch = Scratch::new();
    store_session(&scratch, "P1");
    backups::back_up(&scratch.database(), BackupReason::Session).unwrap();
    store_session(&scratch, "P2");
    scratch
}

fn session_count(window: &Window) -> u32 {
    sessions::count(&window.scratch.database()).unwrap()
}

fn name_of_newest_backup(scratch: &Scratch) -> String {
    let backup = backups::latest(&scratch.path("hanoi.db")).unwrap();
    format!("Restore the backup of {}", backup.when())
}

#[track_caller]
pub(super) fn tick(window: &mut Window, label: &str) {
    window.control(Role::CheckBox, label).click_accesskit();
    window.wait(STEP_MS);
}

#[test]
fn a_backup_is_restored_from_settings_after_a_question() {
    let mut window = Window::examiner(with_backup_between_two_sessions());
    let backup = name_of_newest_backup(&window.scratch);
    window.click("Settings").click("Backups");
    window
        .click("Check every session")
        .until_shown("no fault. It holds 2");

    window.click(&backup).press_keys("!");
    assert!(!window.shows("Go back to this backup?"));
    window.click(&backup).click("Cancel");
    assert_eq!(session_count(&window), 2);

    window.click(&backup).click("Restore");
    window.until_shown("The file that it replaced is kept");
    assert_eq!(session_count(&window), 1);
}

#[test]
fn a_backup_on_request_goes_to_the_chosen_folder_and_is_listed() {
    let mut window = Window::examiner(Scratch::new());
    let folder = window.path_text("stick");
    window.click("Settings").click("Backups");
    window
        .fill("Another folder", &folder)
        .click("Use this folder");
    window
        .click("Back up now")
        .until_shown("Wrote and verified");
    window.until_shown("Restore the backup of");
    let backup = backups::latest(&window.scratch.path("hanoi.db")).unwrap();
    assert!(backup.path.iter().any(|part| part == "stick"));

    window.click("Keep them beside the database");
    assert!(!backups::location(&window.scratch.database()).is_chosen);
}

#[test]
fn an_erasure_takes_the_typed_code_and_offers_to_delete_the_backup() {
    const ERASE_BUTTON: &str = "Erase this participant…";
    const CODE_FIELD: &str = "Type their code to confirm";
    let mut window = Window::examiner(with_backup_between_two_sessions());
    window.click("Participants").click("Open P1");
    // The button moves when the sessions above it have loaded, so a pointer could miss it.
    window.until_shown(ERASE_BUTTON);
    window.control(Role::Button, ERASE_BUTTON).click_accesskit();
    window.until_shown(CODE_FIELD).wait(STEP_MS);

    window.fill(CODE_FIELD, "P2").click("Erase for good");
    assert_eq!(session_count(&window), 2);

    window.fill(CODE_FIELD, "P1").click("Erase for good");
    window.until_shown("after-session.db");
    window
        .click("Delete 1 backup")
        .until_shown("Deleted 1 backup");
    let left = backups::list(&window.scratch.path("hanoi.db"));
    assert_eq!(left.len(), 1);
    assert_eq!(left[0].reason, BackupReason::Erasure);
    window.click("Close").until_shown("Open P2");
    assert!(!window.shows("Open P1"));
}

/// The chosen backup folder is gone, and a file is in the way of the usual one.
fn block_backups(scratch: &Scratch) {
    let folder = scratch.path("stick");
    backups::choose_folder(&scratch.database(), Some(&folder)).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    scratch.file("hanoi.db-backups", "in the way");
}

#[test]
fn a_start_from_the_grid_gives_its_warnings_and_a_failed_backup_is_told() {
    let scratch = Scratch::new();
    let study = scratch.study(PRE_POST);
    enrolment::enrol(&scratch.database(), Some(study.id), "P1", None).unwrap();
    block_backups(&scratch);
    let mut window = Window::examiner(scratch);

    window.click("Studies").click("Open trial");
    window.click("Start pre for P1").until_shown("is not there");
    assert_eq!(session_count(&window), 0);

    window
        .click("Start the session")
        .until_shown("goal picture");
    window.call_examiner().click("Tired");
    window
        .click("End the session")
        .click("Yes, end the session");
    window.until_shown("The session is saved, but its backup failed");
    window.click("Dismiss");
    assert_eq!(session_count(&window), 1);
}

#[test]
fn a_control_group_is_used_with_its_age_band_and_removed() {
    let scratch = Scratch::new();
    let database = scratch.database();
    enrolment::enrol(&database, None, "C1", Some("control")).unwrap();
    let mut window = Window::examiner(scratch);
    window.click("Settings").click("Reference values");
    tick(&mut window, "Age within");
    window.click("Use it");
    window.until_shown("The group control, age within 10 years is in use");
    window.click("Remove").until_shown("Removed.");
    assert!(references::control_groups(&database).unwrap().is_empty());
}

#[test]
fn a_change_to_the_markers_is_stored_at_once() {
    let mut window = Window::examiner(Scratch::new());
    window.click("Settings").click("EEG markers");
    window.choose("Patch for a photodiode", "top left");
    let setup = preferences::marker_setup(&window.scratch.database()).unwrap();
    assert_eq!(setup.patch, Some(Corner::TopLeft));
}

fn editing_the_quick_protocol() -> Window {
    let mut window = Window::examiner(Scratch::new());
    window.click("Protocols").choose("Protocol", "quick");
    window.until_shown("About 2 minutes").click("Edit a copy…");
    window.until_shown("Optimum: 3 moves");
    window
}

/// The draft is checked on another thread, and cannot be saved until then.
fn wait_for_draft_check(window: &mut Window) {
    const MAX_TRIES: usize = 3000;
    for _ in 0..MAX_TRIES {
        let save = window.wait(0).control(Role::Button, "Save as…");
        if !save.accesskit_node().is_disabled() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("The draft never passed its check.");
}

fn save_draft(window: &mut Window) -> Protocol {
    let file = window.path_text("mine.toml");
    wait_for_draft_check(window);
    window.click("Save as…");
    window.fill("Save the protocol as", &file).click("Save");
    window.until_shown("Saved").click("Close");
    protocols::load(Path::new(&file)).unwrap()
}

#[test]
fn a_field_of_the_editor_keeps_the_focus_while_its_text_is_at_fault() {
    let mut window = editing_the_quick_protocol();
    window.control(Role::TextInput, "Routes").focus();
    window
        .wait(STEP_MS)
        .after(STEP_MS, [Event::Text("cyc".into())]);
    window.until_shown("is not a set of routes").wait(STEP_MS);
    window.after(STEP_MS, [Event::Text("lic".into())]);
    let routes = window.control(Role::TextInput, "Routes").value();
    assert_eq!(routes.as_deref(), Some("cyclic"));
}

#[test]
fn leaving_the_editor_asks_only_about_unsaved_changes() {
    let mut window = editing_the_quick_protocol();
    window.click("Later").click("← Protocols");
    window
        .until_shown("have not been saved")
        .click("Discard them");

    window.click("Edit a copy…").click("Remove");
    assert_eq!(save_draft(&mut window).entries().len(), 3);
    window.click("← Protocols").until_shown("Edit a copy…");
}

#[test]
fn a_limit_is_copied_to_the_other_scored_problems_and_not_to_practice() {
    let mut window = editing_the_quick_protocol();
    window.harness.get_by_label_contains("4. ").click();
    window.wait(STEP_MS);
    tick(&mut window, "Violation limit");
    window.click("Use these settings for every scored problem");
    for entry in save_draft(&mut window).entries() {
        assert_eq!(
            entry.limits.errors.is_some(),
            !entry.is_practice,
            "{}",
            entry.id
        );
    }
}

#[test]
fn a_box_that_is_ticked_and_unticked_leaves_no_fault_behind() {
    let mut window = editing_the_quick_protocol();
    tick(&mut window, "Only optimal solutions pass");
    window.until_shown("until_optimal");
    tick(&mut window, "Only optimal solutions pass");
    assert!(!save_draft(&mut window).text.contains("until_optimal"));
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    window.after(STEP_MS, [Event::PointerMoved(from), mouse_down(from)]);
    window.after(STEP_MS, [Event::PointerMoved(to)]);
    window.after(STEP_MS, [mouse_up(to)]);
}

#[test]
fn a_disk_is_dragged_from_under_another_and_added_disks_go_under_the_largest() {
    let mut window = editing_the_quick_protocol();
    let board = window.harness.get_by_label("Board of the start").rect();
    let bottom_of_first_peg = board.lerp_inside([0.15, 0.99]);
    drag(&mut window, bottom_of_first_peg, board.center());
    window.choose("Disks", "3");
    let saved = save_draft(&mut window);
    assert_eq!(
        saved.entries()[0].problem.describe(),
        "ABB to CCC on 3 pegs"
    );
}
