use eframe::egui::TouchPhase;

use super::touch::touch;
use super::*;
use hanoi_core::session::{EndReason, Status};

fn playing(trial: &str) -> Window {
    let mut window = Window::session("", &[trial, "A B"]);
    window.press_keys("_");
    window
}

fn drag(path: &[Pos2]) -> Vec<Event> {
    let slides = path.iter().map(|&pos| Event::PointerMoved(pos));
    [button(path[0], true)]
        .into_iter()
        .chain(slides)
        .chain([button(path[path.len() - 1], false)])
        .collect()
}

#[test]
fn a_session_runs_from_instructions_through_practice_to_a_close_without_scores() {
    let mut window = Window::session("", &["AA CC practice = true", "A C"]);
    assert!(window.shows("Never put a larger disk") && window.shows("Example"));
    assert!(window.click("Continue").shows("Practice"));
    assert!(
        window
            .press_keys("1213")
            .press_keys("2113")
            .wait(1000)
            .shows("You solved it in 4 moves. It can be done in 3.")
    );
    assert!(window.shows("The real puzzles begin now"));
    assert!(window.press_keys("_13").wait(1000).shows("Thank you") && !window.shows("moves"));
    assert!(window.press_keys("_").shows("Thank you"));
    assert_eq!(window.stored_session().scores.efficiency_score, Some(100.0));
}

#[test]
fn clicks_drags_touches_and_keys_all_move_disks() {
    let mut window = playing("AAA CCC");
    window
        .after(100, mouse_click(over_peg('A')))
        .after(100, mouse_click(over_peg('C')))
        .after(100, drag(&[over_peg('A'), over_peg('B')]))
        .press_keys("32");
    window
        .after(100, touch(1, TouchPhase::Start, over_peg('A')))
        .after(100, touch(1, TouchPhase::End, over_peg('C')));
    assert_eq!(
        window.stored_attempts(),
        [
            "AC legal mouse",
            "AB legal mouse",
            "CB legal keyboard",
            "AC legal touch"
        ]
    );
}

#[test]
fn every_input_of_one_frame_counts_while_disks_are_still_moving() {
    let mut window = playing("AA CC");
    window.after(
        5,
        "ABACBC".chars().flat_map(|peg| mouse_click(over_peg(peg))),
    );
    assert_eq!(
        window.stored_attempts(),
        ["AB legal mouse", "AC legal mouse", "BC legal mouse"]
    );
}

#[test]
fn a_slow_press_and_a_wobble_across_a_boundary_only_lift() {
    let mut window = playing("AA CC");
    let (inside, across) = (pos2(335.0, 450.0), pos2(350.0, 452.0));
    window
        .after(100, [button(inside, true)])
        .after(3000, [Event::PointerMoved(across), button(across, false)]);
    assert_eq!(window.stored_attempts(), [""; 0]);
    assert_eq!(
        window
            .after(100, mouse_click(over_peg('C')))
            .stored_attempts(),
        ["AC legal mouse"]
    );
}

#[test]
fn a_drag_that_ends_off_the_board_or_comes_home_puts_the_disk_back() {
    let mut window = playing("AA CC");
    window
        .after(100, drag(&[over_peg('A'), pos2(500.0, 60.0)]))
        .after(100, drag(&[over_peg('A'), over_peg('B'), over_peg('A')]));
    assert_eq!(
        window.stored_attempts(),
        ["A put_back mouse", "AA put_back mouse"]
    );
}

#[test]
fn a_held_key_is_one_press() {
    let mut window = playing("AA CC");
    window
        .after(100, [key('1', true)])
        .after(500, [key('1', true), key('1', true)])
        .after(30, [key('1', true), key('1', false)]);
    assert_eq!(
        window.press_keys("2").stored_attempts(),
        ["AB legal keyboard"]
    );
}

#[test]
fn a_double_click_on_continue_lifts_nothing() {
    let mut window = Window::session("", &["BB CC"]);
    let on_button = pos2(512.0, 513.0);
    window
        .after(1000, mouse_click(on_button))
        .after(150, mouse_click(on_button))
        .press_keys("21");
    assert_eq!(window.stored_attempts(), ["BA legal keyboard"]);
}

