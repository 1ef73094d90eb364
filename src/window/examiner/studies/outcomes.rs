//! What a study's data look like so far. It describes; inference belongs in a statistics package.

use eframe::egui::{self, Ui};

use crate::formats::report::{change_chart, learning_chart, means_chart, words};
use crate::platform::{fresh_seed, wall_time};
use crate::research::assessment::MEASURES;
use crate::research::outcomes::{AnalysisSample, Cohort, TRIAL_MEASURES};
use crate::research::simulation::Simulation;
use crate::research::statistics::Mean;
use crate::store::Store;
use crate::window::widgets::{self, Heading, Table, Task, Tone};

const SIMULATED_PER_GROUP: u32 = 12;

#[derive(Default)]
pub(super) struct Outcomes {
    simulated: bool,
    measure: usize,
    trial_measure: usize,
    /// The two visits that change is measured between.
    compared: [String; 2],
    simulating: Task<String>,
}

fn number(value: f64) -> String {
    format!("{value:.*}", if value.abs() < 10.0 { 2 } else { 1 })
        .replace("-0.00", "0.00")
        .replace('-', "−")
}

/// For each of these things, a row for each group that has a mean of it.
fn means_table(
    ui: &mut Ui,
    sample: &AnalysisSample<'_>,
    what: &'static str,
    rows: impl Iterator<Item = (String, Vec<Option<Mean>>)>,
) {
    ui.scope(|ui| {
        let headings = [
            Heading::text(what, 2.0),
            Heading::text("Group", 1.6),
            Heading::number("People", 0.7, ""),
            Heading::number("Mean", 0.8, ""),
            Heading::number("95% interval", 1.5, "By Student's t, over people"),
        ];
        let table = Table::begin(ui, headings);
        for (name, means) in rows {
            for ((group, _), mean) in sample
                .groups
                .iter()
                .zip(means)
                .filter_map(|(group, mean)| Some((group, mean?)))
            {
                let interval = mean
                    .interval_95
                    .map(|[low, high]| format!("{} to {}", number(low), number(high)));
                table.row(
                    ui,
                    [
                        name.clone(),
                        (*group).into(),
                        mean.n.to_string(),
                        number(mean.value),
                        words::or_dash(interval),
                    ],
                );
            }
        }
    });
}

