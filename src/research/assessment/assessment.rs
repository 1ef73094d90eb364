//! One session set against the one before it, and against reference values, in words.

use super::{Case, MEASURES, Measure, Reference};
use crate::research::statistics::{SingleCase, Stability};

/// Two-sided 5%, as for reliable change.
const UNUSUAL_BELOW_P: f64 = 0.025;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Statement {
    pub(crate) headline: String,
    pub(crate) detail: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assessment {
    /// For each score: its name, its value, the previous one, the raw change, and which way is better.
    pub(crate) rows: Vec<[String; 5]>,
    pub(crate) change: Vec<Statement>,
    pub(crate) comparison: Vec<Statement>,
}

fn plain(detail: impl Into<String>) -> Statement {
    Statement {
        headline: String::new(),
        detail: detail.into(),
    }
}

/// No sample can show that nobody, or everybody, scores lower.
fn percentage(value: f64) -> String {
    match value {
        ..0.1 => "< 0.1".into(),
        ..=99.9 => format!("{value:.1}"),
        _ => "> 99.9".into(),
    }
}

fn value(measure: &Measure, case: &Case) -> Option<f64> {
    (measure.value)(&case.scored.scores)
}

impl Assessment {
    /// The session that change is measured from: the latest complete one of these earlier ones,
    /// passing over any of another length, such as a short tour, if there is one of the same.
    pub(crate) fn baseline<'a>(earlier: &'a [Case], current: &Case) -> Option<&'a Case> {
        let complete = earlier
            .iter()
            .filter(|case| case.is_sound() && current.info.given_at().is_some());
        complete.max_by_key(|case| {
            case.scored.scores.problems_planned == current.scored.scores.problems_planned
        })
    }

    pub(crate) fn new(earlier: &[Case], current: &Case, references: &[Reference]) -> Self {
        let previous = Self::baseline(earlier, current);
        let is_practised = earlier
            .iter()
            .any(|case| case.scored.scores.problems_given > 0);
        let row = |measure: &Measure| {
            let (now, before) = (
                value(measure, current),
                previous.and_then(|previous| value(measure, previous)),
            );
            let or_dash = |text: Option<String>| text.unwrap_or("–".into());
            let change = now
                .zip(before)
                .filter(|_| current.scored.scores.complete)
                .map(|(now, before)| measure.show_change(now - before));
            let of = (measure.most)(&current.scored.scores)
                .filter(|_| current.scored.scores.complete)
                .map(|most| format!(" of {most}"))
                .unwrap_or_default();
            let cells = [
                now.map(|now| measure.show(now) + &of),
                before.map(|before| measure.show(before)),
                change,
            ]
            .map(or_dash);
            let [shown_now, shown_before, change] = cells;
            now.or(before).map(|_| {
                [
                    measure.label.into(),
                    shown_now,
                    shown_before,
                    change,
                    measure.which_is_better().into(),
                ]
            })
        };
        Self {
            rows: MEASURES.iter().filter_map(row).collect(),
            change: change(previous, current, references),
            comparison: comparison(is_practised, current, references),
        }
    }
}

fn change(previous: Option<&Case>, current: &Case, references: &[Reference]) -> Vec<Statement> {
    let Some(previous) = previous else {
        return vec![plain(
            "There is no earlier complete session to compare with.",
        )];
    };
    if !current.scored.scores.complete {
        return vec![plain(
            "This session is incomplete, so change is not judged.",
        )];
    }
    let (then, days) = (&previous.info, current.days_after(previous).round());
    let mut since = format!(
        "Since {} on {}, {} before.",
        then.visit,
        then.started_at.format("%-d %b %Y"),
        hanoi_core::text::counted(days as u64, "day")
    );
    if !current.is_given_like(previous) {
        since += " The protocol or the way of input differs, which may itself change the scores.";
    }
    let statement = |reference: &Reference| {
        let (measure, stability) = (reference.measure, reference.retest.as_ref()?.stability);
        let (before, now) = (value(measure, previous)?, value(measure, current)?);
        let index = stability.reliable_change_index(before, now);
        let allowing = if stability.practice_gain.is_some() {
            " than expected after practice"
        } else {
            ""
        };
        let verdict = if index.abs() > Stability::RELIABLE_BEYOND {
            format!("reliably {}{allowing}", measure.direction(index > 0.0))
        } else {
            "no reliable change".into()
        };
        let practice = stability
            .practice_gain
            .map_or("practice not allowed for".into(), |gain| {
                format!("practice effect {}", measure.show_statistic(gain))
            });
        let detail = format!(
            "Index {index:.2} ({}; reliable beyond ±1.96), reliability {:.2}, {practice}.",
            stability.method(),
            stability.reliability
        );
        Some((verdict, detail))
    };
    let usable: Vec<&Reference> = references
        .iter()
        .filter(|reference| reference.retest.is_some())
        .collect();
    let none = "There are no reference values for change, so only the raw change is shown. Practice and chance alone also change scores.";
    [
        vec![plain(since)],
        statements(&usable, (previous, Some(current)), none, statement),
    ]
    .concat()
}

