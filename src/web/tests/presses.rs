//! Each press is judged, and stored exactly once.

use hanoi_core::progress::Progress;
use hanoi_core::session::{Delivery, DeviceKind, EndReason, Status};
use hanoi_core::{micros::Micros, random::Random};
use serde_json::{Value, json};

use super::{ONE_DISK, Site, THREE_DISKS, request};
use crate::actions::export::Selection;
use crate::actions::merge::{MergeRules, merge};
use crate::actions::{check, session_start};
use crate::testing::Scratch;

fn attempt_count(site: &Site) -> usize {
    site.session().trials()[0].attempts.len()
}

#[test]
fn requests_that_come_twice_or_out_of_order_store_each_press_once() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    let first = page.queue("AC").sync_body();
    let overlapping = page.queue("AB").sync_body();
    let mut too_early = page.clone();
    too_early.acknowledged += 4;
    too_early.presses.clear();
    let after_a_gap = too_early.queue("CB").sync_body();

    for (body, expected_count) in [
        (&after_a_gap, 0),
        (&first, 1),
        (&overlapping, 2),
        (&first, 2),
        (&after_a_gap, 3),
        (&overlapping, 3),
    ] {
        assert_eq!(page.post("sync", body).status, 200);
        assert_eq!(attempt_count(&site), expected_count);
    }
    assert_eq!(site.session().trials()[0].tally.moves, 3);
}

#[test]
fn a_restarted_server_goes_on_with_the_same_trial_and_loses_none_of_its_time() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    page.press("AC AB").queue("CB AC BA");
    let site = site.restarted();
    page.address = site.server.address;
    assert_eq!(page.press("BC AC").state(), "ended");

    let session = site.session();
    assert_eq!(
        session.trials()[0].end,
        Some((EndReason::Solved, Micros::from_ms(140)))
    );
    assert!(session.resumed_at.is_empty());
}

#[test]
fn a_page_that_crashed_is_paused_where_it_was_last_heard_from() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    site.execute("UPDATE pages SET loaded_at = '2020-01-01T00:00:00+00:00'");
    page.press("AC").clock_us += 5_000_000;
    let mut again = page.sync().reloaded();
    assert_eq!(again.offer()["offer"]["kind"], "resume");

    assert_eq!(again.load().reply["screen"]["is_paused"], true);
    assert_eq!(again.shown()["timed"]["elapsed_us"], 5_020_000);
    again.press("resume AB CB AC BA BC AC");
    assert_eq!(
        site.session().trials()[0].total_time(),
        Some(Micros::from_ms(5140))
    );
    assert_eq!(page.sync().state(), "replaced");
}

#[test]
fn the_server_judges_a_move_and_its_time_limit_whatever_the_page_thought() {
    let site = Site::new();
    let limited = format!("{THREE_DISKS} time_limit_s = 1; input = 'touch'");
    let mut page = site.page(&site.link_for("", &[&limited], Delivery::Home));
    page.load()
        .press("continue continue onset AC AC")
        .queue("AB");
    page.presses[0]["input"]["device"] = "mouse".into();
    page.clock_us += 2_000_000;
    page.press("AB");

    let trial = site.session().trials()[0].clone();
    assert_eq!(
        (
            trial.tally.moves,
            trial.tally.violations,
            trial.ignored_presses
        ),
        (1, 1, 1)
    );
    assert_eq!(
        trial.end,
        Some((EndReason::TimeLimit, Micros::from_ms(1000)))
    );
}

#[test]
fn an_impossible_press_is_refused_with_all_that_follows_it_and_the_session_can_go_on() {
    let tamperings: [fn(&mut Value); 6] = [
        |press| press["at_us"] = 3_600_000_000_i64.into(),
        |press| press["at_us"] = i64::MIN.into(),
        |press| press["at_us"] = 1_000_000.into(),
        |press| press["input"]["lag_us"] = (-1).into(),
        |press| press["input"]["device"] = "examiner".into(),
        |press| press["peg"] = 200.into(),
    ];
    for tamper in tamperings {
        let site = Site::new();
        let mut page = site.in_trial(&[THREE_DISKS], Delivery::Home);
        page.clock_us += 5_000_000;
        tamper(&mut page.queue("AC AB CB").presses[2]);
        assert_eq!(page.sync().state(), "replaced");
        assert_eq!(attempt_count(&site), 1);
        assert_eq!(site.session().delivery.presses_refused, 4);

        page.reloaded().load().press("resume AB CB AC BA BC AC");
        assert_eq!(site.session().status(), Status::Completed);
    }
}

