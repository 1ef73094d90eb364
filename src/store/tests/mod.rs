mod backups;
mod erasure;

use proptest::prelude::*;

use super::*;
use crate::testing::StoredGame;
use crate::testing::{Game, MOUSE, Scratch, assert_says, at_hour, column, peg, protocol, seeded};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Outcome, Solvers};
use hanoi_core::session::{Command, EndReason, Status};
use hanoi_core::testing::{any_commands, eventful_game};

const WRONG_NUMBERS: &[&str] = &[
    "0",
    "9",
    "-1",
    "200",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
];

/// A session one move into its trial, with a second disk in hand.
fn mid_trial(store: &Store) -> LiveSession {
    let (participant, protocol) = (
        &store.enrol(None, "P1", None).unwrap(),
        &protocol("", &["AA CC"]),
    );
    let new = NewSession {
        participant,
        visit: "pre",
        protocol,
        language: "en",
        setting: Default::default(),
        seed: 1,
        started_at: at_hour(9),
    };
    let mut live = LiveSession::begin(store, &new, protocol.plan(1)).unwrap();
    let lift = Command::Lift(peg('A'), MOUSE);
    for (command, second) in [
        Command::Continue,
        Command::Show,
        lift,
        Command::Drop(Some(peg('B')), MOUSE),
        lift,
    ]
    .into_iter()
    .zip(1..)
    {
        live.dispatch(store, command, Micros::from_ms(1000 * second))
            .unwrap();
    }
    live
}

fn refusal(path: &Path) -> String {
    let before = std::fs::read(path).unwrap();
    let message = Store::open(path).err().unwrap().to_string();
    assert_eq!(std::fs::read(path).unwrap(), before);
    assert!(message.starts_with(&*path.to_string_lossy()));
    message
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn replaying_a_stored_log_gives_the_live_state(commands in any_commands()) {
        let (scratch, game) = (Scratch::new(), eventful_game(&commands));
        let store = scratch.store();
        prop_assert_eq!(store.replay(&game.store(&store, "P1", "pre", 9)).unwrap(), game.session);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Another program has put a wrong number, peg or kind into one event.
    #[test]
    fn a_tampered_log_is_scored_or_reported_without_a_panic(commands in any_commands(), seq in 0..1000i64, place in 0..1000usize, wrong in 0..WRONG_NUMBERS.len(), column in 0..4) {
        let (store, game) = (Store::in_memory().unwrap(), eventful_game(&commands));
        let info = game.store(&store, "P1", "pre", 9);
        let (seq, wrong) = (if seq % 3 == 0 { 1 } else { 1 + seq % game.log.len() as i64 }, WRONG_NUMBERS[wrong]);
        let detail: String = store.connection.query_one("SELECT coalesce(detail, '') FROM events WHERE seq = ?1", [seq], |row| row.get(0)).unwrap();
        let spots: Vec<usize> = detail.match_indices(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()).map(|(at, _)| at).collect();
        let mut changed = detail.clone();
        if let Some(&at) = spots.get(place % spots.len().max(1)) {
            changed.replace_range(at..=at, if detail.as_bytes()[at].is_ascii_digit() { wrong } else { ["", "D", "Z", "AA"][place % 4] });
        }
        let change = match column {
            0 => format!("at_us = CAST('{wrong}' AS INTEGER)"),
            1 if seq > 1 => format!("from_peg = 'H', kind = '{}'", ["lifted", "attempted", "resumed", "corrected", "continued"][place % 5]),
            _ => format!("detail = nullif('{}', '')", changed.replace('\'', "''")),
        };
        store.connection.execute_batch(&format!("DROP TRIGGER events_are_never_changed; UPDATE events SET {change} WHERE seq = {seq}")).unwrap();
        if let Err(error) = store.score(&info, &mut Solvers::default()) {
            prop_assert!(error.to_string().contains(&info.uid));
        }
    }
}

#[test]
fn a_session_whose_program_died_opens_interrupted_with_all_its_attempts() {
    let scratch = Scratch::new();
    let info = mid_trial(&scratch.store()).info().clone();
    let scored = scratch
        .store()
        .score(&info, &mut Solvers::default())
        .unwrap();
    let outcomes: Vec<Outcome> = scored.trials[0]
        .attempts
        .iter()
        .map(|attempt| attempt.outcome)
        .collect();
    assert_eq!(
        (scored.status, scored.trials[0].end_reason),
        (Status::Interrupted, Some(EndReason::Interrupted))
    );
    assert_eq!(outcomes, [Outcome::Legal, Outcome::Unfinished]);
}

#[test]
fn a_second_copy_leaves_a_live_session_alone() {
    let scratch = Scratch::new();
    let first = scratch.store();
    let live = mid_trial(&first);
    let second = scratch.store();
    assert_eq!(
        second.replay(live.info()).unwrap().status(),
        Status::Running
    );
    assert!(second.check_no_session_runs("merging").is_err());
}

#[test]
fn a_failed_write_shows_nothing_and_loses_nothing() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let mut live = mid_trial(&store);
    store
        .connection
        .pragma_update(None, "query_only", true)
        .unwrap();
    let failure = live
        .dispatch(
            &store,
            Command::Drop(Some(peg('C')), MOUSE),
            Micros::from_ms(6000),
        )
        .unwrap_err();
    assert!(failure.to_string().contains("cannot be written"));
    assert!(live.retry(&store).is_err());
    assert_eq!(live.session().trials()[0].tally.moves, 1);

    store
        .connection
        .pragma_update(None, "query_only", false)
        .unwrap();
    live.retry(&store).unwrap();
    live.dispatch(&store, Command::Resume, Micros::from_ms(66_000))
        .unwrap();
    let trial = &live.session().trials()[0];
    assert_eq!(
        (trial.tally.moves, trial.paused),
        (2, Micros::from_ms(60_000))
    );
    assert_eq!(&store.replay(live.info()).unwrap(), live.session());
}

