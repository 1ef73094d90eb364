//! The `hanoi` program, run as people and scripts run it.

mod importing;
mod protection;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// Runs the program in an empty folder of its own, with no display.
struct Hanoi {
    folder: TempDir,
}

struct Printed {
    stdout: String,
    stderr: String,
}

impl Hanoi {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { folder }
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> Printed {
        let output = self.command(arguments).output().unwrap();
        let printed = Printed::of(&output);
        assert!(output.status.success(), "{arguments}: {}", printed.stderr);
        printed
    }

    #[track_caller]
    fn fails(&self, arguments: &str) -> Printed {
        let output = self.command(arguments).output().unwrap();
        assert!(!output.status.success(), "{arguments} should have failed");
        Printed::of(&output)
    }
}

impl Printed {
    /// A panic fails the test, whatever the exit status was.
    #[track_caller]
    fn of(output: &Output) -> Self {
        let stdout = String::from_utf8(output.stdout.clone()).unwrap();
        let stderr = String::from_utf8(output.stderr.clone()).unwrap();
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { stdout, stderr }
    }
}

#[track_caller]
fn stdout_of(arguments: &str) -> String {
    Hanoi::new().succeeds(arguments).stdout
}

#[track_caller]
fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{words:?} is not in {message:?}");
}

/// The recursive solution, in the words that `solve` uses.
fn textbook_moves(disks: u8, from: char, to: char, spare: char) -> String {
    if disks == 0 {
        return String::new();
    }
    let before = textbook_moves(disks - 1, from, spare, to);
    let after = textbook_moves(disks - 1, spare, to, from);
    format!("{before}move disk {disks} from {from} to {to}\n{after}")
}

/// Stores two participants' two sessions of four trials, in a folder whose name is not ASCII.
fn hanoi_with_simulated_sessions() -> Hanoi {
    let hanoi = Hanoi::new();
    hanoi.succeeds(
        "--db étude/s.db simulate --participants 2 --protocol quick --visits pre,post --seed 3",
    );
    hanoi
}

#[test]
fn solve_prints_each_move_and_then_the_count() {
    let expected = "move disk 1 from A to B\n\
                    move disk 2 from A to C\n\
                    move disk 1 from B to C\n\
                    3 moves\n";
    assert_eq!(stdout_of("solve --disks 2"), expected);
}

#[test]
fn solve_with_count_prints_only_the_optimum_for_every_kind_of_problem() {
    let optima = [
        ("--start bba --goal aab", 5),
        ("--disks 64", u64::MAX),
        ("--disks 3 --costs AC=5,CA=5", 13),
        ("--disks 7 --rules fibonacci", 33),
        ("--start AAA --goal colours-apart --pegs 5", 4),
    ];
    for (problem, optimum) in optima {
        let printed = stdout_of(&format!("solve {problem} --count"));
        assert_eq!(printed, format!("{optimum}\n"), "{problem}");
    }
}

#[test]
fn a_long_solution_is_the_textbook_one() {
    let expected = textbook_moves(17, 'A', 'C', 'B') + "131071 moves\n";
    // On failure, `assert_eq!` would print megabytes.
    assert!(stdout_of("solve --disks 17") == expected);
}

#[test]
fn an_endless_solution_is_streamed_and_stops_quietly_when_its_reader_does() {
    let hanoi = Hanoi::new();
    let mut command = hanoi.command("solve --disks 64");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();

    let mut pipe = BufReader::new(child.stdout.take().unwrap());
    let mut first_line = String::new();
    pipe.read_line(&mut first_line).unwrap();
    drop(pipe);

    let output = child.wait_with_output().unwrap();
    assert_eq!(first_line, "move disk 1 from A to B\n");
    assert!(output.status.success());
    assert_eq!(Printed::of(&output).stderr, "");
}

