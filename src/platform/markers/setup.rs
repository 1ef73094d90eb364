//! The user's choice of where markers go.

use hanoi_core::named_enum;
use serde::{Deserialize, Serialize};

const DEFAULT_BAUD: u32 = 115_200;

named_enum! {
    /// A corner of the screen.
    Corner {
        TopLeft = "top-left",
        TopRight = "top-right",
        BottomLeft = "bottom-left",
        BottomRight = "bottom-right",
    }
}

/// By default nothing is sent, and no device or socket is opened. This is stored as JSON, under the
/// names of its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MarkerSetup {
    pub(crate) serial_port: Option<String>,
    pub(crate) baud: u32,
    /// Whether a 0 follows each byte, for trigger boxes that hold their lines until the next byte.
    pub(crate) reset_to_zero: bool,
    /// Whether markers go to a Lab Streaming Layer stream.
    pub(crate) lsl: bool,
    /// Where the patch for a photodiode is drawn.
    pub(crate) patch: Option<Corner>,
    /// Tells this stream from others on the same computer.
    #[serde(skip)]
    pub(crate) origin: String,
}

impl Default for MarkerSetup {
    fn default() -> Self {
        Self {
            serial_port: None,
            baud: DEFAULT_BAUD,
            reset_to_zero: false,
            lsl: false,
            patch: None,
            origin: String::new(),
        }
    }
}

impl MarkerSetup {
    /// The names of this computer's serial ports.
    pub(crate) fn serial_ports() -> Vec<String> {
        let ports = serial2::SerialPort::available_ports().unwrap_or_default();
        ports
            .iter()
            .map(|port| port.to_string_lossy().into())
            .collect()
    }
}
