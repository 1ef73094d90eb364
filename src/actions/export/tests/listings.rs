//! The lists of sessions, of assignments and of the audit trail.

use super::*;
use crate::actions::export::{BlindedGroups, save_allocations, save_audit_trail};
use crate::actions::{allocation, enrolment, sessions};

#[test]
fn sessions_are_listed_for_one_study_or_for_all() {
    let scratch = Scratch::new();
    scratch.study("");
    let session = store_played(&scratch, "AC", "P1", "pre", 9);
    assert_eq!(sessions::all(&scratch.database(), None).unwrap(), [session]);
    assert_eq!(
        sessions::all(&scratch.database(), Some("trial")).unwrap(),
        []
    );
}

#[test]
fn a_blinded_studys_assignments_are_listed_only_when_asked_for_and_the_trail_says_so() {
    let scratch = Scratch::new();
    let study =
        scratch.study("groups = ['a', 'b']; blinded = true; [allocation]; block_sizes = [2]");
    let database = scratch.database();
    let participant = enrolment::enrol(&database, Some(study.id), "P1", None).unwrap();
    allocation::allocate_group(&database, study.id, &participant, "site").unwrap();

    let hidden = scratch.path("hidden.csv");
    save_allocations(&database, &study, BlindedGroups::Hidden, &hidden).unwrap();
    let row = &read_rows(&hidden)[0];
    assert_eq!(row["assignment"], "");
    assert_eq!(row["reproduced"], "1");

    let shown = scratch.path("shown.csv");
    save_allocations(&database, &study, BlindedGroups::Shown, &shown).unwrap();
    let row = &read_rows(&shown)[0];
    assert_ne!(row["assignment"], "");
    assert_eq!(row["seed"], "");

    let trail = scratch.path("trail.csv");
    save_audit_trail(&database, &Default::default(), &trail).unwrap();
    let mut entries = read_rows(&trail);
    entries.retain(|entry| entry["change"].starts_with("Listed the allocations"));
    assert_eq!(entries.len(), 1);
}
