//! Reference values, and whether they may be used for a session.

use super::{Case, Measure};
use crate::scoring::InputMethod;
use crate::stats::{Sample, Stability};

/// Our own floors, below which a statistic says too little to be shown.
const FEWEST_CONTROLS: u32 = 5;
const FEWEST_RETESTED: u32 = 10;
const MARKED_SKEW: f64 = 1.0;
const LOW_RELIABILITY: f64 = 0.7;

/// A range of years or days, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub(crate) least: f64,
    pub(crate) most: f64,
}

impl Band {
    pub(super) fn contains(self, value: f64) -> bool {
        (self.least..=self.most).contains(&value)
    }
}

impl std::fmt::Display for Band {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.most.is_finite() {
            write!(f, "{} to {}", self.least, self.most)
        } else {
            write!(f, "{} or more", self.least)
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Retest {
    pub(crate) protocol: String,
    pub(crate) days: Band,
    pub(crate) stability: Stability,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub(crate) source: String,
    pub(crate) protocol: String,
    pub(crate) protocol_sha256: Option<String>,
    pub(crate) input: InputMethod,
    pub(crate) measure: &'static Measure,
    pub(crate) sample: Sample,
    pub(crate) skew: Option<f64>,
    pub(crate) ages: Option<Band>,
    pub(crate) education: Option<Band>,
    /// With this it is a reference for change; without, for one session.
    pub(crate) retest: Option<Retest>,
}

impl Reference {
    /// Why it may not be used for this session or, with `later`, for this pair of sessions.
    pub(super) fn objection(&self, first: &Case, later: Option<&Case>) -> Option<String> {
        let input = |case: &Case| case.scored.input_method.map_or("no input", InputMethod::name);
        let other_input =
            [Some(first), later].into_iter().flatten().find(|case| case.scored.input_method != Some(self.input));
        let details = &first.info.participant.details;
        if self.protocol != first.info.protocol {
            return Some(format!("it is for the protocol {}, not {}", self.protocol, first.info.protocol));
        }
        if self.protocol_sha256.as_ref().is_some_and(|hash| !hash.eq_ignore_ascii_case(&first.info.protocol_sha256)) {
            return Some(format!("it is for another version of {}", self.protocol));
        }
        if let Some(case) = other_input {
            return Some(format!("its way of input is {}, not {}", self.input.name(), input(case)));
        }
        outside("age", self.ages, first.info.age_years().map(f64::from))
            .or_else(|| outside("years of education", self.education, details.education_years.map(f64::from)))
            .or_else(|| self.retest.as_ref().zip(later).and_then(|(retest, later)| retest.objection(first, later)))
            .or_else(|| self.weakness())
    }

    fn weakness(&self) -> Option<String> {
        let (n, fewest) = (self.sample.n, if self.retest.is_some() { FEWEST_RETESTED } else { FEWEST_CONTROLS });
        let reliability = self.retest.as_ref().map(|retest| retest.stability.reliability);
        if n < fewest {
            Some(format!("it has only {n} comparable people, and at least {fewest} are needed"))
        } else if self.sample.sd <= 1e-9 {
            Some("everyone in it has the same score".into())
        } else {
            reliability
                .filter(|&r| r <= 0.0 || r >= 1.0 - 1e-9)
                .map(|r| format!("its retest reliability, {r:.2}, cannot be used"))
        }
    }

    pub(super) fn cautions(&self, case: &Case) -> Vec<String> {
        let Sample { mean, sd, .. } = self.sample;
        let bound = |word, gap: Option<f64>| {
            gap.filter(|&gap| gap < 2.0 * sd)
                .map(|_| format!("The reference is near the score's {word}, so its tail is not normal."))
        };
        let reliability =
            self.retest.as_ref().map(|retest| retest.stability.reliability).filter(|&r| r < LOW_RELIABILITY);
        let cautions = [
            bound("ceiling", (self.measure.most)(&case.scored.scores).map(|most| most - mean)),
            bound("floor", Some(mean)),
            self.skew
                .filter(|skew| skew.abs() > MARKED_SKEW)
                .map(|skew| format!("The reference is skewed ({skew:.1}), which makes this less exact.")),
            reliability.map(|_| "Reliability is low, so only a large change can be told from chance.".into()),
        ];
        cautions.into_iter().flatten().collect()
    }

    /// Its source and size, and whom it covers.
    pub(super) fn citation(&self) -> String {
        let bands = [
            ("age", self.ages),
            ("education", self.education),
            ("days between", self.retest.as_ref().map(|retest| retest.days)),
        ];
        let bands: String = bands.into_iter().filter_map(|(name, band)| Some(format!(", {name} {}", band?))).collect();
        format!("Source: {} (n = {}{bands}).", self.source, self.sample.n)
    }
}

impl Retest {
    fn objection(&self, first: &Case, later: &Case) -> Option<String> {
        let days = later.days_after(first).round();
        if self.protocol != later.info.protocol {
            return Some(format!("it is for a retest with {}, not {}", self.protocol, later.info.protocol));
        }
        (!self.days.contains(days)).then(|| format!("it is for a retest after {} days, not {days}", self.days))
    }
}

fn outside(what: &str, band: Option<Band>, value: Option<f64>) -> Option<String> {
    match (band?, value) {
        (_, None) => Some(format!("it goes by {what}, and none is recorded for this participant")),
        (band, Some(value)) => (!band.contains(value)).then(|| format!("it is for {what} {band}, not {value}")),
    }
}
