//! What a link opens, and what it does not.

use hanoi_core::progress::Progress;
use hanoi_core::session::{Delivery, Status};

use super::{ONE_DISK, Site, THREE_DISKS, TestPage, request};
use crate::actions::links::{self, StudyInvitation};
use crate::actions::session_setup::SessionSetup;
use crate::actions::{backups, enrolment, erasure, participants, sessions, studies};
use crate::research::study::{Administration, BaseUrl, Study};
use crate::testing::assert_audited;
use crate::testing::restore;
use crate::testing::{
    ScriptedSession, StoredGame, assert_says, column, protocol, read_rows, refusal,
};

const TWO_VISITS: &str = "information = 'We record your moves.'; finish_url = 'https://lab.example/next'; \
    visits = [{ name = 'pre', protocol = 'one.toml' }, { name = 'post', protocol = 'one.toml', after_hours = 2 }]";

fn study_with_two_visits(site: &Site) -> Study {
    site.scratch
        .file("one.toml", &protocol("", &[ONE_DISK]).text);
    site.scratch.study(TWO_VISITS)
}

fn scheduled_page(site: &Site, study: &Study) -> TestPage {
    let setup = SessionSetup {
        study: Some(study.clone()),
        visit: "pre".into(),
        ..SessionSetup::new("P1", None)
    };
    site.page(&site.invite(setup, Delivery::Home).secret)
}

fn is_refused(site: &Site, link: &str) -> bool {
    let mut page = site.page(link);
    let status = request(site.server.address, &format!("GET /t/{link}"), "").status;
    let says_so = page.offer()["title"]
        == "Dieser Link funktioniert nicht. Bitte fragen Sie nach einem neuen.";
    assert_eq!(status == 404, says_so);
    says_so && page.try_to_load() == 409
}

#[test]
fn opening_a_link_begins_nothing_and_no_secret_is_stored() {
    let site = Site::new();
    let link = site.link_for("", &[THREE_DISKS], Delivery::Home);
    let response = request(site.server.address, &format!("GET /t/{link}"), "");
    assert_says(&response.body, "<title>Hanoi Lab</title>");
    assert_says(&response.head, "default-src 'none'");
    assert_says(&response.head, "referrer-policy: no-referrer");
    let mut page = site.page(&link);
    assert_eq!(page.offer()["offer"]["kind"], "begin");
    assert_eq!(sessions::count(&site.database).unwrap(), 0);

    page.load().load();
    assert_eq!(site.session().delivery.page_loads.len(), 1);
    for name in ["hanoi.db", "hanoi.db-wal"] {
        let bytes = std::fs::read(site.scratch.path(name)).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains(&link) && !text.contains(&page.secret));
    }
}

#[test]
fn a_link_that_is_mistyped_replaced_or_expired_opens_nothing() {
    let site = Site::new();
    let first = site.link_for("", &[THREE_DISKS], Delivery::Home);
    assert!(!is_refused(&site, &first));
    assert!(is_refused(&site, &first[1..]));
    let second = site.link_for("", &[THREE_DISKS], Delivery::Home);
    assert!(is_refused(&site, &first) && !is_refused(&site, &second));
    site.execute("UPDATE links SET expires_at = '2020-01-01T00:00:00+00:00'");
    assert!(is_refused(&site, &second));
}

#[test]
fn a_session_outlives_its_server_but_not_its_link() {
    let site = Site::new();
    site.in_trial(&[THREE_DISKS], Delivery::Home).press("AC");
    let site = site.restarted();
    assert_eq!(site.session().status(), Status::Running);
    site.execute("UPDATE links SET expires_at = '2020-01-01T00:00:00+00:00'");
    let site = site.restarted();
    assert_eq!(site.session().status(), Status::Interrupted);

    let link = site.link_for("", &[THREE_DISKS], Delivery::Home);
    site.page(&link).load().press("resume AB CB AC BA BC AC");
    assert_eq!(site.session().trials()[0].tally.moves, 7);
    assert_eq!(site.page(&link).offer()["offer"]["kind"], "none");
}

#[test]
fn withdrawing_a_link_stops_its_session_and_no_backup_brings_the_link_back() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    let backup = site.scratch.path("copy.db");
    backups::copy_to(&site.database, &backup).unwrap();
    links::withdraw_all_of(&site.database, &site.info().participant).unwrap();
    assert_eq!(page.press("AC").shown()["title"], "The session is over");
    assert!(is_refused(&site, &page.link));

    let path = site.scratch.path("hanoi.db");
    assert_says(&refusal(restore(&path, &backup)), "Stop listening");
    let Site { scratch, .. } = { site };
    restore(&path, &backup).unwrap();
    assert!(is_refused(&Site::of(scratch), &page.link));
}

#[test]
fn erasing_someone_takes_their_link_and_their_page() {
    let site = Site::new();
    let page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    erasure::erase(&site.database, &site.info().participant, "P1").unwrap();
    assert_eq!(page.post("sync", &page.sync_body()).status, 404);
    assert!(is_refused(&site, &page.link));
}

