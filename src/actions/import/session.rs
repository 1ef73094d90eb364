//! Storing one session that was recorded elsewhere. A stored session is never overwritten.

use std::collections::{HashMap, HashSet};

use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{Peg, State};
use hanoi_core::session::Session;

use crate::actions::amendments::Amendment;
use crate::actions::record_changes::{EditSource, Record};
use crate::actions::sessions::{self, NewSession};
use crate::actions::visit_spellings::VisitSpellings;
use crate::actions::{Database, amendments, audit, enrolment, participants};
use crate::error::import::{Conflict, SessionDifference};
use crate::error::{Error, ImportError, Result};
use crate::formats::import::{RecordedSession, is_missing_mark};
use crate::platform::wall_time;
use crate::research::study::{
    Candidate, DEFAULT_VISIT, ImportOrigin, Inclusion, Participant, SessionId, SessionInfo,
    StudyId, comparison_key, index_of_counted_session,
};

pub(super) enum SessionOutcome {
    Added {
        added: Box<SessionInfo>,
        /// It was here from its moves alone. That copy is now marked as excluded.
        is_replacement: bool,
    },
    AlreadyStored,
}

/// It is equal for rows that name the same session, however they spell its code and its visit.
#[derive(PartialEq, Eq, Hash)]
struct LooseKey {
    session_id: String,
    participant: String,
    visit: String,
}

impl LooseKey {
    fn of<'a>(import: &'a ImportOrigin) -> Self {
        // The first release took `NA` for a name.
        let name = |text: &'a str| if is_missing_mark(text) { "" } else { text };
        Self {
            session_id: name(&import.session_id).into(),
            participant: comparison_key(&import.participant),
            visit: comparison_key(name(&import.visit)),
        }
    }
}

/// Stores the sessions of one import.
pub(super) struct SessionStorer<'a> {
    database: &'a Database,
    /// How the files of earlier imports spelt each session.
    earlier_spellings: HashMap<LooseKey, Vec<ImportOrigin>>,
    visits: VisitSpellings,
    /// The sessions that this import has added.
    added: HashSet<SessionId>,
}

impl<'a> SessionStorer<'a> {
    pub(super) fn new(database: &'a Database) -> Result<Self> {
        let mut storer = Self {
            database,
            earlier_spellings: HashMap::new(),
            visits: VisitSpellings::default(),
            added: HashSet::new(),
        };
        for import in database.store().sessions().import_origins()? {
            storer.note_spelling(import);
        }
        Ok(storer)
    }

    pub(super) fn store(
        &mut self,
        study: Option<StudyId>,
        recorded: &RecordedSession,
    ) -> Result<SessionOutcome> {
        let database = self.database;
        if let Some(stored) = self.find_stored(study, &recorded.import)? {
            if recorded.is_from_tables && is_from_moves_alone(database, &stored)? {
                return Ok(SessionOutcome::Added {
                    added: Box::new(replace(database, &stored, recorded)?),
                    is_replacement: true,
                });
            }
            if self.added.contains(&stored.id)
                && check_same_moves(database, &stored, recorded).is_err()
            {
                let code = recorded.import.participant.as_str().into();
                return Err(refusal(Conflict::SessionInTwoFiles { code }));
            }
            reconcile(database, &stored, recorded)?;
            return Ok(SessionOutcome::AlreadyStored);
        }
        let added = self.add(study, recorded)?;
        self.added.insert(added.id);
        self.note_spelling(recorded.import.clone());
        Ok(SessionOutcome::Added {
            added: Box::new(added),
            is_replacement: false,
        })
    }

    fn note_spelling(&mut self, import: ImportOrigin) {
        let spellings = self
            .earlier_spellings
            .entry(LooseKey::of(&import))
            .or_default();
        spellings.reserve_exact(1);
        spellings.push(import);
    }

    /// The file may be this database's own export, or may have been imported before.
    fn find_stored(
        &self,
        study: Option<StudyId>,
        import: &ImportOrigin,
    ) -> Result<Option<SessionInfo>> {
        let stored = self.database.store().sessions();
        if let Some(exported) = stored.by_uid(&import.session_id)? {
            return Ok(Some(exported));
        }
        let Some(earlier) = self.earlier_spellings.get(&LooseKey::of(import)) else {
            return Ok(None);
        };
        for spelling in std::iter::once(import).chain(earlier) {
            if let Some(imported) = stored.by_import(study, spelling)? {
                return Ok(Some(imported));
            }
        }
        Ok(None)
    }

    fn add(&mut self, study: Option<StudyId>, recorded: &RecordedSession) -> Result<SessionInfo> {
        let database = self.database;
        let import = &recorded.import;
        if database.store().erasures().covers(&import.session_id)? {
            return Err(refusal(Conflict::ErasedParticipant));
        }
        enrolment::check_study_is_meant(database, study, &import.participant)?;
        let participant = enrol(database, study, recorded)?;
        let visit = match import.visit.as_str() {
            "" => DEFAULT_VISIT,
            visit => visit,
        };
        let visit = amendments::visit_name(database, &participant, visit)?;
        let visit = self.visits.unify(database, study, &visit)?;
        store_under(database, &participant, &visit, recorded.inclusion, recorded)
    }
}

/// The first release imported every export in that way.
fn is_from_moves_alone(database: &Database, stored: &SessionInfo) -> Result<bool> {
    Ok(stored.import.is_some()
        && !database
            .store()
            .events()
            .replay(stored)?
            .is_from_export_tables())
}

