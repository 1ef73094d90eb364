//! Merging a site's database into a pool.

use std::fs;

use super::{enrol, enrol_in, give_session, move_session, solved_game};
use crate::actions::amendments::{self, Amendment};
use crate::actions::export::Selection;
use crate::actions::import::{ImportRequest, import_moves};
use crate::actions::merge::{self, Differences, MergeRules, SameCode};
use crate::actions::participant_edits::{self, Edit, EditSource};
use crate::actions::{allocation, enrolment, sessions, studies};
use crate::error::Result;
use crate::research::study::{Design, Inclusion};
use crate::testing::{
    PRE_POST, Rows, Scratch, ScriptedSession, StoredGame, assert_says, column, refusal,
};
use hanoi_core::progress::Progress;
use hanoi_core::session::ExaminerAction;

const NO_RULES: MergeRules = MergeRules {
    same_code: SameCode::Ask,
    differences: None,
};
const KEEP_OURS: MergeRules = MergeRules {
    same_code: SameCode::SamePerson,
    differences: Some(Differences::Keep),
};
const TAKE_THEIRS: MergeRules = MergeRules {
    same_code: SameCode::SamePerson,
    differences: Some(Differences::Take),
};
const TWO_ARMS: &str = "groups = ['a', 'b'];allocation = { block_sizes = [2] }";

fn merge(pool: &Scratch, site: &Scratch, rules: &MergeRules) -> Result<String> {
    merge::merge(
        &pool.database(),
        &[site.access()],
        rules,
        &Progress::default(),
    )
}

/// An exported table with nothing left out.
fn table(scratch: &Scratch, name: &str) -> Rows {
    let selection = Selection {
        include_excluded: true,
        include_notes: true,
        ..Selection::default()
    };
    scratch.exported(name, &selection)
}

fn assert_same_data(pool: &Scratch, site: &Scratch) {
    for name in ["participants_wide", "sessions", "moves"] {
        assert_eq!(table(pool, name), table(site, name));
    }
}

fn mark(scratch: &Scratch, uid: &str, inclusion: Inclusion) {
    amendments::amend(&scratch.database(), uid, &Amendment::Mark(inclusion), "why").unwrap();
}

/// A site with a study, an allocation, an answer and a marked session.
fn busy_site() -> Scratch {
    let site = Scratch::new();
    let fields = "fields = [{ name = 'x', per = 'visit', kind = 'text' }]";
    let study = site.study(&format!("{PRE_POST};{TWO_ARMS};{fields}"));
    let database = site.database();
    let participant = enrol_in(&database, &study, "P1");
    allocation::allocate_group(&database, study.id, &participant, "York").unwrap();
    database
        .store()
        .participants()
        .set_answer(participant.id, "pre", "x", Some("y"))
        .unwrap();
    let session = solved_game().store_for(&database, &participant, "pre", 9);
    mark(&site, &session.uid, Inclusion::Pilot);
    site
}

#[test]
fn a_merge_brings_everything_once_and_leaves_the_other_file_alone() {
    let pool = Scratch::new();
    let site = busy_site();
    let before = fs::read(site.path("hanoi.db")).unwrap();
    assert_says(
        &merge(&pool, &site, &NO_RULES).unwrap(),
        "added 1 participant and 1 session",
    );
    assert_says(
        &merge(&pool, &site, &NO_RULES).unwrap(),
        "added 0 participants and 0 sessions; 0 brought up to date, 1 here already",
    );
    assert_eq!(fs::read(site.path("hanoi.db")).unwrap(), before);
    assert_same_data(&pool, &site);
    assert_says(
        &refusal(merge(&pool, &pool, &NO_RULES)),
        "being merged into",
    );
}

#[test]
fn the_pool_never_continues_a_sites_allocation_sequence() {
    let pool = Scratch::new();
    merge(&pool, &busy_site(), &NO_RULES).unwrap();
    let database = pool.database();
    let study = studies::by_name(&database, "trial").unwrap();
    let newcomer = enrol_in(&database, &study, "P2");
    allocation::allocate_group(&database, study.id, &newcomer, "York").unwrap();
    let assignments = database.store().allocations().of_study(study.id).unwrap();
    assert_ne!(assignments[0].sequence.seed, assignments[1].sequence.seed);
}

#[test]
fn one_code_in_two_databases_is_a_clash_until_the_examiner_says_what_it_means() {
    let site = Scratch::new();
    solved_game().store(&site.database(), "p1", "post", 9);
    give_session(&site.database(), "P2");
    for (same_code, expected_codes) in [
        (SameCode::SamePerson, ["P1", "P1", "P2"]),
        (SameCode::Prefix("B-".into()), ["B-p1", "P1", "P2"]),
    ] {
        let pool = Scratch::new();
        give_session(&pool.database(), "P1");
        assert_says(
            &refusal(merge(&pool, &site, &NO_RULES)),
            "The code \"p1\" was given out in both databases",
        );
        assert_eq!(sessions::count(&pool.database()), Ok(1));

        merge(
            &pool,
            &site,
            &MergeRules {
                same_code,
                differences: None,
            },
        )
        .unwrap();
        // The answer is remembered.
        merge(&pool, &site, &NO_RULES).unwrap();
        assert_eq!(
            column(&table(&pool, "sessions"), "participant"),
            expected_codes
        );
    }
}

fn set_education(scratch: &Scratch, years: Option<u8>) {
    let database = scratch.database();
    let participant = enrol(&database, "P1");
    let mut edit = Edit::keeping(&participant);
    edit.details.education_years = years;
    participant_edits::edit(&database, &edit, EditSource::Form).unwrap();
}

