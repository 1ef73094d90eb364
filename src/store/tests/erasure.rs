use std::fs;

use super::super::*;
use super::backups::{codes, give};
use crate::research::study::{Details, Participant};
use crate::testing::StoredGame;
use crate::testing::{Game, PRE_POST, Scratch, assert_says, protocol, refusal};
use hanoi_core::session::Action;

const CODE: &str = "WITHDRAWN-17";

fn leaver(store: &Store) -> Participant {
    store.namesakes(CODE).unwrap().remove(0)
}

fn merge(store: &Store, files: &[PathBuf]) -> String {
    store
        .merge(files, &Default::default(), &Default::default())
        .unwrap()
}

#[test]
fn no_byte_of_theirs_is_left_and_nobody_elses_data_changes() {
    let scratch = Scratch::new();
    let fields = "fields = [{ name = 'job', kind = 'text', per = 'participant' }]";
    let study = scratch.study(&format!(
        "groups = ['a', 'b'];{PRE_POST};{fields};[allocation];block_sizes = [2, 4]"
    ));
    let store = scratch.store();
    let [leaver, stayer] =
        ["FIRST-CODE", "P2"].map(|code| store.enrol(Some(study.id), code, None).unwrap());
    let details = |notes: &str| Details {
        notes: notes.repeat(300),
        ..Details::default()
    };
    store
        .update_participant(&leaver, "FIRST-CODE", &details("old remark "))
        .unwrap();
    store
        .update_participant(&leaver, CODE, &details("new remark "))
        .unwrap();
    let leaver = store.participant_by_id(leaver.id).unwrap();
    store.allocate_group(&study, &leaver, "").unwrap();
    store
        .set_answer(leaver.id, "", "job", Some("lighthouse keeper"))
        .unwrap();
    let mut game = Game::of(protocol("# made for their tremor", &["AA CC"]));
    let own = game
        .start()
        .play("AB")
        .examiner(5, Action::Abort)
        .store_for(&store, &leaver, "pre", 9);
    store.add_note(&own, "wept throughout").unwrap();
    let misfiled = Game::new("", &["A C"])
        .start()
        .play("AC")
        .store_for(&store, &leaver, "post", 10);
    let moving = Amendment::Move {
        to: Box::new(stayer),
        visit: "pre".into(),
    };
    let moved = store
        .amend(&misfiled.uid, &moving, "not Ms Leaver's")
        .unwrap();
    let log = store.log(&moved).unwrap();

    let identity = store.identities(leaver.id).unwrap().remove(0).0;
    let secrets = [
        CODE,
        "withdrawn-17",
        "FIRST-CODE",
        "new remark",
        "lighthouse",
        "their tremor",
        "wept",
        "Leaver",
        &own.uid,
        &identity,
    ];
    let found = || {
        let bytes = ["", "-wal", "-erased"]
            .map(|side| fs::read(scratch.path(&format!("hanoi.db{side}"))).unwrap_or_default());
        let text = String::from_utf8_lossy(&bytes.concat()).into_owned();
        secrets
            .into_iter()
            .chain(["old remark"])
            .filter(|secret| text.contains(secret))
            .collect::<Vec<_>>()
    };
    assert_eq!(found().len(), secrets.len() + 1);
    assert_says(
        &refusal(store.erase(&leaver, "withdrawn-17")),
        "Nothing was erased",
    );
    assert_says(
        &store.erase(&leaver, CODE).unwrap(),
        "Erased a participant and 1 session",
    );
    assert_eq!(found(), [""; 0]);

    assert_eq!(
        (codes(&store), store.log(&moved).unwrap()),
        (vec!["P2".into()], log)
    );
    assert_eq!(store.audit_of(moved.id).unwrap().len(), 1);
    assert_eq!(
        store.audit_trail().unwrap().pop().unwrap().change,
        "Erased a participant and 1 session"
    );
    store
        .allocate_group(&study, &moved.participant, "")
        .unwrap();
    let places: Vec<_> = store
        .assignments(study.id)
        .unwrap()
        .into_iter()
        .map(|one| (one.code, one.position))
        .collect();
    assert_eq!(places, [(None, 0), (Some("P2".into()), 1)]);
    store.check(&Default::default()).unwrap();
    assert!(store.connection.execute("DELETE FROM events", []).is_err());

    let pool = Store::in_memory().unwrap();
    (0..2).for_each(|_| drop(merge(&pool, &[store.path().into()])));
    assert_eq!(
        pool.assignments(pool.study("trial").unwrap().id)
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn it_names_the_backups_that_hold_them_and_no_others() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let before = store.back_up(Occasion::Session).unwrap();
    give(&store, CODE);
    let (after, by_hand, away) = (
        store.back_up(Occasion::Session).unwrap(),
        scratch.path("mine.db"),
        scratch.path("stick.db"),
    );
    [&by_hand, &away]
        .iter()
        .for_each(|copy| store.copy_to(copy).unwrap());
    fs::remove_file(&away).unwrap();
    let report = store.erase(&leaver(&store), CODE).unwrap();
    let (holding, unreached) = report.split_once("could not be reached").unwrap();
    let newest = store.shelf().latest().unwrap().path;
    let is_in =
        |text: &str, path: &PathBuf| text.contains(path.file_name().unwrap().to_str().unwrap());
    assert_eq!(
        [&before, &after, &by_hand, &away, &newest].map(|path| is_in(holding, path)),
        [false, true, true, false, false]
    );
    assert!(is_in(unreached, &away));
}

#[test]
fn neither_a_merge_nor_a_restore_nor_a_copied_file_brings_them_back() {
    let scratch = Scratch::new();
    let (store, path) = (scratch.store(), scratch.path("hanoi.db"));
    give(&store, CODE);
    give(&store, "P2");
    let backup = store.back_up(Occasion::Session).unwrap();
    store.erase(&leaver(&store), CODE).unwrap();

    assert_says(
        &merge(&store, std::slice::from_ref(&backup)),
        "left out, as erased: 1 participant",
    );
    assert_eq!(codes(&store), ["P2"]);
    assert_says(
        &Store::restore(&path, &backup).unwrap(),
        "Left out, as erased since: 1 participant",
    );
    assert_eq!(codes(&store), ["P2"]);
    drop(store);
    let holds_code = || String::from_utf8_lossy(&fs::read(&path).unwrap()).contains(CODE);
    assert!(!holds_code());

    fs::write(&path, "damaged beyond reading, markers and all").unwrap();
    Store::restore(&path, &backup).unwrap();
    assert!(!holds_code());
    fs::copy(&backup, &path).unwrap();
    assert_eq!(
        (
            codes(&scratch.store()),
            scratch.store().session_count().unwrap()
        ),
        (vec!["P2".into()], 1)
    );
    assert!(!holds_code());
}

#[test]
fn an_erasure_elsewhere_is_pointed_out_or_keeps_them_from_arriving() {
    let (laptop, holder, newcomer) = (Scratch::new(), Scratch::new(), Scratch::new());
    let store = laptop.store();
    give(&store, CODE);
    let old = store.back_up(Occasion::Session).unwrap();
    merge(&holder.store(), std::slice::from_ref(&old));
    store.erase(&leaver(&store), CODE).unwrap();

    assert_says(
        &merge(&holder.store(), &[store.path().into()]),
        "was erased there, and is still here",
    );
    assert_eq!(
        (
            codes(&holder.store()),
            holder.store().session_count().unwrap()
        ),
        (vec![CODE.into()], 1)
    );
    merge(&newcomer.store(), &[old, store.path().into()]);
    assert_eq!(codes(&newcomer.store()), [""; 0]);
}

#[test]
fn the_code_of_an_erased_participant_can_be_given_out_again() {
    let scratch = Scratch::new();
    let store = scratch.store();
    store.erase(&give(&store, CODE).participant, CODE).unwrap();
    give(&store, CODE);
    assert_eq!(scratch.store().session_count().unwrap(), 1);
}

/// Two copies of a database, in the first of which `from`'s session has since been moved to `to`.
fn moved_in_one(from: &str, to: &str) -> [Scratch; 2] {
    let (corrected, stale) = (Scratch::new(), Scratch::new());
    let store = corrected.store();
    let [session, other] = [from, to].map(|code| give(&store, code));
    store.copy_to(&stale.path("hanoi.db")).unwrap();
    store
        .amend(
            &session.uid,
            &Amendment::Move {
                to: Box::new(other.participant),
                visit: "post".into(),
            },
            "misfiled",
        )
        .unwrap();
    [corrected, stale]
}

#[test]
fn a_session_that_turned_out_to_be_someone_elses_outlives_the_erasure() {
    let [corrected, stale] = moved_in_one(CODE, "P2");
    stale.store().erase(&leaver(&stale.store()), CODE).unwrap();
    let files = [&corrected, &stale].map(|one| one.path("hanoi.db"));
    for _ in 0..2 {
        let pool = Scratch::new();
        merge(&pool.store(), &files);
        assert_eq!(
            (codes(&pool.store()), pool.store().session_count().unwrap()),
            (vec!["P2".into()], 2)
        );
        corrected
            .store()
            .namesakes(CODE)
            .unwrap()
            .iter()
            .for_each(|one| drop(corrected.store().erase(one, CODE).unwrap()));
    }
}

#[test]
fn a_session_that_turned_out_to_be_theirs_is_pointed_out_or_left_out() {
    let [corrected, stale] = moved_in_one("P2", CODE);
    let store = corrected.store();
    store.erase(&leaver(&store), CODE).unwrap();
    assert_says(
        &merge(&stale.store(), &[store.path().into()]),
        "filed under \"P2\" here, was erased there",
    );
    assert_says(
        &merge(&store, &[stale.path("hanoi.db")]),
        "1 participant and 2 sessions; one was filed under \"P2\"",
    );
    assert_eq!(store.session_count().unwrap(), 0);
}

#[test]
fn an_erasure_learnt_by_a_merge_outlives_damage_and_an_old_export_is_refused() {
    let (laptop, pool) = (Scratch::new(), Scratch::new());
    let store = laptop.store();
    give(&store, CODE);
    laptop.exported("moves", &Default::default());
    let (old, empty) = (
        store.back_up(Occasion::Session).unwrap(),
        pool.store().back_up(Occasion::Session).unwrap(),
    );
    store.erase(&leaver(&store), CODE).unwrap();
    merge(&pool.store(), &[store.path().into()]);
    Store::restore(
        &pool.file("hanoi.db", "damaged beyond reading, markers and all"),
        &empty,
    )
    .unwrap();
    merge(&pool.store(), &[old]);
    assert_eq!(codes(&pool.store()), [""; 0]);
    let intake = crate::actions::import::Intake {
        file: laptop.path("out/moves.csv"),
        ..Default::default()
    };
    assert_says(
        &refusal(intake.import_moves(&pool.store(), &Default::default())),
        "who was erased",
    );
}
