//! The examiner's side of a session on a tablet, and of a study at home. The server is the real one.

use std::net::{SocketAddr, TcpStream};

use egui_kittest::kittest::{NodeT, Queryable};
use hanoi_core::session::{EndReason, ExaminerAction, Status};
use image::{Rgb, RgbImage};

use super::Window;
use crate::actions::{enrolment, links, preferences};
use crate::testing::{PRE_POST, Scratch, column, protect, read_rows};
use crate::web::tests::TestPage;

/// It is set to listen on loopback, at any free port.
pub(super) fn window_for_tablets(scratch: Scratch) -> Window {
    choose_free_port(&scratch);
    Window::examiner(scratch)
}

fn choose_free_port(scratch: &Scratch) -> SocketAddr {
    let any_port = "127.0.0.1:0".parse().unwrap();
    let free = std::net::TcpListener::bind::<SocketAddr>(any_port).unwrap();
    let address = free.local_addr().unwrap();
    preferences::set_tablet_address(&scratch.database(), address).unwrap();
    address
}

fn address_of(window: &Window) -> SocketAddr {
    let saved = preferences::tablet_address(&window.scratch.database());
    saved.unwrap().unwrap()
}

fn shown_link(window: &Window) -> String {
    let label = window.harness.query_all_by_label_contains("/t/").next();
    label.unwrap().accesskit_node().value().unwrap()
}

/// Starts the standard protocol for P1, and plays as far as its first practice trial.
pub(super) fn start_on_tablet(window: &mut Window) -> TestPage {
    let address = address_of(window);
    start_on_tablet_at(window, address)
}

fn start_on_tablet_at(window: &mut Window, address: SocketAddr) -> TestPage {
    window.fill("Participant code", "P1").click("On a tablet");
    assert!(TcpStream::connect(address).is_err());
    window.click("Start listening").until_shown("QR code");
    let link = shown_link(window);
    let mut page = TestPage::new(address, link.rsplit('/').next().unwrap());
    page.load()
        .press("continue continue continue continue continue onset");
    page
}

#[test]
fn the_examiner_follows_a_tablet_and_notes_pauses_skips_and_stops_from_the_window() {
    let mut window = window_for_tablets(Scratch::new());
    let mut page = start_on_tablet(&mut window);
    window.until_shown("Practice 1");
    assert!(window.shows("Listening for tablets"));

    window
        .fill("Note", "Hums")
        .until_shown("Noted: Hums")
        .click("Pause");
    assert_eq!(page.sync().state(), "pausing");
    page.press("hold");
    window.click("Tired").click("Skip this problem");
    assert_eq!(page.sync().state(), "playing");

    window.click("Pause");
    page.press("hold");
    window.click("Show the rules");
    assert_eq!(
        page.sync().shown()["title"],
        "Move the disks so that they match the goal picture."
    );

    window.click("Pause");
    page.press("hold");
    window
        .click("Unwell")
        .click("End the session")
        .click("Yes, end the session");
    assert_eq!(page.sync().shown()["title"], "The session is over");
    let stored = window.stored_session();
    assert_eq!(stored.status, Status::Aborted);
    assert_eq!(stored.trials[0].end_reason, Some(EndReason::Skipped));
    assert_eq!(stored.examiner_notes[0].action, ExaminerAction::Note);

    window.click("See the results").until_shown("on a tablet");
    window.click("Tablets").click("Stop listening");
    assert!(TcpStream::connect(address_of(&window)).is_err());
    assert!(!window.shows("Listening for tablets"));
}

#[test]
fn a_device_that_does_not_get_through_brings_advice() {
    let mut window = window_for_tablets(Scratch::new());
    window
        .fill("Participant code", "P1")
        .click("On a tablet")
        .click("Start listening");
    assert!(!window.shows("If the page does not open"));
    window
        .wait(31_000)
        .until_shown("Only this computer can reach this address");
}

fn scratch_with_class() -> Scratch {
    let scratch = Scratch::new();
    let study = scratch.study(PRE_POST);
    for number in 1..=30 {
        enrolment::add(
            &scratch.database(),
            Some(study.id),
            &format!("C{number:02}"),
        )
        .unwrap();
    }
    scratch
}

#[test]
fn a_class_gets_a_sheet_and_a_row_each() {
    let mut window = window_for_tablets(scratch_with_class());
    let path = window.path_text("class.pdf");
    window
        .click("Tablets")
        .click("Start listening")
        .click("A class…");
    window
        .fill("Save a sheet of QR codes for a class", &path)
        .click("Save");
    window.until_shown("Saved 30 links").click("Close");
    window
        .click("Follow C30")
        .click("Show a new QR code")
        .until_shown("Copy the link");
}

#[test]
fn a_studys_links_are_saved_renewed_and_withdrawn_on_its_own_tab() {
    let mut window = Window::examiner(scratch_with_class());
    let path = window.path_text("links.csv");
    window.click("Studies").click("Open trial").click("At home");
    window.fill("The server's address", "https://lab.example/");
    window
        .click("Save links for a mail merge…")
        .fill("Save the links as", &path);
    window
        .click("Save")
        .until_shown("Saved 30 links")
        .click("Close");
    let rows = read_rows(path.as_ref());

    window.click("The link of C01").click("Make a new link");
    let renewed = shown_link(&window);
    assert!(
        renewed.starts_with("https://lab.example/t/")
            && !column(&rows, "link").contains(&&*renewed)
    );
    window.click("Withdraw it").until_shown("Withdrew 1 link");
    assert_eq!(
        links::valid_links(&window.scratch.database())
            .unwrap()
            .len(),
        29
    );
}

#[test]
fn a_protocols_own_pictures_stand_for_the_pieces_in_order_of_size() {
    let scratch = Scratch::new();
    let colours = [[250, 0, 250], [0, 250, 250]];
    let mut paths = Vec::new();
    for (colour, name) in colours.into_iter().zip(["small.png", "large.png"]) {
        RgbImage::from_pixel(8, 8, Rgb(colour))
            .save(scratch.path(name))
            .unwrap();
        paths.push(toml::Value::from(scratch.path(name).to_str().unwrap()));
    }
    let settings = format!("pictures = {}", toml::Value::from(paths));
    let mut window = Window::session(&settings, &["AA CC"]);
    window.skip_to_trial().screenshot(scratch.path("trial.png"));

    let screen = image::open(scratch.path("trial.png")).unwrap().into_rgb8();
    let [small, large] =
        colours.map(|colour| screen.pixels().filter(|pixel| pixel.0 == colour).count());
    assert!(small > 1000 && large > small * 3 / 2, "{small} {large}");
}

#[test]
fn watching_a_tablet_puts_off_the_lock_and_the_lock_does_not_stop_the_tablet() {
    const HOUR_MS: i64 = 3_600_000;
    let scratch = Scratch::new();
    let address = choose_free_port(&scratch);
    let mut database = scratch.database();
    protect(&mut database);
    let mut window = Window::examiner_of(scratch, database);
    let mut page = start_on_tablet_at(&mut window, address);
    window.until_shown("Practice 1").wait(HOUR_MS);
    assert!(!window.shows("is locked"));

    window.click("Participants").until_shown("is locked");
    assert_eq!(page.press("AB").state(), "playing");
}
