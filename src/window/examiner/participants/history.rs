//! A chart of one score across a participant's visits.

use eframe::egui::Ui;

use crate::formats::report::{history_chart, history_warning};
use crate::research::assessment::{MEASURES, SessionWithScores};
use crate::window::kit::{self, Card, ChartHeight, Field, Notice, Width};

/// Shows nothing until there are two sessions to compare. `measure_index` is into `MEASURES`.
pub(in crate::window::examiner) fn history_card(
    ui: &mut Ui,
    history: &[SessionWithScores],
    measure_index: &mut usize,
) {
    let comparable = history.iter().filter(|session| session.is_comparable());
    if comparable.count() >= 2 {
        Card::new().show(ui, |ui| show_chart(ui, history, measure_index));
    }
}

fn show_chart(ui: &mut Ui, history: &[SessionWithScores], measure_index: &mut usize) {
    let labels = MEASURES.iter().map(|measure| measure.label);
    Field::inline("History of", Width::Long).choice(ui, measure_index, labels.enumerate());
    let measure = &MEASURES[*measure_index];
    kit::chart(ui, ChartHeight::Short, |size| {
        history_chart(history, measure, size)
    });
    if let Some(warning) = history_warning(history) {
        Notice::caution(warning).show(ui);
    }
}
