//! The rules of the programs that read our exports.

use std::collections::BTreeMap;

use super::*;
use crate::actions::import::{ImportRequest, import_moves, import_roster};
use crate::actions::{amendments, enrolment};
use crate::testing::{assert_says, refusal};

fn request(scratch: &Scratch, study: Option<&str>, text: &str) -> ImportRequest {
    ImportRequest {
        file: scratch.file("in.csv", text),
        study: study.map(String::from),
        ..ImportRequest::default()
    }
}

fn add_roster(scratch: &Scratch, study: Option<&str>, text: &str) {
    import_roster(
        &scratch.database(),
        &request(scratch, study, text),
        &Progress::default(),
    )
    .unwrap();
}

fn read_tsv(scratch: &Scratch, name: &str) -> Rows {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder
        .delimiter(b'\t')
        .from_path(scratch.path("out").join(name))
        .unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn with_rating_scale() -> Scratch {
    let scratch = Scratch::new();
    scratch.study(
        "fields = [{ name = 'mood', per = 'participant', kind = 'choice', choices = ['-2', '2', '0'] }, \
         { name = 'swab', per = 'participant', kind = 'text' }]",
    );
    add_roster(
        &scratch,
        Some("trial"),
        "participant,mood,swab\nP1,-2,+ve\n",
    );
    scratch
}

#[test]
fn redcap_gets_values_and_choices_as_they_are() {
    let scratch = with_rating_scale();
    export_as(&scratch, Format::Redcap);
    let record = &read_rows(&scratch.path("out/records.csv"))[0];
    assert_eq!([&record["mood"], &record["swab"]], ["-2", "+ve"]);
    assert_says(
        &read_file(&scratch, "data_dictionary.csv"),
        ",\"-2, -2 | 2, 2 | 0, 0\",",
    );
}

#[test]
fn a_point_of_a_rating_scale_stays_a_number_in_csv() {
    let row = &with_rating_scale().exported("participants_wide", &Selection::default())[0];
    assert_eq!([&row["mood"], &row["swab"]], ["-2", "'+ve"]);
}

#[test]
fn statas_value_labels_are_in_ascending_order() {
    let scratch = with_rating_scale();
    export_as(&scratch, Format::Dta);
    let file = fs::read(scratch.path("out/participants_wide.dta")).unwrap();
    let codes = [-2i32, 0, 2].map(i32::to_le_bytes).concat();
    let table = [&codes[..], b"-2\x000\x002\x00"].concat();
    assert!(file.windows(table.len()).any(|bytes| bytes == table));
}

#[test]
fn redcaps_instances_do_not_depend_on_the_filter() {
    let scratch = Scratch::new();
    for (visit, hour) in [("pre", 9), ("post", 10)] {
        let mut game = ScriptedSession::new("", &["A C", "A B"]);
        game.start()
            .play("AC")
            .start()
            .play("AB")
            .store(&scratch.database(), "P1", visit, hour);
    }
    let only_post = Selection {
        visits: vec!["post".into()],
        ..Selection::default()
    };
    try_export(&scratch, Format::Redcap, &only_post).unwrap();
    let records = read_rows(&scratch.path("out/records.csv"));
    assert_eq!(
        column(&records, "redcap_repeat_instrument"),
        ["hanoi_trial", "hanoi_trial", "hanoi_session", ""]
    );
    assert_eq!(
        column(&records, "redcap_repeat_instance"),
        ["3", "4", "2", ""]
    );
}

/// Each participant's label, from an export of just these codes.
fn labels(format: Format, codes: &[&str]) -> BTreeMap<String, String> {
    let scratch = Scratch::new();
    for code in codes {
        enrolment::add(&scratch.database(), None, code).unwrap();
    }
    export_as(&scratch, format);
    let (rows, key) = match format {
        Format::Bids => (read_tsv(&scratch, "participants.tsv"), "participant_id"),
        _ => (read_rows(&scratch.path("out/records.csv")), "record_id"),
    };
    rows.iter()
        .map(|row| (row["participant"].clone(), row[key].clone()))
        .collect()
}

#[test]
fn a_label_is_the_same_whoever_else_is_exported() {
    let codes = ["P-01", "P01", "P#01", "O'Neil", "甲", "乙", "sub-07"];
    for format in [Format::Bids, Format::Redcap] {
        let together = labels(format, &codes);
        assert_eq!(together.values().collect::<HashSet<_>>().len(), codes.len());
        for code in codes {
            assert_eq!(labels(format, &[code])[code], together[code]);
        }
    }
    let bids = labels(Format::Bids, &codes);
    assert_eq!([&bids["P01"], &bids["sub-07"]], ["sub-P01", "sub-07"]);
    let redcap = labels(Format::Redcap, &codes);
    assert_eq!([&redcap["P-01"], &redcap["甲"]], ["P-01", "甲"]);
    assert!(!redcap.values().any(|id| id.contains(['#', '\''])));
}

#[test]
fn a_visits_bids_label_does_not_depend_on_the_order_of_the_visits() {
    let labels_by_visit = |visits: [&str; 2]| {
        let scratch = Scratch::new();
        for (visit, hour) in visits.into_iter().zip(9..) {
            store_played(&scratch, "AC", "P1", visit, hour);
        }
        export_as(&scratch, Format::Bids);
        let rows = read_tsv(&scratch, "sub-P1/sub-P1_sessions.tsv");
        BTreeMap::from_iter(
            rows.iter()
                .map(|row| (row["visit"].clone(), row["session_id"].clone())),
        )
    };
    assert_eq!(
        labels_by_visit(["前测", "后测"]),
        labels_by_visit(["后测", "前测"])
    );
    assert_eq!(
        labels_by_visit(["Pre", "pre"]),
        labels_by_visit(["pre", "Pre"])
    );
}

#[test]
fn bids_gets_its_own_words_for_handedness_and_an_age_of_at_most_89() {
    let scratch = Scratch::new();
    add_roster(
        &scratch,
        None,
        "participant,age,handedness\nP1,93,both\nP2,40,left\n",
    );
    export_as(&scratch, Format::Bids);
    let rows = read_tsv(&scratch, "participants.tsv");
    assert_eq!(column(&rows, "age"), ["89", "40"]);
    assert_eq!(column(&rows, "age_years"), ["89", "40"]);
    assert_eq!(column(&rows, "handedness"), ["ambidextrous", "left"]);
    assert_says(
        &read_file(&scratch, "participants.json"),
        "\"ambidextrous\"",
    );
}

#[test]
fn a_note_that_is_too_long_for_a_cell_names_its_participant() {
    let scratch = Scratch::new();
    let session = store_played(&scratch, "AC", "P7", "pre", 9);
    amendments::add_note(&scratch.database(), &session, &"x".repeat(40_000)).unwrap();
    let with_notes = Selection {
        include_notes: true,
        ..Selection::default()
    };
    for format in [Format::Sav, Format::Xlsx] {
        assert_says(
            &refusal(try_export(&scratch, format, &with_notes).map(drop)),
            "the session_notes of \"P7\" is too long",
        );
    }
    try_export(&scratch, Format::Dta, &with_notes).unwrap();
}

#[test]
fn the_methods_name_imported_sessions_once_and_mention_counterbalancing() {
    let scratch = Scratch::new();
    scratch.study("forms = ['standard-a', 'standard-b'];visits = [{ name = 'pre', protocol = 'counterbalanced' }]");
    let moves = "participant,visit,trial,start,goal,from,to\nP1,pre,1,A,C,A,C\nP2,pre,1,A,B,A,B\n";
    import_moves(
        &scratch.database(),
        &request(&scratch, Some("trial"), moves),
        &Progress::default(),
    )
    .unwrap();
    export_as(&scratch, Format::Csv);
    let methods = read_file(&scratch, "methods.txt");
    assert_eq!(methods.matches("recorded elsewhere").count(), 1);
    assert_says(&methods, "imported for 2 sessions");
    assert_says(
        &methods,
        "standard-a and standard-b was to be counterbalanced",
    );
}
