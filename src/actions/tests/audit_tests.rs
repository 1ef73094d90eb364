//! What an audit entry holds, and the chain that shows when one has been altered.

use super::*;
use crate::actions::audit::{self, AuditEntry, AuditFilter, AuditKind};
use crate::actions::merge::{MergeRules, SameCode, merge};
use crate::actions::participant_entry::{self, ParticipantEntry};
use crate::actions::{preferences, studies};
use crate::testing::audited_changes;
use crate::testing::{assert_says, restore};

fn add(database: &Database, study: Option<&Study>, code: &str) -> Participant {
    let entry = ParticipantEntry {
        code: code.into(),
        age: "71".into(),
        group: "patients".into(),
        ..ParticipantEntry::default()
    };
    participant_entry::save_new(database, study.map(|study| study.id), &entry).unwrap()
}

fn change(database: &Database, participant: &Participant, age: &str, group: &str) {
    let record = participant_entry::load_record(database, participant.id).unwrap();
    let entry = ParticipantEntry {
        code: participant.code.clone(),
        age: age.into(),
        group: group.into(),
        details: record.participant.details.clone(),
        ..ParticipantEntry::default()
    };
    participant_entry::save_changes(database, &record, &entry).unwrap();
}

fn last_entry(database: &Database) -> AuditEntry {
    audit::trail(database).unwrap().pop().unwrap()
}

/// Runs the statement past the guards, and puts them back, as someone with a tool could.
fn tamper(database: &Database, statement: &str) {
    let config = rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER;
    let connection = database.store().connection();
    connection.set_db_config(config, false).unwrap();
    run_sql(database, statement);
    connection.set_db_config(config, true).unwrap();
}

#[test]
fn a_changed_age_leaves_the_age_before() {
    let database = database::in_memory().unwrap();
    change(&database, &add(&database, None, "P1"), "17", "patients");
    let entry = last_entry(&database);
    assert_eq!(entry.change, "Changed the age of \"P1\"");
    assert!(entry.before.starts_with("age: 71 on "), "{}", entry.before);
}

#[test]
fn an_earlier_group_is_hidden_while_the_study_is_blinded() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let study = scratch.study("groups = ['patients', 'controls']");
    change(
        &database,
        &add(&database, Some(&study), "P1"),
        "71",
        "controls",
    );
    assert_eq!(last_entry(&database).before, "patients");

    let mut design = study.design.clone();
    design.is_blinded = true;
    studies::save(&database, Some(study.id), &design).unwrap();
    let mut trail = audit::trail(&database).unwrap();
    trail.retain(|entry| entry.participants[0].is_some());
    let shown = format!("{trail:?}");
    assert!(
        !shown.contains("patients") && !shown.contains("controls"),
        "{shown}"
    );
}

#[test]
fn the_check_finds_each_way_of_altering_the_trail() {
    let new_entry = "INSERT INTO audit (uid, made_at, account, change, reason) \
                     VALUES ('x', '2026-01-01T00:00:00+00:00', '', 'Made up', '')";
    for (statement, words) in [
        (
            "UPDATE audit SET value_before = 'age: 17' WHERE id = 2",
            "has been changed",
        ),
        (
            "UPDATE audit SET account = 'someone else' WHERE id = 1",
            "has been changed",
        ),
        (
            "UPDATE audit SET participant_id = NULL WHERE id = 1",
            "has been changed",
        ),
        ("DELETE FROM audit WHERE id = 2", "has lost 1"),
        (
            "DELETE FROM audit WHERE id = 2; DELETE FROM audit_chain WHERE audit_id = 2",
            "chain",
        ),
        (new_entry, "added"),
    ] {
        let database = database::in_memory().unwrap();
        change(&database, &add(&database, None, "P1"), "17", "patients");
        add(&database, None, "P2");
        assert_says(&check(&database).unwrap(), "fits its chain");
        tamper(&database, statement);
        assert_says(&refusal(check(&database)), words);
    }
}

#[test]
fn an_erasure_takes_their_entries_and_leaves_the_chain_whole_and_its_earlier_hashes_as_they_were() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let leaver = add(&database, None, "LEAVER");
    change(&database, &leaver, "17", "patients");
    add(&database, None, "P2");
    let kept = last_entry(&database);

    erase(&database, &leaver).unwrap();
    let trail = audit::trail(&database).unwrap();
    assert_eq!(trail.len(), 2);
    assert_eq!(trail[0], kept);
    check(&database).unwrap();
}

