//! The grid of a study with many people and many visits.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, TouchPhase, Vec2, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::{FRAMES_TO_SETTLE, SMALL_SCREEN, STEP_MS, Window};
use crate::actions::enrolment;
use crate::testing::Scratch;

fn window_at_large_study() -> Window {
    let scratch = Scratch::new();
    let visits = (1..=28).map(|day| format!("{{ name = 'day{day}', protocol = 'quick' }}"));
    let study = scratch.study(&format!("visits = [{}]", Vec::from_iter(visits).join(", ")));
    let database = scratch.database();
    for number in 1..=60 {
        enrolment::enrol(&database, Some(study.id), &format!("P{number:02}"), None).unwrap();
    }
    let mut window = Window::examiner(scratch);
    window
        .click("Studies")
        .click("Open trial")
        .until_shown("Details of P01");
    window
}

fn scroll(window: &mut Window, delta: Vec2) {
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        source: eframe::egui::MouseWheelSource::Trackpad,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    };
    window.after(STEP_MS, [Event::PointerMoved(pos2(800.0, 400.0)), wheel]);
    window.harness.run_steps(2 * FRAMES_TO_SETTLE);
}

#[test]
fn the_last_cell_lies_under_its_whole_heading_and_beside_its_code() {
    let mut window = window_at_large_study();
    assert!(!window.shows("Details of P60"));
    scroll(&mut window, vec2(-5000.0, -5000.0));

    let cell = window.control(Role::Button, "P60, day28: Later").rect();
    let code = window.control(Role::Button, "Details of P60").rect();
    let heading = window.harness.get_by_label("day28").rect();
    assert!(
        cell.right() < SMALL_SCREEN.x && cell.bottom() < SMALL_SCREEN.y,
        "{cell}"
    );
    assert!(
        (code.center().y - cell.center().y).abs() < 1.0,
        "{code} {cell}"
    );
    assert!(
        (heading.left() - cell.left()).abs() < 1.0 && heading.top() > 0.0,
        "{heading}"
    );
    // A heading that is cut short is wider than `day9` by less than a digit.
    let one_digit = window.harness.get_by_label("day8").rect();
    assert!(
        heading.width() > one_digit.width() + 5.0,
        "{heading} {one_digit}"
    );
}

#[test]
fn the_tab_key_reaches_rows_that_were_out_of_sight() {
    let mut window = window_at_large_study();
    window.control(Role::Button, "Details of P01").focus();
    for _ in 0..2 * 29 {
        window.harness.key_press(Key::Tab);
        window.harness.run_steps(FRAMES_TO_SETTLE);
    }
    let code = window.control(Role::Button, "Details of P30");
    assert!(code.is_focused() && code.rect().bottom() < SMALL_SCREEN.y);
}

#[test]
fn a_saved_cell_is_shown_at_once_without_reading_anyone_else() {
    let mut window = window_at_large_study();
    let database = window.scratch.database();
    let study = crate::actions::studies::by_name(&database, "trial").unwrap();
    enrolment::enrol(&database, Some(study.id), "A1", None).unwrap();

    window
        .click("P02, day1: Due")
        .fill("If it was missed, why", "ill");
    if window.shows("If it was missed, why") {
        window.click("Save");
    }
    assert!(window.wait(0).shows("P02, day1: Missed. ill") && window.shows("Start day2 for P02"));
    assert!(!window.shows("Details of A1"));
}
