//! A picture of each widget, compared with the one in `tests/snapshots`.
//!
//! After a change of look, run `UPDATE_SNAPSHOTS=1 cargo test kit_snapshots` and look at the result.

use std::path::Path;
use std::sync::mpsc::channel;

use eframe::egui::accesskit::Role;
use eframe::egui::{Frame, Key, Modifiers, RichText, Ui, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, SnapshotOptions};
use hanoi_core::progress::Cancelled;

use super::{FRAMES_TO_SETTLE, harness_builder};
use crate::error::Error;
use crate::formats::report::moves_chart;
use crate::testing::ScriptedSession;
use crate::window::kit::{
    self, Button, ButtonRow, Card, ChartHeight, Column, Confirm, Dialog, EmptyState, Field, Job,
    Notice, Page, PageHeader, PathInput, PathKind, SaveDialog, SidePanel, Table, Tabs, Tile, Tone,
    Width,
};
use crate::window::theme::{self, space};

/// About the width of a page on the smallest screen.
const WIDTH: f32 = 800.0;
const HANDS: [&str; 3] = ["left", "right", "both"];

/// A themed window that holds only `content`, and has settled.
pub(super) fn window_with<'a>(size: Vec2, content: impl FnMut(&mut Ui) + 'a) -> Harness<'a> {
    let mut harness = harness_builder(size)
        .with_context_setup(theme::install)
        .build_ui(content);
    harness.run_steps(FRAMES_TO_SETTLE);
    harness
}

fn strip_with<'a>(height: f32, mut content: impl FnMut(&mut Ui) + 'a) -> Harness<'a> {
    window_with(vec2(WIDTH, height), move |ui| {
        Frame::new()
            .inner_margin(space::SMALL)
            .show(ui, &mut content);
    })
}

#[track_caller]
fn compare(name: &str, harness: &mut Harness<'_>) {
    // Another processor may round a few pixels at the edges of curves differently.
    const MAX_DIFFERENT_PIXELS: usize = 4;
    let options = SnapshotOptions::new().max_failed_pixels(MAX_DIFFERENT_PIXELS);
    harness.run_steps(FRAMES_TO_SETTLE);
    harness.snapshot_options(name, &options);
}

#[track_caller]
fn assert_look(name: &str, height: f32, content: impl FnMut(&mut Ui)) {
    compare(name, &mut strip_with(height, content));
}

#[test]
fn text_has_one_type_scale() {
    assert_look("text", 290.0, |ui| {
        kit::section_heading(ui, "A section heading");
        kit::caption(ui, "A caption");
        kit::paragraph(ui, "A paragraph runs on to the next line. ".repeat(4));
        kit::one_line(ui, "One line is cut short. ".repeat(8));
        kit::muted(ui, "A muted explanation.");
        kit::small(ui, "A small footnote.");
        kit::column_heading(ui, "A column heading");
        kit::paragraph(ui, "Right to left: שלום עולם");
        kit::fact(ui, "A fact", "26 moves");
    });
}

fn show_each_kind_of_button(ui: &mut Ui) {
    Button::new("Focused").show(ui);
    Button::new("Plain").tooltip("A tooltip").show(ui);
    Button::primary("Primary").show(ui);
    Button::danger("Danger").show(ui);
    Button::link("Link").show(ui);
    Button::new("Disabled").enabled(false).show(ui);
    Button::primary("Disabled too").enabled(false).show(ui);
}

fn show_grid_row(ui: &mut Ui) {
    let statuses = [
        (Tone::Neutral, "Later"),
        (Tone::Info, "Due"),
        (Tone::Good, "Done"),
        (Tone::Caution, "Overdue"),
        (Tone::Bad, "Broken off by the examiner"),
    ];
    for (tone, status) in statuses {
        let button = Button::tinted(tone, status).small().fill_width();
        let button = button.accessible_name(format!("P1: {status}"));
        kit::cell(ui, 110.0, |ui| button.show(ui));
    }
}

#[test]
fn buttons_show_their_kind_and_state() {
    let mut harness = strip_with(150.0, |ui| {
        kit::row(ui, show_each_kind_of_button);
        kit::compact(ui, |ui| kit::row(ui, show_grid_row));
        ButtonRow::new()
            .button((), Button::primary("The primary button goes last"))
            .button((), "Other")
            .show_at_right(ui);
    });
    harness.key_press(Key::Tab);
    compare("buttons", &mut harness);
}

#[test]
fn a_page_header_keeps_its_buttons_beside_a_title_of_any_length() {
    assert_look("page_header", 270.0, |ui| {
        PageHeader::new("P001")
            .subtitle("67 years, right-handed")
            .back((), "All participants")
            .button((), Button::primary("Give a session"))
            .button((), "Edit…")
            .show(ui);
        kit::gap(ui);
        PageHeader::new("A title that is far too long for its line. ".repeat(2))
            .button((), "Save the report…")
            .show(ui);
        kit::gap(ui);
        let search = |ui: &mut Ui| {
            Field::inline("Find", Width::Medium).text(ui, &mut String::new());
        };
        PageHeader::plain("Sessions")
            .subtitle("The newest is first.")
            .show_with(ui, search);
    });
}

