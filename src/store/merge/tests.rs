use super::*;
use crate::formats::export::Selection;
use crate::research::study::{Details, SessionInfo, Standing};
use crate::store::Amendment;
use crate::testing::StoredGame;
use crate::testing::{Game, PRE_POST, Scratch, assert_says, column, refusal};
use hanoi_core::session::Action;

fn merge(into: &Scratch, from: &Scratch, rules: MergeRules) -> Result<String> {
    into.store()
        .merge(&[from.path("hanoi.db")], &rules, &Progress::default())
}

fn give(scratch: &Scratch, code: &str, visit: &str) -> SessionInfo {
    Game::new("", &["A C"])
        .start()
        .play("AB BC")
        .store(&scratch.store(), code, visit, 9)
}

fn everything(scratch: &Scratch) -> [crate::testing::Rows; 3] {
    let selection = Selection {
        include_excluded: true,
        include_notes: true,
        ..Selection::default()
    };
    ["participants_wide", "sessions", "moves"].map(|table| scratch.exported(table, &selection))
}

#[test]
fn a_merge_brings_everything_once_and_leaves_the_other_file_alone() {
    let (pool, site) = (Scratch::new(), Scratch::new());
    let study = site.study(&format!("{PRE_POST};groups = ['a', 'b'];allocation = {{ block_sizes = [2] }};fields = [{{ name = 'x', per = 'visit', kind = 'text' }}]"));
    {
        let store = site.store();
        let participant = store.enrol(Some(study.id), "P1", None).unwrap();
        store.allocate_group(&study, &participant, "York").unwrap();
        store
            .set_answer(participant.id, "pre", "x", Some("y"))
            .unwrap();
        let session =
            Game::new("", &["A C"])
                .start()
                .play("AC")
                .store_for(&store, &participant, "pre", 9);
        store
            .amend(&session.uid, &Amendment::Mark(Standing::Pilot), "a try")
            .unwrap();
    }
    let before = std::fs::read(site.path("hanoi.db")).unwrap();
    assert_says(
        &merge(&pool, &site, MergeRules::default()).unwrap(),
        "added 1 participant and 1 session",
    );
    assert_says(
        &merge(&pool, &site, MergeRules::default()).unwrap(),
        "added 0 participants and 0 sessions; 0 brought up to date, 1 here already",
    );
    assert_eq!(std::fs::read(site.path("hanoi.db")).unwrap(), before);
    assert_eq!(everything(&pool), everything(&site));

    // The site's sequence stays the site's, or both would hand out its next place.
    let (store, study) = (pool.store(), pool.store().study("trial").unwrap());
    store
        .allocate_group(
            &study,
            &store.enrol(Some(study.id), "P2", None).unwrap(),
            "York",
        )
        .unwrap();
    let assignments = store.assignments(study.id).unwrap();
    assert_ne!(assignments[0].sequence.seed, assignments[1].sequence.seed);
    assert_says(
        &refusal(merge(&pool, &pool, MergeRules::default())),
        "being merged into",
    );
}

#[test]
fn one_code_in_two_databases_is_a_clash_until_the_examiner_says_what_it_means() {
    let site = Scratch::new();
    give(&site, "p1", "post");
    give(&site, "P2", "pre");
    for (same_code, expected) in [
        (SameCode::SamePerson, &["P1", "P1", "P2"][..]),
        (SameCode::Prefix("B-".into()), &["B-p1", "P1", "P2"]),
    ] {
        let pool = Scratch::new();
        give(&pool, "P1", "pre");
        assert_says(
            &refusal(merge(&pool, &site, MergeRules::default())),
            "The code \"p1\" was given out in both databases",
        );
        assert_eq!(pool.store().session_count(), Ok(1));
        merge(
            &pool,
            &site,
            MergeRules {
                same_code,
                differences: None,
            },
        )
        .unwrap();
        // The answer is remembered.
        merge(&pool, &site, MergeRules::default()).unwrap();
        assert_eq!(column(&everything(&pool)[1], "participant"), expected);
    }
}

#[test]
fn details_are_filled_in_but_a_difference_is_never_settled_unasked() {
    let (pool, site) = (Scratch::new(), Scratch::new());
    let set = |scratch: &Scratch, education_years| {
        let store = scratch.store();
        store
            .update_participant(
                &store.enrol(None, "P1", None).unwrap(),
                "P1",
                &Details {
                    education_years,
                    ..Details::default()
                },
            )
            .unwrap();
    };
    let after = |differences| {
        merge(
            &pool,
            &site,
            MergeRules {
                differences,
                ..MergeRules::default()
            },
        )
        .map(|_| everything(&pool)[0][0]["education_years"].clone())
    };
    set(&site, None);
    assert_eq!(after(None).unwrap(), "");
    set(&site, Some(12));
    assert_eq!(after(None).unwrap(), "12");
    set(&site, Some(13));
    assert_says(
        &refusal(after(None)),
        "The details of \"P1\" differ: education_years",
    );
    assert_eq!(
        [Differences::Keep, Differences::Take].map(|side| after(Some(side)).unwrap()),
        ["12", "13"]
    );
}

