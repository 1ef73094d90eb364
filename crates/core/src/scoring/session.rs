//! The scores of a session.
//!
//! Someone who does worse must never get a better headline. So the headlines are taken over all the
//! planned problems, and a problem that the discontinue rule left ungiven counts as a failure.

use serde::{Deserialize, Serialize};

use super::headline::{self, Bounds, ScoreRange};
use super::reactions::ReactionScores;
use super::{ProcessScores, ScoredReaction, ScoredTrial, TrialScores};
use crate::micros::Micros;
use crate::protocol::{Entry, EntryKind, Headline};
use crate::session::{Session, Status};

/// Counts, sums and medians are over the trials that count in the score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SessionScores {
    pub problems_planned: u64,
    pub problems_given: u64,
    /// The problems that were solved or failed, and so not skipped, aborted or interrupted.
    pub problems_with_result: u64,
    /// Every planned problem was solved, failed or discontinued.
    pub complete: bool,
    pub problems_solved: u64,
    pub problems_solved_optimally: u64,
    /// 100 times the mean efficiency of the planned problems, if `complete`.
    pub efficiency_score: Option<f64>,
    /// It is missing if the planned problems are not known.
    pub efficiency_range: Option<ScoreRange>,
    /// There are points only if the protocol awards them and the session is complete.
    pub points: Option<u64>,
    pub points_possible: Option<u64>,
    /// Only if the session is complete, and its protocol has criteria or levels or names this score.
    pub problems_passed: Option<u64>,
    /// Only if the session is complete, and its protocol has levels.
    pub highest_level: Option<u64>,
    /// The protocol's last level.
    pub top_level: Option<u64>,
    pub headline: Headline,
    /// It is missing unless the session is complete.
    pub headline_score: Option<f64>,
    /// It is missing if the planned problems are not known.
    pub headline_range: Option<ScoreRange>,
    /// The headline of a flawless session.
    pub headline_possible: Option<f64>,
    pub total_moves: u64,
    pub total_rule_violations: u64,
    pub total_slips: u64,
    /// This is missing if a trial was imported without times.
    pub total_time: Option<Micros>,
    pub violations_per_problem: Option<f64>,
    pub excess_moves_solved_mean: Option<f64>,
    pub first_move_median: Option<Micros>,
    /// Whether every check of the rules was passed, if any has a result.
    pub rules_understood: Option<bool>,
    /// Whether each practice problem with a result was solved in one of its tries, if there is any.
    pub practice_passed: Option<bool>,
    /// The median time that trials took beyond their motor baselines.
    pub thinking_median: Option<Micros>,
    pub reactions: Option<ReactionScores>,
    pub process: ProcessScores,
}

impl SessionScores {
    pub(super) fn new(
        session: &Session,
        trials: &[ScoredTrial],
        reactions: &[ScoredReaction],
    ) -> Self {
        let entries = &session.plan().entries;
        let first_discontinued = session.first_discontinued().unwrap_or(entries.len());
        let unlisted = session
            .stated
            .map_or(0, |stated| u64::from(stated.unlisted_problems));
        let planned = scored_entries(entries).count() as u64 + unlisted;
        let discontinued = scored_entries(&entries[first_discontinued..]).count() as u64;
        let given = counted(trials).count() as u64;
        let with_result = count(trials, ScoredTrial::has_result);
        let complete = with_result + discontinued + unlisted == planned
            && session.stated.is_none_or(|stated| stated.is_complete);

        let undecided = if complete {
            0
        } else {
            planned.saturating_sub(with_result + discontinued)
        };
        let is_plan_known = session.status() != Status::Unknown;
        let efficiency_range =
            efficiency_range(trials, planned, undecided).filter(|_| is_plan_known);
        let count_of = |is_wanted| Bounds {
            earned: count(trials, is_wanted),
            open: undecided,
            possible: planned,
        };
        let solved = count_of(|trial| trial.scores.solved);
        let solved_optimally = count_of(|trial| trial.scores.solved_optimally);
        let passed = has_passes(session).then(|| headline::problems_passed(session, planned));
        let points = headline::points(session, trials);
        let level = headline::highest_level(session);
        let settled = |bounds: Option<Bounds>| bounds.filter(|_| complete)?.settled();

        let headline = session.plan().headline;
        let headline_bounds = match headline {
            Headline::Efficiency => None,
            Headline::Solved => Some(solved),
            Headline::SolvedOptimally => Some(solved_optimally),
            Headline::Passed => passed,
            Headline::Points => points,
            Headline::HighestLevel => level,
        };
        let (headline_range, headline_possible) = match headline {
            Headline::Efficiency => (efficiency_range, Some(100.0)),
            _ => (
                headline_bounds.map(Bounds::range),
                headline_bounds.map(|bounds| bounds.possible as f64),
            ),
        };
        let settled_score = |range: Option<ScoreRange>| {
            range
                .filter(|range| complete && range.min == range.max)
                .map(|range| range.min)
        };

        let total_rule_violations = sum(trials, |scores| scores.rule_violations);
        Self {
            problems_planned: planned,
            problems_given: given,
            problems_with_result: with_result,
            complete,
            problems_solved: solved.earned,
            problems_solved_optimally: solved_optimally.earned,
            efficiency_score: settled_score(efficiency_range),
            efficiency_range,
            points: settled(points),
            points_possible: settled(points).and(points).map(|points| points.possible),
            problems_passed: settled(passed),
            highest_level: settled(level),
            top_level: level.map(|level| level.possible),
            headline,
            headline_score: settled_score(headline_range),
            headline_range,
            headline_possible,
            total_moves: sum(trials, |scores| scores.moves),
            total_rule_violations,
            total_slips: sum(trials, |scores| scores.slips),
            total_time: total_time(trials),
            violations_per_problem: mean(total_rule_violations as f64, given),
            excess_moves_solved_mean: mean_excess_moves(trials),
            first_move_median: median(trials, |trial| trial.scores.first_move_time),
            rules_understood: rules_understood(trials),
            practice_passed: session.practice_passed(),
            thinking_median: median(trials, |trial| trial.baseline?.thinking_time),
            reactions: ReactionScores::new(reactions),
            process: ProcessScores::new(counted(trials).flat_map(|trial| &trial.attempts)),
        }
    }
}

