//! Where in an imported file something was found.

use std::fmt;
use std::sync::Arc;

use hanoi_core::text::quoted;

/// The file, or the sheet of a workbook, that holds a table.
#[derive(Debug, PartialEq)]
pub(crate) struct Origin {
    pub(crate) file: String,
    pub(crate) sheet: Option<String>,
}

/// A line of a text file or a row of a sheet, shown as `file:line`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    /// Shared, because a large file can have very many faults.
    pub(crate) origin: Arc<Origin>,
    /// From 1.
    pub(crate) line: u64,
}

impl Place {
    pub(crate) fn new(origin: &Arc<Origin>, line: u64) -> Self {
        Self {
            origin: Arc::clone(origin),
            line,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.origin.file, self.line)
    }
}

/// A column, shown as `6 (to)`, or as `to` where its number is not known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) name: String,
    /// From 1.
    pub(crate) number: Option<usize>,
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "{number} ({})", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// The start of a cell's text, in quotes. A whole cell can be too large to keep in each fault.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Excerpt(String);

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        Self(quoted(text))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
