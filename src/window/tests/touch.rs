//! A touch screen: second fingers, palms, long presses and tremor.

use eframe::egui::TouchPhase::{self, Cancel, End, Move, Start};
use eframe::egui::{Event, Pos2, TouchDeviceId, TouchId, pos2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Accommodations;

use super::{Window, mouse_down, mouse_up, over_peg};
use crate::actions::session_setup::SessionSetup;
use crate::testing::protocol;

// The system gives each contact with the screen a number.
const FINGER: u64 = 1;
const SECOND_FINGER: u64 = 2;
const PALM: u64 = 9;
const PARTS_OF_PALM: [u64; 3] = [7, 8, 9];

const RIGHT_EDGE: Pos2 = pos2(1023.0, 450.0);

/// A touch, with the mouse event that egui adds to it.
pub(super) fn touch(contact: u64, phase: TouchPhase, pos: Pos2) -> [Event; 2] {
    let touch_event = Event::Touch {
        device_id: TouchDeviceId(1),
        id: TouchId(contact),
        phase,
        pos,
        force: None,
    };
    let mouse_event = match phase {
        Start => mouse_down(pos),
        Move => Event::PointerMoved(pos),
        End | Cancel => mouse_up(pos),
    };
    [touch_event, mouse_event]
}

/// Opens one second into the given trial. Another trial follows, so the session outlasts it.
fn playing(trial: &str) -> Window {
    playing_with(trial, Accommodations::default())
}

fn playing_with(trial: &str, accommodations: Accommodations) -> Window {
    let mut setup = SessionSetup::new("P1", Some(protocol("", &[trial, "A B"])));
    setup.accommodations = Some(accommodations);
    let mut window = Window::for_setup(setup);
    window.press_keys("_").wait(1000);
    window
}

fn tap(window: &mut Window, delay_ms: i64, peg: char) {
    window.after(delay_ms, touch(FINGER, Start, over_peg(peg)));
    window.after(60, touch(FINGER, End, over_peg(peg)));
}

fn slide_off_the_edge(window: &mut Window, delay_ms: i64, peg: char) {
    window.after(delay_ms, touch(FINGER, Start, over_peg(peg)));
    window.after(100, touch(FINGER, Move, RIGHT_EDGE));
    window.after(10, touch(FINGER, End, RIGHT_EDGE));
}

/// Means to move from A to C by touch and then from A to B by keys, but repeats every press.
/// The first touch also slides over to peg B.
fn play_with_a_tremor(window: &mut Window) {
    let at_edge_of_a = pos2(320.0, 450.0);
    let inside_b = pos2(400.0, 450.0);
    window.after(100, touch(FINGER, Start, at_edge_of_a));
    window.after(100, touch(FINGER, Move, inside_b));
    window.after(50, touch(FINGER, End, inside_b));
    window.after(150, touch(FINGER, Start, at_edge_of_a));
    window.after(50, touch(FINGER, End, at_edge_of_a));
    tap(window, 150, 'C');
    tap(window, 150, 'C');
    window.wait(500).press_keys("1122");
}

fn ignored_presses(window: &Window) -> Option<u32> {
    window.stored_session().trials[0].ignored_presses
}

#[test]
fn a_second_finger_makes_no_move_and_is_logged() {
    let mut window = playing("AA CC");
    window.after(100, touch(FINGER, Start, over_peg('A')));
    window.after(200, touch(SECOND_FINGER, Start, over_peg('C')));
    window.after(100, touch(SECOND_FINGER, End, over_peg('C')));
    window.after(100, touch(FINGER, End, over_peg('B')));
    assert_eq!(window.stored_attempts(), ["AB legal touch"]);
    assert_eq!(ignored_presses(&window), Some(1));
}

#[test]
fn a_palm_that_lands_in_several_places_makes_no_move_and_blocks_no_tap() {
    let mut window = playing("AA CC");
    window.after(100, touch(PARTS_OF_PALM[0], Start, over_peg('A')));
    window.after(15, touch(PARTS_OF_PALM[1], Start, over_peg('B')));
    window.after(15, touch(PARTS_OF_PALM[2], Start, over_peg('B')));
    tap(&mut window, 300, 'A');
    tap(&mut window, 300, 'C');
    let palm_lifts = PARTS_OF_PALM.map(|part| touch(part, End, over_peg('B')));
    window.after(100, palm_lifts.concat());
    let expected = ["A unfinished touch", "AC legal touch"];
    assert_eq!(window.stored_attempts(), expected);
}

#[test]
fn a_palm_that_comes_to_rest_while_a_disk_is_lifted_does_not_put_it_down() {
    let mut window = playing("AA CC");
    tap(&mut window, 100, 'A');
    window.after(300, touch(PALM, Start, over_peg('B')));
    tap(&mut window, 1000, 'C');
    window.after(500, touch(PALM, End, over_peg('B')));
    assert_eq!(window.stored_attempts(), ["AC legal touch"]);
}

#[test]
fn a_touch_that_the_system_cancels_does_not_put_a_lifted_disk_down() {
    let mut window = playing("AA CC");
    tap(&mut window, 100, 'A');
    window.after(300, touch(PALM, Start, over_peg('B')));
    window.after(200, touch(PALM, Cancel, over_peg('B')));
    assert!(window.stored_attempts().is_empty());
}

#[test]
fn a_palm_that_rests_off_the_board_blocks_no_tap() {
    let above_board = pos2(700.0, 200.0);
    let mut window = playing("AA CC");
    window.after(100, touch(PALM, Start, above_board));
    tap(&mut window, 200, 'A');
    tap(&mut window, 200, 'C');
    assert_eq!(window.stored_attempts(), ["AC legal touch"]);
    assert_eq!(ignored_presses(&window), Some(0));
}

#[test]
fn a_long_press_is_timed_from_its_start_even_across_the_time_limit() {
    let mut window = playing("A C time_limit_s = 6");
    window.after(0, touch(FINGER, Start, over_peg('A')));
    window.after(3000, touch(FINGER, End, over_peg('A')));
    // The second press lasts from the fifth second until the eighth.
    window.after(1000, touch(FINGER, Start, over_peg('C')));
    window.wait(3000);
    window.after(10, touch(FINGER, End, over_peg('C')));
    let scores = &window.stored_session().trials[0].scores;
    assert!(scores.solved);
    assert_eq!(scores.total_time, Some(Micros::from_ms(5000)));
}

#[test]
fn a_drag_that_leaves_the_screen_puts_the_disk_back() {
    let mut window = playing("AA CC");
    slide_off_the_edge(&mut window, 100, 'A');
    assert_eq!(window.stored_attempts(), ["A put_back touch"]);
}

#[test]
fn a_second_tap_that_slides_off_the_screen_puts_the_disk_back() {
    let mut window = playing("AA CC");
    tap(&mut window, 300, 'A');
    slide_off_the_edge(&mut window, 300, 'C');
    assert_eq!(window.stored_attempts(), ["A put_back touch"]);
}

#[test]
fn the_tremor_filter_ignores_and_logs_repeats_and_wobbles() {
    let tremor_filter = Accommodations {
        tremor_ms: Some(400),
        ..Accommodations::default()
    };
    let mut window = playing_with("AA CC", tremor_filter);
    play_with_a_tremor(&mut window);
    let expected = ["AC legal touch", "AB legal keyboard"];
    assert_eq!(window.stored_attempts(), expected);
    assert_eq!(ignored_presses(&window), Some(4));
}

#[test]
fn without_the_tremor_filter_repeats_and_wobbles_count() {
    let mut window = playing("AA CC");
    play_with_a_tremor(&mut window);
    let attempts = window.stored_attempts();
    assert_eq!(attempts[..2], ["AB legal touch", "AC legal touch"]);
}
