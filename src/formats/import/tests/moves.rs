//! Scoring files of moves.

use super::score;
use crate::formats::export::write_recorded_scores;
use crate::testing::{Rows, assert_says, column, refusal, rows};

const HEADER: &str = "participant,trial,start,goal,from,to,pickup_ms,drop_ms\n";
pub(super) const CLEAN: &str = "participant,trial,start,goal,from,to,pickup_ms,drop_ms
Zoë,1,AA,CC,A,B,900.5,1250.25
Zoë,1,AA,CC,A,C,2000,2500
007,1,A,C,A,C,,
";
/// The reference scores are rounded to three decimals.
const TOLERANCE: f64 = 0.0011;

/// What `hanoi score` prints.
#[derive(Debug, PartialEq)]
struct Printed {
    scores: Rows,
    warnings: Vec<String>,
}

fn printed(bytes: impl Into<Vec<u8>>) -> Printed {
    let scored = score(bytes).unwrap();
    let mut csv = Vec::new();
    write_recorded_scores(&mut csv, &scored.trials).unwrap();
    Printed {
        scores: rows(&csv),
        warnings: scored.warnings.iter().map(ToString::to_string).collect(),
    }
}

#[track_caller]
fn assert_first_trial_scores(printed: &Printed, expected: &[(&str, &str)]) {
    for &(name, value) in expected {
        assert_eq!(printed.scores[0][name], value, "{name}");
    }
}

fn is_near(left: &str, right: &str) -> bool {
    match (left.parse::<f64>(), right.parse::<f64>()) {
        (Ok(left), Ok(right)) => (left - right).abs() < TOLERANCE,
        _ => left == right,
    }
}

fn data_file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_reference_trials_get_the_reference_scores() {
    for prefix in ["", "variant-"] {
        let found = printed(data_file(&format!("{prefix}moves.csv"))).scores;
        let expected = rows(&data_file(&format!("{prefix}scores.csv")));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            for (name, value) in expected {
                let found = &found[name];
                assert!(is_near(found, value), "{name}: {found} for {expected:?}");
            }
        }
    }
}

#[test]
fn a_file_in_any_usual_encoding_scores_like_a_clean_one() {
    let tabbed = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    let utf16: Vec<u8> = tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let (windows_1252, ..) = encoding_rs::WINDOWS_1252.encode(&european);
    assert_eq!(
        column(&printed(CLEAN).scores, "participant"),
        ["Zoë", "007"]
    );
    assert_eq!(printed(utf16), printed(CLEAN));
    assert_eq!(printed(windows_1252), printed(CLEAN));
}

#[test]
fn a_file_as_people_lay_it_out_scores_like_a_clean_one() {
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let with_thousands = european
        .replace("1250,25", "1.250,25")
        .replace("2000", "2.000");
    let own_header = "Participant,TRIAL,Start,Goal,From,To,Pickup (ms),Drop ms\n";
    let joined_files = CLEAN.replace("\n007", &format!("\n{HEADER}007"));
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replacen(",1,", ",1.0,", 1),
        format!("sep=;\n{with_thousands}"),
        format!(
            "Pilot study, spring\n\n{}\n,,,\n\n",
            CLEAN.replace(',', " , ")
        ),
        CLEAN
            .replace(HEADER, own_header)
            .replace("AA,CC,A", "aa,cc,a"),
        joined_files.replace("C,,", "C,NA,NA"),
    ] {
        assert_eq!(printed(text.as_str()), printed(CLEAN), "{text}");
    }
}

#[test]
fn an_accent_saved_apart_from_its_letter_does_not_split_a_trial() {
    assert_eq!(printed(CLEAN.replacen('ë', "e\u{308}", 1)), printed(CLEAN));
}

