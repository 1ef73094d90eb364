//! Corrects a late listener by the display server's own times.
//!
//! Those are whole milliseconds on another clock, so they are coarser than the moment of arrival.
//! But no event arrives before it happens, and so each earlier one sets a latest possible time for
//! this one. An arrival after that time was held up, and the server's time is the better guess.

use std::collections::VecDeque;

use hanoi_core::micros::Micros;

const MOST_REMEMBERED: usize = 32;
/// The two clocks may differ in rate by one part in this many.
const DRIFT_DIVISOR: i64 = 20_000;
/// What rounding to milliseconds can hide.
const ROUNDING: Micros = Micros::from_ms(1);

#[derive(Default)]
pub(super) struct ServerTime {
    /// The server's milliseconds and our arrival, for recent events.
    recent: VecDeque<(u32, Micros)>,
}

impl ServerTime {
    pub(super) fn best_guess(&mut self, server_ms: u32, arrival: Micros) -> Micros {
        let projected = |&(earlier_ms, earlier_arrival): &(u32, Micros)| {
            let gap = Micros::from_ms(server_ms.wrapping_sub(earlier_ms).cast_signed().into());
            earlier_arrival + gap + Micros(gap.0.abs() / DRIFT_DIVISOR)
        };
        // Times that stand still or run backwards are not a clock's.
        if server_ms == 0
            || self
                .recent
                .back()
                .is_some_and(|&(last_ms, _)| server_ms.wrapping_sub(last_ms).cast_signed() < 0)
        {
            self.recent.clear();
        }
        let held_up = self
            .recent
            .iter()
            .map(projected)
            .min()
            .filter(|&projected| arrival > projected + ROUNDING);
        let guess = held_up.map_or(arrival, |projected| projected + Micros(ROUNDING.0 / 2));
        if self.recent.len() == MOST_REMEMBERED {
            self.recent.pop_front();
        }
        // The latest that it can have been, so that a run of late events does not erase the evidence.
        self.recent.push_back((
            server_ms,
            held_up
                .map_or(arrival, |projected| projected + ROUNDING)
                .min(arrival),
        ));
        guess
    }
}

#[cfg(test)]
#[test]
fn a_punctual_arrival_is_kept_and_a_late_one_is_corrected() {
    // The server's counter wraps around during this.
    let (mut clock, origin_ms) = (ServerTime::default(), u32::MAX - 150);
    let mut guess = |true_us: i64, delay_us: i64| {
        clock
            .best_guess(
                origin_ms.wrapping_add((true_us / 1000) as u32),
                Micros(true_us + delay_us),
            )
            .0
    };
    assert_eq!([guess(100_100, 40), guess(200_900, 40)], [100_140, 200_940]);
    assert!((guess(300_500, 2_000_000) - 300_500).abs() < 1000);
    assert!((guess(400_250, 1_900_300) - 400_250).abs() < 1000);
}
