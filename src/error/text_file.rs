//! Text, protocol and study files that cannot be read.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum TextFileError {}
