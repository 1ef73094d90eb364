use crate::testing::StoredGame;
use std::fs;

use super::super::*;
use super::mid_trial;
use crate::testing::{Game, Scratch, assert_says, refusal};

pub(super) fn give(store: &Store, code: &str) -> crate::research::study::SessionInfo {
    Game::new("", &["A C"])
        .start()
        .play("AC")
        .store(store, code, "pre", 9)
}

pub(super) fn codes(store: &Store) -> Vec<String> {
    store
        .list_participants("", 99)
        .unwrap()
        .into_iter()
        .map(|one| one.code)
        .collect()
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_backup_is_one_closed_file_with_what_was_only_in_the_log() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let info = give(&store, "P1");
    let copy = scratch.path("copies/ünï cödé.db");
    store.copy_to(&copy).unwrap();
    assert_eq!(
        Store::open_copy(&copy).unwrap().log(&info).unwrap(),
        store.log(&info).unwrap()
    );
    assert_eq!(names(&scratch.path("copies")), ["ünï cödé.db"]);
    assert_says(&refusal(store.copy_to(&copy)), "exists already");
}

#[test]
fn rotation_keeps_the_newest_the_last_of_each_month_and_every_special_one() {
    let scratch = Scratch::new();
    let (store, folder) = (scratch.store(), scratch.path("hanoi.db-backups"));
    let old = [
        "000001_2020-01-05_0900_after-session.db",
        "000002_2020-01-06_0900_before-upgrade.db",
        "000003_2020-01-20_0900_after-session.db",
        "000004_2099-02-01_0900_after-session.db",
        "000005_2099-02-02_0900_after-session.db",
        "notes.db",
        ".hanoi-abandoned.part",
    ];
    fs::create_dir(&folder).unwrap();
    old.iter()
        .for_each(|name| fs::write(folder.join(name), "").unwrap());
    let made: Vec<PathBuf> = (0..=NEWEST_KEPT)
        .map(|_| store.back_up(Occasion::Session).unwrap())
        .collect();
    assert_eq!(
        old.map(|name| folder.join(name).exists()),
        [false, true, true, false, true, true, false]
    );
    assert!(made[1..].iter().all(|path| path.exists()));
    assert_eq!(store.shelf().backups().len(), 3 + NEWEST_KEPT);
    assert_eq!(store.shelf().latest().unwrap().path, made[NEWEST_KEPT]);
}

#[test]
fn two_databases_share_a_folder_and_a_missing_folder_costs_no_backup() {
    let (here, there) = (Scratch::new(), Scratch::new());
    let (stores, stick) = ([here.store(), there.store()], here.path("stick"));
    let made = stores.each_ref().map(|store| {
        store
            .shelf()
            .choose(Some(&stick))
            .and_then(|_| store.back_up(Occasion::Session))
            .unwrap()
    });
    assert_ne!(made[0].parent(), made[1].parent());
    assert_eq!(names(&stick).len(), 2);
    fs::rename(&stick, here.path("unplugged")).unwrap();
    assert_says(&stores[0].storage_warnings().join(" "), "is not there");
    assert!(
        stores[0]
            .back_up(Occasion::Session)
            .unwrap()
            .parent()
            .unwrap()
            .ends_with("hanoi.db-backups")
    );
    assert!(!stick.exists());
}

#[test]
fn a_restore_keeps_the_file_that_it_replaces_and_reaches_an_open_window() {
    let scratch = Scratch::new();
    let store = scratch.store();
    give(&store, "P1");
    let backup = store.back_up(Occasion::Session).unwrap();
    give(&store, "P2");
    assert_says(
        &Store::restore(store.path(), &backup).unwrap(),
        "Restored 1 session",
    );
    assert_eq!(codes(&store), ["P1"]);
    let replaced = store.shelf().backups().remove(0);
    assert_eq!(replaced.occasion, Occasion::Replaced);
    store
        .merge(&[replaced.path], &Default::default(), &Default::default())
        .unwrap();
    assert_eq!(codes(&store), ["P1", "P2"]);
    store.check(&Default::default()).unwrap();
}

#[test]
fn a_restore_refuses_a_bad_backup_another_programs_file_and_a_running_session() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let backup = store.back_up(Occasion::Session).unwrap();
    assert_says(
        &refusal(Store::restore(store.path(), &scratch.file("empty.db", ""))),
        "is empty",
    );
    assert_says(
        &refusal(Store::restore(store.path(), store.path())),
        "the database itself",
    );
    Connection::open(scratch.path("other.db"))
        .unwrap()
        .execute_batch("CREATE TABLE recipes (name)")
        .unwrap();
    assert_says(
        &refusal(Store::restore(&scratch.path("other.db"), &backup)),
        "another program",
    );
    let thesis = scratch.file("thesis.docx", "Someone's thesis, named by mistake.");
    assert_says(
        &refusal(Store::restore(&thesis, &backup)),
        "move it away first",
    );
    assert_says(
        &refusal(store.copy_to(&scratch.path("hanoi.db-journal"))),
        "needs this name itself",
    );
    let _live = mid_trial(&store);
    assert_says(
        &refusal(Store::restore(store.path(), &backup)),
        "A session is being given",
    );
    assert_eq!(codes(&store), ["P1"]);
}

