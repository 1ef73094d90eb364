//! Corrects a late listener by the display server's own times.
//!
//! The server's times are whole milliseconds on another clock, so the moment of arrival is usually
//! the finer measure. But no event arrives before it happens. So an earlier event's arrival, plus
//! the server's interval since then, is the latest that this event can have happened. If it arrives
//! after that, it was delayed, and that limit is the better estimate.

use std::collections::VecDeque;

use hanoi_core::micros::Micros;

const REMEMBERED_EVENTS: usize = 32;
/// The two clocks may differ in rate by one part in this many.
const DRIFT_DIVISOR: i64 = 20_000;
/// The most that rounding to milliseconds can hide.
const ROUNDING: Micros = Micros::from_ms(1);
const HALF_ROUNDING: Micros = Micros(ROUNDING.0 / 2);

struct PastEvent {
    server_ms: u32,
    /// The latest that it can have happened, on our clock.
    latest_time: Micros,
}

impl PastEvent {
    /// The server's counter wraps round. The result is negative if `server_ms` is the earlier one.
    fn ms_until(&self, server_ms: u32) -> i32 {
        server_ms.wrapping_sub(self.server_ms).cast_signed()
    }

    /// The latest that an event at `server_ms` can have happened, apart from rounding.
    fn limit_for(&self, server_ms: u32) -> Micros {
        let interval = Micros::from_ms(self.ms_until(server_ms).into());
        let drift = Micros(interval.0.abs() / DRIFT_DIVISOR);
        self.latest_time + interval + drift
    }
}

#[derive(Default)]
pub(super) struct ServerTime {
    recent: VecDeque<PastEvent>,
}

impl ServerTime {
    /// When an event happened, on our clock.
    pub(super) fn estimate(&mut self, server_ms: u32, arrival: Micros) -> Micros {
        // A time of 0, or one that runs backwards, cannot be compared with earlier ones.
        let previous = self.recent.back();
        let runs_backwards = previous.is_some_and(|event| event.ms_until(server_ms) < 0);
        if server_ms == 0 || runs_backwards {
            self.recent.clear();
        }
        let limits = self.recent.iter().map(|event| event.limit_for(server_ms));
        if let Some(limit) = limits.min()
            && arrival > limit + ROUNDING
        {
            // The late arrival is not remembered. A run of them would push out every good limit.
            self.remember(server_ms, limit + ROUNDING);
            return limit + HALF_ROUNDING;
        }
        self.remember(server_ms, arrival);
        arrival
    }

    fn remember(&mut self, server_ms: u32, latest_time: Micros) {
        if self.recent.len() == REMEMBERED_EVENTS {
            self.recent.pop_front();
        }
        self.recent.push_back(PastEvent {
            server_ms,
            latest_time,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_punctual_arrival_is_kept_and_a_late_one_is_corrected() {
        // The server's counter wraps round during the test.
        let origin_ms = u32::MAX - 150;
        let mut server_time = ServerTime::default();
        let mut estimate_us = |true_us: i64, delay_us: i64| {
            let server_ms = origin_ms.wrapping_add((true_us / 1000) as u32);
            let arrival = Micros(true_us + delay_us);
            server_time.estimate(server_ms, arrival).0
        };
        assert_eq!(estimate_us(100_100, 40), 100_140);
        assert_eq!(estimate_us(200_900, 40), 200_940);
        assert!((estimate_us(300_500, 2_000_000) - 300_500).abs() < 1000);
        assert!((estimate_us(400_250, 1_900_300) - 400_250).abs() < 1000);
    }
}
