//! How presses become moves: none is lost, and none is made up.

use eframe::egui::{Event, Key, Modifiers, Pos2, TouchPhase, pos2};
use egui_kittest::kittest::Queryable;
use hanoi_core::session::Status;

use super::playing;
use crate::window::tests::touch::touch;
use crate::window::tests::{
    CONTINUE_BUTTON, Motion, Window, key_down, key_up, mouse_click, mouse_down, mouse_up, over_peg,
};

/// The mouse goes down at the first point, passes through each, and comes up at the last.
fn drag(path: &[Pos2]) -> Vec<Event> {
    let mut events = vec![mouse_down(path[0])];
    events.extend(path.iter().copied().map(Event::PointerMoved));
    events.push(mouse_up(path[path.len() - 1]));
    events
}

/// The key that is marked 1, whose meaning depends on whether Shift is down.
fn physical_key_1(meaning: Key, motion: Motion) -> Event {
    Event::Key {
        key: meaning,
        physical_key: Some(Key::Num1),
        pressed: motion == Motion::Down,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

#[test]
fn clicks_drags_keys_and_touches_all_move_disks_in_one_trial() {
    let mut window = playing("AAA CCC");
    window.after(100, mouse_click(over_peg('A')));
    window.after(100, mouse_click(over_peg('C')));
    window.after(100, drag(&[over_peg('A'), over_peg('B')]));
    window.press_keys("32");
    window.after(100, touch(1, TouchPhase::Start, over_peg('A')));
    window.after(100, touch(1, TouchPhase::End, over_peg('C')));
    let expected = [
        "AC legal mouse",
        "AB legal mouse",
        "CB legal keyboard",
        "AC legal touch",
    ];
    assert_eq!(window.stored_attempts(), expected);
}

#[test]
fn every_input_of_one_frame_counts_while_disks_are_still_moving() {
    let mut window = playing("AA CC");
    let clicks = "ABACBC".chars().map(over_peg).flat_map(mouse_click);
    window.after(5, clicks);
    let expected = ["AB legal mouse", "AC legal mouse", "BC legal mouse"];
    assert_eq!(window.stored_attempts(), expected);
}

#[test]
fn a_slow_press_that_wobbles_across_a_boundary_only_lifts() {
    let at_edge_of_a = pos2(335.0, 450.0);
    let just_inside_b = pos2(350.0, 452.0);
    let mut window = playing("AA CC");
    window.after(100, [mouse_down(at_edge_of_a)]);
    let wobble = [Event::PointerMoved(just_inside_b), mouse_up(just_inside_b)];
    window.after(3000, wobble);
    assert!(window.stored_attempts().is_empty());

    window.after(100, mouse_click(over_peg('C')));
    assert_eq!(window.stored_attempts(), ["AC legal mouse"]);
}

#[test]
fn a_drag_that_ends_off_the_board_puts_the_disk_back() {
    let above_board = pos2(500.0, 60.0);
    let mut window = playing("AA CC");
    window.after(100, drag(&[over_peg('A'), above_board]));
    assert_eq!(window.stored_attempts(), ["A put_back mouse"]);
}

#[test]
fn a_drag_that_returns_to_its_peg_puts_the_disk_back() {
    let mut window = playing("AA CC");
    window.after(100, drag(&[over_peg('A'), over_peg('B'), over_peg('A')]));
    assert_eq!(window.stored_attempts(), ["AA put_back mouse"]);
}

#[test]
fn a_held_key_is_one_press() {
    let mut window = playing("AA CC");
    window.after(100, [key_down('1')]);
    window.after(500, [key_down('1'), key_down('1')]);
    window.after(30, [key_down('1'), key_up('1')]);
    window.press_keys("2");
    assert_eq!(window.stored_attempts(), ["AB legal keyboard"]);
}

#[test]
fn a_key_whose_meaning_changes_while_it_is_down_is_neither_lost_nor_doubled() {
    let mut window = playing("AA CC");
    let shifted_while_down = [
        physical_key_1(Key::Num1, Motion::Down),
        physical_key_1(Key::Exclamationmark, Motion::Down),
        physical_key_1(Key::Exclamationmark, Motion::Up),
    ];
    window.after(100, shifted_while_down);
    window.press_keys("213");
    let expected = ["AB legal keyboard", "AC legal keyboard"];
    assert_eq!(window.stored_attempts(), expected);
}

#[test]
fn a_double_click_on_continue_lifts_no_disk() {
    // The disks start on the middle peg, which appears where the button was.
    let mut window = Window::session("", &["BB CC"]);
    window.after(1000, mouse_click(CONTINUE_BUTTON));
    window.after(150, mouse_click(CONTINUE_BUTTON));
    window.press_keys("21");
    assert_eq!(window.stored_attempts(), ["BA legal keyboard"]);
}

#[test]
fn a_double_click_on_the_way_back_from_a_pause_lifts_no_disk() {
    let mut window = playing("AB CC");
    window.press_keys("!").wait(10);
    let button = window.harness.get_by_label("Continue the session");
    let on_button = button.rect().center();
    window.after(1000, mouse_click(on_button)).wait(20);
    window.after(130, mouse_click(on_button)).wait(20);
    window.press_keys("23");
    assert_eq!(window.stored_attempts(), ["BC legal keyboard"]);
    assert_eq!(window.stored_session().status, Status::Running);
}

#[test]
fn a_quick_click_after_the_space_bar_is_not_taken_for_a_double_click() {
    let mut window = Window::session("", &["A C", "C A"]);
    window.press_keys("_1");
    window.after(100, mouse_click(over_peg('C')));
    window.press_keys("_");
    window.after(100, mouse_click(over_peg('C')));
    window.press_keys("1");
    let expected = ["AC legal keyboard", "CA legal mouse"];
    assert_eq!(window.stored_attempts(), expected);
}
