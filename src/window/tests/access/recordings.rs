//! Spoken instructions whose recording is missing.

use crate::actions::session_setup::{self, SessionSetup};
use crate::testing::{Scratch, assert_says, protocol};
use crate::window::tests::Window;

fn setup_with_missing_recording() -> SessionSetup {
    let protocol = protocol("recording = 'rules-{language}.wav'", &["A C"]);
    SessionSetup::new("P1", Some(protocol))
}

/// The failure comes from another thread, and is not stored until something else is.
#[track_caller]
fn wait_until_failure_is_stored(window: &mut Window) {
    const MAX_TRIES: usize = 5000;
    for _ in 0..MAX_TRIES {
        if window.stored_session().recordings_missed > 0 {
            return;
        }
        // Each pause commits what has been noted so far.
        window.until_shown("Listen again").wait(10).press_keys("!!");
    }
    panic!("the missed recording was never logged");
}

#[test]
fn the_examiner_is_warned_of_a_missing_recording() {
    let scratch = Scratch::new();
    let setup = setup_with_missing_recording();
    let warnings = session_setup::check(&scratch.database(), &setup).unwrap();
    assert_says(
        &warnings.concat(),
        "The recording \"rules-en.wav\" is missing",
    );
}

#[test]
fn a_recording_that_cannot_be_played_is_logged_and_the_session_goes_on() {
    let mut window = Window::for_setup(setup_with_missing_recording());
    wait_until_failure_is_stored(&mut window);
    window.press_keys("_13").wait(1500);
    assert!(window.shows("Thank you"));
}
