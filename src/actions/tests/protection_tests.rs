//! Encrypting a database and its backups, and moving data between protected ones.

use super::*;
use crate::actions::examiners::NewPassphrase;
use crate::actions::protection::{self, ProtectionPlan};
use crate::actions::{audit, erasure, merge, restore, sessions, unlocking};
use crate::testing::{PASSPHRASE, assert_says, protect, unlock};

const CODE: &str = "SECRET-CODE";

/// The names of the files in and under the folder that have the code in plain text.
fn readable_files(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        if path.is_dir() {
            found.extend(readable_files(&path));
        } else if String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).contains(CODE) {
            found.push(name);
        }
    }
    found
}

/// A protected database with one session.
fn protected(scratch: &Scratch, code: &str) -> Database {
    let mut database = scratch.database();
    give_session(&database, code);
    protect(&mut database);
    database
}

fn merge_from(database: &Database, other: Access) -> Result<String> {
    merge::merge(
        database,
        &[other],
        &Default::default(),
        &Progress::default(),
    )
}

#[test]
fn the_database_and_its_backups_are_encrypted_and_other_copies_are_listed_for_deletion() {
    let scratch = Scratch::new();
    let mut database = scratch.database();
    let session = give_session(&database, CODE);
    let log = database.store().events().of(&session).unwrap();
    let backup = back_up(&database);
    backups::copy_to(&database, &scratch.path("mine.db")).unwrap();

    protect(&mut database);
    let message = protection::encrypt_backups(&database, &Progress::default()).unwrap();
    assert_says(&message, "1 earlier backup was encrypted");
    assert_eq!(
        protection::plain_copies(&database),
        [scratch.path("mine.db")]
    );
    give_session(&database, CODE);
    back_up(&database);
    assert_eq!(readable_files(&scratch.path("")), ["mine.db"]);
    protection::delete_plain_copies(&database).unwrap();
    assert!(readable_files(&scratch.path("")).is_empty());

    assert_eq!(database.store().events().of(&session).unwrap(), log);
    assert_says(&check(&database).unwrap(), "2 sessions");
    let backup = database::open(&unlock(&backup, PASSPHRASE).unwrap()).unwrap();
    assert_eq!(codes(&backup), [CODE]);
}

#[test]
fn a_backup_whose_disk_was_away_is_encrypted_with_the_next_one() {
    let scratch = Scratch::new();
    let mut database = scratch.database();
    give_session(&database, CODE);
    fs::create_dir(scratch.path("stick")).unwrap();
    backups::choose_folder(&database, Some(&scratch.path("stick"))).unwrap();
    back_up(&database);
    fs::rename(scratch.path("stick"), scratch.path("away")).unwrap();

    protect(&mut database);
    let message = protection::encrypt_backups(&database, &Progress::default()).unwrap();
    assert_says(&message, "could not be reached");
    fs::rename(scratch.path("away"), scratch.path("stick")).unwrap();
    assert_eq!(readable_files(&scratch.path("stick")).len(), 1);
    back_up(&database);
    assert!(readable_files(&scratch.path("")).is_empty());
}

#[test]
fn a_database_that_is_open_elsewhere_is_left_plain_and_usable() {
    let scratch = Scratch::new();
    let mut database = scratch.database();
    give_session(&database, "P1");
    let other_window = scratch.database();
    let plan = ProtectionPlan::new("first", &NewPassphrase::from_file(PASSPHRASE)).unwrap();

    let message = refusal(protection::protect(&mut database, &plan));
    assert_says(&message, "in use elsewhere");
    assert_says(&message, "whole, and not protected");
    give_session(&other_window, "P2");
    give_session(&database, "P3");
    assert_eq!(sessions::count(&scratch.database()), Ok(3));
}

#[test]
fn protection_is_offered_once() {
    let scratch = Scratch::new();
    assert_eq!(protection::take_offer(&scratch.database()), Ok(true));
    assert_eq!(protection::take_offer(&scratch.database()), Ok(false));
}

#[test]
fn a_merge_needs_the_passphrase_of_another_site_and_leaves_nothing_readable() {
    let site = Scratch::new();
    drop(protected(&site, CODE));
    let pool = Scratch::new();
    let database = protected(&pool, "P2");
    let ours = Access::to(&database);
    let theirs = |typed| unlocking::unlock_other(&ours, &site.path("hanoi.db"), typed);

    let message = refusal(merge_from(&database, theirs("").unwrap()));
    assert_says(&message, "Give a passphrase of its own");
    assert_says(&refusal(theirs("not their words")), "Wrong passphrase");
    merge_from(&database, theirs(PASSPHRASE).unwrap()).unwrap();
    assert_says(&check(&database).unwrap(), "2 sessions");
    assert!(readable_files(&pool.path("")).is_empty());
    assert!(readable_files(&site.path("")).is_empty());
}

