//! Passphrases, the recovery key, and telling a wrong one from a damaged file.

use super::*;
use crate::actions::examiners::{self, NewPassphrase};
use crate::actions::unlocking::{self, Credentials};
use crate::actions::{audit, preferences};
use crate::testing::{PASSPHRASE, assert_says, protect, unlock};

const SECOND_PASSPHRASE: &str = "סיסמה של zoë";

/// A protected database with one session, which nobody has open.
struct Locked {
    scratch: Scratch,
    path: PathBuf,
    recovery_key: String,
}

impl Locked {
    fn new() -> Self {
        let scratch = Scratch::new();
        let mut database = scratch.database();
        give_session(&database, "P1");
        Self {
            recovery_key: protect(&mut database),
            path: scratch.path("hanoi.db"),
            scratch,
        }
    }

    fn open(&self, typed: &str) -> Result<Database> {
        database::open(&unlock(&self.path, typed)?)
    }

    fn flip_byte(&self, name: &str, position: usize) {
        let path = self.scratch.path(name);
        let mut bytes = fs::read(&path).unwrap();
        bytes[position] ^= 1;
        fs::write(path, bytes).unwrap();
    }
}

fn add_second(database: &Database) {
    examiners::add(
        database,
        "second",
        &NewPassphrase::from_file(SECOND_PASSPHRASE),
    )
    .unwrap();
}

#[test]
fn a_wrong_passphrase_or_none_is_refused_and_changes_nothing() {
    let locked = Locked::new();
    let files =
        || ["hanoi.db", "hanoi.db-keys"].map(|name| fs::read(locked.scratch.path(name)).unwrap());
    let before = files();
    assert_says(
        &refusal(locked.open("four words will not")),
        "Wrong passphrase",
    );
    assert_says(
        &refusal(locked.open(&"0".repeat(64))),
        "not the recovery key",
    );
    assert_says(&refusal_to_open(&locked.path), "is protected");
    assert_eq!(files(), before);
}

#[test]
fn damage_is_not_blamed_on_the_passphrase() {
    let locked = Locked::new();
    for (position, words) in [
        (200, "the passphrase is right"),
        (3 * 4096 + 200, "is damaged"),
    ] {
        locked.flip_byte("hanoi.db", position);
        assert_says(&refusal(locked.open(PASSPHRASE)), words);
        locked.flip_byte("hanoi.db", position);
    }
    locked.flip_byte("hanoi.db-keys", 50);
    assert_says(&refusal(locked.open(PASSPHRASE)), "key file is damaged");
}

#[test]
fn the_recovery_key_opens_it_however_it_is_typed_and_without_the_key_file() {
    let locked = Locked::new();
    fs::remove_file(locked.scratch.path("hanoi.db-keys")).unwrap();
    back_up(&locked.open(&locked.recovery_key).unwrap());
    assert!(unlocking::should_ask(&locked.path));
    assert_says(&refusal(locked.open(PASSPHRASE)), "is not beside it");
    let key = &locked.recovery_key;
    for typed in [
        key.to_lowercase(),
        key.replace('-', " – ").replace('0', "O"),
    ] {
        assert_eq!(codes(&locked.open(&typed).unwrap()), ["P1"]);
    }

    add_second(&locked.open(key).unwrap());
    assert_eq!(codes(&locked.open(SECOND_PASSPHRASE).unwrap()), ["P1"]);
}

#[test]
fn each_examiner_is_named_in_the_trail_until_they_are_removed_from_it_and_its_backups() {
    let locked = Locked::new();
    let first = locked.open(PASSPHRASE).unwrap();
    add_second(&first);
    let backup = back_up(&first);

    // A Mac's keyboard may send the accent as a character of its own.
    let second = locked
        .open(&SECOND_PASSPHRASE.replace('ë', "e\u{308}"))
        .unwrap();
    preferences::set_idle_minutes(&second, 5).unwrap();
    let last_entry = audit::trail(&first).unwrap().pop().unwrap();
    assert_eq!(last_entry.stamp.examiner, "second");

    examiners::remove(&first, "SECOND").unwrap();
    for path in [&locked.path, &backup] {
        assert_says(
            &refusal(unlock(path, SECOND_PASSPHRASE)),
            "Wrong passphrase",
        );
    }
    assert_says(
        &refusal(examiners::remove(&first, "first")),
        "only examiner",
    );
}

#[test]
fn a_passphrase_is_changed_by_its_owner_or_with_the_recovery_key() {
    let locked = Locked::new();
    let first = locked.open(PASSPHRASE).unwrap();
    add_second(&first);
    let new = NewPassphrase::from_file("something quite new");
    let refused = examiners::change_passphrase(&first, "second", &new);
    assert_says(&refusal(refused), "Only \"second\" can change");

    let recovered = locked.open(&locked.recovery_key).unwrap();
    examiners::change_passphrase(&recovered, "first", &new).unwrap();
    assert_says(&refusal(locked.open(PASSPHRASE)), "Wrong passphrase");
    assert_eq!(codes(&locked.open(&new.typed).unwrap()), ["P1"]);
}

#[test]
fn a_poor_passphrase_or_a_name_in_use_is_refused_without_an_entry() {
    let locked = Locked::new();
    let database = locked.open(PASSPHRASE).unwrap();
    let trail = audit::trail(&database).unwrap();
    for (name, typed, typed_again, words) in [
        ("second", "short   ", "short   ", "at least 8 characters"),
        ("second", PASSPHRASE, "four words", "differ"),
        ("First", PASSPHRASE, PASSPHRASE, "already"),
    ] {
        let passphrase = NewPassphrase {
            typed: typed.into(),
            typed_again: typed_again.into(),
        };
        assert_says(
            &refusal(examiners::add(&database, name, &passphrase)),
            words,
        );
    }
    assert_eq!(audit::trail(&database).unwrap(), trail);
}

#[test]
fn another_databases_key_file_does_not_unlock_a_window() {
    let locked = Locked::new();
    let mut database = locked.open(PASSPHRASE).unwrap();
    let other = Locked::new();
    let key_file = |locked: &Locked| locked.scratch.path("hanoi.db-keys");
    fs::copy(key_file(&other), key_file(&locked)).unwrap();
    let credentials = Credentials {
        name: None,
        passphrase: PASSPHRASE.into(),
    };
    let refused = unlocking::sign_in(&mut database, &credentials);
    assert_says(&refusal(refused), "Wrong passphrase");
}

#[test]
fn an_examiner_who_was_removed_while_the_backup_disk_was_away_loses_it_at_the_next_backup() {
    let locked = Locked::new();
    let database = locked.open(PASSPHRASE).unwrap();
    let [stick, away] = ["stick", "away"].map(|name| locked.scratch.path(name));
    backups::choose_folder(&database, Some(&stick)).unwrap();
    add_second(&database);
    let backup = back_up(&database);
    fs::rename(&stick, &away).unwrap();
    assert_says(
        &examiners::remove(&database, "second").unwrap(),
        "could not be reached",
    );
    fs::rename(&away, &stick).unwrap();
    back_up(&database);
    assert_says(
        &refusal(unlock(&backup, SECOND_PASSPHRASE)),
        "Wrong passphrase",
    );
}
