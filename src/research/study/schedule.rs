//! Where a participant stands with each visit, and which session speaks for one.

use chrono::{Days, NaiveDate};

use super::{Answers, Design, MISSED, SessionInfo, Standing};

/// What a schedule needs to know of a session.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Occasion {
    pub(crate) info: SessionInfo,
    /// Why it is not complete, if it is not.
    pub(crate) shortfall: Option<String>,
}

impl Occasion {
    pub(crate) fn for_choosing(&self) -> (&SessionInfo, bool) {
        (&self.info, self.shortfall.is_none())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum VisitState {
    /// On this day, if that is known.
    Done(Option<NaiveDate>),
    BrokenOff(String),
    Missed(String),
    /// The participant's next, on this day if the study says when.
    Due(Option<NaiveDate>),
    Later,
}

impl VisitState {
    /// The place of the visit to give next: the last one begun if it was broken off, or else the one that is due.
    pub(crate) fn next(schedule: &[Self]) -> Option<usize> {
        let last_begun = schedule
            .iter()
            .rposition(|state| matches!(state, Self::Done(_) | Self::BrokenOff(_)));
        let broken_off = last_begun.filter(|&place| matches!(schedule[place], Self::BrokenOff(_)));
        broken_off.or_else(|| {
            schedule
                .iter()
                .position(|state| matches!(state, Self::Due(_)))
        })
    }
}

/// The place of the session that counts for a visit: the examiner's choice, or else the earliest
/// complete one, or else the earliest, as the least practised. Pilot and excluded ones come last.
pub(crate) fn counting_session<'a>(
    earliest_first: impl Iterator<Item = (&'a SessionInfo, bool)>,
    visit: &str,
) -> Option<usize> {
    let of_visit = earliest_first
        .enumerate()
        .filter(|(_, (info, _))| info.visit == visit);
    let best = of_visit.min_by_key(|(_, (info, complete))| {
        (info.standing != Standing::Included, !info.chosen, !complete)
    });
    best.map(|(place, _)| place)
}

impl Design {
    /// One state for each visit. `sessions` are one participant's, earliest first.
    pub(crate) fn schedule(&self, sessions: &[Occasion], answers: &Answers) -> Vec<VisitState> {
        let included: Vec<&Occasion> = sessions
            .iter()
            .filter(|one| one.info.standing == Standing::Included)
            .collect();
        let counting = |visit: &str| {
            counting_session(included.iter().map(|one| one.for_choosing()), visit)
                .map(|place| included[place])
        };
        let last_given = self
            .visits
            .iter()
            .rposition(|visit| counting(&visit.name).is_some());
        let day_zero = self.visits.iter().find_map(|visit| {
            counting(&visit.name)?
                .info
                .given_at()?
                .date_naive()
                .checked_sub_days(Days::new(visit.day.unwrap_or(0).into()))
        });
        let mut has_due = false;
        let state = |(place, visit): (usize, &super::Visit)| match (
            counting(&visit.name),
            answers.get(&visit.name, MISSED),
        ) {
            (
                Some(Occasion {
                    info,
                    shortfall: None,
                }),
                _,
            ) => VisitState::Done(info.given_at().map(|at| at.date_naive())),
            (
                Some(Occasion {
                    shortfall: Some(why),
                    ..
                }),
                _,
            ) => VisitState::BrokenOff(why.clone()),
            (None, Some(why)) => VisitState::Missed(why.into()),
            (None, None) if Some(place) < last_given => VisitState::Missed(
                match sessions.iter().rfind(|one| one.info.visit == visit.name) {
                    Some(left_out) => {
                        format!("Its session is marked {}", left_out.info.standing.name())
                    }
                    None => "A later visit was given first".into(),
                },
            ),
            (None, None) if std::mem::replace(&mut has_due, true) => VisitState::Later,
            (None, None) => VisitState::Due(
                day_zero
                    .zip(visit.day)
                    .and_then(|(zero, day)| zero.checked_add_days(Days::new(day.into()))),
            ),
        };
        self.visits.iter().enumerate().map(state).collect()
    }
}
