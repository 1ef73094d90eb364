//! This computer's own choices. A merge does not carry them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Store;
use super::participants::parsed;
use crate::error::Result;

/// A choice that is stored as JSON, and so is a storage format.
pub(crate) trait Preference: Default + Serialize + DeserializeOwned {
    const NAME: &'static str;
}

impl Preference for crate::platform::MarkerSetup {
    const NAME: &'static str = "markers";
}

impl Store {
    pub(crate) fn preference<P: Preference>(&self) -> Result<P> {
        let query = "SELECT value FROM settings WHERE name = ?1";
        Ok(self
            .rows(query, [P::NAME], |row| {
                parsed(row, 0, |json| serde_json::from_str(json).ok())
            })?
            .pop()
            .flatten()
            .unwrap_or_default())
    }

    pub(crate) fn set_preference<P: Preference>(&self, preference: &P) -> Result<()> {
        let json = serde_json::to_string(preference)
            .map_err(|cause| format!("That cannot be stored: {cause}. Choose a plainer name."))?;
        self.change(
            "INSERT OR REPLACE INTO settings (name, value) VALUES (?1, ?2)",
            [P::NAME, &json],
        )
    }
}
