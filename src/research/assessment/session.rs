//! A session together with its scores.

use hanoi_core::scoring::ScoredSession;
use hanoi_core::session::DeviceKind;

use super::Measure;
use crate::research::study::SessionInfo;

const SECONDS_PER_DAY: f64 = 86_400.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SessionWithScores {
    pub(crate) info: SessionInfo,
    pub(crate) scored: ScoredSession,
}

impl SessionWithScores {
    /// Whether other sessions may be measured against it: it is complete, included and dated.
    pub(crate) fn is_comparable(&self) -> bool {
        self.is_complete() && self.info.is_included() && self.info.given_at().is_some()
    }

    pub(super) fn is_complete(&self) -> bool {
        let scores = &self.scored.scores;
        // The later tries at a problem may have been cut short.
        scores.complete && (scores.headline_score.is_some() || scores.headline_range.is_none())
    }

    pub(crate) fn headline(&self) -> &'static Measure {
        Measure::of_headline(self.scored.scores.headline)
    }

    /// Whether it gave the participant practice, even if it was not completed.
    pub(super) fn has_given_problems(&self) -> bool {
        self.scored.scores.problems_given > 0
    }

    /// A score, in the export's unit.
    pub(crate) fn score(&self, measure: &Measure) -> Option<f64> {
        (measure.value)(&self.scored.scores)
    }

    /// The highest score that was possible, if the measure has one.
    pub(crate) fn max_score(&self, measure: &Measure) -> Option<f64> {
        (measure.max_value)(&self.scored.scores)
    }

    pub(super) fn education_years(&self) -> Option<u8> {
        self.info.participant.details.education_years
    }

    /// The time since an earlier session, to the nearest day.
    pub(super) fn days_after(&self, earlier: &Self) -> f64 {
        let interval = self.info.started_at - earlier.info.started_at;
        (interval.as_seconds_f64() / SECONDS_PER_DAY).round()
    }

    pub(super) fn has_same_protocol_and_input(&self, other: &Self) -> bool {
        self.info.protocol_sha256 == other.info.protocol_sha256
            && self.scored.input_method == other.scored.input_method
            && self.device() == other.device()
    }

    pub(super) fn device(&self) -> DeviceKind {
        self.scored.delivery.device()
    }

    /// Whether both had one protocol, or parallel forms, whose problems match in size and moves.
    pub(crate) fn is_same_test_as(&self, other: &Self) -> bool {
        // An import may not list the problems that were never given.
        let is_known_by_name_only = self.info.import.is_some() || other.info.import.is_some();
        let has_same_length =
            self.scored.scores.problems_planned == other.scored.scores.problems_planned;
        let is_same_kind =
            self.scored.task == other.scored.task && self.headline() == other.headline();
        let has_same_name = self.info.protocol == other.info.protocol;
        self.info.protocol_sha256 == other.info.protocol_sha256
            || (is_same_kind && self.scored.difficulties == other.scored.difficulties)
            || (is_known_by_name_only && has_same_name && has_same_length)
    }
}

/// What a reference is applied to: one session, or a session and its retest.
#[derive(Clone, Copy)]
pub(super) struct JudgedSessions<'a> {
    pub(super) first: &'a SessionWithScores,
    pub(super) retest: Option<&'a SessionWithScores>,
}

impl<'a> JudgedSessions<'a> {
    pub(super) fn single(session: &'a SessionWithScores) -> Self {
        Self {
            first: session,
            retest: None,
        }
    }

    pub(super) fn pair(first: &'a SessionWithScores, retest: &'a SessionWithScores) -> Self {
        Self {
            first,
            retest: Some(retest),
        }
    }
}
