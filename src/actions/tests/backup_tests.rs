//! Making backups, keeping them, and going back to one.

use std::fs;
use std::path::{Path, PathBuf};

use super::{
    back_up, check, codes, create_sqlite_file, give_session, merge_files, refusal_to_open,
    session_in_mid_trial,
};
use crate::actions::Access;
use crate::actions::backups::{self, BackupReason, NEWEST_KEPT};
use crate::actions::{Database, database};
use crate::testing::restore;
use crate::testing::{Scratch, assert_says, refusal};

const PAGE_BYTES: usize = 4096;

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// Makes one more backup than are kept.
fn overfill_backups(database: &Database) -> Vec<PathBuf> {
    (0..=NEWEST_KEPT).map(|_| back_up(database)).collect()
}

#[test]
fn a_backup_is_one_closed_file_with_what_was_only_in_the_write_ahead_log() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let info = give_session(&database, "P1");
    let path = scratch.path("copies/ünï cödé.db");
    backups::copy_to(&database, &path).unwrap();
    let copied_log = database::private_copy(&Access::plain(&path), &Access::plain(&path))
        .unwrap()
        .events()
        .of(&info)
        .unwrap();
    assert_eq!(copied_log, database.store().events().of(&info).unwrap());
    assert_eq!(file_names(&scratch.path("copies")), ["ünï cödé.db"]);
    assert_says(
        &refusal(backups::copy_to(&database, &path)),
        "exists already",
    );
}

#[test]
fn a_copy_cannot_take_the_name_of_a_side_file() {
    let scratch = Scratch::new();
    for name in ["hanoi.db-journal", "HANOI.db-Journal"] {
        let outcome = backups::copy_to(&scratch.database(), &scratch.path(name));
        assert_says(&refusal(outcome), "needs this name itself");
    }
}

#[test]
fn rotation_keeps_the_newest_the_last_of_each_month_and_every_special_one() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let kept = [
        "000002_2020-01-06_0900_before-upgrade.db",
        "000003_2020-01-20_0900_after-session.db",
        "000005_2099-02-02_0900_after-session.db",
        "notes.db",
    ];
    let deleted = [
        "000001_2020-01-05_0900_after-session.db",
        "000004_2099-02-01_0900_after-session.db",
        ".hanoi-abandoned.part",
    ];
    let folder = scratch.path("hanoi.db-backups");
    fs::create_dir(&folder).unwrap();
    for name in kept.iter().chain(&deleted) {
        fs::write(folder.join(name), "").unwrap();
    }

    let made = overfill_backups(&database);
    for name in kept {
        assert!(folder.join(name).exists(), "{name}");
    }
    for name in deleted {
        assert!(!folder.join(name).exists(), "{name}");
    }
    assert!(made[1..].iter().all(|path| path.exists()));
    let path = scratch.path("hanoi.db");
    assert_eq!(backups::list(&path).len(), 3 + NEWEST_KEPT);
    assert_eq!(backups::latest(&path).unwrap().path, made[NEWEST_KEPT]);
}

#[test]
fn two_databases_share_a_folder_and_a_missing_folder_costs_no_backup() {
    let here = Scratch::new();
    let there = Scratch::new();
    let ours = here.database();
    let theirs = there.database();
    let stick = here.path("stick");
    backups::choose_folder(&ours, Some(&stick)).unwrap();
    backups::choose_folder(&theirs, Some(&stick)).unwrap();
    assert_ne!(back_up(&ours).parent(), back_up(&theirs).parent());
    assert_eq!(file_names(&stick).len(), 2);

    fs::rename(&stick, here.path("unplugged")).unwrap();
    assert_says(&database::storage_warnings(&ours).join(" "), "is not there");
    assert!(
        back_up(&ours)
            .parent()
            .unwrap()
            .ends_with("hanoi.db-backups")
    );
    assert!(!stick.exists());
}

#[test]
fn a_restore_keeps_the_file_that_it_replaces_and_reaches_an_open_window() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let path = scratch.path("hanoi.db");
    give_session(&database, "P1");
    let backup = back_up(&database);
    give_session(&database, "P2");
    assert_says(&restore(&path, &backup).unwrap(), "Restored 1 session");
    assert_eq!(codes(&database), ["P1"]);

    let replaced = backups::list(&path).remove(0);
    assert_eq!(replaced.reason, BackupReason::Replaced);
    merge_files(&database, &[&replaced.path]);
    assert_eq!(codes(&database), ["P1", "P2"]);
    check(&database).unwrap();
}