fn scored_entries(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(|entry| entry.is_scored())
}

/// The trials that count in the score. `count`, `sum` and `median` look only at these.
fn counted(trials: &[ScoredTrial]) -> impl Iterator<Item = &ScoredTrial> + Clone {
    trials.iter().filter(|trial| trial.counts_in_score)
}

fn count(trials: &[ScoredTrial], is_wanted: fn(&ScoredTrial) -> bool) -> u64 {
    counted(trials).filter(|trial| is_wanted(trial)).count() as u64
}

fn sum(trials: &[ScoredTrial], score: fn(&TrialScores) -> u64) -> u64 {
    counted(trials).map(|trial| score(&trial.scores)).sum()
}

fn median(trials: &[ScoredTrial], time: fn(&ScoredTrial) -> Option<Micros>) -> Option<Micros> {
    Micros::median(counted(trials).filter_map(time).collect())
}

fn mean(sum: f64, count: u64) -> Option<f64> {
    if count == 0 {
        return None;
    }
    Some(sum / count as f64)
}

fn sum_of_efficiencies(trials: &[ScoredTrial]) -> f64 {
    // `Iterator::sum` would give −0.0 for someone who solved nothing.
    let mut sum = 0.0;
    for trial in counted(trials) {
        sum += trial.scores.efficiency().unwrap_or(0.0);
    }
    sum
}

fn efficiency_range(trials: &[ScoredTrial], planned: u64, undecided: u64) -> Option<ScoreRange> {
    let sum = sum_of_efficiencies(trials);
    Some(ScoreRange {
        min: mean(100.0 * sum, planned)?,
        max: mean(100.0 * (sum + undecided as f64), planned)?,
    })
}

/// Otherwise passing a problem is only solving it.
fn has_passes(session: &Session) -> bool {
    let plan = session.plan();
    let mut problems = scored_entries(&plan.entries);
    plan.headline == Headline::Passed
        || problems.any(|entry| entry.has_criterion() || entry.level.is_some())
}

fn total_time(trials: &[ScoredTrial]) -> Option<Micros> {
    let ended = counted(trials).filter(|trial| trial.end_reason.is_some());
    ended.map(|trial| trial.scores.total_time).sum()
}

fn mean_excess_moves(trials: &[ScoredTrial]) -> Option<f64> {
    let mut sum = 0;
    let mut count = 0;
    for excess in counted(trials).filter_map(|trial| trial.scores.in_moves.excess) {
        sum += excess;
        count += 1;
    }
    mean(sum as f64, count)
}

fn rules_understood(trials: &[ScoredTrial]) -> Option<bool> {
    let mut checks = trials
        .iter()
        .filter(|trial| trial.entry.options.kind == EntryKind::Check && trial.has_result())
        .peekable();
    checks.peek()?;
    Some(checks.all(|check| check.trials_to_criterion.is_some()))
}
