use std::collections::HashSet;

use proptest::prelude::*;

use super::tables::Table;
use super::*;
use crate::formats::import::score_file;
use crate::research::simulation::Simulation;
use crate::research::study::{Age, Details, Standing};
use crate::store::Amendment;
use crate::testing::StoredGame;
use crate::testing::{
    Game, Rows, Scratch, assert_says, at_hour, column, read_rows, refusal, rows, seeded,
};
use hanoi_core::testing::{any_commands, eventful_game};

fn exported(scratch: &Scratch, include_simulated: bool) -> Summary {
    export_with(
        scratch,
        &Selection {
            include_simulated,
            ..Selection::default()
        },
    )
    .unwrap()
}

fn export_with(scratch: &Scratch, selection: &Selection) -> Result<Summary> {
    export(
        &scratch.store(),
        &scratch.path("out"),
        Format::Csv,
        selection,
        &Progress::default(),
    )
}

fn table(scratch: &Scratch, table: Table) -> Rows {
    read_rows(&scratch.path("out").join(format!("{}.csv", table.name())))
}

fn simulate(scratch: &Scratch, participants: u32, seed: u64) {
    let (visits, groups) = (
        vec!["pre".into(), "post".into()],
        vec!["a".into(), "b".into()],
    );
    Simulation {
        participants,
        visits,
        groups,
        seed,
        last_visit_at: at_hour(9),
        ..Simulation::default()
    }
    .run(&scratch.store(), &Progress::default())
    .unwrap();
}