#[test]
fn a_restore_refuses_a_bad_backup_another_programs_file_and_a_running_session() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let path = scratch.path("hanoi.db");
    let backup = back_up(&database);
    assert_says(
        &refusal(restore(&path, &scratch.file("empty.db", ""))),
        "is empty",
    );
    assert_says(&refusal(restore(&path, &path)), "the database itself");

    let other = scratch.path("other.db");
    create_sqlite_file(&other, "CREATE TABLE recipes (name)");
    assert_says(&refusal(restore(&other, &backup)), "another program");
    let thesis = scratch.file("thesis.docx", "Someone's thesis, named by mistake.");
    assert_says(&refusal(restore(&thesis, &backup)), "move it away first");

    let _live = session_in_mid_trial(&database);
    assert_says(
        &refusal(restore(&path, &backup)),
        "A session is being given",
    );
    assert_eq!(codes(&database), ["P1"]);
}

#[test]
fn a_damaged_file_is_refused_untouched_with_the_way_to_its_backup() {
    let damages: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes[..16].fill(7),
        |bytes| bytes[100..PAGE_BYTES].fill(7),
        |bytes| bytes[3 * PAGE_BYTES..9 * PAGE_BYTES].fill(0xAB),
        |bytes| bytes.truncate(5 * PAGE_BYTES + 17),
        Vec::clear,
    ];
    for damage in damages {
        let scratch = Scratch::new();
        let path = scratch.path("hanoi.db");
        give_session(&scratch.database(), "P1");
        let backup = back_up(&scratch.database());
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(&path, &bytes).unwrap();
        assert_says(&refusal_to_open(&path), &backup.to_string_lossy());

        restore(&path, &backup).unwrap();
        assert_says(
            &check(&scratch.database()).unwrap(),
            "1 participant and 1 session",
        );
        let mut backups = backups::list(&path).into_iter();
        let kept = backups.find(|backup| backup.reason == BackupReason::Damaged);
        let kept_bytes = kept.map(|kept| fs::read(kept.path).unwrap());
        assert_eq!(kept_bytes.unwrap_or_default(), bytes);
    }
}

#[test]
fn a_new_database_never_rotates_away_the_last_backup_of_a_lost_one() {
    let scratch = Scratch::new();
    let path = scratch.path("hanoi.db");
    give_session(&scratch.database(), "P1");
    back_up(&scratch.database());
    fs::remove_file(&path).unwrap();

    let database = scratch.database();
    overfill_backups(&database);
    let oldest = backups::list(&path).pop().unwrap();
    restore(&path, &oldest.path).unwrap();
    assert_eq!(codes(&database), ["P1"]);
}

#[cfg(unix)]
#[test]
fn a_database_that_its_old_path_still_leads_to_is_not_taken_for_a_copy() {
    let scratch = Scratch::new();
    let share = Scratch::new();
    let original = database::open(&Access::plain(scratch.path("old/hanoi.db"))).unwrap();
    backups::choose_folder(&original, Some(&share.path(""))).unwrap();
    drop(original);
    fs::rename(scratch.path("old"), scratch.path("new")).unwrap();
    std::os::unix::fs::symlink("new", scratch.path("old")).unwrap();

    back_up(&database::open(&Access::plain(scratch.path("new/hanoi.db"))).unwrap());
    assert_eq!(file_names(&share.path("")).len(), 1);
}

#[test]
fn a_copied_data_folder_gets_its_own_backups_and_a_moved_one_keeps_its_own() {
    let scratch = Scratch::new();
    let share = Scratch::new();
    let original = database::open(&Access::plain(scratch.path("a/hanoi.db"))).unwrap();
    backups::choose_folder(&original, Some(&share.path(""))).unwrap();
    backups::copy_to(&original, &scratch.path("b/hanoi.db")).unwrap();
    fs::copy(
        scratch.path("a/hanoi.db-backups.json"),
        scratch.path("b/hanoi.db-backups.json"),
    )
    .unwrap();
    let own_backup = back_up(&original);

    overfill_backups(&database::open(&Access::plain(scratch.path("b/hanoi.db"))).unwrap());
    assert_eq!(
        backups::latest(&scratch.path("a/hanoi.db")).unwrap().path,
        own_backup
    );
    assert_eq!(file_names(&share.path("")).len(), 2);

    drop(original);
    fs::rename(scratch.path("a"), scratch.path("moved")).unwrap();
    assert_eq!(
        backups::latest(&scratch.path("moved/hanoi.db"))
            .unwrap()
            .path,
        own_backup
    );
}
