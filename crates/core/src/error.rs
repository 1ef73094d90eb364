//! A message for a person.

use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub type Result<T, E = Error> = core::result::Result<T, E>;

impl Error {
    pub fn list(faults: impl ExactSizeIterator<Item = String>) -> Self {
        Self(crate::text::bounded_lines(faults))
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<crate::progress::Cancelled> for Error {
    fn from(cause: crate::progress::Cancelled) -> Self {
        Self(cause.to_string())
    }
}
