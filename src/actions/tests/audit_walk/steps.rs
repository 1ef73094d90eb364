//! One call of each action, in an order in which each has something to work on.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use hanoi_core::micros::Micros;
use hanoi_core::progress::Progress;
use hanoi_core::session::{BrokenTrial, Browser, Command, Delivery, DeviceKind, ExaminerAction};

use super::{Done, Walk, action_named_in, call};
use crate::actions::audit::AuditKind::{
    self, DataIn, DataOut, Filing, Group, Record, Session, Setting,
};
use crate::actions::backups::BackupReason;
use crate::actions::examiners::NewPassphrase;
use crate::actions::export::BlindedGroups;
use crate::actions::import::{ImportRequest, TableKind};
use crate::actions::session_setup::SessionSetup;
use crate::actions::tests::{everything, give_session, solved_game};
use crate::actions::*;
use crate::formats::report::{Paper, StudyReport, norms_chart};
use crate::platform::{MarkerSetup, new_secret, wall_time};
use crate::research::assessment::tests::REFERENCES;
use crate::research::assessment::{ControlGroup, NormOptions, Predictor};
use crate::research::simulation::SimulationRequest;
use crate::research::study::{BaseUrl, Inclusion, Participant, SessionInfo, Study};
use crate::testing::{PASSPHRASE, PRE_POST, Scratch, StoredGame, protocol};

pub(super) fn take_all(walk: &mut Walk, scratch: &Scratch, database: &mut Database) {
    let study = set_up_a_study(walk, scratch, database);
    let member = keep_a_record(walk, &study, database);
    let session = give_a_session(walk, database);
    amend(walk, &session, database);
    give_a_session_on_a_page(walk, database);
    make_links(walk, scratch, &study, &member, database);
    bring_data_in(walk, scratch, database);
    take_data_out(walk, scratch, &study, database);
    make_norms(walk, scratch, database);
    look_at_lists(walk, &study, &member, database);
    change_settings(walk, scratch, database);
    look_after_the_file(walk, scratch, &member, database);
    protect(walk, scratch, database);
}

fn set_up_a_study(walk: &mut Walk, scratch: &Scratch, db: &Database) -> Study {
    let text = format!("name = 'trial'\ngroups = ['a', 'b']\n{PRE_POST}\n[allocation]\nblock_sizes = [2]");
    let file = scratch.file("study.toml", &text);
    walk.read(call!(studies::read_file(db, &file, None).unwrap()), db);
    walk.audited(call!(studies::load_file(db, &file, None).unwrap()), Record, db);
    let study = walk.read(call!(studies::by_name(db, "trial").unwrap()), db);
    let mut design = study.design.clone();
    design.visits[1].name = "late".into();
    let changed = walk.audited(call!(studies::save_changes(db, &study, &design).unwrap()), Record, db);
    walk.audited(call!(studies::save(db, Some(changed.id), &study.design).unwrap()), Record, db)
}

fn keep_a_record(walk: &mut Walk, study: &Study, db: &Database) -> Participant {
    let mut entry = participant_entry::ParticipantEntry { code: "M1".into(), ..Default::default() };
    let member = walk.audited(call!(participant_entry::save_new(db, Some(study.id), &entry).unwrap()), Record, db);
    let record = walk.read(call!(participant_entry::load_record(db, member.id).unwrap()), db);
    entry.age = "71".into();
    let member = walk.audited(call!(participant_entry::save_changes(db, &record, &entry).unwrap()), Record, db);
    let mut edit = participant_edits::Edit::keeping(&member);
    edit.details.notes = "a remark".into();
    let member = walk.audited(call!(participant_edits::edit(db, &edit, participant_edits::EditSource::Form).unwrap()), Record, db);
    let missed = participant_entry::TypedReason { seen: None, text: "ill".into() };
    walk.audited(call!(participant_entry::save_visit(db, &member, "post", &[], &missed).unwrap()), Record, db);
    walk.read(call!(allocation::awaits_group(db, study, &member).unwrap()), db);
    let member = walk.audited(call!(allocation::allocate_on_request(db, study.id, &member, "", Default::default()).unwrap()), Group, db);
    walk.audited(call!(withdrawals::withdraw(db, &member, "", "moved away").unwrap()), Record, db);
    walk.audited(call!(withdrawals::take_back(db, &member).unwrap()), Record, db);
    member
}

