//! What a clinician asks of a session: how did it go, has it changed, is it unusual? Never a diagnosis.

mod assessment;
mod controls;
mod measures;
mod reference;
#[cfg(test)]
pub(crate) mod tests;
mod validity;

pub(crate) use assessment::{Assessment, Statement};
pub(crate) use controls::ControlGroup;
pub(crate) use measures::{MEASURES, Measure};
pub(crate) use reference::{Band, Form, Reference, Retest};
pub(crate) use validity::{limits_on_validity, remark_line};

use crate::research::study::{SessionInfo, Standing};
use hanoi_core::scoring::ScoredSession;

/// A session with its scores.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub(crate) info: SessionInfo,
    pub(crate) scored: ScoredSession,
}

impl Case {
    /// Whether other sessions may be measured against it.
    pub(crate) fn is_sound(&self) -> bool {
        self.scored.scores.complete
            && self.info.standing == Standing::Included
            && self.info.given_at().is_some()
    }

    fn days_after(&self, earlier: &Self) -> f64 {
        (self.info.started_at - earlier.info.started_at).as_seconds_f64() / 86_400.0
    }

    fn is_given_like(&self, other: &Self) -> bool {
        self.info.protocol_sha256 == other.info.protocol_sha256
            && self.scored.input_method == other.scored.input_method
    }
}
