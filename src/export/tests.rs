use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::import::score_file;
use crate::protocol::built_in;
use crate::session::tests::{any_commands, eventful_game};
use crate::simulate::Simulation;
use crate::testing::{Game, Rows, Scratch, at_hour, column, read_rows, rows, seeded};

fn exported(scratch: &Scratch, include_simulated: bool) -> Summary {
    export(&scratch.store(), &scratch.path("out"), Selection { include_simulated }, &Progress::default()).unwrap()
}

fn table(scratch: &Scratch, table: Table) -> Rows {
    read_rows(&scratch.path("out").join(table.file_name()))
}

fn simulate(scratch: &Scratch, participants: u32, seed: u64) {
    let (protocol, visits, groups) =
        (built_in("standard").unwrap().unwrap(), vec!["pre".into(), "post".into()], vec!["a".into(), "b".into()]);
    Simulation { participants, protocol, visits, groups, seed, last_visit_at: at_hour(9) }
        .run(&scratch.store(), &Progress::default())
        .unwrap();
}

fn assert_moves_score_as_trials(scratch: &Scratch) {
    let mut printed = Vec::new();
    let scored = score_file(&scratch.path("out/moves.csv")).unwrap();
    assert_eq!(scored.warnings.len(), usize::from(scored.trials.is_empty()));
    write_recorded_scores(&mut printed, &scored.trials).unwrap();
    let (rescored, moves, mut trials) = (rows(&printed), table(scratch, Table::Moves), table(scratch, Table::Trials));
    let attempted: HashSet<_> = moves.iter().map(|row| (&row["session_id"], &row["trial"])).collect();
    trials.retain(|row| attempted.contains(&(&row["session_id"], &row["trial"])));
    assert_eq!(rescored.len(), trials.len());
    for (again, trial) in rescored.iter().zip(&trials) {
        // A file of moves cannot know of time that passed after its last drop.
        let knowable = |name: &str| trial["end_reason"] == "solved" || !["total_ms", "ms_per_move"].contains(&name);
        for (name, value) in again.iter().filter(|(name, _)| knowable(name)) {
            assert_eq!(value, &trial[name], "{name}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn exported_moves_score_the_same_as_exported_trials(commands in any_commands()) {
        let scratch = Scratch::new();
        eventful_game(&commands).store(&scratch.store(), "=P, \"1\"", "-pre", 9);
        exported(&scratch, false);
        assert_moves_score_as_trials(&scratch);
    }
}

#[test]
fn simulated_sessions_are_marked_varied_and_left_out_unless_asked_for() {
    let scratch = Scratch::new();
    simulate(&scratch, 6, 7);
    assert_eq!(exported(&scratch, false), Summary { simulated_left_out: 12, ..Summary::default() });
    assert_eq!(exported(&scratch, true).sessions, 12);
    let (sessions, moves) = (table(&scratch, Table::Sessions), table(&scratch, Table::Moves));
    assert_eq!(HashSet::from_iter(column(&moves, "simulated")), HashSet::from(["1"]));
    assert_eq!(column(&sessions, "efficiency_score").into_iter().collect::<HashSet<_>>().len(), 12);
    assert_eq!(column(&sessions, "hours_since_previous")[..2], ["", "168.0"]);
    for outcome in ["legal", "larger_on_smaller", "put_back", "empty_peg"] {
        assert!(column(&moves, "outcome").contains(&outcome), "{outcome}");
    }
    assert_eq!(column(&table(&scratch, Table::Wide), "group"), ["a", "b", "a", "b", "a", "b"]);
    assert_moves_score_as_trials(&scratch);
}

#[test]
fn a_seed_repeats_a_simulation() {
    let times = [1, 1, 2].map(|seed| {
        let scratch = Scratch::new();
        simulate(&scratch, 1, seed);
        exported(&scratch, true);
        column(&table(&scratch, Table::Moves), "drop_ms").join(" ")
    });
    assert!(times[0] == times[1] && times[1] != times[2]);
}

#[test]
fn the_codebook_describes_exactly_the_columns_that_are_written() {
    let scratch = Scratch::new();
    let game = Game::new("", &["A C"]);
    for visit in ["pre", "Pre", "4 weeks", "follow-up after 12 months", "follow-up after 24 months", "לפני", "אחרי"]
    {
        game.store(&scratch.store(), "007", visit, 9);
    }
    exported(&scratch, false);
    let codebook = table(&scratch, Table::Codebook);
    for table in [Table::Moves, Table::Trials, Table::Sessions, Table::Wide] {
        let text = std::fs::read_to_string(scratch.path("out").join(table.file_name())).unwrap();
        let header: Vec<&str> = text.lines().next().unwrap().split(',').collect();
        let described = codebook.iter().filter(|row| row["table"] == table.name()).map(|row| row["column"].as_str());
        assert_eq!(header, described.collect::<Vec<_>>());
        assert_eq!(header.iter().collect::<HashSet<_>>().len(), header.len());
        for name in header {
            let is_snake = name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
            assert!(is_snake && name.len() <= wide::LONGEST_NAME_CHARS, "{name}");
        }
    }
    let described = |name: &str| &codebook.iter().find(|row| row["column"] == name).unwrap()["label"];
    assert_eq!(described("pre_b_protocol"), "Protocol (Pre)");
    assert_eq!(described("pre_complete"), "Complete (pre)");
    assert_eq!(described("foll24_complete"), "Complete (follow-up after 24 months)");
}

#[test]
fn the_wide_table_has_everyone_and_each_visits_earliest_complete_session() {
    let scratch = Scratch::new();
    let store = scratch.store();
    store.enrol("untested", None).unwrap();
    Game::new("", &["A C"]).start().examiner(5, crate::session::Action::Abort).store(&store, "007", "pre", 9);
    Game::new("", &["A C"]).start().play("AB BC").store(&store, "007", "pre", 10);
    Game::new("", &["A C"]).start().play("AC").store(&store, "007", "pre", 12);
    assert_eq!(exported(&scratch, false).repeated_visits, 2);
    let (wide, sessions) = (table(&scratch, Table::Wide), table(&scratch, Table::Sessions));
    assert_eq!(
        [column(&wide, "participant"), column(&wide, "pre_efficiency_score")],
        [["007", "untested"], ["50.0", ""]]
    );
    assert_eq!(
        [column(&sessions, "in_wide_table"), column(&sessions, "hours_since_previous")],
        [["0", "1", "0"], ["", "1.0", "2.0"]]
    );
}

#[test]
fn text_is_never_exported_as_a_formula() {
    use crate::formula_guard::{guard, unguard};
    let scratch = Scratch::new();
    Game::new("", &["A C"]).store(&scratch.store(), "=1+1", "@x", 9);
    exported(&scratch, false);
    let session = &table(&scratch, Table::Sessions)[0];
    assert_eq!([&session["participant"], &session["visit"]], ["'=1+1", "'@x"]);
    for text in ["=1", "'=1", "''-2", "'t Hooft", "'", "plain"] {
        assert_eq!(unguard(&guard(text)), text);
    }
}

#[test]
fn an_export_replaces_neither_a_strangers_file_nor_half_of_an_earlier_export() {
    let scratch = Scratch::new();
    exported(&scratch, false);
    let listing = || {
        std::fs::read_dir(scratch.path("out"))
            .unwrap()
            .map(|file| std::fs::read(file.unwrap().path()).unwrap())
            .collect::<HashSet<_>>()
    };
    Game::new("", &["A C"]).start().play("AC").store(&scratch.store(), "P1", "pre", 9);
    let attempt = |progress: &Progress| {
        export(&scratch.store(), &scratch.path("out"), Selection::default(), progress).unwrap_err().to_string()
    };

    let (before, cancelled) = (listing(), Progress::default());
    cancelled.cancel();
    assert!(attempt(&cancelled).contains("Cancelled"));
    assert_eq!(listing(), before);

    std::fs::write(scratch.path("out/sessions.csv"), "my own notes").unwrap();
    let before = listing();
    assert!(attempt(&Progress::default()).contains("sessions.csv: this file was not written by Hanoi Lab"));
    assert_eq!(listing(), before);
}

#[test]
fn the_manual_defines_every_score() {
    let manual = include_str!("../../docs/measures.md");
    for about in column::abouts(TRIAL_SCORES).into_iter().chain(column::abouts(SESSION_SCORES)) {
        assert!(manual.contains(&format!("`{}`", about.name)), "{}", about.name);
    }
}
