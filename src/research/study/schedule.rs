//! How far a participant has got with a study's visits, and which session counts for each.

use chrono::{DateTime, Days, FixedOffset, NaiveDate};

use super::{Answers, Design, MISSED_REASON_FIELD, SessionInfo, Visit};

/// A session, and whether it was completed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VisitSession {
    pub(crate) info: SessionInfo,
    /// Why the session is not complete. It is `None` for a complete one.
    pub(crate) incomplete_reason: Option<String>,
    pub(crate) is_running: bool,
    pub(crate) ended_at: Option<DateTime<FixedOffset>>,
}

/// A session that might be the one that counts for its visit.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub(crate) info: &'a SessionInfo,
    pub(crate) is_complete: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum VisitState {
    /// It was completed on this day, if the day is known.
    Done(Option<NaiveDate>),
    /// It was begun on this day, and is still being played or waits on a device to be taken up.
    Begun(Option<NaiveDate>),
    /// It ended without being completed, for this reason.
    Incomplete(String),
    /// It was not given, for this reason.
    Missed(String),
    /// It is the participant's next visit, on this day if the study says when.
    Due(Option<NaiveDate>),
    /// It is the participant's next visit, a set time after the end of the last.
    DueAt(DateTime<FixedOffset>),
    Later,
    NotForTheirGroup,
    /// They withdrew on this day, before it was given.
    Withdrawn(NaiveDate),
}

impl VisitSession {
    pub(crate) fn as_candidate(&self) -> Candidate<'_> {
        Candidate {
            info: &self.info,
            is_complete: self.incomplete_reason.is_none(),
        }
    }

    fn date(&self) -> Option<NaiveDate> {
        Some(self.info.given_at()?.date_naive())
    }

    fn visit_state(&self) -> VisitState {
        match &self.incomplete_reason {
            None => VisitState::Done(self.date()),
            Some(_) if self.is_running => VisitState::Begun(self.date()),
            Some(reason) => VisitState::Incomplete(reason.clone()),
        }
    }
}

impl VisitState {
    /// The index of the visit to give next: the last one begun if it is incomplete, or else the
    /// one that is due.
    pub(crate) fn next_to_give(schedule: &[Self]) -> Option<usize> {
        let last_begun = schedule.iter().rposition(|state| {
            matches!(state, Self::Done(_) | Self::Begun(_) | Self::Incomplete(_))
        });
        if let Some(index) = last_begun
            && !matches!(schedule[index], Self::Done(_))
        {
            return Some(index);
        }
        schedule
            .iter()
            .position(|state| matches!(state, Self::Due(_) | Self::DueAt(_)))
    }
}

/// Finds the session that counts for a visit, among one participant's sessions.
///
/// That is the examiner's choice, or else the earliest complete session, or else the earliest.
/// Earlier sessions win because they are less practised. Pilot and excluded sessions come last.
pub(crate) fn index_of_counted_session<'a>(
    earliest_first: impl Iterator<Item = Candidate<'a>>,
    visit: &str,
) -> Option<usize> {
    let (index, _) = earliest_first
        .enumerate()
        .filter(|(_, candidate)| candidate.info.visit == visit)
        .min_by_key(|(_, candidate)| candidate.rank())?;
    Some(index)
}

/// The lowest rank wins. Fields are compared in order, and `false` is lower than `true`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_left_out: bool,
    is_not_chosen: bool,
    is_incomplete: bool,
}

impl Candidate<'_> {
    fn rank(self) -> Rank {
        Rank {
            is_left_out: !self.info.is_included(),
            is_not_chosen: !self.info.is_chosen,
            is_incomplete: !self.is_complete,
        }
    }
}

impl Design {
    /// One state for each visit. `sessions` are one participant's, earliest first.
    pub(crate) fn schedule(
        &self,
        group: Option<&str>,
        sessions: &[VisitSession],
        answers: &Answers,
    ) -> Vec<VisitState> {
        let counted: Vec<Option<&VisitSession>> = self
            .visits
            .iter()
            .map(|visit| included_session(sessions, visit))
            .collect();
        let last_given = counted.iter().rposition(Option::is_some);
        let day_zero = day_zero(&self.visits, &counted);

        let withdrawal = answers.withdrawal();

        let mut states = Vec::new();
        let mut has_due_visit = false;
        let mut previous_end = None;
        for (index, visit) in self.visits.iter().enumerate() {
            if counted[index].is_none() && !visit.is_for(group) {
                states.push(VisitState::NotForTheirGroup);
                continue;
            }
            let state = if let Some(session) = counted[index] {
                session.visit_state()
            } else if let Some(reason) = answers.get(&visit.name, MISSED_REASON_FIELD) {
                VisitState::Missed(reason.into())
            } else if last_given.is_some_and(|last| index < last) {
                VisitState::Missed(why_passed_over(visit, sessions))
            } else if let Some(withdrawal) = &withdrawal {
                VisitState::Withdrawn(withdrawal.day)
            } else if has_due_visit {
                VisitState::Later
            } else {
                has_due_visit = true;
                match due_time(visit, previous_end) {
                    Some(time) => VisitState::DueAt(time),
                    None => VisitState::Due(due_date(visit, day_zero)),
                }
            };
            states.push(state);
            previous_end = counted[index].and_then(|session| session.ended_at);
        }
        states
    }
}

/// The session that counts for a visit, unless all of its sessions are pilots or excluded.
fn included_session<'a>(sessions: &'a [VisitSession], visit: &Visit) -> Option<&'a VisitSession> {
    let candidates = sessions.iter().map(VisitSession::as_candidate);
    let session = &sessions[index_of_counted_session(candidates, &visit.name)?];
    session.info.is_included().then_some(session)
}

/// The date that visits' days are counted from, worked back from the first visit that has a date.
fn day_zero(visits: &[Visit], counted: &[Option<&VisitSession>]) -> Option<NaiveDate> {
    visits.iter().zip(counted).find_map(|(visit, &session)| {
        let days_since_zero = Days::new(visit.day.unwrap_or(0).into());
        session?.date()?.checked_sub_days(days_since_zero)
    })
}

fn due_time(
    visit: &Visit,
    previous_end: Option<DateTime<FixedOffset>>,
) -> Option<DateTime<FixedOffset>> {
    previous_end?.checked_add_signed(visit.wait()?)
}

fn due_date(visit: &Visit, day_zero: Option<NaiveDate>) -> Option<NaiveDate> {
    day_zero?.checked_add_days(Days::new(visit.day?.into()))
}

/// Why a visit has no session that counts, although a later visit has one.
fn why_passed_over(visit: &Visit, sessions: &[VisitSession]) -> String {
    match sessions
        .iter()
        .rfind(|session| session.info.visit == visit.name)
    {
        Some(left_out) => format!("Its session is marked {}", left_out.info.inclusion.name()),
        None => "A later visit was given first".into(),
    }
}
