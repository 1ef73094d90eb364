//! Storing one session that was recorded elsewhere. A stored session is never overwritten.

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Peg, State};
use hanoi_core::session::Session;

use crate::error::import::{Conflict, SessionDifference};
use crate::error::{Error, ImportError, Result};
use crate::formats::import::RecordedSession;
use crate::platform::wall_time;
use crate::research::study::{
    Administration, DEFAULT_VISIT, Inclusion, Participant, SessionInfo, StudyId,
};
use crate::store::{NewSession, Store};

pub(super) enum SessionOutcome {
    Added,
    AlreadyStored,
}

pub(super) fn store_session(
    store: &Store,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<SessionOutcome> {
    if let Some(stored) = find_stored(store, study, recorded)? {
        reconcile(store, &stored, recorded)?;
        return Ok(SessionOutcome::AlreadyStored);
    }
    add_session(store, study, recorded)?;
    Ok(SessionOutcome::Added)
}

/// The file may be this database's own export, or may have been imported before.
fn find_stored(
    store: &Store,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<Option<SessionInfo>> {
    match store.session(&recorded.import.session_id)? {
        Some(exported) => Ok(Some(exported)),
        None => store.imported_session(study, &recorded.import),
    }
}

fn add_session(store: &Store, study: Option<StudyId>, recorded: &RecordedSession) -> Result<()> {
    let import = &recorded.import;
    if store.was_erased(&import.session_id)? {
        return Err(refusal(Conflict::ErasedParticipant));
    }
    store.check_study_is_meant(study, &import.participant)?;
    let participant = enrol(store, study, recorded)?;
    let visit = match import.visit.as_str() {
        "" => DEFAULT_VISIT,
        visit => visit,
    };
    let new_session = NewSession {
        participant: &participant,
        visit: &store.visit_name(&participant, visit)?,
        protocol: &recorded.protocol,
        language: "",
        setting: Administration::default(),
        seed: 0,
        started_at: recorded.started_at.unwrap_or_else(wall_time),
    };
    let added = store.add_imported_session(&new_session, import.clone(), recorded.inclusion)?;
    store.append(added.id, &recorded.events)
}

/// Refuses a file that disagrees with the stored session. The file may still add a group.
fn reconcile(store: &Store, stored: &SessionInfo, recorded: &RecordedSession) -> Result<()> {
    let differs_in = |difference| {
        let code = recorded.import.participant.as_str().into();
        Err(refusal(Conflict::StoredSession { code, difference }))
    };
    if moves_of(&store.replay(stored)?) != moves_of(&replay(recorded)?) {
        return differs_in(SessionDifference::Moves);
    }
    // A file often has no offset from UTC, so only the local times are compared.
    let stored_start = stored.given_at().map(|start| start.naive_local());
    let recorded_start = recorded.started_at.map(|start| start.naive_local());
    if recorded_start.is_some() && recorded_start != stored_start {
        return differs_in(SessionDifference::Date);
    }
    // What the examiner has changed since is no disagreement with the file.
    let was_amended = !store.audit_of(stored.id)?.is_empty();
    if was_amended {
        return Ok(());
    }
    if recorded.inclusion != Inclusion::Included && recorded.inclusion != stored.inclusion {
        return differs_in(SessionDifference::Inclusion);
    }
    if recorded.group.is_some() {
        enrol(store, stored.participant.study_id(), recorded)?;
    }
    Ok(())
}

fn replay(recorded: &RecordedSession) -> Result<Session> {
    let mut session = Session::default();
    for event in &recorded.events {
        if let Err(cause) = session.apply(event) {
            let cause = cause.to_string();
            return Err(refusal(Conflict::Unplayable { cause }));
        }
    }
    Ok(session)
}

/// As much of an attempt as a file of moves records.
#[derive(PartialEq)]
struct ComparedMove {
    trial_start: State,
    from: Option<Peg>,
    to: Option<Peg>,
    is_void: bool,
    pickup: Option<Micros>,
    drop: Option<Micros>,
}

fn moves_of(session: &Session) -> Vec<ComparedMove> {
    let mut moves = Vec::new();
    for trial in session.trials() {
        for attempt in &trial.attempts {
            moves.push(ComparedMove {
                trial_start: session.entry_of(trial).problem.start,
                from: attempt.from,
                to: attempt.to,
                is_void: attempt.void,
                pickup: attempt.pickup,
                drop: attempt.drop,
            });
        }
    }
    moves
}

/// The session's participant, who is added if they are new.
fn enrol(store: &Store, study: Option<StudyId>, recorded: &RecordedSession) -> Result<Participant> {
    let code = recorded.import.participant.as_str();
    let known = store.participant(study, code)?;
    if recorded.is_simulated {
        return match known {
            Some(known) if known.is_simulated => Ok(known),
            Some(_) => Err(refusal(Conflict::RealParticipant { code: code.into() })),
            None => add_simulated(store, study, recorded),
        };
    }
    let mut group = recorded.group.as_deref();
    // Comparing the file's group with a hidden one would lift the blind.
    if let Some(known) = known
        && known.is_blinded()
        && store.sealed_group(known.id)?.is_some()
    {
        group = None;
    }
    store.enrol(study, code, group)
}

fn add_simulated(
    store: &Store,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<Participant> {
    let added =
        store.add_participant(study, &recorded.import.participant, recorded.is_simulated)?;
    store.set_group(&added, recorded.group.as_deref())?;
    Ok(added)
}

fn refusal(conflict: Conflict) -> Error {
    ImportError::Conflict(conflict).into()
}
