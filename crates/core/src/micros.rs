//! Time as a value with a unit.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Sub};
use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::prelude::*;

const MICROS_PER_MS: f64 = 1e3;
const MICROS_PER_S: f64 = 1e6;

/// Whole microseconds: a duration, or a moment on a monotonic clock.
///
/// Sums and differences saturate, so that a damaged log cannot cause a panic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Micros(pub i64);

impl Micros {
    pub const ZERO: Self = Self(0);

    pub const fn from_ms(ms: i64) -> Self {
        Self(ms * 1000)
    }

    pub fn from_fractional_ms(ms: f64) -> Self {
        Self((ms * MICROS_PER_MS).round() as i64)
    }

    pub fn as_ms(self) -> f64 {
        self.0 as f64 / MICROS_PER_MS
    }

    pub fn from_s(seconds: f64) -> Self {
        Self((seconds * MICROS_PER_S).round() as i64)
    }

    pub fn as_s(self) -> f64 {
        self.0 as f64 / MICROS_PER_S
    }

    /// Appends milliseconds with three decimals. An export writes millions, and this is much faster
    /// than `write!`.
    pub fn append_as_ms(self, text: &mut Vec<u8>, decimal_mark: u8) {
        if self.0 < 0 {
            text.push(b'-');
        }
        let whole_ms = self.0.unsigned_abs() / 1000;
        let rest_us = self.0.unsigned_abs() % 1000;
        text.extend_from_slice(itoa::Buffer::new().format(whole_ms).as_bytes());
        let digit = |place: u64| b'0' + (rest_us / place % 10) as u8;
        text.extend_from_slice(&[decimal_mark, digit(100), digit(10), digit(1)]);
    }

    /// A negative time becomes zero.
    pub fn to_duration(self) -> Duration {
        Duration::from_micros(self.0.max(0).unsigned_abs())
    }

    /// This time divided by `count`, to the nearest microsecond. Returns `None` if `count` is 0.
    pub fn per(self, count: u64) -> Option<Self> {
        if count == 0 {
            return None;
        }
        Some(Self((self.0 as f64 / count as f64).round() as i64))
    }

    /// Returns `None` if there are no times.
    pub fn median(mut times: Vec<Self>) -> Option<Self> {
        if times.is_empty() {
            return None;
        }
        times.sort_unstable();
        let lower_middle = times[(times.len() - 1) / 2];
        let upper_middle = times[times.len() / 2];
        (lower_middle + upper_middle).per(2)
    }
}

impl From<Duration> for Micros {
    fn from(duration: Duration) -> Self {
        Self(duration.as_micros().try_into().unwrap_or(i64::MAX))
    }
}

impl Add for Micros {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Micros {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Micros {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

/// Writes milliseconds with three decimals, as in exports.
impl fmt::Display for Micros {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_as_ms(&mut text, b'.');
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_written_in_milliseconds_with_three_decimals() {
        let written = [0, 7, -40, 999, 1_234_500, i64::MIN].map(|us| Micros(us).to_string());
        let expected = [
            "0.000",
            "0.007",
            "-0.040",
            "0.999",
            "1234.500",
            "-9223372036854775.808",
        ];
        assert_eq!(written, expected);
    }
}