/// It is broken off twice: once to be resumed, and once for good.
fn give_a_session(walk: &mut Walk, db: &Database) -> SessionInfo {
    let setup = SessionSetup::new("P1", Some(protocol("", &["AA CC"])));
    walk.read(call!(session_setup::check(db, &setup).unwrap()), db);
    walk.read(call!(session_start::try_out(db, &setup).unwrap()), db);
    let mut live_session = walk.audited(call!(session_start::start(db, &setup).unwrap()), Session, db).live;
    let at = Micros::from_ms(1000);
    walk.logged(call!(live_session.dispatch(db, Command::Continue, at).unwrap()), db);
    walk.logged(call!(live_session.note_marker_failure(db, "unplugged".into(), at).unwrap()), db);
    walk.logged(call!(live_session.intervene(db, ExaminerAction::Note, "tired", at).unwrap()), db);
    walk.logged(call!(live_session.retry(db).unwrap()), db);
    drop(live_session);
    walk.logged(call!(database::open_existing(&Access::to(db)).unwrap()), db);
    walk.read(call!(session_start::resumable(db).unwrap()), db);
    walk.read(call!(session_start::resume_offer(db, None).unwrap()), db);
    let session = walk.read(call!(session_start::session_to_resume(db, None, "P1").unwrap()), db);
    walk.audited(call!(session_start::resume(db, &session, BrokenTrial::Continue).unwrap()), Session, db);
    walk.logged(call!(database::open(&Access::to(db)).unwrap()), db);
    walk.audited(call!(session_start::decline_resume(db, &session).unwrap()), Session, db);
    session
}

fn amend(walk: &mut Walk, session: &SessionInfo, db: &Database) {
    let uid = &session.uid;
    walk.audited(call!(amendments::add_note(db, session, "slept badly").unwrap()), Session, db);
    let note = walk.read(call!(sessions::score(db, session).unwrap()), db).examiner_notes.remove(0);
    walk.audited(call!(amendments::correct_note(db, session, &note, "not tired").unwrap()), Session, db);
    let mark = amendments::Amendment::Mark;
    walk.audited(call!(amendments::amend(db, uid, &mark(Inclusion::Pilot), "a try").unwrap()), Filing, db);
    let seen = walk.read(call!(sessions::by_uid(db, uid).unwrap()), db);
    let seen = walk.audited(call!(amendment_form::amend_as_seen(db, &seen, &mark(Inclusion::Included), "real").unwrap()), Filing, db).session;
    let destination = amendments::Destination { study_name: None, code: None, visit: Some("later") };
    walk.read(call!(amendments::plan_move(db, uid, &destination).unwrap()), db);
    let filing = amendment_form::Filing { study_name: String::new(), code: "P1".into(), visit: "later".into() };
    walk.audited(call!(amendment_form::move_session(db, &seen, &filing, "misfiled").unwrap()), Filing, db);
    walk.read(call!(audit::filings_of(db, session).unwrap()), db);
}

