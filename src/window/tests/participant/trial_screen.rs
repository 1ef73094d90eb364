//! What a trial shows beside the board, how it ends unsolved, and what it records of its conditions.

use eframe::egui::{Event, ViewportId};
use hanoi_core::micros::Micros;
use hanoi_core::session::EndReason;

use super::playing;

/// What a protocol can add to the screen, one move and one second into a trial of one minute.
const OPTIONAL_TEXTS: [&str; 4] = [
    "Moves: 1",
    "Fewest possible: 3",
    "Time left: 0:59",
    "Give up",
];

#[test]
fn a_refused_move_is_explained() {
    let mut window = playing("BA CC error_feedback = true");
    window.press_keys("12");
    assert!(window.shows("larger disk cannot"));
    assert_eq!(window.stored_attempts(), ["AB larger_on_smaller keyboard"]);
}

#[test]
fn without_error_feedback_a_refused_move_is_stored_but_not_explained() {
    let mut window = playing("BA CC error_feedback = false");
    window.press_keys("12");
    assert!(!window.shows("larger disk cannot"));
    assert_eq!(window.stored_attempts(), ["AB larger_on_smaller keyboard"]);
}

#[test]
fn by_default_only_the_goal_is_shown_beside_the_board() {
    let mut window = playing("AA CC time_limit_s = 60");
    window.press_keys("12").wait(1000);
    assert!(window.shows("Goal"));
    for text in OPTIONAL_TEXTS {
        assert!(!window.shows(text), "{text}");
    }
}

#[test]
fn a_protocol_can_hide_the_goal_and_show_everything_else() {
    let mut window = playing(
        "AA CC time_limit_s = 60;show_goal = false;show_clock = true;\
         show_move_count = true;show_optimum = true;allow_give_up = true",
    );
    window.press_keys("12").wait(1000);
    assert!(!window.shows("Goal"));
    for text in OPTIONAL_TEXTS {
        assert!(window.shows(text), "{text}");
    }
}

#[test]
fn an_idle_trial_asks_for_its_next_frame_at_the_time_limit() {
    let mut window = playing("AA CC time_limit_s = 20");
    window.wait(1000).harness.run_steps(3);
    let output = &window.harness.output().viewport_output[&ViewportId::ROOT];
    let delay_s = output.repaint_delay.as_secs_f64();
    assert!((18.0..=19.0).contains(&delay_s), "{delay_s}");
}

#[test]
fn a_time_limit_ends_the_trial_on_time_with_no_input() {
    let mut window = playing("AA CC time_limit_s = 20");
    window.wait(20_001);
    assert!(window.shows("Time is up"));
    let scores = &window.stored_session().trials[0].scores;
    assert_eq!(scores.total_time, Some(Micros::from_ms(20_000)));
}

#[test]
fn giving_up_takes_two_deliberate_presses() {
    let mut window = playing("AA CC allow_give_up = true");
    // Two presses in quick succession count as one.
    window.press_keys("00");
    assert!(window.shows("Press again"));
    assert_eq!(window.stored_session().trials[0].end_reason, None);

    window.click("Press again to give up");
    let trial = &window.stored_session().trials[0];
    assert_eq!(trial.end_reason, Some(EndReason::GaveUp));
}

#[test]
fn a_trial_records_its_longest_frame_but_not_the_time_that_it_was_idle() {
    let mut window = playing("A C");
    window.wait(10).wait(10).wait(5000);
    // Lifting a disk starts an animation, so the next frame is wanted at once.
    window.press_keys("1").wait(250).press_keys("3");
    let trial = &window.stored_session().trials[0];
    assert_eq!(trial.longest_frame, Some(Micros::from_ms(250)));
}

#[test]
fn a_trial_records_its_losses_of_focus() {
    let mut window = playing("A C");
    let away_and_back = [Event::WindowFocused(false), Event::WindowFocused(true)];
    window.press_keys("1").after(250, away_and_back);
    window.press_keys("3");
    assert_eq!(window.stored_session().trials[0].focus_losses, Some(1));
}
