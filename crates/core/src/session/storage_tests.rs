//! The exact JSON of plans and events. Databases in use hold this text, so it must never change.

use core::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::event::ImportedAttempt;
use super::{
    DisplaySize, EndReason, ExaminerAction, IgnoreReason, ObservedViolation, SessionEvent, Status,
};
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::{Accommodations, Plan, Side};
use crate::puzzle::Outcome;
use crate::testing::{MOUSE, protocol};

/// In `expected`, `INPUT` stands for the JSON of `MOUSE`.
#[track_caller]
fn assert_stored_as<T>(value: T, expected: &str)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let input = r#"{"device":"mouse","stamp":"xinput2","lag_us":7}"#;
    let expected = expected.replace("INPUT", input);
    assert_eq!(serde_json::to_string(&value).unwrap(), expected);
    assert_eq!(serde_json::from_str::<T>(&expected).unwrap(), value);
}

fn plan_with_every_field() -> Plan {
    let top = "instructions = 'Hello';closing = 'Bye';recording = 'hello.wav';\
        stop_after_failures = 3;stop_after_failures_in_a_row = 2;break_every = 4;break_s = 5";
    let trials = [
        "AA CC time_limit_s = 6;move_limit = 7;error_limit = 8;points = 3;optimal_bonus = 2;\
            speed_bonus = 1;speed_bonus_within_s = 9;instructions = 'Next';break_before_s = 1;\
            allow_give_up = true;show_clock = true;show_solution = true",
        "A B practice = true;until_solved_in_a_row = 2;until_optimal = true;max_tries = 5;\
            look = 'animals';input = 'touch';delay_s = 2;recording = 'next.wav'",
        "A C kind = 'baseline';replay = 'p1'",
        "A C kind = 'reaction';signals = 2",
    ];
    Plan {
        has_wooden_tower: true,
        translation: "en".into(),
        look_version: Default::default(),
        has_teaching: false,
        has_rule_reminder: false,
        accommodations: Accommodations {
            tremor_ms: Some(200),
            narrow_board: Some(Side::Left),
            large_text: true,
            ..Accommodations::default()
        },
        ..protocol(top, &trials).plan(1)
    }
}

