//! `hanoi encrypt` and `hanoi examiner`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::{GlobalArgs, output, passphrases};
use crate::actions::examiners::{self, NewPassphrase};
use crate::actions::protection::{self, LOSS_WARNING, ProtectionPlan};
use crate::actions::{Access, Database, database, unlocking};
use crate::error::{Error, ProtectionError, Result};
use crate::platform::account_name;

/// The first examiner's name, if neither the user nor the system gives one.
const UNNAMED_EXAMINER: &str = "examiner";

#[derive(Subcommand)]
pub(super) enum ExaminerCommand {
    /// Print the name of everyone who can unlock the database
    List,
    /// Let someone unlock the database with a passphrase of their own
    Add(NewPassphraseArgs),
    /// Stop someone's passphrase from working
    Remove { name: String },
    /// Change your passphrase, or anyone's if you give the recovery key
    Passphrase(NewPassphraseArgs),
}

#[derive(Args)]
pub(super) struct NewPassphraseArgs {
    /// The examiner
    name: String,
    /// A file with their new passphrase [default: ask]
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<PathBuf>,
}

impl NewPassphraseArgs {
    fn passphrase(&self) -> Result<NewPassphrase> {
        passphrases::new(self.new_passphrase_file.as_deref(), "--new-passphrase-file")
    }
}

/// If the database is protected already, this only encrypts any backups that are still plain.
pub(super) fn encrypt(global: &GlobalArgs) -> Result<()> {
    let database = if unlocking::is_protected(&global.database_path()?) {
        global.open_existing_database()?
    } else {
        protect(global)?
    };
    let summary =
        output::with_progress(|progress| protection::encrypt_backups(&database, progress))?;
    output::message(summary);
    output::messages(protection::plain_copies_warning(&protection::plain_copies(
        &database,
    )));
    Ok(())
}

fn protect(global: &GlobalArgs) -> Result<Database> {
    let passphrase = passphrases::new(global.passphrase_file.as_deref(), passphrases::FLAG)?;
    let mut name = global.user.clone().unwrap_or_else(account_name);
    if name.is_empty() {
        name = UNNAMED_EXAMINER.into();
    }
    let plan = ProtectionPlan::new(&name, &passphrase)?;
    let path = global.database_path()?;
    if !path.exists() {
        output::message(format!(
            "There was no {}, so it starts empty.",
            path.display()
        ));
    }
    let mut database = database::open(&Access::plain(path))?;
    output::message(format!(
        "This is the recovery key. It is shown only once: print it, or write it down, and keep it \
         away from this computer. {LOSS_WARNING}"
    ));
    output::result_line(plan.recovery_key())?;
    protection::protect(&mut database, &plan).inspect_err(|error| {
        if matches!(
            error,
            Error::Protection(ProtectionError::NothingEncrypted { .. })
        ) {
            output::message(
                "That recovery key opens nothing, so throw it away. Another try makes a new one.",
            );
        }
    })?;
    Ok(database)
}

pub(super) fn examiner(global: &GlobalArgs, command: &ExaminerCommand) -> Result<()> {
    let database = global.open_existing_database()?;
    let summary = match command {
        ExaminerCommand::List => return output::result_lines(examiners::names(&database)?),
        ExaminerCommand::Add(args) => examiners::add(&database, &args.name, &args.passphrase()?)?,
        ExaminerCommand::Remove { name } => examiners::remove(&database, name)?,
        ExaminerCommand::Passphrase(args) => {
            examiners::change_passphrase(&database, &args.name, &args.passphrase()?)?
        }
    };
    output::message(summary);
    Ok(())
}
