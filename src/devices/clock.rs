//! The only place that reads a clock; `clippy.toml` forbids it elsewhere.
#![expect(clippy::disallowed_methods)]

use std::sync::Arc;
use std::time::Instant;

use chrono::{DateTime, FixedOffset, Local};

use crate::micros::Micros;

/// A monotonic clock: setting the date, or daylight saving, never moves it.
#[derive(Clone)]
pub(crate) struct Clock(Arc<dyn Fn() -> Micros + Send + Sync>);

impl Clock {
    pub(crate) fn start() -> Self {
        let origin = Instant::now();
        Self::reading(move || origin.elapsed().into())
    }

    pub(crate) fn reading(read: impl Fn() -> Micros + Send + Sync + 'static) -> Self {
        Self(Arc::new(read))
    }

    /// A clock that runs with this one, and whose zero is this one's `origin`.
    pub(crate) fn counting_from(&self, origin: Micros) -> Self {
        let parent = self.clone();
        Self::reading(move || parent.now() - origin)
    }

    pub(crate) fn now(&self) -> Micros {
        (self.0)()
    }
}

/// For saying when something happened, never how long it took.
pub(crate) fn wall_time() -> DateTime<FixedOffset> {
    Local::now().fixed_offset()
}
