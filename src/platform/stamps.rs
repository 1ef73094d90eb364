//! Exact times for the input that the window received.
//!
//! The window learns of input once a frame, without times. A listener notes
//! when each press happened, and here the two are paired, in order. A noted input that the window
//! does not claim went to some other window, and is soon forgotten.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hanoi_core::micros::Micros;
use hanoi_core::session::{Device, Input, StampSource};

use super::listener::{Listener, WindowSystem};
use super::{Clock, Control};

/// How far the listener may be behind the window.
const LISTENER_LAG: Micros = Micros::from_ms(8);
/// How far the window may be behind the listener, besides any frame that it is busy with.
const WINDOW_LAG: Micros = Micros::from_ms(100);
const INBOX_CAPACITY: usize = 512;

/// When an input happened, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) at: Micros,
    source: StampSource,
    /// The time from the input to the frame that handled it.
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

#[derive(Clone, Copy)]
struct TimedInput {
    control: Control,
    at: Micros,
    source: StampSource,
}

/// The inputs that the listener has noted and the window has not yet claimed, earliest first.
#[derive(Default)]
struct Inbox {
    inputs: Mutex<VecDeque<TimedInput>>,
    arrival: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, VecDeque<TimedInput>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, input: TimedInput) {
        let mut inputs = self.lock();
        if inputs.len() == INBOX_CAPACITY {
            inputs.pop_front();
        }
        inputs.push_back(input);
        drop(inputs);
        self.arrival.notify_one();
    }

    /// Removes the first input that matches. If there is none yet, waits up to `timeout` for one.
    fn take_first(
        &self,
        is_match: impl Fn(&TimedInput) -> bool,
        timeout: Duration,
    ) -> Option<TimedInput> {
        let has_no_match = |inputs: &mut VecDeque<TimedInput>| !inputs.iter().any(&is_match);
        let (mut inputs, _) = self
            .arrival
            .wait_timeout_while(self.lock(), timeout, has_no_match)
            .unwrap_or_else(PoisonError::into_inner);
        let index = inputs.iter().position(&is_match)?;
        inputs.remove(index)
    }
}

/// The listener's side of the inbox.
#[derive(Clone)]
pub(super) struct Reporter {
    inbox: Arc<Inbox>,
    clock: Clock,
    wake_window: Arc<dyn Fn(Micros) + Send + Sync>,
}

impl Reporter {
    pub(super) fn now(&self) -> Micros {
        self.clock.now()
    }

    pub(super) fn report(&self, control: Control, at: Micros, source: StampSource) {
        self.inbox.push(TimedInput {
            control,
            at,
            source,
        });
        // If the input went to another window, ours must run in order to forget it. A frame now
        // would only keep the input's own frame waiting.
        (self.wake_window)(WINDOW_LAG);
    }

    /// Reports an input that the system says is `age` old. A date that cannot be right is not used,
    /// so that input takes the time of its frame and says so.
    #[cfg(any(test, windows, target_os = "macos"))]
    pub(super) fn report_dated(&self, control: Control, age: Micros, source: StampSource) {
        const PLAUSIBLE_AGES: std::ops::Range<Micros> =
            Micros::from_ms(-1)..Micros::from_ms(10_000);
        if PLAUSIBLE_AGES.contains(&age) {
            self.report(control, self.now() - age, source);
        }
    }
}

/// The window's side of the inbox. The listener runs for as long as this lives.
pub(crate) struct InputStamper {
    inbox: Arc<Inbox>,
    listener: Option<Listener>,
    previous_frame_start: Micros,
    /// For each control, the latest frame in which the listener had no time for it.
    misses: Vec<TimedInput>,
}

impl InputStamper {
    /// Where no listener can be started, every input takes the time of its frame. `wake_window`
    /// asks for a frame after a delay.
    pub(crate) fn listen(
        window_system: WindowSystem,
        clock: Clock,
        wake_window: impl Fn(Micros) + Send + Sync + 'static,
    ) -> Self {
        let inbox = Arc::new(Inbox::default());
        let listener = window_system.listen(Reporter {
            inbox: Arc::clone(&inbox),
            clock,
            wake_window: Arc::new(wake_window),
        });
        Self {
            inbox,
            listener,
            previous_frame_start: Micros::ZERO,
            misses: Vec::new(),
        }
    }

    pub(crate) fn source(&self) -> StampSource {
        match &self.listener {
            Some(listener) => listener.source,
            None => StampSource::Frame,
        }
    }

    pub(crate) fn stop(&mut self) {
        self.listener = None;
        self.inbox.lock().clear();
    }

    /// The time of an input that the window received in this frame. `control` is None for an input
    /// that no listener notes.
    pub(crate) fn claim(&mut self, control: Option<Control>, frame_start: Micros) -> Stamp {
        if self.listener.is_some()
            && let Some(control) = control
            && let Some(noted) = self.take_noted(control, frame_start)
        {
            // The window had the input when the frame started, so it cannot have happened later.
            let at = noted.at.min(frame_start);
            return Stamp {
                at,
                source: noted.source,
                lag: frame_start - at,
            };
        }
        Stamp {
            at: frame_start,
            source: StampSource::Frame,
            lag: Micros::ZERO,
        }
    }