#[test]
fn presses_from_a_device_that_has_been_replaced_are_counted_once_and_never_played() {
    let site = Site::new();
    let mut first = site.in_trial(&[THREE_DISKS], Delivery::Home);
    let mut second = site.page(&first.link);
    assert_eq!(second.offer()["offer"]["kind"], "wait");
    assert_eq!(second.try_to_load(), 409);

    first.is_hidden = true;
    let late = first.sync().queue("AB").sync_body();
    second.load().press("resume AC");
    for _ in 0..2 {
        assert!(!first.post("sync", &late).body.contains("stand"));
    }
    assert_eq!(site.session().trials()[0].state.to_string(), "CAA");
    assert_eq!(site.session().delivery.presses_refused, 2);
}

#[test]
fn nothing_is_acknowledged_while_it_cannot_be_stored() {
    let site = Site::new();
    let mut page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    site.execute(
        "CREATE TRIGGER full BEFORE UPDATE ON pages BEGIN SELECT RAISE(ABORT, 'P1 full'); END",
    );
    let response = page.post("sync", &page.clone().queue("AC").sync_body());
    assert_eq!(response.status, 500);
    assert!(!response.body.contains("P1"));
    assert_eq!(site.server.activity.take_failures().len(), 1);
    assert_eq!(attempt_count(&site), 0);

    site.execute("DROP TRIGGER full");
    page.press("AC");
    assert_eq!(attempt_count(&site), 1);
}

#[test]
fn no_order_of_presses_makes_a_log_that_fails_the_check() {
    const WORDS: [&str; 14] = [
        "continue",
        "continue",
        "onset",
        "tick",
        "pause",
        "resume",
        "resume",
        "hold",
        "give_up",
        "cancel_lift",
        "AC",
        "AB",
        "BC",
        "CA",
    ];
    let trials = [
        "AA CC practice = true; move_limit = 3; show_solution = true",
        "AA BB time_limit_s = 0.2; allow_give_up = true; delay_s = 0.05",
        "A C kind = 'baseline'",
    ];
    for seed in 0..6 {
        let site = Site::new();
        let mut random = Random::new(seed);
        let mut page = site.page(&site.link_for("teaching = true", &trials, Delivery::Home));
        page.load();
        for _ in 0..20 {
            for _ in 0..15 {
                page.queue(random.pick(&WORDS).unwrap());
            }
            if page.sync().state() == "playing" && random.chance(0.2) {
                page = page.reloaded();
                page.load();
            }
        }
        assert!(!site.session().trials().is_empty());
        assert_eq!(
            site.session().delivery.page_loads[0].device,
            DeviceKind::Tablet
        );
        check::check(&site.database, &Progress::default()).unwrap();
    }
}

#[test]
fn a_request_beyond_a_limit_or_of_another_kind_is_refused() {
    let site = Site::new();
    let page = site.in_trial(&[THREE_DISKS], Delivery::Home);
    let status_of = |line: &str, body: &str| request(site.server.address, line, body).status;
    assert_eq!(status_of("POST /t/sync", &" ".repeat(66_000)), 413);
    assert_eq!(status_of("POST /t/sync", "{"), 400);
    for path in [
        "/t/page/../../Cargo.toml",
        "/t/media/x/0",
        "/t/sync",
        "/export",
        "/t/",
    ] {
        assert_eq!(status_of(&format!("GET {path}"), ""), 404, "{path}");
    }
    assert_eq!(
        status_of(&format!("GET /t/media/{}/0", page.secret), ""),
        404
    );
    for words in ["skip", "interrupt", "tick ".repeat(201).trim()] {
        assert_eq!(
            page.post("sync", &page.clone().queue(words).sync_body())
                .status,
            400
        );
    }
    let mut unknown = page.sync_body();
    unknown["page"] = json!(page.link);
    assert_eq!(page.post("sync", &unknown).status, 404);
}

#[test]
fn a_servers_database_merges_while_a_session_runs_and_again_when_it_has_ended() {
    let site = Site::new();
    let mut page = site.in_trial(&[ONE_DISK], Delivery::Home);
    let office = Scratch::new();
    let merged_session = || {
        let files = [site.scratch.access()];
        merge(
            &office.database(),
            &files,
            &MergeRules::default(),
            &Progress::default(),
        )
        .unwrap();
        office.exported("sessions", &Selection::default()).remove(0)
    };
    assert_eq!(merged_session()["status"], "running");
    page.press("AC");
    let session = merged_session();
    let cells = [
        "status",
        "delivery",
        "device_kind",
        "browser",
        "clock_resolution_ms",
    ];
    assert_eq!(
        cells.map(|name| &session[name]),
        ["completed", "home", "tablet", "safari", "1.000"]
    );
    let methods = std::fs::read_to_string(office.path("out").join("methods.txt")).unwrap();
    let sentence = "A web browser was used for 1 session, 1 of them with no examiner present.";
    assert!(methods.contains(sentence), "{methods}");
    assert!(
        session_start::resumable(&office.database())
            .unwrap()
            .is_empty()
    );
}
