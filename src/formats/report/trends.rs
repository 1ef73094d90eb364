//! A study's charts: group means with their intervals, each person's change, and learning curves.

use super::chart::{Anchor, Chart, Mark, RULE, TEXT_SIZE};
use crate::formats::export::Colour;
use crate::research::assessment::Measure;
use crate::research::outcomes::{Sample, TrialMeasure};
use crate::research::statistics::Mean;

/// Okabe and Ito's colours. Each group has a shape of its own too.
const COLOURS: [Colour; 6] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [28, 35, 45],
    [230, 159, 0],
];
const SHAPES: [&[[f32; 2]]; 5] = [
    &[
        [-1.0, -1.0],
        [1.0, -1.0],
        [1.0, 1.0],
        [-1.0, 1.0],
        [-1.0, -1.0],
    ],
    &[[0.0, -1.2], [1.2, 1.0], [-1.2, 1.0], [0.0, -1.2]],
    &[
        [0.0, -1.3],
        [1.3, 0.0],
        [0.0, 1.3],
        [-1.3, 0.0],
        [0.0, -1.3],
    ],
    &[
        [-1.0, -1.0],
        [1.0, 1.0],
        [0.0, 0.0],
        [1.0, -1.0],
        [-1.0, 1.0],
    ],
    &[[0.0, 1.2], [1.2, -1.0], [-1.2, -1.0], [0.0, 1.2]],
];

fn colour(group: usize) -> Colour {
    COLOURS[group % COLOURS.len()]
}

impl Chart {
    fn of_groups(
        title: &str,
        sample: &Sample<'_>,
        size: [f32; 2],
        highest: f64,
        slots: usize,
    ) -> Self {
        let mut chart = Self::with_room_for_key(title, size, highest, slots);
        let mut x = 3.0;
        for (group, (name, _)) in sample.groups.iter().enumerate() {
            let name: String = name.chars().take(24).collect();
            chart.point([x, 19.0], group, 2.2);
            chart.label([x + 6.0, 19.0], Anchor::Start, &name);
            x += 20.0 + 0.54 * TEXT_SIZE * name.chars().count() as f32;
        }
        chart
    }

    fn line(&mut self, ends: [[f32; 2]; 2], width: f32, colour: Colour) {
        self.marks.push(Mark::Line {
            ends,
            width,
            colour,
        });
    }

    fn point(&mut self, [x, y]: [f32; 2], group: usize, radius: f32) {
        for side in SHAPES[group % SHAPES.len()].windows(2) {
            self.line(
                [side[0], side[1]].map(|[across, down]| [x + radius * across, y + radius * down]),
                1.1,
                colour(group),
            );
        }
    }

    /// A line through a group's values, each at its place along the axis. It breaks where one is missing.
    fn series(
        &mut self,
        group: usize,
        values: impl Iterator<Item = (f32, Option<f64>)>,
        width: f32,
        radius: f32,
    ) {
        let mut previous = None;
        for (slot, value) in values {
            let at = value.map(|value| [self.x(slot), self.y(value)]);
            previous
                .zip(at)
                .into_iter()
                .for_each(|ends| self.line(ends.into(), width, colour(group)));
            at.into_iter()
                .filter(|_| radius > 0.0)
                .for_each(|at| self.point(at, group, radius));
            previous = at;
        }
    }

    /// Each visit's name under its slots, or only some names where all would not fit.
    fn name_visits(&mut self, visits: &[&str], edges: &[f32]) {
        let longest = visits
            .iter()
            .map(|visit| visit.chars().count().min(12))
            .max()
            .unwrap_or(0) as f32;
        let room = (self.x(edges[visits.len()]) - self.x(0.0)) / visits.len() as f32;
        let every = (0.66 * TEXT_SIZE * (longest + 1.0) / room).ceil().max(1.0);
        for (place, visit) in visits.iter().enumerate().step_by(every as usize) {
            let spread = (edges[place + 1] - edges[place]) * (every - 1.0) / 2.0;
            self.name_slots([edges[place] - spread, edges[place + 1] + spread], visit);
        }
    }
}

fn one_slot_each(sample: &Sample<'_>) -> Vec<f32> {
    (0..=sample.visits.len()).map(|edge| edge as f32).collect()
}

/// Groups stand a little apart within a visit, so that their intervals do not hide each other.
fn slot(sample: &Sample<'_>, visit: usize, group: usize) -> f32 {
    let groups = sample.groups.len() as f32;
    visit as f32
        + 0.5
        + (group as f32 - (groups - 1.0) / 2.0)
            * (0.03 * sample.visits.len() as f32).min(0.6 / groups)
}

