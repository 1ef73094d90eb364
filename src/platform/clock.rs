//! The only place that reads a clock; `clippy.toml` forbids it elsewhere.
#![expect(clippy::disallowed_methods)]

use std::sync::Arc;
use std::time::Instant;

use chrono::{DateTime, FixedOffset, Local};

use hanoi_core::micros::Micros;

/// A monotonic clock: setting the date, or daylight saving, never moves it.
#[derive(Clone)]
pub(crate) struct Clock {
    now: Reading,
    asleep: Reading,
}

type Reading = Arc<dyn Fn() -> Micros + Send + Sync>;

impl Clock {
    /// Whether `now` counts the time for which the computer sleeps.
    pub(crate) const RUNS_ON_IN_SLEEP: bool = cfg!(windows);
    /// Two clocks that are read one after the other differ by less than this.
    pub(crate) const SHORTEST_SLEEP: Micros = Micros::from_ms(1000);

    pub(crate) fn start() -> Self {
        let origin = Instant::now();
        Self {
            asleep: sleep_meter(),
            ..Self::reading(move || origin.elapsed().into())
        }
    }

    /// On a computer that never sleeps.
    pub(crate) fn reading(read: impl Fn() -> Micros + Send + Sync + 'static) -> Self {
        Self {
            now: Arc::new(read),
            asleep: Arc::new(|| Micros::ZERO),
        }
    }

    /// A clock that runs with this one, and whose zero is this one's `origin`.
    pub(crate) fn counting_from(&self, origin: Micros) -> Self {
        let parent = self.clone();
        Self {
            now: Arc::new(move || parent.now() - origin),
            ..self.clone()
        }
    }

    pub(crate) fn now(&self) -> Micros {
        (self.now)()
    }

    /// In all, since some earlier moment. Only its growth means anything.
    pub(crate) fn time_asleep(&self) -> Micros {
        (self.asleep)()
    }

    /// Calls `wake` soon after each sleep, for as long as this clock or a copy of it exists.
    pub(crate) fn after_each_sleep(&self, wake: impl Fn() + Send + 'static) {
        let (meter, mut known) = (Arc::downgrade(&self.asleep), self.time_asleep());
        std::thread::spawn(move || {
            while let Some(asleep) = meter.upgrade().map(|read| read()) {
                if asleep - std::mem::replace(&mut known, asleep) >= Self::SHORTEST_SLEEP {
                    wake();
                }
                std::thread::sleep(std::time::Duration::from_millis(250));
            }
        });
    }
}

/// The lead of the system's clock that runs on in sleep over the one that stops.
#[cfg(unix)]
fn sleep_meter() -> Reading {
    #[cfg(target_vendor = "apple")]
    const CLOCKS: [libc::clockid_t; 2] = [libc::CLOCK_MONOTONIC_RAW, libc::CLOCK_UPTIME_RAW];
    #[cfg(not(target_vendor = "apple"))]
    const CLOCKS: [libc::clockid_t; 2] = [libc::CLOCK_BOOTTIME, libc::CLOCK_MONOTONIC];
    Arc::new(|| {
        // In this order, a delay between the two readings can only make the lead seem smaller.
        let [running, stopping]: [Micros; 2] = CLOCKS.map(|clock| {
            let mut time = libc::timespec::default();
            // SAFETY: it writes one timespec, which is ours.
            unsafe { libc::clock_gettime(clock, &raw mut time) };
            std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32).into()
        });
        running - stopping
    })
}

/// In Windows' modern standby every clock runs on and only the programs stop, so a sleep shows as
/// a gap in the beats of a thread that does nothing else.
#[cfg(not(unix))]
fn sleep_meter() -> Reading {
    use std::time::Duration;
    const BEAT: Duration = Duration::from_millis(100);
    const GAP: Duration = Duration::from_secs(3);
    let state = std::sync::Mutex::new((Instant::now(), Duration::ZERO));
    let meter: Reading = Arc::new(move || {
        let mut state = state
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner);
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut state.0, now);
        if gap > GAP {
            state.1 += gap;
        }
        state.1.into()
    });
    let beat = Arc::downgrade(&meter);
    std::thread::spawn(move || {
        while beat.upgrade().map(|beat| beat()).is_some() {
            std::thread::sleep(BEAT);
        }
    });
    meter
}

/// For saying when something happened, never how long it took.
pub(crate) fn wall_time() -> DateTime<FixedOffset> {
    Local::now().fixed_offset()
}
