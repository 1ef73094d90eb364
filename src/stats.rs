//! Has one person changed, and is one person unusual?

/// A control sample's size, mean and standard deviation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) n: u32,
    pub(crate) mean: f64,
    pub(crate) sd: f64,
}

impl Sample {
    /// None for fewer than two values.
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let n = values.len() as f64;
        let mean = values.iter().sum::<f64>() / n;
        let sd = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0)).sqrt();
        (values.len() >= 2).then_some(Self { n: values.len() as u32, mean, sd })
    }

    fn z(self, value: f64) -> f64 {
        (value - self.mean) / self.sd
    }
}

/// The adjusted sample skewness, as SPSS gives it.
pub(crate) fn skewness(values: &[f64]) -> Option<f64> {
    let (sample, n) = (Sample::of(values)?, values.len() as f64);
    let cubes: f64 = values.iter().map(|&value| sample.z(value).powi(3)).sum();
    Some(n / ((n - 1.0) * (n - 2.0)) * cubes).filter(|skewness| skewness.is_finite())
}

/// Pearson's r. None if either side does not vary.
pub(crate) fn correlation(first: &[f64], second: &[f64]) -> Option<f64> {
    let (a, b) = (Sample::of(first)?, Sample::of(second)?);
    let products: f64 = first.iter().zip(second).map(|(&x, &y)| a.z(x) * b.z(y)).sum();
    Some(products / f64::from(a.n - 1)).filter(|r| r.is_finite())
}

/// What is known of people who were tested twice with no real change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stability {
    pub(crate) first_sd: f64,
    pub(crate) reliability: f64,
    pub(crate) practice_gain: Option<f64>,
    pub(crate) second_sd: Option<f64>,
}

impl Stability {
    /// The usual two-sided 95% bound for the index.
    pub(crate) const RELIABLE_BEYOND: f64 = 1.96;

    pub(crate) fn method(self) -> &'static str {
        match (self.practice_gain, self.second_sd) {
            (_, Some(_)) => "Iverson",
            (Some(_), None) => "Chelune",
            (None, None) => "Jacobson–Truax",
        }
    }

    pub(crate) fn standard_error_of_difference(self) -> f64 {
        self.first_sd.hypot(self.second_sd.unwrap_or(self.first_sd)) * (1.0 - self.reliability).sqrt()
    }

    pub(crate) fn reliable_change_index(self, first: f64, second: f64) -> f64 {
        (second - first - self.practice_gain.unwrap_or(0.0)) / self.standard_error_of_difference()
    }
}

/// Crawford and Howell's test of one case, with Crawford and Garthwaite's interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SingleCase {
    pub(crate) t: f64,
    pub(crate) degrees_of_freedom: u32,
    /// In the direction in which the case differs.
    pub(crate) one_sided_p: f64,
    /// The estimated percentage of the controls' population that scores lower.
    pub(crate) percentile: f64,
    pub(crate) percentile_95: [f64; 2],
}

impl SingleCase {
    pub(crate) fn new(score: f64, controls: Sample) -> Self {
        let (n, z, df) = (f64::from(controls.n), controls.z(score), f64::from(controls.n - 1));
        let t = z / (1.0 + 1.0 / n).sqrt();
        let below = t_below(t, df, 0.0);
        // The true z at which the observed one would be this far into its distribution.
        let limit = |share: f64| {
            let (mut low, mut high) = (-10.0, 10.0);
            for _ in 0..40 {
                let middle = f64::midpoint(low, high);
                *(if t_below(z * n.sqrt(), df, middle * n.sqrt()) > share { &mut low } else { &mut high }) = middle;
            }
            100.0 * normal_below(low)
        };
        Self {
            t,
            degrees_of_freedom: controls.n - 1,
            one_sided_p: below.min(1.0 - below),
            percentile: 100.0 * below,
            percentile_95: [limit(0.975), limit(0.025)],
        }
    }
}

fn normal_below(z: f64) -> f64 {
    0.5 * libm::erfc(-z / std::f64::consts::SQRT_2)
}

/// The non-central t distribution: the normal one, averaged over what the sample's SD might have been.
fn t_below(t: f64, df: f64, centre: f64) -> f64 {
    const STEPS: u32 = 2000;
    let reach = 10.0 / (2.0 * df).sqrt();
    let (least, most) = ((1.0 - reach).max(0.0), 1.0 + reach);
    let (mut sum, mut total_weight) = (0.0, 0.0);
    for step in 0..STEPS {
        let sd = least + (most - least) * (f64::from(step) + 0.5) / f64::from(STEPS);
        let weight = ((df - 1.0) * sd.ln() - df * (sd * sd - 1.0) / 2.0).exp();
        (sum, total_weight) = (sum + weight * normal_below(t * sd - centre), total_weight + weight);
    }
    sum / total_weight
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reliable_change_equals_the_worked_examples() {
        let plain = Stability { first_sd: 7.5, reliability: 0.8, practice_gain: None, second_sd: None };
        assert_eq!(
            format!("{:.2} {:.2}", plain.standard_error_of_difference(), plain.reliable_change_index(32.5, 47.5)),
            "4.74 3.16"
        );
        let chelune = Stability { first_sd: 13.8, reliability: 0.95, practice_gain: Some(4.3), second_sd: None };
        let iverson = Stability { second_sd: Some(15.0), ..chelune };
        let results = [chelune, iverson]
            .map(|known| format!("{} {:.3}", known.method(), known.reliable_change_index(104.0, 96.0)));
        assert_eq!(results, ["Chelune -2.819", "Iverson -2.699"]);
    }

    #[test]
    fn a_single_case_equals_the_worked_example() {
        let case = SingleCase::new(0.028149, Sample { n: 28, mean: 0.164624, sd: 0.077770 });
        let [low, high] = case.percentile_95;
        let found = format!(
            "t({}) {:.4} {:.5} {:.2} {low:.2} {high:.2}",
            case.degrees_of_freedom, case.t, case.one_sided_p, case.percentile
        );
        assert_eq!(found, "t(27) -1.7243 0.04804 4.80 0.96 12.44");
    }

    #[test]
    fn the_t_distribution_holds_for_tiny_and_huge_samples() {
        // The tabled 97.5% points.
        for (t, df) in [(2.776445, 4.0), (1.962339, 1000.0), (1.959966, 1e6)] {
            assert!((t_below(t, df, 0.0) - 0.975).abs() < 1e-6, "{df}");
        }
    }

    #[test]
    fn samples_are_summarised_as_statistics_packages_do() {
        let (a, b) = ([1.0, 2.0, 3.0, 4.0, 10.0], [2.0, 1.0, 4.0, 3.0, 5.0]);
        let found = format!(
            "{:.4} {:.4} {:.4}",
            Sample::of(&a).unwrap().sd,
            skewness(&a).unwrap(),
            correlation(&a, &b).unwrap()
        );
        assert_eq!(found, "3.5355 1.6971 0.8050");
        assert_eq!(correlation(&a, &[1.0; 5]), None);
    }
}
