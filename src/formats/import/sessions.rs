//! A file of moves as whole sessions, ready to be stored.

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use chrono::{DateTime, FixedOffset};

use super::dates::{Calendar, DateOrder};
use super::moves::{LARGEST_FILE_MB, LIMITS, Limits, RecordedTrial, ScoredFile, score_source};
use super::numbers;
use super::source::Source;
use crate::error::{Error, Result};
use crate::research::study::{Import, Standing, composed, label};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, MAX_TRIALS, Plan, Protocol};
use hanoi_core::scoring::TrialScores;
use hanoi_core::session::{EndReason, Event, Happening, Session, Status};
use hanoi_core::text::quoted;

/// Columns that only an import reads. The first six hold for a whole session.
const EXTRAS: [&str; 10] = [
    "group",
    "started_at|date|session_date|test_date",
    "protocol",
    "simulated",
    "standing",
    "study",
    "practice",
    "problem_id",
    "block",
    "end_reason",
];
const OF_THE_SESSION: usize = 6;

pub(crate) struct RecordedSession {
    /// Where it starts, as `file:line`.
    pub(crate) place: String,
    pub(crate) import: Import,
    pub(crate) study: Option<String>,
    pub(crate) group: Option<String>,
    pub(crate) started_at: Option<DateTime<FixedOffset>>,
    pub(crate) simulated: bool,
    pub(crate) standing: Standing,
    pub(crate) protocol: Protocol,
    pub(crate) log: Vec<Event>,
}

type Scored = (RecordedTrial, TrialScores);

/// The sessions in the order of their first rows, and any warnings.
pub(crate) fn read_sessions(
    path: &Path,
    order: Option<DateOrder>,
    now: DateTime<FixedOffset>,
) -> Result<(Vec<RecordedSession>, Vec<String>)> {
    sessions_in(Source::read(path, LARGEST_FILE_MB)?, order, now, LIMITS)
}

