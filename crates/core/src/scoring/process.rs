//! How someone went about the problems: how well and how fast they chose, by the kind of decision.

use serde::{Deserialize, Serialize};

use super::{Quality, ScoredAttempt};
use crate::collections::BTreeMap;
use crate::micros::Micros;
use crate::prelude::*;
use crate::puzzle::{Decision, Decisions};

/// The depths 0, 1, 2, and 3 or more.
pub const DEPTH_COUNT: usize = 4;
/// Of the normal prior on `move_precision`, whose mean is 0. It keeps a flawless session finite.
const PRIOR_SD: f64 = 3.0;
/// No number of moves that a log can hold gives a precision beyond this, either way.
const MAX_PRECISION: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProcessScores {
    pub with_conflict: MoveResults,
    pub without_conflict: MoveResults,
    pub by_depth: [MoveResults; DEPTH_COUNT],
    /// How strongly moves that lead nearer the goal were preferred. Choosing at random gives 0.
    pub move_precision: Option<f64>,
}

/// The legal moves that were made at one kind of decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveResults {
    pub move_count: u32,
    pub optimal_count: u32,
    /// From the move before, or the onset.
    pub median_time: Option<Micros>,
}

/// It is a step of its own because it tries every move, which checking a file does not need.
pub(super) fn add_decisions(decisions: &mut Decisions<'_>, attempts: &mut [ScoredAttempt]) {
    let mut previous = None;
    for attempt in attempts.iter_mut().filter(|attempt| attempt.is_move()) {
        let decision = decisions.at(attempt.state_before);
        attempt.begins_subgoal = decision.begins_subgoal(previous);
        previous = Some(&**attempt.decision.insert(decision));
    }
}

impl ProcessScores {
    pub(super) fn new<'a>(attempts: impl Iterator<Item = &'a ScoredAttempt> + Clone) -> Self {
        let results_where = |is_wanted: &dyn Fn(&Decision) -> bool| {
            let has_wanted_decision =
                |attempt: &&ScoredAttempt| attempt.decision.as_deref().is_some_and(is_wanted);
            MoveResults::of(attempts.clone().filter(has_wanted_decision))
        };
        Self {
            with_conflict: results_where(&|decision| decision.has_goal_conflict == Some(true)),
            without_conflict: results_where(&|decision| decision.has_goal_conflict == Some(false)),
            by_depth: core::array::from_fn(|index| {
                results_where(&|decision| depth_index(decision) == Some(index))
            }),
            move_precision: Choices::of(attempts).most_probable_precision(),
        }
    }
}

fn depth_index(decision: &Decision) -> Option<usize> {
    Some(usize::from(decision.subgoal_depth?).min(DEPTH_COUNT - 1))
}

impl MoveResults {
    fn of<'a>(moves: impl Iterator<Item = &'a ScoredAttempt>) -> Self {
        let mut move_count = 0;
        let mut optimal_count = 0;
        let mut times = Vec::new();
        for attempt in moves {
            move_count += 1;
            optimal_count += u32::from(attempt.quality == Some(Quality::Optimal));
            times.extend(attempt.time_since_move);
        }
        Self {
            move_count,
            optimal_count,
            median_time: Micros::median(times),
        }
    }

    /// The share of the moves that were optimal.
    pub fn accuracy(self) -> Option<f64> {
        if self.move_count == 0 {
            return None;
        }
        Some(f64::from(self.optimal_count) / f64::from(self.move_count))
    }
}

/// All that the precision depends on. An option's excess is how much farther from the goal it
/// leads than the nearest option does.
#[derive(Default)]
struct Choices {
    /// How often each set of excesses was on offer. A session has only a few different sets.
    offer_counts: BTreeMap<Vec<u64>, u32>,
    chosen_excess: f64,
}

impl Choices {
    fn of<'a>(attempts: impl Iterator<Item = &'a ScoredAttempt>) -> Self {
        let mut choices = Self::default();
        // Reused, since an export comes here for millions of moves.
        let mut excesses = Vec::new();
        for attempt in attempts {
            // A move into a dead end has no distance, and so no weight.
            if let Some(decision) = &attempt.decision
                && let Some(chosen) = attempt.distance_after
                && let Some(&nearest) = decision.distances_after.first()
            {
                let distances = decision.distances_after.iter();
                excesses.clear();
                excesses.extend(distances.map(|distance| distance - nearest));
                match choices.offer_counts.get_mut(&excesses) {
                    Some(count) => *count += 1,
                    None => _ = choices.offer_counts.insert(excesses.clone(), 1),
                }
                choices.chosen_excess += (chosen - nearest) as f64;
            }
        }
        choices
    }

    /// The log posterior is concave, so its peak is where its slope changes sign.
    fn most_probable_precision(&self) -> Option<f64> {
        const BISECTIONS: u32 = 36;
        if self.offer_counts.is_empty() {
            return None;
        }
        let mut low = -MAX_PRECISION;
        let mut high = MAX_PRECISION;
        for _ in 0..BISECTIONS {
            let middle = f64::midpoint(low, high);
            if self.slope_at(middle) >= 0.0 {
                low = middle;
            } else {
                high = middle;
            }
        }
        Some(low)
    }

    fn slope_at(&self, precision: f64) -> f64 {
        let mut slope = -self.chosen_excess - precision / (PRIOR_SD * PRIOR_SD);
        for (excesses, &count) in &self.offer_counts {
            slope += f64::from(count) * expected_excess(excesses, precision);
        }
        slope
    }
}

/// Of a chooser with this precision. `excesses` are in rising order.
fn expected_excess(excesses: &[u64], precision: f64) -> f64 {
    // Weights are taken relative to the greatest, so that none overflows.
    let likeliest = match excesses.last() {
        Some(&last) if precision < 0.0 => last as f64,
        _ => 0.0,
    };
    let mut total_weight = 0.0;
    let mut weighted_sum = 0.0;
    for &excess in excesses {
        let weight = (-precision * (excess as f64 - likeliest)).exp();
        total_weight += weight;
        weighted_sum += weight * excess as f64;
    }
    weighted_sum / total_weight
}