fn assert_moves_score_as_trials(scratch: &Scratch) {
    let mut printed = Vec::new();
    let scored = score_file(&scratch.path("out/moves.csv")).unwrap();
    assert_eq!(scored.warnings.len(), usize::from(scored.trials.is_empty()));
    write_recorded_scores(&mut printed, &scored.trials).unwrap();
    let (rescored, moves, mut trials) = (
        rows(&printed),
        table(scratch, Table::Moves),
        table(scratch, Table::Trials),
    );
    let attempted: HashSet<_> = moves
        .iter()
        .map(|row| (&row["session_id"], &row["trial"]))
        .collect();
    trials.retain(|row| attempted.contains(&(&row["session_id"], &row["trial"])));
    assert_eq!(rescored.len(), trials.len());
    for (again, trial) in rescored.iter().zip(&trials) {
        // A file of moves cannot know of time that passed after its last drop.
        let knowable = |name: &str| {
            trial["end_reason"] == "solved" || !["total_ms", "ms_per_move"].contains(&name)
        };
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
    assert_eq!(
        exported(&scratch, false),
        Summary {
            left_out: LeftOut {
                simulated: 12,
                ..LeftOut::default()
            },
            ..Summary::default()
        }
    );
    assert_eq!(exported(&scratch, true).sessions, 12);
    let (sessions, moves) = (
        table(&scratch, Table::Sessions),
        table(&scratch, Table::Moves),
    );
    assert_eq!(
        HashSet::from_iter(column(&moves, "simulated")),
        HashSet::from(["1"])
    );
    assert_eq!(
        column(&sessions, "efficiency_score")
            .into_iter()
            .collect::<HashSet<_>>()
            .len(),
        12
    );
    assert_eq!(
        column(&sessions, "hours_since_previous")[..2],
        ["", "168.0"]
    );
    for outcome in ["legal", "larger_on_smaller", "put_back", "empty_peg"] {
        assert!(column(&moves, "outcome").contains(&outcome), "{outcome}");
    }
    assert_eq!(
        column(&table(&scratch, Table::Wide), "group"),
        ["a", "b", "a", "b", "a", "b"]
    );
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
    for visit in [
        "pre",
        "Pre",
        "4 weeks",
        "follow-up after 12 months",
        "follow-up after 24 months",
        "לפני",
        "אחרי",
    ] {
        game.store(&scratch.store(), "007", visit, 9);
    }
    exported(&scratch, false);
    let codebook = table(&scratch, Table::Codebook);
    for table in [Table::Moves, Table::Trials, Table::Sessions, Table::Wide] {
        let text =
            std::fs::read_to_string(scratch.path("out").join(format!("{}.csv", table.name())))
                .unwrap();
        let header: Vec<&str> = text.lines().next().unwrap().split(',').collect();
        let described = codebook
            .iter()
            .filter(|row| row["table"] == table.name())
            .map(|row| row["column"].as_str());
        assert_eq!(header, described.collect::<Vec<_>>());
        assert_eq!(header.iter().collect::<HashSet<_>>().len(), header.len());
        for name in header {
            let is_snake = name.starts_with(|c: char| c.is_ascii_lowercase())
                && name
                    .chars()
                    .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_'));
            assert!(
                is_snake && name.len() <= names::LONGEST_NAME_CHARS,
                "{name}"
            );
        }
    }
    let described =
        |name: &str| &codebook.iter().find(|row| row["column"] == name).unwrap()["label"];
    assert_eq!(described("pre_b_protocol"), "Protocol (Pre)");
    assert_eq!(described("pre_complete"), "Complete (pre)");
    assert_eq!(
        described("foll24_complete"),
        "Complete (follow-up after 24 months)"
    );
}

#[test]
fn the_wide_table_has_everyone_and_each_visits_earliest_complete_session() {
    let scratch = Scratch::new();
    let store = scratch.store();
    store.enrol(None, "untested", None).unwrap();
    Game::new("", &["A C"])
        .start()
        .examiner(5, hanoi_core::session::Action::Abort)
        .store(&store, "007", "pre", 9);
    Game::new("", &["A C"])
        .start()
        .play("AB BC")
        .store(&store, "007", "pre", 10);
    Game::new("", &["A C"])
        .start()
        .play("AC")
        .store(&store, "007", "pre", 12);
    assert_eq!(exported(&scratch, false).repeated_visits, 2);
    let (wide, sessions) = (
        table(&scratch, Table::Wide),
        table(&scratch, Table::Sessions),
    );
    assert_eq!(
        [
            column(&wide, "participant"),
            column(&wide, "pre_efficiency_score")
        ],
        [["007", "untested"], ["50.0", ""]]
    );
    assert_eq!(
        [
            column(&sessions, "in_wide_table"),
            column(&sessions, "hours_since_previous")
        ],
        [["0", "1", "0"], ["", "1.0", "2.0"]]
    );
}

#[test]
fn text_is_never_exported_as_a_formula() {
    use crate::formats::formula_guard::{guard, unguard};
    let scratch = Scratch::new();
    Game::new("", &["A C"]).store(&scratch.store(), "=1+1", "@x", 9);
    exported(&scratch, false);
    let session = &table(&scratch, Table::Sessions)[0];
    assert_eq!(
        [&session["participant"], &session["visit"]],
        ["'=1+1", "'@x"]
    );
    for text in ["=1", "'=1", "''-2", "'t Hooft", "'", "plain"] {
        assert_eq!(unguard(&guard(text)), text);
    }
}

#[test]
fn users_text_names_no_file_outside_its_folder() {
    let scratch = Scratch::new();
    for text in ["../../../x", "..\\..\\y", "/z", "..", "C:<b>\n\"q\""] {
        Game::new("", &["A C"])
            .start()
            .play("AC")
            .store(&scratch.store(), text, text, 9);
        assert!(
            crate::files::name_part(text)
                .chars()
                .all(|c| c.is_alphanumeric() || c == '_')
        );
    }
    export(
        &scratch.store(),
        &scratch.path("out"),
        Format::Bids,
        &Selection::default(),
        &Progress::default(),
    )
    .unwrap();
    let inventory: manifest::Inventory =
        serde_json::from_slice(&std::fs::read(scratch.path("out/manifest.json")).unwrap()).unwrap();
    let is_plain = |name: &str| {
        !name.contains("..")
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c))
    };
    assert!(
        inventory
            .files
            .keys()
            .all(|name| is_plain(name) && scratch.path("out").join(name).is_file())
    );
    assert_eq!(
        inventory
            .files
            .keys()
            .filter(|name| name.ends_with("acq-moves_beh.tsv"))
            .count(),
        5
    );
}

