//! Whether a participant's scores have changed by more than practice and chance would explain.

use hanoi_core::text::counted;

use super::session::JudgedSessions;
use super::statements::{Finding, apply_references, format_p};
use super::{Reference, SessionWithScores, Statement};
use crate::research::statistics::ChangeTest;

const NO_BASELINE: &str = "There is no earlier complete session to compare with.";
const INCOMPLETE: &str = "This session is incomplete, so change is not judged.";
const NO_REFERENCES: &str = "There are no reference values for change, so only the raw change is \
    shown. Practice and chance alone also change scores.";

pub(super) fn describe_change(
    baseline: Option<&SessionWithScores>,
    current: &SessionWithScores,
    references: &[Reference],
) -> Vec<Statement> {
    let Some(baseline) = baseline else {
        return vec![Statement::note(NO_BASELINE)];
    };
    if !current.is_complete() {
        return vec![Statement::note(INCOMPLETE)];
    }
    let references: Vec<&Reference> = references
        .iter()
        .filter(|reference| reference.is_for_change())
        .collect();
    let sessions = JudgedSessions::pair(baseline, current);
    let mut statements = apply_references(&references, sessions, test_reliable_change);
    if statements.is_empty() {
        statements.push(Statement::note(NO_REFERENCES));
    }
    statements.insert(0, describe_baseline(baseline, current));
    statements
}

fn describe_baseline(baseline: &SessionWithScores, current: &SessionWithScores) -> Statement {
    let visit = &baseline.info.visit;
    let date = baseline.info.started_at.format("%-d %b %Y");
    let days = counted(current.days_after(baseline) as u64, "day");
    let mut text = format!("Since {visit} on {date}, {days} before.");
    if !current.has_same_protocol_and_input(baseline) {
        text += " The protocol or the way of input differs, which may itself change the scores.";
    }
    Statement::note(text)
}

fn test_reliable_change(reference: &Reference, sessions: JudgedSessions<'_>) -> Option<Finding> {
    let measure = reference.measure;
    let statistics = reference.retest.as_ref()?.statistics;
    let first_score = sessions.first.score(measure)?;
    let second_score = sessions.retest?.score(measure)?;
    let test = ChangeTest::new(first_score, second_score, statistics, reference.sample.n)?;

    let direction = measure.comparative(test.t);
    let verdict = if !test.is_reliable() {
        "no reliable change".into()
    } else if statistics.practice_gain.is_some() {
        format!("reliably {direction} than expected after practice")
    } else {
        format!("reliably {direction}")
    };

    let practice = match statistics.practice_gain {
        Some(gain) => format!("practice effect {}", measure.format_statistic(gain)),
        None => "practice not allowed for".into(),
    };
    let evidence = format!(
        "t({df}) = {t:.2}, two-sided p {p}; {practice}, reliability {reliability:.2}, \
         {method} index {index:.2}.",
        df = test.degrees_of_freedom,
        t = test.t,
        p = format_p(test.two_sided_p),
        reliability = statistics.reliability,
        method = statistics.method_name(),
        index = statistics.reliable_change_index(first_score, second_score),
    );
    Some(Finding { verdict, evidence })
}
