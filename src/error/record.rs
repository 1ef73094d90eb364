//! Refusals to add or change a participant, a session or an allocation.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum RecordError {}
