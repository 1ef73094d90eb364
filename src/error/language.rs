//! The participant's texts.

use std::path::PathBuf;

use hanoi_core::text::quoted;

/// A field named `english` holds the message's line in the English file, as a model to follow.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum LanguageError {
    #[error(
        "There is no language {}. Choose from {}, or add it under Settings.",
        quoted(name),
        known_codes.join(", ")
    )]
    Unknown {
        name: String,
        known_codes: Vec<String>,
    },
    #[error(
        "{} is not a language code. Use one such as nl, or pt-br.",
        quoted(code)
    )]
    InvalidCode { code: String },
    #[error(
        "{path}:{line}: the message opens too many brackets; the limit is {limit}. Check that it \
         is the right file."
    )]
    TooManyBrackets {
        path: PathBuf,
        line: usize,
        limit: usize,
    },
    #[error("{path}: it cannot be read. Check the backslashes and quotes between its braces.")]
    ParserPanicked { path: PathBuf },
    #[error(
        "{path}:{line}: it cannot be read ({cause}). Write each message as name = text, and keep \
         each {{ $word }} as it is."
    )]
    Syntax {
        path: PathBuf,
        line: usize,
        cause: String,
    },
    #[error(
        "{path}:{line}: {id} gives no text that can be shown. The English message is: {english}"
    )]
    NoText {
        path: PathBuf,
        line: usize,
        id: String,
        english: &'static str,
    },
    /// The message refers to something that does not exist, such as a misspelt variable.
    #[error("{path}:{line}: {cause}. The English message is: {english}")]
    Unresolved {
        path: PathBuf,
        line: usize,
        cause: String,
        english: &'static str,
    },
    #[error("{path}:{line}: {id} is longer than {limit_chars} characters. Shorten it.")]
    MessageTooLong {
        path: PathBuf,
        line: usize,
        id: String,
        limit_chars: usize,
    },
}
