//! The database file, and what SQLite reports.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum DatabaseError {}
