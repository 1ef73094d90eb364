//! Markers for EEG and other recorders. Each device has a thread, so that none can delay a trial.

mod device;
mod lsl;
mod marker;
mod setup;

pub(crate) use lsl::LSL_STREAM;
pub(crate) use marker::Marker;
pub(crate) use setup::{Corner, MarkerSetup};

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hanoi_core::micros::Micros;
use hanoi_core::session::Event;

use super::Clock;
use crate::error::Result;
use crate::error::device::{DeviceError, MarkerFailure};
use device::Device;

/// The pause before each marker of a test, so that they can be told apart in a recording.
const TEST_INTERVAL: Duration = Duration::from_millis(200);

/// What a device's thread is told.
#[derive(Clone, Copy)]
enum Message {
    Send { marker: Marker, at: Micros },
    Stop,
}

/// The devices that are open. Dropping this waits until all markers have been sent.
pub(crate) struct MarkerOutputs {
    queues: Vec<Sender<Message>>,
    threads: Vec<JoinHandle<()>>,
    failures: Receiver<MarkerFailure>,
    /// Where the window draws the patch for a photodiode.
    pub(crate) patch: Option<Corner>,
}

impl MarkerSetup {
    /// Fails if a device is missing, so that this is known before a session starts.
    pub(crate) fn open(&self, clock: &Clock) -> Result<MarkerOutputs> {
        let (failure_sender, failures) = mpsc::channel();
        let mut outputs = MarkerOutputs {
            queues: Vec::new(),
            threads: Vec::new(),
            failures,
            patch: self.patch,
        };
        if let Some(port_name) = &self.serial_port {
            let device = Device::open_serial_port(port_name, self)?;
            outputs.start_thread(device, failure_sender.clone());
        }
        if self.lsl {
            let device = Device::LslStream(lsl::LslStream::open(&self.origin, clock)?);
            outputs.start_thread(device, failure_sender);
        }
        Ok(outputs)
    }
}

impl MarkerOutputs {
    fn start_thread(&mut self, mut device: Device, failures: Sender<MarkerFailure>) {
        let (queue, messages) = mpsc::channel();
        self.queues.push(queue);
        self.threads.push(thread::spawn(move || {
            while let Ok(Message::Send { marker, at }) = messages.recv() {
                if let Err(failure) = device.send(marker, at) {
                    // Nobody receives this if the session is over.
                    let _ = failures.send(failure);
                    return;
                }
            }
        }));
    }

    /// A function that sends the marker of each event that has one. `origin` is the session's zero
    /// on the clock that was given to [`MarkerSetup::open`].
    pub(crate) fn event_sender(&self, origin: Micros) -> impl Fn(&Event) + use<> {
        let queues = self.queues.clone();
        move |event| {
            if let Some(marker) = Marker::of(&event.kind) {
                let at = origin + event.at;
                broadcast(&queues, Message::Send { marker, at });
            }
        }
    }

    /// Each failure is returned only once.
    pub(crate) fn take_failure(&self) -> Option<MarkerFailure> {
        self.failures.try_recv().ok()
    }

    /// Sends every marker once, to check a recorder. Fails if a device did.
    pub(crate) fn send_each_once(mut self, clock: &Clock) -> Result<()> {
        for &marker in Marker::ALL {
            thread::sleep(TEST_INTERVAL);
            let at = clock.now();
            broadcast(&self.queues, Message::Send { marker, at });
        }
        self.close();
        match self.take_failure() {
            Some(failure) => Err(DeviceError::MarkersNotSent { failure }.into()),
            None => Ok(()),
        }
    }

    /// Waits until all queued markers have been sent.
    fn close(&mut self) {
        broadcast(&self.queues, Message::Stop);
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Drop for MarkerOutputs {
    fn drop(&mut self) {
        self.close();
    }
}

fn broadcast(queues: &[Sender<Message>], message: Message) {
    for queue in queues {
        // A queue is closed only if its device has stopped, or has failed and reported that.
        let _ = queue.send(message);
    }
}
