//! `hanoi merge`.

use std::path::PathBuf;

use clap::Args;

use super::choice::one_of;
use super::global_args::OtherPassphraseArg;
use super::{GlobalArgs, output};
use crate::actions::database;
use crate::actions::merge::{Differences, MergeRules, SameCode, check_before_creating, merge};
use crate::error::{CommandError, Result};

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
    #[command(flatten)]
    passphrase: OtherPassphraseArg,
}

impl MergeArgs {
    fn rules(&self) -> MergeRules {
        let same_code = match &self.prefix {
            Some(prefix) => SameCode::Prefix(prefix.clone()),
            None if self.same_people => SameCode::SamePerson,
            None => SameCode::Ask,
        };
        MergeRules {
            same_code,
            differences: self.differences,
        }
    }
}

pub(super) fn execute(global: &GlobalArgs, args: MergeArgs) -> Result<()> {
    if global.study_name().is_some() {
        return Err(CommandError::MergeOfOneStudy.into());
    }
    let rules = args.rules();
    let ours = global.access()?;
    let mut sources = Vec::new();
    for file in &args.files {
        sources.push(args.passphrase.unlock(global, &ours, file)?);
    }
    if !ours.path().exists() {
        check_before_creating(&sources, &rules)?;
    }
    let database = global.open(&ours, database::open)?;
    let summary = output::with_progress(|progress| merge(&database, &sources, &rules, progress))?;
    output::message(summary);
    Ok(())
}
