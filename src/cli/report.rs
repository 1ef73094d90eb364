//! `hanoi report`.

use std::path::PathBuf;

use clap::Args;

use super::choice::PaperArg;
use super::{GlobalArgs, output};
use crate::actions::{import, participants, report};
use crate::error::Result;

#[derive(Args)]
pub(super) struct ReportArgs {
    /// The participant's code
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    participant: String,
    /// The PDF to write
    #[arg(long, value_name = "FILE.pdf", required_unless_present = "summary")]
    out: Option<PathBuf>,
    /// Print the paragraph for a patient's chart
    #[arg(long)]
    summary: bool,
    /// Report on the latest session of this visit [default: the latest session of all]
    #[arg(long, value_name = "NAME")]
    visit: Option<String>,
    #[command(flatten)]
    paper: PaperArg,
    /// A file of reference values, used besides those loaded under Settings
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
}

pub(super) fn execute(global: &GlobalArgs, args: &ReportArgs) -> Result<()> {
    let database = global.open_existing_database()?;
    let code = &args.participant;
    let participant = participants::by_code(&database, global.study_name(), code)?;
    let session = report::choose_session(&database, participant.id, code, args.visit.as_deref())?;
    let read = import::read_reference_files(&args.reference)?;
    output::messages(read.remarks());
    let references = read.references;
    let session_report =
        output::with_progress(|progress| report::load(&database, &session, references, progress))?;
    if let Some(path) = &args.out {
        output::message(report::save_pdf(
            &database,
            &session_report,
            path,
            args.paper.paper,
        )?);
    }
    if args.summary {
        output::result_line(report::take_summary(&database, &session_report)?)?;
    }
    Ok(())
}
