//! Commands on a protected database.

use std::fs;

use super::{Hanoi, assert_says};

const FIRST: &str = "--db a.db --passphrase-file first.txt";

/// Has one simulated session, and passphrases in `first.txt` and `second.txt`.
fn protected() -> Hanoi {
    let hanoi = Hanoi::new();
    write(&hanoi, "first.txt", "four words of zoë");
    write(&hanoi, "second.txt", "some other words");
    hanoi.succeeds("--db a.db simulate --participants 1 --protocol quick");
    let printed = hanoi.succeeds(&format!("{FIRST} encrypt --user first"));
    assert_says(&printed.stderr, "lost for good");
    write(&hanoi, "key.txt", printed.stdout);
    hanoi
}

fn write(hanoi: &Hanoi, name: &str, contents: impl AsRef<[u8]>) {
    fs::write(hanoi.folder.path().join(name), contents).unwrap();
}

#[test]
fn a_script_without_a_passphrase_is_told_what_to_add_and_is_not_left_waiting() {
    let hanoi = protected();
    for command in ["check", "export --out out", "serve --address 127.0.0.1:0"] {
        let refused = hanoi.fails(&format!("--db a.db {command}"));
        assert_says(&refused.stderr, "--passphrase-file FILE");
    }
}

#[test]
fn a_passphrase_file_works_however_an_editor_saved_it() {
    let hanoi = protected();
    let utf16 = "\u{feff}four words of zoë\r\n".encode_utf16();
    for bytes in [
        "\u{feff}four words of zoë \r\n\r\n".into(),
        utf16.flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    ] {
        write(&hanoi, "first.txt", bytes);
        assert_eq!(
            hanoi.succeeds(&format!("{FIRST} examiner list")).stdout,
            "first\n"
        );
    }
    write(&hanoi, "first.txt", "my passphrase:\nfour words of zoë\n");
    assert_says(
        &hanoi.fails(&format!("{FIRST} check")).stderr,
        "on one line",
    );
}

#[test]
fn an_added_examiners_export_is_in_the_trail_under_their_name() {
    let hanoi = protected();
    let second = "--db a.db --passphrase-file second.txt";
    hanoi.succeeds(&format!(
        "{FIRST} examiner add second --new-passphrase-file second.txt"
    ));
    hanoi.succeeds(&format!("{second} export --out out --include-simulated"));
    hanoi.succeeds(&format!("{FIRST} examiner remove second"));
    assert_says(
        &hanoi.fails(&format!("{second} check")).stderr,
        "Wrong passphrase",
    );

    let trail = hanoi.succeeds("--db a.db --passphrase-file key.txt session audit");
    assert_says(&trail.stdout, ",second,data-out,");
    assert_says(&trail.stdout, ",(recovery key),access,");
}

#[test]
fn another_sites_database_is_merged_with_its_own_passphrase() {
    let hanoi = protected();
    let pool = "--db pool.db --passphrase-file second.txt";
    hanoi.succeeds(&format!("{pool} encrypt"));
    assert_says(
        &hanoi.fails(&format!("{pool} merge a.db")).stderr,
        "Wrong passphrase for a.db",
    );
    let merged = hanoi.succeeds(&format!(
        "{pool} merge a.db --other-passphrase-file first.txt"
    ));
    assert_says(&merged.stderr, "added 1 participant");

    let merged = hanoi.succeeds("--db plain.db merge a.db --other-passphrase-file key.txt");
    assert_says(&merged.stderr, "This database is not protected");
}

#[test]
fn an_erasure_deletes_the_backups_that_hold_them_if_asked() {
    let hanoi = protected();
    hanoi.succeeds(&format!("{FIRST} backup"));
    let erase = "erase --participant SIM001 --confirm SIM001 --delete-backups";
    let erased = hanoi.succeeds(&format!("{FIRST} {erase}"));
    assert_says(&erased.stdout, "Deleted 1 backup.\nNo backup in");
}

#[test]
fn the_recovery_key_keeps_a_database_protected_through_a_restore_without_its_key_file() {
    let hanoi = protected();
    hanoi.succeeds("--db plain.db simulate --participants 2 --protocol quick");
    fs::remove_file(hanoi.folder.path().join("a.db-keys")).unwrap();
    hanoi.succeeds("--db a.db --passphrase-file key.txt restore plain.db");
    hanoi.fails("--db a.db check");
    let verdict = hanoi.succeeds("--db a.db --passphrase-file key.txt check");
    assert_says(&verdict.stdout, "2 participants");
}
