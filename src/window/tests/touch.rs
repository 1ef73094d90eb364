//! Injected touches: palms, second fingers, long presses and tremor.

use eframe::egui::TouchPhase::{self, Cancel, End, Move, Start};
use eframe::egui::{TouchDeviceId, TouchId};

use super::*;
use hanoi_core::protocol::Accommodations;

/// A touch, with the mouse event that egui adds to it.
pub(super) fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> [Event; 2] {
    let copy = if phase == Move {
        Event::PointerMoved(pos)
    } else {
        button(pos, phase == Start)
    };
    [
        Event::Touch {
            device_id: TouchDeviceId(1),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        },
        copy,
    ]
}

fn playing(trial: &str, tremor_ms: Option<u32>) -> Window {
    let accommodations = Some(Accommodations {
        tremor_ms,
        ..Accommodations::default()
    });
    let mut window = Window::for_appointment(Appointment {
        accommodations,
        ..Appointment::new("P1", Some(protocol("", &[trial, "A B"])))
    });
    window.press_keys("_").wait(1000);
    window
}

impl Window {
    fn finger_tap(&mut self, after_ms: i64, peg: char) -> &mut Self {
        self.after(after_ms, touch(1, Start, over_peg(peg)))
            .after(60, touch(1, End, over_peg(peg)))
    }

    fn ignored(&self) -> Option<u32> {
        self.stored_session().trials[0].ignored_presses
    }
}

#[test]
fn a_second_finger_makes_no_move_and_is_logged() {
    let mut window = playing("AA CC", None);
    window
        .after(100, touch(1, Start, over_peg('A')))
        .after(200, touch(2, Start, over_peg('C')));
    window
        .after(100, touch(2, End, over_peg('C')))
        .after(100, touch(1, End, over_peg('B')));
    assert_eq!(
        (window.stored_attempts(), window.ignored()),
        (vec!["AB legal touch".into()], Some(1))
    );
}

#[test]
fn a_palm_that_lands_in_several_places_makes_no_move_and_blocks_no_tap() {
    let mut window = playing("AA CC", None);
    window
        .after(100, touch(7, Start, over_peg('A')))
        .after(15, touch(8, Start, over_peg('B')))
        .after(15, touch(9, Start, over_peg('B')));
    window.finger_tap(300, 'A').finger_tap(300, 'C');
    window.after(
        100,
        [7, 8, 9]
            .into_iter()
            .flat_map(|contact| touch(contact, End, over_peg('B'))),
    );
    assert_eq!(
        window.stored_attempts(),
        ["A unfinished touch", "AC legal touch"]
    );
}

#[test]
fn a_palm_that_comes_to_rest_while_a_disk_is_lifted_does_not_put_it_down() {
    let mut window = playing("AA CC", None);
    window
        .finger_tap(100, 'A')
        .after(300, touch(9, Start, over_peg('B')))
        .finger_tap(1000, 'C')
        .after(500, touch(9, End, over_peg('B')));
    // Nor does one that the system finds out, and takes back.
    window
        .finger_tap(300, 'A')
        .after(300, touch(9, Start, over_peg('B')))
        .after(200, touch(9, Cancel, over_peg('B')));
    assert_eq!(window.stored_attempts(), ["AC legal touch"]);
}

#[test]
fn a_palm_that_rests_off_the_board_or_since_before_the_trial_blocks_no_tap() {
    let mut window = playing("AA CC", None);
    window
        .after(100, touch(9, Start, pos2(700.0, 200.0)))
        .finger_tap(200, 'A')
        .finger_tap(200, 'C');
    assert_eq!(
        (window.stored_attempts(), window.ignored()),
        (vec!["AC legal touch".into()], Some(0))
    );
}

#[test]
fn a_long_press_is_a_press_and_is_timed_from_its_start_even_across_the_time_limit() {
    let mut window = playing("A C time_limit_s = 6", None);
    window
        .after(0, touch(1, Start, over_peg('A')))
        .after(3000, touch(1, End, over_peg('A')));
    window
        .after(1000, touch(1, Start, over_peg('C')))
        .wait(3000)
        .after(10, touch(1, End, over_peg('C')));
    let scores = &window.stored_session().trials[0].scores;
    assert_eq!(
        (scores.solved, scores.total_time),
        (true, Some(Micros::from_ms(5000)))
    );
}

#[test]
fn a_finger_that_lifts_off_the_edge_puts_the_disk_back() {
    let (mut window, edge) = (playing("AA CC", None), pos2(1023.0, 450.0));
    window
        .after(100, touch(1, Start, over_peg('A')))
        .after(100, touch(1, Move, edge))
        .after(10, touch(1, End, edge));
    window
        .finger_tap(300, 'A')
        .after(300, touch(1, Start, over_peg('C')))
        .after(100, touch(1, Move, edge))
        .after(10, touch(1, End, edge));
    assert_eq!(window.stored_attempts(), ["A put_back touch"; 2]);
}

#[test]
fn the_tremor_filter_ignores_and_logs_repeats_and_wobbles_that_would_otherwise_count() {
    let (inside, across) = (pos2(320.0, 450.0), pos2(400.0, 450.0));
    let shaky = |tremor_ms| {
        let mut window = playing("AA CC", tremor_ms);
        window
            .after(100, touch(1, Start, inside))
            .after(100, touch(1, Move, across))
            .after(50, touch(1, End, across));
        window
            .after(150, touch(1, Start, inside))
            .after(50, touch(1, End, inside))
            .finger_tap(150, 'C')
            .finger_tap(150, 'C');
        window.wait(500).press_keys("1122");
        (window.stored_attempts().join(", "), window.ignored())
    };
    assert_eq!(
        shaky(Some(400)),
        ("AC legal touch, AB legal keyboard".into(), Some(4))
    );
    assert!(shaky(None).0.starts_with("AB legal touch, AC legal touch"));
}

#[test]
fn a_whole_session_can_be_done_by_touch_alone_by_mouse_alone_and_by_keys_alone() {
    let (go_on, give_up) = (pos2(512.0, 513.0), pos2(900.0, 45.0));
    let steps = [
        (go_on, '_'),
        (over_peg('A'), '1'),
        (over_peg('C'), '3'),
        (go_on, '_'),
        (give_up, '0'),
        (give_up, '0'),
        (go_on, '_'),
        (over_peg('B'), '_'),
    ];
    for device in ["touch", "mouse", "keyboard"] {
        let mut window = Window::session(
            "",
            &[
                "A C",
                "A B allow_give_up = true",
                "A B kind = 'reaction';signals = 1;wait_max_s = 1",
            ],
        );
        for (pos, name) in steps {
            window.wait(1500).wait(300);
            match device {
                "touch" => window.after(0, [touch(1, Start, pos), touch(1, End, pos)].concat()),
                "mouse" => window.after(0, mouse_click(pos)),
                _ => window.after(0, [key(name, true), key(name, false)]),
            };
        }
        let stored = window.stored_session();
        assert!(window.wait(1000).shows("Thank you"), "{device}");
        assert_eq!(
            (
                stored.input_method.unwrap().name(),
                stored.scores.reactions.unwrap().median
            ),
            (device, Some(Micros::from_ms(300)))
        );
    }
}