#[test]
fn later_notes_marks_and_moves_follow_unless_both_sides_made_them() {
    let (pool, site) = (Scratch::new(), Scratch::new());
    let session = give(&site, "P1", "pre");
    merge(&pool, &site, MergeRules::default()).unwrap();
    let amend = |scratch: &Scratch, amendment| {
        scratch
            .store()
            .amend(&session.uid, &amendment, "why")
            .unwrap()
    };
    for (scratch, note) in [(&site, "there"), (&pool, "here")] {
        scratch
            .store()
            .add_note(
                &scratch.store().required_session(&session.uid).unwrap(),
                note,
            )
            .unwrap();
    }
    amend(
        &site,
        Amendment::Move {
            to: Box::new(site.store().enrol(None, "P2", None).unwrap()),
            visit: "post".into(),
        },
    );
    assert_says(
        &merge(&pool, &site, MergeRules::default()).unwrap(),
        "1 brought up to date",
    );
    amend(&pool, Amendment::Mark(Standing::Excluded));
    assert_says(
        &merge(&pool, &site, MergeRules::default()).unwrap(),
        "0 brought up to date",
    );
    let row = &everything(&pool)[1][0];
    assert_eq!(
        ["participant", "visit", "standing"].map(|name| &row[name]),
        ["P2", "post", "excluded"]
    );
    assert_says(
        &row["session_notes"],
        "Afterwards: here\nAfterwards: there\nMoved the session of \"P1\"",
    );
    amend(&site, Amendment::Mark(Standing::Pilot));
    assert_says(
        &refusal(merge(&pool, &site, MergeRules::default())),
        "marked or moved differently",
    );
}

#[test]
fn a_session_that_was_copied_half_way_is_completed_by_the_next_merge() {
    let (pool, site, mut game) = (Scratch::new(), Scratch::new(), Game::new("", &["A C"]));
    let store = site.store();
    let (session, so_far) = (
        game.start().play("AB").store(&store, "P1", "pre", 9),
        game.log.len(),
    );
    assert_says(
        &merge(&pool, &site, MergeRules::default()).unwrap(),
        "has not ended",
    );
    store
        .append(
            session.id,
            &game.play("BC").examiner(1, Action::Note).log[so_far..],
        )
        .unwrap();
    merge(&pool, &site, MergeRules::default()).unwrap();
    assert_eq!(everything(&pool), everything(&site));
    assert_eq!(everything(&pool)[1][0]["status"], "completed");
}

const TAKE_ALL: MergeRules = MergeRules {
    same_code: SameCode::SamePerson,
    differences: Some(Differences::Take),
};

#[test]
fn a_merge_never_overrules_a_draw_lifts_a_blind_or_strands_a_value() {
    let (pool, site, design) = (
        Scratch::new(),
        Scratch::new(),
        "groups = ['a', 'b'];allocation = { block_sizes = [2] }",
    );
    let (ours, theirs) = (
        pool.study(design),
        site.study(&format!("blinded = true;{design};fields = [{{ name = 'x', per = 'participant', kind = 'text' }}]")),
    );
    let (store, other) = (pool.store(), site.store());
    let participant = store.enrol(Some(ours.id), "P1", None).unwrap();
    store.allocate_group(&ours, &participant, "").unwrap();
    let drawn = store.sealed_group(participant.id).unwrap();
    let same_person = other
        .enrol(
            Some(theirs.id),
            "P1",
            Some(if drawn.as_deref() == Some("a") {
                "b"
            } else {
                "a"
            }),
        )
        .unwrap();
    other
        .set_answer(same_person.id, "", "x", Some("y"))
        .unwrap();
    assert_says(
        &merge(
            &pool,
            &site,
            MergeRules {
                differences: Some(Differences::Keep),
                ..TAKE_ALL
            },
        )
        .unwrap(),
        "The x of \"P1\" was left out",
    );
    assert!(store.study("trial").unwrap().design.blinded);
    assert_says(
        &merge(&pool, &site, TAKE_ALL).unwrap(),
        "a draw is never overruled",
    );
    assert_eq!(store.sealed_group(participant.id).unwrap(), drawn);

    other
        .save_study(
            Some(theirs.id),
            &Design {
                name: "renamed".into(),
                ..theirs.design
            },
        )
        .unwrap();
    assert_says(
        &refusal(merge(&pool, &site, TAKE_ALL)),
        "Give the study one name in both",
    );
}

#[test]
fn a_file_imported_on_both_sides_is_one_session_with_its_marks() {
    let (pool, site) = (Scratch::new(), Scratch::new());
    for scratch in [&pool, &site] {
        let file = scratch.file(
            "m.csv",
            "participant,trial,start,goal,from,to\nP1,1,A,C,A,C\n",
        );
        crate::actions::import::Intake {
            file,
            ..Default::default()
        }
        .import_moves(&scratch.store(), &Progress::default())
        .unwrap();
    }
    let (store, uid) = (site.store(), everything(&site)[1][0]["session_id"].clone());
    store
        .amend(
            &uid,
            &Amendment::Move {
                to: Box::new(store.enrol(None, "P2", None).unwrap()),
                visit: "pre".into(),
            },
            "misfiled",
        )
        .unwrap();
    merge(&pool, &site, TAKE_ALL).unwrap();
    let [_, sessions, _] = everything(&pool);
    assert_eq!(column(&sessions, "participant"), ["P2"]);
    assert_says(&sessions[0]["session_notes"], "misfiled");
}
