//! Getting a passphrase from a file, or by asking. It is never a flag, which other users could see.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::actions::examiners::NewPassphrase;
use crate::actions::unlocking::read_passphrase_file;
use crate::error::{ProtectionError, Result};

pub(super) const FLAG: &str = "--passphrase-file";

/// The passphrase, or the recovery key, of a protected file. `flag` is what names `file`.
pub(super) fn of_database(
    database: &Path,
    file: Option<&Path>,
    flag: &'static str,
) -> Result<String> {
    if let Some(file) = file {
        return read_passphrase_file(file);
    }
    let path = database.into();
    ask(&format!("Passphrase for {}: ", database.display()))
        .ok_or(ProtectionError::NeedsPassphraseFile { path, flag }.into())
}

pub(super) fn new(file: Option<&Path>, flag: &'static str) -> Result<NewPassphrase> {
    if let Some(file) = file {
        return Ok(NewPassphrase::from_file(&read_passphrase_file(file)?));
    }
    let cannot_ask = || ProtectionError::CannotAsk { flag };
    Ok(NewPassphrase {
        typed: ask("New passphrase: ").ok_or_else(cannot_ask)?,
        typed_again: ask("The same again: ").ok_or_else(cannot_ask)?,
    })
}

/// A script gets `None` at once, and is not left waiting for an answer.
fn ask(prompt: &str) -> Option<String> {
    if !io::stdin().is_terminal() {
        return None;
    }
    rpassword::prompt_password(prompt).ok()
}