    fn take_noted(&mut self, control: Control, frame_start: Micros) -> Option<TimedInput> {
        let last_miss = self.misses.iter().find(|miss| miss.control == control);
        let missed_at = last_miss.map(|miss| miss.at);
        // The time of a missed input may still arrive. It must not be taken for the next input's.
        let is_match = |input: &TimedInput| {
            let is_after_miss = match missed_at {
                Some(missed_at) => input.at > missed_at,
                None => true,
            };
            input.control == control && is_after_miss
        };
        let has_waited_this_frame = missed_at == Some(frame_start);
        let timeout = if has_waited_this_frame {
            Duration::ZERO
        } else {
            LISTENER_LAG.to_duration()
        };
        if let Some(input) = self.inbox.take_first(is_match, timeout) {
            return Some(input);
        }
        self.misses.retain(|miss| miss.control != control);
        self.misses.push(TimedInput {
            control,
            at: frame_start,
            source: StampSource::Frame,
        });
        None
    }

    /// Call this after a frame's claims. It returns the moment up to which no more input can turn
    /// up, so that a time limit never overtakes a move that was made in time.
    pub(crate) fn finish_frame(&mut self, frame_start: Micros) -> Micros {
        // The window must have had older inputs a whole frame ago, so they went to another window.
        let forget_before = self.previous_frame_start - WINDOW_LAG;
        self.previous_frame_start = frame_start;
        let mut unclaimed = self.inbox.lock();
        unclaimed.retain(|input| input.at >= forget_before);

        let noted_until = match self.listener {
            Some(_) => frame_start - LISTENER_LAG,
            None => frame_start,
        };
        let unclaimed_times = unclaimed.iter().map(|input| input.at);
        unclaimed_times.fold(noted_until, Micros::min)
    }

    /// When the window should run again, to forget an input that went to another window.
    pub(crate) fn next_expiry(&self) -> Option<Micros> {
        let oldest = *self.inbox.lock().front()?;
        Some(oldest.at + WINDOW_LAG)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLICK: Control = Control::Button { is_down: true };

    /// A stamper whose listener is played by the test. All times are in milliseconds.
    struct Scene {
        stamper: InputStamper,
        reporter: Reporter,
    }

    impl Scene {
        fn new() -> Self {
            let mut stamper = InputStamper::listen(WindowSystem::Other, Clock::start(), |_| {});
            stamper.listener = Some(Listener::new(StampSource::XInput, || {}));
            let reporter = Reporter {
                inbox: Arc::clone(&stamper.inbox),
                clock: Clock::from_fn(|| Micros::from_ms(20_000)),
                wake_window: Arc::new(|_| {}),
            };
            Self { stamper, reporter }
        }

        fn note(&self, control: Control, at_ms: i64) {
            self.reporter
                .report(control, Micros::from_ms(at_ms), StampSource::XInput);
        }

        fn claim(&mut self, control: Control, frame_ms: i64) -> Stamp {
            self.stamper.claim(Some(control), Micros::from_ms(frame_ms))
        }

        #[track_caller]
        fn assert_claims(&mut self, control: Control, frame_ms: i64, expected_ms: i64) {
            let stamp = self.claim(control, frame_ms);
            assert_eq!(stamp.at, Micros::from_ms(expected_ms));
            assert_eq!(stamp.lag, Micros::from_ms(frame_ms - expected_ms));
            assert_eq!(stamp.source, StampSource::XInput);
        }
    }

    #[test]
    fn inputs_of_one_slow_frame_keep_their_order_and_their_own_times() {
        let mut scene = Scene::new();
        scene.note(CLICK, 10);
        scene.note(Control::Digit(1), 250);
        scene.note(CLICK, 400);
        scene.note(CLICK, 2999);
        scene.assert_claims(CLICK, 3000, 10);
        scene.assert_claims(Control::Digit(1), 3000, 250);
        scene.assert_claims(CLICK, 3000, 400);

        // The last came too late for this frame, and holds any time limit back until the next.
        let settled = scene.stamper.finish_frame(Micros::from_ms(3050));
        assert_eq!(settled, Micros::from_ms(2999));
        scene.assert_claims(CLICK, 6000, 2999);
    }

    #[test]
    fn another_windows_input_is_forgotten_and_its_time_is_never_used() {
        let mut scene = Scene::new();
        scene.note(CLICK, 10);
        for frame_ms in [11, 111, 127] {
            assert!(scene.stamper.next_expiry().is_some());
            scene.stamper.finish_frame(Micros::from_ms(frame_ms));
        }
        assert_eq!(scene.stamper.next_expiry(), None);
        scene.note(CLICK, 300);
        scene.assert_claims(CLICK, 305, 300);
    }

    #[test]
    fn an_input_that_the_system_has_dated_takes_that_time_unless_the_date_cannot_be_right() {
        let mut scene = Scene::new();
        for (age_ms, expected_ms, source) in [
            (35, 19_965, StampSource::Pointer),
            (-500, 20_010, StampSource::Frame),
            (3_600_000, 20_010, StampSource::Frame),
        ] {
            let age = Micros::from_ms(age_ms);
            scene
                .reporter
                .report_dated(CLICK, age, StampSource::Pointer);
            let stamp = scene.claim(CLICK, 20_010);
            assert_eq!(
                (stamp.at, stamp.source),
                (Micros::from_ms(expected_ms), source)
            );
        }
    }

    #[test]
    fn an_input_that_the_listener_missed_takes_the_frames_time_and_says_so() {
        let mut scene = Scene::new();
        let stamp = scene.claim(CLICK, 50);
        assert_eq!(stamp.at, Micros::from_ms(50));
        assert_eq!(stamp.source, StampSource::Frame);

        scene.note(CLICK, 45);
        scene.note(CLICK, 90);
        scene.assert_claims(CLICK, 100, 90);
    }
}
