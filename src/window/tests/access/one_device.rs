//! A participant needs only one input device for a whole session.

use eframe::egui::{Event, Pos2, TouchPhase, pos2};
use hanoi_core::micros::Micros;

use crate::window::tests::touch::touch;
use crate::window::tests::{CONTINUE_BUTTON, Window, key_down, key_up, mouse_click, over_peg};

const TRIALS: [&str; 3] = [
    "A C",
    "A B allow_give_up = true",
    "A B kind = 'reaction';signals = 1;wait_max_s = 1",
];
const REACTION_MS: i64 = 300;

/// Something to press, by its place on the screen or by its key.
#[derive(Clone, Copy)]
struct Target {
    pos: Pos2,
    key: char,
}

const CONTINUE: Target = Target {
    pos: CONTINUE_BUTTON,
    key: '_',
};
const GIVE_UP: Target = Target {
    pos: pos2(900.0, 45.0),
    key: '0',
};

fn on_peg(peg: char, key: char) -> Target {
    let pos = over_peg(peg);
    Target { pos, key }
}

#[track_caller]
fn assert_session_can_be_done(input_method: &str, press: fn(Target) -> Vec<Event>) {
    let solve = [CONTINUE, on_peg('A', '1'), on_peg('C', '3')];
    let give_up = [CONTINUE, GIVE_UP, GIVE_UP];
    let react = [CONTINUE, on_peg('B', '_')];
    let mut window = Window::session("", &TRIALS);
    for target in solve.into_iter().chain(give_up).chain(react) {
        // The first wait brings up the next screen, or the signal to react to.
        window.wait(1500).wait(REACTION_MS).after(0, press(target));
    }

    let session = window.stored_session();
    assert_eq!(session.input_method.unwrap().name(), input_method);
    let reactions = session.scores.reactions.unwrap();
    assert_eq!(reactions.median, Some(Micros::from_ms(REACTION_MS)));
    window.wait(1000);
    assert!(window.shows("Thank you"));
}

#[test]
fn a_whole_session_can_be_done_by_touch_alone() {
    assert_session_can_be_done("touch", |target| {
        let down = touch(1, TouchPhase::Start, target.pos);
        let up = touch(1, TouchPhase::End, target.pos);
        [down, up].concat()
    });
}

#[test]
fn a_whole_session_can_be_done_by_mouse_alone() {
    assert_session_can_be_done("mouse", |target| mouse_click(target.pos).to_vec());
}

#[test]
fn a_whole_session_can_be_done_by_keys_alone() {
    assert_session_can_be_done("keyboard", |target| {
        vec![key_down(target.key), key_up(target.key)]
    });
}
