//! An action hits the record that the user saw, or is refused, whatever has happened meanwhile.

use super::*;
use crate::actions::participant_edits::{self, AnswerEdit, Edit, EditSource};
use crate::actions::{audit, report, sessions, studies};
use crate::research::study::{Design, Sex};
use crate::testing::restore;
use crate::testing::{assert_says, column};
use hanoi_core::session::BrokenTrial;

const GONE: &str = "is no longer in the database";

fn save(database: &Database, edit: &Edit) -> Result<Participant> {
    participant_edits::edit(database, edit, EditSource::Form)
}

#[test]
fn a_page_of_someone_erased_never_acts_on_whoever_came_next() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let other_session = give_session(&database, "P1");
    let session = give_session(&database, "P2");
    let seen = &session.participant;
    erase(&database, seen).unwrap();
    let newcomer = give_session(&database, "P3");
    assert_eq!(
        newcomer.id, session.id,
        "the session's row number is used again"
    );
    let before = scratch.exported("sessions", &everything());

    let mut edit = Edit::keeping(seen);
    edit.details.notes = "meant for P2".into();
    let moving = Amendment::Move {
        to: Box::new(seen.clone()),
        visit: "post".into(),
    };
    for message in [
        refusal(erase(&database, seen)),
        refusal(save(&database, &edit)),
        refusal(amendments::amend(&database, &other_session.uid, &moving, "why").map(drop)),
        refusal(amendments::add_note(&database, &session, "meant for P2")),
        refusal(sessions::score(&database, &session)),
        refusal(audit::filings_of(&database, &session)),
        refusal(report::load(&database, &session, Vec::new(), &Progress::default()).map(drop)),
        refusal(session_start::resume(&database, &session, BrokenTrial::Continue).map(drop)),
        refusal(session_start::decline_resume(&database, &session)),
    ] {
        assert_says(&message, GONE);
    }
    assert_eq!(scratch.exported("sessions", &everything()), before);
}

#[test]
fn a_restore_does_not_free_an_id_for_another_participant_or_study() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let backup = back_up(&database);
    let seen = enrol(&database, "P1");
    let seen_study = studies::save(&database, None, &Design::named("first")).unwrap();
    restore(&scratch.path("hanoi.db"), &backup).unwrap();
    enrol(&database, "P2");
    studies::save(&database, None, &Design::named("second")).unwrap();

    assert_says(&refusal(erase(&database, &seen)), GONE);
    assert_says(
        &refusal(studies::save_changes(
            &database,
            &seen_study,
            &seen_study.design,
        )),
        GONE,
    );
    assert_eq!(codes(&database), ["P2"]);
}

#[test]
fn an_erasure_needs_the_code_that_the_participant_has_now() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let seen = enrol(&database, "P1");
    save(
        &database,
        &Edit {
            code: "P9".into(),
            ..Edit::keeping(&seen)
        },
    )
    .unwrap();
    assert_says(&refusal(erase(&database, &seen)), "P9");
}

#[test]
fn a_form_writes_only_what_it_changed_and_refuses_what_changed_underneath() {
    let scratch = Scratch::new();
    let study = scratch.study("fields = [{ name = 'job', per = 'participant', kind = 'text' }]");
    let database = scratch.database();
    let seen = enrol_in(&database, &study, "P1");
    import_roster(
        &scratch,
        Some("trial"),
        "participant,sex,education,job\nP1,f,12,nurse\n",
    );

    let job = |value: Option<&str>| AnswerEdit {
        visit: String::new(),
        field: "job".into(),
        seen: None,
        value: value.map(String::from),
    };
    let mut edit = Edit::keeping(&seen);
    edit.details.notes = "tired".into();
    edit.answers = vec![job(None)];
    let saved = save(&database, &edit).unwrap().details;
    assert_eq!(saved.notes, "tired");
    assert_eq!(saved.sex, Some(Sex::Female));
    assert_eq!(
        participants::answers(&database, seen.id)
            .unwrap()
            .get("", "job"),
        Some("nurse")
    );

    edit.details.education_years = Some(16);
    edit.answers = vec![job(Some("baker"))];
    assert_says(
        &refusal(save(&database, &edit)),
        "someone else has changed the education, job of \"P1\"",
    );
}

#[test]
fn a_design_is_not_saved_over_one_that_changed_meanwhile() {
    let scratch = Scratch::new();
    let seen = scratch.study("");
    let database = scratch.database();
    let with_groups = Design {
        groups: vec!["a".into(), "b".into()],
        ..seen.design.clone()
    };
    studies::save_changes(&database, &seen, &with_groups).unwrap();
    assert_says(
        &refusal(studies::save_changes(&database, &seen, &seen.design)),
        "someone else has changed",
    );
}

