//! The log: events to rows, and rows back to a session.

use rusqlite::{Row, params};

use super::{Fault, Store};
use crate::error::{Error, Result};
use crate::research::study::{SessionId, SessionInfo};
use hanoi_core::micros::Micros;
use hanoi_core::puzzle::{MAX_PEGS, Outcome, Peg, Solvers};
use hanoi_core::scoring::ScoredSession;
use hanoi_core::session::{Device, Event, Fact, Happening, Input, Session, StampSource};
use hanoi_core::text::quoted;

const LIFTED: &str = "lifted";
const ATTEMPTED: &str = "attempted";

#[derive(Default)]
struct Columns {
    kind: String,
    from: Option<Peg>,
    to: Option<Peg>,
    outcome: Option<Outcome>,
    input: Option<Input>,
    detail: Option<String>,
}

fn encode(fact: &Fact) -> serde_json::Result<Columns> {
    Ok(match *fact {
        Fact::Lifted { from, input } => Columns {
            kind: LIFTED.into(),
            from: Some(from),
            input: Some(input),
            ..Columns::default()
        },
        Fact::Attempted {
            from,
            to,
            outcome,
            input,
        } => Columns {
            kind: ATTEMPTED.into(),
            from: Some(from),
            to,
            outcome: Some(outcome),
            input,
            detail: None,
        },
        Fact::Other(ref happening) => {
            let tagged = serde_json::to_value(happening)?;
            let kind = tagged["kind"].as_str().unwrap_or_default().into();
            Columns {
                kind,
                detail: tagged.get("detail").map(ToString::to_string),
                ..Columns::default()
            }
        }
    })
}

/// Outer `None`: the cell holds something unknown. Inner `None`: it is empty.
fn optional<T>(
    row: &Row<'_>,
    column: usize,
    parse: impl Fn(&str) -> Option<T>,
) -> Option<Option<T>> {
    row.get_ref(column)
        .ok()?
        .as_str_or_null()
        .ok()?
        .map_or(Some(None), |text| parse(text).map(Some))
}

fn decode(row: &Row<'_>) -> Option<Event> {
    let peg = |column| {
        optional(row, column, |name| {
            Peg::from_letter(name.chars().next()?, MAX_PEGS)
        })
    };
    let (device, stamp) = (
        optional(row, 6, Device::from_name)?,
        optional(row, 7, StampSource::from_name)?,
    );
    let lag = Micros(row.get_ref(9).ok()?.as_i64_or_null().ok()?.unwrap_or(0));
    let input = device
        .zip(stamp)
        .map(|(device, stamp)| Input { device, stamp, lag });
    let fact = match row.get_ref(2).ok()?.as_str().ok()? {
        LIFTED => Fact::Lifted {
            from: peg(3)??,
            input: input?,
        },
        ATTEMPTED => Fact::Attempted {
            from: peg(3)??,
            to: peg(4)?,
            outcome: optional(row, 5, Outcome::from_name)??,
            input,
        },
        kind => {
            let detail = row
                .get_ref(8)
                .ok()?
                .as_str_or_null()
                .ok()?
                .unwrap_or("null");
            Fact::Other(
                serde_json::from_str(&format!(r#"{{"kind":"{kind}","detail":{detail}}}"#)).ok()?,
            )
        }
    };
    Some(Event {
        at: Micros(row.get(1).ok()?),
        fact,
    })
}

impl Store {
    /// Commits these events together. When this returns they are on the disk.
    pub(crate) fn append(&self, session: SessionId, events: &[Event]) -> Result<()> {
        self.write(|connection| {
            let mut last = connection
                .prepare_cached("SELECT coalesce(max(seq), 0) FROM events WHERE session_id = ?1")?;
            let last: i64 = last.query_one([session.0], |row| row.get(0))?;
            let mut insert = connection.prepare_cached(include_str!("sql/insert_event.sql"))?;
            for (event, seq) in events.iter().zip(last + 1..) {
                let row = encode(&event.fact)
                    .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
                insert.execute(params![
                    session.0,
                    seq,
                    event.at.0,
                    row.kind,
                    row.from.map(Peg::name),
                    row.to.map(Peg::name),
                    row.outcome.map(Outcome::name),
                    row.input.map(|input| input.device.name()),
                    row.input.map(|input| input.stamp.name()),
                    row.detail,
                    row.input.map(|input| input.lag.0),
                ])?;
                if matches!(event.fact, Fact::Other(Happening::SessionEnded { .. })) {
                    connection
                        .prepare_cached("DELETE FROM open_sessions WHERE session_id = ?1")?
                        .execute([session.0])?;
                }
            }
            Ok(())
        })
    }

    /// The session as its log leaves it.
    pub(crate) fn replay(&self, info: &SessionInfo) -> Result<Session> {
        self.replay_with(info, drop)
    }

    /// A session's events, once they are known to fit together.
    pub(crate) fn log(&self, info: &SessionInfo) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        self.replay_with(info, |event| events.push(event))
            .map(|_| events)
    }

    fn replay_with(&self, info: &SessionInfo, keep: impl FnMut(Event)) -> Result<Session> {
        self.replayed_or_fault(info, keep)?
            .map_err(|fault| self.explain_damaged_log(&fault))
    }

    /// The inner error is a fault of this one log; the outer, of the database.
    fn replayed_or_fault(
        &self,
        info: &SessionInfo,
        mut keep: impl FnMut(Event),
    ) -> Result<Result<Session, String>> {
        self.read(|connection| {
            let mut query = connection.prepare_cached(include_str!("sql/select_events.sql"))?;
            let mut rows = query.query([info.id.0])?;
            let (mut session, mut expected) = (Session::default(), 0i64);
            while let Some(row) = rows.next()? {
                expected += 1;
                let applied = match decode(row) {
                    _ if row.get::<_, i64>(0)? != expected => Err("it is missing"),
                    Some(event) => session.apply(&event).map(|()| keep(event)),
                    None => Err("it cannot be read"),
                };
                if let Err(why) = applied {
                    return Ok(Err(damaged(info, &format!("event {expected}: {why}"))));
                }
            }
            Ok(if expected == 0 {
                Err(damaged(info, "it is empty"))
            } else {
                Ok(session)
            })
        })
    }

    pub(crate) fn score(&self, info: &SessionInfo, solvers: &mut Solvers) -> Result<ScoredSession> {
        self.scored_or_fault(info, solvers)?
            .map_err(|fault| self.explain_damaged_log(&fault))
    }

    /// The inner error is a fault of this one log; the outer, of the database.
    pub(super) fn scored_or_fault(
        &self,
        info: &SessionInfo,
        solvers: &mut Solvers,
    ) -> Result<Result<ScoredSession, String>> {
        let session = self.replayed_or_fault(info, drop)?;
        Ok(session.and_then(|session| {
            ScoredSession::new(&session, solvers).map_err(|why| damaged(info, &why))
        }))
    }

    fn explain_damaged_log(&self, fault: &str) -> Error {
        Fault::Unusable(format!("{fault} To go on without it, mark it as excluded."))
            .explain(&self.given_path)
    }
}

fn damaged(info: &SessionInfo, why: &str) -> String {
    format!(
        "The log of session {} of {} is damaged ({why}).",
        info.uid,
        quoted(&info.participant.code)
    )
}