pub(crate) fn means_chart(sample: &Sample<'_>, measure: &Measure, size: [f32; 2]) -> Chart {
    let means: Vec<Vec<Option<Mean>>> = sample
        .visits
        .iter()
        .map(|visit| sample.means(|member| member.score(measure, visit)))
        .collect();
    let highest_mean = means
        .iter()
        .flatten()
        .flatten()
        .map(|mean| mean.value)
        .fold(0.0, f64::max);
    // The interval of two or three people can dwarf every mean; it then runs off the chart.
    let highest = means
        .iter()
        .flatten()
        .flatten()
        .filter_map(|mean| mean.interval_95)
        .map(|[_, high]| high.min(1.5 * highest_mean))
        .fold(highest_mean, f64::max);
    let mut chart = Chart::of_groups(
        &format!("{}: means with 95% confidence intervals", measure.title()),
        sample,
        size,
        highest,
        sample.visits.len(),
    );
    for group in 0..sample.groups.len() {
        let points = || {
            means
                .iter()
                .enumerate()
                .map(|(visit, means)| (slot(sample, visit, group), means[group]))
        };
        for (slot, interval) in points().filter_map(|(slot, mean)| Some((slot, mean?.interval_95?)))
        {
            let (x, ends) = (
                chart.x(slot),
                interval.map(|end| end.clamp(0.0, chart.highest())),
            );
            chart.line(ends.map(|end| [x, chart.y(end)]), 0.8, colour(group));
            for (end, _) in ends
                .into_iter()
                .zip(interval)
                .filter(|(shown, real)| shown == real)
            {
                chart.line(
                    [[x - 2.0, chart.y(end)], [x + 2.0, chart.y(end)]],
                    0.8,
                    colour(group),
                );
            }
        }
        chart.series(
            group,
            points().map(|(slot, mean)| (slot, mean.map(|mean| mean.value))),
            1.2,
            2.2,
        );
    }
    chart.name_visits(&sample.visits, &one_slot_each(sample));
    chart
}

/// One line for each person, from one visit to another, in a panel for each group.
pub(crate) fn change_chart(
    sample: &Sample<'_>,
    measure: &Measure,
    visits: [&str; 2],
    size: [f32; 2],
) -> Chart {
    let members = sample.groups.iter().flat_map(|(_, members)| members);
    let highest = members
        .flat_map(|member| visits.map(|visit| member.score(measure, visit)))
        .flatten()
        .fold(0.0, f64::max);
    let mut chart = Chart::of_groups(
        &format!("{}: each person", measure.title()),
        sample,
        size,
        highest,
        2 * sample.groups.len(),
    );
    for (group, (_, members)) in sample.groups.iter().enumerate() {
        let slots = [0.6, 1.4].map(|within| 2.0 * group as f32 + within);
        for member in members {
            chart.series(
                group,
                slots
                    .into_iter()
                    .zip(visits.map(|visit| member.score(measure, visit))),
                0.5,
                1.2,
            );
        }
        slots
            .into_iter()
            .zip(visits)
            .for_each(|(slot, visit)| chart.name_slots([slot - 0.4, slot + 0.4], visit));
    }
    chart
}

/// Group means for every trial of every visit. The line breaks between visits, where what is gained is gained between sessions.
pub(crate) fn learning_chart(sample: &Sample<'_>, measure: &TrialMeasure, size: [f32; 2]) -> Chart {
    let curve = |visit: &&str| {
        let trials = sample
            .groups
            .iter()
            .flat_map(|(_, members)| members)
            .map(|member| member.trial_count(visit))
            .max()
            .unwrap_or(0);
        (0..trials)
            .map(|trial| sample.means(|member| member.trial_value(measure, visit, trial)))
            .collect::<Vec<_>>()
    };
    let curves: Vec<_> = sample.visits.iter().map(curve).collect();
    let highest = curves
        .iter()
        .flatten()
        .flatten()
        .flatten()
        .map(|mean| mean.value)
        .fold(0.0, f64::max);
    let ends = curves.iter().scan(0.0, |edge, curve| {
        *edge += curve.len() as f32 + 1.0;
        Some(*edge)
    });
    let edges: Vec<f32> = [0.0].into_iter().chain(ends).collect();
    let slots = edges[curves.len()];
    let mut chart = Chart::of_groups(
        &format!("{}: mean for each trial", measure.label),
        sample,
        size,
        highest,
        slots as usize,
    );
    for (curve, &edge) in curves.iter().zip(&edges) {
        chart.line(
            [0.0, chart.highest()].map(|end| [chart.x(edge), chart.y(end)]),
            0.5,
            RULE,
        );
        for group in 0..sample.groups.len() {
            let points = curve.iter().enumerate().map(|(trial, means)| {
                (
                    edge + 1.0 + trial as f32,
                    means[group].map(|mean| mean.value),
                )
            });
            // Among hundreds of trials, only those that no line joins need a mark.
            chart.series(
                group,
                points,
                1.0,
                if slots <= 70.0 || curve.len() == 1 {
                    1.8
                } else {
                    0.0
                },
            );
        }
    }
    chart.name_visits(&sample.visits, &edges);
    chart
}
