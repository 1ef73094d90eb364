//! Simulating participants.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SimulationError {}