#[test]
fn a_bad_request_fails_with_its_reason_and_prints_no_results() {
    let refusals = [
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
    ];
    for (arguments, reason) in refusals {
        let printed = Hanoi::new().fails(arguments);
        assert_eq!(printed.stdout, "", "{arguments}");
        assert_says(&printed.stderr, reason);
    }
}

#[test]
fn the_standard_protocol_is_listed_first() {
    let list = stdout_of("protocol list");
    assert!(list.starts_with("standard"), "{list}");
}

#[test]
fn every_listed_protocol_is_shown_as_a_valid_file() {
    let hanoi = Hanoi::new();
    for line in stdout_of("protocol list").lines() {
        let name = line.split(' ').next().unwrap();
        let text = stdout_of(&format!("protocol show {name}"));
        fs::write(hanoi.folder.path().join("copy.toml"), text).unwrap();
        let verdict = hanoi.succeeds("protocol check copy.toml").stdout;
        assert!(
            verdict.starts_with(&format!("{name} is valid")),
            "{verdict}"
        );
    }
}

#[test]
fn an_export_says_how_many_simulated_sessions_it_left_out() {
    let hanoi = hanoi_with_simulated_sessions();
    let printed = hanoi.succeeds("export --out tables --db étude/s.db");
    assert_says(&printed.stderr, "Left out 4 simulated sessions");
}

#[test]
fn an_export_can_replace_an_earlier_one_and_its_moves_can_be_scored() {
    let hanoi = hanoi_with_simulated_sessions();
    hanoi.succeeds("export --out tables --db étude/s.db");
    hanoi.succeeds("export --out tables --db étude/s.db --include-simulated");
    let scores = hanoi.succeeds("score tables/moves.csv").stdout;
    let rows_below_heading = scores.lines().skip(1);
    assert_eq!(rows_below_heading.count(), 4 * 4);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_remedy_is_named() {
    let hanoi = Hanoi::new();
    for arguments in ["--db s.db", "run --participant P1 --db s.db"] {
        let printed = hanoi.fails(arguments);
        assert_says(&printed.stderr, "Run Hanoi Lab from a desktop");
    }
}

#[test]
fn a_refused_merge_leaves_no_empty_database_behind() {
    let hanoi = Hanoi::new();
    for name in ["a", "b"] {
        hanoi.succeeds(&format!(
            "--db {name}.db simulate --participants 1 --protocol quick"
        ));
    }
    assert_says(
        &hanoi.fails("--db pool.db merge a.db b.db").stderr,
        "Nothing was merged",
    );
    hanoi.fails("--db pool.db merge missing.db");
    assert!(!hanoi.folder.path().join("pool.db").exists());
}

#[test]
fn a_tower_of_london_is_solved_on_any_board() {
    assert_eq!(
        stdout_of("solve --rules london --start GR/B/_ --goal _/BG/R"),
        "move ball R from A to C\nmove ball G from A to B\n2 moves\n"
    );
    assert_eq!(
        stdout_of(
            "solve --rules london --capacities 5,5,5 --start RGBYP/_/_ --goal _/_/PYBGR --count"
        ),
        "5\n"
    );
    assert_says(
        &Hanoi::new()
            .fails("solve --start GR/B/_ --goal _/BG/R")
            .stderr,
        "Set rules to london",
    );
    assert_says(
        &stdout_of("graph --rules london --disks 3"),
        "states: 36\nedges: 54\ndiameter: 8",
    );
}

#[test]
fn a_graphs_indices_and_ideal_states_are_printed() {
    assert_says(
        &stdout_of("graph --disks 3 --indices"),
        "index: 13.449490\nentropy: 3.660631",
    );
    assert_says(
        &stdout_of("graph --sierpinski C4 --depth 2"),
        "16x²y³+4x³y³",
    );
    assert_eq!(
        stdout_of("graph --disks 5 --pegs 5 --ideal-states")
            .lines()
            .count(),
        36
    );
    assert_says(
        &Hanoi::new().fails("graph --disks 4 --ideal-states").stderr,
        "as many disks as pegs",
    );
}
