//! What a roster would change, row by row, before anything is stored.

use eframe::egui::{RichText, Ui};
use hanoi_core::text::counted;

use crate::actions::import::{ImportRequest, RosterReport, RowEffect};
use crate::formats::import::RosterRow;
use crate::formats::report::words;
use crate::platform::wall_time;
use crate::research::study::{Age, Details};
use crate::window::kit::{Card, Column, Field, Notice, Table, Tone, row, show_error, small};

const MAX_ROWS_SHOWN: usize = 200;
const MAX_HEADINGS_OFFERED: usize = 200;

pub(super) fn show(ui: &mut Ui, report: &RosterReport, request: &mut ImportRequest) {
    show_error(ui, report.refusal.as_ref());
    let title = format!(
        "Preview: {} new, {} changed, {} with nothing new",
        report.count(RowEffect::Added),
        report.count(RowEffect::Changed),
        report.count(RowEffect::Unchanged),
    );
    Card::titled(title).show(ui, |ui| {
        if request.study.is_some() {
            offer_columns(ui, &report.unread_columns, &mut request.kept_headings);
        } else {
            warn_of_columns(ui, &report.unread_columns);
        }
        show_rows(ui, report);
    });
}

fn warn_of_columns(ui: &mut Ui, unread_headings: &[String]) {
    if unread_headings.is_empty() {
        return;
    }
    let headings = unread_headings.join(", ");
    let warning = format!("Not read: {headings}. Choose a study to keep them as its fields.");
    Notice::caution(warning).show(ui);
}

fn offer_columns(ui: &mut Ui, unread_headings: &[String], kept_headings: &mut Vec<String>) {
    // A column that is kept is no longer unread, and must stay on offer so that it can be dropped.
    let mut offered = kept_headings.clone();
    let others = unread_headings
        .iter()
        .filter(|heading| !kept_headings.contains(heading));
    offered.extend(others.take(MAX_HEADINGS_OFFERED).cloned());
    if offered.is_empty() {
        return;
    }
    row(ui, |ui| {
        ui.label("Keep as fields of the study:");
        for heading in offered {
            Field::new(heading).member_checkbox(ui, kept_headings);
        }
    });
}

fn show_rows(ui: &mut Ui, report: &RosterReport) {
    let columns = [
        Column::text("Line", 0.4),
        Column::text("Participant", 1.0),
        Column::text("As it was read", 4.2),
        Column::text("Effect", 0.9),
    ];
    let table = Table::begin(ui, columns);
    for (row, effect) in report.rows.iter().take(MAX_ROWS_SHOWN) {
        let cells = [
            RichText::new(row.line.to_string()),
            RichText::new(&row.code),
            RichText::new(describe(row)),
            effect_cell(*effect),
        ];
        table.row(ui, cells);
    }
    let hidden_count = report.rows.len().saturating_sub(MAX_ROWS_SHOWN);
    if hidden_count > 0 {
        small(ui, format!("…and {}.", counted(hidden_count, "more row")));
    }
}

fn describe(row: &RosterRow) -> String {
    let mut facts = detail_facts(&row.details);
    if let Some(group) = &row.group {
        facts.push(format!("group {group}"));
    }
    if !row.details.home_site.is_empty() {
        facts.push(format!("home site {}", row.details.home_site));
    }
    for ((visit, field), value) in &row.answers.0 {
        // The visit is empty for a field that is asked only once.
        facts.push(format!("{visit} {field} {value}").trim().into());
    }
    facts.join(" · ")
}

/// A birth date is spelt out in place of the age, so that a swapped day and month can be seen.
fn detail_facts(details: &Details) -> Vec<String> {
    let mut facts = Vec::new();
    let mut age_years = None;
    match details.age {
        Some(Age::Born(date)) => facts.push(format!("Born {}", words::day(date))),
        Some(stated) => age_years = stated.years_on(wall_time().date_naive()),
        None => {}
    }
    facts.extend(words::detail_facts(details, age_years));
    facts
}

fn effect_cell(effect: RowEffect) -> RichText {
    match effect {
        RowEffect::Added => Tone::Good.text("new"),
        RowEffect::Changed => Tone::Caution.text("changed"),
        RowEffect::Unchanged => Tone::Neutral.text("nothing new"),
    }
}
