//! Stored values in plain words, for the examiner's pages and the report.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveTime};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Headline;
use hanoi_core::puzzle::Task;
use hanoi_core::scoring::{InputMethod, ScoredSession, ScoredTrial, SessionScores};
use hanoi_core::session::{Delivery, DeliveryRecord, DeviceKind, EndReason, Status};
use hanoi_core::text::counted;

use crate::formats::export::{SESSION_SCORES, TRIAL_SCORES};
use crate::formats::locale::english_name;
use crate::research::assessment::{SessionWithScores, trial_title};
use crate::research::study::{DEFAULT_LANGUAGE, Details, Hand, Participant, SessionInfo};

/// Shown in place of a value that is not defined.
pub(crate) const UNDEFINED: &str = "–";
const FACT_SEPARATOR: &str = " · ";

pub(crate) fn or_dash(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => UNDEFINED.into(),
    }
}

/// A mean or the like. It has a true minus sign, and none if it rounds to zero.
pub(crate) fn statistic(value: f64) -> String {
    statistic_like(value, value)
}

/// With as many decimals as suit `model`, so that figures which are read together agree.
pub(crate) fn statistic_like(value: f64, model: f64) -> String {
    let decimals = if model.abs() < 10.0 { 2 } else { 1 };
    let size = format!("{:.decimals$}", value.abs());
    if value < 0.0 && size.contains(|digit| matches!(digit, '1'..='9')) {
        return format!("−{size}");
    }
    size
}

pub(crate) fn interval([low, high]: [f64; 2]) -> String {
    let middle = f64::midpoint(low, high);
    format!(
        "{} to {}",
        statistic_like(low, middle),
        statistic_like(high, middle)
    )
}

/// For example, `2.5 s`.
pub(crate) fn seconds(time: Option<Micros>) -> String {
    or_dash(time.map(|time| format!("{:.1} s", time.as_s())))
}

/// For example, `3 Mar 2026`.
pub(crate) fn day(date: NaiveDate) -> String {
    date.format("%-d %b %Y").to_string()
}

/// For example, `3 Mar 2026, 14:05`.
pub(crate) fn day_and_time(at: DateTime<FixedOffset>) -> String {
    at.format("%-d %b %Y, %H:%M").to_string()
}

/// An entry of the audit trail, such as
/// `3 Mar 2026, 14:05, by kim. Marked … as pilot: trying the protocol`.
///
/// `made_at` is in RFC 3339. `who` and the reason may be empty.
pub(crate) fn audit_text(made_at: &str, who: &str, change: &str, reason: &str) -> String {
    let mut text = audit_time(made_at);
    if !who.is_empty() {
        text += &format!(", by {who}");
    }
    text += &format!(". {change}");
    if !reason.is_empty() {
        text += &format!(": {reason}");
    }
    text
}

/// `made_at` is in RFC 3339.
pub(crate) fn audit_time(made_at: &str) -> String {
    match DateTime::parse_from_rfc3339(made_at) {
        Ok(time) => day_and_time(time),
        Err(_) => made_at.to_owned(),
    }
}

/// When a session was given, if that is known.
pub(crate) fn start_time(info: &SessionInfo) -> String {
    match info.given_at() {
        // An import stores a date without a time as midnight.
        Some(time) if info.import.is_some() && time.time() == NaiveTime::MIN => {
            day(time.date_naive())
        }
        Some(time) => day_and_time(time),
        None => "undated".into(),
    }
}

/// The participant's code. A simulated participant is always marked as such.
pub(crate) fn participant(participant: &Participant) -> String {
    if participant.is_simulated {
        format!("{} (simulated)", participant.code)
    } else {
        participant.code.clone()
    }
}

/// The number that a count of solved problems is out of. If a session was broken off, the problems
/// that it never finished were not failed, so they are left out.
pub(crate) fn problems_asked(scores: &SessionScores) -> u64 {
    if scores.complete {
        scores.problems_planned
    } else {
        scores.problems_with_result
    }
}

/// The headline, such as `82`. An incomplete session has the range in which it must lie, as in `35–95`.
pub(crate) fn headline(scores: &SessionScores) -> String {
    match (scores.headline_score, scores.headline_range) {
        (Some(score), _) => format!("{score:.0}"),
        (None, Some(range)) if range.min == range.max => format!("{:.0}", range.min),
        (None, Some(range)) => format!("{:.0}–{:.0}", range.min, range.max),
        (None, None) => UNDEFINED.into(),
    }
}

