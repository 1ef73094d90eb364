//! One participant's progress through a study, and their results at each visit.

use chrono::NaiveDate;

use super::summary::{Completion, SessionSummary};
use super::visit_result::VisitResult;
use crate::research::assessment::Measure;
use crate::research::study::{
    Age, Answers, Design, Participant, SessionInfo, VisitSession, VisitState,
    index_of_counted_session,
};

pub(crate) struct Member {
    pub(crate) participant: Participant,
    pub(crate) answers: Answers,
    /// They have a group, even if a blind hides it.
    pub(super) has_group: bool,
    /// The study allocates at random, and has not yet done so for this participant.
    pub(crate) is_awaiting_group: bool,
    /// All their sessions, earliest first.
    pub(crate) sessions: Vec<VisitSession>,
    /// One state for each visit of the design.
    pub(crate) schedule: Vec<VisitState>,
    /// Included sessions whose logs cannot be read.
    pub(crate) damaged_count: usize,
    /// The earliest first.
    pub(super) results: Vec<VisitResult>,
}

/// A session as it comes from the database.
pub(crate) struct LoadedSession {
    pub(crate) info: SessionInfo,
    /// It is `None` if the session's log is damaged.
    pub(crate) summary: Option<SessionSummary>,
}

impl Member {
    /// `loaded` holds the participant's sessions, earliest first.
    pub(crate) fn new(
        design: &Design,
        participant: Participant,
        loaded: Vec<LoadedSession>,
        answers: Answers,
        has_group: bool,
    ) -> Self {
        let sessions: Vec<VisitSession> = loaded.iter().map(LoadedSession::completion).collect();
        let unreadable = loaded.iter().filter(|session| session.summary.is_none());
        let damaged_count = unreadable
            .filter(|session| session.info.is_included())
            .count();
        let mut results = Vec::new();
        for (index, session) in loaded.into_iter().enumerate() {
            let candidates = sessions.iter().map(VisitSession::as_candidate);
            if index_of_counted_session(candidates, &session.info.visit) == Some(index)
                && let Some(result) = session.into_result()
            {
                results.push(result);
            }
        }
        Self {
            is_awaiting_group: design.awaits_group(&participant, has_group),
            schedule: design.schedule(participant.group.as_deref(), &sessions, &answers),
            participant,
            answers,
            has_group,
            damaged_count,
            sessions,
            results,
        }
    }

    /// The index of the design's visit to give next. Someone who has withdrawn has none.
    pub(crate) fn next_visit(&self) -> Option<usize> {
        if self.answers.withdrawal().is_some() {
            return None;
        }
        VisitState::next_to_give(&self.schedule)
    }

    /// A visit's score, in the unit in which it is shown.
    pub(crate) fn score(&self, measure: &Measure, visit: &str) -> Option<f64> {
        self.result(visit)?.score(measure)
    }

    /// The score at the second visit, less that at the first.
    pub(crate) fn change(&self, measure: &Measure, [from, to]: [&str; 2]) -> Option<f64> {
        Some(self.score(measure, to)? - self.score(measure, from)?)
    }

    /// Whether both visits had one protocol, or parallel forms.
    pub(crate) fn has_same_test_at(&self, visits: [&str; 2]) -> bool {
        let [one, other] = visits.map(|visit| Some(self.result(visit)?.test_key));
        one.is_some() && one == other
    }

    /// At their first session or, if they have none, as it was stated.
    pub(super) fn age_years(&self, today: NaiveDate) -> Option<u8> {
        match (self.sessions.first(), self.participant.details.age?) {
            (Some(first), _) => first.info.nearest_age_years(),
            (None, Age::Stated { years, .. }) => Some(years),
            (None, born) => born.years_on(today),
        }
    }

    pub(super) fn result(&self, visit: &str) -> Option<&VisitResult> {
        self.results.iter().find(|result| result.visit == visit)
    }

    pub(super) fn has_results(&self) -> bool {
        !self.results.is_empty()
    }
}

impl LoadedSession {
    fn completion(&self) -> VisitSession {
        let summary = self.summary.as_ref();
        let completion = summary.map(|summary| &summary.completion);
        let reason = match completion {
            None => Some("Its log is damaged".into()),
            Some(Completion::Complete(_)) => None,
            Some(Completion::Running) => Some("It has not ended".into()),
            Some(Completion::Incomplete { reason }) => Some(reason.clone()),
        };
        VisitSession {
            info: self.info.clone(),
            incomplete_reason: reason,
            is_running: matches!(completion, Some(Completion::Running)),
            ended_at: summary.and_then(|summary| summary.ended_at(&self.info)),
        }
    }

    fn into_result(self) -> Option<VisitResult> {
        match self.summary?.completion {
            Completion::Complete(result) if self.info.is_included() => {
                Some(VisitResult::new(self.info, *result))
            }
            _ => None,
        }
    }
}