#[test]
fn an_erasure_does_not_make_an_altered_entry_look_sound() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let leaver = add(&database, None, "LEAVER");
    add(&database, None, "P2");
    tamper(
        &database,
        "UPDATE audit SET account = 'someone else' WHERE id = 2",
    );
    erase(&database, &leaver).unwrap();
    assert_says(&refusal(check(&database)), "has been changed");
}

#[test]
fn a_restore_keeps_the_record_of_what_was_done_since_the_backup() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let participant = add(&database, None, "P1");
    let backup = back_up(&database);
    change(&database, &participant, "17", "patients");
    preferences::set_idle_minutes(&database, 5).unwrap();
    let before = audited_changes(&database);

    restore(&scratch.path("hanoi.db"), &backup).unwrap();
    let after = audited_changes(&database);
    assert_eq!(after[..before.len()], before);
    assert_says(&after[before.len()], "Restored the database");
    check(&database).unwrap();
}

#[test]
fn a_merge_brings_the_entries_about_data_once_and_warns_if_it_was_altered() {
    let site = Scratch::new();
    let theirs = site.database();
    change(&theirs, &add(&theirs, None, "P1"), "17", "patients");
    preferences::set_idle_minutes(&theirs, 5).unwrap();
    let pool = Scratch::new();
    let database = pool.database();
    for _ in 0..2 {
        merge_files(&database, &[&site.path("hanoi.db")]);
    }
    let trail = audit::trail(&database).unwrap();
    let kinds: Vec<&str> = trail.iter().map(|entry| entry.kind.name()).collect();
    assert_eq!(kinds, ["record", "record", "data-in"]);
    assert_says(&trail[1].before, "age: 71");
    check(&database).unwrap();

    tamper(&theirs, "UPDATE audit SET value_before = ''");
    assert_says(
        &merge_files(&database, &[&site.path("hanoi.db")]),
        "audit trail",
    );
}

#[test]
fn a_filter_needs_its_kind_its_days_and_every_word() {
    let database = database::in_memory().unwrap();
    change(&database, &add(&database, None, "P1"), "17", "patients");
    let entry = last_entry(&database);
    let today = &entry.stamp.made_at[..10];
    for (kind, words, from, to, passes) in [
        (None, "p1 AGE 71", today, today, true),
        (
            Some(AuditKind::Record),
            entry.chain_sha256.as_str(),
            "",
            "",
            true,
        ),
        (Some(AuditKind::DataOut), "", "", "", false),
        (None, "p1 sex", "", "", false),
        (None, "", "", "2020-01-01", false),
    ] {
        let mut filter = AuditFilter {
            kind,
            words: words.into(),
            ..AuditFilter::default()
        };
        filter.set_typed_days(from, to).unwrap();
        assert_eq!(filter.passes(&entry), passes, "{words}");
    }
}

#[test]
fn a_merged_entry_says_so_and_whom_it_is_about_here() {
    let site = Scratch::new();
    change(
        &site.database(),
        &add(&site.database(), None, "P1"),
        "17",
        "patients",
    );
    let pool = Scratch::new();
    let database = pool.database();
    add(&database, None, "P1");
    let rules = MergeRules {
        same_code: SameCode::Prefix("B-".into()),
        differences: None,
    };
    merge(&database, &[site.access()], &rules, &Progress::default()).unwrap();

    let trail = audit::trail(&database).unwrap();
    let entry_with = |before| {
        trail
            .iter()
            .find(|entry| entry.before.starts_with(before))
            .unwrap()
    };
    let edit = entry_with("age: 71");
    assert_eq!(
        (edit.stamp.is_merged, edit.present_code.as_str()),
        (true, "B-P1")
    );
    assert_eq!(entry_with("P1").change, "Gave \"B-P1\" a prefix in a merge");
}

#[test]
fn a_restore_over_an_altered_trail_says_what_it_left_out() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let backup = back_up(&database);
    add(&database, None, "P1");
    tamper(&database, "UPDATE audit SET account = 'someone else'");
    let message = restore(&scratch.path("hanoi.db"), &backup).unwrap();
    assert_says(&message, "was altered");
    assert_says(&audited_changes(&database)[0], "was altered");
}

#[test]
fn a_copy_is_made_even_if_the_databases_disk_has_no_room_for_its_entry() {
    let scratch = Scratch::new();
    let database = scratch.database();
    run_sql(&database, "PRAGMA max_page_count = 1");
    let change = audit::Change::new(AuditKind::DataOut, "Saved a copy of the database");
    while audit::record(&database, &change).is_ok() {}
    let entry_count = audited_changes(&database).len();

    backups::copy_to(&database, &scratch.path("rescued.db")).unwrap();
    assert!(scratch.path("rescued.db").exists());
    assert_eq!(audited_changes(&database).len(), entry_count);
}
