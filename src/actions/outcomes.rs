//! Loading a study's members and their results.

#[cfg(test)]
mod tests;

use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;

use super::Database;
use crate::error::Result;
use crate::research::outcomes::{Cohort, LoadedSession, Member};
use crate::research::study::{Participant, Study, StudyId};
use crate::store::Store;

/// Loads and scores everyone in a study, as the database stands at one moment.
pub(crate) fn cohort(
    database: &Database,
    study_id: StudyId,
    progress: &Progress,
) -> Result<Cohort> {
    let store = database.store();
    store.snapshot(|| load_cohort(store, study_id, progress))
}

fn load_cohort(store: &Store, study_id: StudyId, progress: &Progress) -> Result<Cohort> {
    let study = store.study_by_id(study_id)?;
    let include_simulated = true;
    let include_excluded = false;
    let given_visits = store.visits(Some(study_id), include_simulated, include_excluded)?;

    let mut members = Vec::new();
    let mut solvers = SolverCache::default();
    store.for_each_participant(Some(study_id), |participant| {
        members.push(load_member(store, &study, participant, &mut solvers)?);
        // The total is not known, so this only notices a cancellation.
        progress.advance(0)?;
        Ok(())
    })?;
    Ok(Cohort::new(study, given_visits, members))
}

/// Loads and scores one participant's sessions.
pub(super) fn load_member(
    store: &Store,
    study: &Study,
    participant: Participant,
    solvers: &mut SolverCache,
) -> Result<Member> {
    let mut sessions = Vec::new();
    for info in store.sessions_of(participant.id)? {
        // A damaged log spoils only its own visit, and not the view of the whole study.
        let scored = store.score(&info, solvers).ok();
        sessions.push(LoadedSession { info, scored });
    }
    let is_awaiting_group = store.awaits_group(study, &participant)?;
    let answers = store.answers(participant.id)?;
    Ok(Member::new(
        &study.design,
        participant,
        sessions,
        &answers,
        is_awaiting_group,
    ))
}

impl Cohort {
    #[deprecated(note = "use: actions::outcomes::cohort")]
    pub(crate) fn load(store: &Store, study: StudyId, progress: &Progress) -> Result<Self> {
        cohort(store, study, progress)
    }
}

impl Member {
    #[deprecated(note = "use: actions::outcomes::load_member")]
    pub(crate) fn load(
        store: &Store,
        study: &Study,
        participant: Participant,
        solvers: &mut SolverCache,
    ) -> Result<Self> {
        load_member(store, study, participant, solvers)
    }
}
