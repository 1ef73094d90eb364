//! The hook belongs to the whole process, so each test runs itself again in a child process.

use std::process::Command;

use super::{catch, install_hook};
use crate::actions::{enrolment, participants, sessions, store_of};
use crate::error::Result;
use crate::testing::{Scratch, ScriptedSession, StoredGame, assert_says};

const CHILD_VARIABLE: &str = "HANOI_PANIC_TEST_CHILD";

struct ChildOutcome {
    is_success: bool,
    stderr: String,
}

/// In the child, which runs only the test that is named, this plays `scene` and does not return.
fn run_in_child(test_name: &str, scene: fn()) -> ChildOutcome {
    if std::env::var_os(CHILD_VARIABLE).is_some() {
        install_hook();
        scene();
        std::process::exit(0);
    }
    let scratch = Scratch::new();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "--nocapture"])
        .arg(format!("error::panic::tests::{test_name}"))
        .env(CHILD_VARIABLE, "1")
        .env("RUST_BACKTRACE", "1")
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), "running 1 test");
    ChildOutcome {
        is_success: output.status.success(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
    }
}

#[track_caller]
fn assert_silent_success(child: &ChildOutcome) {
    assert_eq!(child.stderr, "");
    assert!(child.is_success);
}

#[test]
fn a_caught_panic_prints_nothing_and_names_its_cause_and_place() {
    let name = "a_caught_panic_prints_nothing_and_names_its_cause_and_place";
    let child = run_in_child(name, || {
        let panic = catch(|| panic!("on purpose")).unwrap_err();
        assert_eq!(panic.cause, "on purpose");
        assert_says(&panic.place, file!());
    });
    assert_silent_success(&child);
}

#[test]
fn an_inner_catch_leaves_the_outer_one_catching() {
    fn recover_and_panic_again() {
        assert_eq!(catch(|| panic!("inner")).unwrap_err().cause, "inner");
        panic!("outer");
    }
    let child = run_in_child("an_inner_catch_leaves_the_outer_one_catching", || {
        assert_eq!(catch(recover_and_panic_again).unwrap_err().cause, "outer");
    });
    assert_silent_success(&child);
}

#[test]
fn an_uncaught_panic_prints_one_plain_line() {
    let child = run_in_child("an_uncaught_panic_prints_one_plain_line", || {
        catch(|| {}).unwrap();
        panic!("on purpose");
    });
    assert!(!child.is_success);
    assert_eq!(child.stderr.lines().count(), 1, "{}", child.stderr);
    assert!(child.stderr.starts_with("Hanoi Lab met a fault of its own"));
    assert_says(&child.stderr, "please report this: on purpose (");
}

#[test]
fn a_panic_in_a_callback_from_c_is_printed_before_the_abort() {
    extern "C" fn callback() {
        panic!("on purpose");
    }
    let name = "a_panic_in_a_callback_from_c_is_printed_before_the_abort";
    let child = run_in_child(name, || drop(catch(|| callback())));
    assert!(!child.is_success);
    assert_says(&child.stderr, "please report this: on purpose (");
}

#[test]
fn a_panic_while_unwinding_is_printed_before_the_abort() {
    struct PanicsOnDrop;
    impl Drop for PanicsOnDrop {
        fn drop(&mut self) {
            panic!("on purpose");
        }
    }
    fn panic_twice() {
        let _dropped_while_unwinding = PanicsOnDrop;
        panic!("on purpose");
    }
    let name = "a_panic_while_unwinding_is_printed_before_the_abort";
    let child = run_in_child(name, || drop(catch(panic_twice)));
    assert!(!child.is_success);
    assert_says(&child.stderr, "please report this: on purpose (");
}

#[test]
fn a_panic_rolls_back_its_transaction_and_keeps_earlier_moves() {
    let name = "a_panic_rolls_back_its_transaction_and_keeps_earlier_moves";
    assert_silent_success(&run_in_child(name, panic_in_a_transaction));
}

fn panic_in_a_transaction() {
    let scratch = Scratch::new();
    let database = scratch.database();
    let mut game = ScriptedSession::new("", &["AA CC"]);
    game.start().play("AB").play("AC");
    let session = game.store(&database, "earlier", "pre", 9);

    let enrol_and_panic = || -> Result<()> {
        enrolment::enrol(&database, None, "during", None)?;
        panic!("on purpose");
    };
    let panic = catch(|| store_of(&database).atomically(enrol_and_panic)).unwrap_err();
    assert_eq!(panic.cause, "on purpose");
    // If the transaction were still open, this would join it and be lost.
    enrolment::enrol(&database, None, "later", None).unwrap();
    drop(database);

    let reopened = scratch.database();
    let everyone = participants::search(&reopened, "", 10).unwrap();
    let codes: Vec<String> = everyone.into_iter().map(|one| one.code).collect();
    assert_eq!(codes, ["earlier", "later"]);
    let scored = sessions::score(&reopened, &session).unwrap();
    assert_eq!(scored.trials[0].attempts.len(), 2);
}
