//! The computer's own senses: its clocks, the times of input, its source of chance, markers and sound.

mod clock;
mod listener;
mod markers;
mod sound;
mod stamps;

pub(crate) use clock::{Clock, wall_time};
pub(crate) use listener::Desktop;
pub(crate) use markers::{Corner, LSL_STREAM, Marker, MarkerSetup, Markers};
pub(crate) use sound::{Playback, is_wav};
pub(crate) use stamps::{Control, Stamp, Stamps};

/// A seed that nobody chose.
pub(crate) fn fresh_seed() -> u32 {
    uuid::Uuid::new_v4().as_fields().0
}

/// Who is signed in to this computer, for the audit trail.
pub(crate) fn account_name() -> String {
    ["USER", "USERNAME", "LOGNAME"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok())
        .unwrap_or_default()
}

/// Tells computers apart on Linux and Windows. It is empty on macOS, whose name changes with the network.
pub(crate) fn computer_id() -> String {
    let id = std::fs::read_to_string("/etc/machine-id")
        .ok()
        .or_else(|| std::env::var("COMPUTERNAME").ok());
    id.unwrap_or_default().trim().into()
}
