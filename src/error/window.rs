//! Opening the window.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum WindowError {}
