//! How far a session has got, and what an entry is called, as a clinician counts them.

use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Entry, EntryKind};
use hanoi_core::scoring::ScoredTrial;
use hanoi_core::session::{Session, Trial};
use hanoi_core::text::counted;

/// Such as `Problem 3` or `Practice 1`. `number` is what `Plan::number_in_kind` gives.
pub(crate) fn entry_title(entry: &Entry, number: usize) -> String {
    let noun = match (entry.options.kind, entry.is_practice) {
        (EntryKind::Problem, false) => "Problem",
        (EntryKind::Problem, true) => "Practice",
        (EntryKind::Check, false) => "Rule check",
        (EntryKind::Check, true) => "Practice check",
        (EntryKind::Interference, false) => "Interference",
        (EntryKind::Interference, true) => "Practice interference",
        (EntryKind::Baseline, false) => "Baseline",
        (EntryKind::Baseline, true) => "Practice baseline",
        (EntryKind::Reaction, false) => "Reaction block",
        (EntryKind::Reaction, true) => "Practice reactions",
    };
    format!("{noun} {number}")
}

/// Such as `Problem 3`, or `Practice 1 (try 2)`.
pub(crate) fn trial_title(trial: &ScoredTrial) -> String {
    let title = entry_title(&trial.entry, trial.number_in_kind);
    // A presentation that was broken off uses up no try.
    let try_number = trial.try_number.filter(|_| trial.entry.has_points_by_try());
    match try_number.unwrap_or(trial.exposure) {
        1 if trial.exposure == 1 => title,
        number => format!("{title} (try {number})"),
    }
}

/// For example, `Problem 4 of 10 · 0:42 of 2:00 used · 1 failure so far`.
pub(crate) fn progress_line(session: &Session) -> String {
    let trial = session.open_trial().or(session.broken_trial());
    let mut parts = Vec::from_iter(place_in_plan(session, trial));
    parts.extend(trial.map(|trial| time_used(session, trial)));
    parts.push(failures(session));
    parts.join(" · ")
}

pub(crate) fn place_in_plan(session: &Session, trial: Option<&Trial>) -> Option<String> {
    let plan = session.plan();
    let index = session.current_entry_index();
    let entry = plan.entries.get(index)?;
    let mut place = entry_title(entry, plan.number_in_kind(index));
    if entry.is_scored() {
        let scored = plan.entries.iter().filter(|entry| entry.is_scored());
        place += &format!(" of {}", scored.count());
    }
    if let Some(level) = entry.level {
        place += &format!(" (level {level})");
    }
    if trial.is_none() {
        place += " is next";
    }
    Some(place)
}

fn time_used(session: &Session, trial: &Trial) -> String {
    let used = minutes_and_seconds(session.elapsed(trial, session.latest_event_time()));
    match session.entry_of(trial).limits.time_us {
        Some(limit) => format!("{used} of {} used", minutes_and_seconds(limit)),
        None => format!("{used} used"),
    }
}

fn failures(session: &Session) -> String {
    let failures = session.failures();
    if failures.in_all == 0 {
        return "no failure so far".into();
    }
    let plan = session.plan();
    let mut text = format!("{} so far", counted(failures.in_all, "failure"));
    if let Some(limit) = plan.stop_after_failures {
        text += &format!(" (stops at {limit})");
    }
    if let Some(limit) = plan.stop_after_failures_in_a_row {
        text += &format!(", {} in a row (stops at {limit})", failures.in_a_row);
    }
    text
}

pub(crate) fn minutes_and_seconds(time: Micros) -> String {
    let seconds = time.to_duration().as_secs();
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
