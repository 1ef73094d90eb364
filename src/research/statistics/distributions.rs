//! The normal and t distributions, from `statrs`, guarded against input that it cannot take.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Up to this many degrees of freedom, `statrs` finds the quantiles of t. Its search loses its way
/// with very many, and can loop for ever. Above this, the normal quantile is within 0.00003.
const MAX_QUANTILE_DEGREES_OF_FREEDOM: u32 = 100_000;

pub(super) fn normal_cdf(z: f64) -> f64 {
    Normal::standard().cdf(z)
}

/// It is `None` for no degrees of freedom.
fn students_t(degrees_of_freedom: u32) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, degrees_of_freedom.into()).ok()
}

/// The probability that Student's t is at most `t`. It is `None` where that is undefined.
pub(super) fn t_cdf(t: f64, degrees_of_freedom: u32) -> Option<f64> {
    // `statrs` panics on NaN.
    if t.is_nan() {
        return None;
    }
    Some(students_t(degrees_of_freedom)?.cdf(t))
}

/// The critical value of Student's t for a two-sided 95% interval.
pub(super) fn t_critical_95(degrees_of_freedom: u32) -> Option<f64> {
    const PROBABILITY: f64 = 0.975;
    if degrees_of_freedom > MAX_QUANTILE_DEGREES_OF_FREEDOM {
        return Some(Normal::standard().inverse_cdf(PROBABILITY));
    }
    Some(students_t(degrees_of_freedom)?.inverse_cdf(PROBABILITY))
}

/// The cumulative non-central t distribution, which `statrs` does not have.
///
/// It is the normal distribution, averaged over the values that the sample's standard deviation
/// might have taken when the population's is 1. The average is found by the midpoint rule.
pub(super) fn noncentral_t_cdf(t: f64, degrees_of_freedom: u32, noncentrality: f64) -> f64 {
    const STEPS: u32 = 2000;
    let df = f64::from(degrees_of_freedom);
    // The weights are negligible more than ten standard errors away from 1.
    let half_width = 10.0 / (2.0 * df).sqrt();
    let min_sd = (1.0 - half_width).max(0.0);
    let max_sd = 1.0 + half_width;

    let mut weighted_sum = 0.0;
    let mut total_weight = 0.0;
    for step in 0..STEPS {
        let sd = min_sd + (max_sd - min_sd) * (f64::from(step) + 0.5) / f64::from(STEPS);
        // This is the density of the sample's standard deviation, up to a constant factor.
        let weight = ((df - 1.0) * sd.ln() - df * (sd * sd - 1.0) / 2.0).exp();
        weighted_sum += weight * normal_cdf(t * sd - noncentrality);
        total_weight += weight;
    }
    weighted_sum / total_weight
}