#[test]
fn cards_share_the_width_in_columns() {
    assert_look("card", 150.0, |ui| {
        kit::columns(ui, 2, |columns| {
            Card::titled("Backups")
                .description("One is made after every session.")
                .show(&mut columns[0], |ui| Button::new("Back up now").show(ui));
            Card::new().show(&mut columns[1], |ui| kit::paragraph(ui, "No title."));
        });
    });
}

#[test]
fn tiles_have_one_size() {
    assert_look("tiles", 130.0, |ui| {
        let tiles = [
            Tile::new("Efficiency", "82", "of 100").tooltip("A definition"),
            Tile::new("Solved", "9 of 12", "problems"),
            Tile::new("Time before the first move", "4.2 s", "median"),
            Tile::new("Rule breaks", "0", ""),
        ];
        kit::tiles(ui, &tiles);
    });
}

fn show_table(ui: &mut Ui) {
    let columns = [
        Column::text("Participant", 2.0),
        Column::text("Status", 2.0),
        Column::number("Moves", 1.0).tooltip("A definition"),
        Column::number("Efficiency", 1.0),
    ];
    let table = Table::begin(ui, columns);
    table.link(ui, "Open P001", ["P001", "complete", "31", "82"]);
    table.link(ui, "Open P002", ["P002", "hovered", "112", "7"]);
    let long_name = RichText::new("A code that is too long for its column to hold");
    let status = Tone::Caution.text("aborted");
    table.row(ui, [long_name, status, "4".into(), "–".into()]);
}

#[test]
fn a_table_fits_its_width() {
    let mut harness = strip_with(190.0, |ui| Card::new().show(ui, show_table));
    harness.get_by_label("Open P002").hover();
    compare("table", &mut harness);
}

fn show_text_fields(ui: &mut Ui) {
    kit::columns(ui, 3, |columns| {
        Field::new("Code")
            .hint("Use a code, not a name.")
            .char_limit(20)
            .text(&mut columns[0], &mut "P001".into());
        Field::new("Born").text(&mut columns[1], &mut "1960-02-21".into());
        Field::new("PIN").password(&mut columns[2], &mut "1234".into());
    });
    let mut folder = PathInput::new(PathKind::Folder, Path::new("/data/exports"));
    Field::new("Folder").path(ui, &mut folder);
    Field::new("Notes")
        .placeholder("anything that bears on the scores")
        .multiline(ui, &mut String::new(), 2);
    Field::new("Group")
        .enabled(false)
        .text(ui, &mut "The study sets it".into());
}

#[test]
fn text_fields_show_their_label_hint_and_error() {
    assert_look("text_fields", 370.0, |ui| {
        Card::new().show(ui, show_text_fields);
    });
}

fn show_inline_fields(ui: &mut Ui) {
    let disk_counts = [(3, "3"), (12, "12")];
    Field::inline("Disks", Width::Tiny).choice(ui, &mut 12, disk_counts);
    Field::inline("People", Width::Tiny).number(ui, &mut 40, 1..=100);
    Field::inline("Seed", Width::Short).text(ui, &mut "1".into());
    Field::new("Simulated")
        .tooltip("A tooltip")
        .checkbox(ui, &mut true);
    Button::new("Go").show(ui);
}

fn show_choices(ui: &mut Ui) {
    let options = HANDS.map(|hand| (hand, hand));
    let names = HANDS.map(String::from);
    kit::row(ui, show_inline_fields);
    kit::columns(ui, 3, |columns| {
        Field::new("Hand")
            .placeholder("not recorded")
            .optional_choice(&mut columns[0], &mut None, options);
        Field::new("Hands").multiple_choice(&mut columns[1], &mut names[..2].to_vec(), &names);
        Field::new("Name").text(&mut columns[2], &mut "as high as a list".into());
    });
    Field::inline("In a row", Width::Long).radio(ui, &mut "left", options);
    Field::new("In a column").radio(ui, &mut "right", options);
    Field::new("Time limit in seconds").optional_number(ui, &mut Some(120), 60, 1..=600);
    Field::new("Ask questions")
        .hint("They come after the last trial.")
        .checkbox(ui, &mut true);
    kit::indented(ui, |ui| {
        Field::new("Sleep").member_checkbox(ui, &mut Vec::new())
    });
}

#[test]
fn choices_and_numbers_line_up_with_text_fields() {
    assert_look("choices", 470.0, |ui| Card::new().show(ui, show_choices));
}

