//! `hanoi study`.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::study_report::{self, PlanningArgs, ReportArgs};
use super::{GlobalArgs, output};
use crate::actions::allocation::IfDoubtful;
use crate::actions::export::{self, BlindedGroups};
use crate::actions::{allocation, participants, studies, withdrawals};
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum StudyCommand {
    /// Print the names of the studies
    List,
    /// Print a study as a file that another computer can load
    Show,
    /// Set a study up from a file, or change the one of that name
    Load { file: PathBuf },
    /// Give a participant their group, at random
    Allocate {
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        participant: String,
        /// Each site has its own sequence
        #[arg(long, value_name = "NAME", default_value = "")]
        site: String,
        /// Allocate even if the participant's home site is another
        #[arg(long)]
        allocate_here: bool,
    },
    /// Print every assignment, each drawn again from its seed
    Allocations {
        /// Show the groups of a blinded study; the audit trail notes it
        #[arg(long)]
        include_groups: bool,
    },
    /// Record that a participant has left the study; their sessions stay
    Withdraw {
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        participant: String,
        /// The study's report prints it, so name nobody
        #[arg(long, value_name = "TEXT", required_unless_present = "undo")]
        reason: Option<String>,
        /// The day on which they withdrew, such as 2026-03-27 [default: today]
        #[arg(long, value_name = "DATE")]
        date: Option<String>,
        /// Take the withdrawal back
        #[arg(long, conflicts_with_all = ["reason", "date"])]
        undo: bool,
    },
    /// Write the study's report: one PDF, its figures as SVG and its tables as CSV
    Report(ReportArgs),
    /// Print how many people each of two arms needs, from typed figures
    #[command(mut_arg("sd", |sd| sd.required(true)))]
    Size(PlanningArgs),
}

pub(super) fn execute(global: &GlobalArgs, command: StudyCommand) -> Result<()> {
    match command {
        StudyCommand::List => list(global),
        StudyCommand::Show => show(global),
        StudyCommand::Load { file } => load(global, &file),
        StudyCommand::Allocate {
            participant,
            site,
            allocate_here,
        } => allocate(
            global,
            &participant,
            &site,
            IfDoubtful::allocate_here_if(allocate_here),
        ),
        StudyCommand::Allocations { include_groups } => {
            list_allocations(global, BlindedGroups::shown_if(include_groups))
        }
        StudyCommand::Withdraw {
            participant,
            reason,
            date,
            ..
        } => withdraw(global, &participant, reason, &date.unwrap_or_default()),
        StudyCommand::Report(args) => study_report::write(global, &args),
        StudyCommand::Size(args) => study_report::print_sample_size(&args),
    }
}

/// Without a reason, it takes the withdrawal back.
fn withdraw(global: &GlobalArgs, code: &str, reason: Option<String>, day: &str) -> Result<()> {
    let database = global.open_existing_database()?;
    let study = studies::named_or_only(&database, global.study_name())?;
    let participant = participants::by_code(&database, Some(&study.design.name), code)?;
    output::message(match reason {
        Some(reason) => withdrawals::withdraw(&database, &participant, day, &reason)?,
        None => withdrawals::take_back(&database, &participant)?,
    });
    Ok(())
}

fn list(global: &GlobalArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let studies = studies::all(&database)?;
    output::result_lines(studies.iter().map(|study| &study.design.name))
}

fn show(global: &GlobalArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let study = studies::named_or_only(&database, global.study_name())?;
    let text = study.design.to_text()?;
    output::results(|out| write!(out, "{text}"))
}

fn load(global: &GlobalArgs, path: &Path) -> Result<()> {
    // The file is checked first, so that a faulty one leaves no empty database behind.
    studies::check_file(path)?;
    let database = global.open_or_create_database()?;
    output::message(studies::load_file(&database, path, global.study_name())?);
    Ok(())
}

fn allocate(global: &GlobalArgs, code: &str, site: &str, if_doubtful: IfDoubtful) -> Result<()> {
    let database = global.open_existing_database()?;
    let study = studies::named_or_only(&database, global.study_name())?;
    let participant = participants::by_code(&database, Some(&study.design.name), code)?;
    let allocated =
        allocation::allocate_on_request(&database, study.id, &participant, site, if_doubtful)?;
    match allocated.group {
        Some(group) => output::result_line(group)?,
        None => output::message("Allocated. The study is blinded, so the group is not shown."),
    }
    Ok(())
}

/// The list is printed even if the audit fails, because it shows which assignments differ.
fn list_allocations(global: &GlobalArgs, groups: BlindedGroups) -> Result<()> {
    let database = global.open_existing_database()?;
    let study = studies::named_or_only(&database, global.study_name())?;
    let audit = export::list_allocations(&database, &study, groups)?;
    output::results(|out| audit.write(out))?;
    output::message(audit.verdict()?);
    Ok(())
}
