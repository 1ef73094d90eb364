//! All that a study's pages need of one session's log. It depends on nothing but the log.

use chrono::{DateTime, FixedOffset, TimeDelta};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::scoring::{ScoredSession, ScoringError, score_problems};
use hanoi_core::session::{ExaminerAction, Session, Status};
use serde::{Deserialize, Serialize};

use super::visit_result::SessionResult;
use crate::research::study::SessionInfo;

#[derive(Serialize, Deserialize)]
pub(crate) struct SessionSummary {
    pub(super) completion: Completion,
    duration: Option<Micros>,
    last_resumed_at: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Completion {
    Complete(Box<SessionResult>),
    Running,
    Incomplete { reason: String },
}

impl SessionSummary {
    pub(crate) fn of(session: &Session, solvers: &mut SolverCache) -> Result<Self, ScoringError> {
        let mut scored = ScoredSession::from_session(session, solvers)?;
        Ok(Self {
            duration: scored.duration,
            last_resumed_at: scored.resumed_at.pop(),
            completion: if scored.scores.complete {
                let problems = score_problems(session, &scored.trials);
                Completion::Complete(Box::new(SessionResult::new(scored, &problems)))
            } else if scored.status == Status::Running {
                Completion::Running
            } else {
                let reason = why_incomplete(&scored);
                Completion::Incomplete { reason }
            },
        })
    }

    /// The log's clock stops at an interruption, so the end of a resumed session can come too early.
    pub(super) fn ended_at(&self, info: &SessionInfo) -> Option<DateTime<FixedOffset>> {
        let duration = TimeDelta::microseconds(self.duration.unwrap_or_default().0);
        let by_log = info.given_at()?.checked_add_signed(duration);
        let last_resumed_at = self
            .last_resumed_at
            .as_ref()
            .and_then(|time| time.parse().ok());
        by_log.max(last_resumed_at)
    }
}

fn why_incomplete(scored: &ScoredSession) -> String {
    if scored.status == Status::Unknown {
        return "Only its moves were imported".into();
    }
    if scored.status == Status::Interrupted {
        return "It was interrupted, and has not been finished".into();
    }
    if let Some(reason) = last_reason_for(scored, ExaminerAction::Abort) {
        return format!("Ended by the examiner: {reason}");
    }
    let skip_reason = last_reason_for(scored, ExaminerAction::Skip);
    let repeat_reason = last_reason_for(scored, ExaminerAction::Repeat);
    match skip_reason.or(repeat_reason) {
        Some(reason) => format!("A problem was skipped or started again: {reason}"),
        None => "A problem has no result".into(),
    }
}

/// The reason that the examiner gave when they last took this action.
fn last_reason_for(scored: &ScoredSession, action: ExaminerAction) -> Option<&str> {
    let remark = scored
        .examiner_notes
        .iter()
        .rfind(|remark| remark.action == action)?;
    Some(remark.text())
}
