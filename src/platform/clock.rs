//! The only place that reads a clock. `clippy.toml` forbids it elsewhere.
#![expect(clippy::disallowed_methods)]

use std::sync::{Arc, Weak};
use std::thread;
use std::time::Instant;

use chrono::{DateTime, FixedOffset, Local, NaiveDateTime, TimeDelta, TimeZone};
use hanoi_core::micros::Micros;

use super::wake_alarm::WakeAlarm;

type TimeSource = dyn Fn() -> Micros + Send + Sync;

/// The date and time of day. Use it to say when something happened, never how long it took.
pub(crate) fn wall_time() -> DateTime<FixedOffset> {
    Local::now().fixed_offset()
}

/// The offset from UTC that this computer's clock had when it showed this time.
///
/// For an hour that is skipped or repeated, it is the offset from before the change.
pub(crate) fn offset_at(local_time: NaiveDateTime) -> FixedOffset {
    match Local.offset_from_local_datetime(&local_time).single() {
        Some(offset) => offset,
        None => Local.offset_from_utc_datetime(&(local_time - TimeDelta::days(1))),
    }
}

/// The date and time, for judging how long ago something was. It counts the computer's sleep, and
/// is not put back when the computer's date is.
pub(crate) struct SteadyTime {
    latest: DateTime<FixedOffset>,
    read_at: Instant,
}

impl SteadyTime {
    pub(crate) fn start() -> Self {
        Self {
            latest: wall_time(),
            read_at: Instant::now(),
        }
    }

    pub(crate) fn now(&mut self) -> DateTime<FixedOffset> {
        let wall = wall_time();
        let instant = Instant::now();
        let counted = self.latest + (instant - self.read_at);
        self.latest = wall.max(counted.with_timezone(wall.offset()));
        self.read_at = instant;
        self.latest
    }
}

/// A monotonic clock: neither setting the date nor daylight saving moves it.
#[derive(Clone)]
pub(crate) struct Clock {
    read_now: Arc<TimeSource>,
    read_time_asleep: Arc<TimeSource>,
}

impl Clock {
    /// Whether [`Clock::now`] counts the time for which the computer sleeps.
    pub(crate) const COUNTS_SLEEP: bool = cfg!(windows);
    /// A smaller growth of [`Clock::time_asleep`] is only the delay between reading two clocks.
    pub(crate) const SHORTEST_SLEEP: Micros = Micros::from_ms(1000);

    /// A clock whose zero is now.
    pub(crate) fn start() -> Self {
        #[cfg(unix)]
        let read_time_asleep = Arc::new(system_clocks::time_asleep);
        #[cfg(not(unix))]
        let read_time_asleep = heartbeat::start();
        let origin = Instant::now();
        Self {
            read_now: Arc::new(move || origin.elapsed().into()),
            read_time_asleep,
        }
    }

    /// A clock that a test controls, on a computer that never sleeps.
    #[cfg(test)]
    pub(crate) fn from_fn(read_now: impl Fn() -> Micros + Send + Sync + 'static) -> Self {
        Self {
            read_now: Arc::new(read_now),
            read_time_asleep: Arc::new(|| Micros::ZERO),
        }
    }

    /// A clock that runs with this one, and reads zero when this one reads `origin`.
    pub(crate) fn counting_from(&self, origin: Micros) -> Self {
        let parent = self.clone();
        Self {
            read_now: Arc::new(move || parent.now() - origin),
            read_time_asleep: Arc::clone(&self.read_time_asleep),
        }
    }

    pub(crate) fn now(&self) -> Micros {
        (self.read_now)()
    }

    /// For judging how long nobody has been at the computer. Only its growth has a meaning.
    pub(crate) fn now_with_sleep(&self) -> Micros {
        if Self::COUNTS_SLEEP {
            return self.now();
        }
        self.now() + self.time_asleep()
    }

    /// How long the computer has slept since some earlier moment. Only its growth has a meaning.
    pub(crate) fn time_asleep(&self) -> Micros {
        (self.read_time_asleep)()
    }

