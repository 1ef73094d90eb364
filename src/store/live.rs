//! A session that is being given. Its state never runs ahead of what is on the disk.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};

use super::{NewSession, Store};
use crate::error::{Error, Result};
use crate::files;
use crate::research::study::SessionInfo;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Plan;
use hanoi_core::session::{
    Action, Command, Condition, Event, Fact, Happening, Phase, Session, Status,
};

/// Proof that a session's program is alive: the system drops the lock however that program ends.
struct LifeSign {
    path: PathBuf,
    _locked: File,
}

impl LifeSign {
    /// None if a running program holds it.
    fn take(store: &Store, info: &SessionInfo) -> Result<Option<Self>> {
        let path = store.side_file(&format!("live-{}", info.id.0));
        let file = files::private_file()
            .create(true)
            .truncate(false)
            .open(&path);
        let file = file.map_err(|cause| Error::file("create", &path, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self {
                path,
                _locked: file,
            })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::file("lock", &path, &cause)),
        }
    }
}

impl Drop for LifeSign {
    fn drop(&mut self) {
        // A file left behind is unlocked, which means the same as no file.
        let _ = fs::remove_file(&self.path);
    }
}

/// Refuses while a session is being given. It does not read the database, which may be damaged.
pub(super) fn check_no_life_sign(database: &Path) -> Result<()> {
    let start = super::side_file(database, "live-");
    let neighbours = fs::read_dir(files::folder_of(database))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut signs = neighbours.filter(|path| {
        path.as_os_str()
            .as_encoded_bytes()
            .starts_with(start.as_os_str().as_encoded_bytes())
    });
    if signs.any(|sign| {
        File::open(sign).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }) {
        return Err(Error::new(
            "A session is being given with this database. Wait for its end.",
        ));
    }
    Ok(())
}

pub(crate) struct LiveSession {
    info: SessionInfo,
    session: Session,
    /// Events that could not be written, with the moment at which the trial therefore stopped.
    unwritten: Option<(Vec<Event>, Micros)>,
    /// Notes that the screen does not show, which wait for the next commit.
    deferred: Vec<Event>,
    listener: Box<dyn Fn(&Event)>,
    _alive: LifeSign,
}

impl LiveSession {
    fn new(info: SessionInfo, session: Session, alive: LifeSign) -> Self {
        Self {
            info,
            session,
            unwritten: None,
            deferred: Vec::new(),
            listener: Box::new(|_| ()),
            _alive: alive,
        }
    }

    pub(crate) fn begin(store: &Store, new: &NewSession<'_>, plan: Plan) -> Result<Self> {
        // The lock is held before the commit, so no other program ever sees the session without it.
        store.atomically(|| {
            let info = store.add_session(new)?;
            let in_use = || {
                format!(
                    "{}: another copy of Hanoi Lab is using an older file of this name. Close it first.",
                    store.given_path.display()
                )
            };
            let alive = LifeSign::take(store, &info)?.ok_or_else(in_use)?;
            let mut live = Self::new(info, Session::default(), alive);
            live.commit(store, &[Session::opening(plan)])?;
            Ok(live)
        })
    }

    /// Takes an interrupted session up again. Its broken trial stays, marked.
    pub(crate) fn resume(
        store: &Store,
        info: SessionInfo,
        when: DateTime<FixedOffset>,
    ) -> Result<Self> {
        store.atomically(|| {
            let taken =
                || "That session is not interrupted: it has been resumed elsewhere. Look under Sessions.".to_owned();
            let (alive, session) = (LifeSign::take(store, &info)?.ok_or_else(taken)?, store.replay(&info)?);
            let reopening = session.reopening(when.to_rfc3339()).ok_or_else(taken)?;
            store.withdraw_offer(info.id)?;
            store.change("INSERT INTO open_sessions (session_id) VALUES (?1)", [info.id.0])?;
            let mut live = Self::new(info, session, alive);
            live.commit(store, &[reopening]).map(|()| live)
        })
    }

