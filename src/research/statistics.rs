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
        let sd = (values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>()
            / (n - 1.0))
            .sqrt();
        (values.len() >= 2).then_some(Self {
            n: values.len() as u32,
            mean,
            sd,
        })
    }

    fn z(self, value: f64) -> f64 {
        (value - self.mean) / self.sd
    }
}

/// A mean with its 95% confidence interval, by Student's t.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    pub(crate) n: usize,
    pub(crate) value: f64,
    /// None for a single value.
    pub(crate) interval_95: Option<[f64; 2]>,
}

impl Mean {
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let interval = |Sample { n, mean, sd }| {
            [-1.0, 1.0].map(|side| mean + side * t_975(n - 1) * sd / f64::from(n).sqrt())
        };
        let value = values.iter().sum::<f64>() / values.len() as f64;
        (!values.is_empty()).then(|| Self {
            n: values.len(),
            value,
            interval_95: Sample::of(values).map(interval),
        })
    }
}

/// The value that 97.5% of Student's t lies below: tabled for few degrees of freedom, and then by Fisher's series.
fn t_975(df: u32) -> f64 {
    const TABLED: [f64; 9] = [
        12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157,
    ];
    const SERIES: [f64; 5] = [1.959964, 2.372271, 2.822499, 2.555850, 1.589534];
    let by_series = || {
        SERIES
            .iter()
            .rev()
            .fold(0.0, |sum, term| sum / f64::from(df) + term)
    };
    TABLED
        .get(df as usize - 1)
        .copied()
        .unwrap_or_else(by_series)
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
    let products: f64 = first
        .iter()
        .zip(second)
        .map(|(&x, &y)| a.z(x) * b.z(y))
        .sum();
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
        self.first_sd.hypot(self.second_sd.unwrap_or(self.first_sd))
            * (1.0 - self.reliability).sqrt()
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
        let (n, z, df) = (
            f64::from(controls.n),
            controls.z(score),
            f64::from(controls.n - 1),
        );
        let t = z / (1.0 + 1.0 / n).sqrt();
        let below = t_below(t, df, 0.0);
        // The true z at which the observed one would be this far into its distribution.
        let limit = |share: f64| {
            let (mut low, mut high) = (-10.0, 10.0);
            for _ in 0..40 {
                let middle = f64::midpoint(low, high);
                *(if t_below(z * n.sqrt(), df, middle * n.sqrt()) > share {
                    &mut low
                } else {
                    &mut high
                }) = middle;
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
        (sum, total_weight) = (
            sum + weight * normal_below(t * sd - centre),
            total_weight + weight,
        );
    }
    sum / total_weight
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reliable_change_equals_the_worked_examples() {
        let plain = Stability {
            first_sd: 7.5,
            reliability: 0.8,
            practice_gain: None,
            second_sd: None,
        };
        assert_eq!(
            format!(
                "{:.2} {:.2}",
                plain.standard_error_of_difference(),
                plain.reliable_change_index(32.5, 47.5)
            ),
            "4.74 3.16"
        );
        let chelune = Stability {
            first_sd: 13.8,
            reliability: 0.95,
            practice_gain: Some(4.3),
            second_sd: None,
        };
        let iverson = Stability {
            second_sd: Some(15.0),
            ..chelune
        };
        let results = [chelune, iverson].map(|known| {
            format!(
                "{} {:.3}",
                known.method(),
                known.reliable_change_index(104.0, 96.0)
            )
        });
        assert_eq!(results, ["Chelune -2.819", "Iverson -2.699"]);
    }

    #[test]
    fn a_single_case_equals_the_worked_example() {
        let case = SingleCase::new(
            0.028149,
            Sample {
                n: 28,
                mean: 0.164624,
                sd: 0.077770,
            },
        );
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
    fn a_confidence_interval_covers_95_percent_for_any_size_of_sample() {
        for df in (1..40).chain([100, 5000]) {
            assert!(
                (t_below(t_975(df), df.into(), 0.0) - 0.975).abs() < 1e-5,
                "{df}"
            );
        }
        let [low, high] = Mean::of(&[1.0, 2.0, 3.0, 4.0, 10.0])
            .unwrap()
            .interval_95
            .unwrap();
        assert_eq!(format!("{low:.4} {high:.4}"), "-0.3899 8.3899");
        assert_eq!(
            [Mean::of(&[]), Mean::of(&[2.0])],
            [
                None,
                Some(Mean {
                    n: 1,
                    value: 2.0,
                    interval_95: None
                })
            ]
        );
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
