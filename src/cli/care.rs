//! Looking after the database: `backup`, `restore`, `check` and `erase`.

use std::path::PathBuf;

use clap::Args;

use super::output;
use crate::error::Result;
use crate::store::{Occasion, Store};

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
}

pub(super) fn backup(store: &Store, args: BackupArgs) -> Result<()> {
    if let Some(folder) = args.folder {
        output::message(store.shelf().choose(Some(&folder))?);
    }
    let path = match args.file {
        Some(file) => store.copy_to(&file).map(|()| file)?,
        None => {
            store
                .shelf()
                .warning()
                .into_iter()
                .for_each(output::message);
            store.back_up(Occasion::Request)?
        }
    };
    report(&format!("Wrote and verified {}.", path.display()))
}

pub(super) fn erase(store: &Store, study: Option<&str>, args: &EraseArgs) -> Result<()> {
    report(&store.erase(
        &super::participant(store, study, &args.participant)?,
        &args.confirm,
    )?)
}

pub(super) fn check(store: &Store) -> Result<()> {
    report(&output::with_progress(|progress| store.check(progress))?)
}

pub(super) fn report(text: &str) -> Result<()> {
    output::results(|out| writeln!(out, "{text}"))
}
