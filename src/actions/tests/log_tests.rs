//! The stored log: reading it back, its guards, and what happens when it is damaged.

use proptest::prelude::*;

use super::{check, give_session, run_sql, session_in_mid_trial, solved_game};
use crate::actions::amendments::{self, Amendment};
use crate::actions::audit::{self, Change};
use crate::actions::report::participant_history;
use crate::actions::{Database, database, sessions};
use crate::research::study::Inclusion;
use crate::testing::{
    Scratch, ScriptedSession, StoredGame, Verdict, any_script, assert_says, column, fuzz,
    play_script, protocol, refusal, seeded_config,
};

const WRONG_NUMBERS: &[&str] = &[
    "0",
    "9",
    "-1",
    "200",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
];
const WRONG_PEGS: &[&str] = &["", "D", "Z", "AA"];
const WRONG_KINDS: &[&str] = &["lifted", "attempted", "resumed", "corrected", "continued"];

proptest! {
    #![proptest_config(seeded_config(40))]

    #[test]
    fn replaying_a_stored_log_gives_the_live_state(commands in any_script()) {
        let scratch = Scratch::new();
        let database = scratch.database();
        let game = play_script(&commands);
        let info = game.store(&database, "P1", "pre", 9);
        prop_assert_eq!(database.store().events().replay(&info).unwrap(), game.session);
    }
}

/// Another program puts a wrong number, peg or kind into one event.
#[derive(Debug)]
struct Tampering {
    event: usize,
    column: TamperedColumn,
    /// Picks the character of the detail, the wrong peg and the wrong kind.
    choice: usize,
    wrong_number: &'static str,
}

#[derive(Clone, Debug)]
enum TamperedColumn {
    Time,
    Kind,
    Detail,
}

fn any_tampering() -> impl Strategy<Value = Tampering> {
    let column = prop_oneof![
        1 => Just(TamperedColumn::Time),
        1 => Just(TamperedColumn::Kind),
        2 => Just(TamperedColumn::Detail),
    ];
    // The first event holds the whole plan, so it gets a third of the cases.
    let event = prop_oneof![1 => Just(0), 2 => 0..1000usize];
    let parts = (
        event,
        column,
        0..1000usize,
        prop::sample::select(WRONG_NUMBERS),
    );
    parts.prop_map(|(event, column, choice, wrong_number)| Tampering {
        event,
        column,
        choice,
        wrong_number,
    })
}

impl Tampering {
    fn apply(&self, database: &Database, event_count: usize) {
        let number = 1 + self.event % event_count;
        let assignment = match self.column {
            TamperedColumn::Time => format!("at_us = CAST('{}' AS INTEGER)", self.wrong_number),
            TamperedColumn::Kind if number > 1 => {
                let kind = WRONG_KINDS[self.choice % WRONG_KINDS.len()];
                format!("from_peg = 'H', kind = '{kind}'")
            }
            _ => {
                let detail = self.wrong_detail(database, number).replace('\'', "''");
                format!("detail = nullif('{detail}', '')")
            }
        };
        run_sql(database, "DROP TRIGGER events_are_never_changed");
        run_sql(
            database,
            &format!("UPDATE events SET {assignment} WHERE seq = {number}"),
        );
    }

    /// The event's detail, with one digit or peg replaced.
    fn wrong_detail(&self, database: &Database, number: usize) -> String {
        let query = format!("SELECT coalesce(detail, '') FROM events WHERE seq = {number}");
        let connection = database.store().connection();
        let mut detail: String = connection.query_one(&query, [], |row| row.get(0)).unwrap();
        let is_digit_or_peg = |letter: char| letter.is_ascii_digit() || letter.is_ascii_uppercase();
        let offsets: Vec<usize> = detail
            .match_indices(is_digit_or_peg)
            .map(|(offset, _)| offset)
            .collect();
        if offsets.is_empty() {
            return detail;
        }
        let offset = offsets[self.choice % offsets.len()];
        let replacement = if detail.as_bytes()[offset].is_ascii_digit() {
            self.wrong_number
        } else {
            WRONG_PEGS[self.choice % WRONG_PEGS.len()]
        };
        detail.replace_range(offset..=offset, replacement);
        detail
    }
}

