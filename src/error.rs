//! The one error type: a message for a person, which says where, why and what to do.

use std::{fmt, io, path::Path};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Error(String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// A failure to `verb` (read, write…) a file or folder.
    pub(crate) fn file(verb: &str, path: &Path, cause: &io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::NotFound => "Check the name and the folder.",
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                "Close any program that has it open, or choose a place that you may use."
            }
            io::ErrorKind::StorageFull => "Free some space on the disk, and try again.",
            io::ErrorKind::Unsupported => "Choose another format, or export less at a time.",
            io::ErrorKind::IsADirectory => "Name a file, not a folder.",
            _ => "Check the path, and try again.",
        };
        Self(format!(
            "{}: cannot {verb} it: {cause}. {remedy}",
            path.display()
        ))
    }

    /// Many faults as one message, a line each, cut where nobody would read on.
    pub(crate) fn list(faults: impl ExactSizeIterator<Item = String>) -> Self {
        const MOST_SHOWN: usize = 10_000;
        let hidden = faults.len().saturating_sub(MOST_SHOWN);
        let mut lines: Vec<String> = faults.take(MOST_SHOWN).collect();
        if hidden > 0 {
            lines.push(format!("…and {hidden} more."));
        }
        Self(lines.join("\n"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self(message)
    }
}
