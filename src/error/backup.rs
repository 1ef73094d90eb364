//! Backups, restoring and erasing.

use std::path::PathBuf;

use hanoi_core::text::quoted;

use super::Error;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum BackupError {
    #[error("{path}: this is a folder. Name a file in it, or use --folder.")]
    CopyIsFolder { path: PathBuf },
    #[error("{path}: the database needs this name itself. Choose another.")]
    NameReserved { path: PathBuf },
    #[error("The database must be upgraded, and is backed up first. That failed: {cause}")]
    BeforeUpgrade { cause: Box<Error> },
    #[error("The session is saved, but its backup failed. {cause}")]
    AfterSession { cause: Box<Error> },
    #[error("{path}: this is the database itself. Name a backup of it.")]
    RestoreFromItself { path: PathBuf },
    #[error("A session is being given with this database. Wait for its end.")]
    RestoreDuringSession,
    #[error(
        "Nothing was restored, because tablets or phones are being served from this database. \
         Stop listening under Tablets, or stop hanoi serve, and try again."
    )]
    RestoreWhileServing,
    #[error(
        "Nothing was erased. To confirm, give the code {} exactly.",
        quoted(code)
    )]
    ErasureNotConfirmed { code: String },
    #[error("{cause}\nThe erasure is noted, and will be done when the database is next opened.")]
    ErasurePostponed { cause: Box<Error> },
}
