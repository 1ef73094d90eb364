//! This computer's own choices. A merge does not carry them.

use std::net::SocketAddr;

use super::Database;
use crate::error::Result;
use crate::platform::MarkerSetup;

const MARKERS: &str = "markers";
const TABLET_ADDRESS: &str = "tablet address";
const HOME_URL: &str = "home url";

pub(crate) fn marker_setup(database: &Database) -> Result<MarkerSetup> {
    let store = database.store();
    let saved = store.settings().get(MARKERS)?.unwrap_or_default();
    let origin = store.path().to_string_lossy().into();
    Ok(MarkerSetup { origin, ..saved })
}

pub(crate) fn set_marker_setup(database: &Database, setup: &MarkerSetup) -> Result<()> {
    database.store().settings().set(MARKERS, setup)
}

/// Where the window last listened. Printed QR codes work only at that address.
pub(crate) fn tablet_address(database: &Database) -> Result<Option<SocketAddr>> {
    database.store().settings().get(TABLET_ADDRESS)
}

pub(crate) fn set_tablet_address(database: &Database, address: SocketAddr) -> Result<()> {
    database.store().settings().set(TABLET_ADDRESS, &address)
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
    database.store().settings().set(HOME_URL, &url)
}