fn comparison(is_practised: bool, current: &Case, references: &[Reference]) -> Vec<Statement> {
    if !current.scored.scores.complete {
        return vec![plain(
            "This session is incomplete, so it is not compared with anyone.",
        )];
    }
    let statement = |reference: &Reference| {
        let (measure, sample) = (reference.measure, reference.sample);
        let found = SingleCase::new(value(measure, current)?, sample);
        let verdict = if found.one_sided_p < UNUSUAL_BELOW_P {
            format!(
                "unusual, and {} than the controls",
                measure.direction(found.t > 0.0)
            )
        } else {
            "within the controls' usual range".into()
        };
        let p = if found.one_sided_p < 0.001 {
            "< 0.001".into()
        } else {
            format!("= {:.3}", found.one_sided_p)
        };
        let (
            SingleCase {
                t,
                degrees_of_freedom: df,
                percentile,
                percentile_95: [low, high],
                ..
            },
            mean,
            sd,
        ) = (
            found,
            measure.show_statistic(sample.mean),
            measure.show_statistic(sample.sd),
        );
        let [percentile, low, high] = [percentile, low, high].map(percentage);
        Some((
            verdict,
            format!(
                "Percentile {percentile} (95% interval {low} to {high}); Crawford–Howell t({df}) = {t:.2}, one-sided p {p}; mean {mean}, SD {sd}."
            ),
        ))
    };
    let usable: Vec<&Reference> = references
        .iter()
        .filter(|reference| reference.retest.is_none())
        .collect();
    let none = "There are no reference values, so this cannot be said. A site can add its own under Settings.";
    let mut statements = statements(&usable, (current, None), none, statement);
    if is_practised
        && statements
            .iter()
            .any(|statement| !statement.headline.is_empty())
    {
        statements.insert(
            0,
            plain("This participant has had the test before, which the controls may not have."),
        );
    }
    statements
}

/// For each score, the verdict from the largest reference that fits, or why none does.
fn statements(
    references: &[&Reference],
    (first, later): (&Case, Option<&Case>),
    if_none: &str,
    judge: impl Fn(&Reference) -> Option<(String, String)>,
) -> Vec<Statement> {
    let mut statements = Vec::new();
    let mut refusals: Vec<(String, Vec<&str>)> = Vec::new();
    for measure in MEASURES
        .iter()
        .filter(|measure| value(measure, first).is_some())
    {
        let own = || {
            references
                .iter()
                .filter(|reference| reference.measure == measure)
        };
        let fitting = own()
            .filter(|reference| reference.objection(first, later).is_none())
            .max_by_key(|reference| reference.sample.n);
        // The one that came nearest to fitting says most about what is missing.
        let nearest = own().max_by_key(|reference| reference.nearness(first));
        if let Some((reference, (verdict, detail))) =
            fitting.and_then(|reference| Some((reference, judge(reference)?)))
        {
            let detail = [
                vec![detail, reference.citation()],
                reference.cautions(first),
            ]
            .concat()
            .join(" ");
            statements.push(Statement {
                headline: format!("{}: {verdict}.", measure.label),
                detail,
            });
        } else if let Some(refusal) = nearest.and_then(|reference| {
            Some(format!(
                "{} was not used: {}",
                reference.source,
                reference.objection(first, later)?
            ))
        }) {
            match refusals.iter_mut().find(|(earlier, _)| *earlier == refusal) {
                Some((_, labels)) => labels.push(measure.label),
                None => refusals.push((refusal, vec![measure.label])),
            }
        }
    }
    let scope = |labels: &[&str]| {
        if statements.is_empty() && refusals.len() == 1 {
            String::new()
        } else {
            format!(" ({})", labels.join(", ").to_lowercase())
        }
    };
    let refusals: Vec<Statement> = refusals
        .iter()
        .map(|(refusal, labels)| plain(format!("The reference {refusal}{}.", scope(labels))))
        .collect();
    statements.extend(refusals);
    if statements.is_empty() {
        vec![plain(if_none)]
    } else {
        statements
    }
}