#[test]
fn too_many_visits_for_the_wide_table_are_refused_unless_some_are_chosen() {
    let scratch = Scratch::new();
    let (store, mut design) = (
        scratch.store(),
        scratch.study(crate::testing::PRE_POST).design,
    );
    for (name, numbers) in [("first", 0..500), ("second", 500..998)] {
        let visit = |number| crate::research::study::Visit {
            name: format!("ביקור {number}"),
            ..design.visits[0].clone()
        };
        (design.name, design.visits) = (name.into(), numbers.map(visit).collect());
        store.save_study(None, &design).unwrap();
    }
    Game::new("", &["A C"]).store(&store, "P1", "one more", 9);
    assert_says(
        &refusal(export_with(&scratch, &Selection::default())),
        "There are 1001 different visits",
    );
    let chosen = Selection {
        visits: vec!["one more".into()],
        ..Selection::default()
    };
    assert_eq!(export_with(&scratch, &chosen).unwrap().sessions, 1);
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
    Game::new("", &["A C"])
        .start()
        .play("AC")
        .store(&scratch.store(), "P1", "pre", 9);
    let attempt = |progress: &Progress| {
        export(
            &scratch.store(),
            &scratch.path("out"),
            Format::Csv,
            &Selection::default(),
            progress,
        )
        .unwrap_err()
        .to_string()
    };

    let (before, cancelled) = (listing(), Progress::default());
    cancelled.cancel();
    assert!(attempt(&cancelled).contains("Cancelled"));
    assert_eq!(listing(), before);

    std::fs::write(scratch.path("out/sessions.csv"), "my own notes").unwrap();
    let before = listing();
    assert!(
        attempt(&Progress::default())
            .contains("sessions.csv: this file was not written by Hanoi Lab")
    );
    assert_eq!(listing(), before);
}

#[test]
fn the_manual_defines_every_score() {
    let manual = include_str!("../../../docs/measures.md");
    for about in column::abouts(TRIAL_SCORES)
        .into_iter()
        .chain(column::abouts(SESSION_SCORES))
    {
        assert!(
            manual.contains(&format!("`{}`", about.name)),
            "{}",
            about.name
        );
    }
}

#[test]
fn marked_sessions_are_left_out_and_counted_and_the_examiner_can_overrule_the_rule() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let sessions = [("AB BA AB BC", 9), ("AB BC", 10), ("AC", 11)].map(|(moves, hour)| {
        Game::new("", &["A C"])
            .start()
            .play(moves)
            .store(&store, "P1", "pre", hour)
    });
    let score_after = |place: usize, amendment, include_excluded| {
        store
            .amend(&sessions[place].uid, &amendment, "because")
            .unwrap();
        let summary = export_with(
            &scratch,
            &Selection {
                include_excluded,
                ..Selection::default()
            },
        )
        .unwrap();
        format!(
            "{}{}",
            table(&scratch, Table::Wide)[0]["pre_efficiency_score"],
            summary.left_out
        )
    };
    assert_eq!(
        score_after(0, Amendment::Mark(Standing::Pilot), false),
        "50.0 Left out 1 pilot session."
    );
    assert_eq!(
        score_after(2, Amendment::Choose, false),
        "100.0 Left out 1 pilot session."
    );
    assert_eq!(
        score_after(2, Amendment::Mark(Standing::Excluded), true),
        "50.0"
    );
    assert_eq!(
        column(&table(&scratch, Table::Sessions), "standing"),
        ["pilot", "included", "excluded"]
    );
    assert_says(
        &refusal(store.amend(&sessions[1].uid, &Amendment::Choose, " ")),
        "needs a reason",
    );
    assert_eq!(
        store
            .audit_trail()
            .unwrap()
            .iter()
            .map(|entry| &entry.reason)
            .collect::<Vec<_>>(),
        ["because"; 3]
    );
}

