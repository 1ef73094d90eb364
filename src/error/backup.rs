//! Backups, restoring and erasing.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum BackupError {}
