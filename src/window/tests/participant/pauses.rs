//! The ways to stop a session, and the guards against leaving it by accident.

use eframe::egui::{Pos2, ViewportCommand, ViewportEvent, ViewportId, pos2};
use hanoi_core::micros::Micros;
use hanoi_core::session::Status;
use rusqlite::Connection;

use super::playing;
use crate::window::tests::{Window, mouse_click, mouse_down};

const TOP_LEFT_CORNER: Pos2 = pos2(30.0, 30.0);

/// From now on, no event can be stored.
fn break_database(window: &Window) {
    let trigger = "CREATE TRIGGER broken BEFORE INSERT ON events \
                   BEGIN SELECT RAISE(FAIL, 'no room'); END";
    execute_sql(window, trigger);
}

fn mend_database(window: &Window) {
    execute_sql(window, "DROP TRIGGER broken");
}

fn execute_sql(window: &Window, sql: &str) {
    let connection = Connection::open(window.scratch.path("hanoi.db")).unwrap();
    connection.execute_batch(sql).unwrap();
}

#[test]
fn escape_hides_the_board() {
    let mut window = playing("A C");
    assert!(window.shows("Goal"));
    window.press_keys("!");
    assert!(!window.shows("Goal"));
}

#[test]
fn neither_time_nor_keys_count_during_a_pause() {
    let mut window = playing("A C time_limit_s = 5");
    window.press_keys("!").press_keys("13").wait(60_000);
    window.click("Continue the session").press_keys("13");
    let scores = &window.stored_session().trials[0].scores;
    assert_eq!(scores.moves, 1);
    assert_eq!(scores.total_time, Some(Micros::from_ms(300)));
}

#[test]
fn the_examiner_can_end_a_session_between_trials() {
    let mut window = playing("A C");
    window.press_keys("13").call_examiner().click("Tired");
    window
        .click("End the session")
        .click("Yes, end the session");
    assert_eq!(window.stored_session().status, Status::Aborted);
}

#[test]
fn a_request_to_close_the_window_only_pauses() {
    let mut window = playing("A C");
    let viewports = &mut window.harness.input_mut().viewports;
    let viewport = viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    window.harness.step();

    let output = &window.harness.output().viewport_output[&ViewportId::ROOT];
    assert!(output.commands.contains(&ViewportCommand::CancelClose));
    window.wait(10);
    assert!(window.shows("Paused"));
}

#[test]
fn holding_the_corner_calls_the_examiner() {
    let mut window = playing("A C");
    window.after(100, [mouse_down(TOP_LEFT_CORNER)]).wait(2000);
    assert!(window.shows("Skip this problem"));
}

#[test]
fn a_click_in_the_corner_does_not_pause() {
    let mut window = playing("A C");
    window.after(100, mouse_click(TOP_LEFT_CORNER)).wait(3000);
    assert!(!window.shows("Paused"));
}

#[test]
fn the_quit_and_zoom_shortcuts_are_off() {
    let window = playing("A C");
    let options = window.harness.ctx.options(Clone::clone);
    assert!(options.quit_shortcuts.is_empty());
    assert!(!options.zoom_with_keyboard);
}

#[test]
fn a_move_that_cannot_be_stored_stops_the_trial_and_the_examiner_is_told_why() {
    let mut window = playing("AA CC");
    window.press_keys("1");
    break_database(&window);
    window.press_keys("2");
    assert!(window.shows("cannot be saved"));
    assert!(!window.shows("Goal"));

    window.click("Try again");
    assert!(window.shows("no room"));
}

#[test]
fn a_move_that_cannot_be_stored_is_kept_with_its_time_until_it_can_be() {
    let mut window = playing("AA CC");
    window.press_keys("1");
    break_database(&window);
    window.press_keys("2").click("Try again");

    mend_database(&window);
    window.click("Try again").click("Continue the session");
    window.press_keys("1323");
    let scores = &window.stored_session().trials[0].scores;
    assert!(scores.solved_optimally);
    assert_eq!(scores.total_time, Some(Micros::from_ms(600)));
}