#[test]
fn a_refused_move_says_why_unless_the_protocol_forbids_it() {
    for feedback in [true, false] {
        let mut window = playing(&format!("BA CC error_feedback = {feedback}"));
        assert_eq!(
            window.press_keys("12").shows("larger disk cannot"),
            feedback
        );
        assert_eq!(window.stored_attempts(), ["AB larger_on_smaller keyboard"]);
    }
}

#[test]
fn only_what_the_protocol_asks_for_is_shown() {
    let extras = [
        "Moves: 1",
        "Fewest possible: 3",
        "Time left: 0:59",
        "Give up",
    ];
    let mut plain = playing("AA CC time_limit_s = 60");
    assert!(
        plain.press_keys("12").wait(1000).shows("Goal")
            && !extras.iter().any(|text| plain.shows(text))
    );
    let mut full = playing(
        "AA CC time_limit_s = 60;show_goal = false;show_clock = true;show_move_count = true;show_optimum = true;allow_give_up = true",
    );
    assert!(
        !full.press_keys("12").wait(1000).shows("Goal")
            && extras.iter().all(|text| full.shows(text))
    );
}

#[test]
fn a_time_limit_asks_for_a_frame_and_ends_the_trial_with_no_input() {
    let mut window = playing("AA CC time_limit_s = 20");
    window.wait(1000).harness.run_steps(3);
    let delay = window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert!((18.0..=19.0).contains(&delay.as_secs_f64()), "{delay:?}");
    assert!(window.wait(19_001).shows("Time is up"));
    assert_eq!(
        window.stored_session().trials[0].scores.total_time,
        Some(Micros::from_ms(20_000))
    );
}

#[test]
fn giving_up_takes_two_deliberate_presses() {
    let mut window = playing("AA CC allow_give_up = true");
    assert!(window.press_keys("00").shows("Press again"));
    assert_eq!(window.stored_session().trials[0].end_reason, None);
    assert_eq!(
        window
            .click("Press again to give up")
            .stored_session()
            .trials[0]
            .end_reason,
        Some(EndReason::GaveUp)
    );
}

#[test]
fn escape_hides_the_board_and_stops_the_clock_until_the_examiner_answers() {
    let mut window = playing("A C time_limit_s = 5");
    assert!(!window.press_keys("!").shows("Goal"));
    window
        .press_keys("13")
        .wait(60_000)
        .click("Continue the session")
        .press_keys("13");
    let trial = &window.stored_session().trials[0];
    assert_eq!(
        (trial.scores.moves, trial.scores.total_time),
        (1, Some(Micros::from_ms(300)))
    );
    assert_eq!(
        window
            .call_examiner()
            .click("Tired")
            .click("End the session")
            .click("Yes, end the session")
            .stored_session()
            .status,
        Status::Aborted
    );
}

#[test]
fn closing_the_window_asks_first() {
    let mut window = playing("A C");
    let viewport = window
        .harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    window.harness.step();
    let commands = &window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::CancelClose));
    assert!(window.wait(10).shows("Paused"));
}

#[test]
fn holding_the_corner_calls_the_examiner_and_a_tap_does_not() {
    let (mut window, corner) = (playing("A C"), pos2(30.0, 30.0));
    assert!(
        !window
            .after(100, mouse_click(corner))
            .wait(3000)
            .shows("Paused")
    );
    assert!(
        window
            .after(100, [button(corner, true)])
            .wait(2000)
            .shows("Skip this problem")
    );
}

#[test]
fn the_quit_and_zoom_shortcuts_are_off() {
    let window = playing("A C");
    assert!(
        window
            .harness
            .ctx
            .options(|options| options.quit_shortcuts.is_empty() && !options.zoom_with_keyboard)
    );
}

#[test]
fn a_move_that_cannot_be_stored_stops_the_trial_and_is_kept() {
    let mut window = playing("AA CC");
    let other =
        rusqlite::Connection::open(window.press_keys("1").scratch.path("hanoi.db")).unwrap();
    other
        .execute_batch("CREATE TRIGGER broken BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'no room'); END")
        .unwrap();
    assert!(window.press_keys("2").shows("cannot be saved") && !window.shows("Goal"));
    assert!(window.click("Try again").shows("no room"));
    other.execute_batch("DROP TRIGGER broken").unwrap();
    window
        .click("Try again")
        .click("Continue the session")
        .press_keys("1323");
    let trial = &window.stored_session().trials[0];
    assert_eq!(
        (trial.scores.solved_optimally, trial.scores.total_time),
        (true, Some(Micros::from_ms(600)))
    );
}

