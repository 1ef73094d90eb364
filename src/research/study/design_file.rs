//! Reading and writing a design as the text of a study file, which is TOML.

use hanoi_core::protocol::ensure_toml_fits;
use hanoi_core::text::{CURLY_QUOTES, UNUSUAL_SPACES};

use super::Design;
use crate::error::{Result, StudyError};

impl Design {
    /// Reads a design without checking it. An error names `origin` and the line.
    pub(crate) fn parse(origin: &str, text: &str) -> Result<Self> {
        ensure_toml_fits(text).map_err(|cause| StudyError::FileTooLarge {
            origin: origin.into(),
            cause,
        })?;
        toml::from_str(text).map_err(|error| explain_toml_error(origin, text, &error).into())
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let text = toml::to_string(self).map_err(|cause| StudyError::NotSerializable {
            cause: cause.to_string(),
        })?;
        // What is stored must be readable again, and `parse` has the same limit.
        ensure_toml_fits(&text).map_err(|cause| StudyError::TooLargeToStore { cause })?;
        Ok(text)
    }
}

/// Finds the line of an error, and looks there for characters that word processors put in.
fn explain_toml_error(origin: &str, text: &str, error: &toml::de::Error) -> StudyError {
    let offset = error.span().map_or(0, |span| span.start);
    let text_before = text.get(..offset).unwrap_or_default();
    let line_start = text_before.rfind('\n').map_or(0, |newline| newline + 1);
    let line_text = text[line_start..].lines().next().unwrap_or_default();

    let origin = origin.to_owned();
    let line = text_before.matches('\n').count() + 1;
    let cause = error.message().trim_end().to_owned();
    if line_text.contains(CURLY_QUOTES) {
        StudyError::CurlyQuotes { origin, line }
    } else if line_text.contains(UNUSUAL_SPACES) {
        StudyError::UnusualSpace {
            origin,
            line,
            cause,
        }
    } else {
        StudyError::InvalidToml {
            origin,
            line,
            cause,
        }
    }
}
