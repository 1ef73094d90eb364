//! The examiner across the table, and their absence at home.

use hanoi_core::micros::Micros;
use hanoi_core::session::{
    BrokenTrial, Command, Delivery, DeviceKind, EndReason, ExaminerAction, Status,
};

use super::{ONE_DISK, Site, THREE_DISKS};
use crate::actions::{pages, session_start};
use crate::error::Result;
use crate::testing::{assert_says, refusal};

const FAILED_PRACTICE: &str = "AA CC practice = true; move_limit = 3";
const THROUGH_LESSON: &str = "continue continue continue continue continue onset";

fn intervene(site: &Site, action: ExaminerAction) -> Result<()> {
    let activity = Some(&*site.server.activity);
    pages::intervene(
        &site.database,
        activity,
        &site.info().uid,
        action,
        "tired, P1",
    )
}

#[test]
fn a_pause_takes_effect_on_the_devices_clock_and_keeps_the_moves_that_were_on_their_way() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS, ONE_DISK], Delivery::AcrossTable);
    let uid = site.info().uid;
    page.queue("AC");
    pages::ask_to_pause(&site.database, &uid).unwrap();
    assert_says(
        &refusal(intervene(&site, ExaminerAction::Skip)),
        "not paused yet",
    );
    assert_eq!(page.sync().state(), "pausing");
    assert_eq!(page.press("hold resume AB").state(), "held");
    assert_eq!(page.shown()["title"], "Please wait");
    assert_eq!(page.reloaded().offer()["offer"]["kind"], "resume");

    intervene(&site, ExaminerAction::Note).unwrap();
    assert!(!page.sync().reply.to_string().contains("tired"));
    intervene(&site, ExaminerAction::Skip).unwrap();
    assert_eq!(page.sync().state(), "playing");
    let trial = site.session().trials()[0].clone();
    assert_eq!(trial.tally.moves, 1);
    assert_eq!(trial.end, Some((EndReason::Skipped, Micros::from_ms(30))));
}

#[test]
fn a_session_that_is_stopped_without_its_device_can_be_finished_in_the_window_and_says_so() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::AcrossTable);
    page.press("AC");
    intervene(&site, ExaminerAction::Postpone).unwrap();
    let resumed = session_start::resume(&site.database, &site.info(), BrokenTrial::Continue);
    let mut live = resumed.unwrap().live;
    live.dispatch(&site.database, Command::Resume, Micros::from_ms(1000))
        .unwrap();

    assert_eq!(page.sync().state(), "replaced");
    assert_eq!(site.page(&page.link).try_to_load(), 409);
    let record = site.session().delivery;
    assert_eq!(
        (record.delivery(), record.device()),
        (Delivery::Mixed, DeviceKind::Mixed)
    );
}

#[test]
fn after_practice_that_is_not_passed_the_page_waits_for_the_examiner() {
    let site = Site::new();
    let mut page = site.page(&site.link_for(
        "teaching = true",
        &[FAILED_PRACTICE, ONE_DISK],
        Delivery::AcrossTable,
    ));
    page.load().press(THROUGH_LESSON).press("AB BA AB");
    assert_eq!(page.shown()["title"], "Watch how it is done");
    assert_eq!(page.press("continue").state(), "pausing");
    assert_eq!(
        page.press("hold").shown()["body"],
        "Please call the examiner."
    );

    intervene(&site, ExaminerAction::GoOn).unwrap();
    page.press("resume continue onset AC");
    assert_eq!(site.session().status(), Status::Completed);
}

#[test]
fn someone_alone_who_does_not_pass_the_practice_is_taught_once_more_and_then_goes_on() {
    let site = Site::new();
    let mut page = site.page(&site.link_for(
        "teaching = true",
        &[FAILED_PRACTICE, ONE_DISK],
        Delivery::Home,
    ));
    page.load();
    for _ in 0..2 {
        page.press(THROUGH_LESSON).press("AB BA AB continue");
    }
    page.press("continue onset AC");

    let session = site.session();
    assert_eq!(
        (session.status(), session.practice_passed()),
        (Status::Completed, Some(false))
    );
    let actions = session.examiner_notes.iter().map(|note| note.action);
    assert_eq!(
        Vec::from_iter(actions),
        [ExaminerAction::TeachAgain, ExaminerAction::GoOn]
    );
}

#[test]
fn a_session_that_the_examiner_left_paused_does_not_wait_for_them_at_home() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::AcrossTable);
    pages::ask_to_pause(&site.database, &site.info().uid).unwrap();
    page.is_hidden = true;
    assert_eq!(page.press("hold").state(), "held");
    let at_home = site.link_for("", &[THREE_DISKS], Delivery::Home);
    assert_eq!(site.page(&at_home).load().state(), "playing");
}