#[test]
fn the_same_visit_twice_keeps_both_sessions_and_their_protocols() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let stored = ["A C", "A B"].map(|trial| Game::new("", &[trial]).store(&store, "P1", "pre", 9));
    assert_eq!(store.sessions_of(stored[0].participant.id).unwrap(), stored);
    let text = |hash: &str| {
        store.connection.query_one(
            "SELECT text FROM protocols WHERE sha256 = ?1",
            [hash],
            |row| row.get::<_, String>(0),
        )
    };
    assert_eq!(
        text(&stored[1].protocol_sha256).unwrap(),
        protocol("", &["A B"]).text
    );
}

#[test]
fn the_database_refuses_to_change_the_log_or_orphan_it() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let _live = mid_trial(&store);
    store.audit(Change::new("Something".into())).unwrap();
    for change in [
        "UPDATE events SET at_us = 0",
        "DELETE FROM events",
        "DELETE FROM sessions",
        "DELETE FROM participants",
        "INSERT OR REPLACE INTO events (session_id, seq, at_us, kind) VALUES (1, 2, 0, 'paused')",
        "UPDATE audit SET reason = 'x'",
        "DELETE FROM audit",
    ] {
        assert!(store.connection.execute(change, []).is_err(), "{change}");
    }
}

#[test]
fn a_log_with_a_hole_is_reported_and_not_scored() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let info = Game::new("", &["A C"])
        .start()
        .play("AB BC")
        .store(&store, "P1", "pre", 9);
    store
        .connection
        .execute_batch("DROP TRIGGER events_are_never_deleted; DELETE FROM events WHERE seq = 4")
        .unwrap();
    assert!(
        store
            .replay(&info)
            .unwrap_err()
            .to_string()
            .contains("event 4: it is missing")
    );
    let faults = crate::testing::refusal(store.check(&Default::default()));
    for says in [
        "2 faults",
        "trigger events_are_never_deleted has been removed",
        &info.uid,
        "No backup of it is known",
    ] {
        assert_says(&faults, says);
    }
}

#[test]
fn a_damaged_session_that_is_excluded_holds_up_no_other() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let [damaged, _] = ["pre", "post"].map(|visit| {
        Game::new("", &["A C"])
            .start()
            .play("AC")
            .store(&store, "P1", visit, 9)
    });
    store
        .connection
        .execute_batch(
            "DROP TRIGGER events_are_never_deleted; DELETE FROM events WHERE session_id = 1",
        )
        .unwrap();
    let cases =
        || crate::formats::report::cases(&store, damaged.participant.id, &mut Solvers::default());
    assert_says(
        &crate::testing::refusal(cases()),
        "(it is empty). To go on without it, mark it as excluded",
    );
    store
        .amend(
            &damaged.uid,
            &Amendment::Mark(crate::research::study::Standing::Excluded),
            "damaged",
        )
        .unwrap();
    assert_eq!(cases().unwrap().len(), 1);
    assert_eq!(
        column(&scratch.exported("sessions", &Default::default()), "visit"),
        ["post"]
    );
}

