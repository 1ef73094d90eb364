//! A table of each group's mean, with its confidence interval.

use eframe::egui::Ui;

use crate::formats::report::words;
use crate::research::outcomes::{AnalysisSample, Member};
use crate::research::statistics::Mean;
use crate::window::kit::{Column, Table};

/// The means of one quantity, such as a visit's score.
pub(super) struct GroupMeans {
    pub(super) name: String,
    /// One for each group of the sample, in its order.
    pub(super) means: Vec<Option<Mean>>,
}

impl GroupMeans {
    pub(super) fn has_any(&self) -> bool {
        self.means.iter().any(Option::is_some)
    }
}

/// The means of a value at each of the sample's visits.
pub(super) fn by_visit(
    sample: &AnalysisSample<'_>,
    value_at: impl Fn(&Member, &str) -> Option<f64>,
) -> Vec<GroupMeans> {
    let means_at = |&visit: &&str| GroupMeans {
        name: visit.into(),
        means: sample.means(|member| value_at(member, visit)),
    };
    sample.visits.iter().map(means_at).collect()
}

/// Each quantity gets a row for each group that has a mean of it.
pub(super) fn show(
    ui: &mut Ui,
    sample: &AnalysisSample<'_>,
    first_heading: &str,
    quantities: &[GroupMeans],
) {
    let columns = [
        Column::text(first_heading, 2.0),
        Column::text("Group", 1.6),
        Column::number("People", 0.7),
        Column::number("Mean", 0.8),
        Column::number("95% interval", 1.5).tooltip("By Student's t, over people"),
    ];
    let table = Table::begin(ui, columns);
    for quantity in quantities {
        for (arm, mean) in sample.groups.iter().zip(&quantity.means) {
            if let Some(mean) = mean {
                table.row(ui, row_cells(&quantity.name, &arm.name, mean));
            }
        }
    }
}

fn row_cells(name: &str, group: &str, mean: &Mean) -> [String; 5] {
    [
        name.into(),
        group.into(),
        mean.n.to_string(),
        words::statistic(mean.value),
        words::or_dash(mean.interval_95.map(words::interval)),
    ]
}
