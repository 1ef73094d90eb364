//! Passphrases, examiners, the PIN, and protecting a database.

use std::path::PathBuf;

use hanoi_core::text::quoted;

use super::Error;
use super::database::RestoreAdvice;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ProtectionError {
    #[error(
        "{path}: this database is protected. Give a passphrase of its own, or its recovery key."
    )]
    NeedsPassphrase { path: PathBuf },
    #[error(
        "{path}: this database is protected. Put your passphrase in a file, and name that with \
         {flag} FILE."
    )]
    NeedsPassphraseFile { path: PathBuf, flag: &'static str },
    #[error(
        "There is no terminal to ask in. Put the passphrase in a file, and name that with {flag} FILE."
    )]
    CannotAsk { flag: &'static str },
    #[error("{path}: this file must hold the passphrase on one line, and nothing else.")]
    NotOneLine { path: PathBuf },
    #[error(
        "Wrong passphrase for {path}. Nothing was changed. Check Caps Lock and the keyboard's \
         language, or use the recovery key."
    )]
    WrongPassphrase { path: PathBuf },
    #[error(
        "That is not the recovery key of {path}. Nothing was changed. Check it digit by digit: it \
         has 16 groups of 4."
    )]
    WrongRecoveryKey { path: PathBuf },
    #[error(
        "{path}: that recovery key does not open this file. Either the key is wrong, or the start \
         of the file is damaged. Nothing was changed. Check the key digit by digit."
    )]
    WrongKeyOrDamaged { path: PathBuf },
    #[error(
        "{path}: the passphrase is right, but the start of the database is damaged, or the key \
         file beside it is another database's. It was left as it is. {advice}"
    )]
    DamagedStart {
        path: PathBuf,
        advice: RestoreAdvice,
    },
    #[error(
        "{path}: this key file is damaged, so no passphrase can be checked. Use the recovery key, \
         or put a backup's key file in its place."
    )]
    DamagedKeyFile { path: PathBuf },
    #[error(
        "{path}: its key file, {path}-keys, is not beside it, so no passphrase can be checked. Copy \
         that file too, or a backup's, or use the recovery key. If it was never protected, it is damaged."
    )]
    NoKeyFile { path: PathBuf },
    #[error("More than one examiner has that passphrase. Say which you are, with --user NAME.")]
    SharedPassphrase,
    #[error("No examiner is called {}. There are: {}.", quoted(name), known.join(", "))]
    UnknownExaminer { name: String, known: Vec<String> },
    #[error(
        "There is an examiner called {} already. Choose another name.",
        quoted(name)
    )]
    ExaminerExists { name: String },
    #[error("{} is the only examiner. Add another first.", quoted(name))]
    LastExaminer { name: String },
    #[error(
        "Only {} can change that passphrase, or someone with the recovery key. If it is \
         forgotten, remove them and add them again.",
        quoted(name)
    )]
    NotOwnPassphrase { name: String },
    #[error(
        "A passphrase needs at least {least_chars} characters. Four unrelated words make a good one."
    )]
    ShortPassphrase { least_chars: usize },
    #[error("The two passphrases differ. Type them again.")]
    PassphrasesDiffer,
    #[error(
        "{path}: this database is not protected. Protect it first, under Settings or with hanoi encrypt."
    )]
    NotProtected { path: PathBuf },
    #[error("{path}: this database is protected already.")]
    AlreadyProtected { path: PathBuf },
    #[error(
        "{path}: the database is in use elsewhere. Stop listening for tablets, close any other \
         copy of Hanoi Lab, and try again."
    )]
    InUse { path: PathBuf },
    #[error("{cause}\nThe database is as it was: whole, and not protected.")]
    NothingEncrypted { cause: Box<Error> },
    #[error("{cause}\nThe database is closed. Start Hanoi Lab again.")]
    NotReopened { cause: Box<Error> },
    #[error("That is not the PIN. Try again.")]
    WrongPin,
    /// The system gave no random numbers, or no memory for checking a passphrase.
    #[error("A key could not be made: {cause}. Close other programs, and try again.")]
    NoKey { cause: String },
}
