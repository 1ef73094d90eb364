//! Whether a reference may be used for a session, and why not.

use hanoi_core::scoring::InputMethod;
use hanoi_core::session::DeviceKind;

use super::session::JudgedSessions;
use super::{Band, Predictor, Reference, ReferenceProtocol, Retest, SessionWithScores};

// These two minimums are our own. Below them, a statistic says too little to be shown.
pub(super) const MIN_CONTROLS: u32 = 5;
const MIN_RETESTED_CONTROLS: u32 = 10;
/// A difference no larger than this comes from rounding.
const ROUNDING_ERROR: f64 = 1e-9;

/// Why a reference cannot be used. Each is worded to follow "The reference … was not used:".
#[derive(Debug, thiserror::Error)]
pub(super) enum Mismatch {
    #[error("it is for {role} {wanted}, not {given}")]
    Protocol {
        role: &'static str,
        wanted: String,
        given: String,
    },
    #[error("it is for another version of {name}")]
    ProtocolVersion { name: String },
    #[error("its mean, {mean}, is above the highest possible score, {max_score}")]
    ImpossibleMean { mean: f64, max_score: f64 },
    #[error("its way of input is {}, not {}", wanted.name(), given.map_or("no input", InputMethod::name))]
    Input {
        wanted: InputMethod,
        given: Option<InputMethod>,
    },
    #[error("its device is {}, not {}", wanted.name(), given.name())]
    Device {
        wanted: DeviceKind,
        given: DeviceKind,
    },
    #[error("it goes by {detail}, and none is recorded for this participant")]
    DetailUnknown { detail: &'static str },
    #[error("it goes by sex, and this participant is recorded as neither female nor male")]
    SexNotCovered,
    #[error("it is for {detail} {band}, not {years}")]
    DetailOutsideBand {
        detail: &'static str,
        band: Band,
        years: u8,
    },
    #[error("it is for a retest after {band} days, not {days}")]
    RetestInterval { band: Band, days: f64 },
    #[error("it has only {count} comparable people, and at least {min} are needed")]
    TooFewControls { count: u32, min: u32 },
    #[error("everyone in it has the same score")]
    NoVariance,
    #[error("everyone in it changed by the same amount")]
    NoVarianceOfChange,
}

/// How near a reference comes to fitting. Fields are compared in order, and higher is nearer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Closeness {
    has_same_protocol: bool,
    has_same_input: bool,
}

impl Reference {
    /// Gives the first reason why the reference may not be used for these sessions.
    pub(super) fn check_applies_to(&self, sessions: JudgedSessions<'_>) -> Result<(), Mismatch> {
        let first = sessions.first;
        self.check_protocol(first)?;
        self.check_mean_is_possible(first)?;
        self.check_input(first)?;
        if let Some(second) = sessions.retest {
            self.check_input(second)?;
        }
        check_band("age", self.ages, first.info.nearest_age_years())?;
        check_band(
            "years of education",
            self.education,
            first.education_years(),
        )?;
        if let Some(adjustment) = &self.adjustment
            && adjustment.predictors.contains(&Predictor::Sex)
            && Predictor::Sex.value(first).is_none()
        {
            return Err(Mismatch::SexNotCovered);
        }
        if let Some(retest) = &self.retest
            && let Some(second) = sessions.retest
        {
            retest.check_applies_to(first, second)?;
        }
        self.check_sample()
    }

    pub(super) fn closeness(&self, session: &SessionWithScores) -> Closeness {
        Closeness {
            has_same_protocol: self.check_protocol(session).is_ok(),
            has_same_input: self.check_input(session).is_ok(),
        }
    }

    fn check_protocol(&self, session: &SessionWithScores) -> Result<(), Mismatch> {
        self.protocol.check_was_given("the protocol", session)
    }

    fn check_mean_is_possible(&self, session: &SessionWithScores) -> Result<(), Mismatch> {
        let mean = self.sample.mean;
        match session.max_score(self.measure) {
            Some(max_score) if mean > max_score => {
                Err(Mismatch::ImpossibleMean { mean, max_score })
            }
            _ => Ok(()),
        }
    }

    fn check_input(&self, session: &SessionWithScores) -> Result<(), Mismatch> {
        let wanted = self.input;
        let given = session.scored.input_method;
        if given != Some(wanted) {
            return Err(Mismatch::Input { wanted, given });
        }
        if session.device() != self.device {
            return Err(Mismatch::Device {
                wanted: self.device,
                given: session.device(),
            });
        }
        Ok(())
    }

    fn check_sample(&self) -> Result<(), Mismatch> {
        let count = self.sample.n;
        let min = if self.is_for_change() {
            MIN_RETESTED_CONTROLS
        } else {
            MIN_CONTROLS
        };
        if count < min {
            return Err(Mismatch::TooFewControls { count, min });
        }
        if self.sample.sd <= ROUNDING_ERROR {
            return Err(Mismatch::NoVariance);
        }
        if let Some(retest) = &self.retest
            && (retest.statistics.gain_sd() / self.sample.sd).powi(2) <= ROUNDING_ERROR
        {
            return Err(Mismatch::NoVarianceOfChange);
        }
        Ok(())
    }
}

impl Retest {
    fn check_applies_to(
        &self,
        first: &SessionWithScores,
        second: &SessionWithScores,
    ) -> Result<(), Mismatch> {
        self.protocol.check_was_given("a retest with", second)?;
        let days = second.days_after(first);
        if !self.days.contains(days) {
            return Err(Mismatch::RetestInterval {
                band: self.days,
                days,
            });
        }
        Ok(())
    }
}

impl ReferenceProtocol {
    /// `role` holds the words that come before the protocol's name in a mismatch.
    fn check_was_given(
        &self,
        role: &'static str,
        session: &SessionWithScores,
    ) -> Result<(), Mismatch> {
        if self.name.to_lowercase() != session.info.protocol.to_lowercase() {
            return Err(Mismatch::Protocol {
                role,
                wanted: self.name.clone(),
                given: session.info.protocol.clone(),
            });
        }
        if let Some(sha256) = &self.sha256
            && !sha256.eq_ignore_ascii_case(&session.info.protocol_sha256)
        {
            return Err(Mismatch::ProtocolVersion {
                name: self.name.clone(),
            });
        }
        Ok(())
    }
}

/// Checks an age or years of education. Without a band anyone passes, even if it is not known.
fn check_band(detail: &'static str, band: Option<Band>, years: Option<u8>) -> Result<(), Mismatch> {
    let Some(band) = band else {
        return Ok(());
    };
    let years = years.ok_or(Mismatch::DetailUnknown { detail })?;
    if !band.contains(years.into()) {
        return Err(Mismatch::DetailOutsideBand {
            detail,
            band,
            years,
        });
    }
    Ok(())
}
