//! Separates planning from movement, by comparing a trial with its motor baseline.

use super::ScoredTrial;
use super::attempts::interval;
use crate::micros::Micros;
use crate::protocol::{Entry, EntryKind};
use crate::session::EndReason;

/// The times of a trial's baseline, and what is left of the trial's own times without them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BaselineComparison {
    /// The baseline's trial number.
    pub trial: u64,
    #[deprecated(note = "rename: first_move_time")]
    pub first_move: Option<Micros>,
    #[deprecated(note = "rename: total_time")]
    pub total: Option<Micros>,
    /// How much later the trial's first move was than the baseline's.
    #[deprecated(note = "rename: first_move_thinking_time")]
    pub thinking_first_move: Option<Micros>,
    /// How much longer the trial took than the baseline, if both had the same number of moves.
    #[deprecated(note = "rename: thinking_time")]
    pub thinking: Option<Micros>,
}

impl ScoredTrial {
    /// Whether it is a baseline in which every move that was shown was made.
    #[deprecated(note = "rename: is_completed_baseline")]
    pub fn was_followed_through(&self) -> bool {
        let made_every_move = matches!(
            self.end_reason,
            Some(EndReason::Solved | EndReason::MoveLimit)
        );
        self.entry.manner.kind == EntryKind::Baseline && made_every_move
    }
}

/// Compares the first presentation of each problem with its baseline, if it has one.
pub(super) fn compare_with_baselines(trials: &mut [ScoredTrial]) {
    if !trials.iter().any(ScoredTrial::was_followed_through) {
        return;
    }
    for index in 0..trials.len() {
        let trial = &trials[index];
        if trial.entry.is_motor() || trial.exposure != 1 || !trial.has_result() {
            continue;
        }
        if let Some(baseline) = find_baseline(trials, &trial.entry) {
            trials[index].baseline = Some(compare(trial, baseline));
        }
    }
}

/// The baseline that replays this entry, or else one that was given for the same problem.
fn find_baseline<'a>(trials: &'a [ScoredTrial], entry: &Entry) -> Option<&'a ScoredTrial> {
    let mut baselines = trials.iter().filter(|trial| trial.was_followed_through());
    let replay = baselines
        .clone()
        .find(|baseline| baseline.entry.manner.replay.as_ref() == Some(&entry.id));
    if replay.is_some() {
        return replay;
    }
    baselines.find(|baseline| {
        baseline.entry.manner.replay.is_none()
            && !baseline.entry.practice
            && baseline.entry.problem == entry.problem
    })
}

fn compare(trial: &ScoredTrial, baseline: &ScoredTrial) -> BaselineComparison {
    let thinking = if trial.scores.moves == baseline.scores.moves {
        interval(baseline.scores.total, trial.scores.total)
    } else {
        None
    };
    BaselineComparison {
        trial: baseline.number,
        first_move: baseline.scores.first_move,
        total: baseline.scores.total,
        thinking_first_move: interval(baseline.scores.first_move, trial.scores.first_move),
        thinking,
    }
}