    /// Calls `on_wake` soon after each sleep, for as long as this clock or a copy of it exists.
    pub(crate) fn after_each_sleep(&self, on_wake: impl Fn() + Send + 'static) {
        let source = Arc::downgrade(&self.read_time_asleep);
        let mut previous = self.time_asleep();
        thread::spawn(move || {
            let mut alarm = WakeAlarm::new();
            while let Some(time_asleep) = read_unless_dropped(&source) {
                if time_asleep - previous >= Self::SHORTEST_SLEEP {
                    on_wake();
                }
                previous = time_asleep;
                alarm.wait();
            }
        });
    }
}

fn read_unless_dropped(source: &Weak<TimeSource>) -> Option<Micros> {
    let read = source.upgrade()?;
    Some(read())
}

/// Unix has one clock that counts sleep and one that does not. Their difference is the time asleep.
#[cfg(unix)]
mod system_clocks {
    use std::time::Duration;

    use hanoi_core::micros::Micros;
    #[cfg(not(target_vendor = "apple"))]
    use libc::{CLOCK_BOOTTIME as WITH_SLEEP, CLOCK_MONOTONIC as WITHOUT_SLEEP};
    #[cfg(target_vendor = "apple")]
    use libc::{CLOCK_MONOTONIC_RAW as WITH_SLEEP, CLOCK_UPTIME_RAW as WITHOUT_SLEEP};

    pub(super) fn time_asleep() -> Micros {
        // In this order, a delay between the two readings can only make the difference smaller.
        let with_sleep = read(WITH_SLEEP);
        let without_sleep = read(WITHOUT_SLEEP);
        with_sleep - without_sleep
    }

    fn read(clock: libc::clockid_t) -> Micros {
        let mut time = libc::timespec::default();
        // SAFETY: the pointer is to a local timespec, which is all that the call writes.
        unsafe { libc::clock_gettime(clock, &raw mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32).into()
    }
}

/// In Windows' modern standby every clock keeps running, and only the programs stop. So a sleep is
/// found as a gap in the beats of a thread that does nothing else.
#[cfg(any(test, not(unix)))]
mod heartbeat {
    use std::sync::{Arc, Mutex, PoisonError};
    use std::thread;
    use std::time::{Duration, Instant};

    use super::{TimeSource, read_unless_dropped};

    const BEAT_INTERVAL: Duration = Duration::from_millis(100);
    /// A busy computer may delay a beat by this much without having slept.
    const LONGEST_GAP_AWAKE: Duration = Duration::from_secs(3);

    pub(super) struct Heartbeat {
        last_beat: Instant,
        time_asleep: Duration,
    }

    impl Heartbeat {
        pub(super) fn new(now: Instant) -> Self {
            Self {
                last_beat: now,
                time_asleep: Duration::ZERO,
            }
        }

        /// Returns the time asleep so far.
        pub(super) fn beat(&mut self, now: Instant) -> Duration {
            let gap = now - self.last_beat;
            self.last_beat = now;
            if gap > LONGEST_GAP_AWAKE {
                self.time_asleep += gap;
            }
            self.time_asleep
        }
    }

    /// Every reading is also a beat, so a reader that wakes before the thread still sees the sleep.
    pub(super) fn start() -> Arc<TimeSource> {
        let heartbeat = Mutex::new(Heartbeat::new(Instant::now()));
        let source: Arc<TimeSource> = Arc::new(move || {
            let mut heartbeat = heartbeat.lock().unwrap_or_else(PoisonError::into_inner);
            heartbeat.beat(Instant::now()).into()
        });
        let weak_source = Arc::downgrade(&source);
        thread::spawn(move || {
            while read_unless_dropped(&weak_source).is_some() {
                thread::sleep(BEAT_INTERVAL);
            }
        });
        source
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_long_gap_between_beats_counts_as_sleep() {
        let start = Instant::now();
        let mut heartbeat = heartbeat::Heartbeat::new(start);
        let asleep_s = [1, 4, 64, 65].map(|elapsed_s| {
            let now = start + Duration::from_secs(elapsed_s);
            heartbeat.beat(now).as_secs()
        });
        assert_eq!(asleep_s, [0, 0, 60, 60]);

        let read_time_asleep = heartbeat::start();
        assert_eq!(read_time_asleep(), Micros::ZERO);
    }
}
