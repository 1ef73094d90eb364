//! Reading values that are stored as text.

use chrono::{DateTime, FixedOffset};
use rusqlite::Row;
use rusqlite::types::Type;

use hanoi_core::text::quoted;

/// Reads a text cell that may be empty. Text that is not understood is an error, never `None`.
pub(super) fn parsed<T>(
    row: &Row<'_>,
    column: usize,
    parse: impl Fn(&str) -> Option<T>,
) -> rusqlite::Result<Option<T>> {
    let Some(text) = row.get::<_, Option<String>>(column)? else {
        return Ok(None);
    };
    let Some(value) = parse(&text) else {
        let cause = format!("{} is not understood", quoted(&text));
        return Err(rusqlite::Error::FromSqlConversionFailure(
            column,
            Type::Text,
            cause.into(),
        ));
    };
    Ok(Some(value))
}

pub(super) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}

/// Like `parsed`, for a cell that is never empty.
pub(super) fn required<T>(
    row: &Row<'_>,
    column: usize,
    parse: impl Fn(&str) -> Option<T>,
) -> rusqlite::Result<T> {
    let missing = || rusqlite::Error::InvalidColumnType(column, String::new(), Type::Null);
    parsed(row, column, parse)?.ok_or_else(missing)
}

pub(super) fn rfc3339(text: &str) -> Option<DateTime<FixedOffset>> {
    DateTime::parse_from_rfc3339(text).ok()
}
