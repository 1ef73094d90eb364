//! Pooling databases.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum MergeError {}
