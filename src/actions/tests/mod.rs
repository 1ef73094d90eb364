//! Tests of the actions and of the store beneath them, on real database files.

mod audit_tests;
mod audit_walk;
mod backup_tests;
mod draw_tests;
mod erasure_tests;
mod group_visit_tests;
mod history_tests;
mod listing_tests;
mod live_session_tests;
mod log_tests;
mod look_alike_tests;
mod merge_tests;
mod norm_tests;
mod opening_tests;
mod participant_tests;
mod pin_tests;
mod pooling_tests;
mod protection_tests;
mod reference_tests;
mod round_trip_tests;
mod stale_page_tests;
mod study_report_tests;
mod study_tests;
mod summary_tests;
mod unlocking_tests;

use std::fs;
use std::path::{Path, PathBuf};

use super::amendments::{self, Amendment};
use super::backups::{self, BackupReason};
use super::export::Selection;
use super::import::ImportRequest;
use super::live_session::LiveSession;
use super::session_setup::SessionSetup;
use super::{Database, check, database, enrolment, participants, session_start};
use crate::actions::Access;
use crate::error::Result;
use crate::research::study::{Participant, SessionInfo, Study};
use crate::testing::{MOUSE, Scratch, ScriptedSession, StoredGame, peg, protocol, refusal};
use hanoi_core::micros::Micros;
use hanoi_core::progress::Progress;
use hanoi_core::session::Command;

/// One trial, solved in one move.
fn solved_game() -> ScriptedSession {
    let mut game = ScriptedSession::new("", &["A C"]);
    game.start().play("AC");
    game
}

/// Stores a complete session at the visit `pre`.
fn give_session(database: &Database, code: &str) -> SessionInfo {
    solved_game().store(database, code, "pre", 9)
}

/// A session of `P1` that is one move into its trial, with a second disk in hand.
fn session_in_mid_trial(database: &Database) -> LiveSession {
    let setup = SessionSetup::new("P1", Some(protocol("", &["AA CC"])));
    let mut live = session_start::start(database, &setup).unwrap().live;
    let lift = Command::Lift(peg('A'), MOUSE);
    let commands = [
        Command::Continue,
        Command::Onset,
        lift,
        Command::Drop(Some(peg('B')), MOUSE),
        lift,
    ];
    for (command, second) in commands.into_iter().zip(1..) {
        live.dispatch(database, command, Micros::from_ms(1000 * second))
            .unwrap();
    }
    live
}

fn enrol(database: &Database, code: &str) -> Participant {
    enrolment::enrol(database, None, code, None).unwrap()
}

fn enrol_in(database: &Database, study: &Study, code: &str) -> Participant {
    enrolment::enrol(database, Some(study.id), code, None).unwrap()
}

fn codes(database: &Database) -> Vec<String> {
    let everyone = participants::search(database, "", 99).unwrap();
    everyone
        .into_iter()
        .map(|participant| participant.code)
        .collect()
}

fn move_session(
    database: &Database,
    uid: &str,
    to: Participant,
    visit: &str,
    reason: &str,
) -> SessionInfo {
    let amendment = Amendment::Move {
        to: Box::new(to),
        visit: visit.into(),
    };
    amendments::amend(database, uid, &amendment, reason)
        .unwrap()
        .session
}

fn back_up(database: &Database) -> PathBuf {
    backups::back_up(database, BackupReason::Session).unwrap()
}

fn check(database: &Database) -> Result<String> {
    check::check(database, &Progress::default())
}

/// Merges with no rule for clashes.
fn merge_files(database: &Database, files: &[&Path]) -> String {
    let files: Vec<Access> = files.iter().map(Access::plain).collect();
    super::merge::merge(database, &files, &Default::default(), &Progress::default()).unwrap()
}

fn import_moves(database: &Database, file: &Path) -> Result<String> {
    let request = ImportRequest::of_file(file);
    Ok(super::import::import_moves(database, &request, &Progress::default())?.to_string())
}

fn import_roster(scratch: &Scratch, study: Option<&str>, text: &str) {
    let request = ImportRequest {
        file: scratch.file("roster.csv", text),
        study: study.map(String::from),
        can_overwrite: true,
        ..ImportRequest::default()
    };
    super::import::import_roster(&scratch.database(), &request, &Progress::default()).unwrap();
}

fn erase(database: &Database, participant: &Participant) -> Result<String> {
    Ok(super::erasure::erase(database, participant, &participant.code)?.to_string())
}

/// A selection that leaves nothing out.
fn everything() -> Selection {
    Selection {
        include_simulated: true,
        include_excluded: true,
        include_notes: true,
        ..Selection::default()
    }
}

/// Does what another program could do to the file.
fn run_sql(database: &Database, sql: &str) {
    database.store().connection().execute_batch(sql).unwrap();
}

fn create_sqlite_file(path: &Path, sql: &str) {
    rusqlite::Connection::open(path)
        .unwrap()
        .execute_batch(sql)
        .unwrap();
}

/// Asserts that the file is refused by name and left untouched. Returns the message.
fn refusal_to_open(path: &Path) -> String {
    let before = fs::read(path).unwrap();
    let message = refusal(database::open(&Access::plain(path)));
    assert_eq!(fs::read(path).unwrap(), before);
    assert!(message.starts_with(&*path.to_string_lossy()));
    message
}