/// A word or two, for a tile or a cell.
pub(crate) fn headline_name(headline: Headline) -> &'static str {
    match headline {
        Headline::Efficiency => "Efficiency",
        Headline::Solved => "Solved",
        Headline::SolvedOptimally => "Optimally",
        Headline::Passed => "Passed",
        Headline::Points => "Points",
        Headline::HighestLevel => "Highest level",
    }
}

pub(crate) fn status(status: Status) -> &'static str {
    match status {
        Status::Completed => "Completed",
        Status::Discontinued => "Discontinued",
        Status::Aborted => "Aborted",
        Status::Interrupted => "Interrupted",
        Status::Unknown => "Moves only",
        Status::Running => "Running",
    }
}

pub(crate) fn end_reason(reason: Option<EndReason>) -> &'static str {
    match reason {
        Some(EndReason::Solved) => "Solved",
        Some(EndReason::TimeLimit) => "Out of time",
        Some(EndReason::MoveLimit) => "Out of moves",
        Some(EndReason::ErrorLimit) => "Too many errors",
        Some(EndReason::GaveUp) => "Gave up",
        Some(EndReason::Skipped) => "Skipped",
        Some(EndReason::Aborted) => "Aborted",
        Some(EndReason::Interrupted) => "Interrupted",
        Some(EndReason::Unsolved) => "Not solved",
        None => "Running",
    }
}

/// What the codebook says of a score, so that the screen and the export never disagree.
pub(crate) fn definition(score_name: &str) -> &'static str {
    let session_scores = SESSION_SCORES.iter().map(|column| column.info);
    let trial_scores = TRIAL_SCORES.iter().map(|column| column.info);
    let mut scores = session_scores.chain(trial_scores);
    let score = scores.find(|score| score.name == score_name);
    debug_assert!(score.is_some(), "{score_name} is not a score");
    score.map_or("", |score| score.definition)
}

/// Adds a fact such as `visit pre`, unless its value is empty.
fn push_labelled(facts: &mut Vec<String>, label: &str, value: &str) {
    if !value.is_empty() {
        facts.push(format!("{label} {value}"));
    }
}

/// A short phrase for each detail that is known, such as `Age 71` or `left-handed`.
pub(crate) fn detail_facts(
    details: &Details,
    age_years: Option<u8>,
) -> impl Iterator<Item = String> {
    let mut facts = Vec::new();
    if let Some(years) = age_years {
        facts.push(format!("Age {years}"));
    }
    if let Some(sex) = details.sex {
        facts.push(sex.name().into());
    }
    if let Some(years) = details.education_years {
        facts.push(format!("{} of education", counted(years, "year")));
    }
    match details.handedness {
        Some(Hand::Both) => facts.push("mixed-handed".into()),
        Some(hand) => facts.push(format!("{}-handed", hand.name())),
        None => {}
    }
    push_labelled(&mut facts, "language", &details.language);
    facts.into_iter()
}

/// One line with all that is known of a participant. The caller chooses the day for the age.
pub(crate) fn participant_facts(participant: &Participant, age_years: Option<u8>) -> String {
    let mut facts: Vec<String> = detail_facts(&participant.details, age_years).collect();
    if let Some(study) = &participant.study {
        push_labelled(&mut facts, "study", &study.name);
    }
    if let Some(group) = &participant.group {
        push_labelled(&mut facts, "group", group);
    }
    facts.join(FACT_SEPARATOR)
}

/// There is none for a session in the window.
fn delivery_fact(record: &DeliveryRecord) -> Option<String> {
    let device = match record.device() {
        DeviceKind::Window => return None,
        DeviceKind::Phone => "on a phone",
        DeviceKind::Tablet => "on a tablet",
        DeviceKind::Computer => "in a browser",
        DeviceKind::Mixed => "on several kinds of device",
    };
    Some(match record.delivery() {
        Delivery::Home => format!("{device}, with no examiner"),
        _ => device.into(),
    })
}

