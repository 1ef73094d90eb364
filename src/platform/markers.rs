//! Markers for EEG and other recorders. They are sent from threads, so that no device can hold a trial up.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Clock;
use crate::error::Result;
use hanoi_core::micros::Micros;
use hanoi_core::named_enum;
use hanoi_core::puzzle::Outcome;
use hanoi_core::session::{Event, Fact, Happening};

/// A recorder that samples its trigger line would miss a byte that is replaced at once.
const PULSE: Duration = Duration::from_millis(10);
const WRITE_TIMEOUT: Duration = Duration::from_millis(500);
pub(crate) const LSL_STREAM: &str = "HanoiLab";

named_enum! {
    /// In the order of their codes, which are one bit each.
    Marker {
        Onset = "onset",
        Pickup = "pickup",
        Drop = "drop",
        Violation = "violation",
        TrialEnd = "trial_end",
        Slip = "slip",
        Pause = "pause",
        Resume = "resume",
    }
}

impl Marker {
    pub(crate) fn code(self) -> u8 {
        1 << self as u8
    }

    fn of(fact: &Fact) -> Option<Self> {
        match fact {
            Fact::Lifted { .. } | Fact::Other(Happening::Reacted { input: Some(_) }) => {
                Some(Self::Pickup)
            }
            Fact::Attempted {
                outcome: Outcome::Legal,
                ..
            } => Some(Self::Drop),
            Fact::Attempted { outcome, .. } if outcome.is_violation() => Some(Self::Violation),
            Fact::Attempted { outcome, .. } => outcome.is_slip().then_some(Self::Slip),
            Fact::Other(Happening::Breach { .. }) => Some(Self::Violation),
            Fact::Other(Happening::TrialStarted { .. } | Happening::SignalShown) => {
                Some(Self::Onset)
            }
            Fact::Other(Happening::TrialEnded { .. }) => Some(Self::TrialEnd),
            Fact::Other(Happening::Paused) => Some(Self::Pause),
            Fact::Other(Happening::Resumed) => Some(Self::Resume),
            Fact::Other(_) => None,
        }
    }
}

named_enum! {
    Corner {
        TopLeft = "top-left",
        TopRight = "top-right",
        BottomLeft = "bottom-left",
        BottomRight = "bottom-right",
    }
}

/// By default, nothing is sent and no device or socket is opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MarkerSetup {
    pub(crate) serial_port: Option<String>,
    pub(crate) baud: u32,
    /// Follow each byte with a 0, for boxes that hold their lines until the next one.
    pub(crate) reset_to_zero: bool,
    pub(crate) lsl: bool,
    /// Where the patch for a photodiode is.
    pub(crate) patch: Option<Corner>,
}

impl Default for MarkerSetup {
    fn default() -> Self {
        Self {
            serial_port: None,
            baud: 115_200,
            reset_to_zero: false,
            lsl: false,
            patch: None,
        }
    }
}

type Stamped = (Marker, Micros);

/// The outputs that are open.
pub(crate) struct Markers {
    /// Each takes markers, with when they happened. None tells it to stop.
    outputs: Vec<Sender<Option<Stamped>>>,
    threads: Vec<JoinHandle<()>>,
    failures: Receiver<String>,
    pub(crate) patch: Option<Corner>,
}

impl MarkerSetup {
    pub(crate) fn serial_ports() -> Vec<String> {
        serial2::SerialPort::available_ports()
            .unwrap_or_default()
            .iter()
            .map(|port| port.to_string_lossy().into())
            .collect()
    }

    /// Fails if a device is missing, so that this is known before anyone starts.
    pub(crate) fn open(&self, clock: &Clock) -> Result<Markers> {
        let (report, failures) = channel();
        let mut markers = Markers {
            outputs: Vec::new(),
            threads: Vec::new(),
            failures,
            patch: self.patch,
        };
        if let Some(name) = &self.serial_port {
            let port = open_port(name, self.baud).map_err(|cause| {
                format!("{name}: the trigger box cannot be opened: {cause}. Plug it in and check its port, or turn serial markers off under Settings.")
            })?;
            let (name, reset) = (name.clone(), self.reset_to_zero);
            markers.add(report.clone(), move |(marker, _)| {
                let pulse =
                    |&byte: &u8| port.write_all(&[byte]).map(|()| std::thread::sleep(PULSE));
                [marker.code(), 0][..1 + usize::from(reset)]
                    .iter()
                    .try_for_each(pulse)
                    .map_err(|cause| format!("the serial port {name} failed: {cause}"))
            });
        }
        if self.lsl {
            let about =
                labstream::StreamInfo::builder(LSL_STREAM, "Markers", labstream::Format::String)
                    .irregular()
                    .channel_count(1);
            let outlet = about.source_id("hanoi-lab").build().and_then(labstream::Outlet::new).map_err(|cause| {
                format!("The Lab Streaming Layer stream cannot be opened: {cause}. Check the network, or turn it off under Settings.")
            })?;
            let clock = clock.clone();
            markers.add(report, move |(marker, at)| {
                // Dated back to the event's own stamp, however long it took to get here.
                let stamp = labstream::clock() - (clock.now() - at).as_s();
                outlet
                    .push_text_at(marker.name(), stamp)
                    .map_err(|cause| format!("the Lab Streaming Layer stream failed: {cause}"))
            });
        }
        Ok(markers)
    }
}

fn open_port(name: &str, baud: u32) -> std::io::Result<serial2::SerialPort> {
    let mut port = serial2::SerialPort::open(Path::new(name.trim()), baud)?;
    port.set_write_timeout(WRITE_TIMEOUT).map(|()| port)
}

impl Markers {
    fn add(
        &mut self,
        report: Sender<String>,
        send: impl Fn(Stamped) -> Result<(), String> + Send + 'static,
    ) {
        let (output, queue) = channel();
        self.outputs.push(output);
        self.threads.push(std::thread::spawn(move || {
            // Nobody is listening only if the session is over.
            let _ = queue
                .iter()
                .map_while(|stamped| stamped)
                .try_for_each(send)
                .map_err(|cause| report.send(cause));
        }));
    }

    /// Passes on the marker of each event that has one. `origin` is the session's zero, on the clock given to `open`.
    pub(crate) fn listener(&self, origin: Micros) -> impl Fn(&Event) + use<> {
        let outputs = self.outputs.clone();
        move |event| {
            Marker::of(&event.fact)
                .into_iter()
                .for_each(|marker| Self::pass_on(&outputs, Some((marker, origin + event.at))))
        }
    }

    fn pass_on(outputs: &[Sender<Option<Stamped>>], message: Option<Stamped>) {
        // An output that has failed has said so, and takes no more.
        for output in outputs {
            let _ = output.send(message);
        }
    }

    /// Each is given once.
    pub(crate) fn next_failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }

    /// Sends every marker once, for checking a recorder. Fails if an output did.
    pub(crate) fn send_all(mut self, clock: &Clock) -> Result<()> {
        for &marker in Marker::ALL {
            std::thread::sleep(20 * PULSE);
            Self::pass_on(&self.outputs, Some((marker, clock.now())));
        }
        self.close();
        self.next_failure().map_or(Ok(()), |cause| {
            Err(format!("Not all were sent: {cause}. Check the device.").into())
        })
    }

    /// Waits until all that was passed on has been sent.
    fn close(&mut self) {
        Self::pass_on(&self.outputs, None);
        self.threads
            .drain(..)
            .for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Markers {
    fn drop(&mut self) {
        self.close();
    }
}
