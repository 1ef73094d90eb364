//! Stored values in plain words.

use chrono::{DateTime, FixedOffset};

use crate::formats::export::{About, SESSION_SCORES, TRIAL_SCORES};
use crate::research::assessment::Case;
use crate::research::study::{DEFAULT_LANGUAGE, Details, Hand, Participant, SessionInfo};
use hanoi_core::micros::Micros;
use hanoi_core::scoring::{InputMethod, ScoredSession, ScoredTrial, SessionScores};
use hanoi_core::session::{EndReason, Status};
use hanoi_core::text::counted;

/// Stands where a value is not defined.
pub(crate) const UNDEFINED: &str = "–";

pub(crate) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or(UNDEFINED.into(), |value| value.to_string())
}

pub(crate) fn seconds(time: Option<Micros>) -> String {
    or_dash(time.map(|time| format!("{:.1} s", time.as_s())))
}

pub(crate) fn day(date: chrono::NaiveDate) -> String {
    date.format("%-d %b %Y").to_string()
}

pub(crate) fn moment(at: DateTime<FixedOffset>) -> String {
    at.format("%-d %b %Y, %H:%M").to_string()
}

/// `3 Mar 2026, 14:05, by kim. Marked … as pilot: trying the protocol`.
pub(crate) fn audit_line(entry: &crate::store::AuditEntry) -> String {
    let when = DateTime::parse_from_rfc3339(&entry.made_at).map_or(entry.made_at.clone(), moment);
    let [by, reason] = [(", by", &entry.account), (":", &entry.reason)]
        .map(|(lead, text)| named(lead, text).unwrap_or_default());
    format!("{when}{by}. {}{reason}", entry.change)
}

pub(crate) fn started(info: &SessionInfo) -> String {
    info.given_at().map_or("undated".into(), moment)
}

pub(crate) fn participant(participant: &Participant) -> String {
    format!(
        "{}{}",
        participant.code,
        if participant.simulated {
            " (simulated)"
        } else {
            ""
        }
    )
}

/// What a count of solved problems is out of. Those that a broken-off session never finished were not failed.
pub(crate) fn problems_asked(scores: &SessionScores) -> u64 {
    if scores.complete {
        scores.problems_planned
    } else {
        scores.problems_with_result
    }
}

pub(crate) fn status(status: Status) -> &'static str {
    match status {
        Status::Completed => "Completed",
        Status::Discontinued => "Discontinued",
        Status::Aborted => "Aborted",
        Status::Interrupted => "Interrupted",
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
pub(crate) fn definition(column: &str) -> &'static str {
    let mut abouts = SESSION_SCORES
        .iter()
        .map(|column| column.about)
        .chain(TRIAL_SCORES.iter().map(|column| column.about));
    let found: Option<About> = abouts.find(|about| about.name == column);
    debug_assert!(found.is_some(), "{column} is not a score");
    found.map_or("", |about| about.definition)
}

fn joined<const COUNT: usize>(facts: [Option<String>; COUNT]) -> String {
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn named(name: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{name} {text}"))
}

pub(crate) fn detail_facts(
    details: &Details,
    age_years: Option<u8>,
) -> impl Iterator<Item = String> {
    let facts = [
        age_years.map(|years| format!("Age {years}")),
        details.sex.map(|sex| sex.name().into()),
        details
            .education_years
            .map(|years| format!("{} of education", counted(years, "year"))),
        details.handedness.map(|hand| {
            format!(
                "{}-handed",
                if hand == Hand::Both {
                    "mixed"
                } else {
                    hand.name()
                }
            )
        }),
        named("language", &details.language),
    ];
    facts.into_iter().flatten()
}

/// Whatever is known of someone, with their age on some day.
pub(crate) fn details(participant: &Participant, age_years: Option<u8>) -> String {
    let study = participant
        .study
        .as_ref()
        .and_then(|study| named("study", &study.name));
    let group = participant
        .group
        .as_ref()
        .and_then(|group| named("group", group));
    detail_facts(&participant.details, age_years)
        .chain(study)
        .chain(group)
        .collect::<Vec<_>>()
        .join(" · ")
}

pub(crate) fn person_facts(info: &SessionInfo) -> String {
    details(&info.participant, info.age_years())
}

pub(crate) fn session_facts(Case { info, scored }: &Case) -> String {
    joined([
        Some(started(info)),
        named("visit", &info.visit),
        named("protocol", &info.protocol),
        scored.input_method.map(|input| {
            if input == InputMethod::Wooden {
                "wooden tower, examiner-timed".into()
            } else {
                format!("{} input", input.name())
            }
        }),
        info.setting.hand.map(|hand| {
            if hand == Hand::Both {
                "both hands".into()
            } else {
                format!("{} hand", hand.name())
            }
        }),
        (!["", DEFAULT_LANGUAGE].contains(&info.language.as_str())).then(|| {
            format!(
                "in {}",
                crate::formats::locale::english_name(&info.language)
            )
        }),
        named("examiner", &info.setting.examiner),
        named("site", &info.setting.site),
    ])
}

/// A line each for the accommodations, the motor baseline and reaction time, where there were any.
pub(crate) fn further_facts(scored: &ScoredSession) -> String {
    let (scores, in_use) = (&scored.scores, scored.accommodations.in_use());
    let reactions = scores.reactions.map(|reactions| {
        let median = or_dash(
            reactions
                .median
                .map(|time| format!("{:.0} ms", 1000.0 * time.as_s())),
        );
        let (anticipations, lapses) = (
            counted(reactions.anticipations, "anticipation"),
            counted(reactions.lapses, "lapse"),
        );
        format!(
            "Reaction time: median {median} over {}, with {anticipations} and {lapses}.",
            counted(reactions.stimuli, "signal")
        )
    });
    let lines = [
        (!in_use.is_empty()).then(|| format!("Accommodations: {}.", in_use.join(", "))),
        scores.thinking_median.map(|time| {
            format!(
                "Thinking time, less the motor baseline: median {} for a problem.",
                seconds(Some(time))
            )
        }),
        reactions,
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// For each column of the table of trials: its title, its share of the width and, for a number, its score.
pub(crate) const TRIAL_COLUMNS: [(&str, f32, Option<&str>); 9] = [
    ("Trial", 0.7, None),
    ("Problem", 2.1, None),
    ("Result", 1.9, None),
    ("Moves", 1.0, Some("moves")),
    ("Optimum", 1.15, Some("optimal_moves")),
    ("Violations", 1.2, Some("rule_violations")),
    ("Slips", 0.8, Some("slips")),
    ("Planning", 1.1, Some("first_move_ms")),
    ("Time", 1.1, Some("total_ms")),
];

pub(crate) fn trial_cells(trial: &ScoredTrial) -> [String; 9] {
    let scores = &trial.scores;
    let in_cost = |cost: Option<u64>| cost.map(|cost| format!("cost {cost}"));
    [
        trial.number.to_string(),
        if trial.exposure > 1 {
            format!("{} (try {})", trial.entry.id, trial.exposure)
        } else {
            trial.entry.id.clone()
        },
        if trial.was_followed_through() {
            "Followed"
        } else {
            end_reason(trial.end_reason)
        }
        .into(),
        in_cost(scores.in_cost.spent).unwrap_or_else(|| scores.moves.to_string()),
        in_cost(scores.in_cost.optimal).unwrap_or_else(|| or_dash(scores.in_moves.optimal)),
        scores.rule_violations.to_string(),
        scores.slips.to_string(),
        seconds(scores.first_move),
        seconds(scores.total),
    ]
}
