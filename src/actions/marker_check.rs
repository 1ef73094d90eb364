//! Sending markers outside a session, to see whether a recorder gets them.

use crate::error::Result;
use crate::platform::{Clock, MarkerSetup};

/// Fails if a device is missing, or fails while sending.
pub(crate) fn send_each_once(setup: &MarkerSetup) -> Result<()> {
    let clock = Clock::start();
    setup.open(&clock)?.send_each_once(&clock)
}