#[test]
fn filters_narrow_every_table_and_the_manifest_says_so() {
    let scratch = Scratch::new();
    simulate(&scratch, 4, 1);
    let all = Selection {
        include_simulated: true,
        ..Selection::default()
    };
    let filtered = Selection {
        groups: vec!["B".into()],
        from: "2026-03-01".parse().ok(),
        ..all.clone()
    };
    assert_eq!(
        export_with(&scratch, &filtered)
            .unwrap()
            .left_out
            .by_filters,
        6
    );
    let sessions = table(&scratch, Table::Sessions);
    assert_eq!(
        ["group_number", "visit", "hours_since_previous"].map(|name| column(&sessions, name)),
        [["2"; 2], ["post"; 2], ["168.0"; 2]]
    );
    let manifest: serde_json::Value =
        serde_json::from_slice(&std::fs::read(scratch.path("out/manifest.json")).unwrap()).unwrap();
    assert_eq!(
        manifest["row_counts"]["moves"],
        table(&scratch, Table::Moves).len()
    );
    assert_eq!(
        [
            &manifest["filters"]["from"],
            &manifest["protocols"][0]["sha256"]
        ],
        ["2026-03-01", &sessions[0]["protocol_sha256"]]
    );
    let methods = std::fs::read_to_string(scratch.path("out/methods.txt")).unwrap();
    [
        "SIMULATED",
        "in 2 sessions of 2 participants",
        "The protocol \"standard\" (2 sessions",
    ]
    .into_iter()
    .for_each(|words| assert_says(&methods, words));

    export_with(
        &scratch,
        &Selection {
            visits: vec!["pre".into()],
            ..all.clone()
        },
    )
    .unwrap();
    assert!(!table(&scratch, Table::Wide)[0].contains_key("post_complete"));
    assert_says(
        &refusal(export_with(
            &scratch,
            &Selection {
                visits: vec!["psot".into()],
                ..all
            },
        )),
        "Choose from pre, post",
    );
}

#[test]
fn birth_dates_and_notes_stay_out_of_every_format_unless_asked_for() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let session = Game::new("", &["A C"])
        .start()
        .examiner(5, hanoi_core::session::Action::Abort)
        .store(&store, "P1", "pre", 9);
    let details = Details {
        age: Some(Age::Born("1958-03-27".parse().unwrap())),
        notes: "a secret".into(),
        ..Details::default()
    };
    store
        .update_participant(&session.participant, "P1", &details)
        .unwrap();
    for (format, file) in [
        (Format::Csv, "sessions.csv"),
        (Format::Dta, "sessions.dta"),
        (Format::Redcap, "records.csv"),
        (Format::Bids, "sub-P1/sub-P1_sessions.tsv"),
    ] {
        let holds = |is_asked| {
            let selection = Selection {
                include_birth_dates: is_asked,
                include_notes: is_asked,
                ..Selection::default()
            };
            export(
                &store,
                &scratch.path("out"),
                format,
                &selection,
                &Progress::default(),
            )
            .unwrap();
            let text =
                String::from_utf8_lossy(&std::fs::read(scratch.path("out").join(file)).unwrap())
                    .into_owned();
            [
                if format == Format::Dta {
                    "birth_date"
                } else {
                    "1958-03-27"
                },
                "a secret",
                "a reason",
            ]
            .map(|words| text.contains(words))
        };
        assert_eq!(
            [holds(false), holds(true)],
            [[false; 3], [true; 3]],
            "{file}"
        );
    }
}

