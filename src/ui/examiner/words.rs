//! Stored values in plain words.

use chrono::{DateTime, FixedOffset};

use crate::export::{About, SESSION_SCORES, TRIAL_SCORES};
use crate::micros::Micros;
use crate::scoring::SessionScores;
use crate::session::{EndReason, Status};
use crate::study::Participant;

/// Stands where a value is not defined.
pub(super) const UNDEFINED: &str = "–";

pub(super) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or(UNDEFINED.into(), |value| value.to_string())
}

pub(super) fn seconds(time: Option<Micros>) -> String {
    or_dash(time.map(|time| format!("{:.1} s", time.as_s())))
}

pub(super) fn moment(at: DateTime<FixedOffset>) -> String {
    at.format("%-d %b %Y, %H:%M").to_string()
}

pub(super) fn participant(participant: &Participant) -> String {
    format!("{}{}", participant.code, if participant.simulated { " (simulated)" } else { "" })
}

/// What a count of solved problems is out of. Those that a broken-off session never reached were not failed.
pub(super) fn problems_asked(scores: &SessionScores) -> u64 {
    if scores.complete { scores.problems_planned } else { scores.problems_given }
}

pub(super) fn status(status: Status) -> &'static str {
    match status {
        Status::Completed => "Completed",
        Status::Discontinued => "Discontinued",
        Status::Aborted => "Aborted",
        Status::Interrupted => "Interrupted",
        Status::Running => "Running",
    }
}

pub(super) fn end_reason(reason: Option<EndReason>) -> &'static str {
    match reason {
        Some(EndReason::Solved) => "Solved",
        Some(EndReason::TimeLimit) => "Out of time",
        Some(EndReason::MoveLimit) => "Out of moves",
        Some(EndReason::ErrorLimit) => "Too many errors",
        Some(EndReason::GaveUp) => "Gave up",
        Some(EndReason::Skipped) => "Skipped",
        Some(EndReason::Aborted) => "Aborted",
        Some(EndReason::Interrupted) => "Interrupted",
        None => "Running",
    }
}

/// What the codebook says of a score, so that the screen and the export never disagree.
pub(super) fn definition(column: &str) -> &'static str {
    let mut abouts =
        SESSION_SCORES.iter().map(|column| column.about).chain(TRIAL_SCORES.iter().map(|column| column.about));
    let found: Option<About> = abouts.find(|about| about.name == column);
    debug_assert!(found.is_some(), "{column} is not a score");
    found.map_or("", |about| about.definition)
}
