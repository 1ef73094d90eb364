//! Reads and checks a site's own Fluent file, so that its faults are found before a session starts.

use std::path::Path;

use fluent_bundle::{FluentArgs, FluentResource};
use hanoi_core::text::{counted, hex};
use sha2::{Digest, Sha256};

use super::built_in::ENGLISH;
use super::source;
use super::texts::{Bundle, format_message};
use crate::error::{LanguageError, Result, panic};
use crate::formats::fonts;
use crate::formats::text::read_text;

const LARGEST_FILE_MB: u64 = 1;
const LONGEST_MESSAGE_CHARS: usize = 5000;
/// The limit for one message. The parser recurses at each bracket, and could overflow the stack.
const MOST_OPENING_BRACKETS: usize = 100;
/// The value of every variable when a message is tried out.
const SAMPLE_VALUE: i32 = 2;

pub(super) struct SiteFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> SiteFile<'a> {
    pub(super) fn read(path: &'a Path) -> Result<Self> {
        let text = read_text(path, LARGEST_FILE_MB)?;
        Ok(Self { path, text })
    }

    pub(super) fn language_name(&self) -> Option<&str> {
        source::language_name(&self.text)
    }

    /// Identifies the file's contents in a session's record.
    pub(super) fn origin(&self) -> String {
        format!("site file {:.12}", hex(&Sha256::digest(&self.text)))
    }

    pub(super) fn parse(&self) -> Result<FluentResource, LanguageError> {
        let path = self.path.to_owned();
        let limit = MOST_OPENING_BRACKETS;
        if let Some(line) = source::line_with_too_many_brackets(&self.text, limit) {
            return Err(LanguageError::TooManyBrackets { path, line, limit });
        }
        // Fluent panics at some mistakes, such as an escape that ends within an accented letter.
        let faults = match panic::catch(|| FluentResource::try_new(self.text.clone())) {
            Ok(Ok(resource)) => return Ok(resource),
            Ok(Err((_, faults))) => faults,
            Err(_) => return Err(LanguageError::ParserPanicked { path }),
        };
        let mut line = 1;
        let mut cause = String::new();
        if let Some(fault) = faults.first() {
            // The slice is the whole entry that was skipped, so it starts where the message does.
            let bytes = fault.slice.as_ref().unwrap_or(&fault.pos);
            line = source::line_number_at(&self.text, bytes.start);
            cause = fault.to_string();
        }
        Err(LanguageError::Syntax { path, line, cause })
    }

    /// Tries out each of the file's messages in `bundle`, to which the file has been added.
    /// Returns a warning for each message that the program does not have.
    pub(super) fn check_messages(&self, bundle: &Bundle) -> Result<Vec<String>, LanguageError> {
        let english_messages = source::message_line_numbers(ENGLISH.source);
        let mut warnings = Vec::new();
        for (id, line) in source::message_line_numbers(&self.text) {
            if english_messages.contains_key(id) {
                self.check_message(bundle, id, line)?;
            } else {
                warnings.push(format!(
                    "{}:{line}: no message is called {id}, so it is not used.",
                    self.path.display()
                ));
            }
        }
        Ok(warnings)
    }

    fn check_message(&self, bundle: &Bundle, id: &str, line: usize) -> Result<(), LanguageError> {
        let path = self.path.to_owned();
        let english = source::message_line(ENGLISH.source, id).unwrap_or_default();
        let mut arguments = FluentArgs::new();
        for variable in source::variables(english) {
            arguments.set(variable, SAMPLE_VALUE);
        }
        let mut faults = Vec::new();
        let Some(text) = format_message(bundle, id, &arguments, &mut faults) else {
            return Err(LanguageError::NoText {
                path,
                line,
                id: id.into(),
                english,
            });
        };
        if let Some(fault) = faults.first() {
            return Err(LanguageError::Unresolved {
                path,
                line,
                cause: fault.to_string(),
                english,
            });
        }
        if text.chars().count() > LONGEST_MESSAGE_CHARS {
            return Err(LanguageError::MessageTooLong {
                path,
                line,
                id: id.into(),
                limit_chars: LONGEST_MESSAGE_CHARS,
            });
        }
        Ok(())
    }

    pub(super) fn missing_messages_warning(&self) -> Option<String> {
        let given = source::message_line_numbers(&self.text);
        let needed = source::message_line_numbers(ENGLISH.source);
        let missing_count = needed.keys().filter(|id| !given.contains_key(*id)).count();
        if missing_count == 0 {
            return None;
        }
        Some(format!(
            "{} lacks {}, which will be in English.",
            self.path.display(),
            counted(missing_count, "message")
        ))
    }

    pub(super) fn missing_letters_warning(&self) -> Option<String> {
        let letter = fonts::missing_letters(&self.text).pop_first()?;
        Some(format!(
            "{} has letters, such as {letter}, that need a font of this computer's. Look at the \
             screens first.",
            self.path.display()
        ))
    }
}
