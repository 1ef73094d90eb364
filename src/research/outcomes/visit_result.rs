//! What a study's analyses need of the session that counts for a visit.

use std::hash::{DefaultHasher, Hash, Hasher};

use hanoi_core::scoring::{ProblemResult, ScoredProblem, ScoredSession, SessionScores};
use serde::{Deserialize, Serialize};

use super::learning::VisitTrials;
use crate::research::assessment::Measure;
use crate::research::study::SessionInfo;

/// Only a complete, included session has one.
pub(super) struct VisitResult {
    pub(super) visit: String,
    pub(super) protocol: String,
    /// The same for sessions of one version of a protocol.
    pub(super) version_key: u64,
    /// The same for a protocol and its parallel forms.
    pub(super) test_key: u64,
    pub(super) scores: SessionScores,
    pub(super) trials: VisitTrials,
    /// In one order for everyone who had these problems, whatever order they were given in.
    pub(super) items: Vec<ItemResult>,
}

/// The part of a `VisitResult` that comes from the log.
#[derive(Serialize, Deserialize)]
pub(super) struct SessionResult {
    test_key: u64,
    scores: SessionScores,
    trials: VisitTrials,
    items: Vec<ItemResult>,
}

/// One planned problem of a complete session.
#[derive(Serialize, Deserialize)]
pub(super) struct ItemResult {
    problem_key: u64,
    /// Its place in this participant's session, from 1.
    pub(super) number: u64,
    pub(super) id: String,
    pub(super) optimum: Option<u64>,
    pub(super) is_discontinued: bool,
    is_solved: bool,
    is_solved_optimally: bool,
    is_passed: Option<bool>,
    efficiency: Option<f64>,
    points: Option<u64>,
}

impl SessionResult {
    pub(super) fn new(scored: ScoredSession, problems: &[ScoredProblem]) -> Self {
        let mut items: Vec<ItemResult> = problems.iter().map(ItemResult::of).collect();
        items.sort_by_key(|item| item.problem_key);
        let headline = scored.scores.headline;
        Self {
            test_key: key_of((scored.task.title(), headline.name(), &scored.difficulties)),
            trials: VisitTrials::of(&scored.trials, headline),
            scores: scored.scores,
            items,
        }
    }
}

impl VisitResult {
    pub(super) fn new(info: SessionInfo, result: SessionResult) -> Self {
        let problem_keys: Vec<u64> = result.items.iter().map(|item| item.problem_key).collect();
        // The hash of an imported protocol changes with the order of its problems.
        let text_hash = info.import.is_none().then_some(&info.protocol_sha256);
        Self {
            version_key: key_of((&info.protocol, text_hash, problem_keys)),
            test_key: result.test_key,
            visit: info.visit,
            protocol: info.protocol,
            trials: result.trials,
            scores: result.scores,
            items: result.items,
        }
    }

    pub(super) fn headline(&self) -> &'static Measure {
        Measure::of_headline(self.scores.headline)
    }

    /// In the unit in which it is shown.
    pub(super) fn score(&self, measure: &Measure) -> Option<f64> {
        Some(measure.in_shown_unit((measure.value)(&self.scores)?))
    }

    pub(super) fn max_score(&self, measure: &Measure) -> Option<f64> {
        (measure.max_value)(&self.scores)
    }
}

impl ItemResult {
    fn of(problem: &ScoredProblem) -> Self {
        let entry = problem.entry.as_ref();
        Self {
            problem_key: key_of(entry.map(|entry| &entry.problem)),
            number: problem.number,
            id: entry.map(|entry| entry.id.clone()).unwrap_or_default(),
            optimum: entry.map(|entry| entry.optimum),
            is_discontinued: problem.result == ProblemResult::Discontinued,
            is_solved: problem.result == ProblemResult::Solved,
            is_solved_optimally: problem.is_solved_optimally,
            is_passed: problem.is_passed,
            efficiency: problem.efficiency,
            points: problem.points,
        }
    }

    /// It is `None` for a score that is not a sum or a mean over problems.
    pub(super) fn value(&self, measure: &Measure) -> Option<f64> {
        match measure.column {
            "efficiency_score" => self.efficiency,
            "problems_solved" => Some(self.is_solved.into()),
            "problems_solved_optimally" => Some(self.is_solved_optimally.into()),
            "problems_passed" => self.is_passed.map(f64::from),
            "points" => self.points.map(|points| points as f64),
            _ => None,
        }
    }
}

pub(super) fn key_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
