//! The command line: a second door to the code that the window uses.

mod care;
mod data;
mod export;
mod graph;
mod output;
mod protocol;
mod report;
mod run;
mod solve;
mod study;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};

use crate::actions::computer_check;
use crate::error::Result;
use crate::research::study::Participant;
use crate::store::Store;
use crate::window;
use hanoi_core::text::quoted;

/// Gives, times and scores the Tower of Hanoi test. With no command, opens the examiner's window.
#[derive(Parser)]
#[command(name = "hanoi", version)]
struct Cli {
    /// The database [default: hanoi-lab/hanoi.db in your data folder]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The study, where the database has any
    #[arg(long, global = true, value_name = "NAME")]
    study: Option<String>,
    /// Give sessions in a window, not on the full screen
    #[arg(long)]
    windowed: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Give a session, going straight to the instructions
    Run {
        #[command(flatten)]
        args: Box<run::RunArgs>,
        /// Use a window, not the full screen
        #[arg(long)]
        windowed: bool,
    },
    /// Print a shortest solution
    Solve(solve::SolveArgs),
    /// Report the properties of a puzzle's state graph, and write it to a file
    Graph(graph::GraphArgs),
    /// Score a file of moves, and print one CSV row per trial
    Score {
        /// One row per attempt, with the columns participant, trial, start, goal, from and to
        file: PathBuf,
    },
    /// Write the data as tables for a statistics package
    Export(export::ExportArgs),
    /// Read a roster, or sessions that were recorded elsewhere
    #[command(subcommand)]
    Import(data::ImportCommand),
    /// Bring other databases into this one; they are only read
    Merge(data::MergeArgs),
    /// List, save and load studies; allocate; audit the allocation
    #[command(subcommand)]
    Study(study::StudyCommand),
    /// List sessions, mark or move one, and print the audit trail
    #[command(subcommand)]
    Session(study::SessionCommand),
    /// Store sessions played by simulated participants, marked as such
    Simulate(data::SimulateArgs),
    /// Write the clinical report on a participant's session
    Report(report::ReportArgs),
    /// Write a verified copy of the database
    Backup(care::BackupArgs),
    /// Go back to a backup; the file that it replaces is kept
    Restore {
        /// The backup
        file: PathBuf,
    },
    /// Verify the database, and replay every session's log
    Check,
    /// Remove a participant and all their data, for good
    Erase(care::EraseArgs),
    /// Report how well this computer can time a session
    Doctor,
    /// List, print, check and generate protocols
    #[command(subcommand)]
    Protocol(protocol::ProtocolCommand),
}

pub(crate) fn main() -> ExitCode {
    crate::platform::process::ignore_file_size_signal();
    match execute(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::message(&error);
            window::announce_without_console(&error);
            ExitCode::FAILURE
        }
    }
}

fn execute(cli: Cli) -> Result<()> {
    let database = || cli.db.clone().map_or_else(Store::default_path, Ok);
    let (study, existing) = (cli.study.as_deref(), || Store::open_existing(&database()?));
    match cli.command {
        None => window::open_examiner(&database()?, study, cli.windowed),
        Some(Command::Run { args, windowed }) => {
            run::run(&database()?, study, *args, windowed || cli.windowed)
        }
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Graph(args)) => graph::run(args, database),
        Some(Command::Score { file }) => data::score(&file),
        Some(Command::Export(args)) => export::run(&existing()?, study, args),
        Some(Command::Import(command)) => data::import(&database()?, study, command),
        Some(Command::Merge(_)) if study.is_some() => {
            Err("A merge takes whole databases. Leave --study out."
                .to_owned()
                .into())
        }
        Some(Command::Merge(args)) => data::merge(&database()?, args),
        Some(Command::Study(command)) => study::study(&database()?, study, command),
        Some(Command::Session(command)) => study::session(&existing()?, study, command),
        Some(Command::Simulate(args)) => data::simulate(&database()?, study, args),
        Some(Command::Report(args)) => report::run(&existing()?, study, &args),
        Some(Command::Backup(args)) => care::backup(&existing()?, args),
        Some(Command::Restore { file }) => care::report(&Store::restore(&database()?, &file)?),
        Some(Command::Check) => care::check(&existing()?),
        Some(Command::Erase(args)) => care::erase(&existing()?, study, &args),
        Some(Command::Doctor) => doctor(&database()?),
        Some(Command::Protocol(command)) => protocol::run(command),
    }
}

/// Someone who must be known. Without `--study`, a code that only one study has will do.
fn participant(store: &Store, study: Option<&str>, code: &str) -> Result<Participant> {
    let study = study
        .map(|name| store.study(name))
        .transpose()?
        .map(|study| study.id);
    let (mut found, database, name) =
        (store.namesakes(code)?, store.path().display(), quoted(code));
    if study.is_some() || found.iter().any(|one| one.study.is_none()) {
        found.retain(|one| one.study_id() == study);
    }
    match (found.pop(), found.is_empty()) {
        (Some(only), true) => Ok(only),
        (Some(_), false) => Err(format!(
            "{database}: several studies have a participant {name}. Choose one with --study."
        )
        .into()),
        (None, _) => Err(format!(
            "{database}: there is no participant {name}. Check the code, and the study."
        )
        .into()),
    }
}

/// For clap: one of a named set, in any letter case.
fn one_of<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    all: &'static [T],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(move |typed| {
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&typed))
            .map(|place| all[place].clone())
            .ok_or("it is not known")
    })
}

fn doctor(database: &Path) -> Result<()> {
    let findings = computer_check::findings(
        &window::measure_window(),
        &computer_check::measure_disk(database),
    );
    output::results(|out| {
        findings.iter().try_for_each(|found| {
            writeln!(
                out,
                "{}: {}\n  {}: {}",
                found.subject,
                found.fact,
                found.grade.name(),
                found.meaning
            )
        })?;
        writeln!(out, "{}", computer_check::LIMITS_OF_THE_CHECK)
    })
}
