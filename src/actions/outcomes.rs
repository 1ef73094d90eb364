//! Loading a study's members and their results.

#[cfg(test)]
mod tests;

use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;

use super::{Database, allocation};
use crate::error::Result;
use crate::research::outcomes::{Cohort, LoadedSession, Member};
use crate::research::study::{Participant, Study, StudyId};

/// Loads and scores everyone in a study, as the database stands at one moment.
pub(crate) fn cohort(
    database: &Database,
    study_id: StudyId,
    progress: &Progress,
) -> Result<Cohort> {
    database
        .store()
        .snapshot(|| load_cohort(database, study_id, progress))
}

fn load_cohort(database: &Database, study_id: StudyId, progress: &Progress) -> Result<Cohort> {
    let store = database.store();
    let study = store.studies().by_id(study_id)?;
    let include_simulated = true;
    let include_excluded = false;
    let given_visits =
        store
            .sessions()
            .visits(Some(study_id), include_simulated, include_excluded)?;

    let mut members = Vec::new();
    let mut solvers = SolverCache::default();
    store
        .participants()
        .for_each(Some(study_id), |participant| {
            members.push(load_member(database, &study, participant, &mut solvers)?);
            // The total is not known, so this only notices a cancellation.
            progress.advance(0)?;
            Ok(())
        })?;
    Ok(Cohort::new(study, given_visits, members))
}

/// Loads and scores one participant's sessions.
pub(super) fn load_member(
    database: &Database,
    study: &Study,
    participant: Participant,
    solvers: &mut SolverCache,
) -> Result<Member> {
    let store = database.store();
    let mut sessions = Vec::new();
    for info in store.sessions().of(participant.id)? {
        // A damaged log spoils only its own visit, and not the view of the whole study.
        let scored = store.events().score(&info, solvers).ok();
        sessions.push(LoadedSession { info, scored });
    }
    let is_awaiting_group = allocation::awaits_group(database, study, &participant)?;
    let answers = store.participants().answers(participant.id)?;
    Ok(Member::new(
        &study.design,
        participant,
        sessions,
        &answers,
        is_awaiting_group,
    ))
}
