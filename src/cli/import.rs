//! `hanoi import`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::choice::one_of;
use super::{GlobalArgs, output};
use crate::actions::import::{ImportRequest, import_moves, import_roster};
use crate::error::Result;
use crate::formats::import::DateOrder;

#[derive(Subcommand)]
pub(super) enum ImportCommand {
    /// Read a roster, whose key column is headed participant, id or code
    Participants {
        #[command(flatten)]
        table: TableArgs,
        /// Let the file's values replace stored ones that differ
        #[arg(long)]
        update: bool,
        /// Make this column a field of the study; it may be given more than once
        #[arg(long, value_name = "HEADING")]
        keep: Vec<String>,
    },
    /// Read sessions from a file of moves
    Moves(TableArgs),
}

#[derive(Args)]
pub(super) struct TableArgs {
    /// CSV, TSV or xlsx
    file: PathBuf,
    /// How to read a date such as 03/04/1960, if the file does not settle it
    #[arg(long, value_name = "ORDER", value_parser = one_of(DateOrder::NAMES, DateOrder::ALL))]
    dates: Option<DateOrder>,
}

impl TableArgs {
    fn into_request(self, study_name: Option<&str>) -> ImportRequest {
        ImportRequest {
            file: self.file,
            study: study_name.map(String::from),
            date_order: self.dates,
            ..ImportRequest::default()
        }
    }
}

pub(super) fn execute(global: &GlobalArgs, command: ImportCommand) -> Result<()> {
    let database = global.open_or_create_database()?;
    let summary = match command {
        ImportCommand::Participants {
            table,
            update,
            keep,
        } => {
            let request = ImportRequest {
                can_overwrite: update,
                kept_headings: keep,
                ..table.into_request(global.study_name())
            };
            output::with_progress(|progress| import_roster(&database, &request, progress))?
        }
        ImportCommand::Moves(table) => {
            let request = table.into_request(global.study_name());
            output::with_progress(|progress| import_moves(&database, &request, progress))?
        }
    };
    output::message(summary);
    Ok(())
}
