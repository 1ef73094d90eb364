//! The `hanoi` program, run as people and scripts run it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// Standard output and standard error, after checking the exit status.
fn run(folder: &Path, arguments: &str, succeeds: bool) -> (String, String) {
    let output = command(folder, arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.success(), succeeds, "{arguments}: {err}");
    assert!(!err.contains("panicked"), "{err}");
    (out, err)
}

fn printed(arguments: &str) -> String {
    run(&std::env::temp_dir(), arguments, true).0
}

#[test]
fn solve_prints_each_move_and_the_count() {
    let moves =
        "move disk 1 from A to B\nmove disk 2 from A to C\nmove disk 1 from B to C\n3 moves\n";
    assert_eq!(printed("solve --disks 2"), moves);
    assert_eq!(printed("solve --start bba --goal aab --count"), "5\n");
    assert_eq!(
        printed("solve --disks 64 --count"),
        "18446744073709551615\n"
    );
    assert_eq!(printed("solve --disks 3 --costs AC=5,CA=5 --count"), "13\n");
    assert_eq!(printed("solve --disks 7 --rules fibonacci --count"), "33\n");
    assert_eq!(
        printed("solve --start AAA --goal colours-apart --pegs 5 --count"),
        "4\n"
    );
}

#[test]
fn a_long_solution_is_the_textbook_one() {
    fn textbook(disks: u8, [from, to, spare]: [char; 3], out: &mut String) {
        if disks > 0 {
            textbook(disks - 1, [from, spare, to], out);
            out.push_str(&format!("move disk {disks} from {from} to {to}\n"));
            textbook(disks - 1, [spare, to, from], out);
        }
    }
    let mut expected = String::new();
    textbook(17, ['A', 'C', 'B'], &mut expected);
    assert!(printed("solve --disks 17") == expected + "131071 moves\n");
}

#[test]
fn solve_streams_and_a_closed_pipe_is_no_error() {
    let mut solve = command(&std::env::temp_dir(), "solve --disks 64");
    let mut child = solve
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (&*first, output.status.success(), &*output.stderr),
        ("move disk 1 from A to B", true, &[][..])
    );
}

#[test]
fn bad_requests_fail_with_a_remedy_and_print_no_results() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, says) in [
        ("solve --disks 65", "1..=64"),
        ("solve --start AAD --goal CCC", "--start: \"AAD\" has 'D'"),
        ("solve --start CBB --goal CBC --routes AB,BC", "no solution"),
        ("solve --disks 30 --routes cyclic", "at most 14 disks"),
        ("protocol show standrad", "Did you mean standard?"),
        ("score missing.csv", "missing.csv: cannot read it"),
        (
            "export --out tables --db missing.db",
            "missing.db: there is no database",
        ),
        (
            "simulate --participants 1 --visits a,a --db s.db",
            "named twice",
        ),
    ] {
        let (out, err) = run(folder.path(), arguments, false);
        assert!(out.is_empty() && err.contains(says), "{arguments}: {err}");
    }
}

#[test]
fn a_shown_protocol_is_a_valid_file() {
    let folder = tempfile::tempdir().unwrap();
    let list = printed("protocol list");
    assert!(list.starts_with("standard"));
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        std::fs::write(
            folder.path().join("copy.toml"),
            printed(&format!("protocol show {name}")),
        )
        .unwrap();
        assert!(
            run(folder.path(), "protocol check copy.toml", true)
                .0
                .starts_with(&format!("{name} is valid"))
        );
    }
}

#[test]
fn simulated_data_goes_through_export_and_score() {
    let folder = tempfile::tempdir().unwrap();
    run(
        folder.path(),
        "--db étude/s.db simulate --participants 2 --protocol quick --visits pre,post --seed 3",
        true,
    );
    assert!(
        run(folder.path(), "export --out t --db étude/s.db", true)
            .1
            .contains("Left out 4 simulated sessions")
    );
    run(
        folder.path(),
        "export --out t --db étude/s.db --include-simulated",
        true,
    );
    assert_eq!(
        run(folder.path(), "score t/moves.csv", true)
            .0
            .lines()
            .count(),
        1 + 4 * 4
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_remedy_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["--db s.db", "run --participant P1 --db s.db"] {
        assert!(
            run(folder.path(), arguments, false)
                .1
                .contains("Run Hanoi Lab from a desktop")
        );
    }
}
