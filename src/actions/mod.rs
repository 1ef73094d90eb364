//! One function for each thing that a user does, with its checks, its transaction and its audit entry.

pub(crate) mod appointment;
pub(crate) mod computer_check;
pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod languages;
pub(crate) mod outcomes;
pub(crate) mod protocols;
pub(crate) mod references;
pub(crate) mod report;
pub(crate) mod simulate;
pub(crate) mod staging;

/// The open database, as the doors hold it.
pub(crate) type Database = crate::store::Store;

impl Database {
    fn store(&self) -> &crate::store::Store {
        self
    }
}