fn give_a_session_on_a_page(walk: &mut Walk, db: &Database) {
    let setup = SessionSetup::new("T1", Some(protocol("", &["AA CC"])));
    let invitation = links::Invitation { setup, follows_schedule: false, delivery: Delivery::AcrossTable, valid_days: 1 };
    let link = walk.audited(call!(links::invite(db, &invitation).unwrap()), Record, db);
    let now = wall_time();
    walk.read(call!(links::is_valid(db, &link.secret, now).unwrap()), db);
    walk.read(call!(links::open(db, &link.secret, now).unwrap()), db);
    walk.audited(call!(pages::ServerLock::take(db).unwrap()), AuditKind::Access, db);
    let page_secret = new_secret();
    let load = pages::LoadRequest {
        link_secret: link.secret.clone(), page_secret: page_secret.clone(), earlier_secrets: Vec::new(),
        agreed_sha256: None, device: DeviceKind::Tablet, browser: Browser::Other, clock_resolution: Micros(100),
    };
    let mut pages = pages::PageSessions::new(Arc::default());
    walk.audited(call!(pages.load(db, &load, now).unwrap()), Session, db);
    let session = walk.read(call!(sessions::of_participant(db, link.participant.id).unwrap()), db).remove(0);
    walk.read(call!(pages.admission(db, &session, &[], now).unwrap()), db);
    walk.read(call!(pages::media_path(db, &page_secret, 0).unwrap()), db);
    walk.read(call!(pages::follow(db, Vec::new()).unwrap()), db);
    let sync = pages::SyncRequest { page_secret, first_number: 0, presses: Vec::new(), clock: Micros::from_ms(500), is_hidden: false };
    walk.logged(call!(pages.sync_all(db, &[sync], now).remove(0).unwrap()), db);
    walk.logged(call!(pages::ask_to_pause(db, &session.uid).unwrap()), db);
    walk.logged(call!(pages::let_go_on(db, &session.uid).unwrap()), db);
    walk.logged(call!(pages::intervene(db, None, &session.uid, ExaminerAction::Abort, "tired").unwrap()), db);
    walk.logged(call!(pages::close_expired(db).unwrap()), db);
    walk.audited(call!(links::renew(db, link.id).unwrap()), Record, db);
    walk.audited(call!(links::withdraw(db, link.id).unwrap()), Record, db);
}

fn make_links(walk: &mut Walk, scratch: &Scratch, study: &Study, member: &Participant, db: &Database) {
    let invitation = links::StudyInvitation {
        study: study.clone(), visit: None, delivery: Delivery::Home, valid_days: 1, setting: Default::default(),
        base_url: BaseUrl::parse("https://lab.example").unwrap(), replaces_links: false,
    };
    walk.audited(call!(links::invite_study(db, &invitation, &scratch.path("links.csv"), &Progress::default()).unwrap()), DataOut, db);
    walk.read(call!(links::valid_links(db).unwrap()), db);
    walk.read(call!(links::valid_links_of(db, member.id).unwrap()), db);
    walk.audited(call!(links::withdraw_all_of(db, member).unwrap()), Record, db);
}

fn bring_data_in(walk: &mut Walk, scratch: &Scratch, db: &Database) {
    let progress = &Progress::default();
    let roster = ImportRequest::of_file(&scratch.file("roster.csv", "id,age\nR1,70\n"));
    walk.read(call!(import::view(Some(db), TableKind::Roster, &roster, None, &BTreeSet::new()).unwrap()), db);
    walk.read(call!(import::save_mapping(Some(db), TableKind::Roster, &roster, &scratch.path("mapping.toml")).unwrap()), db);
    walk.read(call!(import::preview(db, TableKind::Roster, &roster, progress).unwrap()), db);
    walk.audited(call!(import::import_roster(db, &roster, progress).unwrap()), DataIn, db);

    let laptop = Scratch::new();
    give_session(&laptop.database(), "I1");
    laptop.exported("moves", &everything());
    let moves = ImportRequest::of_file(&laptop.path("out/moves.csv"));
    walk.audited(call!(import::import_moves(db, &moves, progress).unwrap()), DataIn, db);
    let values = ImportRequest::of_file(&scratch.file("values.csv", REFERENCES));
    walk.audited(call!(import::import_references(db, &values).unwrap()), Setting, db);

    let site = Scratch::new();
    give_session(&site.database(), "S1");
    walk.read(call!(merge::check_before_creating(&[site.access()], &Default::default()).unwrap()), db);
    walk.audited(call!(merge::merge(db, &[site.access()], &Default::default(), progress).unwrap()), DataIn, db);
    let simulation = SimulationRequest { participants: 1, protocol: Some(protocol("", &["A C"])), ..Default::default() };
    walk.audited(call!(simulate::run(db, &simulation, progress).unwrap()), DataIn, db);
}

