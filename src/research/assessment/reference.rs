//! Reference values: how a sample of controls scored on one measure.

use std::fmt;

use hanoi_core::protocol::built_in_sha256;
use hanoi_core::scoring::InputMethod;
use hanoi_core::session::DeviceKind;

use super::{Adjustment, Measure, SessionWithScores};
use crate::research::statistics::{RetestStatistics, SampleSummary};

/// A mean within this many standard deviations of a limit of the scale is near that limit.
const NEAR_LIMIT_SDS: f64 = 2.0;
const MARKED_SKEW: f64 = 1.0;
const LOW_RELIABILITY: f64 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub(crate) source: String,
    pub(crate) protocol: ReferenceProtocol,
    pub(crate) input: InputMethod,
    pub(crate) device: DeviceKind,
    pub(crate) measure: &'static Measure,
    pub(crate) sample: SampleSummary,
    pub(crate) skew: Option<f64>,
    /// The ages that it covers, in years. `None` covers all.
    pub(crate) ages: Option<Band>,
    /// The years of education that it covers. `None` covers all.
    pub(crate) education: Option<Band>,
    /// With one, a person is compared with what is expected of someone like them.
    pub(crate) adjustment: Option<Adjustment>,
    /// With a retest it is a reference for change. Without one, it is for a single session.
    pub(crate) retest: Option<Retest>,
    /// Only the built-in research sample has one. Its people are not called controls.
    pub(crate) sample_caveat: Option<&'static str>,
}

/// How the controls were tested a second time, and what was found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Retest {
    pub(crate) protocol: ReferenceProtocol,
    /// The days between the two sessions.
    pub(crate) days: Band,
    pub(crate) statistics: RetestStatistics,
}

/// The protocol that the controls were given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReferenceProtocol {
    pub(crate) name: String,
    /// Without a hash, any protocol of that name matches.
    pub(crate) sha256: Option<String>,
}

impl ReferenceProtocol {
    /// A built-in protocol's name means that protocol itself, not a file that has taken its name.
    pub(crate) fn named(name: String, sha256: Option<String>) -> Self {
        let sha256 = sha256.or_else(|| built_in_sha256(&name));
        Self { name, sha256 }
    }

    pub(super) fn of(session: &SessionWithScores) -> Self {
        Self {
            name: session.info.protocol.clone(),
            sha256: Some(session.info.protocol_sha256.clone()),
        }
    }
}

/// A range of years or days, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub(crate) min: f64,
    /// It is infinite if there is no upper end.
    pub(crate) max: f64,
}

impl Band {
    pub(super) fn spanning(values: Vec<f64>) -> Option<Self> {
        Some(Self {
            min: values.iter().copied().reduce(f64::min)?,
            max: values.into_iter().reduce(f64::max)?,
        })
    }

    pub(super) fn contains(self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.max.is_finite() {
            write!(formatter, "{} to {}", self.min, self.max)
        } else {
            write!(formatter, "{} or more", self.min)
        }
    }
}

impl Reference {
    pub(super) fn is_for_change(&self) -> bool {
        self.retest.is_some()
    }

    pub(super) fn reliability(&self) -> Option<f64> {
        Some(self.retest.as_ref()?.statistics.reliability)
    }

    /// A sentence with its source, its size and whom it covers.
    pub(super) fn citation(&self) -> String {
        let mut facts = vec![format!("n = {}", self.sample.n)];
        if let Some(ages) = self.ages {
            facts.push(format!("age {ages}"));
        }
        if let Some(education) = self.education {
            facts.push(format!("education {education}"));
        }
        if let Some(retest) = &self.retest {
            facts.push(format!("retested after {} days", retest.days));
        }
        format!("Source: {} ({}).", self.source, facts.join(", "))
    }

    /// A sentence for each thing that makes a verdict from this reference less certain.
    pub(super) fn cautions(&self, session: &SessionWithScores) -> Vec<String> {
        let mut cautions = Vec::from_iter(self.sample_caveat.map(String::from));
        let near_limit = NEAR_LIMIT_SDS * self.sample.sd;
        if let Some(max_score) = session.max_score(self.measure)
            && max_score - self.sample.mean < near_limit
        {
            cautions.push(near_limit_caution("ceiling"));
        }
        if self.sample.mean < near_limit {
            cautions.push(near_limit_caution("floor"));
        }
        if let Some(skew) = self.skew
            && skew.abs() > MARKED_SKEW
        {
            cautions.push(format!(
                "The reference is skewed ({skew:.1}), which makes this less exact."
            ));
        }
        if self
            .reliability()
            .is_some_and(|reliability| reliability < LOW_RELIABILITY)
        {
            cautions
                .push("Reliability is low, so only a large change can be told from chance.".into());
        }
        cautions
    }
}

fn near_limit_caution(limit: &str) -> String {
    format!("The reference is near the score's {limit}, so its tail is not normal.")
}
