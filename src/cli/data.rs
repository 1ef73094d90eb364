//! `hanoi score`, `import`, `merge` and `simulate`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::{one_of, output};
use crate::actions::import::ImportRequest;
use crate::error::{Error, Result};
use crate::formats::export;
use crate::formats::import::{DateOrder, ScoredFile, score_file};
use crate::formats::toml_files::load_protocol;
use crate::platform::{fresh_seed, wall_time};
use crate::research::simulation::{MAX_PARTICIPANTS, Simulation};
use crate::store::{Differences, MergeRules, SameCode, Store};

pub(super) fn score(file: &Path) -> Result<()> {
    let ScoredFile { trials, warnings } = score_file(file)?;
    if !warnings.is_empty() {
        output::message(Error::list(warnings.into_iter()));
    }
    output::results(|out| export::write_recorded_scores(out, &trials))
}

#[derive(Args)]
pub(super) struct TableArgs {
    /// CSV, TSV or xlsx
    file: PathBuf,
    /// How to read a date such as 03/04/1960, if the file does not settle it
    #[arg(long, value_name = "ORDER", value_parser = one_of(DateOrder::NAMES, DateOrder::ALL))]
    dates: Option<DateOrder>,
}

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

pub(super) fn import(database: &Path, study: Option<&str>, command: ImportCommand) -> Result<()> {
    let intake = |TableArgs { file, dates }| ImportRequest {
        file,
        date_order: dates,
        study: study.map(String::from),
        ..ImportRequest::default()
    };
    let store = Store::open(database)?;
    let imported = output::with_progress(|progress| match command {
        ImportCommand::Participants {
            table,
            update,
            keep,
        } => ImportRequest {
            can_overwrite: update,
            kept_headings: keep,
            ..intake(table)
        }
        .import_roster(&store, progress),
        ImportCommand::Moves(table) => intake(table).import_moves(&store, progress),
    });
    imported.map(output::message)
}

#[derive(Args)]
pub(super) struct MergeArgs {
    /// The databases to bring in
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A code that was given out in both databases is the same person
    #[arg(long)]
    same_people: bool,
    /// Such a code is another person, and gets this in front
    #[arg(long, value_name = "TEXT", conflicts_with = "same_people")]
    prefix: Option<String>,
    /// Where details differ, keep this database's or take the other's
    #[arg(long, value_parser = one_of(Differences::NAMES, Differences::ALL))]
    differences: Option<Differences>,
}

pub(super) fn merge(
    database: &Path,
    MergeArgs {
        files,
        same_people,
        prefix,
        differences,
    }: MergeArgs,
) -> Result<()> {
    let same_code = prefix.map_or(
        if same_people {
            SameCode::SamePerson
        } else {
            SameCode::Ask
        },
        SameCode::Prefix,
    );
    let store = Store::open(database)?;
    output::with_progress(|progress| {
        store.merge(
            &files,
            &MergeRules {
                same_code,
                differences,
            },
            progress,
        )
    })
    .map(output::message)
}

#[derive(Args)]
pub(super) struct SimulateArgs {
    /// How many participants to make up
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PARTICIPANTS)))]
    participants: u32,
    /// A built-in protocol, or a protocol file [default: the study's, or standard]
    #[arg(long, value_name = "NAME|FILE")]
    protocol: Option<PathBuf>,
    /// The visits of each participant, such as pre,post [default: the study's, or visit1]
    #[arg(long, value_delimiter = ',')]
    visits: Vec<String>,
    /// Groups to deal the participants into, such as a,b [default: the study's]
    #[arg(long, value_delimiter = ',')]
    groups: Vec<String>,
    /// The same seed gives the same moves and times
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub(super) fn simulate(database: &Path, study: Option<&str>, args: SimulateArgs) -> Result<()> {
    let SimulateArgs {
        participants,
        protocol,
        visits,
        groups,
        seed,
    } = args;
    let (seed, protocol) = (
        seed.unwrap_or_else(|| fresh_seed().into()),
        protocol.as_deref().map(load_protocol).transpose()?,
    );
    let simulation = Simulation {
        participants,
        study: study.map(String::from),
        protocol,
        visits,
        groups,
        seed,
        last_visit_at: wall_time(),
    };
    let store = Store::open(database)?;
    let stored = output::with_progress(|progress| simulation.run(&store, progress))?;
    output::message(format!(
        "{stored} They are in {}; export them with --include-simulated.",
        database.display()
    ));
    Ok(())
}