#[test]
fn another_format_of_the_same_data_stays_and_one_of_older_data_goes() {
    let scratch = Scratch::new();
    let files_after = |format| {
        export(
            &scratch.store(),
            &scratch.path("out"),
            format,
            &Selection::default(),
            &Progress::default(),
        )
        .unwrap();
        let names = std::fs::read_dir(scratch.path("out"))
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap());
        names
            .filter(|name| name.starts_with(['s', '.']))
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(" ")
    };
    Game::new("", &["A C"])
        .start()
        .play("AC")
        .store(&scratch.store(), "P1", "pre", 9);
    assert_eq!(
        files_after(Format::Bids),
        ".bidsignore sessions.json sub-P1"
    );
    scratch.file("out/script.R", "mine");
    Game::new("", &["A C"])
        .start()
        .play("AC")
        .store(&scratch.store(), "P1", "post", 10);
    assert_eq!(files_after(Format::Csv), "script.R sessions.csv");
    assert_eq!(
        files_after(Format::Sav),
        "script.R sessions.csv sessions.sav"
    );
}

#[test]
fn the_excel_formats_have_a_byte_order_mark_and_score_as_the_plain_one_does() {
    let scratch = Scratch::new();
    Game::new("", &["A C"])
        .start()
        .play("AB BC")
        .store(&scratch.store(), "007", "pré", 9);
    let results = [Format::Csv, Format::CsvExcel, Format::CsvExcelEu].map(|format| {
        let summary = export(
            &scratch.store(),
            &scratch.path("out"),
            format,
            &Selection::default(),
            &Progress::default(),
        )
        .unwrap();
        let (text, scores) = (
            std::fs::read_to_string(scratch.path("out/trials.csv")).unwrap(),
            score_file(&scratch.path("out/moves.csv")).unwrap().trials,
        );
        assert_eq!(
            (&scores[0].0.key.session.visit[..], scores[0].1.total),
            ("pré", Some(hanoi_core::micros::Micros::from_ms(2000)))
        );
        (
            text.starts_with('\u{feff}'),
            text.contains(";0,5;"),
            summary.fragile_code.is_some(),
        )
    });
    assert_eq!(
        results,
        [
            (false, false, false),
            (true, false, true),
            (true, true, true)
        ]
    );
}

#[test]
fn a_filter_by_date_never_changes_which_session_counts() {
    let scratch = Scratch::new();
    let file = scratch.file(
        "m.csv",
        "session_id,participant,date,trial,start,goal,from,to\n1,P1,2026-01-01,1,A,C,A,B\n2,P1,2026-02-01,1,A,C,A,C\n",
    );
    crate::actions::import::Intake {
        file,
        ..Default::default()
    }
    .import_moves(&scratch.store(), &Progress::default())
    .unwrap();
    export_with(
        &scratch,
        &Selection {
            from: "2026-01-15".parse().ok(),
            ..Selection::default()
        },
    )
    .unwrap();
    assert_eq!(
        [
            &table(&scratch, Table::Sessions)[0]["in_wide_table"],
            &table(&scratch, Table::Wide)[0]["visit1_efficiency_score"]
        ],
        ["0", ""]
    );
}

#[test]
fn fields_of_one_name_in_two_studies_share_a_column_only_if_they_are_alike() {
    let scratch = Scratch::new();
    let (first, store) = (
        scratch.study("fields = [{ name = 'score', per = 'participant', kind = 'number' }]"),
        scratch.store(),
    );
    let mut design = crate::research::study::Design {
        name: "two".into(),
        ..first.design.clone()
    };
    design.fields[0].label = "Another test".into();
    for (study, value) in [
        (first.id, "1"),
        (store.save_study(None, &design).unwrap().id, "2"),
    ] {
        store
            .set_answer(
                store.enrol(Some(study), "P1", None).unwrap().id,
                "",
                "score",
                Some(value),
            )
            .unwrap();
    }
    let wide = scratch.exported("participants_wide", &Selection::default());
    assert_eq!(
        [column(&wide, "score"), column(&wide, "score_b")],
        [["1", ""], ["", "2"]]
    );
}
