//! Files at and past each limit.

use rust_xlsxwriter::Workbook;

use super::fuzz::{PARTS, part_of, with_part, workbook};
use super::moves::{LIMITS, Limits, score_source};
use super::sessions::sessions_in;
use super::workbook::read_sheets;
use super::*;
use crate::error::Result;
use crate::research::study::{Design, Field, FieldKind, Per};
use crate::testing::{assert_says, at_hour, refusal};

const HEADER: &str = "participant,trial,start,goal,from,to,pegs\n";

fn scored(rows: &str) -> Result<ScoredFile> {
    score_source(
        Source::text("m.csv", &format!("{HEADER}{rows}")),
        &[],
        LIMITS,
    )
}

#[test]
fn moves_are_read_up_to_each_limit_and_refused_at_the_row_that_passes_it() {
    let text =
        format!("{HEADER}P,1,AA,CC,A,B,4\nP,1,AA,CC,A,C,4\nP,2,AA,CC,A,C,4\nQ,1,AA,DD,A,C,4\n");
    let read = |limits| sessions_in(Source::text("m.csv", &text), None, at_hour(9), limits);
    let exact = Limits {
        rows: 4,
        trials: 3,
        rows_per_trial: 2,
        trial_text_bytes: 6,
        searched_states: 32,
        sessions: 2,
    };
    assert_eq!(read(exact).unwrap().0.len(), 2);
    for (limits, place, says) in [
        (
            Limits { rows: 3, ..exact },
            "m.csv:5:",
            "limit of 3 rows. Split it",
        ),
        (
            Limits { trials: 1, ..exact },
            "m.csv:4:",
            "limit of 1 trials",
        ),
        (
            Limits {
                rows_per_trial: 1,
                ..exact
            },
            "m.csv:3:",
            "the trial has more than",
        ),
        (
            Limits {
                trial_text_bytes: 5,
                ..exact
            },
            "m.csv:5:",
            "limit of 5 bytes",
        ),
        (
            Limits {
                searched_states: 31,
                ..exact
            },
            "m.csv:5:",
            "limit of 31 states",
        ),
        (
            Limits {
                sessions: 1,
                ..exact
            },
            "m.csv:5:",
            "limit of 1 sessions",
        ),
    ] {
        let message = refusal(read(limits));
        assert!(
            message.starts_with(place) && message.contains(says),
            "{message}"
        );
    }
}

#[test]
fn a_name_a_row_and_a_header_have_a_greatest_length() {
    let named = |chars| scored(&format!("{},1,A,C,A,C,3\n", "é".repeat(chars)));
    assert_eq!(named(200).unwrap().trials.len(), 1);
    assert_says(
        &refusal(named(201)),
        "line 2, column 1 (participant): it is longer than 200 characters",
    );
    for long in [
        ",".repeat(1_000_001),
        format!("\"{}", "x\n".repeat(500_001)),
        "\"\n\",".repeat(250_001),
    ] {
        assert_says(
            &refusal(scored(&format!("P,1,A,C,A,C,3\n\n{long}"))),
            "m.csv:4: the row is longer than the limit",
        );
    }
    let wide = format!("{}{HEADER}", ",".repeat(32_761));
    assert_says(
        &refusal(score_source(Source::text("m.csv", &wide), &[], LIMITS)),
        "limit of 32767 columns",
    );
}

#[test]
fn no_row_is_lost_after_a_long_run_of_empty_lines() {
    let file = scored(&format!(
        "P,1,A,C,A,C,3\n{}P,2,A,C,A,C,3",
        "\n".repeat(1_100_000)
    ))
    .unwrap();
    assert_eq!(
        file.trials
            .iter()
            .map(|(trial, _)| trial.lines[0])
            .collect::<Vec<_>>(),
        [2, 1_100_003]
    );
}

#[test]
fn warnings_past_their_limit_are_counted() {
    let warnings = scored(&"P,1,A,C,A,,3\n".repeat(5002)).unwrap().warnings;
    assert_eq!(warnings[5000..], ["m.csv: and 2 more such warnings."]);
}

#[test]
fn a_large_file_must_be_utf_8() {
    let mut bytes = vec![0; 100_000_001];
    for start in [&b"PK\x03\x04"[..], b"Zo\xeb,", b"i\0d\0"] {
        bytes[..4].copy_from_slice(start);
        assert_says(
            &refusal(Source::from_bytes("m.csv".into(), bytes.clone())),
            "limit of 100 MB",
        );
    }
}

#[test]
fn a_workbook_is_refused_for_its_unpacked_size_its_gaps_its_formats_or_its_sheets() {
    let padded = |part: &str, bytes| {
        with_part(
            &workbook(),
            part,
            (part_of(&workbook(), part) + &" ".repeat(bytes)).as_bytes(),
        )
    };
    let (mut sparse, mut many) = (Workbook::new(), Workbook::new());
    sparse
        .add_worksheet()
        .write_column(0, 16_383, [1; 100])
        .unwrap();
    for _ in 0..101 {
        many.add_worksheet();
    }
    for (bytes, largest_mb, says) in [
        (
            padded(PARTS[0], 1_000_000),
            1,
            "unpacked, it is larger than the limit of 1 MB",
        ),
        (
            sparse.save_to_buffer().unwrap(),
            1,
            "at row 62 of the sheet \"Sheet1\"",
        ),
        (
            padded(PARTS[1], 5_000_000),
            200,
            "cell formats take more than",
        ),
        (many.save_to_buffer().unwrap(), 200, "limit of 100 sheets"),
    ] {
        assert_says(&read_sheets(&bytes, largest_mb).unwrap_err(), says);
    }
}

#[test]
fn a_roster_is_refused_for_its_rows_its_cells_or_its_faults() {
    let read = |design: &Design, text: String| {
        refusal(Roster::read(
            &Source::text("r.csv", &text),
            design,
            None,
            at_hour(9),
        ))
    };
    assert_says(
        &read(&Design::default(), format!("id\n{}", "P\n".repeat(200_001))),
        "r.csv:200002: here the file passes",
    );
    let field = |number| Field {
        name: format!("f{number}"),
        label: String::new(),
        per: Per::Participant,
        kind: FieldKind::Choice,
        choices: vec!["x".repeat(200); 200],
    };
    let design = Design {
        fields: (0..200).map(field).collect(),
        ..Design::default()
    };
    let header = format!(
        "id{}\n",
        (0..200)
            .map(|number| format!(",f{number}"))
            .collect::<String>()
    );
    assert_says(
        &read(&design, format!("{header}{}", "P\n".repeat(10_001))),
        "r.csv:10002: here the file passes",
    );
    assert_says(
        &read(&design, format!("{header}{}", "P,y\n".repeat(300))),
        "so the rest was not read",
    );
}

#[test]
fn a_references_source_has_a_greatest_length() {
    let text = format!(
        "source,protocol,input,score,n,mean,sd\n{},quick,mouse,points,30,20,3",
        "x".repeat(1001)
    );
    assert_says(
        &refusal(read_references("r.csv", &text)),
        "(source): it is longer than 1000 characters",
    );
}
