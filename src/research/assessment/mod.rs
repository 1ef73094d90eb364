//! What a clinician asks of a session: how did it go, has it changed, and is it unusual?
//!
//! The answers describe scores. They are never a diagnosis.

mod adjustment;
mod applicability;
mod breakdown;
mod change;
mod comparison;
mod controls;
mod differences;
mod measures;
mod norms;
mod planning;
mod progress;
mod reference;
mod remarks;
mod research_sample;
mod score_rows;
mod session;
mod statements;
mod summary;
#[cfg(test)]
pub(crate) mod tests;
mod validity;

pub(crate) use adjustment::{Adjustment, Predictor};
pub(crate) use breakdown::{ERROR_HEADINGS, difficulty_headings, difficulty_rows, error_rows};
pub(crate) use controls::ControlGroup;
pub(crate) use measures::{MEASURES, Measure};
pub(crate) use norms::{LocalNorms, NormFit, NormOptions};
pub(crate) use planning::{PlanningPoint, PlanningProfile};
pub(crate) use progress::{
    entry_title, minutes_and_seconds, place_in_plan, progress_line, trial_title,
};
pub(crate) use reference::{Band, Reference, ReferenceProtocol, Retest};
pub(crate) use remarks::{remark_for_report, remark_history, remark_line};
pub(crate) use score_rows::ScoreRow;
pub(crate) use session::SessionWithScores;
pub(crate) use statements::Statement;
pub(crate) use summary::Summary;
pub(crate) use validity::limits_on_validity;

/// One session set against an earlier one, and against reference values, in words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assessment {
    pub(crate) summary: Summary,
    pub(crate) score_rows: Vec<ScoreRow>,
    /// The answer to "Has it changed?".
    pub(crate) change: Vec<Statement>,
    /// The answer to "Is it unusual?".
    pub(crate) comparison: Vec<Statement>,
}

impl Assessment {
    /// `earlier` holds the participant's earlier sessions, earliest first.
    pub(crate) fn new(
        earlier: &[SessionWithScores],
        current: &SessionWithScores,
        references: &[Reference],
    ) -> Self {
        // A count from part of a session must never stand beside one from a whole session.
        let baseline = Self::baseline(earlier, current).filter(|_| current.is_complete());
        let references = &[references, &research_sample::references_for(current)].concat();
        let change = change::describe_change(earlier, baseline, current, references);
        let comparison = comparison::compare_with_controls(earlier, current, references);
        Self {
            summary: Summary::new(baseline, current, &change, &comparison),
            score_rows: score_rows::score_rows(baseline, current),
            change,
            comparison,
        }
    }

    /// The session that change is measured from: the latest comparable one that had the same test.
    pub(crate) fn baseline<'a>(
        earlier: &'a [SessionWithScores],
        current: &SessionWithScores,
    ) -> Option<&'a SessionWithScores> {
        // Without a date, it is not known which sessions came before.
        current.info.given_at()?;
        let mut comparable = earlier.iter().filter(|session| session.is_comparable());
        comparable.rfind(|session| session.is_same_test_as(current))
    }
}
