//! Learning over trials and sessions. A gain compares a problem only with itself.

use super::Member;
use hanoi_core::puzzle::Problem;
use hanoi_core::scoring::ScoredTrial;

/// A trial outside practice that was solved or failed.
pub(super) struct TrialPoint {
    problem: Problem,
    efficiency: f64,
    total_s: Option<f64>,
    planning_s: Option<f64>,
}

impl TrialPoint {
    pub(super) fn of(trial: &ScoredTrial) -> Option<Self> {
        let scores = &trial.scores;
        (trial.entry.is_scored() && trial.end_reason?.is_result()).then(|| Self {
            problem: trial.entry.problem.clone(),
            efficiency: 100.0 * scores.efficiency().unwrap_or(0.0),
            total_s: scores
                .total
                .filter(|_| scores.solved)
                .map(|time| time.as_s()),
            planning_s: scores.first_move.map(|time| time.as_s()),
        })
    }
}

pub(crate) struct TrialMeasure {
    pub(crate) label: &'static str,
    value: fn(&TrialPoint) -> Option<f64>,
}

pub(crate) static TRIAL_MEASURES: &[TrialMeasure] = &[
    TrialMeasure {
        label: "Efficiency (a failure is 0)",
        value: |trial| Some(trial.efficiency),
    },
    TrialMeasure {
        label: "Seconds to solve",
        value: |trial| trial.total_s,
    },
    TrialMeasure {
        label: "Seconds of planning",
        value: |trial| trial.planning_s,
    },
];

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

impl Member {
    fn trials(&self, visit: &str) -> &[TrialPoint] {
        self.result(visit).map_or(&[], |(_, trials)| trials)
    }

    pub(crate) fn trial_count(&self, visit: &str) -> usize {
        self.trials(visit).len()
    }

    /// `place` counts the visit's trials from 0, without practice.
    pub(crate) fn trial_value(
        &self,
        measure: &TrialMeasure,
        visit: &str,
        place: usize,
    ) -> Option<f64> {
        (measure.value)(self.trials(visit).get(place)?)
    }

    /// Each problem of a visit, as its first and its last presentation.
    fn first_and_last(&self, visit: &str) -> impl Iterator<Item = [&TrialPoint; 2]> {
        let trials = self.trials(visit);
        let firsts = trials.iter().enumerate().filter(|&(place, trial)| {
            !trials[..place]
                .iter()
                .any(|earlier| earlier.problem == trial.problem)
        });
        firsts.map(|(_, first)| {
            [
                first,
                trials
                    .iter()
                    .rfind(|later| later.problem == first.problem)
                    .unwrap_or(first),
            ]
        })
    }

    /// Last presentation less first, averaged over the problems that the visit repeated.
    pub(crate) fn gain_within(&self, measure: &TrialMeasure, visit: &str) -> Option<f64> {
        let repeated = self
            .first_and_last(visit)
            .filter(|[first, last]| !std::ptr::eq(*first, *last));
        mean(
            repeated
                .filter_map(|[first, last]| Some((measure.value)(last)? - (measure.value)(first)?)),
        )
    }

    /// First presentation at the later visit less last at the earlier, averaged over the problems that both had.
    pub(crate) fn gain_between(
        &self,
        measure: &TrialMeasure,
        [earlier, later]: [&str; 2],
    ) -> Option<f64> {
        mean(self.first_and_last(later).filter_map(|[first, _]| {
            let last = self
                .trials(earlier)
                .iter()
                .rfind(|trial| trial.problem == first.problem)?;
            Some((measure.value)(first)? - (measure.value)(last)?)
        }))
    }
}
