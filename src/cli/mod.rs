//! The command line: a second door to the code that the window uses.

mod data;
mod graph;
mod output;
mod protocol;
mod report;
mod run;
mod solve;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Result;
use crate::store::Store;
use crate::{checkup, ui};

/// Gives, times and scores the Tower of Hanoi test. With no command, opens the examiner's window.
#[derive(Parser)]
#[command(name = "hanoi", version)]
struct Cli {
    /// The database [default: hanoi-lab/hanoi.db in your data folder]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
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
        args: run::RunArgs,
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
    Export(data::ExportArgs),
    /// Store sessions played by simulated participants, marked as such
    Simulate(data::SimulateArgs),
    /// Write the clinical report on a participant's session
    Report(report::ReportArgs),
    /// Report how well this computer can time a session
    Doctor,
    /// List, print, check and generate protocols
    #[command(subcommand)]
    Protocol(protocol::ProtocolCommand),
}

pub(crate) fn main() -> ExitCode {
    match execute(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::message(&error);
            ui::announce_without_console(&error);
            ExitCode::FAILURE
        }
    }
}

fn execute(cli: Cli) -> Result<()> {
    let database = || cli.db.clone().map_or_else(Store::default_path, Ok);
    match cli.command {
        None => ui::open_examiner(&database()?, cli.windowed),
        Some(Command::Run { args, windowed }) => run::run(&database()?, args, windowed || cli.windowed),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Graph(args)) => graph::run(args, database),
        Some(Command::Score { file }) => data::score(&file),
        Some(Command::Export(args)) => data::export(&Store::open_existing(&database()?)?, &args),
        Some(Command::Simulate(args)) => data::simulate(&database()?, args),
        Some(Command::Report(args)) => report::run(&Store::open_existing(&database()?)?, &args),
        Some(Command::Doctor) => doctor(&database()?),
        Some(Command::Protocol(command)) => protocol::run(command),
    }
}

fn doctor(database: &Path) -> Result<()> {
    let findings = checkup::findings(&ui::measure_window(), &checkup::measure_disk(database));
    output::results(|out| {
        findings.iter().try_for_each(|found| {
            writeln!(out, "{}: {}\n  {}: {}", found.subject, found.fact, found.grade.name(), found.meaning)
        })?;
        writeln!(out, "{}", checkup::UNMEASURED)
    })
}
