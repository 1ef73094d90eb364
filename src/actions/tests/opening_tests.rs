//! Opening a file that is foreign, newer, older or badly placed.

use std::fs;

use super::{check, create_sqlite_file, refusal_to_open, run_sql};
use crate::actions::Access;
use crate::actions::backups::{self, BackupReason};
use crate::actions::database;
use crate::testing::{Scratch, assert_says, refusal};

#[test]
fn a_file_that_is_not_ours_is_refused_untouched() {
    let scratch = Scratch::new();
    let notes = scratch.file(
        "notes.db",
        "These are someone's notes, and not a database at all.",
    );
    assert_says(&refusal_to_open(&notes), "not a Hanoi Lab database");

    let other = scratch.path("other.db");
    create_sqlite_file(&other, "CREATE TABLE recipes (name)");
    assert_says(&refusal_to_open(&other), "another program");

    run_sql(&scratch.database(), "PRAGMA user_version = 999");
    assert_says(
        &refusal_to_open(&scratch.path("hanoi.db")),
        "newer Hanoi Lab",
    );
}

#[test]
fn a_refused_file_does_not_take_in_its_left_over_write_ahead_log() {
    let scratch = Scratch::new();
    let database = scratch.database();
    run_sql(&database, "PRAGMA user_version = 999");
    database.store().skip_checkpoint_on_close().unwrap();
    drop(database);
    assert_says(
        &refusal_to_open(&scratch.path("hanoi.db")),
        "newer Hanoi Lab",
    );
}

#[test]
fn an_upgrade_waits_for_its_backup() {
    let scratch = Scratch::new();
    let path = scratch.path("hanoi.db");
    let first_schema = include_str!("../../../migrations/001_sessions.sql");
    let contents = "PRAGMA application_id = 0x48414e4f; PRAGMA user_version = 1; \
        INSERT INTO participants (code, code_key, simulated) VALUES ('P1', 'p1', 0)";
    create_sqlite_file(&path, &format!("{first_schema}{contents}"));

    let obstacle = scratch.file("hanoi.db-backups", "");
    let before = fs::read(&path).unwrap();
    assert_says(
        &refusal(database::open(&Access::plain(&path))),
        "is backed up first",
    );
    assert_eq!(fs::read(&path).unwrap(), before);

    fs::remove_file(obstacle).unwrap();
    assert_says(&check(&scratch.database()).unwrap(), "1 participant");
    let backups = backups::list(&path);
    assert_eq!(backups.len(), 1);
    assert_eq!(backups[0].reason, BackupReason::Upgrade);
    let backup = rusqlite::Connection::open(&backups[0].path).unwrap();
    let version = backup.query_one("PRAGMA user_version", [], |row| row.get(0));
    assert_eq!(version, Ok(1));
}

#[test]
fn a_database_in_a_synced_folder_gets_a_warning() {
    let scratch = Scratch::new();
    let synced =
        database::open(&Access::plain(scratch.path("OneDrive - Clinic/hanoi.db"))).unwrap();
    assert_says(&database::location_warning(&synced).unwrap(), "synced");
    let local = database::open(&Access::plain(scratch.path("local/dropbox-study.db"))).unwrap();
    assert_eq!(database::location_warning(&local), None);
}
