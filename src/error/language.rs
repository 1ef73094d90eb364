//! The participant's texts.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum LanguageError {}