#[test]
fn a_tampered_log_is_scored_or_reported_without_a_panic() {
    fuzz(
        300,
        (any_script(), any_tampering()),
        |(commands, tampering)| {
            let database = database::in_memory().unwrap();
            let game = play_script(&commands);
            let info = game.store(&database, "P1", "pre", 9);
            tampering.apply(&database, game.log.len());
            match sessions::score(&database, &info) {
                Ok(_) => {
                    let events = database.store().events().of(&info).unwrap();
                    prop_assert_eq!(events.len(), game.log.len());
                    Ok(Verdict::Accepted)
                }
                Err(error) => {
                    prop_assert!(error.to_string().contains(&info.uid));
                    Ok(Verdict::Refused)
                }
            }
        },
    );
}

#[test]
fn the_same_visit_twice_keeps_both_sessions_and_their_protocols() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let first = ScriptedSession::new("", &["A C"]).store(&database, "P1", "pre", 9);
    let second = ScriptedSession::new("", &["A B"]).store(&database, "P1", "pre", 9);
    let text = database
        .store()
        .sessions()
        .protocol_text(&second.protocol_sha256);
    assert_eq!(text.unwrap(), protocol("", &["A B"]).text);
    let stored = sessions::of_participant(&database, first.participant.id).unwrap();
    assert_eq!(stored, [first, second]);
}

#[test]
fn the_database_refuses_to_change_the_log_or_orphan_it() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let _live = session_in_mid_trial(&database);
    audit::record(
        &database,
        &Change::new(audit::AuditKind::Record, "Something"),
    )
    .unwrap();
    for statement in [
        "UPDATE events SET at_us = 0",
        "DELETE FROM events",
        "DELETE FROM sessions",
        "DELETE FROM participants",
        "INSERT OR REPLACE INTO events (session_id, seq, at_us, kind) VALUES (1, 2, 0, 'paused')",
        "UPDATE audit SET reason = 'x'",
        "DELETE FROM audit",
    ] {
        let outcome = database.store().connection().execute(statement, []);
        assert!(outcome.is_err(), "{statement}");
    }
}

#[test]
fn a_log_with_a_hole_is_reported_and_not_scored() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let info = ScriptedSession::new("", &["A C"])
        .start()
        .play("AB BC")
        .store(&database, "P1", "pre", 9);
    run_sql(
        &database,
        "DROP TRIGGER events_are_never_deleted; DELETE FROM events WHERE seq = 4",
    );
    assert_says(
        &refusal(sessions::score(&database, &info)),
        "event 4: it is missing",
    );

    let faults = refusal(check(&database));
    assert_says(&faults, "2 faults");
    assert_says(&faults, "trigger events_are_never_deleted has been removed");
    assert_says(&faults, &info.uid);
    assert_says(&faults, "No backup of it is known");
}

#[test]
fn a_damaged_session_that_is_excluded_holds_up_no_other() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let damaged = give_session(&database, "P1");
    solved_game().store(&database, "P1", "post", 9);
    run_sql(
        &database,
        "DROP TRIGGER events_are_never_deleted; DELETE FROM events WHERE session_id = 1",
    );
    let history = || participant_history(&database, damaged.participant.id);
    assert_says(
        &refusal(history()),
        "(it is empty). To go on without it, mark it as excluded",
    );

    let exclusion = Amendment::Mark(Inclusion::Excluded);
    amendments::amend(&database, &damaged.uid, &exclusion, "damaged").unwrap();
    assert_eq!(history().unwrap().len(), 1);
    let exported = scratch.exported("sessions", &Default::default());
    assert_eq!(column(&exported, "visit"), ["post"]);
}

#[test]
fn a_check_finds_a_protocol_that_was_altered() {
    let scratch = Scratch::new();
    let database = scratch.database();
    give_session(&database, "P1");
    assert_says(
        &check(&database).unwrap(),
        "no fault. It holds 1 participant and 1 session",
    );
    run_sql(&database, "UPDATE protocols SET text = text || ' '");
    assert_says(&refusal(check(&database)), "no longer has its hash");
}
