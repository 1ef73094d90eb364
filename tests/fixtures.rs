//! What each release stored must open, whole, and export as it did. The data is simulated.
//!
//! A folder of `tests/fixtures` is named after its schema's version, and is never changed.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const EXPORT_EVERYTHING: &str = "export --out export --include-simulated --include-excluded \
                                 --include-birth-dates --include-notes";
/// A folder has this file if its database is protected.
const PASSPHRASE_FILE: &str = "passphrase.txt";
const TABLES: [&str; 5] = [
    "moves.csv",
    "trials.csv",
    "reactions.csv",
    "sessions.csv",
    "participants_wide.csv",
];

/// A result that a release got wrong.
struct Correction {
    /// The wide table has a visit's name before it.
    column: &'static str,
    released: &'static str,
    right: &'static str,
}

/// Of this session's two signals, one got no response. That one was left out of the median.
const CORRECTIONS: [Correction; 1] = [Correction {
    column: "reaction_median_ms",
    released: "326.088",
    right: "",
}];

/// The cells of one row, by the name of their column.
type Row = HashMap<String, String>;

/// The files of one release, with a copy that the program may change.
struct Release {
    original: PathBuf,
    copy: TempDir,
}

impl Release {
    fn all() -> Vec<Self> {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        let mut releases = Vec::new();
        for entry in fs::read_dir(fixtures).unwrap() {
            releases.push(Self::copied_from(entry.unwrap().path()));
        }
        assert!(!releases.is_empty());
        releases
    }

    fn copied_from(original: PathBuf) -> Self {
        let copy = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(&original).unwrap() {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
            }
        }
        Self { original, copy }
    }

    /// Runs a command that must succeed on the copy, and returns its standard output.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
        if self.copy.path().join(PASSPHRASE_FILE).exists() {
            command.args(["--passphrase-file", PASSPHRASE_FILE]);
        }
        let output = command
            .args(["--db", "hanoi.db"])
            .args(arguments.split_whitespace())
            .current_dir(self.copy.path())
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{arguments}: {stderr}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn assert_exports_as_it_did(&self) {
        self.run(EXPORT_EVERYTHING);
        for table in TABLES {
            let released_rows = exported_rows(&self.original, table);
            let present_rows = exported_rows(self.copy.path(), table);
            assert_every_cell_is_kept(table, &released_rows, &present_rows);
        }
    }

    /// The study's design without the texts of its protocols, as a built-in one may have changed.
    fn study_design(&self) -> String {
        let shown = self.run("--study simulated study show");
        shown.split("[protocols]").next().unwrap().to_owned()
    }
}

fn exported_rows(folder: &Path, table: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(folder.join("export").join(table)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// A later release may add columns.
fn assert_every_cell_is_kept(table: &str, released_rows: &[Row], present_rows: &[Row]) {
    assert!(!released_rows.is_empty(), "{table}");
    assert_eq!(present_rows.len(), released_rows.len(), "{table}");
    for (released, present) in released_rows.iter().zip(present_rows) {
        for (column, cell) in released {
            let correction = CORRECTIONS.iter().find(|correction| {
                column.ends_with(correction.column) && cell == correction.released
            });
            let expected = correction.map_or(cell.as_str(), |correction| correction.right);
            assert_eq!(
                present.get(column).map(String::as_str),
                Some(expected),
                "{table}: {column}"
            );
        }
    }
}

#[test]
fn every_released_database_passes_the_check() {
    for release in Release::all() {
        let verdict = release.run("check");
        assert!(verdict.contains("no fault"), "{verdict}");
    }
}

#[test]
fn every_released_database_exports_every_cell_as_it_did() {
    for release in Release::all() {
        release.assert_exports_as_it_did();
    }
}

#[test]
fn every_released_database_can_be_encrypted_and_then_exports_as_it_did() {
    for release in Release::all() {
        let passphrase_file = release.copy.path().join(PASSPHRASE_FILE);
        if !passphrase_file.exists() {
            fs::write(passphrase_file, "four words will do").unwrap();
        }
        release.run("encrypt");
        let bytes = fs::read(release.copy.path().join("hanoi.db")).unwrap();
        assert!(!bytes.starts_with(b"SQLite format 3"));
        release.run("check");
        release.assert_exports_as_it_did();
    }
}

#[test]
fn every_released_protocol_file_is_still_valid() {
    for release in Release::all() {
        let verdict = release.run("protocol check protocol.toml");
        assert!(verdict.contains("is valid"), "{verdict}");
    }
}

#[test]
fn every_released_study_file_still_gives_the_design_that_was_stored() {
    for release in Release::all() {
        let stored_design = release.study_design();
        fs::remove_file(release.copy.path().join("hanoi.db")).unwrap();
        release.run("study load study.toml");
        assert_eq!(release.study_design(), stored_design);
    }
}

#[test]
fn every_released_export_imports_to_the_same_scores_dates_and_statuses() {
    #[rustfmt::skip]
    const RESTORED: [&str; 12] = [
        "participant", "visit", "status", "started_at", "complete", "problems_planned",
        "efficiency_score", "points", "total_time_ms", "thinking_median_ms", "rules_understood",
        "in_wide_table",
    ];
    for release in Release::all() {
        let copy = release.copy.path();
        fs::remove_file(copy.join("hanoi.db")).unwrap();
        for table in TABLES {
            fs::copy(
                release.original.join("export").join(table),
                copy.join(table),
            )
            .unwrap();
        }
        release.run("import moves moves.csv");
        release.run(EXPORT_EVERYTHING);
        let mut released_rows = exported_rows(&release.original, "sessions.csv");
        for row in &mut released_rows {
            row.retain(|column, _| RESTORED.contains(&column.as_str()));
        }
        assert_every_cell_is_kept(
            "sessions.csv",
            &released_rows,
            &exported_rows(copy, "sessions.csv"),
        );
    }
}
