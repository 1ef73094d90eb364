//! Time as a value with a unit.

use crate::prelude::*;
use core::fmt;
use core::iter::Sum;
use core::ops::{Add, Sub};
use core::time::Duration;

use serde::{Deserialize, Serialize};

/// Whole microseconds: a duration, or a moment on a monotonic clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Micros(pub i64);

impl Micros {
    pub const ZERO: Self = Self(0);

    pub const fn from_ms(ms: i64) -> Self {
        Self(ms * 1000)
    }

    pub fn from_s(seconds: f64) -> Self {
        Self((seconds * 1e6).round() as i64)
    }

    pub fn as_s(self) -> f64 {
        self.0 as f64 / 1e6
    }

    pub fn to_duration(self) -> Duration {
        Duration::from_micros(self.0.max(0).unsigned_abs())
    }

    /// This time shared among `count`, to the nearest microsecond; undefined for none.
    pub fn per(self, count: u64) -> Option<Self> {
        (count > 0).then(|| Self((self.0 as f64 / count as f64).round() as i64))
    }

    pub fn median(mut times: Vec<Self>) -> Option<Self> {
        times.sort_unstable();
        let upper = *times.get(times.len() / 2)?;
        (times[(times.len() - 1) / 2] + upper).per(2)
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

/// Milliseconds with three decimals, as exported.
impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs());
        write!(f, "{sign}{}.{:03}", size / 1000, size % 1000)
    }
}
