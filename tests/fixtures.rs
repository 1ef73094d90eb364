//! What each release stored must open, whole, and export as it did. The data is simulated.
//!
//! A folder of `tests/fixtures` is named after its schema's version, and is never changed.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const EVERYTHING: &str =
    "--include-simulated --include-excluded --include-birth-dates --include-notes";

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let releases: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!releases.is_empty());
    releases
}

fn hanoi(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    let output = command
        .args(["--db", "hanoi.db"])
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn copy_of(release: &Path) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["hanoi.db", "protocol.toml", "study.toml"] {
        fs::copy(release.join(name), folder.path().join(name)).unwrap();
    }
    folder
}

fn rows(path: &Path) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path)
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// A later release may add columns.
#[test]
fn every_released_database_passes_the_check_and_exports_every_cell_as_it_did() {
    for release in releases() {
        let copy = copy_of(&release);
        assert!(hanoi(copy.path(), "check").contains("no fault"));
        hanoi(copy.path(), &format!("export --out out {EVERYTHING}"));
        for table in [
            "moves",
            "trials",
            "reactions",
            "sessions",
            "participants_wide",
        ] {
            let [then, now] = [release.join("export"), copy.path().join("out")]
                .map(|folder| rows(&folder.join(format!("{table}.csv"))));
            assert!(!then.is_empty() && then.len() == now.len(), "{table}");
            for (then, now) in then.iter().zip(&now) {
                then.iter().for_each(|(column, cell)| {
                    assert_eq!(now.get(column), Some(cell), "{table}: {column}")
                });
            }
        }
    }
}

#[test]
fn every_released_protocol_and_study_file_still_loads() {
    for release in releases() {
        let copy = copy_of(&release);
        let stored = hanoi(copy.path(), "--study simulated study show");
        fs::remove_file(copy.path().join("hanoi.db")).unwrap();
        assert!(hanoi(copy.path(), "protocol check protocol.toml").contains("is valid"));
        hanoi(copy.path(), "study load study.toml");
        let design = |text: &str| text.split("[protocols]").next().map(String::from);
        assert_eq!(
            design(&hanoi(copy.path(), "--study simulated study show")),
            design(&stored)
        );
    }
}
