//! The log: events to rows, and rows back to a session.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};

use super::Store;
use crate::error::database::{DamagedLog, LogFault};
use crate::error::{DatabaseError, Error, Result};
use crate::research::study::{SessionId, SessionInfo};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{MAX_PEGS, Outcome, Peg, SolverCache};
use hanoi_core::scoring::ScoredSession;
use hanoi_core::session::{Device, Event, EventKind, Input, Session, SessionEvent, StampSource};

/// The two common kinds of event have columns of their own. All others keep their details as JSON.
const LIFTED: &str = "lifted";
const ATTEMPTED: &str = "attempted";
/// A `SessionEvent`'s JSON is these two, each followed by a column, and a closing brace.
const KIND_PREFIX: &str = r#"{"kind":""#;
const DETAIL_PREFIX: &str = r#"","detail":"#;

/// The columns of `select_events.sql`.
mod column {
    pub(super) const NUMBER: usize = 0;
    pub(super) const AT_US: usize = 1;
    pub(super) const KIND: usize = 2;
    pub(super) const FROM_PEG: usize = 3;
    pub(super) const TO_PEG: usize = 4;
    pub(super) const OUTCOME: usize = 5;
    pub(super) const DEVICE: usize = 6;
    pub(super) const STAMP: usize = 7;
    pub(super) const DETAIL: usize = 8;
    pub(super) const LAG_US: usize = 9;
}

pub(crate) struct Events<'a> {
    pub(super) store: &'a Store,
}

impl Events<'_> {
    /// Commits these events together. Outside a transaction, they are on the disk when this returns.
    pub(crate) fn append(&self, session: SessionId, events: &[Event]) -> Result<()> {
        let store = self.store;
        store.atomically(|| {
            store.summaries().discard(session)?;
            let last_number = self.count(session)?;
            store.run(|connection| insert_events(connection, session, last_number, events))
        })
    }

    pub(crate) fn count(&self, session: SessionId) -> Result<i64> {
        let query = "SELECT coalesce(max(seq), 0) FROM events WHERE session_id = ?1";
        Ok(self.store.value(query, [session.0])?.unwrap_or(0))
    }

    /// The session as its log leaves it.
    pub(crate) fn replay(&self, info: &SessionInfo) -> Result<Session> {
        self.replay_each(info, drop)
    }

    /// A session's events, once they are known to fit together.
    pub(crate) fn of(&self, info: &SessionInfo) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        self.replay_each(info, |event| events.push(event))?;
        Ok(events)
    }

    pub(crate) fn score(
        &self,
        info: &SessionInfo,
        solvers: &mut SolverCache,
    ) -> Result<ScoredSession> {
        self.score_replayed(info, &self.replay(info)?, solvers)
    }

    /// Like `score`, for a caller who needs the replayed session too.
    pub(crate) fn score_replayed(
        &self,
        info: &SessionInfo,
        session: &Session,
        solvers: &mut SolverCache,
    ) -> Result<ScoredSession> {
        ScoredSession::from_session(session, solvers)
            .map_err(|cause| self.damaged(info, LogFault::Unscorable { cause }))
    }

    /// Hands each event to `keep` once it has been applied.
    fn replay_each(&self, info: &SessionInfo, mut keep: impl FnMut(Event)) -> Result<Session> {
        let explain = |cause| self.store.explain(cause);
        let query = include_str!("sql/select_events.sql");
        let mut statement = self
            .store
            .connection
            .prepare_cached(query)
            .map_err(explain)?;
        let mut rows = statement.query([info.id.0]).map_err(explain)?;
        let mut session = Session::default();
        let mut number = 0;
        while let Some(row) = rows.next().map_err(explain)? {
            number += 1;
            let stored_number: i64 = row.get(column::NUMBER).map_err(explain)?;
            if stored_number != number {
                return Err(self.damaged(info, LogFault::MissingEvent { number }));
            }
            let Some(event) = decode(row, &mut self.store.last_plan.borrow_mut()) else {
                return Err(self.damaged(info, LogFault::UnreadableEvent { number }));
            };
            if let Err(cause) = session.apply_event(&event) {
                return Err(self.damaged(info, LogFault::ImpossibleEvent { number, cause }));
            }
            keep(event);
        }
        if number == 0 {
            return Err(self.damaged(info, LogFault::Empty));
        }
        Ok(session)
    }

    fn damaged(&self, info: &SessionInfo, fault: LogFault) -> Error {
        let log = DamagedLog {
            session_uid: info.uid.clone(),
            code: info.participant.code.clone(),
            fault,
        };
        Error::from(DatabaseError::DamagedLog {
            path: self.store.given_path.clone(),
            log: Box::new(log),
            advice: self.store.backup_folders().restore_advice(),
        })
    }
}

fn insert_events(
    connection: &Connection,
    session: SessionId,
    last_number: i64,
    events: &[Event],
) -> rusqlite::Result<()> {
    let mut insert = connection.prepare_cached(include_str!("sql/insert_event.sql"))?;
    for (event, number) in events.iter().zip(last_number + 1..) {
        let cells = encode(&event.kind)
            .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
        insert.execute(params![
            session.0,
            number,
            event.at.0,
            cells.kind,
            cells.from.map(Peg::name),
            cells.to.map(Peg::name),
            cells.outcome.map(Outcome::name),
            cells.input.map(|input| input.device.name()),
            cells.input.map(|input| input.stamp.name()),
            cells.detail,
            cells.input.map(|input| input.lag.0),
        ])?;
        if event.ends_session() {
            connection
                .prepare_cached("DELETE FROM open_sessions WHERE session_id = ?1")?
                .execute([session.0])?;
        }
    }
    Ok(())
}