pub(super) fn sessions_in(
    source: Source,
    order: Option<DateOrder>,
    now: DateTime<FixedOffset>,
    limits: Limits,
) -> Result<(Vec<RecordedSession>, Vec<String>)> {
    let origin = source.origin.clone();
    let ScoredFile { trials, warnings } = score_source(source, &EXTRAS, limits)?;
    let (mut calendar, mut places, mut grouped) = (
        Calendar::new(order, now),
        HashMap::new(),
        Vec::<Vec<Scored>>::new(),
    );
    for scored in trials {
        calendar.note(&scored.0.extras[1]);
        let place = *places
            .entry(scored.0.key[..3].to_vec())
            .or_insert(grouped.len());
        if place == limits.sessions {
            let why = format!(
                "here the file passes the limit of {place} sessions. Split it into several files."
            );
            return Err(fault(&origin, &scored.0, "participant", why).into());
        }
        grouped.resize_with(grouped.len().max(place + 1), || Vec::with_capacity(1));
        grouped[place].push(scored);
    }
    let (mut sessions, mut faults) = (Vec::new(), Vec::new());
    for trials in grouped {
        match session(&origin, trials, &calendar) {
            Ok(session) => sessions.push(session),
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() {
        Ok((sessions, warnings))
    } else {
        Err(Error::list(faults.into_iter()))
    }
}

fn fault(origin: &str, trial: &RecordedTrial, column: &str, why: impl std::fmt::Display) -> String {
    let line = trial.lines[0];
    format!(
        "{origin}:{line}: line {line}, column {}: {why}",
        column.split('|').next().unwrap_or_default()
    )
}

fn flag(text: &str) -> Result<bool, String> {
    numbers::flag(text)
        .ok_or_else(|| format!("{} is neither yes nor no. Use 1 or 0.", quoted(text)))
}

/// One of a named set, if the cell is not empty.
fn named<T>(
    text: &str,
    from_name: fn(&str) -> Option<T>,
    names: &[&str],
) -> Result<Option<T>, String> {
    let found = from_name(&text.to_lowercase().replace([' ', '-'], "_"));
    if found.is_some() || text.is_empty() {
        Ok(found)
    } else {
        Err(format!(
            "{} is not known. Use one of {}.",
            quoted(text),
            names.join(", ")
        ))
    }
}

fn session(
    origin: &str,
    mut trials: Vec<Scored>,
    calendar: &Calendar,
) -> Result<RecordedSession, String> {
    if trials
        .iter()
        .all(|(trial, _)| numbers::whole(&trial.key[3]).is_some())
    {
        trials.sort_by_cached_key(|(trial, _)| numbers::whole(&trial.key[3]));
    }
    let first = &trials[0].0;
    let at = |column: usize| move |why: String| fault(origin, first, EXTRAS[column], why);
    if trials.len() > MAX_TRIALS {
        return Err(fault(
            origin,
            first,
            "trial",
            format!(
                "the session has more than {MAX_TRIALS} trials. Give its parts different visits."
            ),
        ));
    }
    let mut shared = [""; OF_THE_SESSION];
    for (trial, column) in trials
        .iter()
        .flat_map(|(trial, _)| (0..OF_THE_SESSION).map(move |column| (trial, column)))
    {
        match (shared[column], trial.extras[column].as_str()) {
            ("", given) => shared[column] = given,
            (known, given) if given.is_empty() || given == known => {}
            _ => {
                return Err(fault(
                    origin,
                    trial,
                    EXTRAS[column],
                    "it differs within one session. Make it agree, or give these rows another visit or session_id.",
                ));
            }
        }
    }
    let [group, started_at, protocol, simulated, standing, study] = shared;
    let started_at = (!started_at.is_empty())
        .then(|| calendar.moment(started_at))
        .transpose()
        .map_err(at(1))?;
    let (mut plan, mut log) = (
        Plan {
            entries: Vec::with_capacity(trials.len()),
            ..Plan::default()
        },
        Vec::new(),
    );
    for scored in &trials {
        log.push(
            add_trial(&mut plan, scored)
                .map_err(|(column, why)| fault(origin, &scored.0, column, why))?,
        );
    }
    let name = label(
        "protocol",
        if protocol.is_empty() {
            "imported"
        } else {
            protocol
        },
    )
    .map_err(|why| at(2)(why.to_string()))?;
    let [session_id, participant, visit, _] = first.key.clone();
    Ok(RecordedSession {
        place: format!("{origin}:{}", first.lines[0]),
        import: Import {
            session_id,
            participant,
            visit,
            is_dated: started_at.is_some(),
        },
        study: (!study.is_empty()).then(|| study.into()),
        group: (!group.is_empty()).then(|| composed(group)),
        started_at,
        simulated: flag(simulated).map_err(at(3))?,
        standing: named(standing, Standing::from_name, Standing::NAMES)
            .map_err(at(4))?
            .unwrap_or(Standing::Included),
        protocol: Protocol::recorded_elsewhere(name, &plan),
        log: iter::once(Session::opening(plan))
            .chain(log)
            .chain([Happening::SessionEnded {
                status: Status::Completed,
            }
            .at(Micros::ZERO)])
            .collect(),
    })
}

/// Puts the trial's problem into the plan, unless it repeats one. A refusal names its column.
fn add_trial(plan: &mut Plan, (trial, scores): &Scored) -> Result<Event, (&'static str, String)> {
    let [practice, id, block, reason] = [6, 7, 8, 9].map(|column| trial.extras[column].as_str());
    let optimum = scores
        .in_moves
        .optimal
        .or(scores.in_cost.optimal)
        .filter(|&optimum| optimum > 0);
    let optimum = optimum.ok_or((
        "goal",
        "it is met at the start, or cannot be reached. Correct it, or remove the trial.".into(),
    ))?;
    let reason = match (
        named(reason, EndReason::from_name, EndReason::NAMES).map_err(|why| ("end_reason", why))?,
        scores.solved,
    ) {
        (None, true) => EndReason::Solved,
        (None, false) => EndReason::Unsolved,
        (Some(reason), solved) if solved == (reason == EndReason::Solved) => reason,
        _ => {
            return Err((
                "end_reason",
                "it does not agree with the moves. Correct one or the other.".into(),
            ));
        }
    };
    let id = if id.is_empty() {
        format!("t{}", trial.key[3])
    } else {
        id.into()
    };
    let entry = Entry::recorded_elsewhere(
        id,
        block,
        flag(practice).map_err(|why| ("practice", why))?,
        trial.problem.clone(),
        optimum,
    );
    let known = plan.entries.iter().position(|known| {
        (&known.id, known.practice, &known.problem) == (&entry.id, entry.practice, &entry.problem)
    });
    let place = known.unwrap_or_else(|| {
        plan.entries.push(entry);
        plan.entries.len() - 1
    });
    Ok(Session::imported_trial(place, &trial.attempts, reason))
}
