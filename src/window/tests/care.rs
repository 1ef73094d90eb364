use super::*;
use crate::store::Occasion;
use crate::testing::StoredGame;
use crate::testing::{PRE_POST, ScriptedSession};

fn with_two_people() -> Scratch {
    let scratch = Scratch::new();
    let store = scratch.database();
    ScriptedSession::new("", &["A C"])
        .start()
        .play("AC")
        .store(&store, "P1", "pre", 9);
    store.back_up(Occasion::Session).unwrap();
    ScriptedSession::new("", &["A C"])
        .start()
        .play("AC")
        .store(&store, "P2", "pre", 9);
    scratch
}

#[test]
fn a_backup_is_restored_from_settings_after_a_question() {
    let mut window = Window::examiner(with_two_people());
    let backup = format!(
        "Restore the backup of {}",
        window.scratch.database().shelf().latest().unwrap().when()
    );
    window
        .click("Settings")
        .click("Backups")
        .click("Check every session")
        .until_shown("no fault. It holds 2");
    window.click(&backup).press_keys("!");
    assert!(window.harness.query_by_label("Restore").is_none());
    assert_eq!(window.scratch.database().session_count().unwrap(), 2);
    window
        .click(&backup)
        .click("Restore")
        .until_shown("The file that it replaced is kept");
    assert_eq!(window.scratch.database().session_count().unwrap(), 1);
}

#[test]
fn an_erasure_takes_the_typed_code_and_names_the_backup() {
    let mut window = Window::examiner(with_two_people());
    window
        .click("Participants")
        .click("Open P1")
        .click("Erase this participant…");
    window
        .fill("Type their code to confirm", "P2")
        .click("Erase for good");
    assert_eq!(window.scratch.database().session_count().unwrap(), 2);
    window
        .fill("Type their code to confirm", "P1")
        .click("Erase for good")
        .until_shown("after-session.db");
    window.click("Close").until_shown("Open P2");
    assert!(window.harness.query_by_label("Open P1").is_none());
}

#[test]
fn a_start_from_the_grid_gives_its_warnings_and_a_failed_backup_is_told() {
    let scratch = Scratch::new();
    let (store, study) = (scratch.database(), scratch.study(PRE_POST));
    store.enrol(Some(study.id), "P1", None).unwrap();
    store.shelf().choose(Some(&scratch.path("stick"))).unwrap();
    std::fs::remove_dir_all(scratch.path("stick")).unwrap();
    scratch.file("hanoi.db-backups", "in the way");
    let mut window = Window::examiner(scratch);
    window
        .click("Studies")
        .click("Open trial")
        .click("Start pre for P1")
        .until_shown("is not there");
    assert_eq!(store.session_count().unwrap(), 0);
    window
        .click("Start the session")
        .until_shown("How to play")
        .call_examiner();
    window
        .click("Tired")
        .click("End the session")
        .click("Yes, end the session");
    window
        .until_shown("The session is saved, but its backup failed")
        .click("Dismiss");
    assert_eq!(store.session_count().unwrap(), 1);
}