/// An event's fact, laid out as it is stored.
#[derive(Default)]
struct Cells {
    kind: String,
    from: Option<Peg>,
    to: Option<Peg>,
    outcome: Option<Outcome>,
    input: Option<Input>,
    detail: Option<String>,
}

fn encode(fact: &EventKind) -> serde_json::Result<Cells> {
    Ok(match *fact {
        EventKind::Lifted { from, input } => Cells {
            kind: LIFTED.into(),
            from: Some(from),
            input: Some(input),
            ..Cells::default()
        },
        EventKind::Attempted {
            from,
            to,
            outcome,
            input,
        } => Cells {
            kind: ATTEMPTED.into(),
            from: Some(from),
            to,
            outcome: Some(outcome),
            input,
            detail: None,
        },
        EventKind::Other(ref other) => {
            let json = serde_json::to_string(other)?;
            // This undoes what `decode` does, without parsing the detail.
            let inside = &json[KIND_PREFIX.len()..json.len() - 1];
            let (kind, detail) = match inside.split_once(DETAIL_PREFIX) {
                Some((kind, detail)) => (kind, Some(detail.into())),
                None => (inside.trim_end_matches('"'), None),
            };
            Cells {
                kind: kind.into(),
                detail,
                ..Cells::default()
            }
        }
    })
}

/// Returns `None` if a cell holds something unknown, or if one that is needed is empty.
fn decode(row: &Row<'_>, last_plan: &mut LastPlan) -> Option<Event> {
    let kind = read_text(row, column::KIND).ok()??;
    let fact = if kind == LIFTED.as_bytes() {
        EventKind::Lifted {
            from: read_name(row, column::FROM_PEG, parse_peg).ok()??,
            input: read_input(row).ok()??,
        }
    } else if kind == ATTEMPTED.as_bytes() {
        EventKind::Attempted {
            from: read_name(row, column::FROM_PEG, parse_peg).ok()??,
            to: read_name(row, column::TO_PEG, parse_peg).ok()?,
            outcome: read_name(row, column::OUTCOME, Outcome::from_bytes).ok()??,
            input: read_input(row).ok()?,
        }
    } else {
        let detail = read_text(row, column::DETAIL).ok()?.unwrap_or(b"null");
        let json = [
            KIND_PREFIX.as_bytes(),
            kind,
            DETAIL_PREFIX.as_bytes(),
            detail,
            b"}",
        ]
        .concat();
        EventKind::Other(last_plan.parse_event(json)?)
    };
    let at = Micros(row.get(column::AT_US).ok()?);
    Some(Event { at, kind: fact })
}

/// A plan is slow to parse, and the next session often has the same one.
#[derive(Default)]
pub(super) struct LastPlan {
    json: Vec<u8>,
    event: Option<SessionEvent>,
}

impl LastPlan {
    fn parse_event(&mut self, json: Vec<u8>) -> Option<SessionEvent> {
        if json == self.json {
            return self.event.clone();
        }
        let event = serde_json::from_str(str::from_utf8(&json).ok()?).ok()?;
        if matches!(event, SessionEvent::Planned(_)) {
            self.json = json;
            self.event = Some(SessionEvent::clone(&event));
        }
        Some(event)
    }
}

/// A cell holds something that no release has written.
struct UnknownValue;

fn read_input(row: &Row<'_>) -> Result<Option<Input>, UnknownValue> {
    let device = read_name(row, column::DEVICE, Device::from_bytes)?;
    let stamp = read_name(row, column::STAMP, StampSource::from_bytes)?;
    let lag_us: Option<i64> = row.get(column::LAG_US).map_err(|_| UnknownValue)?;
    let lag = Micros(lag_us.unwrap_or(0));
    Ok(device
        .zip(stamp)
        .map(|(device, stamp)| Input { device, stamp, lag }))
}

/// Borrows the text as bytes, because a large export reads millions of these cells.
#[inline]
fn read_text<'row>(row: &'row Row<'_>, column: usize) -> Result<Option<&'row [u8]>, UnknownValue> {
    match row.get_ref(column) {
        Ok(ValueRef::Null) => Ok(None),
        Ok(ValueRef::Text(text)) => Ok(Some(text)),
        _ => Err(UnknownValue),
    }
}

fn read_name<T>(
    row: &Row<'_>,
    column: usize,
    parse: impl Fn(&[u8]) -> Option<T>,
) -> Result<Option<T>, UnknownValue> {
    let Some(name) = read_text(row, column)? else {
        return Ok(None);
    };
    let value = parse(name).ok_or(UnknownValue)?;
    Ok(Some(value))
}

fn parse_peg(name: &[u8]) -> Option<Peg> {
    let letter = char::from(*name.first()?);
    Peg::from_letter(letter, MAX_PEGS)
}
