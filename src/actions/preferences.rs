//! This computer's own choices. A merge does not carry them.

use std::net::SocketAddr;

use hanoi_core::text::quoted;
use serde::Serialize;

use super::{Database, audit};
use crate::error::Result;
use crate::platform::MarkerSetup;

const MARKERS: &str = "markers";
const TABLET_ADDRESS: &str = "tablet address";
const HOME_URL: &str = "home url";
const IDLE_MINUTES: &str = "minutes until the window locks";

const USUAL_IDLE_MINUTES: u32 = 10;

pub(crate) fn marker_setup(database: &Database) -> Result<MarkerSetup> {
    let store = database.store();
    let saved = store.settings().get(MARKERS)?.unwrap_or_default();
    let origin = store.path().to_string_lossy().into();
    Ok(MarkerSetup { origin, ..saved })
}

pub(crate) fn set_marker_setup(database: &Database, setup: &MarkerSetup) -> Result<()> {
    set(database, MARKERS, setup)
}

/// Where the window last listened. Printed QR codes work only at that address.
pub(crate) fn tablet_address(database: &Database) -> Result<Option<SocketAddr>> {
    database.store().settings().get(TABLET_ADDRESS)
}

pub(crate) fn set_tablet_address(database: &Database, address: SocketAddr) -> Result<()> {
    set(database, TABLET_ADDRESS, &address)
}

/// What the last links for home began with.
pub(crate) fn home_url(database: &Database) -> Result<String> {
    Ok(database
        .store()
        .settings()
        .get(HOME_URL)?
        .unwrap_or_default())
}

pub(crate) fn set_home_url(database: &Database, url: &str) -> Result<()> {
    set(database, HOME_URL, &url)
}

/// How long a protected database's window may be left alone.
pub(crate) fn idle_minutes(database: &Database) -> u32 {
    let stored = database.store().settings().get(IDLE_MINUTES);
    // A window whose database cannot be read must still lock.
    stored.ok().flatten().unwrap_or(USUAL_IDLE_MINUTES).max(1)
}

pub(crate) fn set_idle_minutes(database: &Database, minutes: u32) -> Result<()> {
    set(database, IDLE_MINUTES, &minutes)
}

pub(super) fn set(database: &Database, name: &str, value: &impl Serialize) -> Result<()> {
    let settings = database.store().settings();
    let description = format!("Changed the setting {}", quoted(name));
    audit::change_setting(
        database,
        description,
        || settings.json(name),
        || settings.set(name, value),
    )
}