#[test]
fn a_plan_keeps_its_stored_json() {
    // The file has line breaks and indents for its reader. No text in it has a space.
    let expected: String = include_str!("stored_plan.json")
        .split_whitespace()
        .collect();
    let plan = plan_with_every_field();
    assert_stored_as(plan.clone(), &expected);
    assert_stored_as(
        SessionEvent::Planned(Box::new(plan)),
        &format!(r#"{{"kind":"planned","detail":{expected}}}"#),
    );
}

#[test]
fn events_without_details_keep_their_stored_json() {
    for (event, kind) in [
        (SessionEvent::Continued, "continued"),
        (SessionEvent::Paused, "paused"),
        (SessionEvent::Resumed, "resumed"),
        (SessionEvent::ProblemSkipped, "problem_skipped"),
        (SessionEvent::RepeatOrdered, "repeat_ordered"),
        (SessionEvent::Corrected, "corrected"),
        (SessionEvent::OutOfTime, "out_of_time"),
        (SessionEvent::SignalShown, "signal_shown"),
    ] {
        assert_stored_as(event, &format!(r#"{{"kind":"{kind}"}}"#));
    }
}

#[test]
fn events_about_the_computer_keep_their_stored_json() {
    let length_us = Micros(5);
    assert_stored_as(
        SessionEvent::Display(DisplaySize {
            width_px: 800,
            height_px: 600,
            scale: 1.5,
        }),
        r#"{"kind":"display","detail":{"width_px":800,"height_px":600,"scale":1.5}}"#,
    );
    assert_stored_as(
        SessionEvent::Focus { focused: true },
        r#"{"kind":"focus","detail":{"focused":true}}"#,
    );
    assert_stored_as(
        SessionEvent::LongFrame { length_us },
        r#"{"kind":"long_frame","detail":{"length_us":5}}"#,
    );
    assert_stored_as(
        SessionEvent::Stalled { length_us },
        r#"{"kind":"stalled","detail":{"length_us":5}}"#,
    );
    assert_stored_as(
        SessionEvent::Slept { length_us },
        r#"{"kind":"slept","detail":{"length_us":5}}"#,
    );
    assert_stored_as(
        SessionEvent::Recording { played: false },
        r#"{"kind":"recording","detail":{"played":false}}"#,
    );
    assert_stored_as(
        SessionEvent::MarkersFailed { cause: "x".into() },
        r#"{"kind":"markers_failed","detail":{"cause":"x"}}"#,
    );
}

#[test]
fn events_about_people_keep_their_stored_json() {
    assert_stored_as(
        SessionEvent::Examiner {
            action: ExaminerAction::GaveUp,
            text: "x".into(),
        },
        r#"{"kind":"examiner","detail":{"action":"gave_up","text":"x"}}"#,
    );
    assert_stored_as(
        SessionEvent::ViolationObserved {
            violation: ObservedViolation::TwoDisks,
            input: MOUSE,
        },
        r#"{"kind":"breach","detail":{"breach":"two_disks","input":INPUT}}"#,
    );
    assert_stored_as(
        SessionEvent::Ignored {
            reason: IgnoreReason::ExtraContact,
            input: MOUSE,
        },
        r#"{"kind":"ignored","detail":{"why":"extra_contact","input":INPUT}}"#,
    );
    assert_stored_as(
        SessionEvent::Reacted { input: Some(MOUSE) },
        r#"{"kind":"reacted","detail":{"input":INPUT}}"#,
    );
    assert_stored_as(
        SessionEvent::Reacted { input: None },
        r#"{"kind":"reacted","detail":{"input":null}}"#,
    );
}

#[test]
fn events_that_start_and_end_things_keep_their_stored_json() {
    assert_stored_as(
        SessionEvent::TrialStarted { entry: 2 },
        r#"{"kind":"trial_started","detail":{"entry":2}}"#,
    );
    assert_stored_as(
        SessionEvent::TrialEnded {
            reason: EndReason::TimeLimit,
        },
        r#"{"kind":"trial_ended","detail":{"reason":"time_limit"}}"#,
    );
    assert_stored_as(
        SessionEvent::SessionEnded {
            status: Status::Discontinued,
        },
        r#"{"kind":"session_ended","detail":{"status":"discontinued"}}"#,
    );
    assert_stored_as(
        SessionEvent::Reopened {
            when: "x".into(),
            continues_trial: false,
        },
        r#"{"kind":"reopened","detail":{"when":"x"}}"#,
    );
    let attempt = ImportedAttempt {
        from: Some(0),
        to: None,
        declared: Some(Outcome::Unfinished),
        void: true,
        pickup_us: Some(Micros(1)),
        drop_us: Some(Micros(2)),
        input: None,
        drop_lag_us: None,
    };
    assert_stored_as(
        SessionEvent::TrialImported {
            entry: 1,
            attempts: vec![attempt],
            reason: EndReason::Unsolved,
            stated: None,
        },
        concat!(
            r#"{"kind":"trial_imported","detail":{"entry":1,"attempts":[{"from":0,"to":null,"#,
            r#""declared":"unfinished","void":true,"pickup_us":1,"drop_us":2}],"#,
            r#""reason":"unsolved"}}"#
        ),
    );
}

#[test]
fn what_an_export_states_keeps_its_stored_form() {
    assert_stored_as(
        SessionEvent::TrialImported {
            entry: 0,
            attempts: Vec::new(),
            reason: EndReason::TimeLimit,
            stated: Some(super::StatedTrial {
                was_continued: None,
                is_passed: None,
                exposure: 1,
                total_us: Some(Micros(2)),
                points: Some(3),
                tries_to_criterion: Some(4),
                baseline_trial: Some(5),
            }),
        },
        concat!(
            r#"{"kind":"trial_imported","detail":{"entry":0,"attempts":[],"reason":"time_limit","#,
            r#""stated":{"exposure":1,"total_us":2,"points":3,"tries_to_criterion":4,"#,
            r#""baseline_trial":5}}}"#
        ),
    );
    assert_stored_as(
        SessionEvent::SessionImported(super::StatedSession {
            medium: None,
            is_complete: true,
            first_discontinued: Some(1),
            unlisted_problems: 2,
            points_possible: Some(3),
            has_open_points: false,
        }),
        concat!(
            r#"{"kind":"session_imported","detail":{"is_complete":true,"first_discontinued":1,"#,
            r#""unlisted_problems":2,"points_possible":3}}"#
        ),
    );
    assert_stored_as(
        SessionEvent::ReactionImported(super::Reaction {
            entry: 1,
            wait: Micros(2),
            time: Some(Micros(3)),
            input: None,
            is_stated_lapse: true,
        }),
        concat!(
            r#"{"kind":"reaction_imported","detail":{"entry":1,"wait_us":2,"time_us":3,"#,
            r#""input":null,"is_stated_lapse":true}}"#
        ),
    );
}
