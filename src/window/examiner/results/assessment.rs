//! How a session compares with the participant's earlier one, and with other people's.

use eframe::egui::Ui;

use crate::actions::Database;
use crate::actions::report::take_summary;
use crate::error::Result;
use crate::formats::report::{SessionReport, planning_chart};
use crate::research::assessment::{Assessment, PlanningProfile, ScoreRow, Statement};
use crate::window::kit::{
    Button, ButtonRow, Card, ChartHeight, Column, Table, caption, chart, paragraph,
    section_heading, show_error, small,
};

/// `copying` remembers what came of pressing the button, so that it can say so.
pub(super) fn show_summary(
    ui: &mut Ui,
    database: &Database,
    report: &SessionReport,
    copying: &mut Option<Result<()>>,
) {
    let label = if *copying == Some(Ok(())) {
        "Copied"
    } else {
        "Copy the summary"
    };
    Card::new().show(ui, |ui| {
        let pressed = ButtonRow::new()
            .button((), Button::new(label))
            .show_beside(ui, |ui| {
                section_heading(ui, "For the chart");
            });
        paragraph(ui, report.assessment.summary.to_string());
        if pressed.is_some() {
            *copying = Some(take_summary(database, report).map(|text| ui.copy_text(text)));
        }
        if let Some(Err(error)) = copying {
            show_error(ui, Some(error));
        }
    });
}

pub(super) fn show_planning(ui: &mut Ui, profile: &PlanningProfile) {
    Card::new().show(ui, |ui| {
        chart(ui, ChartHeight::Tall, |size| planning_chart(profile, size));
        let caveat = "A point with few moves behind it says little.";
        small(ui, format!("{} {caveat}", profile.explanation()));
    });
}

pub(super) fn show_change(ui: &mut Ui, assessment: &Assessment) {
    let rows = &assessment.score_rows;
    let has_baseline = rows.iter().any(|row| row.baseline.is_some());
    Card::titled("Has it changed?").show(ui, |ui| {
        if has_baseline {
            show_score_table(ui, rows);
        }
        show_statements(ui, &assessment.change);
    });
}

pub(super) fn show_comparison(ui: &mut Ui, assessment: &Assessment) {
    Card::titled("Is it unusual?").show(ui, |ui| show_statements(ui, &assessment.comparison));
}

fn show_score_table(ui: &mut Ui, rows: &[ScoreRow]) {
    let columns = [
        Column::text("Score", 2.0),
        Column::number("This session", 1.2),
        Column::number("Previous", 1.2),
        Column::number("Change", 1.0),
        // This says which direction is better, and needs no title.
        Column::number("", 1.4),
    ];
    let table = Table::begin(ui, columns);
    for row in rows {
        table.row(ui, row.cells());
    }
}

fn show_statements(ui: &mut Ui, statements: &[Statement]) {
    for statement in statements {
        if statement.headline.is_empty() {
            paragraph(ui, &statement.detail);
        } else {
            caption(ui, &statement.headline);
            small(ui, &statement.detail);
        }
    }
}