#[test]
fn a_damaged_file_is_refused_untouched_with_the_way_to_its_backup() {
    let damages: [fn(&mut Vec<u8>); 5] = [
        |bytes| bytes[..16].fill(7),
        |bytes| bytes[100..4096].fill(7),
        |bytes| bytes[3 * 4096..9 * 4096].fill(0xAB),
        |bytes| bytes.truncate(5 * 4096 + 17),
        Vec::clear,
    ];
    for damage in damages {
        let scratch = Scratch::new();
        let (path, store) = (scratch.path("hanoi.db"), scratch.store());
        give(&store, "P1");
        let backup = store.back_up(Occasion::Session).unwrap();
        drop(store);
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(&path, &bytes).unwrap();
        assert_says(&super::refusal(&path), &backup.to_string_lossy());

        Store::restore(&path, &backup).unwrap();
        assert_says(
            &scratch.store().check(&Default::default()).unwrap(),
            "1 participant and 1 session",
        );
        let kept = Shelf::of(&path)
            .backups()
            .into_iter()
            .find(|kept| kept.occasion == Occasion::Damaged);
        assert_eq!(
            kept.map(|kept| fs::read(kept.path).unwrap())
                .unwrap_or_default(),
            bytes
        );
    }
}

#[test]
fn a_refused_file_does_not_take_in_its_left_over_log() {
    let scratch = Scratch::new();
    let store = scratch.store();
    store
        .connection
        .pragma_update(None, "user_version", 999)
        .unwrap();
    store.fold_log_in_on_close(false).unwrap();
    drop(store);
    assert_says(
        &super::refusal(&scratch.path("hanoi.db")),
        "newer Hanoi Lab",
    );
}

#[test]
fn a_new_database_never_rotates_away_the_last_backup_of_a_lost_one() {
    let scratch = Scratch::new();
    give(&scratch.store(), "P1");
    scratch.store().back_up(Occasion::Session).unwrap();
    fs::remove_file(scratch.path("hanoi.db")).unwrap();
    let store = scratch.store();
    (0..=NEWEST_KEPT).for_each(|_| drop(store.back_up(Occasion::Session).unwrap()));
    Store::restore(store.path(), &store.shelf().backups().pop().unwrap().path).unwrap();
    assert_eq!(codes(&store), ["P1"]);
}

#[test]
fn an_upgrade_waits_for_its_backup() {
    let scratch = Scratch::new();
    let (path, first) = (
        scratch.path("hanoi.db"),
        include_str!("../../../migrations/001_sessions.sql"),
    );
    let rest = "PRAGMA application_id = 0x48414e4f; PRAGMA user_version = 1; \
                INSERT INTO participants (code, code_key, simulated) VALUES ('P1', 'p1', 0)";
    Connection::open(&path)
        .unwrap()
        .execute_batch(&format!("{first}{rest}"))
        .unwrap();
    let obstacle = scratch.file("hanoi.db-backups", "");
    let before = fs::read(&path).unwrap();
    assert_says(&refusal(Store::open(&path)), "is backed up first");
    assert_eq!(fs::read(&path).unwrap(), before);

    fs::remove_file(obstacle).unwrap();
    assert_says(
        &scratch.store().check(&Default::default()).unwrap(),
        "1 participant",
    );
    let [backup] = &Shelf::of(&path).backups()[..] else {
        panic!("one backup is expected")
    };
    let version =
        Connection::open(&backup.path)
            .unwrap()
            .query_one("PRAGMA user_version", [], |row| row.get(0));
    assert_eq!((backup.occasion, version), (Occasion::Upgrade, Ok(1)));
}

#[test]
fn a_copied_data_folder_gets_its_own_backups_and_a_moved_one_keeps_its_own() {
    let (scratch, share) = (Scratch::new(), Scratch::new());
    let original = Store::open(&scratch.path("a/hanoi.db")).unwrap();
    original.shelf().choose(Some(&share.path(""))).unwrap();
    original.copy_to(&scratch.path("b/hanoi.db")).unwrap();
    fs::copy(
        scratch.path("a/hanoi.db-backups.json"),
        scratch.path("b/hanoi.db-backups.json"),
    )
    .unwrap();
    let (own, copy) = (
        original.back_up(Occasion::Session).unwrap(),
        Store::open(&scratch.path("b/hanoi.db")).unwrap(),
    );
    (0..=NEWEST_KEPT).for_each(|_| drop(copy.back_up(Occasion::Session).unwrap()));
    assert_eq!(
        (
            original.shelf().latest().unwrap().path,
            names(&share.path("")).len()
        ),
        (own.clone(), 2)
    );
    drop(original);
    fs::rename(scratch.path("a"), scratch.path("moved")).unwrap();
    assert_eq!(
        Shelf::of(&scratch.path("moved/hanoi.db"))
            .latest()
            .unwrap()
            .path,
        own
    );
}