/// One line that says when, how and by whom a session was given.
pub(crate) fn session_facts(case: &SessionWithScores) -> String {
    let info = &case.info;
    let mut facts = vec![start_time(info)];
    push_labelled(&mut facts, "visit", &info.visit);
    push_labelled(&mut facts, "protocol", &info.protocol);
    match case.scored.input_method {
        Some(InputMethod::Wooden) => facts.push("wooden tower, examiner-timed".into()),
        Some(input) => facts.push(format!("{} input", input.name())),
        None => {}
    }
    facts.extend(delivery_fact(&case.scored.delivery));
    match info.administration.hand {
        Some(Hand::Both) => facts.push("both hands".into()),
        Some(hand) => facts.push(format!("{} hand", hand.name())),
        None => {}
    }
    if info.language != DEFAULT_LANGUAGE {
        push_labelled(&mut facts, "in", english_name(&info.language));
    }
    push_labelled(&mut facts, "examiner", &info.administration.examiner);
    push_labelled(&mut facts, "site", &info.administration.site);
    facts.join(FACT_SEPARATOR)
}

/// A line each for the accommodations, the motor baseline and reaction time, if there were any.
pub(crate) fn further_facts(session: &ScoredSession) -> String {
    let mut lines = Vec::new();
    let accommodations = session.accommodations.descriptions();
    if !accommodations.is_empty() {
        lines.push(format!("Accommodations: {}.", accommodations.join(", ")));
    }
    if let Some(median) = session.scores.thinking_median {
        lines.push(format!(
            "Thinking time, less the motor baseline: median {} for a problem.",
            seconds(Some(median))
        ));
    }
    if let Some(reactions) = session.scores.reactions {
        lines.push(format!(
            "Reaction time: median {} over {}, with {} and {}.",
            milliseconds(reactions.median),
            counted(reactions.stimuli, "signal"),
            counted(reactions.anticipations, "anticipation"),
            counted(reactions.lapses, "lapse"),
        ));
    }
    lines.join("\n")
}

fn milliseconds(time: Option<Micros>) -> String {
    or_dash(time.map(|time| format!("{:.0} ms", 1000.0 * time.as_s())))
}

/// A column of the table of trials.
#[derive(Clone, Copy)]
pub(crate) struct TrialColumn {
    pub(crate) title: &'static str,
    /// The columns share the table's width in these proportions.
    pub(crate) relative_width: f32,
    /// For a column of numbers, the score's name in the export.
    pub(crate) score: Option<&'static str>,
}

impl TrialColumn {
    const fn text(title: &'static str, relative_width: f32) -> Self {
        Self {
            title,
            relative_width,
            score: None,
        }
    }

    const fn number(title: &'static str, relative_width: f32, score: &'static str) -> Self {
        Self {
            title,
            relative_width,
            score: Some(score),
        }
    }
}

pub(crate) fn trial_columns(task: Task) -> [TrialColumn; 9] {
    [
        TrialColumn::text("Problem", 2.2),
        TrialColumn::text(task.pieces_heading(), 0.7),
        TrialColumn::text("Result", 1.8),
        TrialColumn::number("Least moves", 1.4, "optimal_moves"),
        TrialColumn::number("Moves", 0.9, "moves"),
        TrialColumn::number("Violations", 1.2, "rule_violations"),
        TrialColumn::number("Slips", 0.8, "slips"),
        TrialColumn::number("Planning", 1.1, "first_move_ms"),
        TrialColumn::number("Time", 1.1, "total_ms"),
    ]
}

/// A trial's row, in the order of [`trial_columns`].
pub(crate) fn trial_cells(trial: &ScoredTrial) -> [String; 9] {
    let scores = &trial.scores;
    let result = if trial.is_completed_baseline() {
        "Followed"
    } else {
        end_reason(trial.end_reason)
    };
    let mut result = result.to_owned();
    if let Some(points @ 1..) = trial.points.filter(|_| trial.entry.has_points_by_try()) {
        result += &format!(", {}", counted(points, "point"));
    }
    [
        trial_title(trial),
        trial.entry.problem.piece_count().to_string(),
        result,
        cost_or_moves(scores.in_cost.optimal, scores.in_moves.optimal),
        cost_or_moves(scores.in_cost.spent, Some(scores.moves)),
        scores.rule_violations.to_string(),
        scores.slips.to_string(),
        seconds(scores.first_move_time),
        seconds(scores.total_time),
    ]
}

/// A puzzle whose moves have costs is judged by cost, not by the number of moves.
fn cost_or_moves(cost: Option<u64>, moves: Option<u64>) -> String {
    match cost {
        Some(cost) => format!("cost {cost}"),
        None => or_dash(moves),
    }
}