#[test]
fn only_a_training_block_shows_the_solution() {
    let mut window = Window::session(
        "[[blocks]];name = 'training';show_solution = true",
        &["AA CC block = 'training';presentations = 2", "A C"],
    );
    assert!(
        window.press_keys("_").shows("How it is solved")
            && window.shows("First, move disk 1 to peg 2")
    );
    assert!(
        window
            .press_keys("13")
            .wait(2200)
            .shows("Then move disk 2 to peg 3")
    );
    for _ in 0..2 {
        assert!(
            !window
                .press_keys("_121323")
                .wait(1000)
                .shows("How it is solved")
        );
    }
    assert_eq!(
        window.press_keys("_13").stored_session().status,
        Status::Completed
    );
}

#[test]
fn a_change_of_rules_is_explained_before_its_trial() {
    let mut window = Window::session("", &["A C", "AA CC rules = 'fibonacci'", "A C"]);
    assert!(
        window
            .press_keys("_13")
            .wait(1000)
            .shows("takes the next smaller one with it")
    );
    assert!(
        window
            .press_keys("_1213")
            .wait(1000)
            .shows("the usual rules apply")
    );
}

#[test]
fn a_key_whose_meaning_changes_while_it_is_down_is_neither_lost_nor_doubled() {
    let one = |key, pressed| Event::Key {
        key,
        physical_key: Some(Key::Num1),
        pressed,
        repeat: false,
        modifiers: Default::default(),
    };
    let mut window = playing("AA CC");
    window
        .after(
            100,
            [
                one(Key::Num1, true),
                one(Key::Exclamationmark, true),
                one(Key::Exclamationmark, false),
            ],
        )
        .press_keys("2");
    assert_eq!(
        window.press_keys("13").stored_attempts(),
        ["AB legal keyboard", "AC legal keyboard"]
    );
}

#[test]
fn a_press_meant_for_a_peg_does_not_leave_the_time_out_screen() {
    let (mut window, on_button) = (playing("AA CC time_limit_s = 2"), pos2(512.0, 513.0));
    assert!(
        window
            .wait(2001)
            .after(600, mouse_click(on_button))
            .shows("Time is up")
    );
    assert!(window.after(700, mouse_click(on_button)).shows("Goal"));
}

#[test]
fn a_double_click_on_the_way_back_from_a_pause_lifts_no_disk() {
    let mut window = playing("AB CC");
    let at = window
        .press_keys("!")
        .wait(10)
        .harness
        .get_by_label("Continue the session")
        .rect()
        .center();
    window
        .after(1000, mouse_click(at))
        .wait(20)
        .after(130, mouse_click(at))
        .wait(20);
    assert_eq!(
        (
            window.press_keys("23").stored_attempts(),
            window.stored_session().status
        ),
        (vec!["BC legal keyboard".to_owned()], Status::Running)
    );
}

#[test]
fn a_trial_records_its_longest_frame_and_its_losses_of_focus() {
    let mut window = playing("A C");
    window
        .wait(10)
        .wait(10)
        .wait(5000)
        .press_keys("1")
        .after(
            250,
            [Event::WindowFocused(false), Event::WindowFocused(true)],
        )
        .press_keys("3");
    let trial = &window.stored_session().trials[0];
    assert_eq!(
        (trial.longest_frame, trial.focus_losses),
        (Some(Micros::from_ms(250)), Some(1))
    );
}

#[test]
fn a_quick_press_after_the_space_bar_is_not_taken_for_a_double_click() {
    let mut window = Window::session("", &["A C", "C A"]);
    window
        .press_keys("_1")
        .after(100, mouse_click(over_peg('C')))
        .press_keys("_")
        .after(100, mouse_click(over_peg('C')))
        .press_keys("1");
    assert_eq!(
        window.stored_attempts(),
        ["AC legal keyboard", "CA legal mouse"]
    );
}
