//! This computer's own choices. A merge does not carry them.

use super::Database;
use crate::error::Result;
use crate::platform::MarkerSetup;

const MARKERS: &str = "markers";

pub(crate) fn marker_setup(database: &Database) -> Result<MarkerSetup> {
    let store = database.store();
    let saved = store.settings().get(MARKERS)?.unwrap_or_default();
    let origin = store.path().to_string_lossy().into();
    Ok(MarkerSetup { origin, ..saved })
}

pub(crate) fn set_marker_setup(database: &Database, setup: &MarkerSetup) -> Result<()> {
    database.store().settings().set(MARKERS, setup)
}
