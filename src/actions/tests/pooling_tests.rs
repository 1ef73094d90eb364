//! Pooling loses nothing, and does not depend on the order of the merges.

use super::*;
use crate::actions::merge::{self, Differences, MergeRules, SameCode};
use crate::actions::{allocation, sessions};
use crate::testing::{assert_says, column};
use hanoi_core::session::BrokenTrial;

fn merge_with(
    into: &Scratch,
    from: &Scratch,
    same_code: SameCode,
    differences: Option<Differences>,
) -> Result<String> {
    let rules = MergeRules {
        same_code,
        differences,
    };
    merge::merge(
        &into.database(),
        &[from.access()],
        &rules,
        &Progress::default(),
    )
}

fn merge(into: &Scratch, from: &Scratch) -> String {
    merge_with(into, from, SameCode::Ask, None).unwrap()
}

#[track_caller]
fn assert_equal_exports(one: &Scratch, other: &Scratch) {
    for table in ["participants_wide", "sessions", "moves"] {
        assert_eq!(
            one.exported(table, &everything()),
            other.exported(table, &everything())
        );
    }
}

fn choose(scratch: &Scratch, session: &SessionInfo) {
    amendments::amend(&scratch.database(), &session.uid, &Amendment::Choose, "why").unwrap();
}

fn counted_uid(scratch: &Scratch) -> String {
    let rows = scratch.exported("sessions", &everything());
    let counted = rows.iter().find(|row| row["in_wide_table"] == "1");
    counted.unwrap()["session_id"].clone()
}

#[test]
fn two_examiners_choices_of_the_session_that_counts_are_a_clash() {
    for (differences, winner) in [(Differences::Keep, 0), (Differences::Take, 1)] {
        let pool = Scratch::new();
        let site = Scratch::new();
        give_session(&pool.database(), "P1");
        merge(&site, &pool);
        let chosen = [(&pool, 10), (&site, 11)].map(|(scratch, hour)| {
            let session = solved_game().store(&scratch.database(), "P1", "pre", hour);
            choose(scratch, &session);
            session.uid
        });
        let clash = "chose different sessions of \"P1\" to count for \"pre\"";
        assert_says(
            &refusal(merge_with(&pool, &site, SameCode::Ask, None)),
            clash,
        );
        assert_says(
            &merge_with(&pool, &site, SameCode::Ask, Some(differences)).unwrap(),
            clash,
        );
        assert_eq!(counted_uid(&pool), chosen[winner]);
        // It is settled, in both directions.
        merge(&pool, &site);
        merge(&site, &pool);
        assert_eq!(counted_uid(&site), chosen[winner]);
    }
}

#[test]
fn a_choice_that_was_made_in_knowledge_of_ours_follows_without_a_clash() {
    let pool = Scratch::new();
    let site = Scratch::new();
    let [first, second] =
        [9, 10].map(|hour| solved_game().store(&pool.database(), "P1", "pre", hour));
    choose(&pool, &first);
    merge(&site, &pool);
    choose(&site, &second);
    assert_says(&merge(&pool, &site), "1 brought up to date");
    assert_eq!(counted_uid(&pool), second.uid);
}

#[test]
fn notes_survive_a_resumption_elsewhere_and_end_in_one_order() {
    let one = Scratch::new();
    let other = Scratch::new();
    let uid = session_in_mid_trial(&one.database()).info().uid.clone();
    one.database();
    merge(&other, &one);
    for (scratch, notes) in [
        (&one, ["slept badly", "asked to stop"]),
        (&other, ["has a cold", "ok"]),
    ] {
        let database = scratch.database();
        for note in notes {
            amendments::add_note(&database, &sessions::by_uid(&database, &uid).unwrap(), note)
                .unwrap();
        }
    }
    let database = other.database();
    drop(
        session_start::resume(
            &database,
            &sessions::by_uid(&database, &uid).unwrap(),
            BrokenTrial::Continue,
        )
        .unwrap(),
    );
    other.database();

    merge(&other, &one);
    merge(&one, &other);
    assert_equal_exports(&one, &other);
    let notes = &one.exported("sessions", &everything())[0]["session_notes"];
    assert_eq!(
        notes.replace("Afterwards: ", ""),
        "has a cold\nslept badly\nasked to stop\nok"
    );
}

