//! The display, and the devices that receive markers.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum DeviceError {
    #[cfg(target_os = "linux")]
    #[error("There is no display to open a window on. {remedy}")]
    NoDisplay { remedy: &'static str },
    #[cfg(target_os = "linux")]
    #[error(
        "The window needs {}. On Debian or Ubuntu: sudo apt-get install {}",
        files.join(", "),
        debian_packages.join(" ")
    )]
    MissingLibraries {
        files: Vec<&'static str>,
        debian_packages: Vec<&'static str>,
    },
    #[error(
        "{port}: the trigger box cannot be opened: {cause}. Plug it in and check its port, or \
         turn serial markers off under Settings."
    )]
    CannotOpenSerialPort { port: String, cause: String },
    #[error(
        "The Lab Streaming Layer stream cannot be opened: {cause}. Check the network, or turn it \
         off under Settings."
    )]
    CannotOpenLslStream { cause: String },
    #[error(
        "{path}: these settings for the Lab Streaming Layer cannot be used: {cause}. Correct the \
         file, or turn the stream off under Settings."
    )]
    InvalidLslSettings { path: PathBuf, cause: String },
    #[error("Not all were sent: {failure}. Check the device.")]
    MarkersNotSent { failure: MarkerFailure },
}

/// An output failed after it was opened. A session goes on, and stores these words in its log.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum MarkerFailure {
    #[error("the serial port {port} failed: {cause}")]
    SerialPort { port: String, cause: String },
}
