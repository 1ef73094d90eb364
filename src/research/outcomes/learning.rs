//! Learning over trials and sessions. A gain compares a problem only with itself.

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::Problem;
use hanoi_core::scoring::ScoredTrial;

use super::Member;

/// A trial outside practice that was solved or failed.
pub(super) struct TrialResult {
    problem: Problem,
    /// Efficiency is from 0 to 100, and a failure has 0.
    efficiency: f64,
    solution_s: Option<f64>,
    planning_s: Option<f64>,
}

impl TrialResult {
    pub(super) fn of(trial: &ScoredTrial) -> Option<Self> {
        if !trial.entry.is_scored() || !trial.end_reason?.is_result() {
            return None;
        }
        let scores = &trial.scores;
        let solution_time = if scores.solved {
            scores.total_time
        } else {
            None
        };
        Some(Self {
            problem: trial.entry.problem.clone(),
            efficiency: 100.0 * scores.efficiency().unwrap_or(0.0),
            solution_s: solution_time.map(Micros::as_s),
            planning_s: scores.first_move_time.map(Micros::as_s),
        })
    }
}

/// A score of single trials that a learning curve can show.
pub(crate) struct TrialMeasure {
    pub(crate) label: &'static str,
    value: fn(&TrialResult) -> Option<f64>,
}

pub(crate) static TRIAL_MEASURES: &[TrialMeasure] = &[
    TrialMeasure {
        label: "Efficiency (a failure is 0)",
        value: |trial| Some(trial.efficiency),
    },
    TrialMeasure {
        label: "Seconds to solve",
        value: |trial| trial.solution_s,
    },
    TrialMeasure {
        label: "Seconds of planning",
        value: |trial| trial.planning_s,
    },
];

impl TrialMeasure {
    fn gain(&self, earlier: &TrialResult, later: &TrialResult) -> Option<f64> {
        Some((self.value)(later)? - (self.value)(earlier)?)
    }
}

impl Member {
    fn trials(&self, visit: &str) -> &[TrialResult] {
        match self.result(visit) {
            Some(result) => &result.trials,
            None => &[],
        }
    }

    pub(crate) fn trial_count(&self, visit: &str) -> usize {
        self.trials(visit).len()
    }

    /// `index` counts the visit's trials from 0, without practice.
    pub(crate) fn trial_value(
        &self,
        measure: &TrialMeasure,
        visit: &str,
        index: usize,
    ) -> Option<f64> {
        let trial = self.trials(visit).get(index)?;
        (measure.value)(trial)
    }

    /// A problem's last presentation less its first, averaged over the problems that the visit
    /// repeated.
    pub(crate) fn gain_within(&self, measure: &TrialMeasure, visit: &str) -> Option<f64> {
        let trials = self.trials(visit);
        let gains = first_presentation_indices(trials).filter_map(|index| {
            let first = &trials[index];
            let last = last_presentation(&trials[index + 1..], &first.problem)?;
            measure.gain(first, last)
        });
        mean(gains)
    }

    /// A problem's first presentation at the later visit less its last at the earlier, averaged
    /// over the problems that both visits had.
    pub(crate) fn gain_between(
        &self,
        measure: &TrialMeasure,
        [earlier_visit, later_visit]: [&str; 2],
    ) -> Option<f64> {
        let earlier_trials = self.trials(earlier_visit);
        let later_trials = self.trials(later_visit);
        let gains = first_presentation_indices(later_trials).filter_map(|index| {
            let later = &later_trials[index];
            let earlier = last_presentation(earlier_trials, &later.problem)?;
            measure.gain(earlier, later)
        });
        mean(gains)
    }
}

/// The index of each trial whose problem has not come before.
fn first_presentation_indices(trials: &[TrialResult]) -> impl Iterator<Item = usize> {
    (0..trials.len()).filter(|&index| {
        let earlier_trials = &trials[..index];
        last_presentation(earlier_trials, &trials[index].problem).is_none()
    })
}

fn last_presentation<'a>(trials: &'a [TrialResult], problem: &Problem) -> Option<&'a TrialResult> {
    trials.iter().rfind(|trial| trial.problem == *problem)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut sum = 0.0;
    let mut count = 0_u32;
    for value in values {
        sum += value;
        count += 1;
    }
    (count > 0).then(|| sum / f64::from(count))
}