fn take_data_out(walk: &mut Walk, scratch: &Scratch, study: &Study, db: &Database) {
    let progress = &Progress::default();
    let csv = crate::formats::export::Format::Csv;
    walk.read(call!(export::filter_choices(db, &everything()).unwrap()), db);
    walk.audited(call!(export::export_tables(db, &scratch.path("out"), csv, &everything(), progress).unwrap()), DataOut, db);
    walk.audited(call!(export::list_sessions(db, None).unwrap()), DataOut, db);
    walk.read(call!(export::audit_allocations(db, study).unwrap()), db);
    walk.audited(call!(export::list_allocations(db, study, BlindedGroups::Hidden).unwrap()), DataOut, db);
    walk.audited(call!(export::save_allocations(db, study, BlindedGroups::Hidden, &scratch.path("draws.csv")).unwrap()), DataOut, db);
    walk.audited(call!(export::list_audit_trail(db).unwrap()), DataOut, db);
    walk.audited(call!(export::save_audit_trail(db, &Default::default(), &scratch.path("trail.csv")).unwrap()), DataOut, db);

    let person = walk.read(call!(participants::by_code(db, None, "S1").unwrap()), db);
    walk.read(call!(report::participant_history(db, person.id).unwrap()), db);
    let session = walk.read(call!(report::choose_session(db, person.id, "S1", None).unwrap()), db);
    let report = walk.read(call!(report::load(db, &session, Vec::new(), progress).unwrap()), db);
    walk.audited(call!(report::save_pdf(db, &report, &scratch.path("report.pdf"), Paper::A4).unwrap()), DataOut, db);
    walk.audited(call!(report::take_summary(db, &report).unwrap()), DataOut, db);
    walk.read(call!(export::stored_trial(db, &session.uid, 1).unwrap()), db);
    walk.audited(call!(export::save_with_path_of(db, &session, || Ok(())).unwrap()), DataOut, db);

    let mut cohort = walk.read(call!(outcomes::cohort(db, study.id, progress).unwrap()), db);
    walk.read(call!(outcomes::reload_member(db, &mut cohort, person.id).unwrap()), db);
    let report = StudyReport::new(&cohort, &Default::default());
    walk.audited(call!(export::save_study_report(db, &report, &scratch.path("study"), Paper::A4).unwrap()), DataOut, db);
}

fn make_norms(walk: &mut Walk, scratch: &Scratch, db: &Database) {
    let site = crate::actions::tests::norm_tests::site_with_controls(40);
    let whom = norms::NormGroup { study: None, group: Some("Control".into()) };
    let options = NormOptions { source: String::new(), predictors: Predictor::ALL.to_vec(), imported_input: None, imported_protocol: None };
    walk.audited(call!(merge::merge(db, &[site.access()], &Default::default(), &Progress::default()).unwrap()), DataIn, db);
    let built = walk.read(call!(norms::build(db, &whom, &options, &Progress::default()).unwrap()), db);
    walk.audited(call!(norms::save(db, &built, &scratch.path("norms.csv")).unwrap()), DataOut, db);
    walk.audited(call!(norms::put_to_use(db, &built, "ours.csv").unwrap()), Setting, db);
    let chart = norms_chart(&built.fits[0], [500.0, 200.0]).unwrap();
    walk.audited(call!(export::save_chart(db, &chart, &scratch.path("chart.svg")).unwrap()), DataOut, db);
    walk.read(call!(references::file_names(db).unwrap()), db);
    walk.read(call!(references::from_files(db).unwrap()), db);
    walk.audited(call!(references::remove_file(db, "ours.csv").unwrap()), Setting, db);
    let controls = ControlGroup { group: "Control".into(), ..Default::default() };
    walk.audited(call!(references::set_control_group(db, &controls).unwrap()), Setting, db);
    walk.read(call!(references::control_groups(db).unwrap()), db);
    walk.audited(call!(references::remove_control_group(db, "Control").unwrap()), Setting, db);
}

