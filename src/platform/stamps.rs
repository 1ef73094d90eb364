//! Exact times for the input that the window received.
//!
//! The window learns of input once a frame, without times. A listener on a thread of its own
//! notes when each press happened, and here the two are paired, in order. A time that the window
//! does not claim belonged to some other window, and is soon forgotten.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Clock;
use super::listener::{Desktop, Listener};
use hanoi_core::micros::Micros;
use hanoi_core::session::{Device, Input, StampSource};

/// How long the listener may be behind the window.
const LISTENER_LAG: Micros = Micros::from_ms(8);
/// How long the window may be behind the listener, besides any frame that it is busy with.
const WINDOW_LAG: Micros = Micros::from_ms(100);
const MOST_WAITING: usize = 512;

/// All that a listener may tell of an input. Any other key is dropped unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    /// Left or right, since listeners see them before a left-handed setting swaps them.
    Button {
        down: bool,
    },
    Touch {
        down: bool,
    },
    Digit(u8),
    Space,
    Escape,
}

impl Control {
    /// From a key's place, in the numbering that Linux and Windows share for these keys.
    #[cfg(any(target_os = "linux", windows))]
    pub(super) fn from_scan_code(code: u32) -> Option<Self> {
        const KEYPAD: [u32; 10] = [82, 79, 80, 81, 75, 76, 77, 71, 72, 73];
        match code {
            1 => Some(Self::Escape),
            2..=11 => Some(Self::Digit((code - 1) as u8 % 10)),
            57 => Some(Self::Space),
            _ => KEYPAD
                .iter()
                .position(|&key| key == code)
                .map(|digit| Self::Digit(digit as u8)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) at: Micros,
    source: StampSource,
    /// Until the frame that handled it.
    pub(crate) lag: Micros,
}

impl Stamp {
    pub(crate) fn input(self, device: Device) -> Input {
        Input {
            device,
            stamp: self.source,
            lag: self.lag,
        }
    }
}

#[derive(Default)]
struct Inbox {
    waiting: Mutex<VecDeque<(Control, Micros)>>,
    arrival: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, VecDeque<(Control, Micros)>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A listener's end.
pub(super) struct Reporter {
    inbox: Arc<Inbox>,
    pub(super) clock: Clock,
    wake_window: Box<dyn Fn() + Send>,
}

impl Reporter {
    pub(super) fn report(&self, control: Control, at: Micros) {
        let mut waiting = self.inbox.lock();
        if waiting.len() == MOST_WAITING {
            waiting.pop_front();
        }
        waiting.push_back((control, at));
        drop(waiting);
        self.inbox.arrival.notify_one();
        // Even if the input was not ours, the window must run in order to forget it.
        (self.wake_window)();
    }
}

/// The window's end. The listener runs for as long as this lives.
pub(crate) struct Stamps {
    inbox: Arc<Inbox>,
    listener: Option<Listener>,
    /// When the last frame began.
    last_frame: Micros,
    /// The controls that had to take a frame's time, and when.
    missed: Vec<(Control, Micros)>,
}

impl Stamps {
    /// Falls back on the frames' times where no listener can be had.
    pub(crate) fn listen(
        desktop: Desktop,
        clock: Clock,
        wake_window: impl Fn() + Send + 'static,
    ) -> Self {
        let inbox = Arc::<Inbox>::default();
        let listener = desktop.listen(Reporter {
            inbox: inbox.clone(),
            clock,
            wake_window: Box::new(wake_window),
        });
        Self {
            inbox,
            listener,
            last_frame: Micros::ZERO,
            missed: Vec::new(),
        }
    }

    pub(crate) fn source(&self) -> StampSource {
        self.listener
            .as_ref()
            .map_or(StampSource::Frame, |listener| listener.source)
    }

    pub(crate) fn stop(&mut self) {
        self.listener = None;
        self.inbox.lock().clear();
    }

    /// The time of an input that the window received in the frame that began at `frame`.
    pub(crate) fn claim(&mut self, control: Option<Control>, frame: Micros) -> Stamp {
        match control
            .filter(|_| self.listener.is_some())
            .and_then(|control| self.take(control, frame))
        {
            // The window had it by then, so it cannot have happened later.
            Some(at) => Stamp {
                at: at.min(frame),
                source: self.source(),
                lag: frame - at.min(frame),
            },
            None => Stamp {
                at: frame,
                source: StampSource::Frame,
                lag: Micros::ZERO,
            },
        }
    }

    fn take(&mut self, control: Control, frame: Micros) -> Option<Micros> {
        // A time that comes after its input was given up on must not pass for the next one's.
        let missed_at = self
            .missed
            .iter()
            .find(|(missed, _)| *missed == control)
            .map(|&(_, at)| at);
        let fits = |&(noted, at): &(Control, Micros)| {
            noted == control && missed_at.is_none_or(|missed| at > missed)
        };
        let patience = if missed_at == Some(frame) {
            Duration::ZERO
        } else {
            LISTENER_LAG.to_duration()
        };
        let waited =
            self.inbox
                .arrival
                .wait_timeout_while(self.inbox.lock(), patience, |waiting| {
                    !waiting.iter().any(fits)
                });
        let (mut waiting, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let Some(place) = waiting.iter().position(fits) else {
            self.missed.retain(|(missed, _)| *missed != control);
            self.missed.push((control, frame));
            return None;
        };
        waiting.remove(place).map(|(_, at)| at)
    }

    /// Call after a frame's claims. Gives the moment up to which no more input can turn up, so that
    /// a time limit never overtakes a move that was made in time.
    pub(crate) fn settled(&mut self, frame: Micros) -> Micros {
        // A whole frame has looked for these since the window must have had them.
        let forgotten_before = std::mem::replace(&mut self.last_frame, frame) - WINDOW_LAG;
        let mut waiting = self.inbox.lock();
        waiting.retain(|&(_, at)| at >= forgotten_before);
        let heard_until = if self.listener.is_some() {
            frame - LISTENER_LAG
        } else {
            frame
        };
        waiting
            .iter()
            .map(|&(_, at)| at)
            .fold(heard_until, Micros::min)
    }

    /// When the window should run again, to forget a time that is not its own.
    pub(crate) fn next_expiry(&self) -> Option<Micros> {
        self.inbox.lock().front().map(|&(_, at)| at + WINDOW_LAG)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLICK: Control = Control::Button { down: true };

    fn paired() -> (Stamps, impl Fn(Control, i64)) {
        let mut stamps = Stamps::listen(Desktop::Other, Clock::start(), || {});
        stamps.listener = Some(Listener::new(StampSource::XInput, || {}));
        let reporter = Reporter {
            inbox: stamps.inbox.clone(),
            clock: Clock::start(),
            wake_window: Box::new(|| {}),
        };
        (stamps, move |control, ms| {
            reporter.report(control, Micros::from_ms(ms))
        })
    }

    fn claimed(stamps: &mut Stamps, control: Control, frame_ms: i64) -> (i64, &'static str) {
        let stamp = stamps.claim(Some(control), Micros::from_ms(frame_ms));
        (stamp.at.0 / 1000, stamp.source.name())
    }

    #[test]
    fn inputs_of_one_slow_frame_keep_their_order_and_their_own_times() {
        let (mut stamps, report) = paired();
        let pressed = [
            (CLICK, 10),
            (Control::Digit(1), 250),
            (CLICK, 400),
            (CLICK, 2999),
        ];
        pressed
            .into_iter()
            .for_each(|(control, ms)| report(control, ms));
        for (control, ms) in &pressed[..3] {
            assert_eq!(claimed(&mut stamps, *control, 3000), (*ms, "xinput2"));
        }
        // The last came too late for this frame, and holds any time limit back until the next.
        assert_eq!(stamps.settled(Micros::from_ms(3050)), Micros::from_ms(2999));
        assert_eq!(claimed(&mut stamps, CLICK, 6000), (2999, "xinput2"));
    }

    #[test]
    fn another_windows_input_is_forgotten_and_never_lends_its_time() {
        let (mut stamps, report) = paired();
        report(CLICK, 10);
        for frame_ms in [11, 111, 127] {
            assert!(stamps.next_expiry().is_some());
            stamps.settled(Micros::from_ms(frame_ms));
        }
        assert_eq!(stamps.next_expiry(), None);
        report(CLICK, 300);
        assert_eq!(claimed(&mut stamps, CLICK, 305), (300, "xinput2"));
    }

    #[test]
    fn an_input_that_the_listener_missed_takes_the_frames_time_and_says_so() {
        let (mut stamps, report) = paired();
        assert_eq!(claimed(&mut stamps, CLICK, 50), (50, "frame"));
        report(CLICK, 45);
        report(CLICK, 90);
        assert_eq!(claimed(&mut stamps, CLICK, 100), (90, "xinput2"));
    }

    #[cfg(any(target_os = "linux", windows))]
    #[test]
    fn only_the_tests_own_keys_are_noted() {
        let noted: Vec<Control> = (0..600).filter_map(Control::from_scan_code).collect();
        assert_eq!(noted.len(), 22);
        assert_eq!(
            [2, 11, 79, 30].map(Control::from_scan_code),
            [
                Some(Control::Digit(1)),
                Some(Control::Digit(0)),
                Some(Control::Digit(1)),
                None
            ]
        );
    }
}
