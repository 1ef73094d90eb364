use proptest::prelude::*;

use crate::formats::export::write_recorded_scores;
use crate::formats::text::decode;
use crate::testing::{Rows, column, rows, seeded};

const HEADER: &str = "participant,trial,start,goal,from,to,pickup_ms,drop_ms\n";
const CLEAN: &str = "participant,trial,start,goal,from,to,pickup_ms,drop_ms\nZoë,1,AA,CC,A,B,900.5,1250.25\nZoë,1,AA,CC,A,C,2000,2500\n007,1,A,C,A,C,,\n";

fn scored(text: &str) -> (Rows, Vec<String>) {
    let (file, mut printed) = (score_text("m.csv", text).unwrap(), Vec::new());
    write_recorded_scores(&mut printed, &file.trials).unwrap();
    (rows(&printed), file.warnings)
}

fn refusal(text: &str) -> String {
    score_text("m.csv", text).err().unwrap().to_string()
}

#[test]
fn the_reference_trials_get_the_reference_scores() {
    for (moves, expected) in [
        (
            include_str!("../../../tests/data/moves.csv"),
            &include_bytes!("../../../tests/data/scores.csv")[..],
        ),
        (
            include_str!("../../../tests/data/variant-moves.csv"),
            include_bytes!("../../../tests/data/variant-scores.csv"),
        ),
    ] {
        let ((found, _), expected) = (scored(&decode(moves.into()).unwrap()), rows(expected));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            for (name, value) in expected {
                let near = value
                    .parse::<f64>()
                    .ok()
                    .zip(found[name].parse::<f64>().ok())
                    .is_some_and(|(a, b)| (a - b).abs() < 0.0011);
                assert!(
                    near || *value == found[name],
                    "{name}: {} for {expected:?}",
                    found[name]
                );
            }
        }
    }
}

#[test]
fn a_file_as_people_save_it_scores_like_a_clean_one() {
    let utf16 = |text: String| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let saved: Vec<Vec<u8>> = vec![
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replacen(",1,", ",1.0,", 1).into(),
        utf16(format!("\u{feff}{}", CLEAN.replace(',', "\t"))),
        encoding_rs::WINDOWS_1252.encode(&european).0.into(),
        format!(
            "sep=;\n{}",
            european
                .replace("1250,25", "1.250,25")
                .replace("2000", "2.000")
        )
        .into(),
        format!(
            "Pilot study, spring\n\n{}\n,,,\n\n",
            CLEAN.replace(',', " , ")
        )
        .into(),
        CLEAN
            .replace(
                HEADER,
                "Participant,TRIAL,Start,Goal,From,To,Pickup (ms),Drop ms\n",
            )
            .replace("AA,CC,A", "aa,cc,a")
            .into(),
        CLEAN
            .replace("C,,", "C,NA,NA")
            .replace("\n007", &format!("\n{HEADER}007"))
            .into(),
    ];
    assert_eq!(column(&scored(CLEAN).0, "participant"), ["Zoë", "007"]);
    for bytes in saved {
        let text = decode(bytes).unwrap();
        assert_eq!(scored(&text), scored(CLEAN), "{text}");
    }
}

#[test]
fn a_bad_row_is_reported_with_its_line_and_column() {
    for (row, says) in [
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
        let message = refusal(&format!("{HEADER}P,1,AA,CC,A,B,10,20\n\n{row}\n"));
        assert!(
            message.starts_with("m.csv:4: ") && message.contains(says),
            "{message}"
        );
    }
}

#[test]
fn a_missing_column_is_named_and_a_near_miss_suggested() {
    let message = refusal("participnt,trial,start,goal,from,to\n");
    assert!(
        message.contains("no column participant. Is \"participnt\" meant"),
        "{message}"
    );
    assert!(refusal("").contains("no header row"));
}

#[test]
fn rows_after_the_goal_are_left_out_with_a_warning() {
    let (scores, warnings) = scored(&format!("{HEADER}P,1,A,C,A,C,1,2\nP,1,A,C,C,A,3,4\n"));
    assert_eq!(
        [
            &scores[0]["moves"],
            &scores[0]["solved"],
            &scores[0]["total_ms"]
        ],
        ["1", "1", "2.000"]
    );
    assert!(warnings[0].starts_with("m.csv:3: warning"));
}

#[test]
fn a_doubtful_row_gets_a_warning() {
    for (row, says) in [
        ("P,1,A,C,A,,legal", "counts as a slip"),
        (
            "P,1,A,C,A,B,other violaton",
            "Did you mean other_violation?",
        ),
        ("P,1,A,C,A,B", "fewer cells"),
    ] {
        let (_, warnings) = scored(&format!(
            "participant,trial,start,goal,from,to,outcome\n{row}\n"
        ));
        assert!(
            warnings.len() == 1 && warnings[0].contains(says),
            "{warnings:?}"
        );
    }
}

#[test]
fn void_and_declared_attempts_are_kept_as_such() {
    let text = "participant,trial,start,goal,from,to,void,outcome\nP,1,A,C,A,B,1,\nP,1,A,C,A,C,0,unfinished\nP,1,A,C,,,,other_violation\nP,1,A,C,A,C,0,put_back\n";
    let scores = &scored(text).0[0];
    assert_eq!(
        ["moves", "solved_optimally", "rule_violations", "slips"].map(|name| &*scores[name]),
        ["1", "1", "1", "0"]
    );
}

#[test]
fn a_dead_end_has_no_distance() {
    let scores =
        &scored("participant;trial;start;goal;routes;from;to\nP;1;AA;CC;AB,BA,AC,BC;A;C\n").0[0];
    assert_eq!(
        [
            "optimal_moves",
            "distance_remaining",
            "wasted_moves",
            "suboptimal_moves"
        ]
        .map(|name| &*scores[name]),
        ["3", "", "", "1"]
    );
}

#[test]
fn an_accent_saved_apart_from_its_letter_does_not_split_a_trial() {
    assert_eq!(scored(&CLEAN.replacen('ë', "e\u{308}", 1)), scored(CLEAN));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn mangled_bytes_are_scored_or_refused_by_name(edits in prop::collection::vec((0..CLEAN.len(), prop_oneof![any::<u8>(), prop::sample::select(&b",;\"\n.AC9e-"[..])]), 1..5)) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(Err(error)) = decode(bytes).map(|text| score_text("m.csv", &text)) {
            prop_assert!(error.to_string().starts_with("m.csv:"));
        }
    }
}

fn score_text(origin: &str, text: &str) -> crate::error::Result<super::ScoredFile> {
    super::moves::score_source(super::Source::text(origin, text), &[], super::moves::LIMITS)
}
