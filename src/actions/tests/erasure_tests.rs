//! Erasing a participant, and keeping them erased.

use std::fs;
use std::path::Path;

use super::{
    back_up, check, codes, enrol, enrol_in, give_session, merge_files, move_session, solved_game,
};
use crate::actions::erasure::{delete_backups, erase};
use crate::actions::import::{ImportRequest, import_moves};
use crate::actions::participant_edits::{self, AnswerEdit, Edit, EditSource};
use crate::actions::{
    Access, Database, allocation, amendments, audit, backups, database, participants, sessions,
    studies,
};
use crate::research::study::{Details, Participant, SessionInfo, Study};
use crate::testing::restore;
use crate::testing::{
    PRE_POST, Scratch, ScriptedSession, StoredGame, assert_says, protocol, refusal,
};
use crate::testing::{protect, set_details};
use hanoi_core::progress::Progress;
use hanoi_core::session::ExaminerAction;

/// The code of the participant who withdraws.
const CODE: &str = "WITHDRAWN-17";
const DAMAGED_FILE: &str = "damaged beyond reading, markers and all";

fn erase_leaver(database: &Database) -> String {
    let leaver = participants::by_code(database, None, CODE).unwrap();
    erase(database, &leaver, CODE).unwrap().to_string()
}

/// A study in which one participant has left a trace in every table.
struct TracesEverywhere {
    study: Study,
    leaver: Participant,
    /// Once filed under the leaver, and now under `P2`.
    moved: SessionInfo,
    secrets: Vec<String>,
}

fn leave_traces_everywhere(scratch: &Scratch, database: &Database) -> TracesEverywhere {
    let fields = "fields = [{ name = 'job', kind = 'text', per = 'participant' }]";
    let study = scratch.study(&format!(
        "groups = ['a', 'b'];{PRE_POST};{fields};[allocation];block_sizes = [2, 4]"
    ));
    let mut leaver = enrol_in(database, &study, "FIRST-CODE");
    let stayer = enrol_in(database, &study, "P2");
    for (code, notes) in [("FIRST-CODE", "old remark "), (CODE, "new remark ")] {
        let mut edit = Edit::keeping(&leaver);
        edit.code = code.into();
        edit.details.notes = notes.repeat(300);
        edit.answers.push(AnswerEdit {
            seen: None,
            visit: String::new(),
            field: "job".into(),
            value: Some("lighthouse keeper".into()),
        });
        leaver = participant_edits::edit(database, &edit, EditSource::Form).unwrap();
    }
    allocation::allocate_group(database, study.id, &leaver, "").unwrap();

    let mut game = ScriptedSession::with_protocol(protocol("# made for their tremor", &["AA CC"]));
    game.start().play("AB").examiner(5, ExaminerAction::Abort);
    let own = game.store_for(database, &leaver, "pre", 9);
    amendments::add_note(database, &own, "wept throughout").unwrap();
    let misfiled = solved_game().store_for(database, &leaver, "post", 10);
    let moved = move_session(database, &misfiled.uid, stayer, "pre", "not Ms Leaver's");

    let identity = database
        .store()
        .participants()
        .identities(leaver.id)
        .unwrap()
        .remove(0);
    let words = [
        CODE,
        "withdrawn-17",
        "FIRST-CODE",
        "old remark",
        "new remark",
        "lighthouse",
        "their tremor",
        "wept",
        "Leaver",
    ];
    let mut secrets = words.map(String::from).to_vec();
    secrets.extend([own.uid, identity.uid]);
    TracesEverywhere {
        study,
        leaver,
        moved,
        secrets,
    }
}

fn secrets_on_disk(scratch: &Scratch, secrets: &[String]) -> Vec<String> {
    let mut bytes = Vec::new();
    for name in ["hanoi.db", "hanoi.db-wal", "hanoi.db-erased"] {
        bytes.extend(fs::read(scratch.path(name)).unwrap_or_default());
    }
    let text = String::from_utf8_lossy(&bytes);
    secrets
        .iter()
        .filter(|secret| text.contains(*secret))
        .cloned()
        .collect()
}

