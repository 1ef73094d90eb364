use std::path::Path;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::*;
use crate::formats::export::{Selection, write_recorded_scores};
use crate::testing::StoredGame;
use crate::testing::{PRE_POST, Rows, Scratch, assert_says, column, refusal, rows};
use hanoi_core::progress::Progress;

fn roster(scratch: &Scratch, text: &str, intake: Intake) -> Result<String> {
    Intake {
        file: scratch.file("roster.csv", text),
        ..intake
    }
    .import_roster(&scratch.store(), &Progress::default())
}

fn moves(scratch: &Scratch, file: &Path) -> Result<String> {
    Intake {
        file: file.into(),
        ..Intake::default()
    }
    .import_moves(&scratch.store(), &Progress::default())
}

fn in_study() -> Intake {
    Intake {
        study: Some("trial".into()),
        ..Intake::default()
    }
}

fn people(scratch: &Scratch) -> Rows {
    scratch.exported(
        "participants_wide",
        &Selection {
            include_birth_dates: true,
            include_notes: true,
            ..Selection::default()
        },
    )
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved_and_adds_nothing_when_repeated() {
    let clean = "participant,group,birth_date,sex,education_years\n007,é,1958-03-27,female,12\nP2,b,1990-11-02,male,\n";
    let saved = [
        clean,
        "Our study\r\n\r\n ID ;Group;Date of birth;Gender;Education;Name\r\n 007 ;é;27.03.1958;F;12,0;x\r\n;;;;;\r\nP2;b;02.11.1990;m;NA;y\r\n",
        "\u{feff}CODE\tARM\tDOB\tSEX\tyears of education\n007\té\t3/27/1958 0:00\tFemale\t12\nP2\tb\t11/2/90\tM\t\n",
        "id,group,born,sex,education\n007,é,\"March 27th, 1958\",f,12\nP2,b,2-Nov-90,m,\n",
        "id,group,born,sex,education\n007,é,27 de marzo de 1958,f,12\nP2,b,19901102,m,\n",
    ];
    let results = saved.map(|text| {
        let scratch = Scratch::new();
        assert_says(
            &roster(&scratch, text, Intake::default()).unwrap(),
            "Added 2 participants",
        );
        assert_says(
            &roster(&scratch, clean, Intake::default()).unwrap(),
            "Added 0 participants; 0 rows added to or changed a known one; 2 rows had nothing new",
        );
        people(&scratch)
    });
    assert_eq!(
        [
            column(&results[0], "participant"),
            column(&results[0], "birth_date")
        ],
        [["007", "P2"], ["1958-03-27", "1990-11-02"]]
    );
    results
        .iter()
        .for_each(|result| assert_eq!(result, &results[0]));
}

#[test]
fn a_date_that_the_file_does_not_settle_is_a_question() {
    let (scratch, doubtful) = (Scratch::new(), "id,dob\nP1,03/04/1960\nP2,05/05/1960\n");
    assert_says(
        &refusal(roster(&scratch, doubtful, Intake::default())),
        "roster.csv:2: line 2, column 2 (birth_date): is \"03/04/1960\" day-first or month-first?",
    );
    assert_says(
        &refusal(roster(
            &scratch,
            "id,dob\nP1,13/04/1960\nP2,04/13/1960\n",
            Intake::default(),
        )),
        "both day-first and month-first",
    );
    assert_says(
        &refusal(roster(&scratch, "id,dob\nP1,13/04/20\n", Intake::default())),
        "century",
    );
    assert_says(
        &refusal(roster(
            &scratch,
            "id,dob\nP1,03/04/1960\nP2,31/02/1960\n",
            Intake::default(),
        )),
        "day-first or month-first?",
    );
    assert!(people(&scratch).is_empty());
    roster(
        &scratch,
        doubtful,
        Intake {
            dates: Some(DateOrder::MonthFirst),
            ..Intake::default()
        },
    )
    .unwrap();
    assert_eq!(
        column(&people(&scratch), "birth_date"),
        ["1960-03-04", "1960-05-05"]
    );
}

#[test]
fn a_roster_with_bad_rows_lists_them_all_and_stores_nothing() {
    let scratch = Scratch::new();
    roster(&scratch, "id,age\nP1,60\n", Intake::default()).unwrap();
    let message = refusal(roster(
        &scratch,
        "id,age,sex\nP1,61,\nnew,5,f\n,5,f\nP3,old,2\np1,60,\nnew,6,f\n",
        Intake::default(),
    ));
    let says = [
        "2: \"P1\" is stored with another age",
        "4, column 1",
        "5, column 2 (age)",
        "5, column 3 (sex)",
        "6: There is already a participant \"P1\"",
        "7: \"new\" is on an earlier line too",
        "Nothing was imported",
    ];
    assert_eq!(message.lines().count(), says.len());
    message
        .lines()
        .zip(says)
        .for_each(|(line, words)| assert_says(line, words));
    assert_eq!(column(&people(&scratch), "age_years"), ["60"]);
    roster(
        &scratch,
        "id,age\nP1,61\n",
        Intake {
            update: true,
            ..Intake::default()
        },
    )
    .unwrap();
    assert_eq!(column(&people(&scratch), "age_years"), ["61"]);
    assert_says(
        &refusal(roster(&scratch, "id,code\n1,P9\n", Intake::default())),
        "could both be participant",
    );
}

#[test]
fn a_studys_own_fields_go_from_the_roster_to_the_last_columns() {
    let scratch = Scratch::new();
    scratch.study(&format!("{PRE_POST};groups = ['a'];fields = [{{ name = 'stroop', label = 'Stroop score', per = 'visit', kind = 'number' }}]"));
    assert_says(
        &refusal(roster(&scratch, "id,group\nP1,b\n", in_study())),
        "The study has no group \"b\"",
    );
    let text = "id;group;Stroop score pre;post_stroop;Moca;Name\nP1;A;-1,5;1.234,5;27;Kim\n";
    let preview = Intake {
        file: scratch.file("roster.csv", text),
        ..in_study()
    }
    .preview_roster(&scratch.store(), &Progress::default())
    .unwrap();
    assert_eq!(
        (
            preview.count(Effect::Added),
            preview.unread_columns,
            people(&scratch).len()
        ),
        (1, vec!["Moca".into(), "Name".into()], 0)
    );
    assert_says(
        &roster(
            &scratch,
            text,
            Intake {
                keep: vec!["Moca".into()],
                ..in_study()
            },
        )
        .unwrap(),
        "Not read, as neither a detail nor a field of the study: \"Name\"",
    );
    roster(
        &scratch,
        "id,visit,stroop\nP2,pre,3\nP2,POST,4\n",
        in_study(),
    )
    .unwrap();
    let wide = people(&scratch);
    assert_eq!(
        ["group", "moca", "pre_stroop", "post_stroop"].map(|name| column(&wide, name)),
        [["a", ""], ["27", ""], ["-1.5", "3"], ["1234.5", "4"]]
    );
}

#[test]
fn a_workbook_is_read_as_excel_shows_it() {
    let (scratch, mut book) = (Scratch::new(), Workbook::new());
    book.add_worksheet().write(0, 0, "About this file").unwrap();
    let sheet = book.add_worksheet();
    sheet
        .write(0, 1, "Roster")
        .unwrap()
        .write_row(2, 1, ["ID", "DOB", "Notes", "Weight"])
        .unwrap();
    sheet
        .write_with_format(3, 1, 7, &Format::new().set_num_format("000"))
        .unwrap()
        .write(3, 3, "=1+1\nsecond line")
        .unwrap()
        .write(3, 4, 1.234)
        .unwrap();
    sheet
        .write_with_format(
            3,
            2,
            ExcelDateTime::from_ymd(1960, 4, 3).unwrap(),
            &Format::new().set_num_format("mm/dd/yy"),
        )
        .unwrap();
    sheet
        .write(5, 1, "08")
        .unwrap()
        .write(5, 4, "2,5")
        .unwrap()
        .write_with_format(6, 1, 9, &Format::new().set_num_format("\"P\"00"))
        .unwrap();
    book.save(scratch.path("roster.xlsx")).unwrap();
    let intake = Intake {
        file: scratch.path("roster.xlsx"),
        keep: vec!["Weight".into()],
        ..in_study()
    };
    let lines: Vec<u64> = intake
        .preview_roster(&scratch.store(), &Progress::default())
        .unwrap()
        .rows
        .iter()
        .map(|(row, _)| row.line)
        .collect();
    assert_eq!(lines, [4, 6, 7]);
    assert_says(
        &intake
            .import_roster(&scratch.store(), &Progress::default())
            .unwrap(),
        "Started the study \"trial\". Added 3",
    );
    let wide = people(&scratch);
    assert_eq!(
        ["participant", "birth_date", "participant_notes", "weight"]
            .map(|name| column(&wide, name)),
        [
            ["007", "08", "P09"],
            ["1960-04-03", "", ""],
            ["'=1+1\nsecond line", "", ""],
            ["1.234", "2.5", ""]
        ]
    );
}

#[test]
fn imported_moves_export_with_the_scores_of_their_file() {
    for name in ["moves.csv", "variant-moves.csv"] {
        let (scratch, file, mut printed) = (
            Scratch::new(),
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/data")
                .join(name),
            Vec::new(),
        );
        moves(&scratch, &file).unwrap();
        assert_says(&moves(&scratch, &file).unwrap(), "Imported 0 sessions");
        write_recorded_scores(
            &mut printed,
            &crate::formats::import::score_file(&file).unwrap().trials,
        )
        .unwrap();
        let (scored, trials) = (
            rows(&printed),
            scratch.exported("trials", &Selection::default()),
        );
        assert_eq!(scored.len(), trials.len());
        for row in &scored {
            let is_same = |trial: &&std::collections::HashMap<String, String>| {
                trial["participant"] == row["participant"]
                    && trial["problem_id"] == format!("t{}", row["trial"])
            };
            let trial = trials.iter().find(is_same).unwrap();
            row.iter()
                .filter(|(name, _)| !crate::formats::import::KEY_COLUMNS.contains(&name.as_str()))
                .for_each(|(name, value)| assert_eq!(&trial[name], value, "{name}"));
        }
    }
}

#[test]
fn what_a_file_of_moves_does_not_say_stays_empty_and_nothing_is_overwritten() {
    let (scratch, header) = (Scratch::new(), "participant,trial,start,goal,from,to\n");
    moves(
        &scratch,
        &scratch.file("m.csv", &format!("{header}P1,2,A,C,A,B\nP1,1,A,C,A,C\n")),
    )
    .unwrap();
    let (sessions, trials) = (
        scratch.exported("sessions", &Selection::default()),
        scratch.exported("trials", &Selection::default()),
    );
    assert_eq!(
        [
            "started_at",
            "total_time_ms",
            "input_method",
            "imported",
            "efficiency_score"
        ]
        .map(|name| &sessions[0][name]),
        ["", "", "", "1", "50.0"]
    );
    assert_eq!(
        ["end_reason", "onset_ms", "total_ms"].map(|name| column(&trials, name)),
        [["solved", "unsolved"], ["", ""], ["", ""]]
    );
    assert_says(
        &refusal(moves(
            &scratch,
            &scratch.file("m.csv", &format!("{header}P2,1,A,C,A,C\nP1,1,A,C,A,C\n")),
        )),
        "m.csv:3: this session of \"P1\" is here already, with other moves",
    );
    assert_eq!(people(&scratch).len(), 1);
}

#[test]
fn an_export_of_simulated_moves_is_still_simulated_once_imported() {
    let (origin, other, everything) = (
        Scratch::new(),
        Scratch::new(),
        Selection {
            include_simulated: true,
            ..Selection::default()
        },
    );
    crate::research::simulation::Simulation {
        participants: 2,
        groups: vec!["a".into()],
        ..Default::default()
    }
    .run(&origin.store(), &Progress::default())
    .unwrap();
    let sessions = origin.exported("sessions", &everything);
    assert_says(
        &moves(&origin, &origin.path("out/moves.csv")).unwrap(),
        "Imported 0 sessions; 2 here already",
    );
    moves(&other, &origin.path("out/moves.csv")).unwrap();
    assert!(people(&other).is_empty());
    let imported = other.exported("sessions", &everything);
    [
        "group",
        "total_moves",
        "total_rule_violations",
        "problems_solved",
    ]
    .into_iter()
    .for_each(|name| assert_eq!(column(&imported, name), column(&sessions, name)));
    assert_eq!(
        column(&imported, "imported_session_id"),
        column(&sessions, "session_id")
    );
}

#[test]
fn what_only_looks_like_a_value_is_refused() {
    let scratch = Scratch::new();
    scratch.study(&format!("{PRE_POST};fields = [{{ name = 'n', per = 'participant', kind = 'number' }}, {{ name = 'd', per = 'participant', kind = 'date' }}]"));
    let next_year = crate::platform::wall_time() + chrono::TimeDelta::days(366);
    let message = refusal(roster(
        &scratch,
        &format!(
            "id,n,d\nP1,12 13,\nP2,5'9,\nP3,,27.03.{}\nTotal,,\n",
            next_year.format("%y")
        ),
        in_study(),
    ));
    [
        "\"12 13\" is not a number",
        "\"5'9\" is not a number",
        "century",
        "not a code",
    ]
    .into_iter()
    .for_each(|words| assert_says(&message, words));
    roster(
        &scratch,
        "id,n,group\nP1,1 234.5,a\nP2,−3,A\nP3,,NA\n",
        in_study(),
    )
    .unwrap();
    assert_eq!(
        ["n", "group"].map(|name| column(&people(&scratch), name).join("|")),
        ["1234.5|-3|", "a|a|"]
    );
    assert_says(
        &refusal(roster(&scratch, "id\nP1\n", Intake::default())),
        "\"P1\" is in the study \"trial\"",
    );

    let import = |cells: &str| {
        moves(
            &scratch,
            &scratch.file(
                "m.csv",
                &format!("study,participant,visit,date,trial,start,goal,from,to\ntrial,{cells},1,A,C,A,C\n"),
            ),
        )
    };
    assert_says(
        &refusal(import("P1,psot,")),
        "The study has no visit \"psot\"",
    );
    assert_says(&refusal(import("P1,pre,2999-01-01")), "in the future");
    assert_says(
        &import("P01,pre,2026-01-01").unwrap(),
        "Added 1 participant: \"P01\"",
    );
    assert_says(
        &refusal(import("P01,pre,2026-01-02")),
        "here already, with another date",
    );
}

#[test]
fn a_roster_cannot_be_used_to_guess_a_blinded_group() {
    let scratch = Scratch::new();
    scratch.study("blinded = true");
    roster(&scratch, "id,group\nP1,a\n", in_study()).unwrap();
    assert_eq!(
        roster(&scratch, "id,group\nP1,a\n", in_study()),
        roster(&scratch, "id,group\nP1,b\n", in_study())
    );
}

#[test]
fn a_ruled_line_in_a_roster_is_not_a_participant() {
    assert_says(
        &refusal(roster(
            &Scratch::new(),
            "id\n-----\nP1\n",
            Intake::default(),
        )),
        "line 2, column 1 (participant)",
    );
}

#[test]
fn text_comes_back_as_it_was_from_every_table_that_we_can_read() {
    use crate::formats::export::{Format, export};
    const AWKWARD: [&str; 12] = [
        "=1+1",
        "'=1+1",
        "-5",
        "@x",
        "+\"q\", ;",
        "\"q\"",
        "two\nlines",
        "a,b;c\td\ne,f;g",
        "../../../x",
        "<b>&amp;</b>",
        "'t Hooft",
        "_x0041_",
    ];
    let first = Scratch::new();
    for text in AWKWARD {
        let (store, mut game) = (first.store(), crate::testing::Game::new("", &["A C"]));
        let person = store.enrol(None, text, Some(text)).unwrap();
        let details = crate::research::study::Details {
            notes: text.into(),
            ..Default::default()
        };
        store.update_participant(&person, text, &details).unwrap();
        game.start().play("AC").store_for(&store, &person, text, 9);
    }
    let stored = |scratch: &Scratch| {
        let store = scratch.store();
        AWKWARD.map(|code| {
            let person = store.participant(None, code).unwrap().unwrap();
            [
                person.code,
                person.group.unwrap(),
                person.details.notes,
                store.sessions_of(person.id).unwrap().remove(0).visit,
            ]
        })
    };
    for format in [Format::Csv, Format::CsvExcel, Format::CsvExcelEu] {
        let (second, out) = (Scratch::new(), first.path(format.name()));
        let selection = Selection {
            include_notes: true,
            ..Selection::default()
        };
        export(
            &first.store(),
            &out,
            format,
            &selection,
            &Progress::default(),
        )
        .unwrap();
        let wide = Intake {
            file: out.join("participants_wide.csv"),
            ..Intake::default()
        };
        wide.import_roster(&second.store(), &Progress::default())
            .unwrap();
        moves(&second, &out.join("moves.csv")).unwrap();
        assert_eq!(
            stored(&second),
            AWKWARD.map(|text| [text; 4].map(String::from)),
            "{format:?}"
        );
    }
}
