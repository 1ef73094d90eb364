//! Reading typed dates. The year must come first, because any other order could be read two ways.

use chrono::NaiveDate;

use crate::error::{Result, StudyError};

pub(crate) fn parse_date(typed: &str) -> Result<NaiveDate> {
    match year_first_date(typed.trim()) {
        Some(date) => Ok(date),
        None => Err(StudyError::NotADate {
            typed: typed.into(),
        }
        .into()),
    }
}

/// A blank is no date.
pub(crate) fn parse_optional_date(typed: &str) -> Result<Option<NaiveDate>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(parse_date(typed)?))
}

/// Reads `2026-03-27`, `2026/3/27` or `2026.03.27`.
pub(super) fn year_first_date(text: &str) -> Option<NaiveDate> {
    let year = text.split(['-', '/', '.']).next()?;
    if year.len() != 4 {
        return None;
    }
    let with_dashes = text.replace(['/', '.'], "-");
    NaiveDate::parse_from_str(&with_dashes, "%Y-%m-%d").ok()
}
