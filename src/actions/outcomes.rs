//! Loading a study's members and their results.

#[cfg(test)]
mod tests;

use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;

use super::{Database, allocation, summaries};
use crate::error::Result;
use crate::platform::wall_time;
use crate::research::outcomes::{Cohort, LoadedSession, Member};
use crate::research::study::{Participant, ParticipantId, Study, StudyId};

/// Loads and scores everyone in a study, as the database stands at one moment.
pub(crate) fn cohort(
    database: &Database,
    study_id: StudyId,
    progress: &Progress,
) -> Result<Cohort> {
    let store = database.store();
    summaries::store_missing(store, Some(study_id), progress)?;
    store.snapshot(|| load_cohort(database, study_id, progress))
}

/// Reads one member again, after a change to nobody else. Returns false if the whole cohort must be
/// read again instead, because another window has changed the design or who is in it.
pub(crate) fn reload_member(
    database: &Database,
    cohort: &mut Cohort,
    id: ParticipantId,
) -> Result<bool> {
    let store = database.store();
    store.snapshot(|| {
        let participant = store.participants().by_id(id)?;
        let is_same_design = store.studies().by_id(cohort.study.id)? == cohort.study;
        let mut members = cohort.members.iter_mut();
        let Some(member) = members.find(|member| member.participant.id == id) else {
            return Ok(false);
        };
        if !is_same_design || participant.code != member.participant.code {
            return Ok(false);
        }
        *member = load_member(
            database,
            &cohort.study,
            participant,
            &mut SolverCache::default(),
        )?;
        Ok(true)
    })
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
    let today = wall_time().date_naive();
    Ok(Cohort::new(study, given_visits, members, today))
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
        let summary = summaries::of(store, &info, solvers)?;
        sessions.push(LoadedSession { info, summary });
    }
    let has_group = allocation::has_group(database, &participant)?;
    let answers = store.participants().answers(participant.id)?;
    let design = &study.design;
    Ok(Member::new(
        design,
        participant,
        sessions,
        answers,
        has_group,
    ))
}