#[test]
fn visits_are_numbered_by_their_dates_and_not_by_their_arrival() {
    let early = Scratch::new();
    let late = Scratch::new();
    solved_game().store(&early.database(), "P1", "pre", 9);
    solved_game().store(&late.database(), "P1", "post", 15);
    merge_with(&late, &early, SameCode::SamePerson, None).unwrap();
    merge(&early, &late);
    assert_equal_exports(&early, &late);
    let sessions = late.exported("sessions", &everything());
    assert_eq!(column(&sessions, "visit"), ["pre", "post"]);
    assert_eq!(column(&sessions, "visit_number"), ["1", "2"]);
}

#[test]
fn a_pool_made_with_a_prefix_can_be_merged_back() {
    let pool = Scratch::new();
    let site = Scratch::new();
    give_session(&pool.database(), "P1");
    give_session(&site.database(), "P1");
    merge_with(&pool, &site, SameCode::Prefix("B-".into()), None).unwrap();
    assert_says(
        &merge(&site, &pool),
        "\"P1\" of this database is now \"B-P1\"",
    );
    merge(&pool, &site);
    assert_eq!(codes(&site.database()), ["B-P1", "P1"]);
    assert_equal_exports(&pool, &site);
}

fn file_names(scratch: &Scratch) -> Vec<PathBuf> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn nothing_is_written_beside_the_other_file_with_or_without_its_log() {
    let site = Scratch::new();
    give_session(&site.database(), "P1");
    let stick = Scratch::new();
    fs::copy(site.path("hanoi.db"), stick.path("closed #1 %41.db")).unwrap();
    let open_database = site.database();
    give_session(&open_database, "P2");
    for suffix in ["", "-wal"] {
        fs::copy(
            site.path(&format!("hanoi.db{suffix}")),
            stick.path(&format!("open.db{suffix}")),
        )
        .unwrap();
    }
    let before = file_names(&stick);
    let contents = || {
        before
            .iter()
            .map(|path| fs::read(path).unwrap())
            .collect::<Vec<_>>()
    };
    let contents_before = contents();

    let pool = Scratch::new();
    let database = pool.database();
    merge_files(&database, &[&stick.path("closed #1 %41.db")]);
    assert_eq!(codes(&database), ["P1"]);
    merge_files(&database, &[&stick.path("open.db")]);
    assert_eq!(codes(&database), ["P1", "P2"]);
    assert_eq!(file_names(&stick), before);
    assert!(contents() == contents_before);
}

#[test]
fn the_summary_names_allocations_and_details_too() {
    let pool = Scratch::new();
    let site = Scratch::new();
    let study = site.study("groups = ['a', 'b'];allocation = { block_sizes = [2] }");
    let database = site.database();
    let people = ["P1", "P2"].map(|code| enrol_in(&database, &study, code));
    assert_says(&merge(&pool, &site), "Also brought: 1 study design.");
    for participant in &people {
        allocation::allocate_group(&database, study.id, participant, "").unwrap();
    }
    assert_says(
        &merge(&pool, &site),
        "Also brought: 2 allocations, details of 2 participants.",
    );
    assert!(!merge(&pool, &site).contains("Also"));
}

#[test]
fn a_session_and_the_import_of_its_export_never_become_two() {
    let original = Scratch::new();
    let copy = Scratch::new();
    give_session(&original.database(), "P1");
    original.exported("moves", &everything());
    import_moves(&copy.database(), &original.path("out/moves.csv")).unwrap();
    for (into, from) in [(&original, &copy), (&copy, &original)] {
        let message = merge_with(into, from, SameCode::SamePerson, Some(Differences::Keep));
        assert_says(&message.unwrap(), "never stored twice");
        assert_eq!(sessions::count(&into.database()), Ok(1));
    }
}

#[test]
fn a_session_that_was_moved_to_someone_erased_is_not_said_to_have_been_moved_away() {
    let [stale, mover, eraser] = [(); 3].map(|()| Scratch::new());
    let misfiled = give_session(&stale.database(), "P1");
    merge(&mover, &stale);
    let database = mover.database();
    move_session(
        &database,
        &misfiled.uid,
        enrol(&database, "P2"),
        "pre",
        "misfiled",
    );
    merge(&eraser, &mover);
    let database = eraser.database();
    erase(&database, &enrol(&database, "P2")).unwrap();

    let warning = "was erased there as someone else's";
    assert_says(&merge(&stale, &eraser), warning);
    assert!(!merge(&stale, &mover).contains("Kept under"));
    assert_says(&merge(&stale, &eraser), warning);
}