#[test]
fn an_open_list_marks_the_current_choice() {
    let mut harness = strip_with(210.0, |ui| {
        Field::inline("Hand", Width::Long)
            .accessible_name("Hand of P1")
            .name_choice(ui, &mut "right".into(), HANDS);
    });
    harness.get_by_role(Role::ComboBox).click();
    compare("open_list", &mut harness);
}

#[test]
fn notices_differ_in_sign_as_well_as_colour() {
    assert_look("notices", 280.0, |ui| {
        Notice::new(Tone::Info, "These data are simulated.").show(ui);
        kit::show_outcome(ui, Some(&Ok("Exported 12 sessions.".into())));
        Notice::caution("A long warning runs on to the next line. ".repeat(4)).show(ui);
        Notice::bad("moves.csv:4: there is no peg D.\nNothing was imported.").show(ui);
        Notice::caution("The session is saved, but its backup failed.").show_dismissible(ui);
    });
}

#[test]
fn tabs_and_list_items_mark_the_current_one() {
    assert_look("tabs_and_list", 190.0, |ui| {
        Tabs::new()
            .tab(1, "Visits")
            .tab(2, "Results")
            .tab(3, "Audit trail")
            .enabled(true)
            .show(ui, &mut 2);
        SidePanel::NarrowLeft.show(ui, |left, right| {
            for hand in HANDS {
                kit::list_item(left, hand, hand == "right");
            }
            Card::titled("The selected item").show(right, |_| {});
        });
    });
}

#[test]
fn an_empty_list_says_what_to_do() {
    assert_look("empty_state", 230.0, |ui| {
        let empty = EmptyState::new("No sessions yet")
            .advice("Each session that you give is listed here, with its scores and its report.")
            .button(Button::primary("Give a session"));
        Card::new().show(ui, |ui| empty.show(ui));
    });
}

#[test]
fn a_chart_fills_its_card() {
    let mut game = ScriptedSession::new("", &["AA CC", "A C"]);
    let session = game.start().play("AB BA AB AC BC").scored();
    assert_look("chart", 270.0, |ui| {
        let lay_out = |size| moves_chart(&session, size);
        Card::new().show(ui, |ui| kit::chart(ui, ChartHeight::Short, lay_out));
    });
}

#[test]
fn a_job_shows_its_progress() {
    let (report_started, started) = channel();
    let (_keep_running, finish) = channel::<()>();
    let mut job = Job::<String>::default();
    job.start(&Default::default(), move |progress| {
        progress.set_total(5);
        progress.advance(2)?;
        report_started.send(()).unwrap();
        let _ = finish.recv();
        Ok(String::new())
    });
    started.recv().unwrap();
    assert_look("job", 70.0, |ui| job.show_message(ui));
}

fn show_long_text(ui: &mut Ui) {
    for number in 1..=30 {
        kit::paragraph(ui, format!("Line {number}"));
    }
}

#[test]
fn a_long_page_scrolls_above_its_footer() {
    let mut harness = window_with(vec2(WIDTH, 260.0), |ui| {
        Page::new("long").with_footer().show(ui, |ui| {
            PageHeader::plain("New session").show(ui);
            Card::new().show(ui, show_long_text);
        });
        let buttons = ButtonRow::new().button((), Button::primary("Start session"));
        let summary = |ui: &mut Ui| {
            kit::paragraph(ui, "P001 · visit1 · standard");
        };
        kit::page_footer(ui, |ui| buttons.show_beside(ui, summary));
    });
    compare("page", &mut harness);
}

#[test]
fn a_long_dialog_keeps_its_error_and_buttons_in_sight() {
    let error = Error::from(Cancelled);
    assert_look("dialog", 360.0, |ui| {
        Dialog::new("Details of P001")
            .error(Some(&error))
            .button((), Button::primary("Save"))
            .show(ui, show_long_text);
    });
}

#[test]
fn a_question_names_its_subject_and_what_yes_will_do() {
    assert_look("confirm", 280.0, |ui| {
        let explanation = "Their sessions go too. This cannot be undone.";
        Confirm::new("Erase them?", explanation, Button::danger("Erase for good"))
            .subject("P001, with 3 sessions")
            .cancel_label("Keep")
            .show(ui);
    });
}

#[test]
fn a_save_dialog_offers_a_path() {
    let mut dialog = SaveDialog::default();
    dialog.open("report.pdf");
    let mut harness = strip_with(280.0, |ui| {
        dialog.show(ui, "Save the report as", |ui| {
            Field::inline("Paper", Width::Short).name_choice(ui, &mut "A4".into(), ["A4"]);
        });
    });
    // The suggested folder differs from one computer to the next.
    harness.get_by_role(Role::TextInput).focus();
    harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    harness
        .get_by_role(Role::TextInput)
        .type_text("/data/report.pdf");
    compare("save_dialog", &mut harness);
}