#[test]
fn no_byte_of_theirs_is_left_and_nobody_elses_data_changes() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let TracesEverywhere {
        leaver,
        moved,
        secrets,
        ..
    } = leave_traces_everywhere(&scratch, &database);
    let other_log = database.store().events().of(&moved).unwrap();
    assert_eq!(secrets_on_disk(&scratch, &secrets), secrets);

    assert_says(
        &refusal(erase(&database, &leaver, "withdrawn-17")),
        "Nothing was erased",
    );
    assert_says(
        &erase(&database, &leaver, CODE).unwrap().to_string(),
        "Erased a participant and 1 session",
    );
    assert_eq!(secrets_on_disk(&scratch, &secrets), Vec::<String>::new());

    assert_eq!(codes(&database), ["P2"]);
    assert_eq!(database.store().events().of(&moved).unwrap(), other_log);
    assert_eq!(audit::filings_of(&database, &moved).unwrap().len(), 1);
    let last_entry = audit::trail(&database).unwrap().pop().unwrap();
    assert_eq!(last_entry.change, "Erased a participant and 1 session");
    check(&database).unwrap();
    assert!(
        database
            .store()
            .connection()
            .execute("DELETE FROM events", [])
            .is_err()
    );
}

#[test]
fn their_position_in_the_allocation_stays_taken_even_after_a_merge() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let TracesEverywhere { study, moved, .. } = leave_traces_everywhere(&scratch, &database);
    erase_leaver(&database);
    allocation::allocate_group(&database, study.id, &moved.participant, "").unwrap();
    let assignments = database.store().allocations().of_study(study.id).unwrap();
    let positions: Vec<_> = assignments
        .iter()
        .map(|drawn| (drawn.code.as_deref(), drawn.position))
        .collect();
    assert_eq!(positions, [(None, 0), (Some("P2"), 1)]);

    let pool = database::in_memory().unwrap();
    merge_files(&pool, &[&scratch.path("hanoi.db")]);
    merge_files(&pool, &[&scratch.path("hanoi.db")]);
    let study = studies::by_name(&pool, "trial").unwrap();
    assert_eq!(
        pool.store().allocations().of_study(study.id).unwrap().len(),
        2
    );
}

fn names_file(text: &str, path: &Path) -> bool {
    text.contains(path.file_name().unwrap().to_str().unwrap())
}

#[test]
fn it_names_the_backups_that_hold_them_and_no_others() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let before = back_up(&database);
    give_session(&database, CODE);
    let after = back_up(&database);
    let by_hand = scratch.path("mine.db");
    let unplugged = scratch.path("stick.db");
    backups::copy_to(&database, &by_hand).unwrap();
    backups::copy_to(&database, &unplugged).unwrap();
    fs::remove_file(&unplugged).unwrap();

    let report = erase_leaver(&database);
    let (holding, unreachable) = report.split_once("could not be reached").unwrap();
    let newest = backups::latest(&scratch.path("hanoi.db")).unwrap().path;
    assert!(names_file(holding, &after));
    assert!(names_file(holding, &by_hand));
    for path in [&before, &unplugged, &newest] {
        assert!(!names_file(holding, path), "{}", path.display());
    }
    assert!(names_file(unreachable, &unplugged));
}

#[test]
fn neither_a_merge_nor_a_restore_nor_a_copied_file_brings_them_back() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let path = scratch.path("hanoi.db");
    give_session(&database, CODE);
    give_session(&database, "P2");
    let backup = back_up(&database);
    erase_leaver(&database);

    assert_says(
        &merge_files(&database, &[&backup]),
        "left out, as erased: 1 participant",
    );
    assert_eq!(codes(&database), ["P2"]);

    assert_says(
        &restore(&path, &backup).unwrap(),
        "Left out, as erased since: 1 participant",
    );
    assert_eq!(codes(&database), ["P2"]);
    drop(database);
    let file_has_code = || String::from_utf8_lossy(&fs::read(&path).unwrap()).contains(CODE);
    assert!(!file_has_code());

    fs::write(&path, DAMAGED_FILE).unwrap();
    restore(&path, &backup).unwrap();
    assert!(!file_has_code());

    fs::copy(&backup, &path).unwrap();
    assert_eq!(codes(&scratch.database()), ["P2"]);
    assert_eq!(sessions::count(&scratch.database()), Ok(1));
    assert!(!file_has_code());
}

#[test]
fn an_erasure_elsewhere_is_pointed_out_or_keeps_them_from_arriving() {
    let laptop = Scratch::new();
    let database = laptop.database();
    give_session(&database, CODE);
    let old_backup = back_up(&database);
    let holder = Scratch::new();
    merge_files(&holder.database(), &[&old_backup]);
    erase_leaver(&database);

    let message = merge_files(&holder.database(), &[&laptop.path("hanoi.db")]);
    assert_says(&message, "was erased there, and is still here");
    assert_eq!(codes(&holder.database()), [CODE]);
    assert_eq!(sessions::count(&holder.database()), Ok(1));

    let newcomer = Scratch::new();
    merge_files(
        &newcomer.database(),
        &[&old_backup, &laptop.path("hanoi.db")],
    );
    assert!(codes(&newcomer.database()).is_empty());
}

