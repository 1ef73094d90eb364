//! A study's design, and what users type into its fields.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum StudyError {}
