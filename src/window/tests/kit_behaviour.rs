//! What the kit promises about layout and input, beyond what a picture shows.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::channel;
use std::time::Duration;

use eframe::egui::accesskit::Role;
use eframe::egui::{Context, Key, Pos2, Rect, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::kit_snapshots::window_with;
use super::{FRAMES_TO_SETTLE, SMALL_SCREEN};
use crate::error::Error;
use crate::window::kit::{
    self, Answer, Button, Confirm, Dialog, Field, Job, Notice, Page, PageHeader, Width,
};

fn click(harness: &mut Harness<'_>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(FRAMES_TO_SETTLE);
}

fn press_escape(harness: &mut Harness<'_>) {
    harness.key_press(Key::Escape);
    harness.run_steps(FRAMES_TO_SETTLE);
}

fn is_in_view(harness: &Harness<'_>, label: &str) -> bool {
    let screen = Rect::from_min_size(Pos2::ZERO, SMALL_SCREEN);
    screen.contains_rect(harness.get_by_label(label).rect())
}

fn show_many_lines(ui: &mut Ui, name: &str) {
    for number in 1..=80 {
        kit::paragraph(ui, format!("{name} line {number}"));
    }
}

#[test]
fn the_buttons_of_a_header_share_one_height_and_centre_line() {
    for title in ["P001".to_owned(), "A very long title. ".repeat(20)] {
        let harness = window_with(SMALL_SCREEN, |ui| {
            PageHeader::new(&title)
                .subtitle("A subtitle that needs several lines. ".repeat(10))
                .back((), "All")
                .button((), Button::primary("Primary"))
                .button((), "Plain")
                .button((), Button::new("Disabled").small().enabled(false))
                .show(ui);
        });
        let title = harness.get_by_label(&title).rect();
        let primary = harness.get_by_label("Primary").rect();
        assert!(is_in_view(&harness, "Primary"));
        assert!((title.center().y - primary.center().y).abs() <= 1.0);
        for label in ["Plain", "Disabled"] {
            let other = harness.get_by_label(label).rect();
            assert_eq!(other.height(), primary.height(), "{label}");
            assert_eq!(other.center().y, primary.center().y, "{label}");
            assert!(title.right() < other.left(), "{label}");
            assert!(other.right() < primary.left(), "{label}");
        }
    }
}

#[test]
fn the_controls_of_a_row_share_one_height_and_centre_line() {
    let show_controls = |ui: &mut Ui| {
        Field::inline("List", Width::Short).name_choice(ui, &mut "left".into(), ["left"]);
        Field::inline("Number", Width::Tiny).number(ui, &mut 3, 1..=9);
        Field::inline("Text", Width::Short).text(ui, &mut String::new());
        Button::new("Go").show(ui);
    };
    let harness = window_with(SMALL_SCREEN, |ui| kit::row(ui, show_controls));
    let button = harness.get_by_label("Go").rect();
    for role in [Role::ComboBox, Role::SpinButton, Role::TextInput] {
        let control = harness.get_by_role(role).rect();
        assert_eq!(control.y_range(), button.y_range(), "{role:?}");
    }
}

fn show_page_with_tall_dialog(ui: &mut Ui, is_open: &mut bool) {
    show_many_lines(ui, "Page");
    *is_open |= Button::new("Ask").show(ui).clicked();
    if *is_open {
        Dialog::new("A question")
            .button((), Button::primary("Yes"))
            .show(ui, |ui| show_many_lines(ui, "Dialog"));
    }
}

#[test]
fn a_dialog_opened_from_the_end_of_a_scrolled_page_is_wholly_in_view() {
    let mut is_open = false;
    let mut harness = window_with(SMALL_SCREEN, |ui| {
        Page::new("long").show(ui, |ui| show_page_with_tall_dialog(ui, &mut is_open));
    });
    harness.get_by_label("Ask").scroll_to_me();
    harness.run_steps(FRAMES_TO_SETTLE);
    assert!(!is_in_view(&harness, "Page line 1"));

    click(&mut harness, "Ask");
    let layer = harness.ctx.memory(|memory| memory.top_modal_layer());
    let id = layer.unwrap().id;
    let dialog = harness.ctx.memory(|memory| memory.area_rect(id)).unwrap();
    assert!(harness.ctx.content_rect().contains_rect(dialog), "{dialog}");
    for label in ["A question", "Dialog line 1", "Cancel", "Yes"] {
        assert!(is_in_view(&harness, label), "{label}");
    }
}

#[test]
fn widgets_that_measure_themselves_stop_asking_for_frames() {
    let mut harness = window_with(SMALL_SCREEN, |ui| {
        Page::new("long").with_footer().show(ui, |ui| {
            PageHeader::new("P001").button((), "Edit…").show(ui);
            show_page_with_tall_dialog(ui, &mut true);
        });
        kit::page_footer(ui, |ui| Notice::good("Saved.").show_dismissible(ui));
    });
    assert!(harness.run_ok().is_some());
}

fn answers_after(act: fn(&mut Harness<'_>)) -> Vec<Answer> {
    let answers = RefCell::new(Vec::new());
    let mut harness = window_with(SMALL_SCREEN, |ui| {
        let answer = Confirm::new("Erase?", "For good.", Button::danger("Erase")).show(ui);
        if answer != Answer::Pending {
            answers.borrow_mut().push(answer);
        }
    });
    act(&mut harness);
    answers.take()
}

#[test]
fn a_question_is_confirmed_only_by_its_own_button() {
    let after_yes = answers_after(|harness| click(harness, "Erase"));
    assert_eq!(after_yes, [Answer::Confirmed]);
    let after_cancel = answers_after(|harness| click(harness, "Cancel"));
    assert_eq!(after_cancel, [Answer::Cancelled]);
    assert_eq!(answers_after(press_escape), [Answer::Cancelled]);
}

#[test]
fn escape_closes_an_open_list_before_its_dialog() {
    let is_cancelled = Cell::new(false);
    let list = |ui: &mut Ui| Field::new("Hand").name_choice(ui, &mut String::new(), ["left"]);
    let mut harness = window_with(SMALL_SCREEN, |ui| {
        if Dialog::<()>::new("Details").show(ui, list).cancelled {
            is_cancelled.set(true);
        }
    });
    harness.get_by_role(Role::ComboBox).click();
    harness.run_steps(FRAMES_TO_SETTLE);
    press_escape(&mut harness);
    assert!(!is_cancelled.get());
    press_escape(&mut harness);
    assert!(is_cancelled.get());
}

#[test]
fn a_panic_in_a_job_becomes_its_error() {
    let mut job = Job::<()>::default();
    job.start(&Context::default(), |_| panic!("on purpose"));
    while job.is_running() {
        std::thread::yield_now();
    }
    assert!(matches!(job.result(), Some(Err(Error::Panic(_)))));
}

#[test]
fn dropping_a_job_cancels_its_work() {
    let (report_stopped, stopped) = channel();
    let mut job = Job::<()>::default();
    job.start(&Context::default(), move |progress| {
        while progress.advance(0).is_ok() {
            std::thread::yield_now();
        }
        report_stopped.send(()).unwrap();
        Ok(())
    });
    drop(job);
    stopped.recv_timeout(Duration::from_secs(30)).unwrap();
}
