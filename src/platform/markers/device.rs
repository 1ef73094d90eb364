//! The two kinds of device that take markers: a trigger box on a serial port, and a Lab Streaming
//! Layer (LSL) stream.

use std::io;
use std::path::Path;
use std::time::Duration;

use hanoi_core::micros::Micros;
use labstream::{Format, Outlet, StreamInfo};
use serial2::SerialPort;

use super::{Marker, MarkerSetup};
use crate::error::device::{DeviceError, MarkerFailure};
use crate::platform::Clock;

/// The name under which a recorder finds the stream.
pub(crate) const LSL_STREAM: &str = "HanoiLab";
/// How long each byte stays. A recorder that samples its trigger line would miss a byte that is
/// replaced at once.
const PULSE_LENGTH: Duration = Duration::from_millis(10);
const WRITE_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) enum Device {
    TriggerBox(TriggerBox),
    LslStream(LslStream),
}

impl Device {
    pub(super) fn open_serial_port(name: &str, setup: &MarkerSetup) -> Result<Self, DeviceError> {
        match TriggerBox::open(name, setup) {
            Ok(trigger_box) => Ok(Self::TriggerBox(trigger_box)),
            Err(cause) => Err(DeviceError::CannotOpenSerialPort {
                port: name.into(),
                cause: cause.to_string(),
            }),
        }
    }

    pub(super) fn open_lsl_stream(clock: &Clock) -> Result<Self, DeviceError> {
        let info = StreamInfo::builder(LSL_STREAM, "Markers", Format::String)
            .irregular()
            .channel_count(1)
            .source_id("hanoi-lab")
            .build();
        match info.and_then(Outlet::new) {
            Ok(outlet) => Ok(Self::LslStream(LslStream {
                outlet: Box::new(outlet),
                clock: clock.clone(),
            })),
            Err(cause) => Err(DeviceError::CannotOpenLslStream {
                cause: cause.to_string(),
            }),
        }
    }

    /// `at` is when the marker's event happened. This may block, so call it on the device's thread.
    pub(super) fn send(&self, marker: Marker, at: Micros) -> Result<(), MarkerFailure> {
        match self {
            Self::TriggerBox(trigger_box) => trigger_box.send(marker),
            Self::LslStream(stream) => stream.send(marker, at),
        }
    }
}

pub(super) struct TriggerBox {
    port_name: String,
    port: SerialPort,
    needs_reset: bool,
}

impl TriggerBox {
    fn open(port_name: &str, setup: &MarkerSetup) -> io::Result<Self> {
        let mut port = SerialPort::open(Path::new(port_name.trim()), setup.baud)?;
        port.set_write_timeout(WRITE_TIMEOUT)?;
        Ok(Self {
            port_name: port_name.into(),
            port,
            needs_reset: setup.reset_to_zero,
        })
    }

    fn send(&self, marker: Marker) -> Result<(), MarkerFailure> {
        self.pulse(marker.code())?;
        if self.needs_reset {
            self.pulse(0)?;
        }
        Ok(())
    }

    fn pulse(&self, byte: u8) -> Result<(), MarkerFailure> {
        let written = self.port.write_all(&[byte]);
        written.map_err(|cause| MarkerFailure::SerialPort {
            port: self.port_name.clone(),
            cause: cause.to_string(),
        })?;
        std::thread::sleep(PULSE_LENGTH);
        Ok(())
    }
}

pub(super) struct LslStream {
    outlet: Box<Outlet>,
    clock: Clock,
}

impl LslStream {
    /// The marker is dated back to its event, however long it took to get here.
    fn send(&self, marker: Marker, at: Micros) -> Result<(), MarkerFailure> {
        let lsl_now_s = labstream::clock();
        let delay = self.clock.now() - at;
        let lsl_time_s = lsl_now_s - delay.as_s();
        let pushed = self.outlet.push_text_at(marker.name(), lsl_time_s);
        pushed.map_err(|cause| MarkerFailure::LslStream {
            cause: cause.to_string(),
        })
    }
}