#[test]
fn details_are_filled_in_but_a_difference_is_never_settled_unasked() {
    let pool = Scratch::new();
    let site = Scratch::new();
    let education_after = |rules: &MergeRules| {
        merge(&pool, &site, rules).unwrap();
        table(&pool, "participants_wide")[0]["education_years"].clone()
    };
    set_education(&site, None);
    assert_eq!(education_after(&NO_RULES), "");
    set_education(&site, Some(12));
    assert_eq!(education_after(&NO_RULES), "12");
    set_education(&site, Some(13));
    assert_says(
        &refusal(merge(&pool, &site, &NO_RULES)),
        "The details of \"P1\" differ: education_years",
    );
    assert_eq!(education_after(&KEEP_OURS), "12");
    assert_eq!(education_after(&TAKE_THEIRS), "13");
}

#[test]
fn later_notes_marks_and_moves_follow_unless_both_sides_made_them() {
    let pool = Scratch::new();
    let site = Scratch::new();
    let uid = give_session(&site.database(), "P1").uid;
    merge(&pool, &site, &NO_RULES).unwrap();
    for (database, note) in [(site.database(), "there"), (pool.database(), "here")] {
        let info = sessions::by_uid(&database, &uid).unwrap();
        amendments::add_note(&database, &info, note).unwrap();
    }
    move_session(
        &site.database(),
        &uid,
        enrol(&site.database(), "P2"),
        "post",
        "why",
    );
    assert_says(
        &merge(&pool, &site, &NO_RULES).unwrap(),
        "1 brought up to date",
    );

    mark(&pool, &uid, Inclusion::Excluded);
    assert_says(
        &merge(&pool, &site, &NO_RULES).unwrap(),
        "0 brought up to date",
    );
    let row = &table(&pool, "sessions")[0];
    assert_eq!(row["participant"], "P2");
    assert_eq!(row["visit"], "post");
    assert_eq!(row["standing"], "excluded");
    assert_says(
        &row["session_notes"],
        "Afterwards: here\nAfterwards: there\nMoved the session of \"P1\"",
    );

    mark(&site, &uid, Inclusion::Pilot);
    assert_says(
        &refusal(merge(&pool, &site, &NO_RULES)),
        "marked or moved differently",
    );
}

#[test]
fn a_session_that_was_copied_half_way_is_completed_by_the_next_merge() {
    let pool = Scratch::new();
    let site = Scratch::new();
    let database = site.database();
    let mut game = ScriptedSession::new("", &["A C"]);
    let session = game.start().play("AB").store(&database, "P1", "pre", 9);
    let stored_count = game.log.len();
    assert_says(&merge(&pool, &site, &NO_RULES).unwrap(), "has not ended");

    game.play("BC").examiner(1, ExaminerAction::Note);
    database
        .store()
        .events()
        .append(session.id, &game.log[stored_count..])
        .unwrap();
    merge(&pool, &site, &NO_RULES).unwrap();
    assert_same_data(&pool, &site);
    assert_eq!(table(&pool, "sessions")[0]["status"], "completed");
}

#[test]
fn a_merge_never_overrules_a_draw_lifts_a_blind_or_strands_a_value() {
    let pool = Scratch::new();
    let our_study = pool.study(TWO_ARMS);
    let ours = pool.database();
    let participant = enrol_in(&ours, &our_study, "P1");
    let drawn = allocation::allocate_group(&ours, our_study.id, &participant, "")
        .unwrap()
        .group;

    let site = Scratch::new();
    let fields = "fields = [{ name = 'x', per = 'participant', kind = 'text' }]";
    let their_study = site.study(&format!("blinded = true;{TWO_ARMS};{fields}"));
    let theirs = site.database();
    let other_group = if drawn.as_deref() == Some("a") {
        "b"
    } else {
        "a"
    };
    let same_person =
        enrolment::enrol(&theirs, Some(their_study.id), "P1", Some(other_group)).unwrap();
    theirs
        .store()
        .participants()
        .set_answer(same_person.id, "", "x", Some("y"))
        .unwrap();

    assert_says(
        &merge(&pool, &site, &KEEP_OURS).unwrap(),
        "The x of \"P1\" was left out",
    );
    assert!(studies::by_name(&ours, "trial").unwrap().design.is_blinded);
    assert_says(
        &merge(&pool, &site, &TAKE_THEIRS).unwrap(),
        "a draw is never overruled",
    );
    assert_eq!(
        ours.store().participants().unblinded_group(participant.id),
        Ok(drawn)
    );

    let renamed = Design {
        name: "renamed".into(),
        ..their_study.design
    };
    studies::save(&theirs, Some(their_study.id), &renamed).unwrap();
    assert_says(
        &refusal(merge(&pool, &site, &TAKE_THEIRS)),
        "Give the study one name in both",
    );
}

#[test]
fn a_file_imported_on_both_sides_is_one_session_with_its_marks() {
    let pool = Scratch::new();
    let site = Scratch::new();
    for scratch in [&pool, &site] {
        let file = scratch.file(
            "m.csv",
            "participant,trial,start,goal,from,to\nP1,1,A,C,A,C\n",
        );
        let moves = ImportRequest {
            file,
            ..ImportRequest::default()
        };
        import_moves(&scratch.database(), &moves, &Progress::default()).unwrap();
    }
    let database = site.database();
    let uid = &table(&site, "sessions")[0]["session_id"];
    move_session(&database, uid, enrol(&database, "P2"), "pre", "misfiled");

    merge(&pool, &site, &TAKE_THEIRS).unwrap();
    let sessions = table(&pool, "sessions");
    assert_eq!(column(&sessions, "participant"), ["P2"]);
    assert_says(&sessions[0]["session_notes"], "misfiled");
}
