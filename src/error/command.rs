//! Flags and output of the command line.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum CommandError {}
