//! Codes, visits and groups that look the same never become two.

use hanoi_core::progress::Progress;

use super::{create_sqlite_file, give_session, import_moves, import_roster, solved_game};
use crate::actions::Access;
use crate::actions::export::Selection;
use crate::actions::merge::{MergeRules, merge};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{database, enrolment, participants, session_start, sessions};
use crate::formats::report::words;
use crate::research::study::Details;
use crate::testing::{Scratch, StoredGame, assert_says, column, protocol, refusal, set_details};

const HEADER: &str = "participant,visit,group,trial,start,goal,from,to";

fn import_session(scratch: &Scratch, code_visit_and_group: &str) -> String {
    let file = scratch.file(
        "moves.csv",
        &format!("{HEADER}\n{code_visit_and_group},1,A,C,A,C\n"),
    );
    import_moves(&scratch.database(), &file).unwrap()
}

#[test]
fn a_code_that_looks_the_same_is_the_same_person_and_other_capitals_are_refused() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let first = enrolment::enrol(&database, None, "Zoë K-1", None).unwrap();
    for code in [
        "Zoe\u{308} K-1",
        "Zoë\u{a0}K-1",
        "Zoë  K–1",
        "\u{200f}Zoë Ｋ-１",
    ] {
        assert_eq!(
            enrolment::enrol(&database, None, code, None).unwrap(),
            first,
            "{code}"
        );
    }
    assert_says(
        &refusal(enrolment::enrol(&database, None, "ZOË\u{a0}K-1", None)),
        "There is already a participant",
    );
}

#[test]
fn a_visit_and_a_group_keep_their_first_spelling_through_every_door() {
    let scratch = Scratch::new();
    let database = scratch.database();
    import_session(&scratch, "P1,Week 1,Übung");
    import_session(&scratch, "P2,week\u{a0}1,übung");
    let mut setup = SessionSetup::new("P3", Some(protocol("", &["A C"])));
    setup.visit = "WEEK 1".into();
    drop(session_start::start(&database, &setup).unwrap());

    let other_laptop = Scratch::new();
    solved_game().store(&other_laptop.database(), "P4", "week 1", 9);
    let database = scratch.database();
    merge(
        &database,
        &[other_laptop.access()],
        &MergeRules::default(),
        &Progress::default(),
    )
    .unwrap();
    let exported = scratch.exported("sessions", &Selection::default());
    assert_eq!(column(&exported, "visit"), ["Week 1"; 4]);
    assert_eq!(column(&exported, "group"), ["Übung", "Übung", "", ""]);
}

#[test]
fn a_file_that_is_spelt_otherwise_the_second_time_adds_no_session() {
    let scratch = Scratch::new();
    import_session(&scratch, "P 1,Pre,");
    assert_says(
        &import_session(&scratch, "P\u{a0}1,pre,NA"),
        "Imported 0 sessions; 1 here already",
    );
}

#[test]
fn na_is_a_group_only_in_a_study_that_lists_it() {
    let scratch = Scratch::new();
    scratch.study("groups = ['NA', 'EU']");
    let text = format!("study,{HEADER}\ntrial,P1,,NA,1,A,C,A,C\n,P2,,NA,1,A,C,A,C\n");
    import_moves(&scratch.database(), &scratch.file("moves.csv", &text)).unwrap();
    assert_eq!(
        column(
            &scratch.exported("sessions", &Selection::default()),
            "group"
        ),
        ["NA", ""]
    );
}

#[test]
fn codes_that_the_first_release_stored_stay_findable() {
    let scratch = Scratch::new();
    let path = scratch.path("old.db");
    let first_release = [
        include_str!("../../../migrations/001_sessions.sql"),
        include_str!("../../../migrations/002_studies.sql"),
        "PRAGMA application_id = 0x48414e4f; PRAGMA user_version = 2;
         INSERT INTO participants (code, code_key, simulated) VALUES
             ('A\u{a0}1', 'a\u{a0}1', 0), ('B\u{a0}1', 'b\u{a0}1', 0), ('B 1', 'b 1', 0), ('2.03E+11', '2.03e+11', 0)",
    ];
    create_sqlite_file(&path, &first_release.concat());
    let database = database::open(&Access::plain(&path)).unwrap();
    let find = |code| participants::find(&database, None, code).unwrap().unwrap();
    assert_eq!(find("A 1").code, "A\u{a0}1");
    // It let in both of these. Each is still found by its own spelling, also after an edit.
    for code in ["A\u{a0}1", "B\u{a0}1", "B 1", "2.03E+11"] {
        let details = Details {
            notes: "seen".into(),
            ..Details::default()
        };
        set_details(&database, &find(code), details);
        assert_eq!(find(code).code, code);
    }
}

#[test]
fn a_stored_code_that_looks_like_a_date_can_be_imported_again() {
    let scratch = Scratch::new();
    give_session(&scratch.database(), "Mar-01");
    import_roster(&scratch, None, "id,age\nMar-01,61\n");
    assert_says(
        &import_session(&scratch, "Mar-01,post,"),
        "Imported 1 session",
    );
}

#[test]
fn an_imported_date_without_a_time_is_shown_without_one() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let text =
        format!("date,{HEADER}\n2026-03-02,P1,,,1,A,C,A,C\n2026-03-02 09:30,P2,,,1,A,C,A,C\n");
    import_moves(&database, &scratch.file("moves.csv", &text)).unwrap();
    let shown: Vec<String> = sessions::all(&database, None)
        .unwrap()
        .iter()
        .map(words::start_time)
        .collect();
    assert_eq!(shown, ["2 Mar 2026", "2 Mar 2026, 09:30"]);
}

#[test]
fn a_stored_code_with_a_decimal_added_does_not_become_a_second_person() {
    let scratch = Scratch::new();
    give_session(&scratch.database(), "7");
    let file = scratch.file("moves.csv", &format!("{HEADER}\n7.0,post,,1,A,C,A,C\n"));
    assert_says(
        &refusal(import_moves(&scratch.database(), &file)),
        "someone is stored as \"7\"",
    );
}