/// A log is never rewritten, so the fuller session is added, and filed where the earlier one was.
fn replace(
    database: &Database,
    stored: &SessionInfo,
    recorded: &RecordedSession,
) -> Result<SessionInfo> {
    check_same_moves(database, stored, recorded)?;
    let added = store_under(
        database,
        &stored.participant,
        &stored.visit,
        stored.inclusion,
        recorded,
    )?;
    if stored.inclusion != Inclusion::Excluded {
        let reason = "It was imported again, with the other tables of its export";
        amendments::amend(
            database,
            &stored.uid,
            &Amendment::Mark(Inclusion::Excluded),
            reason,
        )?;
    }
    Ok(added)
}

fn store_under(
    database: &Database,
    participant: &Participant,
    visit: &str,
    inclusion: Inclusion,
    recorded: &RecordedSession,
) -> Result<SessionInfo> {
    let new_session = NewSession {
        participant,
        visit,
        protocol: &recorded.protocol,
        language: &recorded.language,
        setting: recorded.administration.clone(),
        seed: 0,
        started_at: recorded.started_at.unwrap_or_else(wall_time),
    };
    let added = sessions::add_imported(database, &new_session, recorded.import.clone(), inclusion)?;
    database
        .store()
        .events()
        .append(added.id, &recorded.events)?;
    Ok(added)
}

/// Makes a session count for its visit, as it did in the export, if another would otherwise.
///
/// A choice that an examiner has made in this database stands.
pub(super) fn keep_counting(database: &Database, session: &SessionInfo) -> Result<()> {
    let store = database.store();
    let mut rivals = store.sessions().of(session.participant.id)?;
    rivals.retain(|rival| rival.visit == session.visit);
    if rivals.len() == 1 || !session.is_included() || rivals.iter().any(|rival| rival.is_chosen) {
        return Ok(());
    }
    let mut candidates = Vec::new();
    for info in &rivals {
        let is_complete = sessions::score(database, info)?.scores.complete;
        candidates.push(Candidate { info, is_complete });
    }
    let counted = index_of_counted_session(candidates.into_iter(), &session.visit);
    if counted.is_some_and(|index| rivals[index].id != session.id) {
        amendments::amend(
            database,
            &session.uid,
            &Amendment::Choose,
            "It counted in the imported export",
        )?;
    }
    Ok(())
}

/// Refuses a file that disagrees with the stored session. The file may still add a group.
fn reconcile(database: &Database, stored: &SessionInfo, recorded: &RecordedSession) -> Result<()> {
    let differs_in = |difference| Err(difference_from_stored(recorded, difference));
    check_same_moves(database, stored, recorded)?;
    // A file often has no offset from UTC, so only the local times are compared.
    let stored_start = stored.given_at().map(|start| start.naive_local());
    let recorded_start = recorded.started_at.map(|start| start.naive_local());
    if recorded_start.is_some() && recorded_start != stored_start {
        return differs_in(SessionDifference::Date);
    }
    // What the examiner has changed since is no disagreement with the file.
    let was_amended = !audit::filings_of(database, stored)?.is_empty();
    if was_amended {
        return Ok(());
    }
    if recorded.inclusion != Inclusion::Included && recorded.inclusion != stored.inclusion {
        return differs_in(SessionDifference::Inclusion);
    }
    if recorded.group.is_some() {
        enrol(database, stored.participant.study_id(), recorded)?;
    }
    Ok(())
}

fn check_same_moves(
    database: &Database,
    stored: &SessionInfo,
    recorded: &RecordedSession,
) -> Result<()> {
    let stored_session = database.store().events().replay(stored)?;
    if moves_of(&stored_session) != moves_of(&replay(recorded)?) {
        return Err(difference_from_stored(recorded, SessionDifference::Moves));
    }
    Ok(())
}

fn difference_from_stored(recorded: &RecordedSession, difference: SessionDifference) -> Error {
    let code = recorded.import.participant.as_str().into();
    refusal(Conflict::StoredSession { code, difference })
}

fn replay(recorded: &RecordedSession) -> Result<Session> {
    let mut session = Session::default();
    for event in &recorded.events {
        if let Err(cause) = session.apply_event(event) {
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
fn enrol(
    database: &Database,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<Participant> {
    let code = recorded.import.participant.as_str();
    let known = participants::find(database, study, code)?;
    if recorded.is_simulated {
        return match known {
            Some(known) if known.is_simulated => Ok(known),
            Some(_) => Err(refusal(Conflict::RealParticipant { code: code.into() })),
            None => add_simulated(database, study, recorded),
        };
    }
    let mut group = recorded.group.as_deref();
    // Comparing the file's group with a hidden one would lift the blind.
    if let Some(known) = &known
        && known.is_blinded()
        && database
            .store()
            .participants()
            .unblinded_group(known.id)?
            .is_some()
    {
        group = None;
    }
    let Some(known) = known.filter(|known| known.group.is_none() && group.is_some()) else {
        return enrolment::enrol(database, study, code, group);
    };
    let before = Record::read(database, known.id)?;
    enrolment::enrol(database, study, code, group)?;
    Ok(before
        .audit_changes(database, EditSource::File)?
        .participant)
}

fn add_simulated(
    database: &Database,
    study: Option<StudyId>,
    recorded: &RecordedSession,
) -> Result<Participant> {
    let added = enrolment::add_simulated(database, study, &recorded.import.participant)?;
    enrolment::set_group(database, &added, recorded.group.as_deref())?;
    Ok(added)
}

fn refusal(conflict: Conflict) -> Error {
    ImportError::Conflict(conflict).into()
}