/// Backs up, moves a session from P1 to P2, and erases P1. Returns the backup.
fn move_and_erase(database: &Database) -> PathBuf {
    let misfiled = give_session(database, "P1");
    give_session(database, "P1");
    let backup = back_up(database);
    move_session(
        database,
        &misfiled.uid,
        enrol(database, "P2"),
        "post",
        "misfiled",
    );
    erase(database, &misfiled.participant).unwrap();
    backup
}

#[test]
fn a_restore_keeps_a_session_that_was_moved_away_from_someone_erased() {
    let scratch = Scratch::new();
    let backup = move_and_erase(&scratch.database());
    let message = restore(&scratch.path("hanoi.db"), &backup).unwrap();
    assert_says(&message, "as erased since: 1 participant and 1 session");
    assert_says(&message, "Kept under \"P2\"");
    let sessions = scratch.exported("sessions", &everything());
    assert_eq!(column(&sessions, "participant"), ["P2"]);
    assert_eq!(column(&sessions, "visit"), ["post"]);
    assert!(!sessions[0]["session_notes"].contains("P1"));
    check(&scratch.database()).unwrap();
}

#[test]
fn it_is_kept_even_if_the_database_that_knew_its_owner_is_lost() {
    let scratch = Scratch::new();
    let backup = move_and_erase(&scratch.database());
    fs::write(scratch.path("hanoi.db"), "damaged").unwrap();
    let message = restore(&scratch.path("hanoi.db"), &backup).unwrap();
    assert_says(&message, "does not say whose it is");
    let sessions = scratch.exported("sessions", &everything());
    assert_eq!(sessions.len(), 1);
    assert!(sessions[0]["participant"].starts_with("unknown-"));
}

#[test]
fn merging_an_older_copy_does_not_call_such_a_session_erased() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let backup = move_and_erase(&database);
    assert_says(
        &merge_files(&database, &[&backup]),
        "as erased: 1 participant and 1 session",
    );
    assert_eq!(codes(&database), ["P2"]);
}

#[test]
fn a_visit_that_is_under_way_cannot_be_started_again() {
    let scratch = Scratch::new();
    let live = session_in_mid_trial(&scratch.database());
    let database = scratch.database();
    let setup = SessionSetup::new("P1", None);
    let under_way = "is being given the visit \"visit1\" in another window";
    assert_says(
        &refusal(crate::actions::session_setup::check(&database, &setup)),
        under_way,
    );
    assert_says(
        &refusal(session_start::start(&database, &setup).map(drop)),
        under_way,
    );
    session_start::start(&database, &SessionSetup::new("P2", None)).unwrap();
    drop(live);
    session_start::start(&database, &setup).unwrap();
}

#[test]
fn an_event_that_the_session_refuses_is_never_stored() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let mut live = session_in_mid_trial(&database);
    let at = Micros::from_ms(9000);
    let impossible = hanoi_core::session::SessionEvent::Resumed.at(at);
    assert_says(
        &refusal(live.record(&database, vec![impossible], at)),
        "cannot accept",
    );
    live.dispatch(&database, Command::Drop(Some(peg('C')), MOUSE), at)
        .unwrap();
    assert_eq!(
        &database.store().events().replay(live.info()).unwrap(),
        live.session()
    );
}

#[test]
fn a_session_is_not_started_for_someone_erased_nor_for_whoever_has_their_code_now() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let seen = enrol(&database, "P1");
    let setup = SessionSetup {
        seen: Some(seen.id),
        ..SessionSetup::new("P1", None)
    };
    erase(&database, &seen).unwrap();
    assert_says(
        &refusal(session_start::start(&database, &setup).map(drop)),
        "has since been erased",
    );
    assert!(codes(&database).is_empty());
    enrol(&database, "P1");
    assert_says(
        &refusal(session_start::start(&database, &setup).map(drop)),
        "has since been erased",
    );
}

#[test]
fn a_form_does_not_undo_a_move_that_it_has_not_seen() {
    use crate::actions::amendment_form::{self, Filing};
    let scratch = Scratch::new();
    let database = scratch.database();
    let seen = give_session(&database, "P1");
    move_session(
        &database,
        &seen.uid,
        enrol(&database, "P2"),
        "pre",
        "misfiled",
    );
    let only_the_visit = Filing {
        study_name: String::new(),
        code: "P1".into(),
        visit: "post".into(),
    };
    let outcome = amendment_form::move_session(&database, &seen, &only_the_visit, "why");
    assert_says(
        &refusal(outcome.map(drop)),
        "someone else has moved or marked",
    );
}