fn look_at_lists(walk: &mut Walk, study: &Study, member: &Participant, db: &Database) {
    walk.read(call!(audit::trail(db).unwrap()), db);
    walk.read(call!(enrolment::check(db, Some(study.id), "M2", None).unwrap()), db);
    walk.read(call!(enrolment::check_study_is_meant(db, Some(study.id), "M2").unwrap()), db);
    walk.read(call!(participants::answers(db, member.id).unwrap()), db);
    walk.read(call!(participants::find(db, None, "nobody").unwrap()), db);
    walk.read(call!(participants::in_study(db, "trial", "M1").unwrap()), db);
    walk.read(call!(participants::search(db, "", 9).unwrap()), db);
    walk.read(call!(participants::visible_groups(db).unwrap()), db);
    let lookup = walk.read(call!(session_lookup::look_up(db, Some(study), "M1").unwrap()), db);
    walk.read(call!(session_lookup::due_visit(db, Some(study), Some(member), None).unwrap()), db);
    walk.read(call!(session_lookup::suggested_visit(db, Some(study), &lookup)), db);
    walk.read(call!(session_lookup::usual_accommodations(db, Some(member)).unwrap()), db);
    walk.read(call!(session_lookup::usual_setting(db).unwrap()), db);
    walk.read(call!(retest::propose(db, Some(study), Some(member)).unwrap()), db);
    walk.read(call!(sessions::all(db, None).unwrap()), db);
    walk.read(call!(sessions::count(db).unwrap()), db);
    walk.read(call!(sessions::page(db, "", 0).unwrap()), db);
    walk.read(call!(studies::all(db).unwrap()), db);
    walk.read(call!(studies::by_id(db, study.id).unwrap()), db);
    walk.read(call!(studies::find(db, "none").unwrap()), db);
    walk.read(call!(studies::if_named(db, None).unwrap()), db);
    walk.read(call!(studies::named_or_only(db, None).unwrap()), db);
}

fn change_settings(walk: &mut Walk, scratch: &Scratch, db: &Database) {
    let markers = MarkerSetup { lsl: true, ..walk.read(call!(preferences::marker_setup(db).unwrap()), db) };
    walk.audited(call!(preferences::set_marker_setup(db, &markers).unwrap()), Setting, db);
    walk.read(call!(preferences::tablet_address(db).unwrap()), db);
    walk.audited(call!(preferences::set_tablet_address(db, "127.0.0.1:1".parse().unwrap()).unwrap()), Setting, db);
    walk.read(call!(preferences::home_url(db).unwrap()), db);
    walk.audited(call!(preferences::set_home_url(db, "https://lab.example").unwrap()), Setting, db);
    walk.read(call!(preferences::idle_minutes(db)), db);
    walk.audited(call!(preferences::set_idle_minutes(db, 5).unwrap()), Setting, db);

    let own = protocol("", &["A C"]);
    let file = scratch.path("own.toml");
    walk.audited(call!(own_protocols::save(db, &file, &own).unwrap()), Setting, db);
    let listed = walk.audited(call!(own_protocols::add(db, &file, "renamed").unwrap()), Setting, db);
    walk.read(call!(own_protocols::list(db).unwrap()), db);
    walk.audited(call!(own_protocols::remove(db, &listed).unwrap()), Setting, db);
    let cards = goal_cards::CardsRequest { protocol: own, language: None, paper: Paper::A4 };
    walk.read(call!(goal_cards::save(db, &cards, &scratch.path("cards.pdf")).unwrap()), db);

    let english = walk.read(call!(languages::list(db)), db).remove(0);
    walk.read(call!(languages::load_texts(db, "en").unwrap()), db);
    walk.read(call!(languages::check_all(db)), db);
    walk.audited(call!(languages::save_template(db, &english, "cy").unwrap()), Setting, db);

    walk.audited(call!(pin::set(db, "", "1234", "1234").unwrap()), AuditKind::Access, db);
    walk.read(call!(pin::path(db)), db);
    walk.read(call!(pin::is_set(db)), db);
    walk.read(call!(pin::accepts(db, "1234")), db);
    walk.audited(call!(pin::unlock(db, "1234").unwrap()), AuditKind::Access, db);
    walk.audited(call!(pin::remove(db, "1234").unwrap()), AuditKind::Access, db);
}

