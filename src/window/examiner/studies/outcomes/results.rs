//! Means by group and visit, and each person's change between two visits.

use eframe::egui::Ui;

use super::means_table::{self, GroupMeans};
use crate::formats::report::{Chart, change_chart, means_chart, words};
use crate::research::assessment::{MEASURES, Measure};
use crate::research::outcomes::AnalysisSample;
use crate::window::kit::{self, Card, ChartHeight, Column, Field, Memo, Table, Width};

#[derive(Default)]
pub(super) struct ResultsView {
    /// The sample's headline, until another is chosen.
    measure: Option<&'static Measure>,
    /// The two visits between which change is measured.
    from_visit: String,
    to_visit: String,
    /// These two are kept by the measure's column, since they take too long for every frame.
    means: Memo<&'static str, Vec<GroupMeans>>,
    means_chart: Memo<(&'static str, [f32; 2]), Chart>,
}

impl ResultsView {
    pub(super) fn forget_analyses(&mut self) {
        self.means = Memo::default();
        self.means_chart = Memo::default();
    }

    pub(super) fn show_score_choice(&mut self, ui: &mut Ui) {
        let Some(measure) = &mut self.measure else {
            return;
        };
        let options = MEASURES.iter().map(|measure| (measure, measure.label));
        Field::inline("Score", Width::Long).choice(ui, measure, options);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>) {
        if self.measure.is_none() {
            self.measure = sample.headlines().first().copied();
            // The choice of a score has already been drawn in this frame.
            ui.request_repaint();
        }
        let measure = *self.measure.get_or_insert(&MEASURES[0]);
        Card::new().show(ui, |ui| self.show_visit_means(ui, sample, measure));
        // A change needs two visits.
        let [first, .., last] = sample.visits[..] else {
            return;
        };
        if !sample.visits.contains(&self.from_visit.as_str()) {
            self.from_visit = first.into();
        }
        if !sample.visits.contains(&self.to_visit.as_str()) {
            self.to_visit = last.into();
        }
        Card::new().show(ui, |ui| self.show_change(ui, sample, measure));
    }

    fn show_visit_means(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>, measure: &Measure) {
        let kept_chart = &mut self.means_chart;
        kit::chart(ui, ChartHeight::Tall, move |size| {
            Memo::get(kept_chart, (measure.column, size), || {
                means_chart(sample, measure, size)
            })
        });
        let means = self.means.get(measure.column, || {
            means_table::by_visit(sample, |member, visit| member.score(measure, visit))
        });
        means_table::show(ui, sample, "Visit", means);
    }

    fn show_change(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>, measure: &Measure) {
        kit::row(ui, |ui| self.show_visit_choices(ui, &sample.visits));
        let visits = [self.from_visit.as_str(), self.to_visit.as_str()];
        kit::chart(ui, ChartHeight::Tall, |size| {
            change_chart(sample, measure, visits, size)
        });
        let change = GroupMeans {
            name: visits.join(" to "),
            means: sample.means(|member| member.change(measure, visits)),
        };
        means_table::show(ui, sample, "Change", &[change]);
        kit::gap(ui);
        show_individual_changes(ui, sample, measure, visits);
    }

    fn show_visit_choices(&mut self, ui: &mut Ui, visits: &[&str]) {
        Field::inline("Change from", Width::Medium).name_choice(ui, &mut self.from_visit, visits);
        Field::inline("to", Width::Medium).name_choice(ui, &mut self.to_visit, visits);
    }
}

fn show_individual_changes(
    ui: &mut Ui,
    sample: &AnalysisSample<'_>,
    measure: &Measure,
    [from_visit, to_visit]: [&str; 2],
) {
    let columns = [
        Column::text("Participant", 2.0),
        Column::text("Group", 1.6),
        Column::number("Before", 1.0),
        Column::number("After", 1.0),
        Column::number("Change", 1.0),
    ];
    let table = Table::begin(ui, columns);
    for arm in &sample.groups {
        for member in &arm.members {
            let cells = [
                member.participant.code.clone(),
                arm.name.clone(),
                number_or_dash(member.score(measure, from_visit)),
                number_or_dash(member.score(measure, to_visit)),
                number_or_dash(member.change(measure, [from_visit, to_visit])),
            ];
            table.row(ui, cells);
        }
    }
}

fn number_or_dash(value: Option<f64>) -> String {
    words::or_dash(value.map(words::statistic))
}
