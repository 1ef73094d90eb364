//! A whole session with its scores, as reports and exports need it.

use super::baseline::{self, BaselineComparison};
use super::process;
use super::reactions::{self, ScoredReaction};
use super::{
    InputMethod, ScoredAttempt, ScoringError, SessionScores, TrialScores, last_drop, score_attempts,
};
use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::{Accommodations, Entry, LookVersion, Plan, Points};
use crate::puzzle::{Decisions, SolverCache, Task};
use crate::session::{
    DeliveryRecord, DisplaySize, EndReason, ExaminerNote, Session, Status, TeachingCounts, Trial,
};

/// The fields that it shares with `Session` and `Plan` are described there.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredSession {
    pub status: Status,
    pub task: Task,
    pub passes_per_level: Option<u32>,
    pub display: Option<DisplaySize>,
    pub delivery: DeliveryRecord,
    pub input_method: Option<InputMethod>,
    pub examiner_notes: Vec<ExaminerNote>,
    pub resumed_at: Vec<String>,
    pub skipped_unseen: u32,
    pub marker_failures: Vec<String>,
    pub recordings_missed: u32,
    /// Some of its times are those of the examiner's keys, since a wooden tower was used.
    pub is_examiner_timed: bool,
    pub accommodations: Accommodations,
    pub translation: String,
    /// It is missing if the participant did not use this program's screen.
    pub screens: Option<Screens>,
    /// With pauses, but without any gap between an interruption and its resumption.
    pub duration: Option<Micros>,
    /// One for each planned problem that is known, the easiest first.
    pub difficulties: Vec<Difficulty>,
    pub reactions: Vec<ScoredReaction>,
    pub trials: Vec<ScoredTrial>,
    pub scores: SessionScores,
}

/// What parallel forms keep alike, and what results are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty {
    pub piece_count: u8,
    /// The fewest moves, or the least cost.
    pub optimum: u64,
}

impl Difficulty {
    pub fn of(entry: &Entry) -> Self {
        Self {
            piece_count: entry.problem.piece_count(),
            optimum: entry.optimum,
        }
    }

    /// One for each scored problem, the easiest first.
    pub fn of_plan(plan: &Plan) -> Vec<Self> {
        let scored = plan.entries.iter().filter(|entry| entry.is_scored());
        let mut difficulties: Vec<Self> = scored.map(Self::of).collect();
        difficulties.sort();
        difficulties
    }
}

/// How the participant's screens looked, and what they taught.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screens {
    pub look_version: LookVersion,
    pub has_teaching: bool,
    pub has_rule_reminder: bool,
    pub teaching_counts: TeachingCounts,
}

impl Screens {
    fn of(session: &Session) -> Option<Self> {
        let plan = session.plan();
        if session.is_imported || plan.has_wooden_tower {
            return None;
        }
        Some(Self {
            look_version: plan.look_version,
            has_teaching: plan.has_teaching,
            has_rule_reminder: plan.has_rule_reminder,
            teaching_counts: session.teaching_counts,
        })
    }
}

/// The fields that it shares with `Trial` are described there. An imported trial lacks those that
/// only this program can observe.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredTrial {
    /// Counts the session's presentations from 1.
    pub number: u64,
    pub entry: Entry,
    /// As `Plan::number_in_kind` gives it, so that the first scored problem is number 1.
    pub number_in_kind: usize,
    pub exposure: u32,
    pub try_number: Option<u32>,
    /// It is the first presentation of a scored problem.
    pub counts_in_score: bool,
    /// It is a try at a scored problem's criterion, so that `problems_passed` depends on it.
    pub is_counted_try: bool,
    /// Whether its problem was passed, if that is decided. It is the same for each of its trials.
    pub is_problem_passed: Option<bool>,
    /// This is missing only while the trial runs.
    pub end_reason: Option<EndReason>,
    pub onset: Option<Micros>,
    pub paused: Option<Micros>,
    pub went_on_after_pause: bool,
    pub was_continued: Option<bool>,
    pub longest_frame: Option<Micros>,
    pub slept: Option<Micros>,
    pub focus_losses: Option<u32>,
    pub points: Option<u64>,
    pub trials_to_criterion: Option<u32>,
    pub ignored_presses: Option<u32>,
    pub input_method: Option<InputMethod>,
    pub baseline: Option<BaselineComparison>,
    pub attempts: Vec<ScoredAttempt>,
    pub scores: TrialScores,
}

impl ScoredSession {
    /// The trials that count in the scores.
    pub fn counted_trials(&self) -> impl Iterator<Item = &ScoredTrial> + Clone {
        self.trials.iter().filter(|trial| trial.counts_in_score)
    }

    /// Whether some scored problem could be tried more than once to meet its criterion.
    pub fn has_counted_tries(&self) -> bool {
        self.trials.iter().any(|trial| trial.is_counted_try)
    }