impl Outcomes {
    /// True if the database has changed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        cohort: &Cohort,
        is_learning: bool,
    ) -> bool {
        let (sample, has_simulated) = (
            cohort.sample(self.simulated),
            cohort
                .members
                .iter()
                .any(|member| member.participant.is_simulated),
        );
        ui.horizontal(|ui| {
            if is_learning {
                widgets::choice(
                    ui,
                    "Score",
                    250.0,
                    &mut self.trial_measure,
                    TRIAL_MEASURES
                        .iter()
                        .map(|measure| measure.label)
                        .enumerate(),
                );
            } else {
                widgets::choice(
                    ui,
                    "Score",
                    250.0,
                    &mut self.measure,
                    MEASURES.iter().map(|measure| measure.label).enumerate(),
                );
            }
            if has_simulated {
                ui.checkbox(
                    &mut self.simulated,
                    "Show the simulated participants instead",
                );
            }
        });
        if sample.groups.is_empty() {
            return widgets::card(ui, "", |ui| {
                self.nothing_yet(ui, store, cohort, has_simulated)
            });
        }
        if self.simulated {
            widgets::notice(
                ui,
                Tone::Caution,
                "SIMULATED DATA: no person took these tests.",
            );
        }
        if is_learning {
            self.learning(ui, &sample)
        } else {
            self.results(ui, &sample)
        }
        widgets::small(
            ui,
            "Each visit's complete session that counts is used, as in the wide table. Test differences in your statistics package.",
        );
        false
    }

    fn nothing_yet(
        &mut self,
        ui: &mut Ui,
        store: &Store,
        cohort: &Cohort,
        has_simulated: bool,
    ) -> bool {
        widgets::muted(
            ui,
            "No visit is complete yet. Simulated participants let you try this page and your analysis first; they are marked, and stay out of exports.",
        );
        if has_simulated && !self.simulated {
            self.simulated = ui.button("Show the simulated participants").clicked();
            return false;
        }
        let can_simulate = !has_simulated && !self.simulating.is_running();
        if ui
            .add_enabled(can_simulate, egui::Button::new("Simulate this study"))
            .clicked()
        {
            let (design, seed) = (&cohort.study.design, fresh_seed().into());
            let participants = SIMULATED_PER_GROUP * design.groups.len().max(1) as u32;
            let simulation = Simulation {
                participants,
                study: Some(design.name.clone()),
                seed,
                last_visit_at: wall_time(),
                ..Simulation::default()
            };
            self.simulating
                .start_with(ui.ctx(), store, move |store, progress| {
                    simulation.run(store, progress)
                });
        }
        let is_done = self.simulating.show(ui).is_some();
        if is_done {
            (self.simulated, self.simulating) = (true, Task::default());
        }
        is_done
    }

    fn results(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>) {
        let measure = &MEASURES[self.measure];
        widgets::card(ui, "", |ui| {
            widgets::chart(ui, 270.0, |size| means_chart(sample, measure, size));
            means_table(
                ui,
                sample,
                "Visit",
                sample.visits.iter().map(|&visit| {
                    (
                        visit.into(),
                        sample.means(|member| member.score(measure, visit)),
                    )
                }),
            );
        });
        let [first, .., last] = sample.visits[..] else {
            return;
        };
        widgets::card(ui, "", |ui| {
            ui.horizontal(|ui| {
                for ((label, usual), chosen) in [("Change from", first), ("to", last)]
                    .into_iter()
                    .zip(&mut self.compared)
                {
                    if !sample.visits.contains(&chosen.as_str()) {
                        *chosen = usual.into();
                    }
                    widgets::name_choice(
                        ui,
                        label,
                        150.0,
                        chosen,
                        None,
                        sample.visits.iter().copied(),
                    );
                }
            });
            let visits = self.compared.each_ref().map(String::as_str);
            widgets::chart(ui, 270.0, |size| {
                change_chart(sample, measure, visits, size)
            });
            means_table(
                ui,
                sample,
                "Change",
                [(
                    visits.join(" to "),
                    sample.means(|member| member.change(measure, visits)),
                )]
                .into_iter(),
            );
            let numbers = |title| Heading::number(title, 1.0, "");
            let table = Table::begin(
                ui,
                [
                    Heading::text("Participant", 2.0),
                    Heading::text("Group", 1.6),
                    numbers("Before"),
                    numbers("After"),
                    numbers("Change"),
                ],
            );
            for (group, member) in sample
                .groups
                .iter()
                .flat_map(|(group, members)| members.iter().map(move |member| (group, member)))
            {
                let values = [
                    member.score(measure, visits[0]),
                    member.score(measure, visits[1]),
                    member.change(measure, visits),
                ];
                let [before, after, change] = values.map(|value| words::or_dash(value.map(number)));
                table.row(
                    ui,
                    [
                        member.participant.code.clone(),
                        (*group).into(),
                        before,
                        after,
                        change,
                    ],
                );
            }
        });
    }

    fn learning(&mut self, ui: &mut Ui, sample: &AnalysisSample<'_>) {
        let measure = &TRIAL_MEASURES[self.trial_measure];
        widgets::card(ui, "", |ui| {
            widgets::chart(ui, 270.0, |size| learning_chart(sample, measure, size));
            widgets::small(
                ui,
                "Trials in the order given, without practice. Where the problems differ, the curve shows their difficulty too.",
            );
        });
        let within: Vec<_> = sample
            .visits
            .iter()
            .map(|&visit| {
                (
                    visit.to_owned(),
                    sample.means(|member| member.gain_within(measure, visit)),
                )
            })
            .collect();
        let pairs = sample.visits.windows(2).map(|pair| [pair[0], pair[1]]);
        let between: Vec<_> = pairs
            .map(|pair| {
                (
                    pair.join(" to "),
                    sample.means(|member| member.gain_between(measure, pair)),
                )
            })
            .collect();
        let kinds = [
            (
                "Gains within a session",
                "A problem's last try, less its first.",
                "No session here repeats a problem.",
                within,
            ),
            (
                "Gains between sessions",
                "A problem's first try at one visit, less its last at the visit before.",
                "No problem here comes back at the next visit.",
                between,
            ),
        ];
        for (title, meaning, why_none, rows) in kinds {
            widgets::card(ui, title, |ui| {
                let has_any = rows
                    .iter()
                    .any(|(_, means)| means.iter().any(Option::is_some));
                widgets::small(
                    ui,
                    &format!("{meaning} {}", if has_any { "" } else { why_none }),
                );
                if has_any {
                    means_table(ui, sample, "Visit", rows.into_iter());
                }
            });
        }
    }
}
