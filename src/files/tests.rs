//! Which files are replaced, and what a failed write leaves behind.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::*;
use crate::error::FileError;
use crate::testing::Scratch;

#[test]
fn a_new_file_never_replaces_another() {
    let scratch = Scratch::new();
    let path = scratch.file("kept.txt", "old");
    let expected = FileError::AlreadyExists { path: path.clone() };
    assert_eq!(write_new_text(&path, "new"), Err(expected.into()));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_has_open_is_replaced_only_if_it_soon_lets_go() {
    use std::os::windows::fs::OpenOptionsExt;

    let scratch = Scratch::new();
    let path = scratch.file("scanned.txt", "old");
    let scanner = fs::File::options().read(true).share_mode(0).open(&path);
    let scanner = scanner.unwrap();
    assert!(write_replacing(&path, |file| file.write_all(b"refused")).is_err());

    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        drop(scanner);
    });
    write_replacing(&path, |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::read_dir(folder_of(&path)).unwrap().count(), 1);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let scratch = Scratch::new();
    let path = scratch.file("kept.txt", "old");
    let outcome = write_replacing(&path, |file| {
        file.write_all(b"half")?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(outcome.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder_of(&path)).unwrap().count(), 1);
}

#[test]
fn a_signed_file_replaces_only_an_empty_file_or_one_of_its_kind() {
    let scratch = Scratch::new();
    let can_replace = |old_text: &str| {
        let path = scratch.file("report.pdf", old_text);
        write_signed(&path, "report", |_| Ok(())).is_ok()
    };
    assert!(can_replace(""));
    assert!(can_replace("%PDF Hanoi Lab report"));
    assert!(!can_replace("Hanoi Lab state graph"));
    assert!(!can_replace("My thesis"));
}

#[test]
fn synced_folders_and_shares_are_recognised_by_their_paths() {
    for path in [
        "/home/kim/Dropbox (Lab)/hanoi.db",
        r"C:\Users\Kim\OneDrive\hanoi.db",
        r"\\server\share\hanoi.db",
        r"\\?\UNC\server\share\hanoi.db",
    ] {
        assert!(looks_synced_or_remote(Path::new(path)), "{path}");
    }
    for path in ["/home/kim/dropbox.db", r"\\?\C:\data\hanoi.db"] {
        assert!(!looks_synced_or_remote(Path::new(path)), "{path}");
    }
}

#[test]
fn a_file_on_this_computer_is_not_taken_for_a_remote_one() {
    let scratch = Scratch::new();
    assert!(!looks_synced_or_remote(&scratch.file("hanoi.db", "")));
}

#[test]
fn a_windows_path_keeps_its_prefix_only_if_it_needs_it() {
    let usual = |path: &str| paths::in_usual_windows_form(path.into()).into_os_string();
    assert_eq!(usual(r"\\?\C:\Zoë\hanoi.db"), r"C:\Zoë\hanoi.db");
    assert_eq!(usual(r"\\?\UNC\ward\lab\hanoi.db"), r"\\ward\lab\hanoi.db");
    let long = format!(r"\\?\C:\{}hanoi.db", r"folder\".repeat(40));
    for kept in [&long, r"\\?\Volume{1}\hanoi.db"] {
        assert_eq!(usual(kept), kept);
    }
}
