//! Learning over trials and sessions. A gain compares a problem only with itself.

use hanoi_core::micros::Micros;
use hanoi_core::protocol::Headline;
use hanoi_core::scoring::ScoredTrial;
use serde::{Deserialize, Serialize};

use super::Member;
use super::visit_result::key_of;

/// A trial outside practice that was solved or failed.
#[derive(Serialize, Deserialize)]
struct TrialResult {
    problem_key: u64,
    /// Efficiency is from 0 to 100, and a failure has 0.
    efficiency: f64,
    solution_s: Option<f64>,
    planning_s: Option<f64>,
}

impl TrialResult {
    fn of(trial: &ScoredTrial) -> Option<Self> {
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
            problem_key: key_of(&trial.entry.problem),
            efficiency: 100.0 * scores.efficiency().unwrap_or(0.0),
            solution_s: solution_time.map(Micros::as_s),
            planning_s: scores.first_move_time.map(Micros::as_s),
        })
    }
}

/// A score of single trials that a learning curve can show.
pub(crate) struct TrialMeasure {
    /// What tables of data call it.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) max_value: Option<f64>,
    value: fn(&TrialResult) -> Option<f64>,
}

pub(crate) static TRIAL_MEASURES: [TrialMeasure; 3] = [
    TrialMeasure {
        name: "efficiency",
        label: "Efficiency (a failure is 0)",
        max_value: Some(100.0),
        value: |trial| Some(trial.efficiency),
    },
    TrialMeasure {
        name: "solve_s",
        label: "Seconds to solve",
        max_value: None,
        value: |trial| trial.solution_s,
    },
    TrialMeasure {
        name: "plan_s",
        label: "Seconds of planning",
        max_value: None,
        value: |trial| trial.planning_s,
    },
];

impl TrialMeasure {
    fn gain(&self, earlier: &TrialResult, later: &TrialResult) -> Option<f64> {
        Some((self.value)(later)? - (self.value)(earlier)?)
    }
}

/// The trials of one session that learning is measured on, in the order given.
#[derive(Serialize, Deserialize)]
pub(crate) struct VisitTrials(Vec<TrialResult>);

impl VisitTrials {
    pub(crate) fn of(trials: &[ScoredTrial], headline: Headline) -> Self {
        // Where tries are scored, only a failure is tried again. A gain would then be certain, and
        // a curve's later trials would be those of the weakest people.
        let are_tries_scored = matches!(
            headline,
            Headline::Points | Headline::Passed | Headline::HighestLevel
        );
        let wanted = trials
            .iter()
            .filter(|trial| !(are_tries_scored && trial.is_later_try()));
        Self(wanted.filter_map(TrialResult::of).collect())
    }

    /// A problem's last presentation less its first, averaged over the problems that were repeated.
    fn gain_within(&self, measure: &TrialMeasure) -> Option<f64> {
        let trials = &self.0;
        let gains = first_presentation_indices(trials).filter_map(|index| {
            let first = &trials[index];
            let last = last_presentation(&trials[index + 1..], first.problem_key)?;
            measure.gain(first, last)
        });
        mean(gains)
    }

    /// A problem's first presentation here less its last at the earlier visit, averaged over the
    /// problems that both visits had.
    fn gain_since(&self, earlier: &Self, measure: &TrialMeasure) -> Option<f64> {
        let gains = first_presentation_indices(&self.0).filter_map(|index| {
            let later = &self.0[index];
            measure.gain(last_presentation(&earlier.0, later.problem_key)?, later)
        });
        mean(gains)
    }
}

/// A visit's gains in each of `TRIAL_MEASURES`.
#[derive(Clone, Default)]
pub(crate) struct Gains {
    pub(crate) within: [Option<f64>; 3],
    pub(crate) between: [Option<f64>; 3],
}

impl Gains {
    /// `previous` holds the trials of the participant's last visit before it that has a result.
    pub(crate) fn new(trials: &VisitTrials, previous: Option<&VisitTrials>) -> Self {
        let measures = TRIAL_MEASURES.each_ref();
        Self {
            within: measures.map(|measure| trials.gain_within(measure)),
            between: measures.map(|measure| trials.gain_since(previous?, measure)),
        }
    }
}

impl Member {
    pub(crate) fn trial_count(&self, visit: &str) -> usize {
        self.result(visit).map_or(0, |result| result.trials.0.len())
    }

    /// `index` counts the visit's trials from 0, without practice.
    pub(crate) fn trial_value(
        &self,
        measure: &TrialMeasure,
        visit: &str,
        index: usize,
    ) -> Option<f64> {
        (measure.value)(self.result(visit)?.trials.0.get(index)?)
    }

    pub(crate) fn gain_within(&self, measure: &TrialMeasure, visit: &str) -> Option<f64> {
        self.result(visit)?.trials.gain_within(measure)
    }

    /// Since their last visit before this one that has a result.
    pub(crate) fn gain_between(&self, measure: &TrialMeasure, visit: &str) -> Option<f64> {
        let mut pairs = self.results.windows(2);
        let pair = pairs.find(|pair| pair[1].visit == visit)?;
        pair[1].trials.gain_since(&pair[0].trials, measure)
    }
}

/// The index of each trial whose problem has not come before.
fn first_presentation_indices(trials: &[TrialResult]) -> impl Iterator<Item = usize> {
    (0..trials.len()).filter(|&index| {
        let earlier_trials = &trials[..index];
        last_presentation(earlier_trials, trials[index].problem_key).is_none()
    })
}

fn last_presentation(trials: &[TrialResult], problem_key: u64) -> Option<&TrialResult> {
    trials
        .iter()
        .rfind(|trial| trial.problem_key == problem_key)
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
