//! The scores of a session. Someone who does worse never gets a better headline.

use super::motor::{self, Baseline, ReactionScores, ScoredReaction};
use super::{ScoredAttempt, TrialScores, score_attempts};
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;
use crate::protocol::{Accommodations, Entry, EntryKind, Points};
use crate::puzzle::Solvers;
use crate::session::{Device, Display, EndReason, Remark, Session, Status, Trial};

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredTrial {
    /// Counts presentations within the session, from 1.
    pub number: u64,
    pub entry: Entry,
    pub exposure: u32,
    pub counts_in_score: bool,
    /// Missing only while the trial runs.
    pub end_reason: Option<EndReason>,
    /// From the session's start.
    pub onset: Option<Micros>,
    pub paused: Option<Micros>,
    pub longest_frame: Option<Micros>,
    pub slept: Option<Micros>,
    pub focus_losses: Option<u32>,
    pub points: Option<u64>,
    pub trials_to_criterion: Option<u32>,
    pub ignored_presses: Option<u32>,
    pub input_method: Option<InputMethod>,
    pub baseline: Option<Baseline>,
    pub attempts: Vec<ScoredAttempt>,
    pub scores: TrialScores,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SessionScores {
    pub problems_planned: u64,
    pub problems_given: u64,
    /// Solved or failed, and so not skipped, aborted or interrupted.
    pub problems_with_result: u64,
    pub complete: bool,
    pub problems_solved: u64,
    pub problems_solved_optimally: u64,
    pub efficiency_score: Option<f64>,
    pub points: Option<u64>,
    pub points_possible: Option<u64>,
    pub total_moves: u64,
    pub total_rule_violations: u64,
    pub total_slips: u64,
    /// Empty where a trial was imported without times.
    pub total_time: Option<Micros>,
    pub violations_per_problem: Option<f64>,
    pub excess_moves_solved_mean: Option<f64>,
    pub first_move_median: Option<Micros>,
    pub rules_understood: Option<bool>,
    pub thinking_median: Option<Micros>,
    pub reactions: Option<ReactionScores>,
}

named_enum! {
    InputMethod {
        Mouse = "mouse",
        Touch = "touch",
        Keyboard = "keyboard",
        Wooden = "wooden",
        Mixed = "mixed",
        Simulated = "simulated",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredSession {
    pub status: Status,
    pub display: Option<Display>,
    pub input_method: Option<InputMethod>,
    pub remarks: Vec<Remark>,
    pub resumed_at: Vec<String>,
    pub skipped_unseen: u32,
    pub marker_failures: Vec<String>,
    pub recordings_missed: u32,
    pub is_examiner_timed: bool,
    pub accommodations: Accommodations,
    pub translation: String,
    pub reactions: Vec<ScoredReaction>,
    pub trials: Vec<ScoredTrial>,
    pub scores: SessionScores,
}

impl ScoredSession {
    pub fn new(session: &Session, solvers: &mut Solvers) -> Result<Self, String> {
        let numbered = session.trials().iter().zip(1..);
        let trials = numbered.map(|(trial, number)| score_trial(session, trial, number, solvers));
        let (mut trials, reactions, plan) = (
            trials.collect::<Result<Vec<_>, _>>()?,
            motor::score_reactions(session),
            session.plan(),
        );
        motor::pair_baselines(&mut trials);
        Ok(Self {
            status: session.status(),
            display: session.display(),
            input_method: if plan.wooden {
                Some(InputMethod::Wooden)
            } else {
                main_input_method(&trials)
            },
            remarks: session.remarks.clone(),
            resumed_at: session.resumed_at.clone(),
            skipped_unseen: session.skipped_unseen,
            marker_failures: session.marker_failures.clone(),
            recordings_missed: session.recordings_missed,
            is_examiner_timed: plan.wooden
                || trials.iter().any(|trial| plan.is_wooden(&trial.entry)),
            accommodations: plan.accommodations,
            translation: plan.translation.clone(),
            scores: session_scores(session, &trials, &reactions),
            reactions,
            trials,
        })
    }
}

fn score_trial(
    session: &Session,
    trial: &Trial,
    number: u64,
    solvers: &mut Solvers,
) -> Result<ScoredTrial, String> {
    let entry = session.entry_of(trial);
    let solver = solvers.get(&entry.problem)?;
    let attempts = score_attempts(&entry.problem, &solver, &trial.attempts);
    let (end_reason, total) = trial.end.unzip();
    let total = if trial.is_imported {
        super::last_drop(&attempts)
    } else {
        total
    };
    let scores = TrialScores::new(&entry.problem, &solver, &attempts, total);
    let counts_in_score = entry.is_scored() && trial.exposure == 1;
    let earns = counts_in_score && end_reason.is_some_and(EndReason::is_result);
    Ok(ScoredTrial {
        number,
        entry: entry.clone(),
        exposure: trial.exposure,
        counts_in_score,
        end_reason,
        onset: (!trial.is_imported).then_some(trial.onset),
        paused: (!trial.is_imported).then_some(trial.paused),
        longest_frame: trial.longest_frame,
        slept: Some(trial.slept).filter(|_| !trial.is_imported),
        focus_losses: trial.focus_losses,
        points: entry
            .points
            .filter(|_| earns)
            .map(|points| points_earned(points, &scores)),
        trials_to_criterion: session.tries_to_criterion(trial.entry),
        ignored_presses: (!trial.is_imported).then_some(trial.ignored_presses),
        input_method: if session.plan().is_wooden(entry) {
            Some(InputMethod::Wooden)
        } else {
            input_method(attempts.iter())
        },
        baseline: None,
        attempts,
        scores,
    })
}

/// Practice is looked at only if there is nothing else.
fn main_input_method(trials: &[ScoredTrial]) -> Option<InputMethod> {
    [false, true].into_iter().find_map(|practice| {
        input_method(
            trials
                .iter()
                .filter(|trial| trial.entry.practice == practice)
                .flat_map(|trial| &trial.attempts),
        )
    })
}

/// The device of at least nine in ten attempts.
fn input_method<'a>(attempts: impl Iterator<Item = &'a ScoredAttempt>) -> Option<InputMethod> {
    let used: Vec<Device> = attempts
        .filter_map(|attempt| Some(attempt.made.input?.device))
        .collect();
    let main = Device::ALL
        .iter()
        .find(|&main| 10 * used.iter().filter(|&device| device == main).count() >= 9 * used.len());
    (!used.is_empty()).then(|| match main {
        Some(Device::Examiner) => InputMethod::Wooden,
        main => main
            .and_then(|device| InputMethod::from_name(device.name()))
            .unwrap_or(InputMethod::Mixed),
    })
}

fn points_earned(points: Points, scores: &TrialScores) -> u64 {
    let in_time = scores
        .total
        .is_some_and(|total| total <= points.speed_bonus_within_us);
    let awards = [
        (true, points.for_solving),
        (scores.solved_optimally, points.optimal_bonus),
        (in_time, points.speed_bonus),
    ];
    awards
        .into_iter()
        .filter(|&(earned, _)| earned && scores.solved)
        .map(|(_, award)| u64::from(award))
        .sum()
}

fn session_scores(
    session: &Session,
    trials: &[ScoredTrial],
    reactions: &[ScoredReaction],
) -> SessionScores {
    let counted = || trials.iter().filter(|trial| trial.counts_in_score);
    let scores = || counted().map(|trial| &trial.scores);
    let planned = || {
        session
            .plan()
            .entries
            .iter()
            .filter(|entry| entry.is_scored())
    };
    let mean = |sum: f64, count: usize| (count > 0).then(|| sum / count as f64);

    let with_result = counted()
        .filter(|trial| trial.end_reason.is_some_and(EndReason::is_result))
        .count();
    let discontinued = session
        .discontinued_entries()
        .iter()
        .filter(|entry| entry.is_scored())
        .count();
    let complete = with_result + discontinued == planned().count();
    let awards_points = complete && planned().any(|entry| entry.points.is_some());
    let total_rule_violations = scores().map(|scores| scores.rule_violations).sum();
    let excesses = || scores().filter_map(|scores| scores.in_moves.excess);
    let checks = trials.iter().filter(|trial| {
        trial.entry.manner.kind == EntryKind::Check
            && trial.end_reason.is_some_and(EndReason::is_result)
    });
    // Folded from 0.0, since an empty sum of floats is −0.0.
    let efficiencies = scores()
        .filter_map(TrialScores::efficiency)
        .fold(0.0, |sum, one| sum + one);
    SessionScores {
        problems_planned: planned().count() as u64,
        problems_given: counted().count() as u64,
        problems_with_result: with_result as u64,
        complete,
        problems_solved: scores().filter(|scores| scores.solved).count() as u64,
        problems_solved_optimally: scores().filter(|scores| scores.solved_optimally).count() as u64,
        efficiency_score: mean(100.0 * efficiencies, planned().count()).filter(|_| complete),
        points: awards_points.then(|| counted().filter_map(|trial| trial.points).sum()),
        points_possible: awards_points.then(|| {
            planned()
                .filter_map(|entry| entry.points)
                .map(Points::possible)
                .sum()
        }),
        total_moves: scores().map(|scores| scores.moves).sum(),
        total_rule_violations,
        total_slips: scores().map(|scores| scores.slips).sum(),
        total_time: counted()
            .filter(|trial| trial.end_reason.is_some())
            .map(|trial| trial.scores.total)
            .sum(),
        violations_per_problem: mean(total_rule_violations as f64, counted().count()),
        excess_moves_solved_mean: mean(excesses().sum::<u64>() as f64, excesses().count()),
        first_move_median: Micros::median(
            scores().filter_map(|scores| scores.first_move).collect(),
        ),
        rules_understood: checks
            .map(|check| check.trials_to_criterion.is_some())
            .min(),
        thinking_median: Micros::median(
            counted()
                .filter_map(|trial| trial.baseline?.thinking)
                .collect(),
        ),
        reactions: ReactionScores::of(reactions),
    }
}
