//! `hanoi session`.

use clap::{Args, Subcommand};

use super::choice::one_of;
use super::{GlobalArgs, output};
use crate::actions::Database;
use crate::actions::amendments::{self, Amendment, Destination};
use crate::actions::export::{list_audit_trail, list_sessions};
use crate::error::Result;
use crate::formats::export::{write_audit_rows, write_session_list};
use crate::research::study::Inclusion;

#[derive(Subcommand)]
pub(super) enum SessionCommand {
    /// Print one CSV row for each session
    List,
    /// Mark a session as pilot or excluded, or include it again
    Mark {
        #[command(flatten)]
        args: AmendmentArgs,
        #[arg(value_name = "STANDING", value_parser = one_of(Inclusion::NAMES, Inclusion::ALL))]
        inclusion: Inclusion,
    },
    /// File a session under another participant or visit
    Move {
        #[command(flatten)]
        args: AmendmentArgs,
        /// Someone of the session's own study, or of the one named by --study
        #[arg(
            long,
            value_name = "ID",
            allow_hyphen_values = true,
            required_unless_present = "visit"
        )]
        participant: Option<String>,
        #[arg(long, value_name = "NAME")]
        visit: Option<String>,
    },
    /// Make a session the one that counts for its visit in the wide table
    Choose(AmendmentArgs),
    /// Print the audit trail
    Audit,
}

#[derive(Args)]
pub(super) struct AmendmentArgs {
    /// Its session_id
    session: String,
    /// Why, for the audit trail
    #[arg(long)]
    reason: String,
}

pub(super) fn execute(global: &GlobalArgs, command: SessionCommand) -> Result<()> {
    let database = global.open_existing_database()?;
    match command {
        SessionCommand::List => {
            let sessions = list_sessions(&database, global.study_name())?;
            output::results(|out| write_session_list(out, &sessions))
        }
        SessionCommand::Mark { args, inclusion } => {
            amend(&database, &args, &Amendment::Mark(inclusion))
        }
        SessionCommand::Move {
            args,
            participant,
            visit,
        } => {
            let destination = Destination {
                study_name: global.study_name(),
                code: participant.as_deref(),
                visit: visit.as_deref(),
            };
            let amendment = amendments::plan_move(&database, &args.session, &destination)?;
            amend(&database, &args, &amendment)
        }
        SessionCommand::Choose(args) => amend(&database, &args, &Amendment::Choose),
        SessionCommand::Audit => {
            let rows = list_audit_trail(&database)?;
            output::results(|out| write_audit_rows(out, &rows))
        }
    }
}

fn amend(database: &Database, args: &AmendmentArgs, amendment: &Amendment) -> Result<()> {
    let amended = amendments::amend(database, &args.session, amendment, &args.reason)?;
    output::message(format!("{}.", amended.description));
    Ok(())
}