#[test]
fn a_check_finds_a_protocol_that_was_altered() {
    let scratch = Scratch::new();
    let store = scratch.store();
    Game::new("", &["A C"])
        .start()
        .play("AC")
        .store(&store, "P1", "pre", 9);
    assert_says(
        &store.check(&Default::default()).unwrap(),
        "no fault. It holds 1 participant and 1 session",
    );
    store
        .connection
        .execute_batch("UPDATE protocols SET text = text || ' '")
        .unwrap();
    assert_says(
        &crate::testing::refusal(store.check(&Default::default())),
        "no longer has its hash",
    );
}

#[test]
fn low_space_is_what_leaves_no_room_for_a_backup() {
    assert_eq!(
        space_warning("database", 150 * MEGABYTE, 40 * MEGABYTE),
        None
    );
    assert_says(
        &space_warning("database", 150 * MEGABYTE, 60 * MEGABYTE).unwrap(),
        "Only 150 MB is free",
    );
}

#[test]
fn a_file_that_is_not_ours_is_refused_untouched() {
    let scratch = Scratch::new();
    std::fs::write(
        scratch.path("notes.db"),
        "These are someone's notes, and not a database at all.",
    )
    .unwrap();
    assert!(refusal(&scratch.path("notes.db")).contains("not a Hanoi Lab database"));

    Connection::open(scratch.path("other.db"))
        .unwrap()
        .execute_batch("CREATE TABLE recipes (name)")
        .unwrap();
    assert!(refusal(&scratch.path("other.db")).contains("another program"));

    scratch
        .store()
        .connection
        .pragma_update(None, "user_version", 999)
        .unwrap();
    assert!(refusal(&scratch.path("hanoi.db")).contains("newer Hanoi Lab"));
}

#[test]
fn a_doubtful_code_or_group_is_refused() {
    let scratch = Scratch::new();
    let store = scratch.store();
    let known = store.enrol(None, " P01 ", Some("control")).unwrap();
    store.add_participant(None, "SIM001", true).unwrap();
    assert_eq!(store.enrol(None, "P01", None).unwrap(), known);
    for (code, group, says) in [
        ("p01", None, "already a participant"),
        ("P01", Some("patient"), "in the group"),
        ("SIM001", None, "simulated"),
        (" ", None, "empty"),
    ] {
        assert!(
            store
                .enrol(None, code, group)
                .unwrap_err()
                .to_string()
                .contains(says),
            "{code}"
        );
    }
}

#[test]
fn a_group_is_the_same_however_its_accent_was_typed() {
    let store = Store::in_memory().unwrap();
    let groups = [("P1", "t\u{e9}moin"), ("P2", "te\u{301}moin")]
        .map(|(code, group)| store.enrol(None, code, Some(group)).unwrap().group);
    assert_eq!(groups[0], groups[1]);
}

#[test]
fn a_search_takes_its_text_literally() {
    let scratch = Scratch::new();
    let store = scratch.store();
    for code in ["100%", "Élan", "x'; DROP TABLE events; --"] {
        store.enrol(None, code, None).unwrap();
    }
    let found = |part| {
        store
            .search_participants(None, part, 9)
            .unwrap()
            .into_iter()
            .map(|one| one.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [found("%"), found("éL"), found("';")],
        [["100%"], ["Élan"], ["x'; DROP TABLE events; --"]]
    );
}

#[test]
fn a_database_in_a_synced_folder_gets_a_warning() {
    let scratch = Scratch::new();
    let warning = |name: &str| Store::open(&scratch.path(name)).unwrap().location_warning();
    assert!(
        warning("OneDrive - Clinic/hanoi.db").is_some_and(|warning| warning.contains("synced"))
    );
    assert_eq!(warning("local/dropbox-study.db"), None);
}