#[test]
fn a_bad_row_is_reported_with_its_line_and_column() {
    for (row, expected) in [
        (
            "P,1,AA,CC,A,X,,",
            "line 4, column 6 (to): \"X\" is not one of the 3 pegs",
        ),
        ("P,1,AA,CC,,B,,", "line 4, column 5 (from): it is empty"),
        (",1,AA,CC,A,B,,", "line 4, column 1 (participant)"),
        ("P,2,AA,CCC,A,B,,", "line 4, column 4 (goal)"),
        (
            "P,1,AB,CC,A,B,,",
            "line 4, column 3 (start): it differs from line 2",
        ),
        (
            "P,1,AA,CC,A,C,soon,",
            "line 4, column 7 (pickup_ms): \"soon\" is not a number",
        ),
        ("P,1,AA,CC,A,C,,-4", "line 4, column 8 (drop_ms)"),
        (
            "P,1,AA,CC,A,C,15,30",
            "line 4, column 7 (pickup_ms): 15.000 is earlier",
        ),
        (
            "P,1,AA,CC,A,C,\"1,500\",",
            "line 4, column 7 (pickup_ms): \"1,500\" could have",
        ),
        ("“P,Q”,1,AA,CC,A,C,,", "line 4 has curly quotes"),
        ("P,1,AA,CC,A,C,30,5,40,5", "line 4 has 10 cells"),
        ("\"P,1,AA,CC,A,C,,\nP,1,AA,CC,A,C,,", "line 4 opens a quote"),
    ] {
        let message = refusal(score(format!("{HEADER}P,1,AA,CC,A,B,10,20\n\n{row}\n")));
        assert!(message.starts_with("f.csv:4: "), "{message}");
        assert_says(&message, expected);
    }
}

#[test]
fn a_missing_column_is_named_and_a_near_miss_suggested() {
    assert_says(
        &refusal(score("participnt,trial,start,goal,from,to\n")),
        "no column participant. Is \"participnt\" meant",
    );
    assert_says(&refusal(score("")), "no header row");
}

#[test]
fn rows_after_the_goal_are_left_out_with_a_warning() {
    let printed = printed(format!("{HEADER}P,1,A,C,A,C,1,2\nP,1,A,C,C,A,3,4\n"));
    assert_first_trial_scores(
        &printed,
        &[("moves", "1"), ("solved", "1"), ("total_ms", "2.000")],
    );
    assert!(printed.warnings[0].starts_with("f.csv:3: warning"));
}

#[test]
fn a_doubtful_row_gets_a_warning() {
    let header = "participant,trial,start,goal,from,to,outcome";
    for (row, expected) in [
        ("P,1,A,C,A,,legal", "counts as a slip"),
        (
            "P,1,A,C,A,B,other violaton",
            "Did you mean other_violation?",
        ),
        ("P,1,A,C,A,B", "fewer cells"),
    ] {
        let warnings = printed(format!("{header}\n{row}\n")).warnings;
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        assert_says(&warnings[0], expected);
    }
}

#[test]
fn void_and_declared_attempts_are_kept_as_such() {
    let text = "participant,trial,start,goal,from,to,void,outcome\n\
                P,1,A,C,A,B,1,\n\
                P,1,A,C,A,C,0,unfinished\n\
                P,1,A,C,,,,other_violation\n\
                P,1,A,C,A,C,0,put_back\n";
    let expected = [
        ("moves", "1"),
        ("solved_optimally", "1"),
        ("rule_violations", "1"),
        ("slips", "0"),
    ];
    assert_first_trial_scores(&printed(text), &expected);
}

#[test]
fn a_dead_end_has_no_distance() {
    let text = "participant;trial;start;goal;routes;from;to\nP;1;AA;CC;AB,BA,AC,BC;A;C\n";
    let expected = [
        ("optimal_moves", "3"),
        ("distance_remaining", ""),
        ("wasted_moves", ""),
        ("suboptimal_moves", "1"),
    ];
    assert_first_trial_scores(&printed(text), &expected);
}
