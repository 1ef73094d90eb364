//! Storing simulated participants.

#[cfg(test)]
mod tests;

use chrono::{DateTime, FixedOffset};
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::random::Random;
use hanoi_core::text::counted;

use super::audit::{self, AuditKind, Change};
use super::import::find_or_start_study;
use super::sessions::{self, NewSession};
use super::visit_spellings::VisitSpellings;
use super::{Database, enrolment, participants, summaries};
use crate::error::Result;
use crate::platform::{fresh_seed, wall_time};
use crate::research::simulation::{SimulatedSession, SimulationPlan, SimulationRequest};
use crate::research::study::{Administration, DEFAULT_LANGUAGE, Design, Participant, StudyId};

/// Simulates participants whose last visit is now, and stores all their sessions or none.
/// Returns a message that says what was stored, and with which seed.
pub(crate) fn run(
    database: &Database,
    request: &SimulationRequest,
    progress: &Progress,
) -> Result<String> {
    run_at(database, request, wall_time(), progress)
}

/// Like `run`, with the last visit at a given time.
pub(crate) fn run_at(
    database: &Database,
    request: &SimulationRequest,
    last_visit_at: DateTime<FixedOffset>,
    progress: &Progress,
) -> Result<String> {
    sessions::check_none_is_running(database, "simulating")?;
    progress.set_total(request.participants.into());
    let seed = request.seed.unwrap_or_else(|| fresh_seed().into());
    let mut study_id = None;
    let message = database.store().atomically(|| {
        let target = find_or_start_study(database, request.study.as_deref())?;
        study_id = target.study.as_ref().map(|study| study.id);
        let design = target
            .study
            .map_or_else(Design::default, |study| study.design);
        let plan = SimulationPlan::new(request, &design, last_visit_at)?;
        let session_count = add_participants(
            database,
            study_id,
            &plan,
            request.participants,
            seed,
            progress,
        )?;

        let sessions = counted(session_count, "simulated session");
        let change = Change::new(AuditKind::DataIn, format!("Stored {sessions}"));
        audit::record(database, &change)?;
        Ok(format!(
            "{}Stored {sessions}, with seed {seed}.",
            target.notice
        ))
    })?;
    summaries::prepare(database.store(), study_id, progress);
    Ok(message)
}

/// Returns the number of their sessions.
fn add_participants(
    database: &Database,
    study_id: Option<StudyId>,
    plan: &SimulationPlan,
    count: u32,
    seed: u64,
    progress: &Progress,
) -> Result<u64> {
    let mut session_count = 0;
    let mut random = Random::new(seed);
    let mut solvers = SolverCache::default();
    let mut last_code_number = 0;
    let mut visits = VisitSpellings::default();
    for index in 0..count as usize {
        let code = next_free_code(database, study_id, &mut last_code_number)?;
        let participant = enrolment::add_simulated(database, study_id, &code)?;
        enrolment::set_group(database, &participant, plan.group_of(index))?;
        for session in plan.play_participant(index, &mut random, &mut solvers)? {
            let visit = visits.unify(database, study_id, session.visit)?;
            add_session(database, &participant, &visit, &session)?;
            session_count += 1;
        }
        progress.advance(1)?;
    }
    Ok(session_count)
}

/// Counts on through `SIM001`, `SIM002` and so on, to a code that nobody in the study has.
fn next_free_code(
    database: &Database,
    study_id: Option<StudyId>,
    last_number: &mut u64,
) -> Result<String> {
    loop {
        *last_number += 1;
        let code = format!("SIM{last_number:03}");
        if participants::find(database, study_id, &code)?.is_none() {
            return Ok(code);
        }
    }
}

fn add_session(
    database: &Database,
    participant: &Participant,
    visit: &str,
    session: &SimulatedSession<'_>,
) -> Result<()> {
    let new = NewSession {
        participant,
        visit,
        protocol: session.protocol,
        language: DEFAULT_LANGUAGE,
        setting: Administration::default(),
        seed: session.seed,
        started_at: session.started_at,
    };
    let info = sessions::add(database, &new)?;
    database.store().events().append(info.id, &session.log)
}