fn look_after_the_file(walk: &mut Walk, scratch: &Scratch, member: &Participant, db: &mut Database) {
    let access = &Access::to(db);
    walk.read(call!(check::check(db, &Progress::default()).unwrap()), db);
    walk.read(call!(database::reopen(access).map(drop).unwrap()), db);
    walk.read(call!(database::open_or_stand_in(access).map(drop).unwrap()), db);
    walk.read(call!(database::path(db)), db);
    walk.read(call!(database::languages(db)), db);
    walk.read(call!(database::site_folder(db, "locales")), db);
    walk.read(call!(database::location_warning(db)), db);
    walk.read(call!(database::storage_warnings(db)), db);

    walk.read(call!(backups::location(db)), db);
    fs::create_dir(scratch.path("stick")).unwrap();
    walk.audited(call!(backups::choose_folder(db, Some(&scratch.path("stick"))).unwrap()), Setting, db);
    walk.read(call!(backups::back_up_after_session(access).unwrap()), db);
    let backup = walk.audited(call!(backups::back_up(db, BackupReason::Request).unwrap()), DataOut, db);
    walk.read(call!(backups::confirmation(db, &backup)), db);
    walk.audited(call!(backups::copy_to(db, &scratch.path("copy.db")).unwrap()), DataOut, db);

    let backup = &Access::plain(backup);
    solved_game().store_for(db, member, "pre", 9);
    walk.audited(call!(restore::restore_open(db, backup).unwrap()), DataIn, db);
    walk.audited(call!(restore::restore(access, backup).unwrap()), DataIn, db);
    let erased = walk.audited(call!(erasure::erase(db, member, "M1").unwrap()), Record, db);
    walk.audited(call!(erasure::delete_backups(db, &erased).unwrap()), Record, db);
}

fn protect(walk: &mut Walk, scratch: &Scratch, db: &mut Database) {
    let passphrase = &NewPassphrase::from_file(PASSPHRASE);
    walk.read(call!(protection::is_on(db)), db);
    walk.audited(call!(protection::take_offer(db).unwrap()), AuditKind::Access, db);
    let plan = protection::ProtectionPlan::new("first", passphrase).unwrap();
    walk.audited(call!(protection::protect(db, &plan).unwrap()), AuditKind::Access, db);
    walk.read(call!(protection::plain_copies(db)), db);
    walk.audited(call!(protection::delete_plain_copies(db).unwrap()), Record, db);
    walk.read(call!(protection::encrypt_backups(db, &Progress::default()).unwrap()), db);

    walk.audited(call!(examiners::add(db, "second", passphrase).unwrap()), AuditKind::Access, db);
    walk.read(call!(examiners::names(db).unwrap()), db);
    walk.read(call!(examiners::can_change_passphrase(db, "first")), db);
    walk.audited(call!(examiners::change_passphrase(db, "first", passphrase).unwrap()), AuditKind::Access, db);
    walk.audited(call!(examiners::remove(db, "second").unwrap()), AuditKind::Access, db);

    let credentials = unlocking::Credentials { name: None, passphrase: PASSPHRASE.into() };
    let other = &scratch.path("copy.db");
    walk.audited(call!(unlocking::sign_in(db, &credentials).unwrap()), AuditKind::Access, db);
    walk.audited(call!(unlocking::note_unlocked(db, "a test")), AuditKind::Access, db);
    walk.read(call!(unlocking::confirm(db, PASSPHRASE).unwrap()), db);
    walk.read(call!(unlocking::signed_in_examiner(db)), db);
    walk.read(call!(unlocking::without_passphrase(&Access::to(db), other)), db);
    walk.read(call!(unlocking::unlock_other(&Access::to(db), other, "").unwrap()), db);
}
