//! Files and folders that cannot be used.

use std::io;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum FileError {
    /// The system refused. `verb` is what was tried, such as "read" or "write".
    #[error("{path}: cannot {verb} it: {cause}. {}", remedy(*kind))]
    Io {
        verb: &'static str,
        path: PathBuf,
        kind: io::ErrorKind,
        cause: String,
    },
    #[error("{path}: this is a file, where a folder is needed. Choose another name.")]
    NotAFolder { path: PathBuf },
    #[error("{path}: this exists already, and was left as it is. Choose another name.")]
    AlreadyExists { path: PathBuf },
}

fn remedy(kind: io::ErrorKind) -> &'static str {
    match kind {
        io::ErrorKind::NotFound => "Check the name and the folder.",
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "Close any program that has it open, or choose a place that you may use."
        }
        io::ErrorKind::StorageFull => "Free some space on the disk, and try again.",
        io::ErrorKind::Unsupported => "Choose another format, or export less at a time.",
        io::ErrorKind::IsADirectory => "Name a file, not a folder.",
        _ => "Check the path, and try again.",
    }
}
