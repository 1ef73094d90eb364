//! A session that is being given. Its state never runs ahead of what is on the disk.

use chrono::{DateTime, FixedOffset};

use super::amendments::session_change;
use super::sessions::{self, NewSession};
use super::{Database, audit};
use crate::error::{DatabaseError, RecordError, Result};
use crate::research::study::SessionInfo;
use crate::store::SessionLock;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Plan;
use hanoi_core::session::{
    BrokenTrial, Command, Event, ExaminerAction, Session, SessionEvent, SystemReport,
};

pub(crate) struct LiveSession {
    info: SessionInfo,
    session: Session,
    failed_write: Option<FailedWrite>,
    /// Notes that the screen does not show, which wait for the next commit.
    deferred: Vec<Event>,
    listener: Box<dyn Fn(&Event)>,
    _lock: SessionLock,
}

/// Events that could not be written.
struct FailedWrite {
    events: Vec<Event>,
    /// The session as those events leave it.
    session: Session,
    /// The moment at which the trial therefore stopped.
    at: Micros,
}

impl LiveSession {
    fn new(info: SessionInfo, session: Session, lock: SessionLock) -> Self {
        Self {
            info,
            session,
            failed_write: None,
            deferred: Vec::new(),
            listener: Box::new(|_| ()),
            _lock: lock,
        }
    }

    pub(super) fn begin(database: &Database, new: &NewSession<'_>, plan: Plan) -> Result<Self> {
        let store = database.store();
        // The lock is held before the commit, so no other program ever sees the session without it.
        store.atomically(|| {
            sessions::check_visit_is_free(database, new.participant, new.visit)?;
            let info = sessions::add(database, new)?;
            let Some(lock) = SessionLock::take(store.path(), info.id)? else {
                return Err(DatabaseError::OlderFileInUse {
                    path: store.given_path().into(),
                }
                .into());
            };
            audit::record(database, &session_change("Began", &info))?;
            let mut live = Self::new(info, Session::default(), lock);
            live.record(database, vec![Session::first_event(plan)], Micros::ZERO)?;
            Ok(live)
        })
    }

    /// Takes an interrupted session up again.
    pub(super) fn reopen(
        database: &Database,
        seen: &SessionInfo,
        broken_trial: BrokenTrial,
        now: DateTime<FixedOffset>,
    ) -> Result<Self> {
        let store = database.store();
        store.atomically(|| {
            let info = sessions::as_now_stored(database, seen)?;
            let lock =
                SessionLock::take(store.path(), info.id)?.ok_or(RecordError::AlreadyResumed)?;
            let session = store.events().replay(&info)?;
            let reopening = session
                .reopen_event(now.to_rfc3339(), broken_trial)
                .ok_or(RecordError::AlreadyResumed)?;
            sessions::check_visit_is_free(database, &info.participant, &info.visit)?;
            store.sessions().withdraw_resume_offer(info.id)?;
            store.sessions().mark_open(info.id)?;
            audit::record(database, &session_change("Resumed", &info))?;
            let at = reopening.at;
            let mut live = Self::new(info, session, lock);
            live.record(database, vec![reopening], at)?;
            Ok(live)
        })
    }

    pub(crate) fn info(&self) -> &SessionInfo {
        &self.info
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// Tells `listener` of each event as it happens, without waiting for the disk.
    pub(crate) fn announce_to(&mut self, listener: impl Fn(&Event) + 'static) {
        self.listener = Box::new(listener);
    }

    /// Stores the events that a command causes. Only then does the session show them.
    ///
    /// After a failure, every command is ignored until `retry` succeeds.
    pub(crate) fn dispatch(
        &mut self,
        database: &Database,
        command: Command,
        at: Micros,
    ) -> Result<Vec<Event>> {
        self.record(database, self.session.handle(command, at), at)
    }

    /// Like `dispatch`, for what the examiner does.
    pub(crate) fn intervene(
        &mut self,
        database: &Database,
        action: ExaminerAction,
        text: &str,
        at: Micros,
    ) -> Result<Vec<Event>> {
        self.record(
            database,
            self.session.handle_examiner_action(action, text, at),
            at,
        )
    }

    pub(crate) fn note_marker_failure(
        &mut self,
        database: &Database,
        cause: String,
        at: Micros,
    ) -> Result<Vec<Event>> {
        self.record(
            database,
            vec![SessionEvent::MarkersFailed { cause }.at(at)],
            at,
        )
    }

    /// Notes a condition with the next commit. A sync for each slow frame would slow the next.
    pub(crate) fn note_lazily(&mut self, condition: SystemReport, at: Micros) {
        if self.failed_write.is_some() {
            return;
        }
        for event in self.session.handle(Command::Report(condition), at) {
            if self.session.apply_event(&event).is_ok() {
                self.deferred.push(event);
            }
        }
    }

    /// Writes what failed before, and pauses from that moment.
    ///
    /// So neither a move nor any of the participant's time is lost.
    pub(crate) fn retry(&mut self, database: &Database) -> Result<()> {
        let Some(failed) = self.failed_write.take() else {
            return Ok(());
        };
        if let Err(error) = self.write(database, &failed.events) {
            self.failed_write = Some(failed);
            return Err(error);
        }
        self.session = failed.session;
        self.dispatch(database, Command::Pause, failed.at)?;
        Ok(())
    }

    pub(super) fn record(
        &mut self,
        database: &Database,
        events: Vec<Event>,
        at: Micros,
    ) -> Result<Vec<Event>> {
        if self.failed_write.is_some() || events.is_empty() {
            return Ok(Vec::new());
        }
        // They are tried on a copy first. One impossible event would make the whole log unreadable.
        let mut session = self.session.clone();
        for event in &events {
            session
                .apply_event(event)
                .map_err(|cause| DatabaseError::RejectedEvent { cause })?;
        }
        events.iter().for_each(&self.listener);
        if let Err(error) = self.write(database, &events) {
            self.failed_write = Some(FailedWrite {
                events,
                session,
                at,
            });
            return Err(error);
        }
        self.session = session;
        Ok(events)
    }

    fn write(&mut self, database: &Database, events: &[Event]) -> Result<()> {
        let unwritten = [&self.deferred, events].concat();
        sessions::append_played(database, &self.info, &unwritten)?;
        self.deferred.clear();
        Ok(())
    }
}
