//! Separates planning from movement, by comparing a trial with its motor baseline.

use super::ScoredTrial;
use super::attempts::interval;
use crate::micros::Micros;
use crate::protocol::{Entry, EntryKind};
use crate::session::{EndReason, Session};

/// The times of a trial's baseline, and what is left of the trial's own times without them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BaselineComparison {
    /// The baseline's trial number.
    pub trial: u64,
    pub first_move_time: Option<Micros>,
    pub total_time: Option<Micros>,
    /// How much later the trial's first move was than the baseline's.
    pub first_move_thinking_time: Option<Micros>,
    /// How much longer the trial took than the baseline, if both had the same number of moves.
    pub thinking_time: Option<Micros>,
}

impl ScoredTrial {
    /// Whether it is a baseline in which every move that was shown was made.
    pub fn is_completed_baseline(&self) -> bool {
        let made_every_move = matches!(
            self.end_reason,
            Some(EndReason::Solved | EndReason::MoveLimit)
        );
        self.entry.options.kind == EntryKind::Baseline && made_every_move
    }
}

/// Compares the first presentation of each problem with its baseline, if it has one.
pub(super) fn compare_with_baselines(session: &Session, trials: &mut [ScoredTrial]) {
    if !trials.iter().any(ScoredTrial::is_completed_baseline) {
        return;
    }
    for index in 0..trials.len() {
        let trial = &trials[index];
        if trial.entry.is_motor() || trial.exposure != 1 || !trial.has_result() {
            continue;
        }
        let baseline = match session.trials()[index].stated {
            Some(stated) => trials
                .iter()
                .find(|other| Some(other.number) == stated.baseline_trial),
            None => find_baseline(trials, &trial.entry),
        };
        if let Some(baseline) = baseline {
            trials[index].baseline = Some(compare(trial, baseline));
        }
    }
}

/// The baseline that replays this entry, or else one that was given for the same problem.
fn find_baseline<'a>(trials: &'a [ScoredTrial], entry: &Entry) -> Option<&'a ScoredTrial> {
    let mut baselines = trials.iter().filter(|trial| trial.is_completed_baseline());
    let replay = baselines
        .clone()
        .find(|baseline| baseline.entry.options.replay.as_ref() == Some(&entry.id));
    if replay.is_some() {
        return replay;
    }
    baselines.find(|baseline| {
        baseline.entry.options.replay.is_none()
            && !baseline.entry.is_practice
            && baseline.entry.problem == entry.problem
    })
}

fn compare(trial: &ScoredTrial, baseline: &ScoredTrial) -> BaselineComparison {
    let thinking = if trial.scores.moves == baseline.scores.moves {
        interval(baseline.scores.total_time, trial.scores.total_time)
    } else {
        None
    };
    BaselineComparison {
        trial: baseline.number,
        first_move_time: baseline.scores.first_move_time,
        total_time: baseline.scores.total_time,
        first_move_thinking_time: interval(
            baseline.scores.first_move_time,
            trial.scores.first_move_time,
        ),
        thinking_time: thinking,
    }
}