    pub(crate) fn info(&self) -> &SessionInfo {
        &self.info
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// Stores what a command causes, then applies it. After a failure nothing is taken until
    /// `retry` succeeds.
    pub(crate) fn dispatch(
        &mut self,
        store: &Store,
        command: Command,
        at: Micros,
    ) -> Result<Vec<Event>> {
        self.record(store, self.session.handle(command, at), at)
    }

    /// Tells `listener` of each event as it happens, without waiting for the disk.
    pub(crate) fn announce_to(&mut self, listener: impl Fn(&Event) + 'static) {
        self.listener = Box::new(listener);
    }

    pub(crate) fn intervene(
        &mut self,
        store: &Store,
        action: Action,
        text: &str,
        at: Micros,
    ) -> Result<Vec<Event>> {
        self.record(store, self.session.intervene(action, text, at), at)
    }

    fn record(&mut self, store: &Store, events: Vec<Event>, at: Micros) -> Result<Vec<Event>> {
        if self.unwritten.is_some() {
            return Ok(Vec::new());
        }
        events.iter().for_each(&self.listener);
        self.commit(store, &events)
            .inspect_err(|_| self.unwritten = Some((events.clone(), at)))?;
        Ok(events)
    }

    /// Like `dispatch`, but without a sync of its own, which would make frames longer by noting them.
    pub(crate) fn note_lazily(&mut self, condition: Condition, at: Micros) {
        let events = self
            .session
            .handle(Command::Note(condition), at)
            .into_iter()
            .filter(|_| self.unwritten.is_none());
        self.deferred
            .extend(events.filter(|event| self.session.apply(event).is_ok()));
    }

    pub(crate) fn note_marker_failure(
        &mut self,
        store: &Store,
        cause: String,
        at: Micros,
    ) -> Result<Vec<Event>> {
        self.record(store, vec![Happening::MarkersFailed { cause }.at(at)], at)
    }

    /// Writes what was refused before, and pauses from that moment, so that neither a move nor
    /// any of the participant's time is lost.
    pub(crate) fn retry(&mut self, store: &Store) -> Result<()> {
        let Some((events, at)) = self.unwritten.take() else {
            return Ok(());
        };
        self.commit(store, &events)
            .inspect_err(|_| self.unwritten = Some((events, at)))?;
        self.dispatch(store, Command::Pause, at).map(drop)
    }

    fn commit(&mut self, store: &Store, events: &[Event]) -> Result<()> {
        if !events.is_empty() {
            store.append(self.info.id, &[&self.deferred, events].concat())?;
            self.deferred.clear();
        }
        let applied = events
            .iter()
            .try_for_each(|event| self.session.apply(event));
        applied.map_err(|why| {
            format!("Hanoi Lab made an event that it cannot accept: {why}. Please report this.")
                .into()
        })
    }
}

impl Store {
    /// Refuses long writing while a session is being given, whose moves would have to wait for it.
    pub(crate) fn check_no_session_runs(&self, work: &str) -> Result<()> {
        for info in self.open_sessions()? {
            if LifeSign::take(self, &info)?.is_none() {
                return Err(format!(
                    "A session is being given with this database, and {work} could hold it up. Wait for its end."
                )
                .into());
            }
        }
        Ok(())
    }

    /// Adds a note to a session that has ended.
    pub(crate) fn add_note(&self, info: &SessionInfo, text: &str) -> Result<()> {
        self.atomically(|| match self.replay(info)? {
            session if session.status() == Status::Running => Err(Error::new(
                "This session is still being given. Add the note there, or afterwards.",
            )),
            session => self.append(
                info.id,
                &session.intervene(Action::Note, text, session.latest()),
            ),
        })
    }

    /// Ends, as interrupted, every session whose program is gone.
    pub(crate) fn close_abandoned_sessions(&self) -> Result<()> {
        for info in self.open_sessions()? {
            let Some(_held) = LifeSign::take(self, &info)? else {
                continue;
            };
            self.atomically(|| {
                // A damaged log is reported where it is read; it must not lock everyone out.
                match self.replay(&info) {
                    Ok(session) if !matches!(session.phase(), Phase::Ended(_)) => {
                        let ending = session.handle(Command::Interrupt, session.latest());
                        self.append(info.id, &ending)?;
                        let interruption = Fact::Other(Happening::SessionEnded {
                            status: Status::Interrupted,
                        });
                        let is_resumable = ending.iter().any(|event| event.fact == interruption);
                        self.change(
                            "INSERT OR IGNORE INTO resume_offers (session_id) SELECT ?1 WHERE ?2",
                            (info.id.0, is_resumable),
                        )
                    }
                    _ => Ok(()),
                }
            })?;
        }
        Ok(())
    }
}
