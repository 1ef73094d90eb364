//! This computer's own choices. A merge does not carry them.

use super::Database;
use crate::error::Result;
use crate::platform::MarkerSetup;

const MARKERS: &str = "markers";

pub(crate) fn marker_setup(database: &Database) -> Result<MarkerSetup> {
    Ok(database
        .store()
        .settings()
        .get(MARKERS)?
        .unwrap_or_default())
}

pub(crate) fn set_marker_setup(database: &Database, setup: &MarkerSetup) -> Result<()> {
    database.store().settings().set(MARKERS, setup)
}
