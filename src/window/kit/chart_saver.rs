//! The one dialog that saves any chart, on whichever page it was asked for.

use std::sync::Arc;

use eframe::egui::{Id, Ui};

use super::SaveDialog;
use crate::actions::Database;
use crate::actions::export::{chart_file_name, save_chart};
use crate::formats::report::Chart;

#[derive(Default)]
pub(in crate::window) struct ChartSaver {
    chart: Option<Arc<Chart>>,
    dialog: SaveDialog,
}

fn request_id() -> Id {
    Id::unique("chart to save")
}

impl ChartSaver {
    /// Leaves the chart in egui's memory, so that no page needs a dialog of its own.
    pub(super) fn request(ui: &Ui, chart: &Chart) {
        let chart = Some(Arc::new(chart.clone()));
        ui.data_mut(|memory| memory.insert_temp(request_id(), chart));
    }

    /// Call it once in each frame, after the page.
    pub(in crate::window) fn show(&mut self, ui: &Ui, database: &Database) {
        let requested =
            ui.data_mut(|memory| memory.remove_temp::<Option<Arc<Chart>>>(request_id()));
        if let Some(chart) = requested.flatten() {
            self.dialog.open(&chart_file_name(&chart));
            self.chart = Some(chart);
        }
        if let Some(path) = self.dialog.show(ui, "Save the chart as", |_| {})
            && let Some(chart) = self.chart.clone()
        {
            self.dialog
                .job
                .start_with_database(ui.ctx(), database, move |database, _| {
                    save_chart(database, &chart, &path)
                });
        }
    }
}