#[test]
fn a_study_begins_only_once_its_present_information_has_been_agreed_to() {
    let site = Site::new();
    let mut study = study_with_two_visits(&site);
    let mut page = scheduled_page(&site, &study);
    assert_eq!(page.try_to_load(), 409);
    page.agreed_sha256 = page.offer()["offer"]["sha256"].clone();
    study.design.information += " And your times.";
    studies::save(&site.database, Some(study.id), &study.design).unwrap();
    assert_eq!(page.try_to_load(), 409);

    page.agreed_sha256 = page.offer()["offer"]["sha256"].clone();
    page.load().press("continue onset AC");
    assert_eq!(page.shown()["finish_url"], "https://lab.example/next");
    assert_audited(&site.database, "agreed on their page");

    study.design.finish_url = "javascript:alert(1)".into();
    assert_says(
        &refusal(studies::save(&site.database, Some(study.id), &study.design)),
        "https://",
    );
}

#[test]
fn one_link_gives_each_visit_when_it_is_due_and_not_before() {
    let site = Site::new();
    let study = study_with_two_visits(&site);
    let mut page = scheduled_page(&site, &study);
    page.agreed_sha256 = page.offer()["offer"]["sha256"].clone();
    page.load().press("continue onset AC");

    let mut next = site.page(&page.link);
    assert_eq!(next.offer()["offer"]["has_time"], true);
    assert_eq!(next.try_to_load(), 409);
    site.execute("UPDATE sessions SET started_at = '2020-01-01T00:00:00+00:00'");
    next.load().press("continue onset AC");
    assert_eq!(site.info().visit, "post");
    assert_eq!(site.page(&page.link).offer()["offer"]["kind"], "none");
}

#[test]
fn a_mail_merge_leaves_out_those_who_have_a_link_and_makes_none_if_it_cannot_be_saved() {
    let site = Site::new();
    let study = study_with_two_visits(&site);
    let has_one = scheduled_page(&site, &study);
    enrolment::add(&site.database, Some(study.id), "=P2").unwrap();
    // A link for one visit outside the schedule is not the link that is asked for.
    let extra_visit = SessionSetup {
        study: Some(study.clone()),
        visit: "extra".into(),
        ..SessionSetup::new("=P2", Some(protocol("", &[ONE_DISK])))
    };
    site.invite(extra_visit, Delivery::Home);
    let request = StudyInvitation {
        study,
        visit: None,
        delivery: Delivery::Home,
        valid_days: 30,
        setting: Administration::default(),
        base_url: BaseUrl::parse("https://lab.example").unwrap(),
        replaces_links: false,
    };
    let save = |name| {
        links::invite_study(
            &site.database,
            &request,
            &site.scratch.path(name),
            &Progress::default(),
        )
    };
    assert!(save("one.toml/links.csv").is_err());
    assert_eq!(links::valid_links(&site.database).unwrap().len(), 2);

    save("links.csv").unwrap();
    let rows = read_rows(&site.scratch.path("links.csv"));
    assert_eq!(column(&rows, "participant"), ["'=P2"]);
    let secret = rows[0]["link"]
        .strip_prefix("https://lab.example/t/")
        .unwrap();
    assert!(!is_refused(&site, secret) && !is_refused(&site, &has_one.link));
    assert_says(&refusal(save("again.csv")), "lacks a link");
}

#[test]
fn what_cannot_be_given_on_a_page_gets_no_link_and_adds_nobody() {
    let site = Site::new();
    for (settings, keys, words) in [
        ("", "A C input = 'wooden'", "wooden tower"),
        ("pictures = ['cat.png']", ONE_DISK, "cat.png"),
        ("pictures = ['../hanoi.db']", ONE_DISK, "PNG or JPEG"),
    ] {
        std::fs::create_dir_all(site.scratch.path("pictures")).unwrap();
        let invitation = links::Invitation {
            setup: SessionSetup::new("P1", Some(protocol(settings, &[keys]))),
            follows_schedule: false,
            delivery: Delivery::Home,
            valid_days: 1,
        };
        assert_says(&refusal(links::invite(&site.database, &invitation)), words);
    }
    assert!(
        participants::find(&site.database, None, "P1")
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_link_takes_up_an_unfinished_visit_unless_it_has_been_given_again_since() {
    let site = Site::new();
    let study = study_with_two_visits(&site);
    let mut page = scheduled_page(&site, &study);
    page.agreed_sha256 = page.offer()["offer"]["sha256"].clone();
    page.load().press("continue onset");
    assert_eq!(page.reloaded().offer()["offer"]["kind"], "resume");

    let mut in_the_lab = ScriptedSession::new("", &[ONE_DISK]);
    in_the_lab.start().play("AC");
    site.execute("UPDATE sessions SET started_at = '2020-01-01T00:00:00+00:00'");
    in_the_lab.store_for(&site.database, &site.info().participant, "pre", 9);
    site.page(&page.link).load();
    assert_eq!(site.info().visit, "post");
}

#[test]
fn a_protocol_that_ignores_fingers_gets_a_link_with_a_warning() {
    let site = Site::new();
    let setup = SessionSetup::new("P1", Some(protocol("", &["A C input = 'keyboard'"])));
    assert_says(
        &site.invite(setup, Delivery::Home).warnings.concat(),
        "only the keyboard",
    );
}