#[test]
fn restoring_a_plain_backup_keeps_the_protection() {
    let old_laptop = Scratch::new();
    give_session(&old_laptop.database(), CODE);
    let scratch = Scratch::new();
    let mut database = protected(&scratch, "P2");

    restore::restore_open(&mut database, &old_laptop.access()).unwrap();
    assert_eq!(codes(&database), [CODE]);
    assert!(readable_files(&scratch.path("")).is_empty());
    check(&database).unwrap();
}

#[test]
fn a_protected_backup_restored_on_a_new_laptop_brings_its_protection() {
    let lost_laptop = Scratch::new();
    let backup = back_up(&protected(&lost_laptop, CODE));
    let scratch = Scratch::new();
    let mut database = scratch.database();

    let backup = unlock(&backup, PASSPHRASE).unwrap();
    let message = restore::restore_open(&mut database, &backup).unwrap();
    assert_says(&message, "its passphrases now open this database");
    assert!(readable_files(&scratch.path("")).is_empty());
    let access = unlock(&scratch.path("hanoi.db"), PASSPHRASE).unwrap();
    assert_eq!(codes(&database::open(&access).unwrap()), [CODE]);
}

#[test]
fn a_protected_database_that_is_damaged_or_gone_is_restored_with_the_usual_passphrase() {
    let scratch = Scratch::new();
    let path = scratch.path("hanoi.db");
    let backup = back_up(&protected(&scratch, CODE));
    let harms: [fn(&Path); 2] = [
        |path| fs::write(path, [7; 8192]).unwrap(),
        |path| fs::remove_file(path).unwrap(),
    ];
    for harm in harms {
        harm(&path);
        assert_says(&refusal(database::open(&scratch.access())), "is protected");
        let ours = unlock(&path, PASSPHRASE).unwrap();
        restore::restore(
            &ours,
            &unlocking::without_passphrase(&ours, &backup).unwrap(),
        )
        .unwrap();
        assert_eq!(codes(&database::open(&ours).unwrap()), [CODE]);
        assert!(readable_files(&scratch.path("")).is_empty());
    }
}

#[test]
fn an_erasure_looks_inside_encrypted_backups_and_can_delete_those_that_hold_them() {
    let scratch = Scratch::new();
    let database = protected(&scratch, "P2");
    let before = back_up(&database);
    let leaver = give_session(&database, CODE).participant;
    let after = back_up(&database);

    let erased = erasure::erase(&database, &leaver, CODE).unwrap();
    assert_eq!(erased.deletable_backups, std::slice::from_ref(&after));
    let message = erasure::delete_backups(&database, &erased)
        .unwrap()
        .to_string();
    assert_says(&message, "Deleted 1 backup.\nNo backup in");
    assert!(before.exists());
    assert!(!after.exists());
    assert!(!unlocking::is_protected(&after), "its key file is left");
    let last_entry = audit::trail(&database).unwrap().pop().unwrap();
    assert_eq!(last_entry.change, "Deleted 1 backup");
    check(&database).unwrap();
}

#[test]
fn plain_copies_that_are_another_computers_or_have_more_data_are_listed_and_kept() {
    let scratch = Scratch::new();
    let original = database::open(&Access::plain(scratch.path("old/hanoi.db"))).unwrap();
    give_session(&original, CODE);
    backups::choose_folder(&original, Some(&scratch.path("stick"))).unwrap();
    let on_stick = back_up(&original);
    drop(original);
    for name in ["hanoi.db", "hanoi.db-backups.json"] {
        fs::copy(scratch.path("old").join(name), scratch.path(name)).unwrap();
    }
    let mut database = scratch.database();
    let in_use = scratch.path("second.db");
    backups::copy_to(&database, &in_use).unwrap();
    give_session(&database::open(&Access::plain(&in_use)).unwrap(), "P2");

    protect(&mut database);
    let message = protection::delete_plain_copies(&database).unwrap();
    assert_says(&message, "delete them yourself");
    assert_eq!(protection::plain_copies(&database), [in_use, on_stick]);
}

#[test]
fn a_database_without_its_key_file_is_not_taken_for_damaged_by_a_restore() {
    let scratch = Scratch::new();
    let backup = back_up(&protected(&scratch, CODE));
    fs::remove_file(scratch.path("hanoi.db-keys")).unwrap();

    let backup = unlock(&backup, PASSPHRASE).unwrap();
    let message = restore::restore(&scratch.access(), &backup)
        .unwrap()
        .message;
    assert_says(&message, "_replaced.db");
    assert_says(&message, "Check its examiners: first.");
    assert!(unlock(&scratch.path("hanoi.db"), PASSPHRASE).is_ok());
}
