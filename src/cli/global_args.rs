//! The flags that every command takes.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{output, passphrases};
use crate::actions::unlocking::{self, Credentials};
use crate::actions::{Access, Database, database};
use crate::error::Result;

#[derive(Args)]
pub(super) struct GlobalArgs {
    /// The database [default: hanoi-lab/hanoi.db in your data folder]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The study, where the database has any
    #[arg(long, global = true, value_name = "NAME")]
    study: Option<String>,
    /// A file with your passphrase, or the recovery key, for a protected database [default: ask]
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) passphrase_file: Option<PathBuf>,
    /// Your name, as an examiner of a protected database [default: whoever has the passphrase]
    #[arg(long, global = true, value_name = "NAME")]
    pub(super) user: Option<String>,
}

/// For a second database, which a merge or a restore reads.
#[derive(Args)]
pub(super) struct OtherPassphraseArg {
    /// A file with the passphrase of what is brought in [default: the same as this database's]
    #[arg(long, value_name = "FILE")]
    other_passphrase_file: Option<PathBuf>,
}

impl OtherPassphraseArg {
    pub(super) fn unlock(
        &self,
        global: &GlobalArgs,
        ours: &Access,
        other: &Path,
    ) -> Result<Access> {
        if let Some(access) = unlocking::without_passphrase(ours, other) {
            return Ok(access);
        }
        let file = self.other_passphrase_file.as_ref();
        let file = file
            .or(global.passphrase_file.as_ref())
            .map(PathBuf::as_path);
        if file.is_none() && !unlocking::is_protected(other) {
            // It may only be damaged, which opening it will say.
            return Ok(Access::plain(other));
        }
        let passphrase = passphrases::of_database(other, file, "--other-passphrase-file")?;
        unlocking::unlock_other(ours, other, &passphrase)
    }
}

impl GlobalArgs {
    pub(super) fn study_name(&self) -> Option<&str> {
        self.study.as_deref()
    }

    pub(super) fn database_path(&self) -> Result<PathBuf> {
        match &self.db {
            Some(path) => Ok(path.clone()),
            None => database::default_path(),
        }
    }

    /// Asks for the passphrase if the database is protected, and no file has it.
    pub(super) fn access(&self) -> Result<Access> {
        let path = self.database_path()?;
        let file = self.passphrase_file.as_deref();
        let may_lack_key_file = file.is_some() && unlocking::may_be_protected(&path);
        if !may_lack_key_file && !unlocking::is_protected(&path) {
            return Ok(Access::plain(path));
        }
        let credentials = Credentials {
            name: self.user.clone(),
            passphrase: passphrases::of_database(&path, file, passphrases::FLAG)?,
        };
        unlocking::unlock(&path, &credentials)
    }

    /// For a command that can be the first to store anything.
    pub(super) fn open_or_create_database(&self) -> Result<Database> {
        self.open(&self.access()?, database::open)
    }

    /// For a preview, which must not make a database.
    pub(super) fn open_database_or_empty_one(&self) -> Result<Database> {
        self.open(&self.access()?, database::open_or_stand_in)
    }

    /// For every other command, so that a mistyped path is refused.
    pub(super) fn open_existing_database(&self) -> Result<Database> {
        self.open(&self.access()?, database::open_existing)
    }

    pub(super) fn open(
        &self,
        access: &Access,
        open: fn(&Access) -> Result<Database>,
    ) -> Result<Database> {
        let database = open(access)?;
        if access.has_key() {
            unlocking::note_unlocked(&database, "a command");
        } else if self.passphrase_file.is_some() {
            output::message(format!(
                "{} is not protected. hanoi encrypt protects it.",
                access.path().display()
            ));
        }
        Ok(database)
    }
}