    pub fn from_session(
        session: &Session,
        solvers: &mut SolverCache,
    ) -> Result<Self, ScoringError> {
        let plan = session.plan();
        let mut trials = score_trials(session, solvers)?;
        baseline::compare_with_baselines(session, &mut trials);
        let reactions = reactions::score_reactions(session);
        let scores = SessionScores::new(session, &trials, &reactions);
        let has_wooden_trial = trials.iter().any(|trial| plan.is_wooden(&trial.entry));
        Ok(Self {
            status: session.status(),
            task: plan.task(),
            passes_per_level: plan.passes_per_level,
            display: session.display(),
            delivery: session.delivery.clone(),
            input_method: InputMethod::of_session(plan, &trials),
            examiner_notes: session.examiner_notes.clone(),
            resumed_at: session.resumed_at.clone(),
            skipped_unseen: session.skipped_unseen,
            marker_failures: session.marker_failures.clone(),
            recordings_missed: session.recordings_missed,
            is_examiner_timed: plan.has_wooden_tower || has_wooden_trial,
            accommodations: plan.accommodations,
            translation: plan.translation.clone(),
            screens: Screens::of(session),
            duration: (!session.is_imported).then_some(session.latest_event_time()),
            difficulties: Difficulty::of_plan(plan),
            reactions,
            trials,
            scores,
        })
    }
}

fn score_trials(
    session: &Session,
    solvers: &mut SolverCache,
) -> Result<Vec<ScoredTrial>, ScoringError> {
    let mut scored = Vec::with_capacity(session.trials().len());
    for (trial, trial_number) in session.trials().iter().zip(1..) {
        let problem = &session.entry_of(trial).problem;
        let decisions = solvers
            .decisions_for(problem)
            .map_err(|cause| ScoringError::NoSolver {
                trial_number,
                cause,
            })?;
        scored.push(ScoredTrial::new(session, trial, trial_number, decisions));
    }
    Ok(scored)
}

impl ScoredTrial {
    fn new(session: &Session, trial: &Trial, number: u64, mut decisions: Decisions<'_>) -> Self {
        let entry = session.entry_of(trial);
        let mut attempts = score_attempts(&entry.problem, decisions.solver(), &trial.attempts);
        process::add_decisions(&mut decisions, &mut attempts);
        let was_observed = !trial.is_imported;
        let stated = trial.stated.unwrap_or_default();
        let total_time = if was_observed {
            trial.total_time()
        } else {
            stated.total_us.or(last_drop(&attempts))
        };
        let scores = TrialScores::new(&entry.problem, decisions.solver(), &attempts, total_time);

        let counts_in_score = entry.is_scored() && trial.exposure == 1;
        let has_result = trial.end_reason().is_some_and(EndReason::is_result);
        let points = match &entry.points {
            Some(points) if has_result => points_of_trial(session, trial, points, &scores),
            _ => stated.points,
        };
        let is_try = trial.try_number.is_some() || trial.is_imported;
        Self {
            number,
            entry: entry.clone(),
            number_in_kind: session.plan().number_in_kind(trial.entry),
            exposure: trial.exposure,
            try_number: trial.try_number,
            counts_in_score,
            is_counted_try: is_try && entry.is_scored() && entry.has_criterion(),
            is_problem_passed: session.is_passed(trial.entry).filter(|_| entry.is_scored()),
            end_reason: trial.end_reason(),
            onset: was_observed.then_some(trial.onset),
            paused: was_observed.then_some(trial.paused),
            went_on_after_pause: trial.went_on_after_pause,
            was_continued: was_observed
                .then_some(trial.was_continued)
                .or(stated.was_continued),
            longest_frame: trial.longest_frame,
            slept: was_observed.then_some(trial.slept),
            focus_losses: trial.focus_losses,
            points,
            trials_to_criterion: session.tries_to_criterion(trial.entry),
            ignored_presses: was_observed.then_some(trial.ignored_presses),
            input_method: InputMethod::of_trial(session.plan(), entry, &attempts),
            baseline: None,
            attempts,
            scores,
        }
    }

    /// Whether it is a counted try after the problem's first.
    pub fn is_later_try(&self) -> bool {
        self.is_counted_try && !self.counts_in_score
    }

    /// Whether any session score depends on it.
    pub fn is_in_a_score(&self) -> bool {
        self.counts_in_score || self.is_counted_try
    }

    /// Whether it was solved or failed, and so not skipped, aborted, interrupted or still running.
    pub fn has_result(&self) -> bool {
        self.end_reason.is_some_and(EndReason::is_result)
    }
}

/// None for a trial that could not have earned any.
fn points_of_trial(
    session: &Session,
    trial: &Trial,
    points: &Points,
    scores: &TrialScores,
) -> Option<u64> {
    if points.by_try.is_empty() {
        return (trial.exposure == 1).then(|| points_earned(points.for_solving, points, scores));
    }
    let try_number = trial.try_number?;
    session.first_result(trial.entry)?;
    let has_passed = session.tries_to_criterion(trial.entry) == Some(try_number);
    Some(match points.by_try.get(try_number as usize - 1) {
        Some(&for_try) if has_passed => points_earned(for_try, points, scores),
        _ => 0,
    })
}

fn points_earned(for_solving: u32, points: &Points, scores: &TrialScores) -> u64 {
    if !scores.solved {
        return 0;
    }
    let mut earned = u64::from(for_solving);
    if scores.solved_optimally {
        earned += u64::from(points.optimal_bonus);
    }
    if let Some(total_time) = scores.total_time
        && total_time <= points.speed_bonus_within_us
    {
        earned += u64::from(points.speed_bonus);
    }
    earned
}
