//! A whole study at a glance: where everyone stands, and what the data look like so far.

mod learning;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use learning::{TRIAL_MEASURES, TrialMeasure};
pub(crate) use summary::Sample;

use crate::error::Result;
use crate::research::study::{
    Occasion, Participant, SessionInfo, Standing, Study, StudyId, VisitState, counting_session,
};
use crate::store::Store;
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::Solvers;
use hanoi_core::scoring::{ScoredSession, SessionScores};
use hanoi_core::session::{Action, Status};
use learning::TrialPoint;

pub(crate) struct Member {
    pub(crate) participant: Participant,
    /// The study allocates at random, and has not yet done so for them.
    pub(crate) awaits_group: bool,
    /// Earliest first.
    pub(crate) sessions: Vec<Occasion>,
    /// One for each visit of the design.
    pub(crate) schedule: Vec<VisitState>,
    /// By visit: the session that counts, if it is complete.
    results: Vec<(String, SessionScores, Vec<TrialPoint>)>,
}

pub(crate) struct Cohort {
    pub(crate) study: Study,
    /// The design's, and then any others that were given.
    pub(crate) visits: Vec<String>,
    pub(crate) members: Vec<Member>,
}

fn shortfall(scored: &ScoredSession) -> Option<String> {
    let reason = |action| {
        scored
            .remarks
            .iter()
            .rfind(|remark| remark.action == action)
            .map(|remark| &remark.text)
    };
    Some(
        match (
            scored.status,
            reason(Action::Abort),
            reason(Action::Skip).or(reason(Action::Repeat)),
        ) {
            _ if scored.scores.complete => return None,
            (Status::Running, ..) => "It has not ended".into(),
            (Status::Interrupted, ..) => "The program or the computer stopped".into(),
            (_, Some(why), _) => format!("Ended by the examiner: {why}"),
            (_, _, Some(why)) => format!("A problem was skipped or started again: {why}"),
            _ => "A problem has no result".into(),
        },
    )
}

impl Cohort {
    pub(crate) fn load(store: &Store, study: StudyId, progress: &Progress) -> Result<Self> {
        store.snapshot(|| {
            let study = store.study_by_id(study)?;
            let mut visits: Vec<String> = study
                .design
                .visits
                .iter()
                .map(|visit| visit.name.clone())
                .collect();
            let others: Vec<String> = store
                .visits(Some(study.id), true, false)?
                .into_iter()
                .filter(|name| !visits.contains(name))
                .collect();
            visits.extend(others);
            let (mut members, mut solvers) = (Vec::new(), Solvers::default());
            store.for_each_participant(Some(study.id), |participant| {
                members.push(Member::load(store, &study, participant, &mut solvers)?);
                Ok(progress.advance(0)?)
            })?;
            Ok(Self {
                study,
                visits,
                members,
            })
        })
    }
}

impl Member {
    pub(crate) fn load(
        store: &Store,
        study: &Study,
        participant: Participant,
        solvers: &mut Solvers,
    ) -> Result<Self> {
        // A damaged log spoils only its own cell.
        let scored: Vec<(SessionInfo, Option<ScoredSession>)> = store
            .sessions_of(participant.id)?
            .into_iter()
            .map(|info| (info.clone(), store.score(&info, solvers).ok()))
            .collect();
        let occasion = |(info, scored): &(SessionInfo, Option<ScoredSession>)| Occasion {
            info: info.clone(),
            shortfall: scored
                .as_ref()
                .map_or(Some("Its log is damaged".into()), shortfall),
        };
        let sessions: Vec<Occasion> = scored.iter().map(occasion).collect();
        let result = |(place, (info, scored)): (usize, (SessionInfo, Option<ScoredSession>))| {
            let counts = counting_session(sessions.iter().map(Occasion::for_choosing), &info.visit)
                == Some(place);
            let scored = scored.filter(|scored| {
                counts && scored.scores.complete && info.standing == Standing::Included
            })?;
            Some((
                info.visit,
                scored.scores,
                scored.trials.iter().filter_map(TrialPoint::of).collect(),
            ))
        };
        Ok(Self {
            results: scored.into_iter().enumerate().filter_map(result).collect(),
            awaits_group: store.awaits_group(study, &participant)?,
            schedule: study
                .design
                .schedule(&sessions, &store.answers(participant.id)?),
            participant,
            sessions,
        })
    }

    fn result(&self, visit: &str) -> Option<(&SessionScores, &[TrialPoint])> {
        self.results
            .iter()
            .find(|(own, ..)| own == visit)
            .map(|(_, scores, trials)| (scores, &trials[..]))
    }
}
