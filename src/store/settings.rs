//! This computer's own choices, each stored as JSON under a name. A merge does not carry them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Store;
use super::cells::{from_json, parsed};
use crate::error::{DatabaseError, Result};

const SELECT: &str = "SELECT value FROM settings WHERE name = ?1";

pub(crate) struct Settings<'a> {
    pub(super) store: &'a Store,
}

impl Settings<'_> {
    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let mut values = self
            .store
            .rows(SELECT, [name], |row| parsed(row, 0, from_json))?;
        Ok(values.pop().flatten())
    }

    pub(crate) fn json(&self, name: &str) -> Result<Option<String>> {
        self.store.value(SELECT, [name])
    }

    pub(crate) fn set(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let json =
            serde_json::to_string(value).map_err(|cause| DatabaseError::UnstorableSetting {
                cause: cause.to_string(),
            })?;
        let statement = "INSERT OR REPLACE INTO settings (name, value) VALUES (?1, ?2)";
        self.store.execute(statement, [name, &json])
    }
}
