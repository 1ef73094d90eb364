//! Finding, listing and adding sessions, and closing those whose program died.

use chrono::{DateTime, FixedOffset};

use super::{Database, studies};
use crate::error::{DatabaseError, RecordError, Result};
use crate::platform::{new_uid, system_name};
use crate::research::study::{
    Administration, ImportOrigin, Inclusion, Participant, ParticipantId, SessionId, SessionInfo,
    checked_name, comparison_key,
};
use crate::store::{SessionLock, Store};
use hanoi_core::protocol::Protocol;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::scoring::{ScoredSession, SessionScores};
use hanoi_core::session::{Command, Event, EventKind, Phase, SessionEvent, Status};

const SESSIONS_PER_PAGE: u32 = 25;

/// A session that must be there.
pub(crate) fn by_uid(database: &Database, uid: &str) -> Result<SessionInfo> {
    let store = database.store();
    match store.sessions().by_uid(uid.trim())? {
        Some(info) => Ok(info),
        None => Err(RecordError::UnknownSession {
            database: store.given_path().into(),
            uid: uid.into(),
        }
        .into()),
    }
}

/// Finds a session again that a page has been holding. Its `id` may be another's by now.
pub(super) fn as_now_stored(database: &Database, seen: &SessionInfo) -> Result<SessionInfo> {
    let found = database.store().sessions().by_uid(&seen.uid)?;
    Ok(found.ok_or(RecordError::SessionGone)?)
}

/// The earliest first.
pub(crate) fn of_participant(database: &Database, id: ParticipantId) -> Result<Vec<SessionInfo>> {
    database.store().sessions().of(id)
}

/// The sessions of the study that is named, or else all, in order of code.
pub(crate) fn all(database: &Database, study_name: Option<&str>) -> Result<Vec<SessionInfo>> {
    let study = studies::if_named(database, study_name)?.map(|study| study.id);
    let mut sessions = Vec::new();
    database
        .store()
        .participants()
        .for_each(study, |participant| {
            sessions.extend(of_participant(database, participant.id)?);
            Ok(())
        })?;
    Ok(sessions)
}

pub(crate) fn count(database: &Database) -> Result<u32> {
    database.store().sessions().count()
}

pub(crate) fn score(database: &Database, info: &SessionInfo) -> Result<ScoredSession> {
    let store = database.store();
    store.snapshot(|| {
        let info = as_now_stored(database, info)?;
        store.events().score(&info, &mut SolverCache::default())
    })
}

pub(crate) struct SessionPage {
    pub(crate) sessions: Vec<ListedSession>,
    pub(crate) has_older: bool,
}

pub(crate) struct ListedSession {
    pub(crate) info: SessionInfo,
    /// A damaged log spoils only its own row.
    pub(crate) outcome: Result<SessionOutcome>,
}

pub(crate) struct SessionOutcome {
    pub(crate) status: Status,
    pub(crate) scores: SessionScores,
}

/// The sessions of participants whose code contains `search`. Page 0 has the newest.
pub(crate) fn page(database: &Database, search: &str, page: u32) -> Result<SessionPage> {
    // A list can still be read where the database cannot be written.
    let _ = close_abandoned(database);
    let store = database.store();
    store.snapshot(|| read_page(store, search, page))
}

fn read_page(store: &Store, search: &str, page: u32) -> Result<SessionPage> {
    let mut found =
        store
            .sessions()
            .search(search, page * SESSIONS_PER_PAGE, SESSIONS_PER_PAGE + 1)?;
    let has_older = found.len() > SESSIONS_PER_PAGE as usize;
    found.truncate(SESSIONS_PER_PAGE as usize);
    let mut solvers = SolverCache::default();
    let mut sessions = Vec::new();
    for info in found {
        let scored = store.events().score(&info, &mut solvers);
        let outcome = scored.map(|scored| SessionOutcome {
            status: scored.status,
            scores: scored.scores,
        });
        sessions.push(ListedSession { info, outcome });
    }
    Ok(SessionPage {
        sessions,
        has_older,
    })
}

pub(crate) struct NewSession<'a> {
    pub(crate) participant: &'a Participant,
    pub(crate) visit: &'a str,
    pub(crate) protocol: &'a Protocol,
    pub(crate) language: &'a str,
    pub(crate) setting: Administration,
    pub(crate) seed: u32,
    pub(crate) started_at: DateTime<FixedOffset>,
}

