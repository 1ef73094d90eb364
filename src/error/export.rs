//! Exporting tables and graph files.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ExportError {}