#[test]
fn the_code_of_an_erased_participant_can_be_given_out_again() {
    let scratch = Scratch::new();
    let database = scratch.database();
    give_session(&database, CODE);
    erase_leaver(&database);
    give_session(&database, CODE);
    assert_eq!(sessions::count(&scratch.database()), Ok(1));
}

/// Two copies of a database. In the first, `from`'s session has since been moved to `to`.
fn corrected_and_stale_copies(from: &str, to: &str) -> [Scratch; 2] {
    let corrected = Scratch::new();
    let stale = Scratch::new();
    let database = corrected.database();
    let misfiled = give_session(&database, from);
    let owner = give_session(&database, to).participant;
    backups::copy_to(&database, &stale.path("hanoi.db")).unwrap();
    move_session(&database, &misfiled.uid, owner, "post", "misfiled");
    [corrected, stale]
}

#[test]
fn a_session_that_turned_out_to_be_someone_elses_outlives_the_erasure() {
    let [corrected, stale] = corrected_and_stale_copies(CODE, "P2");
    for erased_in in [&stale, &corrected] {
        erase_leaver(&erased_in.database());
        let pool = Scratch::new();
        merge_files(
            &pool.database(),
            &[&corrected.path("hanoi.db"), &stale.path("hanoi.db")],
        );
        assert_eq!(codes(&pool.database()), ["P2"]);
        assert_eq!(sessions::count(&pool.database()), Ok(2));
    }
}

#[test]
fn a_session_that_turned_out_to_be_theirs_is_pointed_out_or_left_out() {
    let [corrected, stale] = corrected_and_stale_copies("P2", CODE);
    let database = corrected.database();
    erase_leaver(&database);
    let message = merge_files(&stale.database(), &[&corrected.path("hanoi.db")]);
    assert_says(&message, "filed under \"P2\" here, was erased there");
    let message = merge_files(&database, &[&stale.path("hanoi.db")]);
    assert_says(
        &message,
        "1 participant and 2 sessions; one was filed under \"P2\"",
    );
    assert_eq!(sessions::count(&database), Ok(0));
}

#[test]
fn an_erasure_learnt_by_a_merge_outlives_damage_and_an_old_export_is_refused() {
    let laptop = Scratch::new();
    let database = laptop.database();
    give_session(&database, CODE);
    laptop.exported("moves", &Default::default());
    let old_backup = back_up(&database);
    erase_leaver(&database);

    let pool = Scratch::new();
    let empty_backup = back_up(&pool.database());
    merge_files(&pool.database(), &[&laptop.path("hanoi.db")]);
    restore(&pool.file("hanoi.db", DAMAGED_FILE), &empty_backup).unwrap();
    merge_files(&pool.database(), &[&old_backup]);
    assert!(codes(&pool.database()).is_empty());

    let old_export = ImportRequest {
        file: laptop.path("out/moves.csv"),
        ..ImportRequest::default()
    };
    assert_says(
        &refusal(import_moves(
            &pool.database(),
            &old_export,
            &Progress::default(),
        )),
        "who was erased",
    );
}

#[test]
fn a_copy_with_data_that_the_database_lacks_is_listed_and_never_deleted() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let leaver = give_session(&database, CODE).participant;
    let stayer = give_session(&database, "P2").participant;
    let only_ours = back_up(&database);
    let copy = |name| {
        backups::copy_to(&database, &scratch.path(name)).unwrap();
        database::open(&Access::plain(scratch.path(name))).unwrap()
    };
    solved_game().store_for(&copy("session.db"), &stayer, "post", 10);
    enrol(&copy("participant.db"), "P3");
    let details = Details {
        notes: "typed only there".into(),
        ..Details::default()
    };
    set_details(&copy("edit.db"), &stayer, details);
    protect(&mut copy("other key.db"));

    let erased = erase(&database, &leaver, CODE).unwrap();
    assert_eq!(erased.deletable_backups, [only_ours]);
    let message = delete_backups(&database, &erased).unwrap().to_string();
    let (_, doubtful) = message.split_once("delete them yourself").unwrap();
    for name in ["session.db", "participant.db", "edit.db", "other key.db"] {
        assert!(
            scratch.path(name).exists() && doubtful.contains(name),
            "{name}"
        );
    }
}
