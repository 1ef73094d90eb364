//! The learning curve, and the gains within and between sessions.

use eframe::egui::Ui;

use super::means_table::{self, GroupMeans};
use crate::formats::report::{Chart, learning_chart};
use crate::research::outcomes::{AnalysisSample, Cohort, Split, TRIAL_MEASURES, TrialMeasure};
use crate::research::study::Design;
use crate::window::kit::{self, Card, ChartHeight, Field, Memo, Width};

#[derive(Default)]
pub(super) struct LearningView {
    choices: Choices,
    /// These two take too long for every frame.
    curve: Memo<(Choices, [f32; 2]), Chart>,
    gains: Memo<Choices, MeanGains>,
}

#[derive(Clone, Default, PartialEq)]
struct Choices {
    /// An index into `TRIAL_MEASURES`.
    measure_index: usize,
    split: Split,
}

struct MeanGains {
    within: Vec<GroupMeans>,
    between: Vec<GroupMeans>,
}

impl LearningView {
    pub(super) fn forget_analyses(&mut self) {
        self.curve = Memo::default();
        self.gains = Memo::default();
    }

    pub(super) fn show_choices(&mut self, ui: &mut Ui, design: &Design) {
        let labels = TRIAL_MEASURES.iter().map(|measure| measure.label);
        Field::inline("Score", Width::Long).choice(
            ui,
            &mut self.choices.measure_index,
            labels.enumerate(),
        );
        show_split_choice(ui, "Split by", design, &mut self.choices.split);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>, cohort: &Cohort) {
        let sample = &self.choices.split.apply(sample, cohort);
        let measure = &TRIAL_MEASURES[self.choices.measure_index];
        Card::new().show(ui, |ui| self.show_curve(ui, sample, measure));

        let gains = self.gains.get(self.choices.clone(), || MeanGains {
            within: means_table::by_visit(sample, |member, visit| {
                member.gain_within(measure, visit)
            }),
            between: means_table::by_visit(sample, |member, visit| {
                member.gain_between(measure, visit)
            }),
        });
        Card::titled("Gains within a session")
            .description("A problem's last try, less its first.")
            .show(ui, |ui| {
                show_gains(
                    ui,
                    sample,
                    &gains.within,
                    "No session here repeats a problem.",
                );
            });

        Card::titled("Gains between sessions")
            .description(
                "A problem's first try at one visit, less its last at the person's visit before.",
            )
            .show(ui, |ui| {
                let empty_text = "No problem here comes back at the next visit.";
                show_gains(ui, sample, &gains.between, empty_text);
            });
    }

    fn show_curve(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>, measure: &TrialMeasure) {
        let choices = self.choices.clone();
        let kept_curve = &mut self.curve;
        kit::chart(ui, ChartHeight::Tall, move |size| {
            Memo::get(kept_curve, (choices, size), || {
                learning_chart(sample, measure, size)
            })
        });
        kit::small(
            ui,
            "Trials in the order given, without practice. Where the problems differ, the curve \
             shows their difficulty too.",
        );
    }
}

pub(in crate::window::examiner::studies) fn show_split_choice(
    ui: &mut Ui,
    label: &str,
    design: &Design,
    split: &mut Split,
) {
    let all = Split::all(design);
    // Its field may have been removed from the design.
    if !all.contains(split) {
        *split = Split::default();
    }
    let options = all.into_iter().map(|split| (split.clone(), split.label()));
    Field::inline(label, Width::Medium).choice(ui, split, options);
}

fn show_gains(ui: &mut Ui, sample: &AnalysisSample<'_>, gains: &[GroupMeans], empty_text: &str) {
    if gains.iter().any(GroupMeans::has_any) {
        means_table::show(ui, sample, "Visit", gains);
    } else {
        kit::paragraph(ui, empty_text);
    }
}
