//! The command line. Each command reads its flags, calls an action and prints the result.
//!
//! clap makes the flags from the names of fields, and the help from their `///` comments. So
//! changing either changes what users type and read.

mod choice;
mod doctor;
mod export;
mod global_args;
mod graph;
mod import;
mod invite;
mod maintenance;
mod mapping_args;
mod merge;
mod norms;
mod output;
mod passphrases;
mod problem_args;
mod protection;
mod protocol;
mod report;
mod run;
mod score;
mod serve;
mod session;
mod simulate;
mod solve;
mod study;
mod study_report;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::actions::computer_check::WindowMeasurements;
use crate::actions::pages::StartServer;
use crate::actions::session_start::SessionRequest;
use crate::actions::{Access, Database};
use crate::error::{Error, Result, panic};
use crate::platform::MarkerSetup;
use global_args::GlobalArgs;

/// What the commands need of the window. It is handed in, so that neither door uses the other.
pub(crate) struct WindowEntryPoints {
    pub(crate) open_examiner:
        fn(Access, study_name: Option<&str>, is_windowed: bool, StartServer) -> Result<()>,
    pub(crate) give_session: fn(Database, &SessionRequest, &MarkerSetup) -> Result<()>,
    pub(crate) measure: fn() -> Result<WindowMeasurements>,
    pub(crate) announce_without_console: fn(&Error),
}

/// Gives, times and scores the Tower of Hanoi test. With no command, opens the examiner's window.
#[derive(Parser)]
#[command(name = "hanoi", version)]
struct Cli {
    #[command(flatten)]
    global: GlobalArgs,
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
    /// Serve the participant's page to tablets and phones, without a window
    Serve(serve::ServeArgs),
    /// Print a participant's personal link to the page, or withdraw it
    Invite(Box<invite::InviteArgs>),
    /// Print a shortest solution
    Solve(solve::SolveArgs),
    /// Report the properties of a puzzle's state graph, and write it to a file
    Graph(graph::GraphArgs),
    /// Score a file of moves, and print one CSV row per trial
    Score(Box<score::ScoreArgs>),
    /// Write the data as tables for a statistics package
    Export(export::ExportArgs),
    /// Read a roster, sessions that were recorded elsewhere, or reference values
    #[command(subcommand)]
    Import(Box<import::ImportCommand>),
    /// Bring other databases into this one; they are only read
    Merge(merge::MergeArgs),
    /// List, save and load studies; allocate; withdraw; write a study's report
    #[command(subcommand)]
    Study(study::StudyCommand),
    /// List sessions, mark or move one, and print the audit trail
    #[command(subcommand)]
    Session(session::SessionCommand),
    /// Store sessions played by simulated participants, marked as such
    Simulate(simulate::SimulateArgs),
    /// Write the clinical report on a participant's session
    Report(report::ReportArgs),
    /// Build local norms from a group of controls
    Norms(norms::NormsArgs),
    /// Write a verified copy of the database
    Backup(maintenance::BackupArgs),
    /// Go back to a backup; the file that it replaces is kept
    Restore(maintenance::RestoreArgs),
    /// Protect the database and its backups with a passphrase, and print the recovery key
    Encrypt,
    /// List, add and remove those who can unlock a protected database
    #[command(subcommand)]
    Examiner(protection::ExaminerCommand),
    /// Verify the database and its audit trail, and replay every session's log
    Check,
    /// Remove a participant and all their data, for good
    Erase(maintenance::EraseArgs),
    /// Report how well this computer can time a session
    Doctor,
    /// List, print, check and generate protocols
    #[command(subcommand)]
    Protocol(protocol::ProtocolCommand),
}

/// Carries out the command that this process was started with.
pub(crate) fn main(window: &WindowEntryPoints, start_server: StartServer) -> ExitCode {
    execute_and_report(Cli::parse(), window, start_server)
}

/// A panic is reported like any other error.
fn execute_and_report(cli: Cli, window: &WindowEntryPoints, start_server: StartServer) -> ExitCode {
    let error = match panic::catch(|| execute(cli, window, start_server)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => error,
        Err(panic) => panic.into(),
    };
    output::message(&error);
    output::messages(error.remedies());
    (window.announce_without_console)(&error);
    ExitCode::FAILURE
}

fn execute(cli: Cli, window: &WindowEntryPoints, start_server: StartServer) -> Result<()> {
    let global = &cli.global;
    let Some(command) = cli.command else {
        // Without a file, it is the window that asks for the passphrase.
        let access = match global.passphrase_file {
            Some(_) => global.access()?,
            None => Access::plain(global.database_path()?),
        };
        return (window.open_examiner)(access, global.study_name(), cli.windowed, start_server);
    };
    match command {
        Command::Run { args, windowed } => {
            run::execute(global, *args, windowed || cli.windowed, window)
        }
        Command::Serve(args) => serve::execute(global, &args, start_server),
        Command::Invite(args) => invite::execute(global, &args),
        Command::Solve(args) => solve::execute(args),
        Command::Graph(args) => graph::execute(global, args),
        Command::Score(args) => score::execute(&args),
        Command::Export(args) => export::execute(global, args),
        Command::Import(command) => import::execute(global, &command),
        Command::Merge(args) => merge::execute(global, args),
        Command::Study(command) => study::execute(global, command),
        Command::Session(command) => session::execute(global, command),
        Command::Simulate(args) => simulate::execute(global, args),
        Command::Report(args) => report::execute(global, &args),
        Command::Norms(args) => norms::execute(global, args),
        Command::Backup(args) => maintenance::back_up(global, args),
        Command::Restore(args) => maintenance::restore(global, &args),
        Command::Encrypt => protection::encrypt(global),
        Command::Examiner(command) => protection::examiner(global, &command),
        Command::Check => maintenance::check(global),
        Command::Erase(args) => maintenance::erase(global, &args),
        Command::Doctor => doctor::execute(global, window),
        Command::Protocol(command) => protocol::execute(global, command),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_flag_that_another_refers_to_exists() {
        Cli::command().debug_assert();
    }

    #[test]
    fn a_panic_is_announced_and_fails_the_command() {
        thread_local! {
            static ANNOUNCED: RefCell<Option<Error>> = const { RefCell::new(None) };
        }
        let window = WindowEntryPoints {
            open_examiner: |_, _, _, _| panic!("on purpose"),
            give_session: |_, _, _| unreachable!(),
            measure: || unreachable!(),
            announce_without_console: |error| ANNOUNCED.set(Some(error.clone())),
        };
        let cli = Cli::parse_from(["hanoi", "--db", "unused.db"]);
        assert_eq!(
            execute_and_report(cli, &window, |_, _| unreachable!()),
            ExitCode::FAILURE
        );
        assert!(matches!(ANNOUNCED.take(), Some(Error::Panic(_))));
    }
}
