//! `hanoi backup`, `restore`, `check` and `erase`.

use std::path::PathBuf;

use clap::Args;

use super::global_args::OtherPassphraseArg;
use super::{GlobalArgs, output};
use crate::actions::backups::{self, BackupReason};
use crate::actions::{self, Access, erasure, participants, unlocking};
use crate::error::Result;

#[derive(Args)]
pub(super) struct BackupArgs {
    /// A new file for the copy [default: one in the backup folder]
    file: Option<PathBuf>,
    /// Keep this and all later backups in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "file")]
    folder: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct EraseArgs {
    /// The participant's code
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    participant: String,
    /// The same code again: this cannot be undone
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    confirm: String,
    /// Delete the backups that hold their data, once a new one has been made
    #[arg(long)]
    delete_backups: bool,
}

#[derive(Args)]
pub(super) struct RestoreArgs {
    /// The backup
    file: PathBuf,
    #[command(flatten)]
    passphrase: OtherPassphraseArg,
}

pub(super) fn back_up(global: &GlobalArgs, args: BackupArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    if let Some(folder) = &args.folder {
        output::message(backups::choose_folder(&database, Some(folder))?);
    }
    let path = match args.file {
        Some(path) => {
            backups::copy_to(&database, &path)?;
            path
        }
        None => {
            output::messages(backups::location(&database).warning);
            backups::back_up(&database, BackupReason::Request)?
        }
    };
    output::result_line(backups::confirmation(&database, &path))
}

/// Does not open the database, which may be damaged or gone.
pub(super) fn restore(global: &GlobalArgs, args: &RestoreArgs) -> Result<()> {
    let path = global.database_path()?;
    let ours = match global.access() {
        // The passphrase may be the backup's, and this file only damaged.
        Err(_) if !unlocking::is_protected(&path) => Access::plain(path),
        access => access?,
    };
    let backup = args.passphrase.unlock(global, &ours, &args.file)?;
    output::result_line(actions::restore::restore(&ours, &backup)?.message)
}

pub(super) fn check(global: &GlobalArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let summary = output::with_progress(|progress| actions::check::check(&database, progress))?;
    output::result_line(summary)
}

pub(super) fn erase(global: &GlobalArgs, args: &EraseArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let participant = participants::by_code(&database, global.study_name(), &args.participant)?;
    let erased = erasure::erase(&database, &participant, &args.confirm)?;
    if !args.delete_backups {
        return output::result_line(erased);
    }
    let deleting = erasure::delete_backups(&database, &erased);
    // The erasure is told even if a backup could not be deleted.
    output::result_line(deleting.as_ref().unwrap_or(&erased))?;
    deleting.map(drop)
}
