//! Reading rosters, moves and reference values.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ImportError {}