impl NewSession<'_> {
    /// The store fills in the `id`.
    fn to_info(&self) -> Result<SessionInfo> {
        Ok(SessionInfo {
            id: SessionId(0),
            uid: new_uid(),
            participant: self.participant.clone(),
            visit: checked_name("visit", self.visit)?,
            protocol: self.protocol.name.clone(),
            protocol_sha256: self.protocol.sha256(),
            seed: self.seed,
            started_at: self.started_at,
            language: self.language.into(),
            administration: self.setting.clone(),
            app_version: env!("CARGO_PKG_VERSION").into(),
            system: system_name(),
            inclusion: Inclusion::Included,
            is_chosen: false,
            import: None,
        })
    }
}

/// Adds an open session with an empty log. It is always a new one, whatever was given before.
pub(crate) fn add(database: &Database, new: &NewSession<'_>) -> Result<SessionInfo> {
    let store = database.store();
    store.atomically(|| {
        let info = store
            .sessions()
            .insert(new.to_info()?, &new.protocol.text)?;
        // Someone who starts afresh will not go back to an earlier session.
        store
            .sessions()
            .withdraw_resume_offers_of(info.participant.id)?;
        store.sessions().mark_open(info.id)?;
        Ok(info)
    })
}

/// Adds a session that was recorded elsewhere, with an empty log.
pub(super) fn add_imported(
    database: &Database,
    new: &NewSession<'_>,
    import: ImportOrigin,
    inclusion: Inclusion,
) -> Result<SessionInfo> {
    let info = SessionInfo {
        import: Some(import),
        inclusion,
        system: String::new(),
        ..new.to_info()?
    };
    database.store().sessions().insert(info, &new.protocol.text)
}

/// Refuses long writing while a session is being given, whose moves would have to wait for it.
///
/// `work` is a word such as "merging".
pub(super) fn check_none_is_running(database: &Database, work: &'static str) -> Result<()> {
    let store = database.store();
    for info in store.sessions().open()? {
        if SessionLock::take(store.path(), info.id)?.is_none() {
            return Err(DatabaseError::SessionRunning { work }.into());
        }
    }
    Ok(())
}

/// Refuses a second session of a visit while a running program has the first.
pub(super) fn check_visit_is_free(
    database: &Database,
    participant: &Participant,
    visit: &str,
) -> Result<()> {
    let store = database.store();
    for info in store.sessions().open()? {
        let is_same_visit = info.participant.id == participant.id
            && comparison_key(&info.visit) == comparison_key(visit);
        if is_same_visit && SessionLock::take(store.path(), info.id)?.is_none() {
            return Err(RecordError::VisitUnderWay {
                code: info.participant.code,
                visit: info.visit,
            }
            .into());
        }
    }
    Ok(())
}

/// Ends, as interrupted, every session whose program is gone, or whose link has long expired.
pub(super) fn close_abandoned(database: &Database) -> Result<()> {
    let store = database.store();
    for info in store.sessions().open()? {
        if let Some(_lock) = SessionLock::take(store.path(), info.id)? {
            store.atomically(|| interrupt(database, &info))?;
        }
    }
    super::pages::close_expired(database)
}

pub(super) fn interrupt(database: &Database, info: &SessionInfo) -> Result<()> {
    let store = database.store();
    // A damaged log is reported where it is read. It must not lock everyone out.
    let Ok(session) = store.events().replay(info) else {
        return Ok(());
    };
    if matches!(session.phase(), Phase::Ended(_)) {
        return Ok(());
    }
    let ending = session.handle(Command::Interrupt, session.latest_event_time());
    append_played(database, info, &ending)
}

/// Adds to a session that is given here. If the events interrupt it, it is offered for resuming.
pub(super) fn append_played(
    database: &Database,
    info: &SessionInfo,
    events: &[Event],
) -> Result<()> {
    let store = database.store();
    let interruption = EventKind::Other(SessionEvent::SessionEnded {
        status: Status::Interrupted,
    });
    if events.iter().all(|event| event.kind != interruption) {
        return store.events().append(info.id, events);
    }
    store.atomically(|| {
        store.events().append(info.id, events)?;
        store.sessions().offer_resume(info.id)
    })
}
