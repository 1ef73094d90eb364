//! `hanoi study` and `hanoi session`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::{one_of, output, participant};
use crate::error::Result;
use crate::formats::export::{AllocationAudit, write_audit_trail, write_session_list};
use crate::formats::toml_files::load_study;
use crate::research::study::{Inclusion, Study};
use crate::store::{Amendment, Store};
use hanoi_core::text::quoted;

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
    },
    /// Print every assignment, each drawn again from its seed
    Allocations {
        /// Show the groups of a blinded study; the audit trail notes it
        #[arg(long)]
        include_groups: bool,
    },
}

/// The one that is named, or else the only one.
fn chosen(store: &Store, name: Option<&str>) -> Result<Study> {
    match (name, <[Study; 1]>::try_from(store.studies()?)) {
        (Some(name), _) => store.study(name),
        (None, Ok([only])) => Ok(only),
        (None, Err(_)) => Err("Name a study with --study. `hanoi study list` shows them."
            .to_owned()
            .into()),
    }
}

pub(super) fn study(database: &Path, name: Option<&str>, command: StudyCommand) -> Result<()> {
    let store = if matches!(command, StudyCommand::Load { .. }) {
        Store::open(database)
    } else {
        Store::open_existing(database)
    }?;
    match command {
        StudyCommand::List => {
            let studies = store.studies()?;
            output::results(|out| {
                studies
                    .iter()
                    .try_for_each(|study| writeln!(out, "{}", study.design.name))
            })
        }
        StudyCommand::Show => chosen(&store, name)?
            .design
            .to_text()
            .and_then(|text| output::results(|out| write!(out, "{text}"))),
        StudyCommand::Load { file } => {
            let design = load_study(&file)?;
            let known = name.map_or_else(
                || store.find_study(&design.name),
                |name| store.study(name).map(Some),
            )?;
            let verb = known.as_ref().map_or("Set up", |known| {
                if known.design.is_blinded && !design.is_blinded {
                    "Unblinded"
                } else {
                    "Changed"
                }
            });
            store
                .save_study(known.map(|study| study.id), &design)
                .map(|_| output::message(format!("{verb} the study {}.", quoted(&design.name))))
        }
        StudyCommand::Allocate {
            participant: code,
            site,
        } => {
            let study = chosen(&store, name)?;
            let participant = participant(&store, Some(&study.design.name), &code)?;
            store.allocate_group(&study, &participant, &site)?;
            match store.participant_by_id(participant.id)?.group {
                Some(group) => output::results(|out| writeln!(out, "{group}")),
                None => {
                    output::message("Allocated. The study is blinded, so the group is not shown.");
                    Ok(())
                }
            }
        }
        StudyCommand::Allocations { include_groups } => {
            let audit = AllocationAudit::new(&store, &chosen(&store, name)?, include_groups)?;
            output::results(|out| audit.write(out))
                .and(audit.verdict())
                .map(output::message)
        }
    }
}

#[derive(Args)]
pub(super) struct Target {
    /// Its session_id
    session: String,
    /// Why, for the audit trail
    #[arg(long)]
    reason: String,
}

#[derive(Subcommand)]
pub(super) enum SessionCommand {
    /// Print one CSV row for each session
    List,
    /// Mark a session as pilot or excluded, or include it again
    Mark {
        #[command(flatten)]
        target: Target,
        #[arg(value_parser = one_of(Inclusion::NAMES, Inclusion::ALL))]
        standing: Inclusion,
    },
    /// File a session under another participant or visit
    Move {
        #[command(flatten)]
        target: Target,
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
    Choose(Target),
    /// Print the audit trail
    Audit,
}

pub(super) fn session(store: &Store, study: Option<&str>, command: SessionCommand) -> Result<()> {
    let (target, amendment) = match command {
        SessionCommand::List => {
            let (study, mut sessions) =
                (study.map(|name| store.study(name)).transpose()?, Vec::new());
            store.for_each_participant(study.map(|study| study.id), |one| {
                store.sessions_of(one.id).map(|own| sessions.extend(own))
            })?;
            return output::results(|out| write_session_list(out, &sessions));
        }
        SessionCommand::Audit => {
            return store
                .audit_trail()
                .and_then(|trail| output::results(|out| write_audit_trail(out, &trail)));
        }
        SessionCommand::Mark { target, standing } => (target, Amendment::Mark(standing)),
        SessionCommand::Choose(target) => (target, Amendment::Choose),
        SessionCommand::Move {
            target,
            participant: code,
            visit,
        } => {
            let info = store.required_session(&target.session)?;
            let study = study.or(info
                .participant
                .study
                .as_ref()
                .map(|study| study.name.as_str()));
            let to = code.map_or_else(
                || Ok(info.participant.clone()),
                |code| participant(store, study, &code),
            )?;
            (
                target,
                Amendment::Move {
                    to: Box::new(to),
                    visit: visit.unwrap_or(info.visit),
                },
            )
        }
    };
    let amended = store.amend(&target.session, &amendment, &target.reason)?;
    store
        .audit_of(amended.id)?
        .last()
        .into_iter()
        .for_each(|entry| output::message(format!("{}.", entry.change)));
    Ok(())
}
