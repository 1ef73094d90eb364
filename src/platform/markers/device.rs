//! The two kinds of device that take markers: a trigger box on a serial port, and a Lab Streaming
//! Layer (LSL) stream.

use std::io;
use std::path::Path;
use std::time::Duration;

use hanoi_core::micros::Micros;
use serial2::SerialPort;

use super::lsl::LslStream;
use super::{Marker, MarkerSetup};
use crate::error::device::{DeviceError, MarkerFailure};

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

    /// `at` is when the marker's event happened. This may block, so call it on the device's thread.
    pub(super) fn send(&mut self, marker: Marker, at: Micros) -> Result<(), MarkerFailure> {
        match self {
            Self::TriggerBox(trigger_box) => trigger_box.send(marker),
            Self::LslStream(stream) => {
                stream.send(marker, at);
                Ok(())
            }
        }
    }
}

pub(super) struct TriggerBox {
    port_name: String,
    port: SerialPort,
    needs_reset: bool,
    last_byte: u8,
}

impl TriggerBox {
    fn open(port_name: &str, setup: &MarkerSetup) -> io::Result<Self> {
        let mut port = SerialPort::open(Path::new(port_name.trim()), setup.baud)?;
        port.set_write_timeout(WRITE_TIMEOUT)?;
        Ok(Self {
            port_name: port_name.into(),
            port,
            needs_reset: setup.reset_to_zero,
            last_byte: 0,
        })
    }

    fn send(&mut self, marker: Marker) -> Result<(), MarkerFailure> {
        // A box that holds its lines would show no change for the same byte again.
        if marker.code() == self.last_byte {
            self.pulse(0)?;
        }
        self.pulse(marker.code())?;
        if self.needs_reset {
            self.pulse(0)?;
        }
        Ok(())
    }

    fn pulse(&mut self, byte: u8) -> Result<(), MarkerFailure> {
        let written = self.port.write_all(&[byte]);
        written.map_err(|cause| MarkerFailure::SerialPort {
            port: self.port_name.clone(),
            cause: cause.to_string(),
        })?;
        self.last_byte = byte;
        std::thread::sleep(PULSE_LENGTH);
        Ok(())
    }
}
