//! Reference values, and whether they may be used for a session.

use super::{Case, Measure};
use crate::research::statistics::{Sample, Stability};
use hanoi_core::protocol::built_in_sha256;
use hanoi_core::scoring::InputMethod;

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

/// The protocol that a reference is for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Form {
    name: String,
    sha256: Option<String>,
}

impl Form {
    /// A built-in's name means the built-in itself, not any file that has taken that name.
    pub(crate) fn named(name: String, sha256: Option<String>) -> Self {
        Self {
            sha256: sha256.or_else(|| built_in_sha256(&name)),
            name,
        }
    }

    pub(super) fn of(case: &Case) -> Self {
        Self {
            name: case.info.protocol.clone(),
            sha256: Some(case.info.protocol_sha256.clone()),
        }
    }

    fn objection(&self, role: &str, case: &Case) -> Option<String> {
        let (name, given) = (&self.name, &case.info);
        if name.to_lowercase() != given.protocol.to_lowercase() {
            return Some(format!("it is for {role} {name}, not {}", given.protocol));
        }
        let differs = self
            .sha256
            .as_ref()
            .is_some_and(|hash| !hash.eq_ignore_ascii_case(&given.protocol_sha256));
        differs.then(|| format!("it is for another version of {name}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Retest {
    pub(crate) protocol: Form,
    pub(crate) days: Band,
    pub(crate) stability: Stability,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub(crate) source: String,
    pub(crate) protocol: Form,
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
        let input = |case: &Case| {
            case.scored
                .input_method
                .map_or("no input", InputMethod::name)
        };
        let other_input = [Some(first), later]
            .into_iter()
            .flatten()
            .find(|case| case.scored.input_method != Some(self.input));
        let details = &first.info.participant.details;
        if let Some(objection) = self.protocol.objection("the protocol", first) {
            return Some(objection);
        }
        if let Some(most) =
            (self.measure.most)(&first.scored.scores).filter(|&most| self.sample.mean > most)
        {
            return Some(format!(
                "its mean, {}, is above the highest possible score, {most}",
                self.sample.mean
            ));
        }
        if let Some(case) = other_input {
            return Some(format!(
                "its way of input is {}, not {}",
                self.input.name(),
                input(case)
            ));
        }
        outside("age", self.ages, first.info.age_years().map(f64::from))
            .or_else(|| {
                outside(
                    "years of education",
                    self.education,
                    details.education_years.map(f64::from),
                )
            })
            .or_else(|| {
                self.retest
                    .as_ref()
                    .zip(later)
                    .and_then(|(retest, later)| retest.objection(first, later))
            })
            .or_else(|| self.weakness())
    }

    /// For choosing which of several refused references to explain.
    pub(super) fn nearness(&self, case: &Case) -> (bool, bool) {
        (
            self.protocol.objection("", case).is_none(),
            Some(self.input) == case.scored.input_method,
        )
    }

    fn weakness(&self) -> Option<String> {
        let (n, fewest) = (
            self.sample.n,
            if self.retest.is_some() {
                FEWEST_RETESTED
            } else {
                FEWEST_CONTROLS
            },
        );
        let reliability = self
            .retest
            .as_ref()
            .map(|retest| retest.stability.reliability);
        if n < fewest {
            Some(format!(
                "it has only {n} comparable people, and at least {fewest} are needed"
            ))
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
            gap.filter(|&gap| gap < 2.0 * sd).map(|_| {
                format!("The reference is near the score's {word}, so its tail is not normal.")
            })
        };
        let reliability = self
            .retest
            .as_ref()
            .map(|retest| retest.stability.reliability)
            .filter(|&r| r < LOW_RELIABILITY);
        let cautions = [
            bound(
                "ceiling",
                (self.measure.most)(&case.scored.scores).map(|most| most - mean),
            ),
            bound("floor", Some(mean)),
            self.skew
                .filter(|skew| skew.abs() > MARKED_SKEW)
                .map(|skew| {
                    format!("The reference is skewed ({skew:.1}), which makes this less exact.")
                }),
            reliability.map(|_| {
                "Reliability is low, so only a large change can be told from chance.".into()
            }),
        ];
        cautions.into_iter().flatten().collect()
    }

    /// Its source and size, and whom it covers.
    pub(super) fn citation(&self) -> String {
        let bands = [
            ("age", self.ages),
            ("education", self.education),
            (
                "days between",
                self.retest.as_ref().map(|retest| retest.days),
            ),
        ];
        let bands: String = bands
            .into_iter()
            .filter_map(|(name, band)| Some(format!(", {name} {}", band?)))
            .collect();
        format!("Source: {} (n = {}{bands}).", self.source, self.sample.n)
    }
}

impl Retest {
    fn objection(&self, first: &Case, later: &Case) -> Option<String> {
        let days = later.days_after(first).round();
        let interval = || {
            (!self.days.contains(days))
                .then(|| format!("it is for a retest after {} days, not {days}", self.days))
        };
        self.protocol
            .objection("a retest with", later)
            .or_else(interval)
    }
}

fn outside(what: &str, band: Option<Band>, value: Option<f64>) -> Option<String> {
    match (band?, value) {
        (_, None) => Some(format!(
            "it goes by {what}, and none is recorded for this participant"
        )),
        (band, Some(value)) => {
            (!band.contains(value)).then(|| format!("it is for {what} {band}, not {value}"))
        }
    }
}
